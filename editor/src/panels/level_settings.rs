//! The inspector's pages for the level and for the pack.

use super::commands::Commands;
use super::{fields, rows};
use crate::commands::Command;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::request::Requests;
use egui::Ui;
use egui::text::{CCursor, CCursorRange};
use foothold_shared::level::Axis;
use foothold_shared::{Point, Settings, TILE, limits};
use std::mem;

#[derive(Default)]
pub struct LevelPage {
    /// Whether to focus the field for the level's name.
    pub wants_name: bool,
    /// Resizing adds and removes at the left, and at the bottom.
    resizes_left: bool,
    resizes_bottom: bool,
}

impl LevelPage {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, renderer: &mut Renderer, requests: &mut Requests) {
        let Some(level) = document.level().cloned() else { return };
        let mut name = level.name.clone();
        let response = rows::text(ui, "Name", "What players see it called", &mut name);
        if mem::take(&mut self.wants_name) {
            response.request_focus();
            let mut state = egui::TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()))));
            state.store(ui.ctx(), response.id);
        }
        if response.changed() {
            document.edit_level(|level, _| level.name = name);
        }
        requests.report(self.length(ui, document, Axis::Columns, level.terrain.columns()));
        requests.report(self.length(ui, document, Axis::Rows, level.terrain.rows()));
        let whole = level.cells().pixels().size();
        let mut size = level.size();
        rows::labelled(ui, "In pixels", "The right and bottom edges can stop short of the grid", |ui| {
            for (name, side, most) in [
                ("Width in pixels", &mut size.width, whole.width),
                ("Height in pixels", &mut size.height, whole.height),
            ] {
                ui.add(rows::drag(side, most - TILE + 1..=most)).accessible_name(name).on_hover_text(name);
            }
        });
        if size != level.size() {
            document
                .edit_level(|level, _| level.trim = Point::new(whole.width - size.width, whole.height - size.height));
        }
        let pack = document.pack();
        let genre = pack.genre.declaration();
        if let Some(rules) = fields::groups(ui, renderer, pack, genre.rules, genre.presets, pack.rules_of(&level)) {
            document.edit_level(|level, _| level.rules = rules);
        }
    }

    fn length(&mut self, ui: &mut Ui, document: &mut Document, axis: Axis, mut cells: i32) -> Result<(), String> {
        let (label, help, sides) = match axis {
            Axis::Columns => ("Columns", "The level's width in cells", ["at right", "at left"]),
            Axis::Rows => ("Rows", "The level's height in cells", ["at top", "at bottom"]),
        };
        rows::labelled(ui, label, help, |ui| {
            let response =
                ui.add(rows::drag(&mut cells, 1..=limits::CELLS_A_SIDE)).accessible_name(label).on_hover_text(help);
            let other_side = if axis == Axis::Columns { &mut self.resizes_left } else { &mut self.resizes_bottom };
            *other_side ^= ui
                .button(sides[usize::from(*other_side)])
                .on_hover_text("The side at which cells are added or removed. Click to change it.")
                .clicked();
            let from_start = *other_side == (axis == Axis::Columns);
            if response.changed() {
                // Each size in a drag is tried on the level as it was, so that passing through a small one cuts nothing off.
                if response.dragged() {
                    document.revert();
                }
                document.resize(axis, cells, from_start)?;
            }
            Ok(())
        })
    }
}

pub fn pack_heading(ui: &mut Ui, document: &mut Document, commands: &mut Commands) {
    let mut title = document.pack().title.clone();
    if rows::text(ui, "Title", "The game's name", &mut title).changed() {
        document.edit(|project| project.pack.title = title);
    }
    let mut author = document.pack().author.clone();
    if rows::text(ui, "Author", "Who made it", &mut author).changed() {
        document.edit(|project| project.pack.author = author);
    }
    ui.horizontal(|ui| {
        commands.button(ui, Command::Presentation, "Presentation…");
        commands.button(ui, Command::Art, "Art and sound…");
    });
}

pub fn pack_rules(ui: &mut Ui, document: &mut Document, renderer: &mut Renderer) {
    ui.separator();
    ui.weak("Rules for every level that does not set its own");
    let pack = document.pack();
    let genre = pack.genre.declaration();
    if let Some(rules) = fields::groups(ui, renderer, pack, genre.rules, genre.presets, Settings::of(&pack.rules)) {
        document.edit(|project| project.pack.rules = rules);
    }
}
