//! The shape that docs/architecture.md describes, read from the source.

use foothold_shared::disk;
use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those before it.
const RUNTIME: &str = "slices platform bundled attachment sim game solver view opening check run window player web";
const EDITOR: &str = "platform document tools import export cli analysis playtest mode commands preferences reference \
                      request theme renderer canvas panels app";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        disk::list(path).iter().flat_map(|inner| sources(inner)).collect()
    } else {
        vec![path.to_owned()]
    }
}

/// Each file of a crate, by its path under `src`, with its code but not its comments.
fn files_of(name: &str) -> Vec<(String, String)> {
    let folder = root().join(name).join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/"), code.join("\n"))
    };
    sources(&folder).into_iter().map(read).collect()
}

/// The modules that follow `crate::`, which may be several in braces.
fn modules_used(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(", ").collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}

#[test]
fn no_module_uses_one_above_it() {
    for (name, ladder) in [("runtime", RUNTIME), ("editor", EDITOR)] {
        let rung = |module: &str| {
            let rung = ladder.split_whitespace().position(|own| own == module);
            rung.unwrap_or_else(|| panic!("{name}::{module} has no place on the ladder"))
        };
        for (file, code) in files_of(name).iter().filter(|(file, _)| file != "lib.rs" && file != "main.rs") {
            let own = file.split(['/', '.']).next().unwrap();
            for used in modules_used(code) {
                assert!(rung(used) <= rung(own), "{name}/src/{file} uses {used}");
            }
        }
    }
}

#[track_caller]
fn assert_only_in(name: &str, words: &[&str], is_allowed: impl Fn(&str) -> bool) {
    let files = files_of(name);
    let users: Vec<_> = files.iter().filter(|(_, code)| words.iter().any(|word| code.contains(word))).collect();
    assert!(!users.is_empty(), "nothing has {words:?}");
    let strays: Vec<_> = users.iter().map(|(file, _)| file).filter(|file| !is_allowed(file)).collect();
    assert!(strays.is_empty(), "{strays:?} have one of {words:?}");
}

#[test]
fn the_machine_is_reached_only_through_its_doors() {
    let files = ["disk::", "std::fs"];
    let others = ["std::thread", "rayon::", "time::Instant", "rfd::", "process::Command", "copy_text"];
    assert_only_in("runtime", &others, |file| file.starts_with("platform/"));
    assert_only_in("editor", &others, |file| file.starts_with("platform/"));
    assert_only_in("runtime", &files, |file| {
        file.starts_with("platform/") || ["opening.rs", "attachment.rs"].contains(&file)
    });
    let readers_and_writers = ["import/input.rs", "export/output.rs", "document/recovery/copy.rs"];
    assert_only_in("editor", &files, |file| file.starts_with("platform/") || readers_and_writers.contains(&file));
}

#[test]
fn code_that_serves_all_genres_names_none() {
    let names = ["platformer", "Platformer", "shooter", "Shooter", "arena", "Arena"];
    // These list the genres, or are parts of the platformer that lie outside its folders.
    let others = [
        "game/mod.rs",
        "sim/genres.rs",
        "sim/mod.rs",
        "solver/",
        "view/play/mod.rs",
        "window/genres/mod.rs",
        "view/figures.rs",
        "view/scenery.rs",
    ];
    // These read formats that belong to a genre, or hold the genres' art.
    let formats = ["opening.rs", "bundled.rs", "player/journey.rs"];
    assert_only_in("runtime", &names, |file| {
        names.iter().any(|name| file.contains(name)) || others.iter().chain(&formats).any(|own| file.starts_with(own))
    });
    assert_only_in("editor", &names, |file| file.starts_with("import/"));
}
