//! Positions and areas, in pixels and in cells. Y grows downwards; right and bottom edges are excluded.
//!
//! Levels hold whole pixels, which is what a plain [`Point`] or [`Rect`] means. Painting uses the same types with `f32`.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// Pixels along a cell's side.
pub const TILE: i32 = 16;

/// A number that pixels are counted in.
pub trait Coordinate: Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> {
    /// A whole number is rounded down.
    fn half(self) -> Self;
}

impl Coordinate for i32 {
    #[inline]
    fn half(self) -> Self {
        self.div_euclid(2)
    }
}

impl Coordinate for f32 {
    #[inline]
    fn half(self) -> Self {
        self * 0.5
    }
}

/// A position, offset or extent in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point<N = i32> {
    pub x: N,
    pub y: N,
}

impl<N> Point<N> {
    pub const fn new(x: N, y: N) -> Self {
        Self { x, y }
    }
}

impl Point<i32> {
    /// Its distance from the origin.
    pub fn length(self) -> f64 {
        f64::from(self.x).hypot(self.y.into())
    }

    pub const fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(TILE), self.y.div_euclid(TILE))
    }

    /// The cell occupied by something whose feet are here.
    pub const fn standing_cell(self) -> Cell {
        Self::new(self.x, self.y - 1).cell()
    }

    /// The nearest position that a file may hold.
    pub fn limited(self) -> Self {
        let most = crate::limits::COORDINATE;
        Self::new(self.x.clamp(-most, most), self.y.clamp(-most, most))
    }
}

impl Point<f32> {
    /// Its distance from the origin.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, radians: f32) -> Self {
        let (sine, cosine) = radians.sin_cos();
        Self::new(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)
    }

    /// The whole pixel that it lies in, or the nearest that a file may hold.
    pub fn point(self) -> Point {
        Point::new(self.x.floor() as i32, self.y.floor() as i32).limited()
    }
}

impl<N: Coordinate> Add for Point<N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<N: Coordinate> Sub for Point<N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<N: Coordinate + Mul<Output = N>> Mul<N> for Point<N> {
    type Output = Self;
    fn mul(self, factor: N) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<Point<i32>> for Point<f32> {
    fn from(point: Point<i32>) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

/// Width and height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(i32, i32)")]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }
}

impl From<(u16, u16)> for Size {
    fn from((width, height): (u16, u16)) -> Self {
        Self::new(width.max(1).into(), height.max(1).into())
    }
}

impl From<Size> for (i32, i32) {
    fn from(size: Size) -> Self {
        (size.width, size.height)
    }
}

impl From<Size> for Point<i32> {
    fn from(size: Size) -> Self {
        Self::new(size.width, size.height)
    }
}

impl From<Size> for Point<f32> {
    fn from(size: Size) -> Self {
        Self::new(size.width as f32, size.height as f32)
    }
}

/// An area in pixels. It holds its size, not its far edges, because in `f32` the distance between two edges is rounded
/// differently from place to place: a sprite would change size as it moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect<N = i32> {
    /// The top left.
    pub corner: Point<N>,
    pub size: Point<N>,
}

impl<N: Coordinate> Rect<N> {
    pub const fn new(left: N, top: N, width: N, height: N) -> Self {
        Self { corner: Point::new(left, top), size: Point::new(width, height) }
    }

    pub fn at(corner: Point<N>, size: impl Into<Point<N>>) -> Self {
        Self { corner, size: size.into() }
    }

    pub fn from_edges(left: N, top: N, right: N, bottom: N) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn centred(centre: Point<N>, size: Point<N>) -> Self {
        Self { corner: centre - Point::new(size.x.half(), size.y.half()), size }
    }

    /// The box of `size` whose bottom centre is `feet`.
    #[inline]
    pub fn standing(feet: Point<N>, size: impl Into<Point<N>>) -> Self {
        let size = size.into();
        Self { corner: feet - Point::new(size.x.half(), size.y), size }
    }

    pub fn left(self) -> N {
        self.corner.x
    }

    pub fn top(self) -> N {
        self.corner.y
    }

    pub fn right(self) -> N {
        self.corner.x + self.size.x
    }

    pub fn bottom(self) -> N {
        self.corner.y + self.size.y
    }

    /// The bottom right.
    pub fn end(self) -> Point<N> {
        self.corner + self.size
    }

    pub fn centre(self) -> Point<N> {
        self.corner + Point::new(self.size.x.half(), self.size.y.half())
    }

