//! The standalone player, through its own menus.

use crate::window::{key, silent};
use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use foothold_runtime::bundled;
use foothold_runtime::player::{Game, Player, Screen};
use foothold_runtime::sim::{Buttons, Proof, State};
use foothold_runtime::view::Spot;
use foothold_runtime::window::{Controls, MenuKey, PadButton};
use foothold_shared::files::stickman;
use foothold_shared::{Cell, PackPath, Project, Terrain};
use std::path::{Path, PathBuf};

pub struct Console(Harness<'static, Player>);

impl Console {
    pub fn new(project: Project, data_folder: Option<&Path>) -> Self {
        let player = Player::new(Some(project), data_folder.map(Into::into), silent());
        Self(
            Harness::builder()
                .with_size([960.0, 540.0])
                .with_step_dt(0.1)
                .allow_missing_glyphs()
                .build_eframe(|_| player),
        )
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.state_mut().game.as_mut().unwrap()
    }

    fn state(&mut self) -> State {
        self.game().run().unwrap().state().clone()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn pick(&mut self, label: &str) -> &mut Self {
        self.0.get_by_role_and_label(egui::Role::Button, label).click();
        self.0.step();
        self.0.step();
        self
    }

    pub fn hold(&mut self, held: Key, frames: usize) -> &mut Self {
        key(&mut self.0, held, true, Modifiers::NONE);
        self.0.run_steps(frames);
        key(&mut self.0, held, false, Modifiers::NONE);
        self.0.run_steps(2);
        self
    }

    fn tap(&mut self, tapped: Key) -> &mut Self {
        self.hold(tapped, 0)
    }

    /// Goes on through the menus by keyboard, and wins each level by its stored proof, until `levels` are won or the game ends.
    fn play_by_proofs(&mut self, mut levels: usize) -> &mut Self {
        let project = self.game().project.clone();
        let proof_of = |index: usize| {
            Proof::read("proof", &project.files[&PackPath::proof(&project.pack.levels[index].stem)])
                .unwrap()
                .replay()
                .clone()
        };
        for _ in 0..20_000 {
            let game = self.game();
            let playing = game.run().and_then(|run| project.pack.index_of_id(run.stage.level.id));
            match game.screen() {
                Screen::Ending => return self,
                Screen::Playing => {
                    game.autopilot = playing.map(proof_of);
                    self.0.step();
                }
                screen => {
                    levels -= usize::from(screen == Screen::Results);
                    if levels == 0 {
                        return self;
                    }
                    // Nothing is played until the next level's own proof is in place.
                    game.autopilot = Some(Default::default());
                    self.tap(Key::Enter);
                }
            }
        }
        panic!("the game never ended");
    }
}

fn stored(data: &Path, name: &str) -> PathBuf {
    foothold_shared::disk::list(&data.join("packs")).remove(0).join(name)
}

fn city_begun(project: Project, data: &Path) -> Console {
    let mut console = Console::new(project, Some(data));
    console.pick("Play").0.event(Event::Text("Zoë".into()));
    console.tap(Key::Enter).pick("Begin");
    console
}

#[test]
fn each_pack_is_played_from_title_to_ending_across_a_restart_of_the_program() {
    for name in bundled::pack_names() {
        let (data, project) = (tempfile::tempdir().unwrap(), bundled::pack(name).unwrap());
        let launch = || Console::new(project.clone(), Some(data.path()));
        let score = launch().play_by_proofs(2).state().score;

        let mut console = launch();
        assert!(
            console.pick("Levels").shows(project.pack.levels[2].name())
                && console.shows("?")
                && !console.shows(project.pack.levels[3].name())
        );
        console.pick(project.pack.levels[0].name()).tap(Key::Escape).pick("Quit to title").pick("Continue");
        assert_eq!(
            (console.game().run().unwrap().stage.level.name.clone(), console.state().score),
            (project.pack.levels[2].name().into(), score)
        );
        assert_eq!(launch().play_by_proofs(usize::MAX).game().screen(), Screen::Ending, "{name}");

        let mut console = launch();
        if name == "hues" {
            let run =
                console.pick("Levels").pick("Wander: Off").pick(project.pack.levels[9].name()).game().run().unwrap();
            assert!(run.saturation() == 1.0 && run.stage.things().iter().all(|thing| !thing.kind.is_foe()));
        } else {
            assert!(console.pick("High scores").shows("1. Player"), "{name}");
        }
    }
}

#[test]
fn a_quick_save_restores_the_exact_state_in_a_later_run_of_the_program() {
    let (data, city) = (tempfile::tempdir().unwrap(), bundled::pack("city").unwrap());
    let mut console = city_begun(city.clone(), data.path());
    let saved = console.hold(Key::D, 12).hold(Key::J, 1).tap(Key::Escape).state();
    console.game().autopilot = Some(Default::default());
    console.pick("Save game");
    let mut console = Console::new(city, Some(data.path()));
    console.game().autopilot = Some(Default::default());
    assert!(saved.score > 0 && console.pick("Load saved game").state() == saved);
}

#[test]
fn a_save_from_a_changed_level_keeps_the_score_restarts_the_level_and_says_so() {
    let (data, mut city) = (tempfile::tempdir().unwrap(), bundled::pack("city").unwrap());
    let score = city_begun(city.clone(), data.path()).hold(Key::D, 12).tap(Key::S).state().score;
    city.pack.level_mut(&city.pack.levels[0].stem.clone()).unwrap().terrain.set(Cell::new(0, 0), Terrain::Ice.ground());
    let mut console = Console::new(city, Some(data.path()));
    assert!(console.pick("Load saved game").shows("The game has changed"));
    assert!(score > 0 && (console.state().score, console.state().tick()) == (score, 0));
    assert!(std::fs::read_to_string(stored(data.path(), "progress.ron")).unwrap().contains("Zoë"));
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let (data, city) = (tempfile::tempdir().unwrap(), bundled::pack("city").unwrap());
    city_begun(city.clone(), data.path());
    std::fs::write(stored(data.path(), "progress.ron"), "(format: 1, oops").unwrap();
    let mut console = Console::new(city, Some(data.path()));
    assert!(console.shows("could not be read"));
    console.pick("OK").pick("Play").tap(Key::Enter).pick("Begin");
    assert_eq!(std::fs::read_to_string(stored(data.path(), "progress.ron.damaged")).unwrap(), "(format: 1, oops");
}

#[test]
fn it_pauses_on_losing_focus_restarts_on_r_and_keeps_a_tap_between_two_ticks() {
    let data = tempfile::tempdir().unwrap();
    let mut console = city_begun(bundled::pack("city").unwrap(), data.path());
    let start = console.state().hero.feet;
    assert!(console.tap(Key::Space).state().hero.feet.y < start.y);
    assert_eq!(console.hold(Key::D, 5).tap(Key::R).state().hero.feet, start);
    console.0.event(Event::WindowFocused(false));
    console.0.step();
    assert_eq!(console.game().screen(), Screen::Paused);
}

#[test]
fn a_rebound_key_works_and_is_remembered() {
    let (data, city) = (tempfile::tempdir().unwrap(), bundled::pack("city").unwrap());
    Console::new(city.clone(), Some(data.path())).pick("Controls").pick("Right").tap(Key::P);
    let mut console = city_begun(city, data.path());
    let start = console.state().hero.feet.x;
    assert!(
        console.hold(Key::D, 3).state().hero.feet.x == start && console.hold(Key::P, 3).state().hero.feet.x > start
    );
}

#[test]
fn a_gamepad_works_menus_and_play() {
    let mut controls = Controls::default();
    controls.take_pad(&[PadButton::South, PadButton::Start], &[], [Spot::new(1.0, 0.0), Spot::default()]);
    assert_eq!(controls.menu_keys, [MenuKey::Right, MenuKey::Confirm, MenuKey::Pause]);
    let pack = foothold_shared::Genre::Platformer.new_pack();
    let stage = foothold_runtime::sim::Stage::new(&pack, pack.levels[0].level().unwrap());
    assert_eq!(
        [(); 2].map(|()| controls.input(&stage, &stage.start()).buttons),
        [Buttons::RIGHT | Buttons::JUMP, Buttons::RIGHT]
    );
}

#[test]
fn a_classic_stick_man_follows_the_pointer_falls_to_game_over_and_restarts() {
    let pack =
        stickman::read("a", b"600 400 140 5 stick20.png 10 1 2 0 100 400 10 0 0 0").unwrap().into_pack("a", None);
    let mut console = Console::new(Project::new(pack), None);
    // The play area of 600 by 400 is in the middle of the window.
    console.0.hover_at(egui::pos2(180.0 + 300.0, 200.0));
    console.0.run_steps(30);
    assert!(
        (290..=291).contains(&console.state().hero.feet.x.whole_pixels()),
        "he stops when the pointer is within his width"
    );
    console.0.hover_at(egui::pos2(180.0 + 590.0, 200.0));
    console.0.run_steps(50);
    let stopped = console.state().tick();
    assert!(console.shows("GAME OVER!") && console.hold(Key::Z, 5).state().tick() == stopped);
    assert!(console.pick("Restart").state().tick() < 20 && !console.shows("GAME OVER!"));
}

#[test]
fn a_run_with_the_sliders_moved_records_no_score() {
    let (data, mut project) = (tempfile::tempdir().unwrap(), bundled::pack("stickman").unwrap());
    project.pack.levels.truncate(1);
    let mut console = Console::new(project.clone(), Some(data.path()));
    console.game().autopilot = Some(Default::default());
    while console.game().screen() != Screen::Playing {
        console.tap(Key::Enter);
    }
    console.tap(Key::Escape).pick("Game speed").tap(Key::Escape);
    assert!(console.play_by_proofs(usize::MAX).pick("Onward").shows("Finish the game to be the first"));
}
