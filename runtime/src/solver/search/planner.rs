//! Chooses objectives one after another, and backs up when one has shut off the rest.

use super::Style;
use super::heuristic::{Distance, Heuristic, Optimism};
use super::leg::{self, Ending, Stay};
use super::moves::Pilot;
use super::objective::{Objective, Purpose};
use crate::game::Brief;
use crate::sim::platformer::{Carried, Stage, State, ThingId};
use crate::sim::{Input, Outcome, Replay, Rng};
use crate::solver::generous::{Chart, Reach};
use crate::solver::{Budget, CellSet, Failure};
use foothold_shared::Cell;

const MOST_SETBACKS: u32 = 24;
/// Legs that may fail from one place before the planner backs up from it.
const TRIES: u32 = 2;
/// Switches are thrown back at most this often in one attempt.
const MOST_THROWS_BACK: usize = 12;

#[derive(Debug)]
pub struct Planner<'a> {
    stage: &'a Stage,
    chart: &'a Chart,
    reach: &'a Reach,
    brief: &'a Brief<Carried>,
    explored: CellSet,
    /// The failed leg that came after the most objectives: their number, where it stopped, and what it was for.
    farthest: Option<(usize, Cell, Option<ThingId>)>,
}

/// The end of a leg.
struct Milestone {
    state: State,
    inputs: Vec<Input>,
    purpose: Purpose,
    got: Option<ThingId>,
}

/// One try at the whole level.
struct Attempt {
    style: Style,
    rng: Rng,
    chain: Vec<Milestone>,
    /// Doors and switches that led nowhere.
    shunned: Vec<ThingId>,
}

impl<'a> Planner<'a> {
    pub fn new(stage: &'a Stage, chart: &'a Chart, reach: &'a Reach, brief: &'a Brief<Carried>) -> Self {
        Self { stage, chart, reach, brief, explored: CellSet::new(chart.bounds), farthest: None }
    }

    pub fn into_failure(self) -> Failure {
        let thing = self.farthest.and_then(|(_, _, thing)| thing).map(|id| self.stage.thing(id));
        let what = thing.map_or("goal".into(), |thing| thing.kind.label().to_lowercase());
        Failure {
            reason: format!("the search found no way to the {what} in time"),
            room: None,
            target: thing.map(|thing| thing.home.feet().standing_cell()),
            stopped: self.farthest.map(|(_, cell, _)| cell),
            area: self.explored,
        }
    }

    /// Inputs that win, if this round's style finds any.
    pub async fn attempt(&mut self, round: u32, budget: &mut Budget<'_>) -> Option<Replay> {
        let state = self.stage.start_carrying(self.brief.carry);
        let first = Milestone { state, inputs: Vec::new(), purpose: Purpose::Goal, got: None };
        let style = Style::of_round(round, self.stage.goal.time_limit.is_some());
        let mut attempt = Attempt { style, rng: Rng(round.into()), chain: vec![first], shunned: Vec::new() };
        let mut setbacks = 0;
        let mut urgent = None;
        while let Some(here) = attempt.chain.last().map(|milestone| milestone.state.clone()) {
            if here.outcome() == Outcome::Won {
                return Some(
                    attempt.chain.iter().flat_map(|milestone| &milestone.inputs).map(|input| input.alone()).collect(),
                );
            }
            let objectives =
                urgent.take().map_or_else(|| self.objectives(&mut attempt, &here), |objective| vec![objective]);
            match self.advance(&attempt, &here, &objectives, budget).await {
                Some(milestone) => attempt.chain.push(milestone),
                None if setbacks < MOST_SETBACKS && budget.spend(1) => {
                    setbacks += 1;
                    urgent = self.back_up(&mut attempt, &objectives, budget);
                }
                None => break,
            }
        }
        None
    }

    /// What could be done next, most promising first.
    fn objectives(&self, attempt: &mut Attempt, here: &State) -> Vec<Objective> {
        use Purpose::*;
        let goal = if self.stage.goal.opens_portals(here) { Exit } else { Goal };
        let order = if attempt.style.is_thorough {
            [Keys, Starters, Switches, goal, Doors, Again]
        } else {
            [Starters, goal, Keys, Switches, Doors, Again]
        };
        let throws_back = attempt.chain.iter().filter(|milestone| milestone.purpose == Again).count();
        let last = attempt.chain.last().and_then(|milestone| milestone.got);
        let mut objectives = Vec::new();
        for purpose in order.into_iter().filter(|purpose| *purpose != Again || throws_back < MOST_THROWS_BACK) {
            let mut objective = Objective::new(purpose, self.stage, self.chart, here, &self.brief.exits);
            objective.things.retain(|thing| !attempt.shunned.contains(thing) && Some(*thing) != last);
            if attempt.style.shuffles && objective.things.len() > 1 && attempt.rng.below(3) == 0 {
                objectives.push(Objective::of(purpose, attempt.rng.pick(&objective.things).into_iter().collect()));
            }
            if !objective.things.is_empty() || objective.wants_coins(self.stage, here) {
                objectives.push(objective);
            }
        }
        objectives
    }

