//! A level cell by cell, as the solver sees it: where feet can be, what can launch them, and what the things do.

mod barriers;
mod brush;
mod drawing;

pub use barriers::{Door, ShutDoors};

use super::abilities::Abilities;
use super::envelope::{Envelope, LINES};
use super::foes::Foe;
use super::{CellSet, Things, inventory};
use crate::sim::platformer::{Harm, Sectors, Stage, ThingId, Tuning};
use crate::sim::{Area, Fx};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::{Cell, CellRect, TILE};

/// The chart and the heuristics cost about 30 bytes a cell; this keeps them under half a gigabyte.
const MOST_CELLS: u64 = 16 << 20;
/// An area of more cells than this is not looked at cell by cell, so that a heap of them costs no more than small ones.
const LARGE: u64 = 4_096;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// His feet can be here.
        const OPEN = 1;
        /// Nothing can be here, not even a shot.
        const OPAQUE = 1 << 1;
        /// A door can keep his feet, or a shot, out of here.
        const DOOR = 1 << 2;
        /// He might be hurt or killed here.
        const DANGER = 1 << 3;
        /// A foe here might be standing on a thing, or be carried by one.
        const DECK = 1 << 4;
        /// A mover or a moving hazard passes here, so it may pay to wait.
        const BUSY = 1 << 5;
        /// Only a mover gives him footing here.
        const MOVER_FOOTING = 1 << 6;
    }
}

/// The unit in which the search's heuristic counts the height that a jump has left.
pub const FUEL_PER_TILE: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoChart {
    OutOfBudget,
    TooLarge,
    TooIntricate,
}

impl From<OutOfBudget> for NoChart {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

#[derive(Debug)]
pub struct Chart {
    /// The level, one row that stands for all the sky, and the rows that he falls through before he dies.
    pub bounds: CellRect,
    pub(super) flags: Vec<Flags>,
    /// Each cell's best launch, plus 1; 0 where there is none.
    pub(super) pads: Vec<[u16; LINES]>,
    /// The fuel of the launches that a player would count on.
    lifts: Vec<u8>,
    strongest_lift: u8,
    pub(super) envelope: Envelope,
    pub(super) abilities: Abilities,
    pub(super) tuning: Tuning,
    /// In order of thing, as are the foes and the movers.
    pub doors: Vec<Door>,
    door_sectors: Sectors<usize>,
    pub foes: Vec<Foe>,
    pub movers: Vec<ThingId>,
    pub things: Things,
    /// Whether nothing but the terrain bears him, and nothing moves him sideways or puts him down elsewhere.
    pub(super) is_plain: bool,
}

impl Chart {
    pub fn new(stage: &Stage, budget: &mut Budget) -> Result<Self, NoChart> {
        if stage.level.cells().area() > MOST_CELLS {
            return Err(NoChart::TooLarge);
        }
        if !budget.spend(0) {
            return Err(NoChart::OutOfBudget);
        }
        let tuning = &stage.tuning;
        let (layout, things) = inventory::take(stage, budget)?;
        let abilities = Abilities::of(tuning);
        let surroundings = drawing::surroundings(stage, &abilities, &layout);
        let bounds =
            CellRect { top: -1, bottom: stage.level.cells().bottom + tuning.body.y.line() + 2, ..stage.level.cells() };
        let cells = bounds.area() as usize;
        let mut chart = Self {
            bounds,
            flags: vec![Flags::empty(); cells],
            pads: vec![[0; LINES]; cells],
            lifts: vec![0; cells],
            strongest_lift: 0,
            envelope: Envelope::new(tuning, &abilities, surroundings),
            abilities,
            tuning: tuning.clone(),
            doors: Vec::new(),
            door_sectors: Sectors::new(stage.level.size(), Vec::new()),
            foes: Vec::new(),
            movers: Vec::new(),
            is_plain: surroundings.floors == 0 && !surroundings.has_movers && things.arrivals().next().is_none(),
            things,
        };
        drawing::draw(&mut chart, stage, layout, budget)?;
        Ok(chart)
    }

    pub fn number_of(&self, cell: Cell) -> usize {
        ((cell.row + 1) * self.bounds.right + cell.column) as usize
    }

