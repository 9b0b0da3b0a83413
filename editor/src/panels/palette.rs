//! Everything that can be painted, as sprites with names. It is made from the genre, the art and the pack.

use super::commands::Commands;
use super::inspector::Tab;
use super::tile_picker::TilePicker;
use super::{swatch, widgets};
use crate::commands::Command;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::tools::{Paint, Workbench};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, CollapsingHeader, FontId, Rect, Response, Sense, Ui, vec2};
use foothold_shared::art::Art;
use foothold_shared::field::label_of;
use foothold_shared::kinds::Category;
use foothold_shared::layer::Stack;
use foothold_shared::{Entity, Level, Pack, Point, Terrain};
use std::iter;
use std::sync::Arc;

const TILE_SIZE: egui::Vec2 = vec2(64.0, 60.0);

#[derive(Default)]
pub struct Palette {
    search: String,
    tilesets: TilePicker,
}

struct Entry {
    label: String,
    help: String,
    paint: Paint,
}

fn sections(pack: &Pack, art: &Art) -> Vec<(&'static str, Vec<Entry>)> {
    let genre = pack.genre.declaration();
    let entry = |label: &str, help: &str, paint| Entry { label: label.into(), help: help.into(), paint };
    let terrain =
        genre.terrain.iter().map(|terrain| entry(terrain.label(), terrain.help(), Paint::Ground(terrain.ground())));
    let mut sections = vec![("Terrain", terrain.collect())];
    for category in Category::ALL {
        let kinds = genre.kinds.iter().filter(|kind| kind.declaration().category == category);
        let entries = kinds.flat_map(|kind| {
            let plain = Entity::new(*kind, Point::default());
            let help = kind.declaration().help;
            let variants = pack.variants.iter().filter(|variant| variant.kind == *kind);
            let variants: Vec<_> = variants
                .map(|variant| {
                    entry(
                        &variant.name,
                        help,
                        Paint::Entity(Entity { variant: Some(variant.name.clone()), ..plain.clone() }),
                    )
                })
                .collect();
            iter::once(entry(kind.label(), help, Paint::Entity(plain))).chain(variants)
        });
        sections.push((genre.headings[category as usize], entries.collect()));
    }
    let materials = art.materials.iter().filter_map(|(name, material)| Some((name, material.ground()?)));
    let materials = materials.filter(|(_, ground)| {
        genre.terrain.contains(&Terrain::Solid) && !genre.terrain.iter().any(|terrain| terrain.ground() == *ground)
    });
    sections.push((
        "Ground materials",
        materials.map(|(name, ground)| entry(&label_of(name), Terrain::Solid.help(), Paint::Ground(ground))).collect(),
    ));
    let stamps = pack.stamps.iter().map(|stamp| {
        entry(
            &stamp.name,
            "A saved piece of level. Right-click to rename or remove it.",
            Paint::Stamp(Arc::new(stamp.clone())),
        )
    });
    sections.push(("Stamps", stamps.collect()));
    let decorations = art
        .sprites
        .keys()
        .filter(|name| Stack::is_valid_source(name))
        .filter_map(|name| Some((name, name.strip_prefix("decor/")?)));
    let help = "Goes on an art layer, and has no effect on play. Hold Ctrl to stack it on what is there.";
    sections.push((
        "Decorations",
        decorations.map(|(name, short)| entry(&label_of(short), help, Paint::Art(Stack::single(name, None)))).collect(),
    ));
    sections
}

