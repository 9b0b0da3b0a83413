//! Worlds in the editor's window and in the player.

use crate::player::Console;
use crate::window::Window;
use crate::world_files::with_attic;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use foothold::commands::Command;
use foothold::tools::Tool;
use foothold_runtime::player::Screen;
use foothold_runtime::sim::Simulation;
use foothold_shared::field::SetOf;
use foothold_shared::files::text_grid;
use foothold_shared::kinds::ability;
use foothold_shared::level::Axis;
use foothold_shared::rules::abilities::Ability;
use foothold_shared::rules::presentation::{MENUS, Menu};
use foothold_shared::{Cell, Entity, Genre, Kind, Level, Pack, Project, Terrain};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

/// 16 cells by 12, with a ceiling. He walks in row 10, and `W` is a wall that needs the double jump.
pub fn room(name: &str, column: i32, walk: &str) -> Level {
    let row = |row: i32| -> String {
        let cell = |symbol| match (symbol, row) {
            (_, 0 | 11) | ('#', _) | ('W', 6..) => '#',
            ('W' | 'A' | 'c', _) | (_, ..=9) => '.',
            (other, _) => other,
        };
        walk.chars().map(cell).chain(['\n']).collect()
    };
    let mut level = text_grid::draw(name, name, &(0..12).map(row).collect::<String>()).unwrap();
    for (column, symbol) in (0..).zip(walk.chars()) {
        let feet = Cell::new(column, 10).feet();
        let entity = match symbol {
            'A' => Entity::new(Kind::Ability, feet).with(&ability::GIVES, Ability::DoubleJump),
            'c' => Entity::new(Kind::Checkpoint, feet),
            _ => continue,
        };
        level.entities.add_repeatably(entity);
    }
    Level { place: Some(Cell::new(column, 0)), ..level }
}

/// A hub, a cave with the double jump, and a boss room behind a wall that needs it.
pub fn jam_game() -> Project {
    let mut pack = Pack::new("Jam", Genre::Platformer);
    for level in [
        room("Hub", 0, "..o..P.........."),
        room("Cave", -16, "#.A.......c....."),
        room("Boss", 16, "........W.....G#"),
    ] {
        pack.add_level(level).unwrap();
    }
    pack.withhold(Ability::DoubleJump);
    Project::new(pack)
}

fn window() -> Window {
    Window::new(None, Some(jam_game()))
}

fn played_room(window: &mut Window) -> String {
    window.editor().mode.playtest().unwrap().run.stage().level().name.clone()
}

fn on_the_map(window: &mut Window, index: usize) -> egui::Rect {
    window.editor().workspace.map.rect_of(index).unwrap()
}

#[test]
fn the_games_verdict_follows_edits_in_any_room_and_can_be_watched_to_the_ending() {
    let mut window = window();
    window.wait_for("Game: can be finished").press(NONE, Key::PageDown).drag((6, 10), (6, 6));
    window.wait_for("the double jump is in Cave, behind a wall that needs it").wait_for("Game: cannot be finished");
    window.press(CTRL, Key::Z).wait_for("Game: can be finished").press(Modifiers::SHIFT, Key::F7);
    window.wait_until(|window| window.harness.state().mode.playtest().unwrap().run.game().is_finished());
    assert_eq!(played_room(&mut window), "Boss");
}

#[test]
fn a_playtest_crosses_edges_and_rewinds_back_across_them() {
    let mut window = window();
    assert_eq!(played_room(window.press(NONE, Key::F5).hold(Key::A, 45)), "Cave");
    window.press(NONE, Key::P);
    for _ in 0..70 {
        window.press(NONE, Key::Comma);
    }
    assert_eq!(played_room(&mut window), "Hub");
    assert_eq!(played_room(window.press(NONE, Key::P).hold(Key::A, 30)), "Cave");
}

