//! Small pictures of what can be painted, made by the same painter as the level.

use crate::app::Editor;
use crate::tools::Paint;
use egui::{Rect, Ui};
use foothold_runtime::view::{Painter, PointF, RectF};
use foothold_runtime::window::Projection;
use foothold_shared::{Cell, Entity, Ground, Point};

/// Draws whatever `paint` paints, in the middle of `rect`, at most `largest` points to a pixel.
pub fn fit(ui: &Ui, editor: &mut Editor, rect: Rect, largest: f32, paint: impl FnOnce(&mut Painter, &Editor)) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let assets = editor.assets.clone();
    let mut scene = Painter::new(&assets, RectF::new(-512.0, -512.0, 2048.0, 2048.0), 0.0);
    paint(&mut scene, editor);
    let Some(bounds) = scene.quads.iter().map(|quad| quad.target.rect()).reduce(foothold_shared::Rect::union) else {
        return;
    };
    let view = RectF { size: PointF::from(bounds.size()) - PointF::new(1.0, 1.0), ..bounds.into() };
    let room = Rect::from_center_size(rect.center(), rect.size().min(egui::vec2(view.size.x, view.size.y) * largest));
    editor.frontend.textures.draw(
        &ui.painter_at(rect),
        &assets,
        &scene.quads,
        Projection::fitting(view, room, ui.pixels_per_point()),
    );
}

pub fn of_paint(ui: &Ui, editor: &mut Editor, rect: Rect, paint: &Paint) {
    fit(ui, editor, rect, 2.0, |scene, editor| match paint {
        Paint::Ground(ground) => {
            scene.ground(Cell::default(), *ground, |cell| if cell == Cell::default() { *ground } else { Ground::EMPTY })
        }
        Paint::Art(stack) => stack.0.iter().for_each(|tile| scene.tile(tile, RectF::of_cell(Cell::default()))),
        Paint::Stamp(stamp) => scene.level(editor.document().pack(), stamp),
        Paint::Entity(model) => {
            let model = Entity { at: Point::default(), ..model.clone() };
            let placed = editor.document().pack().place(&model);
            scene.centred(placed.sprite(), 0.0, PointF::default(), placed.tint().into());
        }
    });
}

pub fn of_sprite(ui: &Ui, editor: &mut Editor, rect: Rect, name: &str, seconds: f32, largest: f32) {
    fit(ui, editor, rect, largest, |scene, _| {
        scene.centred(name, seconds, PointF::default(), foothold_runtime::view::Rgba::WHITE)
    });
}