    /// The inverse of [`Rect::standing`].
    pub fn feet(self) -> Point<N> {
        Point::new(self.centre().x, self.bottom())
    }

    pub fn contains(self, point: Point<N>) -> bool {
        self.left() <= point.x && point.x < self.right() && self.top() <= point.y && point.y < self.bottom()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left() < other.right()
            && other.left() < self.right()
            && self.top() < other.bottom()
            && other.top() < self.bottom()
    }

    pub fn moved(self, by: Point<N>) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    /// Larger by `by` on every side.
    pub fn grown(self, by: N) -> Self {
        Self::centred(self.centre(), self.size + Point::new(by + by, by + by))
    }
}

impl Rect<i32> {
    /// The `size` field as a [`Size`].
    pub const fn size(self) -> Size {
        Size::new(self.size.x, self.size.y)
    }

    pub fn union(self, other: Self) -> Self {
        Self::from_edges(
            self.left().min(other.left()),
            self.top().min(other.top()),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// Every cell that this area touches.
    #[inline]
    pub fn cells(self) -> CellRect {
        CellRect::spanning(self.corner.cell(), (self.end() - Point::new(1, 1)).cell())
    }
}

impl Rect<f32> {
    pub fn of_cell(cell: Cell) -> Self {
        cell.rect().into()
    }

    /// The whole pixels that it touches.
    pub fn rect(self) -> Rect {
        let corner = self.corner.point();
        let last = self.end().point();
        Rect::from_edges(corner.x, corner.y, last.x + 1, last.y + 1)
    }

    /// Every cell that this area touches.
    #[inline]
    pub fn cells(self) -> CellRect {
        self.rect().cells()
    }
}

impl From<Rect<i32>> for Rect<f32> {
    fn from(rect: Rect<i32>) -> Self {
        Self { corner: rect.corner.into(), size: rect.size.into() }
    }
}

/// A place on the grid, from the top left, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    pub const fn corner(self) -> Point {
        Point::new(self.column * TILE, self.row * TILE)
    }

    pub const fn rect(self) -> Rect {
        Rect { corner: self.corner(), size: Point::new(TILE, TILE) }
    }

    /// Where an entity stands in this cell.
    pub fn feet(self) -> Point {
        self.rect().feet()
    }

    pub const fn sides(self) -> [Self; 4] {
        [self.offset(-1, 0), self.offset(1, 0), self.offset(0, -1), self.offset(0, 1)]
    }
}

/// An area in cells. It may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl CellRect {
    pub const fn sized(columns: i32, rows: i32) -> Self {
        Self { left: 0, top: 0, right: columns, bottom: rows }
    }

    /// The smallest area that holds both cells.
    #[inline]
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self {
            left: a.column.min(b.column),
            top: a.row.min(b.row),
            right: a.column.max(b.column) + 1,
            bottom: a.row.max(b.row) + 1,
        }
    }

    pub const fn corner(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    pub fn columns(self) -> i32 {
        (self.right - self.left).max(0)
    }

    pub fn rows(self) -> i32 {
        (self.bottom - self.top).max(0)
    }

    #[inline]
    pub fn area(self) -> u64 {
        self.columns() as u64 * self.rows() as u64
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.left <= cell.column && cell.column < self.right && self.top <= cell.row && cell.row < self.bottom
    }

    pub const fn grown(self, columns: i32, rows: i32) -> Self {
        Self {
            left: self.left - columns,
            top: self.top - rows,
            right: self.right + columns,
            bottom: self.bottom + rows,
        }
    }

    pub const fn moved(self, columns: i32, rows: i32) -> Self {
        Self {
            left: self.left + columns,
            top: self.top + rows,
            right: self.right + columns,
            bottom: self.bottom + rows,
        }
    }

    /// The smallest area that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right).max(left), bottom: self.bottom.min(other.bottom).max(top) }
    }

    #[inline]
    pub fn pixels(self) -> Rect {
        Rect::from_edges(self.left * TILE, self.top * TILE, self.right * TILE, self.bottom * TILE)
    }

    /// Its outermost cells, each once.
    pub fn rim(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |row| {
            let is_whole_row = row == self.top || row == self.bottom - 1;
            let stride = if is_whole_row { 1 } else { (self.columns() - 1).max(1) };
            (self.left..self.right).step_by(stride as usize).map(move |column| Cell::new(column, row))
        })
    }

    /// Row by row, from the top left.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        (self.top..self.bottom).flat_map(move |row| (self.left..self.right).map(move |column| Cell::new(column, row)))
    }
}
