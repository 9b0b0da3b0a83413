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

    /// The words that hold the part of `cells` within the bounds, each with the bits that are for it.
    fn words(&self, cells: CellRect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (cells, bounds) = (cells.within(self.bounds), self.bounds);
        (cells.top..cells.bottom).filter(move |_| cells.columns() > 0).flat_map(move |row| {
            let first = ((row - bounds.top) * bounds.columns() + cells.left - bounds.left) as usize;
            let last = first + cells.columns() as usize - 1;
            (first / 64..=last / 64).map(move |word| {
                let (low, high) = (first.max(word * 64) % 64, last.min(word * 64 + 63) % 64);
                (word, u64::MAX << low & u64::MAX >> (63 - high))
            })
        })
    }

    pub fn fill(&mut self, cells: CellRect) {
        for (word, bits) in self.words(cells) {
            self.bits[word] |= bits;
        }
    }

    /// Whether it has any of `cells`.
    pub fn meets(&self, cells: CellRect) -> bool {
        self.words(cells).any(|(word, bits)| self.bits[word] & bits != 0)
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
