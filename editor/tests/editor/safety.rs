//! A designer never loses work.

use crate::shell::Shell;
use crate::window::Window;
use egui::{Key, Modifiers};
use foothold::commands::Command;
use foothold_shared::{Cell, Project, Terrain, disk};
use std::fs;
use std::path::{Path, PathBuf};

const CTRL: Modifiers = Modifiers::COMMAND;

/// A new pack saved in `game`, in a window that keeps its own files in `data`.
fn saved() -> (Window, tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(Some(&folder.path().join("data")), None);
    window.click("New platformer").press(CTRL, Key::S).choose(&folder.path().join("game"));
    let level_file = folder.path().join("game/levels/level-1.ron");
    (window, folder, level_file)
}

fn rename_on_disk(file: &PathBuf, name: &str) {
    fs::write(file, fs::read_to_string(file).unwrap().replace("Level 1", name)).unwrap();
}

#[test]
fn unsaved_work_is_not_dropped_without_a_question() {
    let (mut window, folder, _) = saved();
    let edited = window.drag((5, 5), (6, 5)).press(CTRL, Key::N).click("Platformer").click("Cancel").level();
    assert_eq!(edited.terrain_at(Cell::new(5, 5)), Terrain::Solid);
    assert_ne!(window.press(CTRL, Key::N).click("Platformer").click("Save").level(), edited);
    assert_eq!(**Project::open(&folder.path().join("game")).unwrap().pack.levels[0].level().unwrap(), edited);
}

#[test]
fn a_number_that_is_still_being_typed_is_saved() {
    let (mut window, _folder, file) = saved();
    window.fill("Take coins", "7").press(CTRL, Key::S);
    assert!(fs::read_to_string(file).unwrap().contains("take_coins: 7"));
}

#[test]
fn work_is_offered_again_after_the_editor_is_killed() {
    let (mut window, folder, file) = saved();
    let edited = window.drag((5, 5), (6, 5)).level();
    let copies = || disk::list(&folder.path().join("data/recovery"));
    window.wait_until(|_| copies().iter().any(|copy| copy.join("about.ron").exists()));
    assert!(
        !Window::new(Some(&folder.path().join("data")), None).shows("Recover"),
        "a running editor's copy is its own"
    );
    drop(window);
    let mut window = Window::new(Some(&folder.path().join("data")), None);
    assert_eq!(window.click("Recover").level(), edited);
    window.press(CTRL, Key::S).wait_until(|_| copies().is_empty());
    assert!(fs::read_to_string(file).unwrap().contains(".....##."));
}

#[test]
fn a_file_changed_on_disk_reloads_when_clean_and_undo_does_not_bring_the_old_one_back() {
    let (mut window, _folder, file) = saved();
    window.drag((5, 5), (6, 5)).press(CTRL, Key::S);
    rename_on_disk(&file, "Theirs");
    window.wait_until(|window| window.level().name == "Theirs").press(CTRL, Key::Z);
    assert_eq!(window.level().name, "Theirs");
    assert!(!window.editor().document().is_unsaved());
}

#[test]
fn a_file_changed_on_both_sides_is_never_overwritten_unasked() {
    let (mut window, _folder, file) = saved();
    window.drag((5, 5), (6, 5));
    rename_on_disk(&file, "Theirs");
    assert!(window.press(CTRL, Key::S).shows("written by something else"));
    assert!(fs::read_to_string(&file).unwrap().contains("Theirs"));
    window.click("Save anyway");
    assert!(fs::read_to_string(&file).unwrap().contains("Level 1"));
}

#[test]
fn a_save_that_fails_says_so_and_leaves_the_work_open() {
    let (mut window, folder, _) = saved();
    fs::write(folder.path().join("a file"), "").unwrap();
    let edited = window
        .drag((5, 5), (6, 5))
        .press(CTRL | Modifiers::SHIFT, Key::S)
        .choose(&folder.path().join("a file/game"))
        .level();
    assert!(window.shows("It could not be saved"));
    assert_eq!(window.click("OK").level(), edited);
    assert!(window.editor().document().is_unsaved());
}

#[test]
fn saving_writes_a_proof_only_when_the_old_one_no_longer_wins() {
    let (mut window, folder, _) = saved();
    let proof = || fs::read_to_string(folder.path().join("game/proofs/level-1.ron")).unwrap();
    let first = proof();
    window.drag((5, 2), (6, 2)).press(CTRL, Key::S);
    assert_eq!(proof(), first);
    window.drag((15, 13), (15, 10)).press(CTRL, Key::S);
    assert_ne!(proof(), first);
}

