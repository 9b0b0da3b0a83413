//! Every command in the table, run in a window where it has something to work on.

use crate::window::Window;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use foothold::commands::{Command, When};
use foothold::tools::Tool;
use foothold_shared::kinds::route;
use foothold_shared::{Cell, Entity, Genre, Kind, Milli, Project};

/// The second of three levels, with two unlike things selected, a step to undo and one to redo, and a last run.
fn busy_window() -> Window {
    let mut project = Project::new(Genre::Platformer.new_pack());
    for name in ["Second", "Third"] {
        let mut level = (Genre::Platformer.declaration().starter)(name);
        for (kind, column, row) in [(Kind::Walker, 6, 4), (Kind::Coin, 9, 6), (Kind::Coin, 20, 2)] {
            level.entities.add(Entity::new(kind, Cell::new(column, row).feet()));
        }
        level.place = (name == "Second").then(Cell::default);
        project.add_level(level).unwrap();
    }
    let mut window = Window::new(None, Some(project));
    window
        .press(Modifiers::NONE, Key::PageDown)
        .drag((2, 2), (3, 2))
        .drag((2, 3), (3, 3))
        .press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::NONE, Key::F5).press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::NONE, Key::CloseBracket).press(Modifiers::NONE, Key::Plus);
    window.press(Modifiers::NONE, Key::R).drag((4, 1), (11, 8));
    window.harness.event(Event::PointerGone);
    window.wait_until(|window| window.harness.state().workspace.analysis.is_done());
    window
}

/// All that a designer could notice, and all that the window has asked of the system in this frame.
fn observed(window: &mut Window) -> String {
    window.harness.step();
    let output = window.harness.output();
    let asked = (
        &output.platform_output.commands,
        output.viewport_output.values().map(|own| &own.commands).collect::<Vec<_>>(),
    );
    let widgets = window.harness.query_all_by(|_| true).map(|node| node.accesskit_node());
    let widgets: Vec<_> = widgets.map(|node| (node.label(), node.value(), node.is_focused())).collect();
    let editor = window.harness.state();
    let bench = &editor.workspace.bench;
    let settings =
        (bench.tool, bench.brush_size, bench.snap, bench.document.selection.entity_count(), &editor.preferences);
    let play = editor.mode.playtest().map(|own| (own.is_paused, own.timeline(), own.run.game().aids()));
    format!("{asked:?} {widgets:?} {settings:?} {play:?} {:?}", editor.workspace.canvas.navigation.projection())
}

#[test]
fn every_command_does_something_and_one_undo_takes_back_its_edit() {
    for command in Command::all() {
        let mut window = busy_window();
        if command.description().when == When::Playing {
            window.press(Modifiers::NONE, Key::F5).press(Modifiers::NONE, Key::P);
        } else if command == Command::Tool(Tool::Select) {
            window.press(Modifiers::NONE, Key::W);
        }
        window.harness.run_steps(2);
        let pack = window.editor().document().pack().clone();
        let before = observed(&mut window);
        assert_eq!(observed(&mut window), before, "the window changes by itself");
        window.editor().run(command);
        let has_edited = *window.editor().document().pack() != pack;
        // A window takes a frame to find its size.
        let has_shown = (0..2).any(|_| observed(&mut window) != before);
        assert!(has_shown || has_edited, "{command:?} did nothing");
        if has_edited {
            window.editor().run(if command == Command::Undo { Command::Redo } else { Command::Undo });
            assert!(*window.editor().document().pack() == pack, "{command:?} was not undone");
        }
    }
}

#[test]
fn kinds_whose_fields_of_one_name_have_other_defaults_show_them_as_mixed() {
    let mut window = Window::starter();
    window.editor().workspace.bench.document.edit_level(|level, _| {
        level.entities.add(Entity::new(Kind::Walker, Cell::new(5, 13).feet()));
        level.entities.add(Entity::new(Kind::MovingPlatform, Cell::new(9, 9).feet()));
    });
    assert!(window.press(Modifiers::COMMAND, Key::A).shows("Speed (mixed)"));
    window.fill("Speed", "7").press(Modifiers::NONE, Key::Enter);
    assert!(!window.shows("Speed (mixed)"));
    let level = window.level();
    let platform = level.entities.of_kind(Kind::MovingPlatform).next().unwrap();
    assert_eq!(window.editor().document().pack().place(platform).get(&route::SPEED), Milli::from_whole(7));
}
