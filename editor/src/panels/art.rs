//! The Art and sound window: every name in the art, and asking for a designer's files under new names or old ones.

use super::renaming::{Named, Renaming};
use super::{art_entries, widgets};
use crate::document::{ArtDestination, ArtTable, Document};
use crate::renderer::Renderer;
use crate::request::{Purpose, Request, Requests};
use egui::{Context, Ui};
use foothold_runtime::bundled;
use foothold_runtime::window::Audio;
use foothold_shared::art::Art;
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use strum::VariantArray;

#[derive(Default)]
pub struct ArtWindow {
    pub is_open: bool,
    table: ArtTable,
    chosen: String,
    search: String,
}

impl ArtWindow {
    pub fn open_at(&mut self, table: ArtTable, name: String) {
        self.is_open = true;
        self.table = table;
        self.chosen = name;
    }

    pub fn follow_rename(&mut self, old: &str, new: String) {
        if self.chosen == old {
            self.chosen = new;
        }
    }

    pub fn show(
        &mut self,
        context: &Context,
        document: &mut Document,
        renderer: &mut Renderer,
        audio: &mut Audio,
        renaming: &mut Renaming,
        requests: &mut Requests,
    ) {
        let mut is_open = self.is_open;
        let window = egui::Window::new("Art and sound")
            .open(&mut is_open)
            .collapsible(false)
            .default_size(egui::vec2(980.0, 760.0).min(context.content_rect().size() * 0.9));
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
            ui.horizontal(|ui| {
                for table in ArtTable::VARIANTS {
                    if ui.selectable_value(&mut self.table, *table, table.label()).on_hover_text(table.help()).changed()
                    {
                        self.search.clear();
                    }
                }
            });
            ui.weak(self.table.help());
            egui::Panel::left("art names")
                .exact_size(200.0)
                .resizable(false)
                .show(ui, |ui| self.names(ui, &document.pack().art, requests));
            egui::CentralPanel::default().show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.entry(ui, document, renderer, audio, renaming, requests))
            });
        });
        if mem::replace(&mut self.is_open, is_open) && !is_open {
            audio.stop_music();
        }
    }

    fn ask_for_file(&self, replaces: Option<String>, requests: &mut Requests) {
        requests.push(Request::AskForPath(Purpose::Art(ArtDestination { table: self.table, replaces })));
    }

    fn names(&mut self, ui: &mut Ui, own: &Art, requests: &mut Requests) {
        let table = self.table;
        ui.add_space(4.0);
        let help = "The file is copied into the pack's art folder, and reloads whenever it changes there";
        if table != ArtTable::Sounds && ui.button("Add from a file…").on_hover_text(help).clicked() {
            self.ask_for_file(None, requests);
        }
        widgets::search_box(ui, &mut self.search, "names", f32::INFINITY);
        let all: BTreeSet<_> = [own, bundled::art()].into_iter().flat_map(|art| table.names(art)).collect();
        if !all.contains(&self.chosen) {
            self.chosen = all.first().map(|name| (*name).clone()).unwrap_or_default();
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for name in all.into_iter().filter(|name| widgets::matches(&self.search, name)) {
                let owner = egui::RichText::new(if table.has(own, name) { "yours" } else { "" }).small();
                let button = egui::Button::selectable(*name == self.chosen, name.as_str()).right_text(owner).truncate();
                if ui.add_sized([ui.available_width(), 20.0], button).accessible_name(name.as_str()).clicked() {
                    self.chosen = name.clone();
                }
            }
        });
    }

    fn entry(
        &self,
        ui: &mut Ui,
        document: &mut Document,
        renderer: &mut Renderer,
        audio: &mut Audio,
        renaming: &mut Renaming,
        requests: &mut Requests,
    ) {
        let Self { table, chosen: ref name, .. } = *self;
        let mut art = Art::clone(&document.pack().art);
        let is_own = table.has(&art, name);
        let is_built_in = table.has(bundled::art(), name);
        if !is_own && !is_built_in {
            return;
        }
        ui.horizontal(|ui| {
            let field = ui.add_enabled_ui(is_own && !is_built_in, |ui| {
                renaming.field(ui, document.pack(), Named::Art(table, name.clone()), 190.0)
            });
            field.inner.accessible_name("Entry name").on_hover_text("What levels call it. They follow a new name.");
            let label =
                if table == ArtTable::Backgrounds && is_own { "Add a layer…" } else { "Replace with a file…" };
            if ui.button(label).on_hover_text("Uses a file of yours wherever this is used").clicked() {
                self.ask_for_file(Some(name.clone()), requests);
            }
            let label = if is_built_in { "Use the built-in one" } else { "Remove" };
            if is_own && ui.button(label).on_hover_text("Its file stays in the art folder").clicked() {
                table.remove(&mut art, name);
            }
        });
        ui.separator();
        art_entries::show(ui, renderer, audio, table, name, &mut art);
        if art != *document.pack().art {
            document.edit(|project| project.pack.art = Arc::new(art));
        }
    }
}
