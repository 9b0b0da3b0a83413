//! What a player has earned stays, whatever a second window, an old save or a stray key does.

use crate::player::{Console, stored};
use crate::shell::Shell;
use crate::window::{Window, key};
use egui::{Event, Key, Modifiers};
use foothold_runtime::bundled;
use foothold_runtime::player::Screen;
use foothold_runtime::sim::Simulation;
use foothold_shared::{Cell, PackId, Project, Terrain};
use std::path::Path;
use std::{fs, mem};

/// The first levels of a bundled pack.
fn short(name: &str, levels: usize) -> Project {
    let mut project = bundled::pack(name).unwrap();
    project.pack.levels.truncate(levels);
    project
}

fn text_of(data: &Path, file: &str) -> String {
    fs::read_to_string(stored(data, file)).unwrap()
}

impl Console {
    /// From the title screen of City, where `start` is what its first item says.
    fn begin_as(&mut self, start: &str, name: &str) -> &mut Self {
        self.pick(start);
        for _ in 0..8 {
            self.tap(Key::Backspace);
        }
        self.0.event(Event::Text(name.into()));
        self.tap(Key::Enter).pick("Begin")
    }

    fn level_index(&mut self) -> usize {
        let game = self.game();
        game.project.pack.index_of_id(game.run().unwrap().stage().level().id).unwrap()
    }

    fn enter_play(&mut self) -> &mut Self {
        self.freeze();
        while self.game().screen() != Screen::Playing {
            self.tap(Key::Enter);
        }
        self
    }
}

#[test]
fn a_game_begun_in_a_second_window_leaves_the_first_ones_progress() {
    let data = tempfile::tempdir().unwrap();
    let project = short("stickman", 5);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let mut first = launch();
    let mut second = launch();
    first.play_by_proofs(3);
    assert!(second.pick("Play").shows("You have a game going"), "it has read what the first window won");

    let mut console = launch();
    assert_eq!(console.pick("Continue").level_index(), 3);
}

#[test]
fn two_windows_that_play_at_once_under_one_name_both_keep_their_runs() {
    let data = tempfile::tempdir().unwrap();
    let project = short("stickman", 5);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let mut first = launch();
    let mut second = launch();
    first.enter_play();
    second.enter_play();
    first.play_by_proofs(3);
    second.play_by_proofs(1);

    let mut console = launch();
    let names = [1, 3].map(|index| project.pack.levels[index].name());
    assert_eq!(console.pick("Continue").values(), names);
    assert!(console.pick("Back").pick("Levels").shows(names[1]), "what was reached stays open");
}

#[test]
fn two_windows_keep_each_others_scores_and_options() {
    let data = tempfile::tempdir().unwrap();
    let project = short("city", 1);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let mut first = launch();
    let mut second = launch();
    second.pick("Options");
    first.pick("Controls").pick("Right").tap(Key::P).pick("Back");
    second.pick("Less shake and flashing").pick("Back");
    first.freeze();
    second.freeze();
    first.begin_as("Play", "Ann");
    second.begin_as("Play", "Bo");
    first.play_by_proofs(usize::MAX);
    second.play_by_proofs(usize::MAX);

    let mut console = launch();
    assert!(console.pick("High scores").shows("1. Ann"));
    assert!(console.shows("2. Bo"));
    let options = text_of(data.path(), "settings.ron");
    assert!(options.contains("calm: true"), "{options}");
    assert!(options.contains("\"P\""), "{options}");
}

#[test]
fn an_old_quick_save_never_moves_continue_back_even_when_its_level_has_changed() {
    let data = tempfile::tempdir().unwrap();
    let mut project = short("city", 4);
    let mut console = Console::new(project.clone(), Some(data.path()));
    console.freeze();
    console.begin_as("Play", "Ann").tap(Key::S).play_by_proofs(2);
    for is_changed in [false, true] {
        if is_changed {
            let first = project.pack.level_mut(&project.pack.levels[0].stem.clone()).unwrap();
            first.terrain.set(Cell::new(0, 0), Terrain::Ice.ground());
        }
        let launch = || Console::new(project.clone(), Some(data.path()));
        let mut console = launch();
        console.freeze();
        assert_eq!(console.pick("Load saved game").level_index(), 0);
        assert_eq!(console.shows("progress are kept"), is_changed);
        if !is_changed {
            console.play_by_proofs(1);
        }
        assert_eq!(launch().pick("Continue").level_index(), 2);
    }
}

#[test]
fn each_name_has_its_own_quick_save() {
    let data = tempfile::tempdir().unwrap();
    let project = short("city", 2);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let saved = [("Ann", 12), ("Bo", 3)].map(|(name, frames)| {
        let mut console = launch();
        let state = console.begin_as("Play", name).hold(Key::D, frames).tap(Key::Escape).state();
        console.freeze();
        console.pick("Save game");
        (name, state)
    });
    for (name, state) in &saved {
        let mut console = launch();
        console.freeze();
        assert!(console.pick("Load saved game").pick(name).state() == *state, "{name}");
    }
    let mut console = launch();
    console.freeze();
    assert_eq!(console.begin_as("Play", "Cy").tap(Key::L).state().tick(), 0, "the load key takes nobody else's");
}

