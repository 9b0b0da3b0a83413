//! What the painter makes, and the floating-point geometry that only painting uses.

use super::SheetId;
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::layer::Flip;
use foothold_shared::{CellRect, Colour, Point, Rect, TILE};
use std::ops::{Add, Mul, Sub};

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

/// A position or size in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointF {
    pub x: f32,
    pub y: f32,
}

impl PointF {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, radians: f32) -> Self {
        let (sine, cosine) = radians.sin_cos();
        Self::new(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn point(self) -> Point {
        Point::new(self.x.floor() as i32, self.y.floor() as i32).limited()
    }
}

impl Add for PointF {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for PointF {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for PointF {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<Vec2> for PointF {
    fn from(vector: Vec2) -> Self {
        let pixels = |length: Fx| (f64::from(length.0) / f64::from(Fx::PIXEL.0)) as f32;
        Self::new(pixels(vector.x), pixels(vector.y))
    }
}

impl From<Point> for PointF {
    fn from(point: Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

impl From<foothold_shared::Size> for PointF {
    fn from(size: foothold_shared::Size) -> Self {
        Self::new(size.width as f32, size.height as f32)
    }
}

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RectF {
    pub corner: PointF,
    pub size: PointF,
}

impl RectF {
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { corner: PointF::new(left, top), size: PointF::new(width, height) }
    }

    pub fn centred(centre: PointF, size: PointF) -> Self {
        Self { corner: centre - size * 0.5, size }
    }

    pub fn standing(feet: PointF, size: PointF) -> Self {
        Self { corner: feet - PointF::new(size.x / 2.0, size.y), size }
    }

    pub fn end(self) -> PointF {
        self.corner + self.size
    }

    pub fn centre(self) -> PointF {
        self.corner + self.size * 0.5
    }

    pub fn feet(self) -> PointF {
        PointF::new(self.centre().x, self.end().y)
    }

    pub fn moved(self, by: PointF) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    pub fn grown(self, by: f32) -> Self {
        Self::centred(self.centre(), self.size + PointF::new(by, by) * 2.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.corner.x < other.end().x
            && other.corner.x < self.end().x
            && self.corner.y < other.end().y
            && other.corner.y < self.end().y
    }

    /// The whole pixels that it touches.
    pub fn rect(self) -> Rect {
        let (corner, end) = (self.corner.point(), self.end().point());
        Rect { left: corner.x, top: corner.y, right: end.x + 1, bottom: end.y + 1 }
    }

    pub fn cells(self) -> CellRect {
        self.rect().cells()
    }

    pub fn of_cell(cell: foothold_shared::Cell) -> Self {
        Self { corner: cell.corner().into(), size: PointF::new(TILE as f32, TILE as f32) }
    }
}

impl From<Rect> for RectF {
    fn from(rect: Rect) -> Self {
        Self { corner: Point::new(rect.left, rect.top).into(), size: rect.size().into() }
    }
}

impl From<Area> for RectF {
    fn from(area: Area) -> Self {
        Self { corner: Vec2::new(area.left, area.top).into(), size: area.size().into() }
    }
}