#[test]
fn a_designers_win_is_stored_unless_an_aid_was_used() {
    for (aid, is_stored) in [(Key::I, false), (Key::Z, true)] {
        let (_, folder, _) = saved();
        let proof = folder.path().join("game/proofs/level-1.ron");
        fs::remove_file(&proof).unwrap();
        let mut window = Window::new(None, Some(Project::open(&folder.path().join("game")).unwrap()));
        assert!(window.press(Modifiers::NONE, Key::F5).press(Modifiers::NONE, aid).hold(Key::D, 110).shows("Won in"));
        assert_eq!(proof.exists(), is_stored);
    }
}

#[test]
fn an_image_reloads_when_it_changes_and_can_be_found_again_when_it_has_moved() {
    let (mut window, folder, _) = saved();
    let draw = |path: &Path, side| image::RgbaImage::new(side, side).save(path).unwrap();
    let source = folder.path().join("My Ground.png");
    let copy = folder.path().join("game/art/my-ground.png");
    draw(&source, 24);
    window
        .press(CTRL | Modifiers::SHIFT, Key::I)
        .click("Materials")
        .click("Add from a file…")
        .choose(&source)
        .press(CTRL, Key::S);
    assert_eq!(window.editor().document().pack().art.materials["my-ground"].tile, 8);
    assert!(window.shows("My-ground"));
    draw(&copy, 12);
    window.wait_for("Problems (1)");
    drop(window);

    fs::remove_file(&copy).unwrap();
    let mut window = Window::new(None, Some(Project::open(&folder.path().join("game")).unwrap()));
    window
        .wait_for("Problems (1)")
        .click("Problems (1)")
        .click("Find it…")
        .choose(&source)
        .wait_for("Problems (0)")
        .press(CTRL, Key::S);
    assert!(copy.exists());
}

/// The pack `game`, of the levels `easy` and `sealed`, in a window that has edited `easy`.
fn edited() -> (Window, Shell) {
    let shell = Shell::new();
    let mut window = Window::new(Some(&shell.path("data")), Some(Project::open(&shell.path("game")).unwrap()));
    window.drag((0, 0), (1, 0));
    (window, shell)
}

fn has_the_edit(shell: &Shell, file: &str) -> bool {
    String::from_utf8(shell.read(file)).unwrap().contains("##....")
}

fn kill(mut window: Window, shell: &Shell) {
    let copies = || disk::list(&shell.path("data/recovery"));
    window.wait_until(|_| copies().iter().any(|copy| copy.join("about.ron").exists()));
}

#[test]
fn recovery_restores_only_what_the_designer_had_changed() {
    // Foothold 0.1.0 wrote the same copy without its `saved` folder.
    for is_from_first_release in [false, true] {
        let (window, shell) = edited();
        kill(window, &shell);
        for copy in disk::list(&shell.path("data/recovery")).into_iter().filter(|_| is_from_first_release) {
            fs::remove_dir_all(copy.join("saved")).unwrap();
        }
        shell.edit("game/levels/sealed.ron", "\"sealed\"", "\"Theirs\"");
        shell.edit("game/pack.ron", "\"game\"", "\"Their game\"");
        shell.write("more.txt", "PG\n##\n");
        assert_eq!(shell.run("import game more.txt -o game --force").0, 0);
        let theirs = || ["game/levels/sealed.ron", "game/pack.ron"].map(|file| shell.read(file));
        let before = theirs();

        let mut window = Window::new(Some(&shell.path("data")), None);
        window.click("Recover").press(CTRL, Key::S);
        assert!(has_the_edit(&shell, "game/levels/easy.ron"));
        assert!(theirs() == before);
        assert_eq!(*window.editor().document().pack(), Project::open(&shell.path("game")).unwrap().pack);
        assert_eq!(window.editor().document().pack().levels.len(), 3);
    }
}

#[test]
fn an_edit_follows_its_level_to_a_new_file_name() {
    let (mut window, shell) = edited();
    fs::rename(shell.path("game/levels/easy.ron"), shell.path("game/levels/first.ron")).unwrap();
    shell.edit("game/pack.ron", "\"easy\"", "\"first\"");
    window.press(CTRL, Key::S);
    assert!(has_the_edit(&shell, "game/levels/first.ron"));
    assert!(!shell.path("game/levels/easy.ron").exists());
}

