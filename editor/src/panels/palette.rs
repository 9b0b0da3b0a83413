//! Everything that can be painted, as sprites with names. It is made from the genre, the art and the pack.

use super::inspector::Tab;
use super::{swatch, widgets};
use crate::app::Editor;
use crate::commands::Command;
use crate::tools::Paint;
use egui::{Align2, CollapsingHeader, FontId, Rect, Response, Sense, Ui, vec2};
use foothold_runtime::view::{Painter, RectF};
use foothold_runtime::window::Projection;
use foothold_shared::field::label_of;
use foothold_shared::kinds::Category;
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::{Cell, CellRect, Entity, Level, Point, Terrain};
use std::sync::Arc;

const TILE_SIZE: egui::Vec2 = vec2(64.0, 60.0);

#[derive(Default)]
pub struct Palette {
    search: String,
    /// The tiles chosen from a tileset: its name, where the drag began, and where it is.
    picked: Option<(String, Cell, Cell)>,
}

struct Entry {
    label: String,
    help: String,
    paint: Paint,
}

fn sections(editor: &Editor) -> Vec<(&'static str, Vec<Entry>)> {
    let (pack, art) = (editor.document().pack(), &editor.assets.art);
    let genre = pack.genre.declaration();
    let entry = |label: &str, help: &str, paint| Entry { label: label.into(), help: help.into(), paint };
    let terrain =
        genre.terrain.iter().map(|terrain| entry(terrain.label(), terrain.help(), Paint::Ground(terrain.ground())));
    let mut sections = vec![("Terrain", terrain.collect())];
    for category in Category::ALL {
        let kinds = genre.kinds.iter().filter(|kind| kind.declaration().category == category);
        let entries = kinds.flat_map(|kind| {
            let (plain, help) = (Entity::new(*kind, Point::default()), kind.declaration().help);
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
            std::iter::once(entry(kind.label(), help, Paint::Entity(plain))).chain(variants)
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

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.take_available_space();
    ui.add_space(4.0);
    let search_box = widgets::search_box(ui, &mut editor.panels.palette.search, "palette entries", f32::INFINITY);
    let search = editor.panels.palette.search.trim().to_lowercase();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if !search.is_empty() {
            let mut found: Vec<_> = sections(editor)
                .into_iter()
                .flat_map(|(_, entries)| entries)
                .filter(|entry| widgets::matches(&search, &entry.label))
                .collect();
            found.sort_by_key(|entry| (!entry.label.to_lowercase().starts_with(&search), entry.label.len()));
            if let Some(best) = found
                .first()
                .filter(|_| search_box.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
            {
                choose(editor, best.paint.clone());
                editor.panels.palette.search.clear();
            }
            tiles(ui, editor, found);
        }
        for name in editor
            .assets
            .art
            .tilesets
            .keys()
            .filter(|name| widgets::matches(&search, name) && Stack::is_valid_source(name))
            .cloned()
            .collect::<Vec<_>>()
        {
            CollapsingHeader::new(format!("Tileset: {name}"))
                .default_open(true)
                .show_unindented(ui, |ui| tileset(ui, editor, &name));
        }
        for (heading, entries) in
            sections(editor).into_iter().filter(|(_, entries)| search.is_empty() && !entries.is_empty())
        {
            CollapsingHeader::new(heading)
                .default_open(true)
                .show_unindented(ui, |ui| ui.push_id(heading, |ui| tiles(ui, editor, entries)));
        }
        widgets::command_button(ui, editor, Command::Art, "Add your own art…");
    });
}

fn choose(editor: &mut Editor, paint: Paint) {
    editor.panels.inspector.tab = match paint {
        Paint::Entity(_) => Tab::Item,
        Paint::Art(_) => Tab::Layers,
        _ => editor.panels.inspector.tab,
    };
    editor.bench.choose(paint);
}

fn tiles(ui: &mut Ui, editor: &mut Editor, entries: Vec<Entry>) {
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
        let is_chosen = match (&editor.bench.paint, &entry.paint) {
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
            let mut job = egui::text::LayoutJob::simple_singleline(
                entry.label.trim_end_matches(" platform").into(),
                FontId::proportional(10.5),
                visuals.strong_text_color(),
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 2.0);
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(
                Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 2.0), galley.size()).min,
                galley,
                visuals.text_color(),
            );
            swatch::of_paint(ui, editor, rect.with_max_y(rect.bottom() - 14.0).shrink(1.0), &entry.paint);
        }
        if let Paint::Stamp(stamp) = &entry.paint {
            stamp_menu(&response, editor, stamp);
        }
        if response.on_hover_text(format!("{}\n{}", entry.label, entry.help)).clicked() {
            choose(editor, entry.paint);
        }
    }
}

