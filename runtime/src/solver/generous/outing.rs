//! Everywhere that the hero might get in one room from one way in, while no door opens. The model of a world is made of these.

use super::flights::Flights;
use super::flood::bound_of;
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
        let grows = |(own, other): (&Flights, &Flights)| own.clone().admit_all(*other);
        let both = |(own, other): (&Flights, &Flights)| {
            let mut both = *own;
            both.admit_all(*other);
            both
        };
        let pairs = || self.0.iter().zip(other.0.iter());
        pairs().any(grows).then(|| Self(pairs().map(both).collect()))
    }

    /// For a room where he moves by other rules, so that all he brings is his speed, which is at most `rising`.
    pub fn at_speed(&self, chart: &Chart, rising: Fx) -> Self {
        let speed = rising.max(chart.abilities.take_offs.strongest());
        let slack = chart.envelope.launch(speed).map(|slack| slack + TILE + 2);
        let any = Flights::either_way(bound_of(slack));
        Self(self.0.iter().map(|flights| if flights.is_empty() { *flights } else { any }).collect())
    }
}

impl Origin {
    pub fn standing(at: Vec2) -> Self {
        Self::Feet { at, rising: Fx::ZERO }
    }
}

impl Outing {
    pub fn new(
        chart: &Chart,
        stage: &Stage,
        gates: &[Gate],
        shut: &ShutDoors,
        origin: &Origin,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let mut reach = begin(chart, gates, shut, origin);
        reach.wander(chart, stage, budget)?;
        let mut cells = CellSet::new(chart.bounds);
        cells.extend(reach.cells(chart));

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
        begin(chart, &[], shut, &Origin::standing(feet))
            .flood
            .spread(chart, shut, budget, |reached| cells.contains(reached))
    }
}

fn begin(chart: &Chart, gates: &[Gate], shut: &ShutDoors, origin: &Origin) -> Reach {
    match origin {
        Origin::Feet { at, rising } => {
            let mut reach = Reach::empty(chart, shut.clone(), at.standing_cell());
            reach.put(chart, *at, *rising);
            reach
        }
        Origin::Gate(number, Crossing(slack)) => {
            let cells = gates[*number].cells;
            let mut reach = Reach::empty(chart, shut.clone(), cells.corner());
            for (cell, best) in cells.iter().zip(slack.iter()) {
                if !best.is_empty() && chart.is_open(cell, shut) {
                    reach.flood.come_in(chart, cell, *best);
                }
            }
            reach
        }
    }
}

impl Reach {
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
