//! The inspector's pages for the level and for the pack.

use super::{fields, variants, widgets};
use crate::app::Editor;
use crate::commands::Command;
use egui::Ui;
use foothold_shared::level::Axis;
use foothold_shared::{Point, Settings, TILE, limits};

pub fn level(ui: &mut Ui, editor: &mut Editor) {
    let Some(level) = editor.document().level().cloned() else { return };
    let mut name = level.name.clone();
    let response = fields::text(ui, "Name", "What players see it called", &mut name);
    if std::mem::take(&mut editor.panels.inspector.wants_name) {
        response.request_focus();
        let mut state = egui::TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(
            egui::text::CCursor::new(0),
            egui::text::CCursor::new(name.chars().count()),
        )));
        state.store(ui.ctx(), response.id);
    }
    if response.changed() {
        editor.bench.document.edit_level(|level, _| level.name = name);
    }
    length(ui, editor, Axis::Columns, level.terrain.columns());
    length(ui, editor, Axis::Rows, level.terrain.rows());
    let (whole, mut size) = (level.cells().pixels().size(), level.size());
    fields::labelled(ui, "In pixels", "The right and bottom edges can stop short of the grid", |ui| {
        for (name, side, most) in
            [("Width in pixels", &mut size.width, whole.width), ("Height in pixels", &mut size.height, whole.height)]
        {
            ui.add(fields::drag(side, most - TILE + 1..=most)).accessible_name(name).on_hover_text(name);
        }
    });
    if size != level.size() {
        editor
            .bench
            .document
            .edit_level(|level, _| level.trim = Point::new(whole.width - size.width, whole.height - size.height));
    }
    let pack = editor.document().pack().without_levels();
    let genre = pack.genre.declaration();
    if let Some(rules) = fields::groups(ui, editor, genre.rules, genre.presets, pack.rules_of(&level)) {
        editor.bench.document.edit_level(|level, _| level.rules = rules);
    }
}

fn length(ui: &mut Ui, editor: &mut Editor, axis: Axis, mut cells: i32) {
    let (label, help, sides) = match axis {
        Axis::Columns => ("Columns", "The level's width in cells", ["at right", "at left"]),
        Axis::Rows => ("Rows", "The level's height in cells", ["at top", "at bottom"]),
    };
    fields::labelled(ui, label, help, |ui| {
        let response =
            ui.add(fields::drag(&mut cells, 1..=limits::CELLS_A_SIDE)).accessible_name(label).on_hover_text(help);
        let state = &mut editor.panels.inspector;
        let other_side = if axis == Axis::Columns { &mut state.resizes_left } else { &mut state.resizes_bottom };
        *other_side ^= ui
            .button(sides[usize::from(*other_side)])
            .on_hover_text("The side at which cells are added or removed. Click to change it.")
            .clicked();
        let from_start = *other_side == (axis == Axis::Columns);
        if response.changed() {
            // Each size in a drag is tried on the level as it was, so that passing through a small one cuts nothing off.
            if response.dragged() {
                editor.bench.document.revert();
            }
            let resized = editor.bench.document.resize(axis, cells, from_start);
            editor.report(resized);
        }
    });
}

pub fn pack(ui: &mut Ui, editor: &mut Editor) {
    let mut pack = editor.document().pack().without_levels();
    let is_retitled = fields::text(ui, "Title", "The game's name", &mut pack.title).changed();
    if fields::text(ui, "Author", "Who made it", &mut pack.author).changed() || is_retitled {
        editor
            .bench
            .document
            .edit(|project| (project.pack.title, project.pack.author) = (pack.title.clone(), pack.author.clone()));
    }
    ui.horizontal(|ui| {
        widgets::command_button(ui, editor, Command::Presentation, "Presentation…");
        widgets::command_button(ui, editor, Command::Art, "Art and sound…");
    });
    variants::show(ui, editor);
    ui.separator();
    ui.weak("Rules for every level that does not set its own");
    let genre = pack.genre.declaration();
    if let Some(rules) = fields::groups(ui, editor, genre.rules, genre.presets, Settings::of(&pack.rules)) {
        editor.bench.document.edit(|project| project.pack.rules = rules);
    }
}
