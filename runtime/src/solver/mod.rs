//! Whether a level can be beaten. `beatable` comes only from a replay that wins in the real simulation, and `unbeatable`
//! only from a model that lets the hero do more than he really can. A search that finds nothing proves nothing.

pub mod arcs;
mod budget;
mod generous;
mod marks;
mod search;

pub use budget::Budget;
pub use generous::CellSet;
pub use marks::{Mark, MarkKind};

use crate::sim::{Proof, Replay, Stage, State};
use foothold_shared::Cell;
use generous::{Chart, Doors, Reach};
use search::Planner;
use std::cell::OnceCell;

/// The chart and the guides cost about 30 bytes a cell; this keeps them under half a gigabyte.
const MOST_CELLS: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub enum Verdict {
    Beatable(Proof),
    Unbeatable(Failure),
    /// The budget ran out.
    Unknown(Failure),
    NoGoal,
}

#[derive(Clone, Debug, Default)]
pub struct Failure {
    pub reason: String,
    /// What is cut off, or what the search was making for.
    pub target: Option<Cell>,
    /// The nearest that the hero gets to it.
    pub stopped: Option<Cell>,
    /// Everywhere that he might get, or everywhere that the search took him.
    pub area: CellSet,
}

impl Verdict {
    /// Its name in reports.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Beatable(_) => "beatable",
            Self::Unbeatable(_) => "unbeatable",
            Self::Unknown(_) => "unknown",
            Self::NoGoal => "no_goal",
        }
    }

    pub fn proof(&self) -> Option<&Proof> {
        if let Self::Beatable(proof) = self { Some(proof) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Unbeatable(failure) | Self::Unknown(failure) = self { Some(failure) } else { None }
    }

    /// Whether the level is fit to ship.
    pub fn passes(&self) -> bool {
        self.failure().is_none()
    }
}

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

    /// Tries each of `known` first. The same stage and number of steps give the same answer on any machine.
    pub fn verdict<'r>(&self, known: impl IntoIterator<Item = &'r Replay>, budget: &mut Budget) -> Verdict {
        let stage = self.stage;
        if !stage.goal.exists() {
            return Verdict::NoGoal;
        }
        if let Some(proof) = known.into_iter().find_map(|replay| Proof::of(stage, replay)) {
            return Verdict::Beatable(proof);
        }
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
