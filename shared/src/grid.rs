//! A copy-on-write grid. A clone is one pointer, an edit copies only the chunks it touches, and empty chunks cost nothing.

use crate::{Cell, CellRect};
use std::borrow::Borrow;
use std::sync::Arc;

const SIDE: i32 = 32;
const AREA: usize = (SIDE * SIDE) as usize;

type Chunk<T> = Option<Arc<[T; AREA]>>;
/// One row of chunks.
type Band<T> = Arc<Vec<Chunk<T>>>;

/// What a grid can hold. The default value is the empty cell.
pub trait Content: Clone + Default + Eq {}
impl<T: Clone + Default + Eq> Content for T {}

#[derive(Clone, Debug)]
pub struct Grid<T> {
    columns: i32,
    rows: i32,
    bands: Arc<Vec<Band<T>>>,
    empty: T,
}

fn chunks_for(cells: i32) -> usize {
    ((cells + SIDE - 1) / SIDE) as usize
}

fn index_in_chunk(cell: Cell) -> usize {
    (cell.row % SIDE * SIDE + cell.column % SIDE) as usize
}

impl<T: Content> Grid<T> {
    pub fn new(columns: i32, rows: i32) -> Self {
        let (columns, rows) = (columns.max(0), rows.max(0));
        let band = Arc::new(vec![None; chunks_for(columns)]);
        Self { columns, rows, bands: Arc::new(vec![band; chunks_for(rows)]), empty: T::default() }
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    pub fn bounds(&self) -> CellRect {
        CellRect::sized(self.columns, self.rows)
    }

    /// Cells outside the grid are empty.
    pub fn get(&self, cell: Cell) -> &T {
        if !self.bounds().contains(cell) {
            return &self.empty;
        }
        self.chunk(cell).as_ref().map_or(&self.empty, |chunk| &chunk[index_in_chunk(cell)])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.bounds().contains(cell) && *self.get(cell) != value {
            self.chunk_mut(cell)[index_in_chunk(cell)] = value;
        }
    }

    /// Writes `values` rightwards from `first`, as far as they lie in the grid.
    pub fn write_row(&mut self, first: Cell, values: &[impl Borrow<T>]) {
        let length = i32::try_from(values.len()).unwrap_or(i32::MAX);
        let wanted = CellRect {
            left: first.column,
            top: first.row,
            right: first.column.saturating_add(length),
            bottom: first.row + 1,
        };
        for (cell, length) in runs(wanted.within(self.bounds())) {
            let part = &values[(cell.column - first.column) as usize..][..length];
            let part = || part.iter().map(Borrow::borrow);
            let unchanged = match self.chunk(cell) {
                Some(chunk) => chunk[index_in_chunk(cell)..][..length].iter().eq(part()),
                None => part().all(|value| *value == self.empty),
            };
            if !unchanged {
                let cells = self.chunk_mut(cell)[index_in_chunk(cell)..].iter_mut();
                for (cell, value) in cells.zip(part()) {
                    cell.clone_from(value);
                }
            }
        }
    }

    /// Appends the cells of `row` to `out`.
    pub fn read_row(&self, row: i32, out: &mut Vec<T>) {
        for (cell, length) in runs(CellRect { top: row, bottom: row + 1, ..self.bounds() }.within(self.bounds())) {
            match self.chunk(cell) {
                Some(chunk) => out.extend_from_slice(&chunk[index_in_chunk(cell)..][..length]),
                None => out.resize(out.len() + length, T::default()),
            }
        }
    }

    /// The cells of `row` from the left, as each value and how often it repeats.
    pub fn repeats(&self, row: i32) -> Vec<(&T, usize)> {
        let mut repeats: Vec<(&T, usize)> = Vec::new();
        let mut add = |value, count| match repeats.last_mut() {
            Some(last) if last.0 == value => last.1 += count,
            _ => repeats.push((value, count)),
        };
        for (cell, length) in runs(CellRect { top: row, bottom: row + 1, ..self.bounds() }.within(self.bounds())) {
            match self.chunk(cell) {
                Some(chunk) => {
                    let part = &chunk[index_in_chunk(cell)..][..length];
                    for run in part.chunk_by(|a, b| a == b) {
                        add(&run[0], run.len());
                    }
                }
                None => add(&self.empty, length),
            }
        }
        repeats
    }

    /// The chunks that it covers whole become one shared chunk.
    pub fn fill(&mut self, area: CellRect, value: &T) {
        let area = area.within(self.bounds());
        let (whole, rim) = whole_chunks(area);
        let shared =
            (whole.area() > 0 && *value != self.empty).then(|| Arc::new(std::array::from_fn(|_| value.clone())));
        for place in whole.iter() {
            *self.slot_mut(Cell::new(place.column * SIDE, place.row * SIDE)) = shared.clone();
        }
        for (cell, length) in rim.into_iter().flat_map(runs) {
            let holds = |chunk: &Arc<[T; AREA]>| chunk[index_in_chunk(cell)..][..length].iter().all(|old| old == value);
            if !self.chunk(cell).as_ref().map_or(*value == self.empty, holds) {
                self.chunk_mut(cell)[index_in_chunk(cell)..][..length].fill(value.clone());
            }
        }
    }

    /// Lets equal neighbours among the chunks that `row` lies in share their memory.
    pub fn share_alike(&mut self, row: i32) {
        let mut last: Chunk<T> = None;
        for first in (0..self.columns).step_by(SIDE as usize).map(|column| Cell::new(column, row)) {
            match self.chunk(first).clone() {
                own @ Some(_) if own == last => *self.slot_mut(first) = last.clone(),
                own => last = own,
            }
        }
    }

    /// The memory that its cells take, counting once what neighbouring chunks share.
    pub fn bytes(&self) -> u64 {
        let same = |a: &Chunk<T>, b: &Chunk<T>| a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr);
        let chunks = self.bands.iter().flat_map(|band| band.chunk_by(same)).filter(|alike| alike[0].is_some());
        (chunks.count() * size_of::<[T; AREA]>()) as u64
    }