fn stamp_menu(response: &Response, editor: &mut Editor, stamp: &Level) {
    let menu = egui::Popup::context_menu(response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        let Some(index) = editor.document().pack().stamps.iter().position(|own| own.id == stamp.id) else { return };
        let mut name = stamp.name.clone();
        if ui.text_edit_singleline(&mut name).accessible_name("Stamp name").changed() {
            editor.bench.document.edit(|project| Arc::make_mut(&mut project.pack.stamps)[index].name = name);
        }
        if ui.button("Remove stamp").clicked() {
            editor.bench.document.edit(|project| Arc::make_mut(&mut project.pack.stamps).remove(index));
            ui.close();
        }
    });
}

/// A click picks one tile, and a drag a block of them.
fn tileset(ui: &mut Ui, editor: &mut Editor, name: &str) {
    let assets = editor.assets.clone();
    let Some((columns, rows)) = assets.tile_counts(name) else {
        return drop(ui.weak("Its image cannot be shown; see Problems."));
    };
    let (all, side) = (
        CellRect::sized(columns as i32, rows as i32),
        (ui.available_width() / columns as f32).clamp(8.0, 32.0).floor(),
    );
    let tile = |cell: Cell| Stack::single(name, Some(cell.row as u32 * columns + cell.column as u32));
    egui::ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
        let (area, response) =
            ui.allocate_exact_size(vec2(columns as f32, rows as f32) * side, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Tiles of {name}")));
        let projection = Projection {
            origin: Default::default(),
            corner: area.min,
            scale: side / 16.0,
            pixels_per_point: ui.pixels_per_point(),
        };
        let mut scene = Painter::new(&assets, projection.span(ui.clip_rect()), 0.0);
        scene.view.cells().within(all).iter().for_each(|cell| scene.tile(&tile(cell).0[0], RectF::of_cell(cell)));
        ui.painter().rect_filled(area, 0.0, ui.visuals().extreme_bg_color);
        editor.frontend.textures.draw(ui.painter(), &assets, &scene.quads, projection);
        let cell_at = |pos| projection.to_level(area.shrink(1.0).clamp(pos)).point().cell();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| all.area() > 0) {
            let first = ui.input(|input| input.pointer.press_origin()).map(cell_at).or(editor
                .panels
                .palette
                .picked
                .as_ref()
                .filter(|_| !response.clicked())
                .map(|picked| picked.1));
            let (first, last) = (first.unwrap_or(cell_at(pointer)), cell_at(pointer));
            editor.panels.palette.picked = Some((name.into(), first, last));
            let block = CellRect::spanning(first, last);
            let active = editor.document().level().and_then(|level| level.layers.get(editor.bench.layer));
            let mut layer = Layer::new(active.map_or("Decor", |layer| &layer.name), block.columns(), block.rows());
            block.iter().for_each(|cell| layer.cells.set(cell.offset(-block.left, -block.top), Some(tile(cell))));
            let stamp = Level { layers: vec![layer], ..Level::new(name, block.columns(), block.rows()) };
            editor.bench.choose(if first == last { Paint::Art(tile(first)) } else { Paint::Stamp(Arc::new(stamp)) });
            editor.panels.inspector.tab = Tab::Layers;
        }
        if let Some((_, first, last)) = editor
            .panels
            .palette
            .picked
            .as_ref()
            .filter(|(own, ..)| own == name && matches!(editor.bench.paint, Paint::Art(_) | Paint::Stamp(_)))
        {
            ui.painter().rect_stroke(
                projection.rect(CellRect::spanning(*first, *last).pixels()),
                0.0,
                (2.0, ui.visuals().strong_text_color()),
                egui::StrokeKind::Inside,
            );
        }
        response.on_hover_text("Click a tile, or drag over a block of them, to paint it on an art layer");
    });
}
