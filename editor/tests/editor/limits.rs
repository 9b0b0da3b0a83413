//! How long these refusals take is in the benchmark.
#![cfg(target_os = "linux")]

use crate::oversized;

#[test]
fn each_limit_bomb_and_way_out_of_a_pack_is_refused_by_name_within_two_gibibytes() {
    let folder = tempfile::tempdir().unwrap();
    for case in oversized::cases(folder.path()) {
        let (status, said) = case.refusal(folder.path());
        assert!(matches!(status, Some(1 | 2)), "{}: {status:?} {said:.300}", case.what);
        assert!(said.contains(case.says), "{}: {status:?} {said:.300}", case.what);
    }
}
