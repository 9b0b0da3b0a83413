//! The platformer's verdicts and marks: a search for a win, and a model that lets the hero do more than he really can.

use super::generous::{self, Chart, Doors, Reach};
use super::search::{self, Planner};
use super::{Budget, Failure, Mark, Verdict, marks};
use crate::sim::platformer::{Stage, State};
use crate::sim::{Proof, Replay};
use std::cell::OnceCell;

/// The chart and the guides cost about 30 bytes a cell; this keeps them under half a gigabyte.
const MOST_CELLS: u64 = 16 << 20;

/// Answers questions about one stage, and keeps what they share.
#[derive(Debug)]
pub struct Solver<'a> {
    stage: &'a Stage,
    model: OnceCell<Option<(Chart, Reach)>>,
}

impl<'a> Solver<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, model: OnceCell::new() }
    }

    fn model(&self) -> Option<&(Chart, Reach)> {
        let build = || {
            let chart = Chart::new(self.stage);
            let reach = Reach::from(&chart, self.stage, &self.stage.start(), Doors::AsEarned);
            (chart, reach)
        };
        self.model.get_or_init(|| (self.stage.level.cells().area() <= MOST_CELLS).then(build)).as_ref()
    }

    /// As [`super::Solver::verdict`].
    pub fn verdict<'r>(&self, known: impl IntoIterator<Item = &'r Replay>, budget: &mut Budget) -> Verdict {
        Verdict::without_search(self.stage, known).unwrap_or_else(|| self.search(budget))
    }

    pub(super) fn search(&self, budget: &mut Budget) -> Verdict {
        let stage = self.stage;
        let Some((chart, reach)) = self.model() else {
            return Verdict::Unknown(Failure {
                reason: "a level of over 16 million cells is not searched; win it in a playtest".into(),
                ..Failure::default()
            });
        };
        if let Some(failure) = generous::obstacle(chart, stage, reach) {
            return Verdict::Unbeatable(failure);
        }
        let mut planner = Planner::new(stage, chart, reach);
        for round in 0.. {
            if let Some(proof) = planner.attempt(round, budget).and_then(|replay| Proof::of(stage, &replay)) {
                return Verdict::Beatable(proof);
            }
            // These proofs take many floods, so they wait until the first attempt has failed.
            let mut about_keys = || {
                generous::one_way_trip(chart, stage, reach, budget)
                    .or_else(|| generous::key_shortage(chart, stage, budget))
            };
            if let Some(failure) = (round == 0).then(&mut about_keys).flatten() {
                return Verdict::Unbeatable(failure);
            }
            if !budget.spend(1) {
                break;
            }
        }
        Verdict::Unknown(planner.into_failure())
    }

    /// Items out of reach, checkpoints from which the level cannot be won, and traps. Each mark is certain.
    pub fn marks(&self, route: Option<&Replay>, budget: &mut Budget) -> Vec<Mark> {
        self.model().map_or_else(Vec::new, |(chart, reach)| marks::find(self.stage, chart, reach, route, budget))
    }

    /// Whether the generous model allows the hero to be where he is in `state`. It must, for every state of real play.
    pub fn allows(&self, state: &State) -> bool {
        !state.hero.is_alive()
            || self.model().is_none_or(|(chart, reach)| reach.has(chart, state.hero.feet.standing_cell()))
    }

    /// Lets the search wander for `budget`, and shows `watch` every state that it comes to.
    pub fn wander(&self, budget: &mut Budget, watch: impl FnMut(&State)) {
        if let Some((chart, _)) = self.model() {
            search::wander(self.stage, chart, vec![self.stage.start()], budget, watch);
        }
    }
}
