//! Small pictures of what can be painted, made by the same painter as the level.

use crate::renderer::Renderer;
use crate::tools::Paint;
use egui::{Rect, Ui};
use foothold_runtime::view::{Painter, PointF, RectF, Rgba};
use foothold_runtime::window::Projection;
use foothold_shared::{Cell, Entity, Ground, Pack, Point};

/// Draws whatever `paint` paints, in the middle of `rect`, at most `largest` points to a pixel.
pub fn fit(ui: &Ui, renderer: &mut Renderer, rect: Rect, largest: f32, paint: impl FnOnce(&mut Painter)) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let mut scene = Painter::new(renderer.assets, RectF::new(-512.0, -512.0, 2048.0, 2048.0), 0.0);
    paint(&mut scene);
    let Some(bounds) = scene.quads.iter().map(|quad| quad.target.rect()).reduce(|all, one| all.union(one)) else {
        return;
    };
    let view = RectF { size: PointF::from(bounds.size()) - PointF::new(1.0, 1.0), ..bounds.into() };
    let room = Rect::from_center_size(rect.center(), rect.size().min(egui::vec2(view.size.x, view.size.y) * largest));
    renderer.draw(&ui.painter_at(rect), &scene.quads, Projection::fitting(view, room, ui.pixels_per_point()));
}

pub fn of_paint(ui: &Ui, renderer: &mut Renderer, rect: Rect, pack: &Pack, paint: &Paint) {
    fit(ui, renderer, rect, 2.0, |scene| match paint {
        Paint::Ground(ground) => {
            scene.ground(Cell::default(), *ground, |cell| if cell == Cell::default() { *ground } else { Ground::EMPTY })
        }
        Paint::Art(stack) => {
            for tile in &stack.0 {
                scene.tile(tile, RectF::of_cell(Cell::default()));
            }
        }
        Paint::Stamp(stamp) => scene.level(pack, stamp),
        Paint::Entity(model) => {
            let model = Entity { at: Point::default(), ..model.clone() };
            let placed = pack.place(&model);
            scene.centred(placed.sprite(), 0.0, PointF::default(), placed.tint().into());
        }
    });
}

pub fn of_sprite(ui: &Ui, renderer: &mut Renderer, rect: Rect, name: &str, seconds: f32, largest: f32) {
    fit(ui, renderer, rect, largest, |scene| scene.centred(name, seconds, PointF::default(), Rgba::WHITE));
}
