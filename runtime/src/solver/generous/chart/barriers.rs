//! Blocks and doors on the chart. Only the rim of each is marked, as neither his feet nor a shot can get past that.

use super::brush::Brush;
use super::{Chart, Flags};
use crate::sim::platformer::{Opening, Sectors, Stage, ThingId};
use crate::sim::{Area, Fx};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use crate::solver::generous::inventory::Barrier;
use fixedbitset::FixedBitSet;
use foothold_shared::kinds::KeyColour;
use foothold_shared::{Cell, CellRect, Terrain};

#[derive(Debug)]
pub struct Door {
    pub thing: ThingId,
    /// `None` if a switch works it.
    pub lock: Option<KeyColour>,
    /// The cells that it keeps his feet out of.
    pub cells: CellRect,
    /// The cells that it fills.
    filled: CellRect,
}

/// Which of a chart's doors are shut. By default, none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShutDoors(FixedBitSet);

impl ShutDoors {
    pub fn contains(&self, door: usize) -> bool {
        self.0.contains(door)
    }

    /// True if it was shut.
    pub fn open(&mut self, door: usize) -> bool {
        let was_shut = self.contains(door);
        if was_shut {
            self.0.remove(door);
        }
        was_shut
    }

    pub fn count(&self) -> usize {
        self.0.count_ones(..)
    }
}

impl Chart {
    pub fn shut(&self, is_shut: impl Fn(&Door) -> bool) -> ShutDoors {
        let mut shut = FixedBitSet::with_capacity(self.doors.len());
        for (index, door) in self.doors.iter().enumerate() {
            shut.set(index, is_shut(door));
        }
        ShutDoors(shut)
    }

    /// A thing's place among the doors.
    pub fn door_of(&self, thing: ThingId) -> Option<usize> {
        self.doors.binary_search_by_key(&thing, |door| door.thing).ok()
    }

    pub fn is_open(&self, cell: Cell, shut: &ShutDoors) -> bool {
        let flags = self.flags(cell);
        flags.contains(Flags::OPEN) && !(flags.contains(Flags::DOOR) && self.is_barred(cell, shut, |door| door.cells))
    }

    pub fn lets_shots_through(&self, cell: Cell, shut: &ShutDoors) -> bool {
        let flags = self.flags(cell);
        let is_barred = || flags.contains(Flags::DOOR) && self.is_barred(cell, shut, |door| door.filled);
        !flags.contains(Flags::OPAQUE) && !is_barred()
    }

    fn is_barred(&self, cell: Cell, shut: &ShutDoors, cells: fn(&Door) -> CellRect) -> bool {
        !shut.0.is_empty()
            && self
                .door_sectors
                .any(cell.rect().into(), |door| shut.contains(door) && cells(&self.doors[door]).contains(cell))
    }
}

pub fn draw(brush: &mut Brush, stage: &Stage, barriers: &[Barrier], budget: &mut Budget) -> Result<(), OutOfBudget> {
    if barriers.is_empty() {
        return Ok(());
    }
    let arrivals = brush.chart.things.arrivals().chain([stage.start().hero.feet]);
    let arrivals: Vec<_> = arrivals.map(|feet| ((), Area::standing(feet, stage.tuning.body))).collect();
    let sectors = Sectors::new(stage.level.size(), arrivals.clone());
    for barrier in barriers {
        let sectors_covered = brush.chart.clip(barrier.area.cells()).area() / 64;
        let holds_arrival = if (arrivals.len() as u64) < sectors_covered {
            arrivals.iter().any(|((), arrival)| arrival.overlaps(barrier.area))
        } else {
            sectors.any(barrier.area, |()| true)
        };
        // He passes through a thing that he was put inside.
        let (cells, filled) = if holds_arrival { Default::default() } else { draw_one(brush, stage, *barrier) };
        // A door that is left out is still listed, as he may unlock it here and meet it from another room.
        let thing = barrier.thing;
        match barrier.opening {
            Opening::Never => {}
            Opening::Key(colour) => brush.chart.doors.push(Door { thing, lock: Some(colour), cells, filled }),
            Opening::Switch => brush.chart.doors.push(Door { thing, lock: None, cells, filled }),
        }
        brush.pay(budget)?;
        budget.spend_cells(sectors_covered.min(arrivals.len() as u64))?;
    }
    let doors = brush.chart.doors.iter().enumerate().filter(|(_, door)| door.cells.area() > 0);
    let zones = doors.map(|(index, door)| (index, door.cells.pixels().into())).collect();
    brush.chart.door_sectors = Sectors::new(stage.level.size(), zones);
    Ok(())
}

/// Returns the cells that it keeps his feet out of, and those that it fills.
fn draw_one(brush: &mut Brush, stage: &Stage, Barrier { area, opening, thing: _ }: Barrier) -> (CellRect, CellRect) {
    let tuning = &stage.tuning;
    let bounds = brush.chart.bounds;
    let inside = |area: Area| {
        let first = |edge: Fx| (edge + Fx::TILE - Fx::HAIR).line();
        let cells = CellRect {
            left: first(area.left),
            top: first(area.top),
            right: area.right.line(),
            bottom: area.bottom.line(),
        };
        cells.within(CellRect { top: 0, ..bounds })
    };
    let kept_out = Area {
        bottom: area.bottom + tuning.crouched.y - Fx::HAIR,
        ..area.grown(tuning.body.x / 2 - Fx::HAIR, Fx::ZERO)
    };
    let cells = inside(kept_out);
    let filled = inside(area);
    // Leaving a barrier out is safe, as it only makes the model more generous.
    if !brush.affords(4 * (cells.columns() + cells.rows()) as u64) {
        return Default::default();
    }
    // Where it shuts his feet out of a floor's cell, he may still stand on the edge of that floor.
    for side in cells.rim().filter(|cell| cell.column == cells.left || cell.column == cells.right - 1) {
        let below = stage.terrain(side.offset(0, 1));
        if (below.is_wall() || below == Terrain::OneWay) && !stage.terrain(side).is_lasting() {
            brush.floor(side.offset(0, 1).rect().into(), true);
        }
    }
    let chart = &mut *brush.chart;
    let mut change = |cells: CellRect, change: fn(Flags) -> Flags| {
        for cell in cells.rim() {
            let number = chart.number_of(cell);
            chart.flags[number] = change(chart.flags[number]);
        }
    };
    if opening == Opening::Never {
        change(cells, |flags| flags - Flags::OPEN);
        change(filled, |flags| (flags - Flags::OPEN) | Flags::OPAQUE);
    } else {
        change(cells, |flags| flags | Flags::DOOR);
        change(filled, |flags| flags | Flags::DOOR);
    }
    (cells, filled)
}
