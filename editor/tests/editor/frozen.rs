//! One sample of every stored format, as it was first written. The samples never change: every later Foothold must open
//! them whole. A new format version gets a folder of its own beside `format-1`.

use crate::player::Console;
use crate::shell::Shell;
use crate::window::Window;
use foothold::commands::Command;
use foothold_runtime::attachment;
use foothold_runtime::sim::LevelState;
use foothold_shared::field::SetOf;
use foothold_shared::rules::presentation::{MENUS, Menu};
use foothold_shared::{Project, disk, ids};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for path in disk::list(from) {
            copy(&path, &to.join(path.file_name().unwrap()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

fn samples() -> Shell {
    let shell = Shell(tempfile::tempdir().unwrap());
    copy(&frozen().join("format-1"), shell.0.path());
    shell
}

/// Later versions may add fields to a report, but must not change those that it had.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            for (key, then) in fields {
                assert_holds(&now[key], then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (now, then) in now.iter().zip(then) {
                assert_holds(now, then, place);
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn packs_levels_proofs_maps_and_roles_give_what_they_first_gave() {
    let shell = samples();
    let expected: Value = serde_json::from_slice(&shell.read("expected.json")).unwrap();
    assert_eq!(expected.as_object().unwrap().len(), 11);
    for (call, then) in expected.as_object().unwrap() {
        assert_holds(&shell.json(call), then, call);
    }
}

#[test]
fn every_value_in_a_pack_is_still_written_back() {
    let shell = samples();
    for pack in ["platformer", "shooter", "arena"] {
        let files = ["pack.ron", "levels/one.ron"].map(|file| format!("{pack}/{file}"));
        let then = files.each_ref().map(|file| String::from_utf8(shell.read(file)).unwrap());
        assert_eq!(shell.run(&format!("fmt {pack}")).0, 0);
        for (file, then) in files.iter().zip(then) {
            let now = String::from_utf8(shell.read(file)).unwrap();
            assert_eq!(then.lines().skip(2).find(|line| !now.lines().any(|own| own == *line)), None, "{file}");
        }
    }
}

#[test]
fn the_player_s_records_and_an_app_s_pack_still_open() {
    let shell = samples();
    let game = attachment::read(&shell.0.path().join("app")).unwrap().unwrap();
    let mut console = Console::new(game, Some(&shell.0.path().join("data")));
    assert!(console.shows("Continue"));
    assert!(console.pick("High scores").shows("1. Zoë"));
    assert_eq!(console.pick("Done").pick("Load saved game").score(), 5);
    assert!(!console.shows("OK"));
    let x = |console: &mut Console| console.game().run().unwrap().state().platformer().unwrap().hero.feet.x;
    assert!(x(&mut console) > x(console.hold(egui::Key::P, 4)), "the rebound key walks left");
}

#[test]
fn the_editor_s_settings_and_recovery_copy_still_open() {
    let shell = samples();
    let mut window = Window::new(Some(&shell.0.path().join("data")), None);
    assert!(window.editor().preferences.is_on(Command::ShowArcs));
    assert_eq!(window.click("Recover").level().name, "Unsaved");
}

#[test]
fn a_released_quick_save_resumes_at_its_exact_moment_in_every_genre() {
    for (genre, tick) in [("platformer", 265), ("shooter", 268), ("arena", 202)] {
        let shell = samples();
        let mut project = Project::open(&shell.path(genre)).unwrap();
        project.pack.presentation.set(&MENUS, SetOf::of(&[Menu::QuickSave]));
        let save = fs::read_to_string(frozen().join(format!("quick-saves-1/{genre}.ron"))).unwrap();
        let folder = format!("saved/packs/{:016x}", project.pack.id.0);
        fs::create_dir_all(shell.path(&folder)).unwrap();
        shell.write(&format!("{folder}/save.ron"), &save);
        let mut console = Console::new(project, Some(&shell.path("saved")));
        console.freeze();
        let state = console.pick("Load saved game").game().run().unwrap().state().clone();
        assert_eq!(state.tick(), tick, "{genre}");
        assert!(save.contains(&format!("checksum: {},", state.checksum().0)), "{genre}");
    }
}

/// Each file's name and bytes, in order.
fn contents(folder: &Path, all: &mut Vec<u8>) {
    for path in disk::list(folder) {
        all.extend(path.file_name().unwrap().as_encoded_bytes());
        if path.is_dir() { contents(&path, all) } else { all.extend(fs::read(path).unwrap()) }
    }
}

#[test]
fn no_frozen_file_has_changed() {
    let digest_of = |bytes: &[u8]| format!("{:016x}", ids::digest(&hex::encode(bytes)));
    for (folder, digest) in [("format-1", "7b1e3868597a6af5"), ("quick-saves-1", "bcbb172492b89c43")] {
        let mut all = Vec::new();
        contents(&frozen().join(folder), &mut all);
        assert_eq!(digest_of(&all), digest, "{folder}");
    }
    assert_eq!(digest_of(include_bytes!("../../../shared/tests/files/defaults-1.txt")), "e932d3eba08d4437");
}
