//! Why a level cannot be beaten, if the generous model can tell.

use super::abilities::Flight;
use super::prospects::Prospects;
use super::{CellSet, Chart, Doors, Flags, Reach};
use crate::game::Exits;
use crate::sim::platformer::{Goal, Stage, Thing, ThingId};
use crate::sim::{Area, Fx, Outcome, TICKS_PER_SECOND};
use crate::solver::budget::OutOfBudget;
use crate::solver::{Budget, Failure};
use foothold_shared::{Cell, Kind};

/// What is cut off, and the thing that it concerns.
pub type Cause<'a> = (String, Option<&'a Thing>);

/// A stage and its chart, for asking what can be reached and why not.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub chart: &'a Chart,
    pub stage: &'a Stage,
    /// The wins that count.
    pub exits: &'a Exits,
}

pub fn obstacle(inquiry: Inquiry, reach: &Reach, budget: &mut Budget) -> Result<Option<Failure>, OutOfBudget> {
    let stage = inquiry.stage;
    if stage.start().outcome() != Outcome::Playing {
        let start = stage.things().iter().find(|thing| thing.kind == Kind::Start);
        let reason = if start.is_some() { "the start is inside a wall" } else { "the level has no start" };
        return Ok(Some(Failure { reason: reason.into(), target: start.map(cell_of), ..Failure::default() }));
    }
    let cause = match inquiry.unmet(reach, budget)? {
        None if !inquiry.reaches_exit(reach) => Some(inquiry.why_no_exit(reach, budget)?),
        None => inquiry.too_far(),
        unmet => unmet,
    };
    Ok(cause.map(|cause| inquiry.failure(reach, cause)))
}

fn cell_of(thing: &Thing) -> Cell {
    thing.home.feet().standing_cell()
}

impl<'a> Inquiry<'a> {
    pub fn reach(self, doors: Doors, budget: &mut Budget) -> Result<Reach, OutOfBudget> {
        Reach::from(self.chart, self.stage, &self.stage.start(), doors, budget)
    }

    pub fn might_win(self, reach: &Reach, budget: &mut Budget) -> Result<bool, OutOfBudget> {
        Ok(self.reaches_exit(reach) && self.unmet(reach, budget)?.is_none())
    }

    pub fn failure(self, reach: &Reach, (reason, thing): Cause) -> Failure {
        let chart = self.chart;
        let target = thing.map(cell_of);
        let mut area = CellSet::new(chart.bounds);
        area.extend(reach.cells());
        let footholds = reach.cells().filter(|cell| chart.is_foothold(*cell));
        let stopped = target.and_then(|target| {
            footholds.min_by_key(|cell| (cell.column - target.column).abs() + (cell.row - target.row).abs())
        });
        Failure { reason, room: None, target, stopped, area }
    }

    fn each(self, things: &'a [ThingId]) -> impl Iterator<Item = &'a Thing> {
        things.iter().map(|thing| self.stage.thing(*thing))
    }

    fn reaches_exit(self, reach: &Reach) -> bool {
        let ends_by_itself = !self.stage.goal.portal && self.stage.goal.exists() && self.exits.counts(None);
        ends_by_itself || self.portals().any(|exit| reach.touches(self.chart, exit.home))
    }

    /// Those that count.
    fn portals(self) -> impl Iterator<Item = &'a Thing> {
        let counted = self.chart.things.exits.iter().filter(move |exit| self.exits.counts(exit.leads_to));
        counted.map(move |exit| self.stage.thing(exit.thing))
    }

