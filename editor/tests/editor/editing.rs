use crate::player::Console;
use crate::window::Window;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use foothold::commands::Command;
use foothold::document::Selection;
use foothold::tools::Tool;
use foothold_runtime::bundled;
use foothold_runtime::player::Screen;
use foothold_runtime::sim::{LevelState, Outcome};
use foothold_shared::kinds::{route, walker};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, Entity, Genre, Kind, Level, Milli, Point, Project, Settings, Terrain};
use std::fs;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

fn count(window: &Window, kind: Kind) -> usize {
    window.level().entities.of_kind(kind).count()
}

#[test]
fn a_level_is_made_in_under_15_actions_won_exported_and_won_in_the_player() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(None, None);
    window.click("New platformer").drag((8, 10), (12, 10));
    window.click("Coin").drag((5, 13), (7, 13)).click("Walker").drag((10, 9), (10, 9));
    window.click("Moving platform").drag((16, 9), (21, 7)).click("Portal").drag((24, 13), (24, 13));
    assert_eq!(
        [Kind::Coin, Kind::Walker, Kind::MovingPlatform, Kind::Portal].map(|kind| count(&window, kind)),
        [3, 1, 1, 2]
    );
    assert_eq!(
        *Settings::of(&window.level().entities.of_kind(Kind::MovingPlatform).next().unwrap().props).get(&route::PATH),
        [Point::new(80, -32)]
    );
    assert_eq!(window.actions, 10);

    let before = (window.level(), window.editor().workspace.canvas.navigation.projection());
    assert!(window.press(NONE, Key::F5).hold(Key::D, 100).shows("Won in"));
    window.press(NONE, Key::F5);
    assert_eq!((window.level(), window.editor().workspace.canvas.navigation.projection()), before);

    let out = folder.path().join("game.foothold");
    window.press(CTRL, Key::E).click("Choose a file and export…").choose(&out).wait_for("Exported to");
    let mut console = Console::new(Project::open(&out).unwrap(), None);
    console.pick("Play").hold(Key::ArrowRight, 60);
    assert_eq!(
        (console.game().run().unwrap().state().platformer().unwrap().coins, console.game().screen()),
        (3, Screen::Results)
    );
    assert_eq!(console.pick("Next").game().screen(), Screen::Ending);
}

#[test]
fn the_verdict_follows_each_edit_and_export_asks_first_without_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::starter();
    window.wait_for("Beatable in").drag((15, 13), (15, 2)).wait_for("Unbeatable: nothing reaches the portal's ledge");
    let out = folder.path().join("game.foothold");
    window.press(CTRL, Key::E).click("Choose a file and export…").choose(&out).wait_for("It is not proved");
    assert!(!out.exists());
    window.click("Export anyway").wait_for("Exported to").press(CTRL, Key::Z).wait_for("Beatable in");
    window.press(NONE, Key::F7).wait_for("Won in");
}

#[test]
fn a_playtest_pauses_steps_rewinds_and_resumes_after_an_edit() {
    let mut window = Window::starter();
    let tick = |window: &mut Window| window.editor().mode.playtest().unwrap().run.state().tick();
    let paused = tick(window.press(NONE, Key::F5).hold(Key::D, 20).press(NONE, Key::P));
    assert_eq!(tick(window.press(NONE, Key::Period).press(NONE, Key::Period).press(NONE, Key::Comma)), paused + 1);
    window.press(NONE, Key::Escape).click("Coin").drag((12, 13), (12, 13));
    assert!(window.editor().workspace.trail.as_ref().unwrap().points.len() > 40);
    assert!(tick(window.press(NONE, Key::F6)) > paused);
    assert_eq!(window.hold(Key::D, 25).editor().mode.playtest().unwrap().run.state().platformer().unwrap().coins, 1);
}

#[test]
fn shift_f5_plays_from_the_pointer() {
    let mut window = Window::starter();
    window.harness.hover_at(window.at((20, 13)));
    let state = window
        .press(NONE, Key::B)
        .press(Modifiers::SHIFT, Key::F5)
        .editor()
        .mode
        .playtest()
        .unwrap()
        .run
        .state()
        .clone();
    assert_eq!(
        (state.platformer().unwrap().hero.feet.standing_cell(), state.outcome()),
        (Cell::new(20, 13), Outcome::Playing)
    );
}

