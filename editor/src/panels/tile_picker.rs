//! A tileset in the palette. A click picks one tile, and a drag a block of them.

use crate::renderer::Renderer;
use crate::tools::{Paint, Workbench};
use egui::{Sense, StrokeKind, Ui, vec2};
use foothold_runtime::view::{Painter, RectF};
use foothold_runtime::window::Projection;
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::{Cell, CellRect, Level};
use std::sync::Arc;

#[derive(Default)]
pub struct TilePicker(Option<Picked>);

struct Picked {
    tileset: String,
    /// Where the drag began, and where it is.
    first: Cell,
    last: Cell,
}

impl TilePicker {
    /// True if it has changed the paint.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, renderer: &mut Renderer, name: &str) -> bool {
        let Some((columns, rows)) = renderer.assets.tile_counts(name) else {
            ui.weak("Its image cannot be shown; see Problems.");
            return false;
        };
        let all = CellRect::sized(columns as i32, rows as i32);
        let side = (ui.available_width() / columns as f32).clamp(8.0, 32.0).floor();
        let tile = |cell: Cell| Stack::single(name, Some(cell.row as u32 * columns + cell.column as u32));
        let shown = egui::ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
            let (area, response) =
                ui.allocate_exact_size(vec2(columns as f32, rows as f32) * side, Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Tiles of {name}")));
            let pixels_per_point = ui.pixels_per_point();
            let projection =
                Projection { origin: Default::default(), corner: area.min, scale: side / 16.0, pixels_per_point };
            let mut scene = Painter::new(renderer.assets, projection.span(ui.clip_rect()), 0.0);
            for cell in scene.view.cells().within(all).iter() {
                scene.tile(&tile(cell).0[0], RectF::of_cell(cell));
            }
            ui.painter().rect_filled(area, 0.0, ui.visuals().extreme_bg_color);
            renderer.draw(ui.painter(), &scene.quads, projection);
            let cell_at = |pos| projection.to_level(area.shrink(1.0).clamp(pos)).point().cell();
            let pointed_at = response.interact_pointer_pos().filter(|_| all.area() > 0).map(cell_at);
            if let Some(last) = pointed_at {
                // In the frame of the release, egui no longer knows where the press was.
                let earlier = self.0.as_ref().filter(|_| !response.clicked()).map(|picked| picked.first);
                let first = ui.input(|input| input.pointer.press_origin()).map(cell_at).or(earlier).unwrap_or(last);
                self.0 = Some(Picked { tileset: name.into(), first, last });
                let block = CellRect::spanning(first, last);
                bench.choose(if first == last { Paint::Art(tile(first)) } else { stamp_of(bench, name, block, tile) });
            }
            let is_in_hand = matches!(bench.paint, Paint::Art(_) | Paint::Stamp(_));
            if let Some(picked) = self.0.as_ref().filter(|picked| picked.tileset == name && is_in_hand) {
                let outline = projection.rect(CellRect::spanning(picked.first, picked.last).pixels());
                ui.painter().rect_stroke(outline, 0.0, (2.0, ui.visuals().strong_text_color()), StrokeKind::Inside);
            }
            response.on_hover_text("Click a tile, or drag over a block of them, to paint it on an art layer");
            pointed_at.is_some()
        });
        shown.inner
    }
}

fn stamp_of(bench: &Workbench, name: &str, block: CellRect, tile: impl Fn(Cell) -> Arc<Stack>) -> Paint {
    let active = bench.document.level().and_then(|level| level.layers.get(bench.layer));
    let mut layer = Layer::new(active.map_or("Decor", |layer| &layer.name), block.columns(), block.rows());
    for cell in block.iter() {
        layer.cells.set(cell.offset(-block.left, -block.top), Some(tile(cell)));
    }
    Paint::Stamp(Arc::new(Level { layers: vec![layer], ..Level::new(name, block.columns(), block.rows()) }))
}
