//! A set of cells, one bit each.

use foothold_shared::{Cell, CellRect};

#[derive(Clone, Debug, Default)]
pub struct CellSet {
    bounds: CellRect,
    bits: Vec<u64>,
}

impl CellSet {
    pub fn new(bounds: CellRect) -> Self {
        Self { bounds, bits: vec![0; bounds.area().div_ceil(64) as usize] }
    }

    fn number_of(&self, cell: Cell) -> Option<usize> {
        self.bounds
            .contains(cell)
            .then(|| ((cell.row - self.bounds.top) * self.bounds.columns() + cell.column - self.bounds.left) as usize)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.number_of(cell).is_some_and(|number| self.bits[number / 64] >> (number % 64) & 1 == 1)
    }

    /// True if it was not there before. Cells outside the bounds are ignored.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let number = self.number_of(cell).filter(|_| !self.contains(cell));
        number.map(|number| self.bits[number / 64] |= 1 << (number % 64)).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.bounds.iter().filter(|cell| self.contains(*cell))
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}