#[test]
fn the_brush_carries_fields_set_before_placing_and_a_variant_changes_every_copy() {
    let mut window = Window::starter();
    window
        .click("Walker")
        .fill("Speed", "7")
        .press(NONE, Key::Enter)
        .drag((8, 13), (8, 13))
        .click("Walker")
        .click("Make a variant")
        .drag((14, 13), (16, 13));
    window.click("Pack");
    let speeds = |window: &mut Window, field| {
        let level = window.level();
        let pack = window.editor().document().pack().clone();
        let mut walkers: Vec<_> =
            level.entities.of_kind(Kind::Walker).map(|entity| (entity.at.x, pack.place(entity).get(field))).collect();
        walkers.sort_unstable();
        walkers.into_iter().map(|(_, value): (_, Milli)| value.to_f64()).collect::<Vec<_>>()
    };
    assert_eq!(speeds(&mut window, &walker::SPEED), [7.0, 2.5, 2.5, 2.5]);
    window.fill("Speed", "4").press(NONE, Key::Enter);
    assert_eq!(speeds(&mut window, &walker::SPEED), [7.0, 4.0, 4.0, 4.0]);
}

#[test]
fn undo_covers_settings_levels_and_size_and_the_unsaved_mark_follows() {
    let mut window = Window::starter();
    let start = window.editor().document().pack().clone();
    window
        .click("Defeat every enemy")
        .fill("Columns", "50")
        .press(NONE, Key::Enter)
        .fill("Name", "Höhle 洞窟")
        .press(NONE, Key::Enter)
        .click("New level");
    let edited = window.editor().document().pack().clone();
    let first = edited.levels[0].level().unwrap();
    assert_eq!(
        (first.terrain.columns(), &*first.name, edited.rules_of(first).get(&rules::DEFEAT_ENEMIES)),
        (50, "Höhle 洞窟", true)
    );
    for _ in 0..4 {
        assert!(window.editor().document().heading().ends_with('*'));
        window.press(CTRL, Key::Z);
    }
    assert_eq!(*window.editor().document().pack(), start);
    assert!(!window.editor().document().heading().ends_with('*'));
    for _ in 0..4 {
        window.press(CTRL, Key::Y);
    }
    assert_eq!(*window.editor().document().pack(), edited);
}

#[test]
fn looking_at_every_kind_panel_and_window_edits_nothing() {
    let mut level = Level::new("All", 60, 20);
    for (column, kind) in (0..).step_by(2).zip(Kind::ALL) {
        level.entities.add(Entity::new(*kind, Cell::new(column, 9).feet()));
    }
    let mut project = bundled::pack("city").unwrap();
    let stem = project.add_level(level.clone()).unwrap();
    let mut window = Window::new(None, Some(Project { focus: Some(stem), ..project }));
    for entity in level.entities.iter() {
        window.editor().workspace.bench.document.selection = Selection::of_entities([entity.id]);
        window.harness.run_steps(2);
        assert!(entity.kind.fields().all(|field| window.shows(field.label)), "{:?}", entity.kind);
    }
    window.press(CTRL, Key::A).click("Entities").click("Layers").press(CTRL | Modifiers::SHIFT, Key::I);
    for table in ["Materials", "Tilesets", "Backgrounds", "Sounds", "Fonts"] {
        window.click(table);
    }
    window.editor().run(Command::Presentation);
    window.press(NONE, Key::J).click("HUD").click("Results").click("Credits");
    assert!(!window.editor().document().is_unsaved());
    assert!(!window.editor().document().can_undo());
}

#[test]
fn a_problem_jumps_to_its_place_and_its_fix_mends_it() {
    let mut window = Window::starter();
    window
        .drag((2, 13), (2, 13))
        .wait_for("Problems (1)")
        .click("Problems (1)")
        .click("Move it out")
        .wait_for("Problems (0)");
    assert_ne!(window.level().entities.of_kind(Kind::Start).next().unwrap().at, Cell::new(2, 13).feet());
}

#[test]
fn a_copy_pastes_into_another_window_with_its_links_and_art() {
    let city = bundled::pack("city").unwrap();
    let mut source = Window::new(None, Some(Project { focus: Some(city.pack.levels[2].stem.clone()), ..city }));
    source.press(CTRL, Key::A).harness.event(Event::Copy);
    source.harness.step();
    let copied =
        source.harness.output().platform_output.commands.iter().find_map(|command| {
            if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        });
    let mut target = Window::starter();
    target
        .fill("Columns", "200")
        .press(NONE, Key::Enter)
        .fill("Rows", "60")
        .press(NONE, Key::Enter)
        .harness
        .event(Event::Paste(copied.unwrap()));
    let pasted = target.press(NONE, Key::R).level();
    let original = source.level();
    let links: Vec<_> = pasted.entities.iter().flat_map(|entity| entity.links()).collect();
    assert!(!links.is_empty());
    assert!(links.iter().all(|id| pasted.entities.get(*id).is_some() && original.entities.get(*id).is_none()));
    let project = target.editor().document().project();
    assert!(project.pack.art.images().count() > 0);
    assert!(project.pack.art.images().all(|path| project.files.contains_key(path)));
}

