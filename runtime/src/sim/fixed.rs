//! The simulation's numbers: lengths in 960ths of a pixel, and time in ticks.

use foothold_shared::{Cell, CellRect, Milli, Point, Rect, TILE};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

pub const TICKS_PER_SECOND: i32 = 60;

pub type Ticks = u32;

pub fn ticks(seconds: Milli) -> Ticks {
    seconds.times(TICKS_PER_SECOND).unsigned_abs()
}

/// A length, or a length per tick. A pixel is 960 of them, so that every whole number of pixels a second is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fx(pub i32);

impl Fx {
    pub const ZERO: Self = Self(0);
    /// The shortest length there is.
    pub const HAIR: Self = Self(1);
    pub const PIXEL: Self = Self(960);
    pub const TILE: Self = Self::pixels(TILE);

    pub const fn pixels(count: i32) -> Self {
        Self(count * Self::PIXEL.0)
    }

    pub const fn tiles(count: Milli) -> Self {
        Self(count.times(Self::TILE.0))
    }

    /// The distance per tick at this many tiles a second.
    pub const fn speed(tiles_per_second: Milli) -> Self {
        Self(tiles_per_second.times(Self::TILE.0 / TICKS_PER_SECOND))
    }

    /// Rounded down.
    pub const fn whole_pixels(self) -> i32 {
        self.0.div_euclid(Self::PIXEL.0)
    }

    /// The column or row that this coordinate lies in.
    pub const fn line(self) -> i32 {
        self.0.div_euclid(Self::TILE.0)
    }

    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub const fn sign(self) -> i32 {
        self.0.signum()
    }

    pub const fn squared(self) -> i64 {
        self.0 as i64 * self.0 as i64
    }

    pub const fn root(square: i64) -> Self {
        Self(square.unsigned_abs().isqrt() as i32)
    }

    /// This length times `numerator` over `denominator`, without overflow on the way.
    pub const fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self((self.0 as i64 * numerator / denominator) as i32)
    }

    pub fn towards(self, target: Self, step: Self) -> Self {
        self + (target - self).clamp(-step, step)
    }
}

macro_rules! operators {
    ($type:ident { $($part:tt),+ }) => {
        impl Add for $type {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self { $($part: self.$part + other.$part),+ }
            }
        }
        impl Sub for $type {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self { $($part: self.$part - other.$part),+ }
            }
        }
        impl Neg for $type {
            type Output = Self;
            fn neg(self) -> Self {
                Self { $($part: -self.$part),+ }
            }
        }
        impl Mul<i32> for $type {
            type Output = Self;
            fn mul(self, factor: i32) -> Self {
                Self { $($part: self.$part * factor),+ }
            }
        }
        impl Div<i32> for $type {
            type Output = Self;
            fn div(self, divisor: i32) -> Self {
                Self { $($part: self.$part / divisor),+ }
            }
        }
        impl AddAssign for $type {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
        impl SubAssign for $type {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

operators!(Fx { 0 });
operators!(Vec2 { x, y });

/// A position or velocity. Y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    pub x: Fx,
    pub y: Fx,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(Fx::ZERO, Fx::ZERO);

    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    pub const fn across(x: Fx) -> Self {
        Self::new(x, Fx::ZERO)
    }

    pub const fn down(y: Fx) -> Self {
        Self::new(Fx::ZERO, y)
    }

    pub const fn length_squared(self) -> i64 {
        self.x.squared() + self.y.squared()
    }

    pub const fn length(self) -> Fx {
        Fx::root(self.length_squared())
    }

    pub const fn is_within(self, distance: Fx) -> bool {
        self.length_squared() <= distance.squared()
    }

    pub const fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self::new(self.x.scaled(numerator, denominator), self.y.scaled(numerator, denominator))
    }

    pub fn with_length(self, length: Fx) -> Self {
        self.scaled(length.0.into(), self.length().0.max(1).into())
    }

    pub const fn cell(self) -> Cell {
        Cell::new(self.x.line(), self.y.line())
    }

    /// The cell occupied by something whose feet are here.
    pub const fn standing_cell(self) -> Cell {
        Cell::new(self.x.line(), Fx(self.y.0 - 1).line())
    }

    pub const fn point(self) -> Point {
        Point::new(self.x.whole_pixels(), self.y.whole_pixels())
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::new(Fx::pixels(point.x), Fx::pixels(point.y))
    }
}

/// A box. Its right and bottom edges are excluded, so boxes that touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: Fx,
    pub top: Fx,
    pub right: Fx,
    pub bottom: Fx,
}

impl Area {
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Self { left: feet.x - size.x / 2, top: feet.y - size.y, right: feet.x + size.x / 2, bottom: feet.y }
    }

    pub fn around(centre: Vec2, radius: Fx) -> Self {
        Self { left: centre.x - radius, top: centre.y - radius, right: centre.x + radius, bottom: centre.y + radius }
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.right - self.left, self.bottom - self.top)
    }

    pub fn feet(self) -> Vec2 {
        Vec2::new(self.left + self.size().x / 2, self.bottom)
    }

    pub fn centre(self) -> Vec2 {
        Vec2::new(self.left, self.top) + self.size() / 2
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { left: self.left + by.x, top: self.top + by.y, right: self.right + by.x, bottom: self.bottom + by.y }
    }

    pub fn grown(self, x: Fx, y: Fx) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn shares_columns(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    pub fn shares_rows(self, other: Self) -> bool {
        self.top < other.bottom && other.top < self.bottom
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shares_columns(other) && self.shares_rows(other)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// Every cell that it overlaps.
    pub fn cells(self) -> CellRect {
        let last = |edge: Fx| (edge - Fx::HAIR).line();
        CellRect {
            left: self.left.line(),
            top: self.top.line(),
            right: last(self.right) + 1,
            bottom: last(self.bottom) + 1,
        }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self {
            left: Fx::pixels(rect.left()),
            top: Fx::pixels(rect.top()),
            right: Fx::pixels(rect.right()),
            bottom: Fx::pixels(rect.bottom()),
        }
    }
}
