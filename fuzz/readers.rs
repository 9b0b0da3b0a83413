//! One program for every reader: `FOOTHOLD_READER` names the one to feed. `scripts/fuzz` runs it.
#![no_main]

use foothold::import;
use foothold_runtime::game::{Playthrough, Proof};
use foothold_runtime::platform::Store;
use foothold_runtime::player::Game;
use foothold_runtime::run::Run;
use foothold_runtime::sim::{Buttons, Input, Stage};
use foothold_runtime::solver::{Budget, Solver};
use foothold_runtime::view::{self, Assets};
use foothold_runtime::window::Frontend;
use foothold_shared::files::{self, stickman, text_grid};
use foothold_shared::{Genre, Pack, PackPath, Project, checks};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{env, fs};

/// The frozen samples, which hold the files that a pack, proof, save or map refers to.
static SAMPLES: LazyLock<PathBuf> = LazyLock::new(|| env::var_os("FOOTHOLD_SAMPLES").unwrap().into());
static SAMPLE: LazyLock<Project> = LazyLock::new(|| Project::open(&SAMPLES.join("platformer")).unwrap());

fn play(project: &Project) {
    let pack = &project.pack;
    let assets = Assets::new(&project.pack.art, &project.files, None);
    view::art_problems(pack, &assets);
    for level in pack.readable_levels().take(3) {
        checks::of_level(pack, level);
        view::level_art_problems(pack, level, &assets);
        // Whatever was read must be written so that it reads the same.
        let again = files::read_level("again", "again", files::write_lone_level(pack, level).as_bytes()).unwrap();
        assert!(again.level == **level);
        let stage = Arc::new(Stage::new(pack, level));
        if level.cells().area() < 20_000 {
            Solver::new(&stage).verdict([], &mut Budget::of_steps(300));
        }
        let mut run = Run::new(Playthrough::of_level(stage, 1));
        for tick in 0..200u16 {
            let buttons = Buttons::from((tick / 8).wrapping_mul(0x9e37)) | Buttons::RIGHT;
            run.step_once(|_, _| Some([Input::of(buttons); 2]));
        }
        run.paint(&assets, false);
    }
}

fn write(path: &Path, bytes: &[u8]) -> PathBuf {
    fs::write(path, bytes).unwrap();
    path.into()
}

/// Puts `bytes` in place of the record that it looks most like, and goes through the menus that use the records.
fn load_records(bytes: &[u8]) {
    let folder = SAMPLES.join("fuzzed");
    let _ = fs::remove_dir_all(&folder);
    let _ = fs::create_dir(&folder);
    let has = |word: &str| String::from_utf8_lossy(bytes).contains(word);
    let name = [("state", "save"), ("best", "scores"), ("volumes", "settings")].into_iter().find(|(word, _)| has(word));
    write(&folder.join(name.map_or("progress", |(_, name)| name)).with_extension("ron"), bytes);
    thread_local! {
        static CONTEXT: egui::Context = egui::Context::default();
        static FRONTEND: RefCell<Frontend> = Frontend::silent().into();
        static ASSETS: Arc<Assets> = Assets::new(&SAMPLE.pack.art, &SAMPLE.files, None).into();
    }
    let mut game = Game::with_assets(SAMPLE.clone(), ASSETS.with(Arc::clone), Store::new(Some(folder)));
    use egui::Key::*;
    let keys = if name.is_some_and(|(_, name)| name == "scores") {
        [ArrowDown, ArrowDown, Enter, Escape, Enter]
    } else {
        [Enter, Enter, Enter, F9, D]
    };
    for key in keys {
        let event = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_x_y_ranges(0.0..=480.0, 0.0..=270.0)),
            events: vec![event(true), event(false)],
            ..Default::default()
        };
        let show = |ui: &mut egui::Ui| FRONTEND.with_borrow_mut(|frontend| game.show(ui, ui.max_rect(), frontend));
        CONTEXT.with(|context| context.run_ui(input, show).textures_delta.clear());
    }
}

fn read(reader: &str, bytes: &[u8]) -> Option<Project> {
    match reader {
        "level" => {
            let file = files::read_level("level", "level", bytes).ok()?;
            let mut project =
                Project { pack: file.pack.unwrap_or_else(|| SAMPLE.pack.without_levels()), ..SAMPLE.clone() };
            project.add_level(file.level).ok().map(|_| project)
        }
        "pack" if files::archive::is_archive(bytes) => Project::from_archive("pack", bytes).ok(),
        "pack" => {
            let mut files = SAMPLE.to_files();
            files.insert(PackPath::manifest(), bytes.into());
            Project::from_files("pack", &files).ok()
        }
        "proof" => {
            let proof = Proof::read(SAMPLE.pack.genre, "proof", bytes).ok()?;
            Proof::of(&Stage::new(&SAMPLE.pack, SAMPLE.pack.readable_levels().next()?), proof.replay());
            None
        }
        "save" => {
            load_records(bytes);
            None
        }
        "text" => {
            Some(Project::new(Pack::around(text_grid::read("text", "text", bytes).ok()?.level, Genre::Platformer)))
        }
        "stickman" => Some(Project::new(stickman::read("stickman", bytes).ok()?.into_pack("stickman", None))),
        "tiled" => Some(import::open(&write(&SAMPLES.join("fuzzed.tmx"), bytes)).ok()?.project),
        "ldtk" => Some(import::open(&write(&SAMPLES.join("fuzzed.ldtk"), bytes)).ok()?.project),
        other => panic!("there is no reader called {other}"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static READER: LazyLock<String> = LazyLock::new(|| env::var("FOOTHOLD_READER").unwrap());
    if let Some(project) = read(&READER, bytes) {
        play(&project);
    }
});
