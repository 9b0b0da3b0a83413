//! Everywhere that the hero might get in one room from one way in, while no door opens. The model of a world is made of these.

use super::bound::Bound;
use super::flights::Flights;
use super::{CellSet, Chart, Reach, ShutDoors};
use crate::sim::platformer::{Gate, Stage, ThingId};
use crate::sim::{Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::{Cell, CellRect, TILE};
use std::sync::Arc;

/// The flights in which he crosses a gate, at each of its cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Crossing(Arc<[Flights]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// By its number among the room's gates.
    Gate(usize, Crossing),
    Feet {
        at: Vec2,
        rising: Fx,
    },
}

#[derive(Debug)]
pub struct Outing {
    pub cells: CellSet,
    /// Of the things that can change where he gets or end the level, those that he might touch. In order.
    pub touched: Vec<ThingId>,
    /// The gates that he might leave by.
    pub crossings: Vec<(usize, Crossing)>,
    gets_below: bool,
}

impl Crossing {
    /// What covers both, or `None` if this one already does.
    pub fn widened(&self, other: &Self) -> Option<Self> {
        let grows = |(own, other): (&Flights, &Flights)| own.clone().admit_all(*other, |bound| bound);
        let both = |(own, other): (&Flights, &Flights)| {
            let mut both = *own;
            both.admit_all(*other, |bound| bound);
            both
        };
        let pairs = || self.0.iter().zip(other.0.iter());
        pairs().any(grows).then(|| Self(pairs().map(both).collect()))
    }

    /// For a room where he moves by other rules, so that all he brings is his speed, which is at most `rising`.
    pub fn at_speed(&self, chart: &Chart, rising: Fx) -> Self {
        let speed = rising.max(chart.abilities.take_offs.strongest());
        let slack = chart.envelope.launch(speed).map(|slack| slack + TILE + 2);
        let any = Flights::either_way(Bound::of(slack));
        Self(self.0.iter().map(|flights| if flights.is_empty() { *flights } else { any }).collect())
    }
}

impl Origin {
    pub fn standing(at: Vec2) -> Self {
        Self::Feet { at, rising: Fx::ZERO }
    }
}

impl Outing {
    /// It goes on with `reach`, which is new or that of an outing from a narrower origin.
    pub fn new(
        chart: &Chart,
        stage: &Stage,
        gates: &[Gate],
        origin: &Origin,
        reach: &mut Reach,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        reach.come_from(chart, gates, origin);
        reach.wander(chart, stage, budget)?;
        let mut cells = CellSet::new(chart.bounds);
        cells.extend(reach.cells());

        let things = &chart.things;
        let mut touched: Vec<_> = (things.keys.iter().map(|(key, _)| *key))
            .chain(things.switches.iter().map(|switch| switch.thing))
            .chain(things.fragments.iter().copied())
            .chain(things.abilities.iter().map(|(ability, _)| *ability))
            .chain(things.exits.iter().map(|exit| exit.thing))
            .chain(things.passages.iter().map(|passage| passage.thing))
            .chain(things.checkpoints.iter().map(|(checkpoint, _)| *checkpoint))
            .chain(chart.doors.iter().map(|door| door.thing))
            .collect();
        budget.spend_cells(touched.len() as u64 * 8)?;
        touched.retain(|thing| reach.touches(chart, stage.thing(*thing).zone));
        touched.sort_unstable();

        let crossing = |(number, gate): (usize, &Gate)| {
            let slack = || gate.cells.iter().map(|cell| reach.flood.leaving(chart, cell, gate.edge));
            slack().any(|flights| !flights.is_empty()).then(|| (number, Crossing(slack().collect())))
        };
        let crossings = gates.iter().enumerate().filter_map(crossing).collect();
        Ok(Self { cells, touched, crossings, gets_below: reach.gets_below })
    }

    /// Whether he might get from `feet` to one of `cells`. It is quicker than a whole outing.
    pub fn gets_to(
        chart: &Chart,
        shut: &ShutDoors,
        feet: Vec2,
        cells: CellRect,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        let origin = Origin::standing(feet);
        let mut reach = Reach::before(chart, &[], shut, &origin);
        reach.come_from(chart, &[], &origin);
        reach.flood.spread(chart, shut, budget, |reached| cells.contains(reached))
    }
}

impl Reach {
    /// Nothing yet, for an outing from `origin`.
    pub fn before(chart: &Chart, gates: &[Gate], shut: &ShutDoors, origin: &Origin) -> Self {
        let near = match origin {
            Origin::Feet { at, .. } => at.standing_cell(),
            Origin::Gate(number, _) => gates[*number].cells.corner(),
        };
        Self::empty(chart, shut.clone(), near)
    }

    pub fn is_with(&self, shut: &ShutDoors) -> bool {
        self.shut == *shut
    }

    fn come_from(&mut self, chart: &Chart, gates: &[Gate], origin: &Origin) {
        match origin {
            Origin::Feet { at, rising } => self.put(chart, *at, *rising),
            Origin::Gate(number, Crossing(crossing)) => {
                for (cell, flights) in gates[*number].cells.iter().zip(crossing.iter()) {
                    if !flights.is_empty() && chart.is_open(cell, &self.shut) {
                        self.flood.come_in(chart, cell, *flights);
                    }
                }
            }
        }
    }

    /// All the cells of `outings` together. It knows where he gets, but not with how much slack.
    pub fn of_outings<'a>(chart: &Chart, shut: ShutDoors, outings: impl Iterator<Item = &'a Outing>) -> Self {
        let mut cells = CellSet::new(chart.bounds);
        let mut reach = Self::empty(chart, shut, Cell::default());
        for outing in outings {
            cells.include(&outing.cells);
            reach.gets_below |= outing.gets_below;
        }
        for cell in cells.iter() {
            reach.flood.pass_through(chart, cell);
        }
        reach.extent = chart.bounds;
        reach
    }
}