#[test]
fn play_in_a_later_room_starts_with_what_he_first_has_there_which_the_designer_can_change() {
    let mut project = jam_game();
    project.pack.levels.pop();
    project.add_level(room("Wall", 16, "........W.......")).unwrap();
    project.add_level(room("End", 32, "..............G#")).unwrap();
    let mut window = Window::new(None, Some(project));
    let has_it = |window: &mut Window| {
        let state = window.press(NONE, Key::F5).editor().mode.playtest().unwrap().run.state().clone();
        window.press(NONE, Key::Escape);
        state.platformer().unwrap().travels.gains.abilities.has(Ability::DoubleJump)
    };
    window.wait_until(|window| window.harness.state().workspace.analysis.is_done());
    assert!(!has_it(&mut window));
    for _ in 0..3 {
        window.press(NONE, Key::PageDown);
    }
    assert!(has_it(&mut window));
    window.click("With…").click("Double jump").press(NONE, Key::Escape);
    assert!(!has_it(&mut window));
}

#[test]
fn on_the_map_a_room_is_dragged_resized_added_and_opened_and_undo_takes_each_back() {
    let mut window = window();
    let before = window.editor().document().pack().clone();
    window.press(CTRL, Key::M).press(NONE, Key::Minus).press(NONE, Key::Minus);
    let [hub, boss] = [0, 2].map(|index| on_the_map(&mut window, index));
    let cell = hub.width() / 16.0;
    window.drag_between(PointerButton::Primary, boss.center(), hub.center() + vec2(0.4 * cell, 12.4 * cell));
    assert_eq!((window.level().name.as_str(), window.level().place), ("Boss", Some(Cell::new(0, 12))));
    window.wait_for("Game: cannot be finished");

    let edge = on_the_map(&mut window, 2).left_center();
    window.drag_between(PointerButton::Primary, edge, edge - vec2(4.0 * cell, 0.0));
    assert_eq!((window.level().terrain.columns(), window.level().place), (20, Some(Cell::new(-4, 12))));
    window.editor().run(Command::AddRoomRight);
    assert_eq!(window.editor().document().story().atlas.at(3).unwrap().0.rooms().len(), 2);
    for _ in 0..3 {
        window.press(CTRL, Key::Z);
    }
    assert!(*window.editor().document().pack() == before);

    let pos: Pos2 = on_the_map(&mut window, 1).center();
    window.harness.event(Event::PointerMoved(pos));
    for pressed in [true, false, true, false] {
        window.harness.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: NONE });
    }
    window.harness.run_steps(4);
    assert_eq!((window.level().name.as_str(), window.editor().workspace.map.is_open), ("Cave", false));
}

#[test]
fn a_room_that_is_dropped_on_another_is_an_error() {
    let mut window = window();
    window.press(CTRL, Key::M);
    let [hub, boss] = [0, 2].map(|index| on_the_map(&mut window, index));
    window.drag_between(PointerButton::Primary, boss.center(), hub.center());
    window.wait_for("Problems (1)").click("Problems (1)").wait_for("overlaps Hub");
}

#[test]
fn a_click_steps_into_a_neighbour_and_the_link_tool_joins_passages_across_rooms() {
    let mut window = window();
    window.press(NONE, Key::Minus).press(NONE, Key::Minus).click("Passage").drag((12, 10), (12, 10));
    window.drag((20, 4), (20, 4)).drag((4, 4), (4, 4));
    assert_eq!(window.level().name, "Boss");
    assert_eq!(
        window.level().entities.of_kind(Kind::Passage).count(),
        0,
        "a double click that steps in places nothing"
    );
    window.drag((11, 10), (11, 10)).editor().run(Command::Tool(Tool::Link));
    window.drag((11, 10), (-4, 10));
    let twins = |window: &mut Window| {
        [0, 2].map(|index| window.editor().document().story().atlas.at(index).unwrap().1.twins.len())
    };
    assert_eq!(twins(&mut window), [1, 1]);
    window.click("Game").wait_for("The game can be finished without the double jump");
    assert_eq!(twins(window.press(CTRL, Key::Z)), [0, 0]);
}

