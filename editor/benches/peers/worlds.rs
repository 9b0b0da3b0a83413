//! Generated worlds, in the window and on the command line.

use crate::generated_worlds::{Flaw, Recipe, world};
use crate::programs::{FOOTHOLD, median, milliseconds};
use crate::window::Window;
use crate::{HEAP, Rows, plain};
use egui::PointerButton;
use foothold::commands::Command;
use foothold_runtime::game::Story;
use foothold_runtime::sim::Simulation;
use foothold_shared::project::Place;
use foothold_shared::{Cell, Pack, Project, Terrain};
use serde_json::Value;
use std::process;
use std::sync::Arc;

/// The milliseconds that `foothold check` takes with no stored proof, and what it says of the game.
fn check(pack: Pack) -> (f64, Value) {
    let folder = tempfile::tempdir().unwrap();
    let mut project = Project::new(pack);
    project.save(project.plan_save(&Place::Folder(folder.path().join("pack")), true).unwrap()).unwrap();
    let mut output = Vec::new();
    let time = milliseconds(|| {
        output = process::Command::new(FOOTHOLD)
            .args(["check", "--json"])
            .arg(folder.path().join("pack"))
            .output()
            .unwrap()
            .stdout;
    });
    (time, serde_json::from_slice::<Value>(&output).unwrap()["game"].take())
}

fn checked(seed: u64, recipe: Recipe) -> String {
    let (time, game) = check(world(seed, recipe));
    format!(
        "{}: {}, {} soft-locks",
        plain(time),
        game["verdict"].as_str().unwrap(),
        game["soft_locks"].as_array().unwrap().len()
    )
}

/// Until the game's verdict is shown, and until its soft-locks are.
fn wait(window: &mut Window) -> [f64; 2] {
    let verdict = milliseconds(|| window.wait_until(|analysis| analysis.is_game_current));
    [verdict, verdict + milliseconds(|| window.wait_until(|analysis| analysis.are_soft_locks_current))]
}

/// Puts a block in his way in rooms that the winning play goes through.
fn edits(window: &mut Window, seed: u64) -> Vec<[f64; 2]> {
    let mut dice = fastrand::Rng::with_seed(seed);
    window.settle();
    let analysis = &window.editor.workspace.analysis;
    let levels = window.editor.document().pack().levels.iter();
    let on_route = levels.filter(|slot| analysis.of(&slot.stem).is_some_and(|own| !own.route.is_empty()));
    let stems = dice.choose_multiple(on_route.map(|slot| slot.stem.clone()), 15);
    let edit = |stem| {
        window.settle();
        let document = &mut window.editor.workspace.bench.document;
        document.go_to(&stem);
        document.edit_level(|level, _| level.terrain.fill(Cell::new(24, 15).rect().cells(), &Terrain::Solid.ground()));
        document.close_step();
        let frame = window.frame(Vec::new());
        wait(window).map(|time| frame + time)
    };
    stems.into_iter().map(edit).collect()
}

/// The slowest tick of the winning play that takes him into another room, which builds that room's stage.
fn slowest_crossing(window: &Window) -> f64 {
    let story = Arc::new(Story::of(window.editor.document().pack()));
    let script = window.editor.workspace.analysis.game.as_ref().unwrap().verdict.script().unwrap();
    let mut game = script.begin(story).unwrap();
    let crossings = script.acts().filter_map(|act| {
        let room = game.stage().level().id;
        let time = milliseconds(|| act.perform(&mut game));
        (game.stage().level().id != room).then_some(time)
    });
    crossings.fold(0.0, f64::max)
}

fn worst_pan(window: &mut Window) -> f64 {
    window.command(Command::WorldMap);
    let pan = |_| {
        let time = window.drag(PointerButton::Middle, 41);
        window.command(Command::ZoomIn);
        time
    };
    let worst = (0..9).map(pan).fold(0.0, f64::max);
    window.command(Command::WorldMap);
    worst
}

pub fn rows(seed: u64, rooms: usize) -> Rows {
    let usual = Recipe::usual(rooms);
    let mut rows = vec![
        ("`check` with no proof", checked(seed, usual)),
        ("With a pit that he cannot leave", checked(seed, Recipe { flaw: Flaw::Pit, ..usual })),
        ("With the double jump behind its wall", checked(seed, Recipe { flaw: Flaw::LostAbility, ..usual })),
        ("With a key for every fifth room", checked(seed, Recipe { locked_doors: rooms / 5, ..usual })),
    ];
    HEAP.reset_peak_usage();
    let mut window = Window::new(Project::new(world(seed, usual)));
    let [verdict, all] = wait(&mut window);
    rows.push(("In the window: the first verdict / with soft-locks", format!("{} / {}", plain(verdict), plain(all))));
    let edits = edits(&mut window, seed);
    let middle = |which: usize| plain(median(edits.iter().map(|times| times[which]).collect()));
    let worst = |which: usize| plain(edits.iter().map(|times| times[which]).fold(0.0, f64::max));
    rows.push(("The same after an edit, median of 15", format!("{} / {}", middle(0), middle(1))));
    rows.push(("The same, worst", format!("{} / {}", worst(0), worst(1))));
    window.settle();
    rows.push(("A frame of panning the map, at the worst zoom", plain(worst_pan(&mut window))));
    rows.push(("The slowest tick that crosses an edge", format!("{:.2}", slowest_crossing(&window))));
    window.command(Command::WatchGame);
    rows.push((
        "The slowest of 3,000 frames of watching the game",
        plain((0..3_000).map(|_| window.frame(Vec::new())).fold(0.0, f64::max)),
    ));
    rows.push(("Most memory allocated, MiB", plain(HEAP.peak_usage_as_mb().into())));
    rows
}