    pub fn cell_of(&self, number: usize) -> Cell {
        Cell::new(number as i32 % self.bounds.right, number as i32 / self.bounds.right - 1)
    }

    /// The cell of the chart that stands for `cell`.
    pub fn nearest(&self, cell: Cell) -> Cell {
        Cell::new(cell.column.clamp(0, self.bounds.right - 1), cell.row.clamp(-1, self.bounds.bottom - 1))
    }

    /// The cells of the chart that stand for `cells`.
    pub fn clip(&self, cells: CellRect) -> CellRect {
        CellRect { bottom: cells.bottom.max(0), ..cells }.within(self.bounds)
    }

    pub fn flags(&self, cell: Cell) -> Flags {
        if self.bounds.contains(cell) { self.flags[self.number_of(cell)] } else { Flags::empty() }
    }

    /// The fuel that a launch from this cell gives. `daring` counts every launch that the generous model does.
    pub fn lift(&self, number: usize, daring: bool) -> u8 {
        if daring {
            (i32::from(self.pads[number][0]) * FUEL_PER_TILE / TILE).min(255) as u8
        } else {
            self.lifts[number]
        }
    }

    pub fn most_lift(&self, daring: bool) -> u8 {
        if daring { (self.envelope.most[0] * FUEL_PER_TILE / TILE).min(255) as u8 } else { self.strongest_lift }
    }

    /// Whether a player would count on a take-off from `cell`.
    pub fn is_foothold(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && self.lifts[self.number_of(cell)] > 0
    }

    /// The cells where terrain or a fall hurts him, or else all where anything might.
    pub fn harmful_cells(&self, stage: &Stage) -> impl Iterator<Item = Cell> {
        let is_danger = |cell: &Cell| self.flags(*cell).contains(Flags::DANGER | Flags::OPEN);
        let is_sure = |cell: &Cell| {
            cell.row >= stage.level.cells().bottom || Harm::of(stage.terrain(*cell), &self.tuning).is_some()
        };
        let has_sure = self.bounds.iter().filter(is_danger).any(|cell| is_sure(&cell));
        self.bounds.iter().filter(move |cell| is_danger(cell) && (is_sure(cell) || !has_sure))
    }

    /// Where his feet are when his box overlaps `area`.
    pub(super) fn feet_touching(&self, area: Area) -> Area {
        Area { bottom: area.bottom + self.tuning.body.y, ..area.grown(self.tuning.body.x / 2, Fx::ZERO) }
    }

    /// The cells round `area`, unless there are too many to look at one by one.
    pub(super) fn large_cells_touching(&self, area: Area) -> Option<CellRect> {
        Some(self.clip(self.feet_touching(area).cells())).filter(|cells| cells.area() > LARGE)
    }

    /// Whether he could touch `area` from `cell`, which is near enough. His body must not have to pass through a ceiling.
    pub(super) fn has_no_ceiling_before(&self, cell: Cell, area: Area) -> bool {
        let lowest = (area.cells().bottom - 1).max(0);
        !(lowest..=cell.row).any(|row| self.flags(Cell::new(cell.column, row)).contains(Flags::OPAQUE))
    }

    /// The cells from which he could touch `area`.
    pub(super) fn cells_touching(&self, area: Area) -> impl Iterator<Item = Cell> {
        self.clip(self.feet_touching(area).cells()).iter().filter(move |cell| self.has_no_ceiling_before(*cell, area))
    }

    /// The cells that he would first touch `area` from: all of them, or just the outermost of a large area.
    pub fn cells_meeting(&self, area: Area) -> Vec<Cell> {
        match self.large_cells_touching(area) {
            Some(cells) => cells.rim().chain(self.clip(area.cells()).rim()).collect(),
            None => self.cells_touching(area).collect(),
        }
    }

    /// Adds to `set` at least the cells from which he could touch `area`.
    pub fn mark_touching(&self, set: &mut CellSet, area: Area, budget: &mut Budget) -> Result<(), OutOfBudget> {
        match self.large_cells_touching(area) {
            Some(cells) => {
                set.fill(cells);
                budget.spend_cells(cells.area() / 64)
            }
            None => {
                set.extend(self.cells_touching(area));
                budget.spend_cells(self.clip(self.feet_touching(area).cells()).area())
            }
        }
    }
}
