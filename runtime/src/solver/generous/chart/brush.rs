//! Marks rectangles of the chart, in time proportional to the level's size however many large ones overlap.

use super::{Chart, FUEL_PER_TILE, Flags};
use crate::sim::{Area, Fx};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use crate::solver::generous::envelope::Slack;
use foothold_shared::{CellRect, TILE};
use rustc_hash::FxHashMap;

/// A mark of up to this many cells takes no credit.
const MOST_FREE_CELLS: u64 = 1_024;
/// Larger marks share one credit, which is enough to cover the chart this many times.
const CHARTS_OF_CREDIT: u64 = 24;

pub struct Brush<'a> {
    pub chart: &'a mut Chart,
    launches: FxHashMap<Fx, Slack>,
    /// How many more cells may be marked one rectangle at a time.
    credit: u64,
    /// One box round the marks that there was no credit for, with the most that any of them gives. That is more generous
    /// still, so the model only loses precision.
    overflow: Option<(Area, Option<Fx>, Flags)>,
    unpaid: u64,
}

impl<'a> Brush<'a> {
    pub fn new(chart: &'a mut Chart) -> Self {
        let credit = chart.bounds.area() * CHARTS_OF_CREDIT;
        Self { chart, launches: FxHashMap::default(), credit, overflow: None, unpaid: 0 }
    }

    /// Pays for what has been marked since the last call.
    pub fn pay(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        budget.spend_cells(1 + std::mem::take(&mut self.unpaid))
    }

    /// The most cells that [`Self::affords`] would now allow.
    pub fn credit(&self) -> u64 {
        self.credit.max(MOST_FREE_CELLS)
    }

    /// Whether there is credit for work on this many cells, which is then taken.
    pub fn affords(&mut self, cells: u64) -> bool {
        let affords = cells <= self.credit();
        if affords {
            self.credit -= if cells > MOST_FREE_CELLS { cells } else { 0 };
            self.unpaid += cells;
        }
        affords
    }

    fn defer(&mut self, area: Area, speed: Option<Fx>, flags: Flags) {
        let (all, strongest, all_flags) = self.overflow.unwrap_or((area, speed, flags));
        self.overflow = Some((all.union(area), strongest.max(speed), all_flags | flags));
    }

    /// Draws what there was no credit for.
    pub fn flush(&mut self) {
        if let Some((area, speed, flags)) = self.overflow.take() {
            self.credit += self.chart.bounds.area() * 2;
            self.raise(area, flags);
            if let Some(speed) = speed {
                // Each pad in the box may lie anywhere in its cell, and up to a cell higher.
                self.pad_above(Area { top: area.top - Fx::TILE, ..area }, speed, Fx::TILE);
            }
        }
    }

    pub fn raise(&mut self, area: Area, flags: Flags) {
        let cells = self.chart.clip(area.cells());
        if !self.affords(cells.area()) {
            return self.defer(area, None, flags);
        }
        for cell in cells.iter() {
            let number = self.chart.number_of(cell);
            self.chart.flags[number] |= flags;
        }
    }

    /// He may be launched at `speed` wherever his feet are in `feet`.
    pub fn pad(&mut self, feet: Area, speed: Fx) {
        self.pad_above(feet, speed, Fx::ZERO);
    }

    /// As [`Self::pad`], but he may first get `extra` higher, which is at most a cell.
    pub fn pad_above(&mut self, feet: Area, speed: Fx, extra: Fx) {
        let cells = self.chart.clip(feet.cells());
        if !self.affords(cells.area()) {
            return self.defer(feet, Some(speed), Flags::empty());
        }
        let chart = &mut *self.chart;
        let launch = *self.launches.entry(speed).or_insert_with(|| chart.envelope.launch(speed));
        let extra = (extra + Fx::PIXEL - Fx::HAIR).whole_pixels();
        for cell in cells.iter() {
            let above_bottom = (Fx::TILE * (cell.row + 1) - feet.top).whole_pixels() + 1;
            let above_bottom = if cell.row < 0 { above_bottom } else { above_bottom.min(TILE) };
            let number = chart.number_of(cell);
            for (best, slack) in chart.pads[number].iter_mut().zip(launch) {
                *best = (*best).max((slack + above_bottom + extra + 1).min(u16::MAX.into()) as u16);
            }
        }
    }

    /// Tells the search's heuristic of a launch at `speed`. He can at least rise out of a cell that `bears` him.
    pub fn lift(&mut self, feet: Area, speed: Fx, bears: bool) {
        let cells = self.chart.clip(feet.cells());
        if !self.affords(cells.area()) {
            return;
        }
        let chart = &mut *self.chart;
        let height = chart.tuning.rise_at(speed) + chart.tuning.rise_at(chart.tuning.double_jump.unwrap_or_default());
        for cell in cells.iter() {
            let height = height + if bears { Fx::ZERO } else { Fx::TILE * (cell.row + 1) - feet.bottom };
            let fuel = height
                .scaled(FUEL_PER_TILE.into(), Fx::TILE.0.into())
                .0
                .clamp(if bears { FUEL_PER_TILE } else { 1 }, 255);
            let number = chart.number_of(cell);
            chart.lifts[number] = chart.lifts[number].max(fuel as u8);
            chart.strongest_lift = chart.strongest_lift.max(fuel as u8);
        }
    }

    /// Tells the heuristic that a mover passes over `cells`, where nothing else bears him.
    pub fn mover_footing(&mut self, cells: CellRect) {
        let cells = cells.within(self.chart.bounds);
        if self.affords(cells.area()) {
            for cell in cells.iter() {
                let number = self.chart.number_of(cell);
                self.chart.flags[number].set(Flags::MOVER_FOOTING, self.chart.lifts[number] == 0);
            }
        }
    }

    /// The top of `area` can be stood on. `overhangs` also makes pads of the cells where only his side is on it.
    pub fn floor(&mut self, area: Area, overhangs: bool) {
        let top = Area { top: area.top - Fx::HAIR, bottom: area.top, ..area };
        let jump = self.chart.abilities.take_offs.floor;
        let half = self.chart.tuning.body.x / 2;
        self.pad(top.grown(if overhangs { half } else { Fx::ZERO }, Fx::ZERO), jump);
        self.lift(top, jump, false);
    }

    /// The sides of `area` can be jumped off, if the rules allow that.
    pub fn walls(&mut self, area: Area) {
        let take_offs = self.chart.abilities.take_offs;
        let Some(jump) = take_offs.wall else { return };
        let sides = [Area { right: area.left + Fx::HAIR, ..area }, Area { left: area.right - Fx::HAIR, ..area }];
        for side in if area.size().x > Fx::TILE { &sides[..] } else { std::slice::from_ref(&area) } {
            self.pad(self.chart.feet_touching(side.grown(take_offs.wall_reach, Fx::ZERO)), jump);
            self.lift(side.grown(self.chart.tuning.body.x / 2, Fx::ZERO), jump, true);
        }
    }
}
