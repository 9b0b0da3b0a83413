//! A level cell by cell, as the solver sees it: where feet can be, what can launch them, and what the things do.

mod drawing;

use super::envelope::{Envelope, LINES, Slack};
use super::foes::{self, Foe};
use crate::sim::platformer::{Opening, Role, Stage, ThingId, Tuning};
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::{Cell, CellRect, TILE};
use rustc_hash::{FxHashMap, FxHashSet};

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
        const FERRY = 1 << 6;
    }
}

/// The unit in which the search's guide counts the height that a jump has left.
pub const FUEL_PER_TILE: i32 = 6;

#[derive(Debug)]
pub struct Door {
    pub thing: ThingId,
    pub opening: Opening,
    /// The cells that it keeps his feet out of.
    pub cells: CellRect,
    /// The cells that it fills.
    filled: CellRect,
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
    pub(super) tuning: Tuning,
    pub doors: Vec<Door>,
    pub foes: Vec<Foe>,
    pub movers: Vec<ThingId>,
    /// All the roles that are not already drawn into the cells.
    pub roles: Vec<(ThingId, Role)>,
    /// Whether anything moves him other than his own legs.
    pub(super) has_transport: bool,
    launches: FxHashMap<Fx, Slack>,
}

/// The cells that shut doors keep feet out of, and those that they fill.
#[derive(Clone, Debug, Default)]
pub struct ShutDoors {
    to_feet: FxHashSet<Cell>,
    pub(super) to_shots: FxHashSet<Cell>,
}

impl Chart {
    pub fn new(stage: &Stage) -> Self {
        let tuning = &stage.tuning;
        let roles: Vec<_> = stage
            .things()
            .iter()
            .flat_map(|thing| thing.roles(stage).into_iter().map(|role| (thing.id, role)))
            .collect();
        let (mut mover, mut spring) = (Vec2::ZERO, tuning.stomp_bounce.max(tuning.spike_bounce));
        for (_, role) in &roles {
            match *role {
                Role::Mover { speed, .. } => mover = Vec2::new(mover.x.max(speed.x), mover.y.max(speed.y)),
                Role::Spring { speed, .. } => spring = spring.max(speed),
                _ => {}
            }
        }
        let strongest =
            spring.max(tuning.jump.unwrap_or_default() + mover.y).max(tuning.double_jump.unwrap_or_default());
        let bounds =
            CellRect { top: -1, bottom: stage.level.cells().bottom + tuning.body.y.line() + 2, ..stage.level.cells() };
        let cells = bounds.area() as usize;
        let mut chart = Self {
            bounds,
            flags: vec![Flags::empty(); cells],
            pads: vec![[0; LINES]; cells],
            lifts: vec![0; cells],
            strongest_lift: 0,
            envelope: Envelope::new(tuning, mover.x, strongest),
            tuning: tuning.clone(),
            doors: Vec::new(),
            foes: Vec::new(),
            movers: Vec::new(),
            roles: Vec::new(),
            has_transport: roles
                .iter()
                .any(|(_, role)| matches!(role, Role::Mover { .. } | Role::Sends { at_once: true, .. })),
            launches: FxHashMap::default(),
        };
        chart.draw_terrain(stage);
        chart.draw_things(stage, roles);
        chart.foes = foes::survey(&chart, stage);
        chart.draw_foes();
        chart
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

    pub fn is_open(&self, cell: Cell, shut: &ShutDoors) -> bool {
        let flags = self.flags(cell);
        flags.contains(Flags::OPEN) && !(flags.contains(Flags::DOOR) && shut.to_feet.contains(&cell))
    }

    pub fn shut(&self, is_shut: impl Fn(&Door) -> bool) -> ShutDoors {
        let cells = |pick: fn(&Door) -> CellRect| {
            self.doors.iter().filter(|door| is_shut(door)).flat_map(|door| pick(door).iter()).collect()
        };
        ShutDoors { to_feet: cells(|door| door.cells), to_shots: cells(|door| door.filled) }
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

    /// Where his feet are when his box overlaps `area`.
    fn feet_touching(&self, area: Area) -> Area {
        Area { bottom: area.bottom + self.tuning.body.y, ..area.grown(self.tuning.body.x / 2, Fx::ZERO) }
    }

    /// The cells from which he could touch `area`. His body must not have to pass through a ceiling to do it.
    pub fn cells_touching(&self, area: Area) -> impl Iterator<Item = Cell> {
        let (cells, lowest) = (self.clip(self.feet_touching(area).cells()), area.cells().bottom - 1);
        let is_roofed = move |cell: Cell| {
            (lowest..=cell.row).any(|row| self.flags(Cell::new(cell.column, row)).contains(Flags::OPAQUE))
        };
        cells.iter().filter(move |cell| !is_roofed(*cell))
    }
}
