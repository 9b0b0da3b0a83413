//! Lines and labels in the level's coordinates, with a shadow so that they show over any art.

use crate::theme::overlay::SHADOW;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};
use foothold_runtime::view::{LEAP, PointF, RectF};
use foothold_runtime::window::{Projection, in_visual_order};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
    /// The part of the level that shows.
    pub view: RectF,
}

impl Pen<'_> {
    pub fn at(self, spot: impl Into<PointF>) -> Pos2 {
        self.projection.to_screen(spot.into())
    }

    pub fn line(self, points: Vec<Pos2>, width: f32, colour: Color32) {
        self.painter.add(Shape::line(points.clone(), Stroke::new(width + 1.5, SHADOW.gamma_multiply_u8(colour.a()))));
        self.painter.add(Shape::line(points, Stroke::new(width, colour)));
    }

    /// A path of ticks, leaving out what is off the canvas and what is too fine to see.
    pub fn track(self, ticks: &[PointF], width: f32, colour: Color32) {
        let near = self.view.grown(LEAP);
        let shows = |spot: &PointF| near.overlaps(RectF::centred(*spot, PointF::new(1.0, 1.0)));
        for stretch in
            ticks.chunk_by(|a, b| shows(a) && shows(b) && (*b - *a).length() < LEAP).filter(|stretch| stretch.len() > 1)
        {
            let mut points: Vec<_> = stretch
                .iter()
                .map(|spot| {
                    self.projection.corner
                        + vec2(spot.x - self.projection.origin.x, spot.y - self.projection.origin.y)
                            * self.projection.scale
                })
                .collect();
            points.dedup_by(|next, kept| next.distance(*kept) < 3.0);
            self.line(points, width, colour);
        }
    }

    pub fn frame(self, span: impl Into<RectF>, colour: Color32) {
        let rect = self.projection.rect(span);
        self.painter.rect_stroke(rect, 0.0, Stroke::new(2.5, SHADOW.gamma_multiply_u8(colour.a())), StrokeKind::Middle);
        self.painter.rect_stroke(rect, 0.0, Stroke::new(1.0, colour), StrokeKind::Middle);
    }

    pub fn arrow(self, from: Pos2, to: Pos2, colour: Color32) {
        let back = (from - to).normalized() * 9.0;
        self.line(vec![from, to], 1.5, colour);
        self.line(vec![to + back + back.rot90() * 0.5, to, to + back - back.rot90() * 0.5], 1.5, colour);
    }

    pub fn cross(self, at: Pos2, colour: Color32) {
        for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            self.line(vec![at - arm, at + arm], 2.0, colour);
        }
    }

    pub fn ring(self, at: Pos2, radius: f32, colour: Color32) {
        self.painter.circle_stroke(at, radius, Stroke::new(3.0, SHADOW.gamma_multiply_u8(colour.a())));
        self.painter.circle_stroke(at, radius, Stroke::new(1.5, colour));
    }

    pub fn label(self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        let galley = self.painter.layout(
            in_visual_order(text).chars().take(160).collect(),
            FontId::proportional(11.5),
            colour,
            200.0,
        );
        self.plate(at, anchor, galley, colour);
    }

    /// One line that ends in `…` if it is wider than `width`. `corner` is its top left.
    pub fn label_within(self, corner: Pos2, width: f32, text: &str, colour: Color32) {
        let mut job =
            LayoutJob::simple_singleline(in_visual_order(text).into_owned(), FontId::proportional(11.5), colour);
        job.wrap = TextWrapping::truncate_at_width(width - 8.0);
        self.plate(corner, Align2::LEFT_TOP, self.painter.layout_job(job), colour);
    }

    fn plate(self, at: Pos2, anchor: Align2, galley: Arc<Galley>, colour: Color32) {
        let plate = anchor.anchor_size(at, galley.size() + vec2(8.0, 3.0));
        self.painter.rect_filled(plate, 3.0, SHADOW);
        self.painter.galley(plate.min + vec2(4.0, 1.5), galley, colour);
    }
}
