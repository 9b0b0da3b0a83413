//! Whether a level can be beaten. `beatable` comes only from a replay that wins in the real simulation, and `unbeatable`
//! only from what no play can get round. A search that finds nothing proves nothing.

pub mod arcs;
mod bots;
mod budget;
mod generous;
mod marks;
pub mod platformer;
mod search;

pub use budget::Budget;
pub use generous::CellSet;
pub use marks::{Mark, MarkKind};

use crate::sim::{Proof, Replay, Simulation, Stage};
use foothold_shared::Cell;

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
    fn without_search<'r>(stage: &impl Simulation, known: impl IntoIterator<Item = &'r Replay>) -> Option<Self> {
        if !stage.has_goal() {
            return Some(Self::NoGoal);
        }
        known.into_iter().find_map(|replay| Proof::of(stage, replay)).map(Self::Beatable)
    }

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

/// Answers questions about a stage of any genre.
#[derive(Debug)]
pub struct Solver<'a> {
    stage: &'a Stage,
    platformer: Option<platformer::Solver<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, platformer: stage.platformer().map(platformer::Solver::new) }
    }

    /// Tries each of `known` first. The same stage and number of steps give the same answer on any machine.
    pub fn verdict<'r>(&self, known: impl IntoIterator<Item = &'r Replay>, budget: &mut Budget) -> Verdict {
        Verdict::without_search(self.stage, known).unwrap_or_else(|| match (self.stage, &self.platformer) {
            (Stage::Shooter(stage), _) => bots::shooter(stage, budget),
            (Stage::Arena(stage), _) => bots::arena(stage, budget),
            (Stage::Platformer(_), Some(solver)) => solver.search(budget),
            (Stage::Platformer(stage), None) => platformer::Solver::new(stage).search(budget),
        })
    }

    /// Faults that do not stop the level being beaten. Each mark is certain.
    pub fn marks(&self, route: Option<&Replay>, budget: &mut Budget) -> Vec<Mark> {
        self.platformer.as_ref().map_or_else(Vec::new, |solver| solver.marks(route, budget))
    }
}
