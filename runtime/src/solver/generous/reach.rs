//! Everywhere that the hero might get from one state, with the doors that he might open on the way.

use super::chart::{Chart, Door, Flags, ShutDoors};
use super::{CellSet, Flood};
use crate::sim::platformer::{Opening, Role, Shot, Stage, State, ThingId};
use crate::sim::{Area, Fx};
use foothold_shared::Cell;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug)]
pub enum Doors<'a> {
    /// Any key that he can reach opens every door of its colour.
    AsEarned,
    /// As [`Doors::AsEarned`], but these keys are of no use.
    Without(&'a [ThingId]),
    AllOpen,
    /// Of the doors that take keys, just these are open.
    Unlocked(&'a [ThingId]),
}

#[derive(Debug)]
pub struct Reach {
    flood: Flood,
    shut: ShutDoors,
    /// The keys that he can reach, of each colour.
    pub(super) keys: [u32; 4],
    pub(super) still_shut: Vec<ThingId>,
}

impl Reach {
    pub fn from(chart: &Chart, stage: &Stage, state: &State, doors: Doors) -> Self {
        let mut reach =
            Self { flood: Flood::new(chart), shut: ShutDoors::default(), keys: [0; 4], still_shut: Vec::new() };
        let mut switched = FxHashSet::<ThingId>::default();
        let mut pending: Vec<_> = chart
            .roles
            .iter()
            .filter(|(_, role)| matches!(role, Role::Key(_) | Role::Switch(_) | Role::Sends { .. }))
            .collect();
        reach.flood.start(chart, state.hero.feet);
        loop {
            let is_shut = |door: &Door| match (doors, door.opening) {
                (Doors::AllOpen, _) => false,
                (Doors::AsEarned | Doors::Without(_), Opening::Key(colour)) => reach.keys[colour as usize] == 0,
                (Doors::Unlocked(open), Opening::Key(_)) => !open.contains(&door.thing),
                (_, Opening::Switch | Opening::Never) => !switched.contains(&door.thing),
            };
            let opened: Vec<_> = chart
                .doors
                .iter()
                .filter(|door| !is_shut(door) && reach.still_shut.binary_search(&door.thing).is_ok())
                .collect();
            (reach.shut, reach.still_shut) =
                (chart.shut(is_shut), chart.doors.iter().filter(|door| is_shut(door)).map(|door| door.thing).collect());
            for cell in opened.iter().flat_map(|door| door.cells.grown(1, 1).within(chart.bounds).iter()) {
                reach.flood.revisit(chart, cell);
            }
            reach.flood.spread(chart, &reach.shut, |_| false);
            let touched: Vec<_> =
                pending.extract_if(.., |(thing, _)| reach.touches(chart, stage.thing(*thing).home)).collect();
            if touched.is_empty() {
                return reach;
            }
            for (thing, role) in touched {
                match role {
                    Role::Key(_) if matches!(doors, Doors::Without(useless) if useless.contains(thing)) => {}
                    Role::Key(colour) => reach.keys[*colour as usize] += 1,
                    Role::Switch(works) => switched.extend(works),
                    Role::Sends { to, .. } => reach.flood.start(chart, *to),
                    _ => {}
                }
            }
        }
    }

    pub fn has(&self, chart: &Chart, cell: Cell) -> bool {
        self.flood.has(chart.number_of(chart.nearest(cell)))
    }

    pub fn touches(&self, chart: &Chart, area: Area) -> bool {
        chart.cells_touching(area).any(|cell| self.has(chart, cell))
    }

    pub fn cells<'a>(&'a self, chart: &'a Chart) -> impl ExactSizeIterator<Item = Cell> {
        self.flood.cells(chart)
    }

    /// The cells that a shot might get to. Shots are allowed to turn corners.
    pub(super) fn shot_cells(&self, chart: &Chart) -> CellSet {
        let mut cells = CellSet::new(chart.bounds);
        let Some(range) = chart.tuning.longest_shot() else { return cells };
        let mut edge: Vec<_> = self.cells(chart).filter(|cell| cells.insert(*cell)).collect();
        let is_clear = |cell| !chart.flags(cell).contains(Flags::OPAQUE) && !self.shut.to_shots.contains(&cell);
        // A straight shot crosses at most √2 times as many cell edges as its length in cells; it begins at his muzzle.
        for _ in 0..(range * 3 / 2 + chart.tuning.body.y).line() + 3 {
            edge = edge
                .iter()
                .flat_map(|cell| cell.sides())
                .filter(|cell| is_clear(*cell) && cells.insert(*cell))
                .collect();
        }
        cells
    }

    pub(super) fn can_shoot(chart: &Chart, shot_cells: &CellSet, area: Area) -> bool {
        let reached = chart.clip(area.grown(Shot::RADIUS + Fx::HAIR, Shot::RADIUS + Fx::HAIR).cells());
        // What lies beyond the chart's sides or bottom is not followed, so it counts as hit.
        let is_beyond =
            area.cells().within(chart.bounds) != area.cells() && chart.tuning.guns.is_some() && area.top >= Fx::ZERO;
        is_beyond && area.cells().within(chart.bounds).area() == 0
            || reached.iter().any(|cell| shot_cells.contains(cell))
    }
}