#[test]
fn a_pack_whose_folder_was_moved_is_not_made_again_and_can_be_followed() {
    let (mut window, shell) = edited();
    fs::rename(shell.path("game"), shell.path("moved")).unwrap();
    assert_eq!(shell.run("import moved easy.txt -o moved --force").0, 0);
    assert!(window.press(CTRL, Key::S).shows("is no longer there"));
    window.click("Save elsewhere…").choose(&shell.path("moved"));
    assert!(has_the_edit(&shell, "moved/levels/easy.ron"));
    assert!(!shell.path("game").exists());
    assert_eq!(Project::open(&shell.path("moved")).unwrap().pack.levels.len(), 3);
}

#[test]
fn saving_over_an_older_copy_of_a_pack_that_has_gone_asks_and_keeps_all_that_was_open() {
    let shell = Shell::new();
    shell.run("import game -o backup");
    fs::copy(shell.path("game/pack.ron"), shell.path("backup/pack.ron")).unwrap();
    shell.edit("game/levels/sealed.ron", "\"sealed\"", "\"Newer\"");
    assert_eq!(shell.run("import game easy.txt -o game --force").0, 0);
    let mut window = Window::new(None, Some(Project::open(&shell.path("game")).unwrap()));
    fs::remove_dir_all(shell.path("game")).unwrap();
    window.drag((1, 0), (1, 0)).press(CTRL, Key::S).click("Save elsewhere…").choose(&shell.path("backup"));
    window.click("Save anyway");
    let pack = Project::open(&shell.path("backup")).unwrap().pack;
    assert_eq!(pack.levels.iter().map(|slot| slot.name()).collect::<Vec<_>>(), ["easy", "Newer", "easy"]);
}

#[test]
fn a_variant_that_was_renamed_on_disk_stays_for_a_level_that_has_just_come_to_use_it() {
    let (mut window, folder, _) = saved();
    window.click("Walker").click("Make a variant").press(CTRL, Key::S);
    let name = window.editor().document().pack().variants[0].name.clone();
    window.drag((8, 13), (8, 13));
    let manifest = folder.path().join("game/pack.ron");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace(&*name, "Boss")).unwrap();
    window.press(CTRL, Key::S).click("Save anyway");
    let pack = Project::open(&folder.path().join("game")).unwrap().pack;
    assert_eq!(pack.variants.iter().map(|variant| &*variant.name).collect::<Vec<_>>(), ["Boss", &*name]);
}

#[test]
fn a_new_level_s_file_takes_the_name_that_it_has_when_it_is_first_saved() {
    let (mut window, folder, _) = saved();
    let files = |kind: &str| {
        let paths = disk::list(&folder.path().join("game").join(kind));
        paths.iter().map(|path| path.file_name().unwrap().to_string_lossy().into_owned()).collect::<Vec<_>>()
    };
    window.editor().run(Command::AddLevel);
    window.harness.run_steps(2);
    window.fill("Name", "Deep Cave").press(Modifiers::NONE, Key::Enter).press(CTRL, Key::S);
    let expected = [format!("deep-cave-{:04x}.ron", window.level().id.0 as u16), "level-1.ron".into()];
    assert_eq!((files("levels"), files("proofs")), (expected.to_vec(), expected.to_vec()));
    window.press(CTRL, Key::Z).press(CTRL, Key::S);
    assert_eq!((window.level().name, files("levels")), ("Level 2".into(), expected.to_vec()));
}

#[test]
fn a_level_file_that_the_pack_does_not_list_is_a_problem_with_a_fix() {
    let (mut window, folder, file) = saved();
    let stray = "(format: 1, name: \"Stray\", terrain: [\"..\"])";
    fs::write(file.with_file_name("stray.ron"), stray).unwrap();
    window.wait_for("Problems (1)").click("Problems (1)").click("Add it to the pack").press(CTRL, Key::S);
    assert_eq!(Project::open(&folder.path().join("game")).unwrap().pack.levels[1].name(), "Stray");

    fs::copy(&file, file.with_file_name("copy.ron")).unwrap();
    window.wait_for("copy.ron is not listed").click("Add it to the pack").press(CTRL, Key::S);
    let pack = Project::open(&folder.path().join("game")).unwrap().pack;
    assert_ne!(pack.levels[2].level().unwrap().id, pack.levels[0].level().unwrap().id, "a copy is a level of its own");
}
