//! What the painter makes, and how the simulation's units become its pixels.

use super::SheetId;
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::layer::Flip;
use foothold_shared::{Colour, Point, Rect};

/// A part of a sheet, drawn over a part of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub sheet: SheetId,
    /// In the sheet's pixels.
    pub source: RectF,
    /// In the level's pixels.
    pub target: RectF,
    pub flip: Flip,
    pub tint: Rgba,
    /// Radians clockwise, about the target's centre.
    pub turn: f32,
}

impl Quad {
    pub fn moved(self, by: PointF) -> Self {
        Self { target: self.target.moved(by), ..self }
    }

    /// The part of it that lies in `area`. One that is turned stays whole.
    pub fn clipped(self, area: RectF) -> Option<Self> {
        let Self { source, target, flip, .. } = self;
        if !target.overlaps(area) {
            return None;
        }
        if flip.diagonal || self.turn != 0.0 {
            return Some(self);
        }
        let (left, top) = (target.left().max(area.left()), target.top().max(area.top()));
        let kept = RectF::from_edges(left, top, target.right().min(area.right()), target.bottom().min(area.bottom()));
        let cut_across = if flip.horizontal { target.right() - kept.right() } else { left - target.left() };
        let cut_down = if flip.vertical { target.bottom() - kept.bottom() } else { top - target.top() };
        let (across, down) = (source.size.x / target.size.x, source.size.y / target.size.y);
        let corner = source.corner + PointF::new(cut_across * across, cut_down * down);
        Some(Self {
            source: RectF::at(corner, PointF::new(kept.size.x * across, kept.size.y * down)),
            target: kept,
            ..self
        })
    }
}

/// Not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const WHITE: Self = Self([255; 4]);
    /// The tint of something that has just been hit.
    pub const FLASH: Self = Self([255, 110, 110, 255]);

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| ((u32::from(self.0[part]) * u32::from(other.0[part]) + 127) / 255) as u8))
    }

    /// Mixed towards white by `amount` up to 1, or towards black by `amount` down to -1.
    pub fn shaded(self, amount: f32) -> Self {
        let target = if amount > 0.0 { 255.0 } else { 0.0 };
        let [red, green, blue, _] =
            self.0.map(|part| (f32::from(part) + (target - f32::from(part)) * amount.abs()) as u8);
        Self([red, green, blue, self.0[3]])
    }

    /// The grey of the same brightness.
    pub fn grey(self) -> Self {
        let [red, green, blue, alpha] = self.0;
        let grey = ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8;
        Self([grey, grey, grey, alpha])
    }
}

impl From<Colour> for Rgba {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self([red, green, blue, 255])
    }
}

/// A position or size in pixels, with fractions.
pub type PointF = Point<f32>;

/// An area in pixels, with fractions.
pub type RectF = Rect<f32>;

impl From<Vec2> for PointF {
    fn from(vector: Vec2) -> Self {
        let pixels = |length: Fx| (f64::from(length.0) / f64::from(Fx::PIXEL.0)) as f32;
        Self::new(pixels(vector.x), pixels(vector.y))
    }
}

impl From<Area> for RectF {
    fn from(area: Area) -> Self {
        Self { corner: Vec2::new(area.left, area.top).into(), size: area.size().into() }
    }
}