#[test]
fn a_soft_lock_is_listed_with_a_replay_to_watch() {
    let mut project = jam_game();
    let stem = project.pack.levels[0].stem.clone();
    project.pack.level_mut(&stem).unwrap().terrain.set(Cell::new(9, 11), Terrain::Empty.ground());
    let well = text_grid::draw("well", "Well", "#.#\n#.#\n#.#\n#.#\n###").unwrap();
    project.add_level(Level { place: Some(Cell::new(8, 12)), ..well }).unwrap();
    let mut window = Window::new(None, Some(project));
    let lock = "Well · Soft-lock: he can get here before he has the double jump, and cannot leave without it";
    window.click("Game").wait_for(lock).click(&format!("Watch: {lock}"));
    window.wait_until(|window| window.harness.state().mode.playtest().unwrap().run.stage().level().name == "Well");
}

fn room_of(console: &mut Console) -> String {
    console.game().run().unwrap().stage().level().name.clone()
}

fn has_double_jump(console: &mut Console) -> bool {
    console.state().travels.gains.abilities.has(Ability::DoubleJump)
}

#[test]
fn the_player_goes_from_room_to_room_with_no_screen_between_and_maps_what_he_has_seen() {
    let mut console = Console::new(jam_game(), None);
    console.pick("Play").hold(Key::ArrowLeft, 50);
    assert_eq!((room_of(&mut console).as_str(), console.game().screen()), ("Cave", Screen::Playing));
    assert!(has_double_jump(&mut console));
    console.tap(Key::Escape).pick("Map");
    assert!(console.shows("2 of 3 rooms") && console.shows("100% found"));
}

#[test]
fn continue_takes_up_a_world_at_its_checkpoint_and_the_quick_save_where_it_was_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = jam_game();
    project.pack.presentation.set(&MENUS, SetOf::of(&[Menu::Continue, Menu::QuickSave]));
    let launch = |project: &Project| Console::new(project.clone(), Some(folder.path()));
    let mut console = launch(&project);
    console.pick("Play").hold(Key::ArrowLeft, 50).hold(Key::ArrowRight, 28);
    assert_eq!(room_of(&mut console), "Hub");
    let feet = console.tap(Key::Escape).state().hero.feet;
    console.pick("Save game");
    drop(console);

    let mut console = launch(&project);
    console.pick("Load saved game");
    assert_eq!(
        (room_of(&mut console).as_str(), console.state().hero.feet.standing_cell()),
        ("Hub", feet.standing_cell())
    );
    assert!(has_double_jump(&mut console));

    // A new version of the game has another room, and another wall in the cave.
    let mut newer = project.clone();
    newer.add_level(Level { place: Some(Cell::new(0, 40)), ..room("Attic", 0, "#P............G#") }).unwrap();
    let cave = newer.pack.levels[1].stem.clone();
    newer.pack.level_mut(&cave).unwrap().terrain.set(Cell::new(5, 10), Terrain::Solid.ground());
    for project in [&project, &newer] {
        let mut console = launch(project);
        console.pick("Continue");
        assert_eq!((room_of(&mut console).as_str(), console.state().coins), ("Cave", 1));
        assert!(has_double_jump(&mut console));
    }
}

#[test]
fn a_passage_is_linked_to_one_in_a_level_out_of_sight_by_a_click_on_each() {
    let mut project = jam_game();
    project.add_level(Level { place: None, ..room("Attic", 0, "#..............#") }).unwrap();
    let attic = project.pack.levels[3].stem.clone();
    let mut window = Window::new(None, Some(project));
    let go_to_the_attic = |window: &mut Window| {
        window.editor().workspace.bench.document.go_to(&attic);
        window.harness.run_steps(2);
    };
    go_to_the_attic(window.click("Passage").drag((12, 10), (12, 10)));
    window.drag((4, 10), (4, 10)).editor().run(Command::Tool(Tool::Link));
    window.drag((4, 10), (4, 10));
    for _ in 0..3 {
        window.press(NONE, Key::PageUp);
    }
    window.drag((12, 10), (12, 10));
    assert_eq!(window.editor().document().story().atlas.worlds().len(), 1);
}