#[test]
fn a_run_that_is_finished_twice_from_one_save_has_one_score() {
    let data = tempfile::tempdir().unwrap();
    let project = short("city", 1);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let mut console = launch();
    console.freeze();
    console.begin_as("Play", "Ann").tap(Key::S).play_by_proofs(usize::MAX);
    let mut console = launch();
    console.freeze();
    assert_eq!(console.pick("Load saved game").play_by_proofs(usize::MAX).game().screen(), Screen::Ending);
    assert_eq!(text_of(data.path(), "scores.ron").matches("Ann").count(), 1);

    let mut console = launch();
    console.freeze();
    console.begin_as("Play", "Ann").play_by_proofs(usize::MAX);
    assert_eq!(text_of(data.path(), "scores.ron").matches("Ann").count(), 2, "another run is another score");
}

#[test]
fn a_slider_that_is_moved_back_before_play_costs_nothing_and_none_carries_into_a_new_game() {
    for is_moved_back in [true, false] {
        let data = tempfile::tempdir().unwrap();
        let mut console = Console::new(short("stickman", 1), Some(data.path()));
        assert!(console.enter_play().tap(Key::Escape).pick("Game speed").shows("records no score"));
        if is_moved_back {
            assert!(!console.tap(Key::ArrowRight).shows("records no score"));
        } else {
            assert_eq!(console.pick("Quit to title").enter_play().tap(Key::Escape).values(), ["100%"; 2]);
        }
        console.tap(Key::Escape);
        assert!(console.play_by_proofs(usize::MAX).pick("Onward").shows("1. Player"), "{is_moved_back}");
    }
}

#[test]
fn a_run_that_was_played_at_another_speed_says_so_after_the_slider_is_back() {
    let mut console = Console::new(short("stickman", 1), None);
    console.enter_play().game().autopilot.clear();
    console.tap(Key::Escape).pick("Game speed").tap(Key::Escape).hold(Key::D, 2).tap(Key::Escape);
    console.pick("Game speed").tap(Key::ArrowRight).tap(Key::ArrowRight);
    assert_eq!(console.values(), ["100%"; 2]);
    assert!(console.shows("This run records no score"));
}

#[test]
fn keys_with_ctrl_alt_or_command_neither_save_nor_load() {
    let data = tempfile::tempdir().unwrap();
    let mut console = Console::new(short("city", 1), Some(data.path()));
    console.begin_as("Play", "Ann").tap(Key::S).hold(Key::D, 4);
    let saved = text_of(data.path(), "save.ron");
    for modifiers in [Modifiers::CTRL, Modifiers::ALT, Modifiers::MAC_CMD] {
        for pressed in [Key::S, Key::L, Key::R] {
            let tick = console.state().tick();
            for is_down in [true, false] {
                key(&mut console.0, pressed, is_down, modifiers);
            }
            console.0.step();
            assert!(console.state().tick() > tick, "{modifiers:?} {pressed:?}");
            assert_eq!(text_of(data.path(), "save.ron"), saved, "{modifiers:?} {pressed:?}");
        }
    }
    let tick = console.state().tick();
    assert!(console.tap(Key::L).state().tick() < tick);
}

#[test]
fn what_a_map_kept_under_the_id_of_its_name_is_read_and_left_as_it_is() {
    let data = tempfile::tempdir().unwrap();
    let mut project = short("stickman", 3);
    Console::new(project.clone(), Some(data.path())).play_by_proofs(1);
    let file = stored(data.path(), "progress.ron");
    let before = text_of(data.path(), "progress.ron");

    project.former_id = Some(mem::replace(&mut project.pack.id, PackId(7)));
    let launch = || Console::new(project.clone(), Some(data.path()));
    let mut console = launch();
    console.freeze();
    assert_eq!(console.pick("Continue").level_index(), 1);
    console.play_by_proofs(1);
    assert_eq!(launch().pick("Continue").level_index(), 2);
    assert_eq!(fs::read_to_string(file).unwrap(), before);
}

#[test]
fn two_editor_windows_keep_each_others_recent_packs() {
    let shell = Shell::new();
    assert_eq!(shell.run("import easy.txt -o other").0, 0);
    let data = shell.path("data");
    let mut windows = [(); 2].map(|()| Window::new(Some(&data), None));
    for (window, pack) in windows.iter_mut().zip(["game", "other"]) {
        window.press(Modifiers::COMMAND, Key::O).choose(&shell.path(pack));
        window.wait_until(|window| window.harness.state().document().project().place().is_some()).harness.run_steps(4);
    }
    let stored = String::from_utf8(shell.read("data/editor.ron")).unwrap();
    assert!(stored.contains("game"), "{stored}");
    assert!(stored.contains("other"), "{stored}");
}

#[test]
fn finishing_from_an_old_quick_save_leaves_a_later_run_to_be_continued() {
    let data = tempfile::tempdir().unwrap();
    let project = short("city", 2);
    let launch = || {
        let mut console = Console::new(project.clone(), Some(data.path()));
        console.freeze();
        console
    };
    launch().begin_as("Play", "Ann").play_by_proofs(1).enter_play().tap(Key::S).play_by_proofs(usize::MAX);
    launch().begin_as("Play", "Ann").play_by_proofs(1);
    launch().pick("Load saved game").play_by_proofs(usize::MAX);
    assert_eq!(launch().pick("Continue").level_index(), 1);
}
