//! Chooses errands one after another, and backs up when one has shut off the rest.

use super::Style;
use super::errand::{Errand, Purpose};
use super::guide::{Distance, Faith, Guide};
use super::leg::{self, Ending};
use super::moves::Player;
use crate::sim::platformer::{Stage, State, ThingId};
use crate::sim::{Input, Outcome, Replay, Rng};
use crate::solver::generous::{Chart, Reach};
use crate::solver::{Budget, CellSet, Failure};
use foothold_shared::{Cell, Kind};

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
    explored: CellSet,
    /// The failed leg that came after the most errands: their number, where it stopped, and what it was for.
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
    pub fn new(stage: &'a Stage, chart: &'a Chart, reach: &'a Reach) -> Self {
        Self { stage, chart, reach, explored: CellSet::new(chart.bounds), farthest: None }
    }

    pub fn into_failure(self) -> Failure {
        let thing = self.farthest.and_then(|(_, _, thing)| thing).map(|id| self.stage.thing(id));
        let what = thing.map_or("goal".into(), |thing| thing.kind.label().to_lowercase());
        Failure {
            reason: format!("the search found no way to the {what} in time"),
            target: thing.map(|thing| thing.home.feet().standing_cell()),
            stopped: self.farthest.map(|(_, cell, _)| cell),
            area: self.explored,
        }
    }

    /// Inputs that win, if this round's style finds any.
    pub fn attempt(&mut self, round: u32, budget: &mut Budget) -> Option<Replay> {
        let first = Milestone { state: self.stage.start(), inputs: Vec::new(), purpose: Purpose::Goal, got: None };
        let style = Style::of_round(round, self.stage.goal.time_limit.is_some());
        let mut attempt = Attempt { style, rng: Rng(round.into()), chain: vec![first], shunned: Vec::new() };
        let (mut setbacks, mut urgent) = (0, None);
        while let Some(here) = attempt.chain.last().map(|milestone| milestone.state.clone()) {
            if here.outcome() == Outcome::Won {
                return Some(
                    attempt.chain.iter().flat_map(|milestone| &milestone.inputs).map(|input| input.alone()).collect(),
                );
            }
            let errands = urgent.take().map_or_else(|| self.errands(&mut attempt, &here), |errand| vec![errand]);
            match self.advance(&attempt, &here, &errands, budget) {
                Some(milestone) => attempt.chain.push(milestone),
                None if setbacks < MOST_SETBACKS && budget.spend(1) => {
                    setbacks += 1;
                    urgent = self.back_up(&mut attempt, &errands, budget);
                }
                None => break,
            }
        }
        None
    }

    /// What could be done next, most promising first.
    fn errands(&self, attempt: &mut Attempt, here: &State) -> Vec<Errand> {
        use Purpose::*;
        let goal = if self.stage.goal.opens_portals(here) { Exit } else { Goal };
        let order = if attempt.style.is_thorough {
            [Keys, Starters, Switches, goal, Doors, Again]
        } else {
            [Starters, goal, Keys, Switches, Doors, Again]
        };
        let throws_back = attempt.chain.iter().filter(|milestone| milestone.purpose == Again).count();
        let last = attempt.chain.last().and_then(|milestone| milestone.got);
        let mut errands = Vec::new();
        for purpose in order.into_iter().filter(|purpose| *purpose != Again || throws_back < MOST_THROWS_BACK) {
            let mut errand = Errand::new(purpose, self.stage, self.chart, here);
            errand.things.retain(|thing| !attempt.shunned.contains(thing) && Some(*thing) != last);
            if attempt.style.shuffles && errand.things.len() > 1 && attempt.rng.below(3) == 0 {
                errands.push(Errand { purpose, things: attempt.rng.pick(&errand.things).into_iter().collect() });
            }
            if !errand.things.is_empty() || errand.wants_coins(self.stage, here) {
                errands.push(errand);
            }
        }
        errands
    }

    fn guide(&self, errand: &Errand, here: &State, faith: Faith, budget: &mut Budget) -> Option<Guide<'a>> {
        if !budget.spend(0) {
            return None;
        }
        let targets = errand.targets(self.stage, self.chart, here);
        let mut guide = Guide::new(self.stage, self.chart, self.reach, here, faith, &targets);
        let has_way = guide.distance(here, Distance::MAX, budget).is_some();
        (budget.spend(std::mem::take(&mut guide.work) + targets.len() as u64 / 4) && has_way).then_some(guide)
    }

    /// Does the first errand that it can, trying first those that any player could.
    fn advance(
        &mut self,
        attempt: &Attempt,
        here: &State,
        errands: &[Errand],
        budget: &mut Budget,
    ) -> Option<Milestone> {
        let (stage, mut tries) = (self.stage, 0);
        for (faith, errand) in [Faith::Plain, Faith::Daring, Faith::Blind]
            .into_iter()
            .flat_map(|faith| errands.iter().map(move |errand| (faith, errand)))
        {
            let Some(mut guide) = self.guide(errand, here, faith, budget) else { continue };
            let wants_coins = errand.wants_coins(stage, here);
            let shoots_foes = attempt.style.clears_the_way || wants_coins || stage.goal.foes_left(here) > 0;
            let shoots_chests =
                wants_coins && errand.things.iter().any(|thing| stage.thing(*thing).kind == Kind::Chest);
            let player = Player { stage, chart: self.chart, style: attempt.style, shoots_foes, shoots_chests };
            match leg::run(player, here, errand, &mut guide, &mut self.explored, budget) {
                Ending::Arrived { state, inputs, got } => {
                    return Some(Milestone { state: *state, inputs, purpose: errand.purpose, got });
                }
                Ending::GaveUp(cell) => {
                    let apart =
                        |thing: &ThingId| (stage.thing(*thing).home.centre() - cell.feet().into()).length_squared();
                    if self.farthest.is_none_or(|(most, ..)| attempt.chain.len() > most) {
                        self.farthest =
                            Some((attempt.chain.len(), cell, errand.things.iter().copied().min_by_key(apart)));
                    }
                }
            }
            tries += 1;
            if tries == TRIES + u32::from(errands.len() > 1) || !budget.spend(1) {
                break;
            }
        }
        None
    }

    /// Goes back to the last milestone with a plain way to what is now out of reach, and returns that as the next errand.
    /// If there is none, it goes back to before the last door or switch, and shuns it. An empty chain ends the attempt.
    fn back_up(&self, attempt: &mut Attempt, failed: &[Errand], budget: &mut Budget) -> Option<Errand> {
        attempt
            .chain
            .pop()
            .filter(|last| matches!(last.purpose, Purpose::Doors | Purpose::Switches | Purpose::Starters))
            .inspect(|last| attempt.shunned.extend(last.got));
        let missed = || {
            failed.iter().filter(|errand| matches!(errand.purpose, Purpose::Goal | Purpose::Keys | Purpose::Switches))
        };
        let mut step = 1;
        let mut index = attempt.chain.len().checked_sub(1)?;
        loop {
            let state = &attempt.chain[index].state;
            if let Some(errand) = missed().find(|errand| self.guide(errand, state, Faith::Plain, budget).is_some()) {
                attempt.chain.truncate(index + 1);
                attempt.shunned.clear();
                return Some(errand.clone());
            }
            if index == 0 {
                break;
            }
            (index, step) = (index.saturating_sub(step), step * 2);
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
