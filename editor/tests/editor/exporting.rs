//! Exports that leave Foothold's own formats: maps for Tiled, and apps.

use crate::shell::{Shell, named_by};
use crate::window::Window;
use foothold::export::{self, Target};
use foothold::import;
use foothold_runtime::{attachment, bundled};
use foothold_shared::kinds::{picture, sign};
use foothold_shared::{Entity, Genre, Kind, Level, Milli, Pack, PackPath, Point, Project, files};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn to_tmx(project: &Project, index: usize, folder: &Path) -> PathBuf {
    let mut alone = project.clone();
    let out = folder.join("A map.tmx");
    export::narrow(&mut alone.pack, index, Target::Tmx);
    Target::Tmx.write(&alone, Vec::new(), &out, false).unwrap();
    out
}

#[track_caller]
pub fn assert_survives_tiled(project: &Project, index: usize) {
    let folder = tempfile::tempdir().unwrap();
    assert_is_level(&to_tmx(project, index, folder.path()), project, index);
}

#[track_caller]
fn assert_is_level(map: &Path, project: &Project, index: usize) {
    let back = import::open(map).unwrap();
    let text = |project: &Project, index: usize| files::write_level(project.pack.levels[index].level().unwrap());
    let was = text(project, index);
    let is = text(&back.project, 0);
    assert_eq!(was.lines().zip(is.lines()).find(|(was, is)| was != is), None, "{}", project.pack.levels[index].stem);
    assert_eq!(was.len(), is.len(), "{:?}", back.notes);
    assert!(back.notes.values().all(Vec::is_empty), "{:?}", back.notes);
    assert_eq!(back.project.pack.rules, project.pack.rules);
    assert!(back.project.pack.art.paths().all(|path| back.project.files[path] == project.files[path]));
}

#[test]
fn every_bundled_level_comes_back_from_tmx_as_it_was() {
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        for index in 0..project.pack.levels.len() {
            assert_survives_tiled(&project, index);
        }
    }
}

#[test]
fn every_kind_and_any_text_comes_back_from_tmx() {
    let mut level = Level::new("</map> & \"all\"\u{1}", 20, 12);
    for (x, kind) in (0..).zip(Kind::ALL) {
        level.entities.add(Entity::new(*kind, Point::new(x * 7 - 20, 101)));
    }
    for text in ["<b>&amp;\r\n\t\"ü\"", "nul\0", " "] {
        level.entities.add(Entity::new(Kind::Sign, Point::new(5, 5)).with(&sign::TEXT, text.into()));
    }
    let turned = Entity::new(Kind::Picture, Point::new(77, 33))
        .with(&picture::ROTATION, Milli(-33_500))
        .with(&picture::WIDTH, 31);
    level.entities.add(turned.with(&picture::UPSIDE_DOWN, true).with(&picture::DEPTH, 0));
    assert_survives_tiled(&Project::new(Pack::around(level, Genre::Platformer)), 0);
}

#[test]
#[ignore = "needs FOOTHOLD_TILED"]
fn tiled_opens_an_export_and_what_it_saves_is_still_the_level() {
    let tiled = named_by("FOOTHOLD_TILED");
    for (name, format) in [("city", "tmx"), ("hues", "json"), ("stickman", "tmx"), ("snowball", "json")] {
        let project = bundled::pack(name).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let ours = to_tmx(&project, 1, folder.path());
        let theirs = folder.path().join("saved").with_extension(format);
        let mut call = Command::new(&tiled);
        call.env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", folder.path())
            .args(["--export-map", format])
            .args([&ours, &theirs]);
        assert!(call.output().unwrap().status.success());
        assert_is_level(&theirs, &project, 1);
    }
}

#[test]
fn edits_made_to_an_exported_map_count() {
    let shell = Shell::new();
    assert_eq!(shell.run("export game -o easy.tmx --as tmx --level easy").0, 0);
    shell.edit("easy.tmx", "type=\"coin\"", "type=\"melon\"");
    shell.edit("easy.tmx", "0,0,0,0,0,0,\n", "1,0,0,0,0,0,\n");
    let level = &shell.json("import easy.tmx -o back")["levels"][0];
    assert_eq!(level["entities"]["melon"], 1, "{level}");
    assert!(level["entities"]["coin"].is_null(), "{level}");
    assert_eq!(level["terrain"]["solid"], 6, "{level}");
}

#[test]
fn an_app_is_its_player_with_only_what_the_game_needs_attached() {
    let shell = Shell::new();
    shell.write("other.exe", "MZ and the rest of a player for Windows");
    shell.edit("game/pack.ron", "    levels: [", "    art: (music: {\"unused\": \"art/tune.ogg\"}),\n    levels: [");
    let export = |out: &str, more: &str| shell.run(&format!("export game -o {out} --as app {more}"));
    assert_eq!([export("a", "--player other.exe").0, export("a", "--player easy.txt --level easy").0], [1, 2]);
    assert_eq!([export("a", "--player other.exe --unproven").0, export("b", "--player a --level easy").0], [0, 0]);
    let games = ["a", "b"].map(|name| attachment::read(&shell.0.path().join(name)).unwrap().unwrap());
    assert_eq!(games.each_ref().map(|game| game.pack.levels.len()), [2, 1]);
    assert!(games[1].pack.art.music.is_empty());
    assert!(!games[1].files.contains_key(&PackPath::proof(&games[1].pack.levels[0].stem)));
    assert!(shell.read("b").starts_with(&shell.read("other.exe")));
    assert!(shell.read("b").len() < shell.read("a").len());
}

#[test]
fn a_missing_web_player_is_named_with_the_way_to_get_it() {
    let shell = Shell::new();
    let alone = shell.0.path().join("foothold");
    if fs::hard_link(env!("CARGO_BIN_EXE_foothold"), &alone).is_err() {
        fs::copy(env!("CARGO_BIN_EXE_foothold"), &alone).unwrap();
    }
    let output = Command::new(alone)
        .args("export game -o a.html --as web".split(' '))
        .current_dir(shell.0.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("scripts/build-web"));
}

#[test]
fn no_export_takes_the_place_of_its_pack_s_own_files_however_they_are_spelled() {
    let shell = Shell::new();
    for (target, out) in [("level", "game/../game/levels/sealed.ron"), ("pack", "game/pack.ron")] {
        let before = shell.read(out);
        let (status, _, said) = shell.run(&format!("export game --level easy --as {target} -o {out} --force"));
        assert_eq!(status, 2, "{said}");
        assert!(said.contains("a pack's own files"), "{said}");
        assert_eq!(shell.read(out), before, "{said}");
    }
}

#[test]
fn an_export_that_waits_for_an_answer_holds_up_quitting_and_ships_the_edits_made_meanwhile() {
    let shell = Shell::new();
    let out = shell.0.path().join("game.foothold");
    let project = Project::open(&shell.0.path().join("game")).unwrap();
    let mut window = Window::new(None, Some(project));
    window.press(egui::Modifiers::COMMAND, egui::Key::E);
    window.click("Choose a file and export…").choose(&out).wait_for("It is not proved");
    window.editor().run(foothold::commands::Command::Quit);
    window.wait_for("Abandon the export?").press(egui::Modifiers::NONE, egui::Key::Escape);
    window.editor().workspace.bench.document.edit(|project| project.pack.levels.truncate(1));
    window.harness.step();
    window.click("Export anyway").wait_for("Exported to");
    assert_eq!(Project::open(&out).unwrap().pack.levels.len(), 1);
}
