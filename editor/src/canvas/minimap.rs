//! The whole level in a corner, while it does not all fit. A click or drag there moves the view.

use super::navigation::Navigation;
use super::overview::Overview;
use super::pen::Pen;
use egui::{Align2, Color32, Sense, Stroke, StrokeKind, Ui, vec2};
use foothold_runtime::view::{Assets, PointF};
use foothold_runtime::window::{Projection, colour};
use foothold_shared::rules::look;
use foothold_shared::{Level, Pack};
use std::sync::Arc;

pub fn show(
    ui: &Ui,
    pen: Pen,
    navigation: &mut Navigation,
    overview: &mut Overview,
    assets: &Arc<Assets>,
    pack: &Pack,
    level: &Arc<Level>,
) {
    let canvas = pen.painter.clip_rect();
    let size = PointF::from(level.size());
    if canvas.expand(2.0).contains_rect(pen.projection.rect(level.bounds())) {
        return;
    }
    let scale = ((canvas.width() * 0.3).min(260.0) / size.x).min((canvas.height() * 0.25).min(130.0) / size.y);
    let area = Align2::RIGHT_TOP.anchor_size(canvas.right_top() + vec2(-10.0, 10.0), vec2(size.x, size.y) * scale);
    let projection = Projection { origin: PointF::default(), corner: area.min, scale, ..pen.projection };
    let sky = assets.background(&pack.rules_of(level).get(&look::BACKGROUND)).map(|(sky, _)| colour(*sky));
    pen.painter.rect(
        area,
        0.0,
        sky.unwrap_or_default().lerp_to_gamma(Color32::GRAY, 0.35),
        Stroke::new(2.0, ui.visuals().panel_fill),
        StrokeKind::Outside,
    );
    let inside = pen.painter.with_clip_rect(area);
    overview.draw(&inside, projection.rect(level.cells().pixels()), level, assets);
    inside.rect_stroke(
        projection.rect(pen.view).intersect(area),
        0.0,
        Stroke::new(1.5, Color32::WHITE),
        StrokeKind::Inside,
    );
    navigation.minimap_area = Some(area.expand(2.0));
    let response = ui
        .interact(area, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG)
        .on_hover_text("The whole level. Click or drag to move the view.");
    if let Some((viewport, pointer)) = navigation.viewport().zip(response.interact_pointer_pos()) {
        viewport.look_at(projection.to_level(pointer));
    }
}
