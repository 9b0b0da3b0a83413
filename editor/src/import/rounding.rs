//! A map's fractions as the whole numbers that a level holds.

use foothold_runtime::view::{PointF, RectF};
use foothold_shared::{Milli, Point, Rect, Size, layer, limits};

pub fn rounded(at: PointF) -> Point {
    (at + PointF::new(0.5, 0.5)).point()
}

/// Its edges are rounded, not its size, so that boxes that touch still do.
pub fn pixels(area: RectF) -> Rect {
    let (corner, end) = (rounded(area.corner), rounded(area.end()));
    let side = |from: i32, to: i32| (to - from).clamp(1, limits::CELLS_A_SIDE);
    Rect::at(corner, Size::new(side(corner.x, end.x), side(corner.y, end.y)))
}

pub fn parallax_of(parallax: PointF) -> [Milli; 2] {
    let (least, most) = layer::Layer::PARALLAX_RANGE;
    [parallax.x, parallax.y].map(|factor| Milli::of(factor.into()).clamp(least, most))
}
