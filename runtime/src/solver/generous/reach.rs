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
    pub(super) extent: CellRect,
    /// He may be put down below the chart, where he lives for the rest of that tick.
    pub(super) gets_below: bool,
}

/// The things that can still do something in `state`.
fn effects<'a>(things: &'a Things, state: &State, doors: Doors) -> Vec<(ThingId, Effect<'a>)> {
    // Passages and abilities take him to another stage, so they are for the model of his world to follow.
    let Things {
        teleporters: _,
        checkpoints: _,
        keys,
        switches,
        items: _,
        fragments: _,
        coins: _,
        exits: _,
        passages: _,
        abilities: _,
    } = things;
    let is_useless =
        |key: &ThingId| state.is_spent(*key) || matches!(doors, Doors::Without(useless) if useless.contains(key));
    let keys = keys.iter().filter(|(key, _)| !is_useless(key)).map(|(key, colour)| (*key, Effect::GivesKey(*colour)));
    let switches = switches.iter().filter(|switch| !(switch.once && state.is_spent(switch.thing)));
    placings(things).chain(keys).chain(switches.map(|switch| (switch.thing, Effect::Works(&switch.works)))).collect()
}

fn placings<'a>(things: &Things) -> impl Iterator<Item = (ThingId, Effect<'a>)> {
    things.teleporters.iter().chain(&things.checkpoints).map(|(thing, to)| (*thing, Effect::PutsHim(*to)))
}

impl Reach {
    /// He is nowhere yet.
    pub(super) fn empty(chart: &Chart, shut: ShutDoors, near: Cell) -> Self {
        let near = chart.nearest(near);
        let extent = CellRect::spanning(near, near);
        Self { flood: Flood::new(chart), shut, keys: PerColour::default(), extent, gets_below: false }
    }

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
        let mut reach = Self::empty(chart, chart.shut(is_shut), hero.feet.standing_cell());
        for (colour, held) in state.keys.iter() {
            reach.keys[colour] = held.into();
        }
        reach.put(chart, hero.feet, hero.rising_speed(&stage.tuning));
        reach.put(chart, hero.respawn, Fx::ZERO);

        reach.grow(chart, stage, effects(&chart.things, state, doors), doors, budget)?;
        Ok(reach)
    }

    /// Follows him from where he has been put, while no door opens.
    pub(super) fn wander(&mut self, chart: &Chart, stage: &Stage, budget: &mut Budget) -> Result<(), OutOfBudget> {
        self.grow(chart, stage, placings(&chart.things).collect(), Doors::Unlocked(&[]), budget)
    }

    fn grow(
        &mut self,
        chart: &Chart,
        stage: &Stage,
        effects: Vec<(ThingId, Effect)>,
        doors: Doors,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let mut effects: Vec<_> = effects.into_iter().map(Some).collect();
        budget.spend_cells(chart.bounds.area() / 64 + (effects.len() + chart.doors.len()) as u64)?;
        let touching = |thing: ThingId| chart.clip(chart.feet_touching(stage.thing(thing).home).cells());
        let zones = effects.iter().flatten().map(|(thing, _)| touching(*thing)).enumerate();
        let zones = zones.filter(|(_, cells)| cells.area() > 0).map(|(index, cells)| (index, cells.pixels().into()));
        let sectors = Sectors::new(stage.level.size(), zones.collect());
        let mut examined = 0;
        loop {
            self.flood.spread(chart, &self.shut, budget, |_| false)?;
            // Each cell is examined once, so a chain of doors costs no more than as many side by side.
            let mut touched = Vec::new();
            for cell in self.flood.cells_from(examined) {
                let mut looks = 1;
                sectors.near(cell.rect().into(), |index| {
                    looks += 1;
                    touched.extend(
                        effects[index]
                            .take_if(|(thing, _)| chart.has_no_ceiling_before(cell, stage.thing(*thing).home)),
                    );
                });
                self.extent = self.extent.union(CellRect::spanning(cell, cell));
                examined += 1;
                budget.spend_cells(looks)?;
            }
            if touched.is_empty() {
                return Ok(());
            }
            for (_, effect) in touched {
                self.apply(chart, effect, doors, budget)?;
            }
        }
    }

    pub(super) fn put(&mut self, chart: &Chart, feet: Vec2, rising: Fx) {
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

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.flood.cells_from(0)
    }
}
