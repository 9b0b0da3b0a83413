//! Everywhere that the hero might get from one state, with the doors that he might open on the way.

use super::chart::{Chart, Door, ShutDoors};
use super::{Flood, Things};
use crate::sim::platformer::{Sectors, Stage, State, ThingId};
use crate::sim::{Area, Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::kinds::{KeyColour, PerColour};
use foothold_shared::{Cell, CellRect};

#[derive(Clone, Copy, Debug)]
pub enum Doors<'a> {
    /// Any key that he holds or can reach opens every door of its colour.
    AsEarned,
    /// As [`Doors::AsEarned`], but these keys are of no use.
    Without(&'a [ThingId]),
    AllOpen,
    /// Of the doors that take keys and are still shut, just these open.
    Unlocked(&'a [ThingId]),
}

/// What touching a thing does to where he can get.
#[derive(Clone, Copy, Debug)]
enum Effect<'a> {
    PutsHim(Vec2),
    GivesKey(KeyColour),
    Works(&'a [ThingId]),
}

#[derive(Debug)]
pub struct Reach {
    pub(super) flood: Flood,
    pub(super) shut: ShutDoors,
    /// The keys that he holds or can reach.
    pub(super) keys: PerColour<u32>,
    /// One box round the cells that he can reach.
    extent: CellRect,
    /// He may be put down below the chart, where he lives for the rest of that tick.
    gets_below: bool,
}

/// The things that can still do something in `state`.
fn effects<'a>(things: &'a Things, state: &State, doors: Doors) -> Vec<(ThingId, Effect<'a>)> {
    let Things { teleporters, checkpoints, keys, switches, items: _, fragments: _, coins: _, exits: _ } = things;
    let is_useless =
        |key: &ThingId| state.is_spent(*key) || matches!(doors, Doors::Without(useless) if useless.contains(key));
    let keys = keys.iter().filter(|(key, _)| !is_useless(key)).map(|(key, colour)| (*key, Effect::GivesKey(*colour)));
    let switches = switches.iter().filter(|switch| !(switch.once && state.is_spent(switch.thing)));
    (teleporters.iter().chain(checkpoints).map(|(thing, to)| (*thing, Effect::PutsHim(*to))))
        .chain(keys)
        .chain(switches.map(|switch| (switch.thing, Effect::Works(&switch.works))))
        .collect()
}

impl Reach {
    pub fn from(
        chart: &Chart,
        stage: &Stage,
        state: &State,
        doors: Doors,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let hero = &state.hero;
        let body = state.hero.area(&stage.tuning);
        let is_shut = |door: &Door| {
            let thing = stage.thing(door.thing);
            let is_opened = match doors {
                Doors::AllOpen => true,
                Doors::Unlocked(open) => open.contains(&door.thing),
                Doors::AsEarned | Doors::Without(_) => door.lock.is_some_and(|colour| state.keys[colour] > 0),
            };
            // A door that has shut on him does not hold him.
            !is_opened && thing.is_wall(state) && !thing.home.overlaps(body)
        };
        let feet = chart.nearest(hero.feet.standing_cell());
        let mut reach = Self {
            flood: Flood::new(chart),
            shut: chart.shut(is_shut),
            keys: PerColour::default(),
            extent: CellRect::spanning(feet, feet),
            gets_below: false,
        };
        for (colour, held) in state.keys.iter() {
            reach.keys[colour] = held.into();
        }
        reach.put(chart, hero.feet, hero.rising_speed(&stage.tuning));
        reach.put(chart, hero.respawn, Fx::ZERO);

        let mut effects: Vec<_> = effects(&chart.things, state, doors).into_iter().map(Some).collect();
        budget.spend_cells(chart.bounds.area() / 64 + (effects.len() + chart.doors.len()) as u64)?;
        let touching = |thing: ThingId| chart.clip(chart.feet_touching(stage.thing(thing).home).cells());
        let zones = effects.iter().flatten().map(|(thing, _)| touching(*thing)).enumerate();
        let zones = zones.filter(|(_, cells)| cells.area() > 0).map(|(index, cells)| (index, cells.pixels().into()));
        let sectors = Sectors::new(stage.level.size(), zones.collect());
        let mut examined = 0;
        loop {
            reach.flood.spread(chart, &reach.shut, budget, |_| false)?;
            // Each cell is examined once, so a chain of doors costs no more than as many side by side.
            let mut touched = Vec::new();
            for cell in reach.flood.cells_from(chart, examined) {
                let mut looks = 1;
                sectors.near(cell.rect().into(), |index| {
                    looks += 1;
                    touched.extend(
                        effects[index]
                            .take_if(|(thing, _)| chart.has_no_ceiling_before(cell, stage.thing(*thing).home)),
                    );
                });
                reach.extent = reach.extent.pixels().union(cell.rect()).cells();
                examined += 1;
                budget.spend_cells(looks)?;
            }
            if touched.is_empty() {
                return Ok(reach);
            }
            for (_, effect) in touched {
                reach.apply(chart, effect, doors, budget)?;
            }
        }
    }

    fn put(&mut self, chart: &Chart, feet: Vec2, rising: Fx) {
        self.gets_below |= feet.standing_cell().row >= chart.bounds.bottom;
        self.flood.start(chart, feet, rising);
    }

    fn apply(&mut self, chart: &Chart, effect: Effect, doors: Doors, budget: &mut Budget) -> Result<(), OutOfBudget> {
        match effect {
            Effect::PutsHim(to) => self.put(chart, to, Fx::ZERO),
            Effect::GivesKey(colour) => {
                self.keys[colour] += 1;
                if self.keys[colour] == 1 && !matches!(doors, Doors::Unlocked(_)) {
                    for door in (0..chart.doors.len()).filter(|door| chart.doors[*door].lock == Some(colour)) {
                        self.open(chart, door, budget)?;
                    }
                }
            }
            Effect::Works(linked) => {
                for door in linked.iter().filter_map(|thing| chart.door_of(*thing)) {
                    self.open(chart, door, budget)?;
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, chart: &Chart, door: usize, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let beside = chart.doors[door].cells.grown(1, 1);
        if self.shut.open(door) {
            for cell in beside.rim().filter(|cell| chart.bounds.contains(*cell)) {
                self.flood.revisit(chart, cell);
            }
        }
        budget.spend_cells((beside.columns() + beside.rows()) as u64)
    }

    pub fn has(&self, chart: &Chart, cell: Cell) -> bool {
        self.flood.has(chart.number_of(chart.nearest(cell)))
    }

    pub fn touches(&self, chart: &Chart, area: Area) -> bool {
        let is_touched = match chart.large_cells_touching(area) {
            Some(cells) => cells.within(self.extent).area() > 0,
            None => chart.cells_touching(area).any(|cell| self.has(chart, cell)),
        };
        is_touched || self.gets_below && area.cells().bottom >= chart.bounds.bottom - chart.tuning.body.y.line() - 1
    }

    pub fn cells<'a>(&'a self, chart: &'a Chart) -> impl ExactSizeIterator<Item = Cell> {
        self.flood.cells_from(chart, 0)
    }
}