    /// Whether `row` is the last of its chunks.
    pub fn ends_band(&self, row: i32) -> bool {
        row % SIDE == SIDE - 1 && row < self.rows
    }

    /// The cells of `area` that are not empty, row by row.
    pub fn filled_in(&self, area: CellRect) -> impl Iterator<Item = (Cell, &T)> {
        runs(area.within(self.bounds()))
            .filter_map(|(first, length)| {
                Some((first, &self.chunk(first).as_ref()?[index_in_chunk(first)..][..length]))
            })
            .flat_map(|(first, values)| (0..).zip(values).map(move |(step, value)| (first.offset(step, 0), value)))
            .filter(|(_, value)| **value != self.empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.filled_in(self.bounds())
    }

    /// Every value that it holds, at least once and in no order; quicker than [`Grid::filled`] where values repeat.
    pub fn distinct(&self) -> impl Iterator<Item = &T> {
        let chunks = self.bands.iter().flat_map(|band| band.iter().flatten());
        chunks.flat_map(|chunk| chunk.chunk_by(|a, b| a == b).map(|run| &run[0]))
    }

    /// The stretches of rows whose cells are all `wanted`.
    pub fn runs_where(&self, wanted: impl Fn(&T) -> bool) -> Vec<CellRect> {
        let mut found = Vec::new();
        for row in 0..self.rows {
            let mut left = 0;
            for run in self.repeats(row).chunk_by(|a, b| wanted(a.0) == wanted(b.0)) {
                let right = left + run.iter().map(|(_, count)| *count as i32).sum::<i32>();
                found.extend(wanted(run[0].0).then_some(CellRect { left, top: row, right, bottom: row + 1 }));
                left = right;
            }
        }
        found
    }

    /// The stretches of rows that join `seed` side to side, and hold what it holds.
    pub fn region(&self, seed: Cell) -> Vec<CellRect> {
        let target = self.get(seed);
        let all = if self.bounds().contains(seed) { self.runs_where(|value| value == target) } else { Vec::new() };
        let touching = |row: i32, left: i32, right: i32| {
            all.partition_point(|run| (run.top, run.right) <= (row, left))
                ..all.partition_point(|run| (run.top, run.left) < (row, right))
        };
        let mut taken = vec![false; all.len()];
        let mut waiting = Vec::from_iter(touching(seed.row, seed.column, seed.column + 1));
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut taken[index], true) {
                let run = all[index];
                waiting
                    .extend([run.top - 1, run.top + 1].into_iter().flat_map(|row| touching(row, run.left, run.right)));
            }
        }
        all.iter().zip(taken).filter(|(_, taken)| *taken).map(|(run, _)| *run).collect()
    }

    /// Draws the cells of `source` that are not empty, with its corner on `to`.
    pub fn overlay(&mut self, source: &Self, to: Cell) {
        for (cell, length) in runs(source.bounds().moved(to.column, to.row).within(self.bounds())) {
            let from = CellRect::sized(length as i32, 1).moved(cell.column - to.column, cell.row - to.row);
            for (first, length) in runs(from) {
                let over =
                    source.chunk(first).as_ref().map_or(&[][..], |chunk| &chunk[index_in_chunk(first)..][..length]);
                if over.iter().any(|value| *value != source.empty) {
                    let target = first.offset(to.column, to.row);
                    let under = self.chunk_mut(target)[index_in_chunk(target)..].iter_mut();
                    for (under, over) in under.zip(over).filter(|(_, over)| **over != source.empty) {
                        under.clone_from(over);
                    }
                }
            }
        }
    }

    /// Copies `area` of `source`, empty cells too, so that its corner lands on `to`.
    pub fn copy_from(&mut self, source: &Self, area: CellRect, to: Cell) {
        let inside = area.within(source.bounds());
        let (across, down) = (to.column - area.left, to.row - area.top);
        // Chunks that land on chunks are shared, not copied.
        let lands_whole = across % SIDE == 0
            && down % SIDE == 0
            && inside.moved(across, down).within(self.bounds()).area() == inside.area();
        let (whole, rim) = if lands_whole { whole_chunks(inside) } else { (CellRect::default(), vec![inside]) };
        for first in whole.iter().map(|place| Cell::new(place.column * SIDE, place.row * SIDE)) {
            *self.slot_mut(first.offset(across, down)) = source.chunk(first).clone();
        }
        for (cell, length) in rim.into_iter().flat_map(runs) {
            let target = to.offset(cell.column - area.left, cell.row - area.top);
            match source.chunk(cell) {
                Some(chunk) => self.write_row(target, &chunk[index_in_chunk(cell)..][..length]),
                None => self.fill(CellRect::sized(length as i32, 1).moved(target.column, target.row), &source.empty),
            }
        }
    }

    /// Areas that together hold every cell in which this grid differs from `earlier`, found without reading cells.
    pub fn changed_since(&self, earlier: &Self) -> Vec<CellRect> {
        if self.bounds() != earlier.bounds() {
            return vec![self.bounds()];
        }
        let mut changed = Vec::new();
        for (down, (band, old_band)) in (0..).zip(self.bands.iter().zip(earlier.bands.iter())) {
            if Arc::ptr_eq(band, old_band) {
                continue;
            }
            for (across, (chunk, old)) in (0..).zip(band.iter().zip(old_band.iter())) {
                if chunk.as_ref().map(Arc::as_ptr) != old.as_ref().map(Arc::as_ptr) {
                    let corner = Cell::new(across * SIDE, down * SIDE);
                    changed.push(CellRect::spanning(corner, corner.offset(SIDE - 1, SIDE - 1)).within(self.bounds()));
                }
            }
        }
        changed
    }

    fn chunk(&self, cell: Cell) -> &Chunk<T> {
        &self.bands[(cell.row / SIDE) as usize][(cell.column / SIDE) as usize]
    }

    fn slot_mut(&mut self, cell: Cell) -> &mut Chunk<T> {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[(cell.row / SIDE) as usize])
            [(cell.column / SIDE) as usize]
    }

    fn chunk_mut(&mut self, cell: Cell) -> &mut [T; AREA] {
        Arc::make_mut(self.slot_mut(cell).get_or_insert_with(|| Arc::new(std::array::from_fn(|_| T::default()))))
    }
}

