//! The editor, the player and `render`, against the pictures in `tests/images`. `UPDATE_IMAGES=1` rewrites those.

use crate::player::Console;
use crate::shell::Shell;
use crate::window::Window;
use crate::world_files::with_attic;
use egui::{Event, Key, Modifiers, vec2};
use foothold::commands::Command;
use foothold_runtime::bundled;
use foothold_runtime::player::Screen;
use foothold_shared::{Cell, CellRect, Entity, Kind, Terrain};
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::env;
use std::fs::{self, File};
use std::path::Path;

/// Systems round a sine differently, which may shift a colour by this much, and a few pixels by more.
const CHANNEL_SLACK: u8 = 2;
const STRAY_PIXELS: usize = 8;

#[track_caller]
fn assert_looks_as_stored(name: &str, picture: &RgbImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/images/{name}.png"));
    if env::var_os("UPDATE_IMAGES").is_some() {
        let file = File::create(&path).unwrap();
        picture
            .write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter))
            .unwrap();
    }
    let stored = image::open(&path).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), stored.dimensions(), "{name}");
    let pairs = picture.pixels().zip(stored.pixels());
    let changed = pairs.filter(|(new, old)| (0..3).any(|part| new[part].abs_diff(old[part]) > CHANNEL_SLACK)).count();
    if changed > STRAY_PIXELS {
        let new = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        picture.save(&new).unwrap();
        panic!("{changed} pixels of {name} have changed; it now looks like {}", new.display());
    }
}

fn editor(pack: Option<&str>) -> Window {
    // New levels get random ids, by which things that overlap are drawn.
    fastrand::seed(1);
    let mut window = Window::new(None, pack.map(|name| bundled::pack(name).unwrap()));
    window.harness.set_size(vec2(1280.0, 720.0));
    window.harness.run_steps(4);
    window
}

/// Lets every verdict come in. That takes any number of frames, so the clock is then set.
fn settle(window: &mut Window) -> &mut Window {
    settle_at(window, 1_000.0)
}

fn settle_at(window: &mut Window, time: f64) -> &mut Window {
    window.harness.event(Event::PointerGone);
    window.harness.run_steps(2);
    window.wait_until(|window| window.harness.state().workspace.analysis.is_done());
    window.harness.input_mut().time = Some(time);
    window.harness.step();
    window.harness.input_mut().time = None;
    window.harness.run_steps(20);
    window
}

#[track_caller]
fn assert_editor(name: &str, window: &mut Window) {
    // Later than any window was opened, or it would not have faded in.
    let window = settle_at(window, 2_000.0);
    assert_looks_as_stored(name, &window.raster.picture(&window.harness));
}

#[test]
fn the_welcome_screen() {
    assert_editor("editor-welcome", &mut editor(None));
}

#[test]
fn a_level_with_its_route_and_a_selected_enemy() {
    let mut window = editor(Some("city"));
    let level = window.level();
    let enemy = level.entities.iter().filter(|entity| entity.kind.is_foe()).min_by_key(|entity| entity.at.x).unwrap();
    let cell = enemy.at.standing_cell();
    let stem = window.editor().document().pack().levels[0].stem.clone();
    window.editor().workspace.canvas.navigation.look_at(&stem, enemy.at);
    window.press(Modifiers::NONE, Key::R).drag((cell.column, cell.row), (cell.column, cell.row));
    assert_editor("editor-selection", &mut window);
}

#[test]
fn an_unbeatable_level_and_its_problems_in_the_light_theme() {
    fastrand::seed(1);
    let mut window = Window::starter();
    window.harness.set_size(vec2(1280.0, 720.0));
    window.editor().workspace.bench.document.edit_level(|level, _| {
        for cell in CellRect::spanning(Cell::new(24, 9), Cell::new(29, 14)).rim() {
            level.terrain.set(cell, Terrain::Solid.ground());
        }
        level.entities.add(Entity::new(Kind::Switch, Cell::new(8, 13).feet()));
    });
    window.editor().run(Command::LightTheme);
    settle(&mut window).click("Problems (2)").click("Pack");
    assert_editor("editor-problems", &mut window);
}

#[test]
fn the_windows_over_a_level() {
    for (name, pack, command) in [
        ("editor-art", "hues", Command::Art),
        ("editor-presentation", "invaders", Command::Presentation),
        ("editor-export", "snowball", Command::Export),
        ("editor-shortcuts", "stickman", Command::Shortcuts),
    ] {
        let mut window = editor(Some(pack));
        settle(&mut window).editor().run(command);
        assert_editor(name, &mut window);
    }
}

#[test]
fn a_room_among_its_neighbours_and_the_maps_of_its_world() {
    let mut window = Window::new(None, Some(with_attic()));
    window.harness.set_size(vec2(1280.0, 720.0));
    settle(&mut window).press(Modifiers::NONE, Key::Minus).press(Modifiers::NONE, Key::Minus);
    assert_editor("editor-neighbours", &mut window);
    assert_editor("editor-map", window.press(Modifiers::COMMAND, Key::M).click("Game"));
    let mut console = Console::new(with_attic(), None);
    assert_player("player-map", console.pick("Play").hold(Key::ArrowLeft, 50).tap(Key::Escape).pick("Map"));
}

#[test]
fn the_import_window() {
    let mut window = editor(None);
    window.editor().drop_files(vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-1/map.tmx")]);
    assert_editor("editor-import", &mut window);
}

#[test]
fn a_playtest() {
    let mut window = editor(Some("city"));
    settle(&mut window).editor().run(Command::Watch);
    window.harness.run_steps(100);
    assert_looks_as_stored("editor-playtest", &window.raster.picture(&window.harness));
}

#[track_caller]
fn assert_player(name: &str, console: &mut Console) {
    console.0.event(Event::PointerGone);
    console.0.run_steps(2);
    assert_looks_as_stored(name, &console.1.picture(&console.0));
}

/// The pack's first level, some seconds into its proof.
fn playing(pack: &str, seconds: usize) -> Console {
    let mut console = Console::new(bundled::pack(pack).unwrap(), None);
    console.play_by_proofs(0);
    while console.game().screen() != Screen::Playing {
        console.tap(Key::Enter);
    }
    console.0.run_steps(seconds * 10);
    console
}

#[test]
fn the_player_s_menus() {
    let mut console = Console::new(bundled::pack("city").unwrap(), None);
    assert_player("player-title", &mut console);
    assert_player("player-controls", console.pick("Controls"));
    assert_player("player-briefing", Console::new(bundled::pack("snowball").unwrap(), None).pick("Play"));
    assert_player("player-paused", playing("stickman", 1).tap(Key::Escape));
}

#[test]
fn play_in_each_genre() {
    for (pack, seconds) in [("hues", 5), ("invaders", 3), ("snowball", 4)] {
        assert_player(&format!("player-{pack}"), &mut playing(pack, seconds));
    }
}

#[test]
fn pictures_from_the_command_line() {
    let shell = Shell(tempfile::tempdir().unwrap());
    for (pack, options) in [("stickman", "--level building_site --route"), ("snowball", "--level pinball")] {
        fs::write(shell.path("game.foothold"), bundled::pack(pack).unwrap().to_archive().unwrap()).unwrap();
        assert_eq!(shell.run(&format!("render game.foothold -o {pack}.png {options}")).0, 0);
        let picture = image::open(shell.path(&format!("{pack}.png"))).unwrap().into_rgb8();
        assert_looks_as_stored(&format!("render-{pack}"), &picture);
    }
}
