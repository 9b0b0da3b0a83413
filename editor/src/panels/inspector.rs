//! The right-hand panel: the selection or the brush, the level, its art layers, and the pack.

use super::commands::Commands;
use super::level_settings::{self, LevelPage};
use super::renaming::Renaming;
use super::{layers, selection, variants};
use crate::renderer::Renderer;
use crate::tools::{Paint, Workbench};
use egui::Ui;
use foothold_shared::EntityId;
use std::mem;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    Item,
    #[default]
    Level,
    Layers,
    Pack,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    level: LevelPage,
    /// A variant that has just been made, and is yet to be unfolded.
    new_variant: Option<Arc<str>>,
    /// How many entities were selected in the last frame, and its id if there was only one.
    last_selected: (usize, Option<EntityId>),
}

impl Inspector {
    /// Focuses the field for the level's name.
    pub fn begin_renaming_level(&mut self) {
        self.tab = Tab::Level;
        self.level.wants_name = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        renderer: &mut Renderer,
        renaming: &mut Renaming,
        commands: &mut Commands,
    ) {
        ui.take_available_space();
        self.tabs(ui, bench);
        ui.separator();
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Item => {
                self.new_variant = match &mut bench.paint {
                    Paint::Entity(model) if bench.document.selection.is_empty() => {
                        selection::brush(ui, &mut bench.document, model, renderer)
                    }
                    _ => selection::show(ui, bench, renderer, commands),
                };
                if self.new_variant.is_some() {
                    self.tab = Tab::Pack;
                }
            }
            Tab::Level => self.level.show(ui, &mut bench.document, renderer, commands.requests),
            Tab::Layers => layers::show(ui, bench, commands.requests),
            Tab::Pack => {
                level_settings::pack_heading(ui, &mut bench.document, commands);
                variants::show(ui, bench, renderer, renaming, self.new_variant.take().as_deref());
                level_settings::pack_rules(ui, &mut bench.document, renderer);
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, bench: &Workbench) {
        let selection = &bench.document.selection;
        let sole = bench.document.level().and_then(|level| selection.sole(level)).map(|entity| entity.id);
        let selected = (selection.entity_count(), sole);
        let has_brush = bench.tool.paints() && matches!(bench.paint, Paint::Entity(_));
        if mem::replace(&mut self.last_selected, selected) != selected && selection.entity_count() > 0 {
            self.tab = Tab::Item;
        } else if self.tab == Tab::Item && selection.is_empty() && !has_brush {
            self.tab = Tab::Level;
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let item = if selection.is_empty() && has_brush { "Brush" } else { "Selection" };
            ui.add_enabled_ui(!selection.is_empty() || has_brush, |ui| {
                ui.selectable_value(&mut self.tab, Tab::Item, item)
                    .on_hover_text("The fields of what is selected, or of what the brush places")
            });
            ui.selectable_value(&mut self.tab, Tab::Level, "Level")
                .on_hover_text("This level's name, size, goal and rules");
            ui.selectable_value(&mut self.tab, Tab::Layers, "Layers").on_hover_text("This level's art layers");
            ui.selectable_value(&mut self.tab, Tab::Pack, "Pack")
                .on_hover_text("The title, variants and rules that all levels share");
        });
    }
}