    /// A part of the goal, other than the portal, that cannot be done.
    fn unmet(self, reach: &Reach, budget: &mut Budget) -> Result<Option<Cause<'a>>, OutOfBudget> {
        let Self { chart, stage, .. } = self;
        let Goal { foes, fragments, coins, portal: _, time_limit: _ } = stage.goal;
        let name = |thing: &Thing| thing.kind.label().to_lowercase();
        let cut_off = |thing: &'a Thing| {
            let Cell { column, row } = cell_of(thing);
            (format!("nothing reaches the {} at {column}, {row}", name(thing)), Some(thing))
        };
        let mut needed = self.each(&chart.things.fragments).filter(|_| fragments.is_some());
        if let Some(fragment) = needed.find(|fragment| !reach.touches(chart, fragment.home)) {
            return Ok(Some(cut_off(fragment)));
        }
        if foes.is_none() && coins == 0 {
            return Ok(None);
        }
        let Prospects { hits, most_coins, missed_coins } = Prospects::of(chart, stage, reach, budget)?;
        let survivor = chart.foes.iter().zip(hits).find(|(foe, is_hit)| foes.is_some() && !foe.may_fall_out && !is_hit);
        Ok(match survivor.map(|(foe, _)| (foe, stage.thing(foe.thing))) {
            Some((foe, thing)) if stage.tuning.guns.is_none() && !foe.can_be_stomped => {
                Some((format!("without guns, nothing can defeat a {}", name(thing)), Some(thing)))
            }
            Some((_, thing)) => Some(cut_off(thing)),
            None => (most_coins < coins.into()).then(|| {
                let reason = format!("the goal asks for {coins} of the coins, but at most {most_coins} can be taken");
                (reason, missed_coins.map(|missed| stage.thing(missed.thing)))
            }),
        })
    }

    fn why_no_exit(self, reach: &Reach, budget: &mut Budget) -> Result<Cause<'a>, OutOfBudget> {
        let Self { chart, stage, .. } = self;
        let Some(exit) = self.portals().next() else {
            let back = chart.things.exits.first().map(|exit| stage.thing(exit.thing));
            return Ok((
                if back.is_some() { "no portal leads onward" } else { "the level has no portal" }.into(),
                back,
            ));
        };
        let mut shut = chart.doors.iter().enumerate().filter(|(index, _)| reach.shut.contains(*index));
        if let Some((_, door)) = shut.find(|(_, door)| reach.touches(chart, stage.thing(door.thing).zone)) {
            let unlocked = self.reach(Doors::AllOpen, budget)?;
            if self.reaches_exit(&unlocked) {
                let keys =
                    chart.things.keys.iter().filter(|(_, colour)| door.lock == Some(*colour)).map(|(key, _)| *key);
                let switches = chart.things.switches.iter().filter(|switch| switch.works.contains(&door.thing));
                let openers = keys.chain(switches.map(|switch| switch.thing)).map(|opener| stage.thing(opener));
                let name = door.lock.map_or("switch".into(), |colour| format!("{} key", colour.name()));
                return Ok(match openers.max_by_key(|opener| unlocked.touches(chart, opener.home)) {
                    None => (format!("there is no {name} for the door"), Some(stage.thing(door.thing))),
                    Some(opener) if !unlocked.touches(chart, opener.home) => {
                        (format!("nothing reaches the {name}"), Some(opener))
                    }
                    Some(opener) if reach.shut.count() == 1 => {
                        (format!("the {name} is behind its own door"), Some(opener))
                    }
                    Some(opener) => (format!("the {name} is behind a door that cannot be opened"), Some(opener)),
                });
            }
        }
        let is_walled_in = self.is_walled_in(reach, exit.home, budget)?;
        let portal = if *self.exits == Exits::All { "portal" } else { "onward portal" };
        let reason = if is_walled_in {
            format!("the {portal} is walled off")
        } else {
            format!("nothing reaches the {portal}'s ledge")
        };
        Ok((reason, Some(exit)))
    }

    /// Whether even a hero who could fly would not get to `area`.
    fn is_walled_in(self, reach: &Reach, area: Area, budget: &mut Budget) -> Result<bool, OutOfBudget> {
        let mut seen = CellSet::new(self.chart.bounds);
        let mut waiting = self.chart.cells_meeting(area);
        while let Some(cell) = waiting.pop() {
            if self.chart.flags(cell).contains(Flags::OPEN) && seen.insert(cell) {
                if reach.has(self.chart, cell) {
                    return Ok(false);
                }
                budget.spend_cells(1)?;
                waiting.extend(cell.sides());
            }
        }
        Ok(true)
    }

    /// A time limit that even a straight run at top speed would miss.
    fn too_far(self) -> Option<Cause<'a>> {
        let Self { chart, stage, .. } = self;
        let limit = stage.goal.time_limit.filter(|_| stage.goal.portal && chart.is_plain)?;
        let flight = &chart.abilities.flight;
        // Only what moves him sideways counts, and `fastest` covers the speed and the bursts.
        let Flight { shift, speed: _, bursts: _, air_jumps: _, grace: _, step: _, steps_up_slopes: _ } = *flight;
        let start = stage.start().hero.feet.x;
        let distance =
            |exit: &Thing| (exit.home.left - start).max(start - exit.home.right) - stage.tuning.body.x - Fx::TILE;
        let exit = self.portals().min_by_key(|exit| distance(exit))?;
        // A shift round a corner is free, and there can be a corner at every column.
        let least = distance(exit).scaled((Fx::TILE - shift).0.into(), Fx::TILE.0.into()).0 / flight.fastest().0.max(1);
        (i64::from(least) > limit.into()).then(|| {
            let seconds = least / TICKS_PER_SECOND;
            (format!("the portal is over {seconds} s away, which is more than the time limit"), Some(exit))
        })
    }
}
