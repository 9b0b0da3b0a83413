//! The standalone player, through its own menus.

use crate::raster::Raster;
use crate::window::key;
use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use foothold_runtime::bundled;
use foothold_runtime::game::Proof;
use foothold_runtime::player::{Game, Player, Screen};
use foothold_runtime::sim::platformer::State;
use foothold_runtime::sim::platformer::buttons::JUMP;
use foothold_runtime::sim::{Buttons, LevelState, Replay, Simulation, Stage};
use foothold_runtime::view::PointF;
use foothold_runtime::window::{Bindings, Controls, Frontend, MenuKey, PadButton};
use foothold_shared::field::SetOf;
use foothold_shared::files::stickman;
use foothold_shared::rules::presentation::{LOCKS, MENUS, Menu};
use foothold_shared::{Cell, Genre, PackPath, Project, Terrain, disk};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Console(pub Harness<'static, Player>, pub Raster);

impl Console {
    pub fn new(project: Project, data_folder: Option<&Path>) -> Self {
        let player = Player::new(Some(project), data_folder.map(Into::into), Frontend::silent());
        let raster = Raster::default();
        Self(
            Harness::builder()
                .renderer(raster.clone())
                .with_size([960.0, 540.0])
                .with_step_dt(0.1)
                .allow_missing_glyphs()
                .build_eframe(|_| player),
            raster,
        )
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.state_mut().game.as_mut().unwrap()
    }

    pub fn state(&mut self) -> State {
        self.game().run().unwrap().state().platformer().unwrap().clone()
    }

    /// Gives every level an empty autopilot, so that the state stops changing.
    pub fn freeze(&mut self) {
        let game = self.game();
        game.autopilot = game.project.pack.readable_levels().map(|level| (level.id, Default::default())).collect();
    }

    pub fn score(&mut self) -> u32 {
        self.game().run().unwrap().state().score()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// What the menu's items show beside their labels.
    pub fn values(&self) -> Vec<String> {
        self.0.query_all_by_role(egui::Role::Button).filter_map(|item| item.value()).collect()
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

    pub fn tap(&mut self, tapped: Key) -> &mut Self {
        self.hold(tapped, 0)
    }

    /// Goes on through the menus by keyboard, and wins each level by its stored proof, until `levels` are won or the game ends.
    pub fn play_by_proofs(&mut self, mut levels: usize) -> &mut Self {
        let project = self.game().project.clone();
        self.game().autopilot = (project.pack.levels.iter())
            .filter_map(|slot| Some((slot.level()?.id, project.files.get(&PackPath::proof(&slot.stem))?)))
            .map(|(level, proof)| (level, Proof::read(project.pack.genre, "proof", proof).unwrap().replay().clone()))
            .collect();
        for _ in 0..40_000 {
            match self.game().screen() {
                Screen::Ending => return self,
                Screen::Playing => self.0.step(),
                screen => {
                    levels -= usize::from(screen == Screen::Results);
                    if levels == 0 {
                        return self;
                    }
                    self.tap(Key::Enter);
                }
            }
        }
        panic!("the game never ended");
    }
}

pub fn stored(data: &Path, name: &str) -> PathBuf {
    disk::list(&data.join("packs")).remove(0).join(name)
}

fn city_begun(project: Project, data: &Path) -> Console {
    let mut console = Console::new(project, Some(data));
    console.pick("Play").0.event(Event::Text("Zoë".into()));
    console.tap(Key::Enter).pick("Begin");
    console
}

#[test]
fn each_pack_is_played_from_title_to_ending_across_a_restart_of_the_program() {
    for name in ["city", "hues", "invaders", "stickman"] {
        let data = tempfile::tempdir().unwrap();
        let project = bundled::pack(name).unwrap();
        let launch = || Console::new(project.clone(), Some(data.path()));
        let score = launch().play_by_proofs(2).score();

        let mut console = launch();
        assert!(console.pick("Levels").shows(project.pack.levels[2].name()));
        assert!(console.shows("?"));
        assert!(!console.shows(project.pack.levels[3].name()));
        console.pick(project.pack.levels[0].name()).tap(Key::Escape).pick("Quit to title").pick("Continue");
        assert_eq!(
            (console.game().run().unwrap().stage().level().name.clone(), console.score()),
            (project.pack.levels[2].name().into(), score)
        );
        assert_eq!(launch().play_by_proofs(usize::MAX).game().screen(), Screen::Ending, "{name}");

        let mut console = launch();
        if name == "hues" {
            let run =
                console.pick("Levels").pick("Wander: Off").pick(project.pack.levels[9].name()).game().run().unwrap();
            assert_eq!(run.saturation(), 1.0);
            assert!(run.stage().level().entities.iter().all(|thing| !thing.kind.is_foe()));
        } else {
            assert!(console.pick("High scores").shows("1. Player"), "{name}");
        }
    }
}

#[test]
fn a_quick_save_restores_the_exact_state_in_a_later_run_of_the_program() {
    let data = tempfile::tempdir().unwrap();
    let city = bundled::pack("city").unwrap();
    let mut console = city_begun(city.clone(), data.path());
    let saved = console.hold(Key::D, 12).hold(Key::J, 1).tap(Key::Escape).state();
    console.freeze();
    console.pick("Save game");
    let mut console = Console::new(city, Some(data.path()));
    console.freeze();
    assert!(saved.score > 0);
    assert_eq!(console.pick("Load saved game").state(), saved);
}

#[test]
fn a_save_from_a_changed_level_keeps_the_score_restarts_the_level_and_says_so() {
    let data = tempfile::tempdir().unwrap();
    let mut city = bundled::pack("city").unwrap();
    let score = city_begun(city.clone(), data.path()).hold(Key::D, 12).tap(Key::S).state().score;
    city.pack.level_mut(&city.pack.levels[0].stem.clone()).unwrap().terrain.set(Cell::new(0, 0), Terrain::Ice.ground());
    let mut console = Console::new(city, Some(data.path()));
    assert!(console.pick("Load saved game").shows("The game has changed"));
    assert!(score > 0);
    assert_eq!((console.state().score, console.state().tick()), (score, 0));
    assert!(fs::read_to_string(stored(data.path(), "progress.ron")).unwrap().contains("Zoë"));
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let data = tempfile::tempdir().unwrap();
    let city = bundled::pack("city").unwrap();
    city_begun(city.clone(), data.path());
    fs::write(stored(data.path(), "progress.ron"), "(format: 1, oops").unwrap();
    let mut console = Console::new(city, Some(data.path()));
    assert!(console.shows("could not be read"));
    console.pick("OK").pick("Play").tap(Key::Enter).pick("Begin");
    assert_eq!(fs::read_to_string(stored(data.path(), "progress.ron.damaged")).unwrap(), "(format: 1, oops");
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
    let data = tempfile::tempdir().unwrap();
    let city = bundled::pack("city").unwrap();
    Console::new(city.clone(), Some(data.path())).pick("Controls").pick("Right").tap(Key::P);
    let mut console = city_begun(city, data.path());
    let start = console.state().hero.feet.x;
    assert_eq!(console.hold(Key::D, 3).state().hero.feet.x, start);
    assert!(console.hold(Key::P, 3).state().hero.feet.x > start);
}

#[test]
fn a_gamepad_works_menus_and_play() {
    let mut controls = Controls::default();
    let pack = Genre::Platformer.new_pack();
    controls.bindings = Bindings::new(&pack, &Default::default());
    controls.take_pad(0, &[PadButton::South, PadButton::Start], &[], [PointF::new(1.0, 0.0), PointF::default()]);
    assert_eq!(controls.menu_keys, [MenuKey::Right, MenuKey::Confirm, MenuKey::Pause]);
    let stage = Stage::new(&pack, pack.levels[0].level().unwrap());
    assert_eq!(
        [(); 2].map(|()| controls.inputs(&stage, &stage.begin(0, None), [false; 2])[0].buttons),
        [Buttons::RIGHT | JUMP, Buttons::RIGHT]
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
    assert!(console.shows("GAME OVER!"));
    assert_eq!(console.hold(Key::Z, 5).state().tick(), stopped);
    assert!(console.pick("Restart").state().tick() < 20);
    assert!(!console.shows("GAME OVER!"));
}

#[test]
fn a_run_with_the_sliders_moved_records_no_score() {
    let data = tempfile::tempdir().unwrap();
    let mut project = bundled::pack("stickman").unwrap();
    project.pack.levels.truncate(1);
    let mut console = Console::new(project.clone(), Some(data.path()));
    console.freeze();
    while console.game().screen() != Screen::Playing {
        console.tap(Key::Enter);
    }
    assert!(console.tap(Key::Escape).pick("Game speed").shows("If you play on like this"));
    console.tap(Key::Escape);
    assert!(console.play_by_proofs(usize::MAX).pick("Onward").shows("Finish the game to be the first"));
}

#[test]
fn invaders_keeps_a_journey_for_each_name_and_opens_endless_only_after_the_story() {
    let data = tempfile::tempdir().unwrap();
    let project = bundled::pack("invaders").unwrap();
    let launch = || Console::new(project.clone(), Some(data.path()));
    for (start, letters, stages) in [("Play", "Ann", 2), ("New game", "a", 1)] {
        let mut console = launch();
        assert!(!console.shows("Endless"));
        console.pick(start).0.event(Event::Text(letters.into()));
        console.play_by_proofs(stages);
    }
    let mut console = launch();
    assert!(console.play_by_proofs(0).pick("Continue").shows("Anna"));
    assert_eq!(console.pick("Ann").game().run().unwrap().stage().level().name, "Iron curtain");
    console.play_by_proofs(usize::MAX);

    let endless = project.pack.levels[10].level().unwrap();
    let stage = Stage::new(&project.pack, endless);
    let mut state = stage.begin(7, None);
    let mut replay = Replay::seeded(7);
    while stage.summary(&state).endurance < 2 {
        let inputs = stage.bot(&state, 0).alone();
        stage.step(&mut state, inputs, &mut Vec::new());
        replay.push(inputs, 1);
    }
    let mut console = launch();
    console.game().autopilot.insert(endless.id, replay);
    console.pick("Endless").pick("OK").0.run_steps(state.tick() as usize / 5);
    let mut console = launch();
    assert!(console.pick("High scores").shows("1. Ann"));
    assert!(console.shows("Endless: Ann"));
    assert!(fs::read_to_string(stored(data.path(), "scores.ron")).unwrap().contains("points: 2,"));
}

#[test]
fn a_ranked_run_outlives_a_level_from_the_list_and_a_new_game_asks_first() {
    let data = tempfile::tempdir().unwrap();
    let mut project = bundled::pack("invaders").unwrap();
    project.pack.presentation.set(&LOCKS, false);
    let launch = || Console::new(project.clone(), Some(data.path()));
    let journey = || {
        let progress = fs::read_to_string(stored(data.path(), "progress.ron")).unwrap();
        progress.split_once("journey").unwrap().1.to_owned()
    };
    launch().play_by_proofs(1);
    let saved = journey();
    assert_eq!(launch().pick("Levels").pick("Far side").game().screen(), Screen::Playing);
    assert_eq!(journey(), saved);
    let mut console = launch();
    assert!(console.pick("New game").pick("OK").shows("You have a game going"));
    assert_eq!(journey(), saved);
    console.pick("Start again").pick("Begin");
    assert_ne!(journey(), saved);
}

#[test]
fn a_match_waits_for_a_key_hears_both_players_at_once_and_ends_with_the_offer_of_another() {
    let mut console = Console::new(bundled::pack("snowball").unwrap(), None);
    assert_eq!(console.pick("Play").hold(Key::F4, 0).game().screen(), Screen::Playing);
    console.tap(Key::Escape).pick("Quit to title").pick("Play").0.run_steps(40);
    assert_eq!((console.game().screen(), console.game().run().unwrap().state().tick()), (Screen::Briefing, 0));
    console.tap(Key::X).0.run_steps(22);
    for held in [Key::W, Key::A, Key::ArrowDown] {
        key(&mut console.0, held, true, Modifiers::NONE);
    }
    let balls = console.hold(Key::ArrowRight, 3).game().run().unwrap().state().arena().unwrap().balls;
    assert_eq!(balls.map(|ball| (ball.velocity.x.sign(), ball.velocity.y.sign())), [(-1, -1), (1, 1)]);
    key(&mut console.0, Key::ArrowDown, false, Modifiers::NONE);
    console.0.run_steps(250);
    assert!(console.shows("Blue wins the match"));
    assert!(console.pick("New match").shows("Blue: 0 rounds"));
    assert_eq!(console.game().run().unwrap().stage().level().name, "The rink");
}

#[test]
fn a_quick_save_restores_the_exact_state_in_every_genre() {
    for genre in Genre::ALL {
        let data = tempfile::tempdir().unwrap();
        let mut pack = genre.new_pack();
        pack.presentation.set(&MENUS, SetOf::of(&[Menu::QuickSave]));
        let mut console = Console::new(Project::new(pack), Some(data.path()));
        console.pick("Play").tap(Key::X).hold(Key::D, 24).tap(Key::Escape);
        let saved = console.game().run().unwrap().state().clone();
        console.pick("Save game").hold(Key::A, 9).tap(Key::Escape);
        assert_ne!(*console.game().run().unwrap().state(), saved);
        console.0.get_by_label("Load saved game").click();
        while console.game().screen() != Screen::Playing {
            console.0.step();
        }
        assert_eq!(*console.game().run().unwrap().state(), saved, "{genre:?}");
    }
}
