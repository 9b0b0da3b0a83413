//! A set of cells, one bit each.

use fixedbitset::FixedBitSet;
use foothold_shared::{Cell, CellRect};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct CellSet {
    bounds: CellRect,
    bits: FixedBitSet,
}

impl CellSet {
    pub fn new(bounds: CellRect) -> Self {
        Self { bounds, bits: FixedBitSet::with_capacity(bounds.area() as usize) }
    }

    fn number_of(&self, cell: Cell) -> Option<usize> {
        self.bounds
            .contains(cell)
            .then(|| ((cell.row - self.bounds.top) * self.bounds.columns() + cell.column - self.bounds.left) as usize)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.number_of(cell).is_some_and(|number| self.bits.contains(number))
    }

    /// True if it was not there before. Cells outside the bounds are ignored.
    pub fn insert(&mut self, cell: Cell) -> bool {
        self.number_of(cell).is_some_and(|number| !self.bits.put(number))
    }

    /// The bits for each row of the part of `cells` that is within the bounds.
    fn rows(&self, cells: CellRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let bounds = self.bounds;
        let cells = cells.within(bounds);
        (cells.top..cells.bottom).filter(move |_| cells.columns() > 0).map(move |row| {
            let first = ((row - bounds.top) * bounds.columns() + cells.left - bounds.left) as usize;
            first..first + cells.columns() as usize
        })
    }

    pub fn fill(&mut self, cells: CellRect) {
        for row in self.rows(cells) {
            self.bits.insert_range(row);
        }
    }

    /// `other` must have the same bounds.
    pub fn include(&mut self, other: &Self) {
        self.bits.union_with(&other.bits);
    }

    /// Whether it has any of `cells`.
    pub fn meets(&self, cells: CellRect) -> bool {
        self.rows(cells).any(|row| self.bits.contains_any_in_range(row))
    }

    /// Its stretches along rows.
    pub fn runs(&self) -> Vec<CellRect> {
        let cells: Vec<_> = self.iter().collect();
        let runs = cells.chunk_by(|one, other| one.offset(1, 0) == *other);
        runs.map(|run| CellRect::spanning(run[0], run[run.len() - 1])).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let columns = self.bounds.columns();
        self.bits
            .ones()
            .map(move |number| self.bounds.corner().offset(number as i32 % columns, number as i32 / columns))
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_are_clipped_to_the_bounds() {
        let bounds = CellRect::sized(70, 3).moved(-2, -1);
        let areas =
            CellRect::sized(9, 6).iter().map(|step| CellRect::sized(66, 2).moved(step.column * 20 - 80, step.row - 3));
        for area in areas.clone() {
            let mut set = CellSet::new(bounds);
            set.fill(area);
            assert!(set.iter().eq(area.within(bounds).iter()), "{area:?}");
            for other in areas.clone() {
                assert_eq!(set.meets(other), other.iter().any(|cell| set.contains(cell)), "{area:?} {other:?}");
            }
            assert_eq!(set.insert(bounds.corner()), !area.contains(bounds.corner()));
            assert!(!set.insert(bounds.corner().offset(-1, 0)));
        }
    }
}