#[test]
fn the_first_world_of_the_manual_comes_out_as_it_says() {
    let mut window = Window::starter();
    window.editor().run(Command::AddRoomLeft);
    window
        .click("Ability")
        .drag((5, 13), (5, 13))
        .wait_for("Problems (1)")
        .click("Problems (1)")
        .click("Start without it");
    window.press(NONE, Key::PageUp).click("Ground").drag((22, 13), (22, 9)).wait_for("Game: can be finished");
    window.press(NONE, Key::PageDown).drag((15, 13), (15, 9));
    window.wait_for("the double jump is in Room, behind a wall that needs it");
}

fn twins(window: &mut Window) -> Vec<usize> {
    let links = |level: &std::sync::Arc<Level>| level.entities.iter().flat_map(Entity::all_links).count();
    window.editor().document().pack().readable_levels().map(links).collect()
}

#[test]
fn a_passage_that_is_cut_and_pasted_in_another_room_keeps_its_twin_and_one_that_is_erased_leaves_no_link() {
    let mut window = Window::new(None, Some(with_attic()));
    window.press(NONE, Key::R).drag((12, 10), (12, 10));
    let (clip, _) = window.editor().document().copy().unwrap();
    window.editor().run(Command::Cut);
    window.press(NONE, Key::PageDown);
    assert_eq!(twins(&mut window), [0, 0, 0, 0]);
    for column in [5, 8] {
        window.editor().workspace.bench.document.paste(&clip, Cell::new(column, 9));
        assert_eq!(twins(&mut window), [0, 1, 0, 1]);
    }
    assert_eq!(window.editor().document().story().atlas.worlds().len(), 1);

    let mut window = Window::new(None, Some(with_attic()));
    window.editor().run(Command::Tool(Tool::Eraser));
    assert_eq!(twins(window.drag((12, 10), (12, 10))), [0, 0, 0, 0]);
    assert_eq!(twins(window.press(CTRL, Key::Z)), [1, 0, 0, 1]);
    window.editor().workspace.bench.document.splice(Axis::Columns, 12, -1).unwrap();
    assert_eq!(twins(&mut window), [0, 0, 0, 0]);
}

#[test]
fn a_room_that_is_added_below_has_a_way_back_and_leaves_the_start_its_floor() {
    let mut project = jam_game();
    let hub = project.pack.levels[0].stem.clone();
    let middle = Cell::new(8, 10);
    project
        .pack
        .level_mut(&hub)
        .unwrap()
        .entities
        .update(|own| own.kind == Kind::Start, |start| start.at = middle.feet());
    let mut window = Window::new(None, Some(project));
    window.editor().run(Command::AddRoomBelow);
    window.harness.step();
    window.wait_until(|window| window.harness.state().workspace.analysis.is_done());
    let below = window.editor().document().slot().unwrap().stem.clone();
    let analysis = &window.editor().workspace.analysis;
    let game = analysis.game.as_ref().unwrap();
    assert_eq!((game.verdict.fault(), game.problems().collect::<Vec<_>>()), (None, Vec::new()));
    assert_eq!([below, hub].map(|stem| analysis.of(&stem).unwrap().problems.clone()), [[], []]);
    assert_eq!(window.press(NONE, Key::PageUp).level().terrain_at(middle.offset(0, 1)), Terrain::Solid);
}

#[test]
fn resume_goes_back_to_the_room_where_play_stopped_and_allows_for_its_growth() {
    let mut window = window();
    let feet = |window: &mut Window| {
        window.editor().mode.playtest().unwrap().run.state().platformer().unwrap().hero.feet.point()
    };
    let stopped = feet(window.press(NONE, Key::F5).hold(Key::A, 45).hold(Key::Z, 20));
    window.press(NONE, Key::Escape);
    assert_eq!(window.level().name, "Cave");
    window.editor().workspace.bench.document.resize(Axis::Columns, 21, true).unwrap();
    window.press(NONE, Key::PageDown).press(NONE, Key::F6);
    assert_eq!((played_room(&mut window).as_str(), feet(&mut window).x), ("Cave", stopped.x + 5 * 16));
}