#[test]
fn scrolling_pans_and_a_pinch_zooms_at_the_pointer() {
    let mut window = Window::starter();
    let pointer = window.at((10, 10));
    let scale = window.editor().workspace.canvas.navigation.projection().unwrap().scale;
    window.harness.hover_at(pointer);
    window.harness.event(Event::Zoom(1.5));
    assert!(window.press(NONE, Key::B).at((10, 10)).distance(pointer) < 2.0);
    assert_eq!(window.editor().workspace.canvas.navigation.projection().unwrap().scale, scale * 1.5);
    let unit = egui::MouseWheelUnit::Point;
    let phase = egui::TouchPhase::Move;
    let source = egui::MouseWheelSource::Trackpad;
    window.harness.event(Event::MouseWheel { unit, delta: vec2(-6.0, -4.0), phase, source, modifiers: NONE });
    assert!(window.press(NONE, Key::B).at((10, 10)).distance(pointer - vec2(6.0, 4.0)) < 2.5);
    let from = window.at((10, 10));
    assert!(window.drag_between(PointerButton::Middle, from, from + vec2(40.0, 0.0)).at((10, 10)).x > from.x + 30.0);
    assert!(!window.editor().document().is_unsaved());
}

#[test]
fn shortcuts_scale_and_theme_can_be_changed_and_are_remembered() {
    let data = tempfile::tempdir().unwrap();
    let open = || Window::new(Some(data.path()), Some(Project::new(Genre::Platformer.new_pack())));
    let mut window = open();
    window.press(NONE, Key::F1).fill("Search shortcuts", "eraser").click("Shortcut for Eraser").press(NONE, Key::Q);
    window
        .press(CTRL | Modifiers::SHIFT, Key::P)
        .fill("Search commands", "light th")
        .press(NONE, Key::Enter)
        .click("Brush")
        .press(CTRL, Key::Equals);
    let mut window = open();
    assert_eq!(window.press(NONE, Key::Q).press(NONE, Key::E).editor().workspace.bench.tool, Tool::Eraser);
    assert_eq!((window.harness.ctx.theme(), window.harness.ctx.zoom_factor()), (egui::Theme::Light, 1.1));
}

#[test]
fn levels_are_reordered_by_dragging_and_added_by_dropping_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::starter();
    fs::write(folder.path().join("Cave.txt"), "P.G\n#=#").unwrap();
    window.editor().drop_files(vec![folder.path().join("Cave.txt")]);
    window.press(NONE, Key::B).click("Add to this pack");
    let [first, second] =
        ["Level Level 1", "Level Cave"].map(|label| window.harness.get_by_label(label).rect().center());
    window.drag_between(PointerButton::Primary, second, first);
    assert_eq!(
        window.editor().document().pack().levels.iter().map(|slot| slot.name()).collect::<Vec<_>>(),
        ["Cave", "Level 1"]
    );
    assert_eq!(window.level().terrain_at(Cell::new(1, 1)), Terrain::OneWay);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut window = Window::starter();
    window
        .drag((8, 10), (12, 10))
        .wait_until(|window| window.harness.state().workspace.analysis.is_done())
        .harness
        .remove_cursor();
    window.harness.run_steps(60);
    assert!(!window.harness.ctx.has_requested_repaint(), "{:?}", window.harness.ctx.repaint_causes());
}

#[test]
fn a_new_pack_of_each_genre_has_no_problems_a_verdict_and_a_playtest_that_rewinds_and_resumes() {
    for genre in Genre::ALL.iter().map(|genre| genre.declaration()) {
        let mut window = Window::starter();
        window.press(CTRL, Key::N).click(genre.label).wait_for("Beatable");
        assert!(window.shows("Problems (0)"));
        assert!(genre.kinds.iter().all(|kind| window.shows(kind.label())));
        let state = |window: &mut Window| window.editor().mode.playtest().unwrap().run.state().clone();
        let paused = state(window.press(NONE, Key::F5).hold(Key::D, 20).press(NONE, Key::P));
        assert_eq!(state(window.press(NONE, Key::Period).press(NONE, Key::Comma)), paused);
        assert!(state(window.press(NONE, Key::Escape).press(NONE, Key::F6)).tick() > paused.tick());
    }
}

#[test]
fn a_drag_sizes_a_new_floor_disc_about_its_centre_and_undo_takes_it_back() {
    let mut window = Window::new(None, Some(Project::new(Genre::Arena.new_pack())));
    let before = window.level();
    let level = window.click("Floor disc").drag((4, 4), (7, 4)).level();
    let new = level.entities.iter().find(|entity| before.entities.get(entity.id).is_none()).unwrap();
    let bounds = window.editor().document().pack().place(new).bounds();
    assert_eq!((bounds.size().width, bounds.size().height, bounds.centre().x, bounds.centre().y), (96, 96, 80, 80));
    assert_eq!(window.press(CTRL, Key::Z).level(), before);
}