/// The chunks that `area` covers whole, by their own columns and rows, and the cells that are left round them.
fn whole_chunks(area: CellRect) -> (CellRect, Vec<CellRect>) {
    let after = |line: i32| (line + SIDE - 1) / SIDE;
    let whole =
        CellRect { left: after(area.left), top: after(area.top), right: area.right / SIDE, bottom: area.bottom / SIDE };
    if whole.area() == 0 {
        return (CellRect::default(), vec![area]);
    }
    let (top, bottom) = (whole.top * SIDE, whole.bottom * SIDE);
    let sides = [
        CellRect { top, bottom, right: whole.left * SIDE, ..area },
        CellRect { top, bottom, left: whole.right * SIDE, ..area },
    ];
    (whole, [[CellRect { bottom: top, ..area }, CellRect { top: bottom, ..area }], sides].concat())
}

/// Splits `area` into stretches of one row that each lie in one chunk.
fn runs(area: CellRect) -> impl Iterator<Item = (Cell, usize)> {
    (area.top..area.bottom).flat_map(move |row| {
        let starts = std::iter::successors(Some(area.left), |column| Some((column / SIDE + 1) * SIDE));
        starts
            .take_while(move |&column| column < area.right)
            .map(move |column| (Cell::new(column, row), (SIDE - column % SIDE).min(area.right - column) as usize))
    })
}

impl<T: Content> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        let same = |area: CellRect| match (self.chunk(area.corner()), other.chunk(area.corner())) {
            (Some(ours), Some(theirs)) => ours == theirs,
            (Some(chunk), None) | (None, Some(chunk)) => chunk.iter().all(|value| *value == self.empty),
            (None, None) => true,
        };
        self.bounds() == other.bounds() && self.changed_since(other).into_iter().all(same)
    }
}

impl<T: Content> Eq for Grid<T> {}

impl<T: Content> Default for Grid<T> {
    fn default() -> Self {
        Self::new(0, 0)
    }
}
