//! Positions and areas, in whole pixels and in cells. Y grows downwards; right and bottom edges are excluded.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// Pixels along a cell's side.
pub const TILE: i32 = 16;

/// A position or offset in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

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

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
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

/// An area in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(corner: Point, size: Size) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + size.width, bottom: corner.y + size.height }
    }

    /// The box of `size` whose bottom centre is `feet`.
    pub const fn standing(feet: Point, size: Size) -> Self {
        Self::new(Point::new(feet.x - size.width / 2, feet.y - size.height), size)
    }

    pub const fn size(self) -> Size {
        Size::new(self.right - self.left, self.bottom - self.top)
    }

    /// The inverse of [`Rect::standing`].
    pub const fn feet(self) -> Point {
        Point::new(self.left + self.size().width / 2, self.bottom)
    }

    pub const fn centre(self) -> Point {
        Point::new(self.feet().x, self.top + self.size().height / 2)
    }

    pub const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub const fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Every cell that this area touches.
    pub fn cells(self) -> CellRect {
        CellRect::spanning(Point::new(self.left, self.top).cell(), Point::new(self.right - 1, self.bottom - 1).cell())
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
        Rect::new(self.corner(), Size::new(TILE, TILE))
    }

    /// Where an entity stands in this cell.
    pub const fn feet(self) -> Point {
        self.rect().feet()
    }

    pub const fn sides(self) -> [Self; 4] {
        [self.offset(-1, 0), self.offset(1, 0), self.offset(0, -1), self.offset(0, 1)]
    }
}

/// An area in cells. It may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right).max(left), bottom: self.bottom.min(other.bottom).max(top) }
    }

    pub const fn pixels(self) -> Rect {
        Rect { left: self.left * TILE, top: self.top * TILE, right: self.right * TILE, bottom: self.bottom * TILE }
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