impl Palette {
    /// Returns the inspector's tab that goes with a paint that was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        renderer: &mut Renderer,
        commands: &mut Commands,
    ) -> Option<Tab> {
        ui.take_available_space();
        ui.add_space(4.0);
        let search_box = widgets::search_box(ui, &mut self.search, "palette entries", f32::INFINITY);
        let search = self.search.trim().to_lowercase();
        let art = &renderer.assets.art;
        let mut sections = sections(bench.document.pack(), art);
        let mut chosen = None;
        let mut has_chosen_tiles = false;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if !search.is_empty() {
                let entries = sections.drain(..).flat_map(|(_, entries)| entries);
                let mut found: Vec<_> = entries.filter(|entry| widgets::matches(&search, &entry.label)).collect();
                found.sort_by_key(|entry| (!entry.label.to_lowercase().starts_with(&search), entry.label.len()));
                let is_entered = search_box.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if let Some(best) = found.first().filter(|_| is_entered) {
                    chosen = Some(best.paint.clone());
                    self.search.clear();
                }
                tiles(ui, bench, renderer, found, &mut chosen);
            }
            for name in
                art.tilesets.keys().filter(|name| widgets::matches(&search, name) && Stack::is_valid_source(name))
            {
                CollapsingHeader::new(format!("Tileset: {name}"))
                    .default_open(true)
                    .show_unindented(ui, |ui| has_chosen_tiles |= self.tilesets.show(ui, bench, renderer, name));
            }
            for (heading, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
                CollapsingHeader::new(heading).default_open(true).show_unindented(ui, |ui| {
                    ui.push_id(heading, |ui| tiles(ui, bench, renderer, entries, &mut chosen))
                });
            }
            commands.button(ui, Command::Art, "Add your own art…");
        });
        let Some(paint) = chosen else { return has_chosen_tiles.then_some(Tab::Layers) };
        let tab = match paint {
            Paint::Entity(_) => Some(Tab::Item),
            Paint::Art(_) => Some(Tab::Layers),
            Paint::Ground(_) | Paint::Stamp(_) => None,
        };
        bench.choose(paint);
        tab
    }
}

fn tiles(ui: &mut Ui, bench: &mut Workbench, renderer: &mut Renderer, entries: Vec<Entry>, chosen: &mut Option<Paint>) {
    let columns = ((ui.available_width() / TILE_SIZE.x) as usize).max(1);
    let size = vec2((ui.available_width() / columns as f32).floor(), TILE_SIZE.y);
    let (area, _) = ui.allocate_exact_size(
        vec2(size.x * columns as f32, size.y * entries.len().div_ceil(columns) as f32),
        Sense::hover(),
    );
    for (index, entry) in entries.into_iter().enumerate() {
        let rect =
            Rect::from_min_size(area.min + size * vec2((index % columns) as f32, (index / columns) as f32), size)
                .shrink(1.5);
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::click());
        let is_chosen = match (&bench.paint, &entry.paint) {
            (Paint::Entity(own), Paint::Entity(other)) => (own.kind, &own.variant) == (other.kind, &other.variant),
            (own, other) => own == other,
        };
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &entry.label));
        if ui.is_rect_visible(rect) {
            let visuals = ui.visuals();
            let fill = if is_chosen {
                visuals.selection.bg_fill
            } else if response.hovered() {
                visuals.widgets.hovered.bg_fill
            } else {
                visuals.widgets.inactive.weak_bg_fill
            };
            ui.painter().rect_filled(rect, 5.0, fill);
            let mut job = LayoutJob::simple_singleline(
                entry.label.trim_end_matches(" platform").into(),
                FontId::proportional(10.5),
                visuals.strong_text_color(),
            );
            job.wrap = TextWrapping::truncate_at_width(rect.width() - 2.0);
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(
                Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 2.0), galley.size()).min,
                galley,
                visuals.text_color(),
            );
            swatch::of_paint(
                ui,
                renderer,
                rect.with_max_y(rect.bottom() - 14.0).shrink(1.0),
                bench.document.pack(),
                &entry.paint,
            );
        }
        if let Paint::Stamp(stamp) = &entry.paint {
            stamp_menu(&response, &mut bench.document, stamp);
        }
        if response.on_hover_text(format!("{}\n{}", entry.label, entry.help)).clicked() {
            *chosen = Some(entry.paint);
        }
    }
}

fn stamp_menu(response: &Response, document: &mut Document, stamp: &Level) {
    let menu = egui::Popup::context_menu(response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        let Some(index) = document.pack().stamps.iter().position(|own| own.id == stamp.id) else { return };
        let mut name = stamp.name.clone();
        if ui.text_edit_singleline(&mut name).accessible_name("Stamp name").changed() {
            document.edit(|project| Arc::make_mut(&mut project.pack.stamps)[index].name = name);
        }
        if ui.button("Remove stamp").clicked() {
            document.edit(|project| Arc::make_mut(&mut project.pack.stamps).remove(index));
            ui.close();
        }
    });
}