    fn heuristic(
        &self,
        objective: &Objective,
        here: &State,
        optimism: Optimism,
        budget: &mut Budget,
    ) -> Option<Heuristic<'a>> {
        if !budget.spend(0) {
            return None;
        }
        let targets = objective.targets(self.stage, self.chart, here);
        let mut heuristic = Heuristic::new(self.stage, self.chart, Some(self.reach), here, optimism, &targets);
        let has_way = heuristic.distance(here, Distance::MAX, budget).is_some();
        (budget.spend(std::mem::take(&mut heuristic.work) + targets.len() as u64 / 4) && has_way).then_some(heuristic)
    }

    /// Does the first objective that it can, trying first those that any player could.
    async fn advance(
        &mut self,
        attempt: &Attempt,
        here: &State,
        objectives: &[Objective],
        budget: &mut Budget<'_>,
    ) -> Option<Milestone> {
        let stage = self.stage;
        let mut tries = 0;
        for (optimism, objective) in [Optimism::Plain, Optimism::Daring, Optimism::Blind]
            .into_iter()
            .flat_map(|optimism| objectives.iter().map(move |objective| (optimism, objective)))
        {
            budget.allow_pause().await;
            let Some(mut heuristic) = self.heuristic(objective, here, optimism, budget) else { continue };
            let pilot = Pilot::new(stage, self.chart, attempt.style, objective, here, self.brief);
            match leg::run(pilot, here, objective, &mut heuristic, &mut Stay, &mut self.explored, budget).await {
                Ending::Arrived { state, inputs, got } => {
                    return Some(Milestone { state: *state, inputs, purpose: objective.purpose, got });
                }
                Ending::GaveUp(cell) => {
                    let apart =
                        |thing: &ThingId| (stage.thing(*thing).home.centre() - cell.feet().into()).length_squared();
                    if self.farthest.is_none_or(|(most, ..)| attempt.chain.len() > most) {
                        self.farthest =
                            Some((attempt.chain.len(), cell, objective.things.iter().copied().min_by_key(apart)));
                    }
                }
            }
            tries += 1;
            if tries == TRIES + u32::from(objectives.len() > 1) || !budget.spend(1) {
                break;
            }
        }
        None
    }

    /// Goes back to the last milestone with a plain way to what is now out of reach, and returns that as the next objective.
    /// If there is none, it goes back to before the last door or switch, and shuns it. An empty chain ends the attempt.
    fn back_up(&self, attempt: &mut Attempt, failed: &[Objective], budget: &mut Budget) -> Option<Objective> {
        attempt
            .chain
            .pop()
            .filter(|last| matches!(last.purpose, Purpose::Doors | Purpose::Switches | Purpose::Starters))
            .inspect(|last| attempt.shunned.extend(last.got));
        let missed = || {
            failed
                .iter()
                .filter(|objective| matches!(objective.purpose, Purpose::Goal | Purpose::Keys | Purpose::Switches))
        };
        let mut step = 1;
        let mut index = attempt.chain.len().checked_sub(1)?;
        loop {
            let state = &attempt.chain[index].state;
            if let Some(objective) =
                missed().find(|objective| self.heuristic(objective, state, Optimism::Plain, budget).is_some())
            {
                attempt.chain.truncate(index + 1);
                attempt.shunned.clear();
                return Some(objective.clone());
            }
            if index == 0 {
                break;
            }
            index = index.saturating_sub(step);
            step *= 2;
        }
        if attempt.shunned.is_empty() {
            let door = attempt
                .chain
                .iter()
                .rposition(|milestone| matches!(milestone.purpose, Purpose::Doors | Purpose::Switches));
            attempt.shunned.extend(door.and_then(|door| attempt.chain[door].got));
            attempt.chain.truncate(door.unwrap_or(0));
        }
        None
    }
}
