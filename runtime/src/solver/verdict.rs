//! What the solver says of a level.

use super::CellSet;
use crate::game::Proof;
use crate::sim::{Replay, Simulation};
use foothold_shared::{Cell, Problem};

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
    pub(super) fn without_search<'r>(
        stage: &impl Simulation,
        known: impl IntoIterator<Item = &'r Replay>,
    ) -> Option<Self> {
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

    /// A failed verdict as a row in a list of problems.
    pub fn to_problem(&self) -> Option<Problem> {
        let problem = match self {
            Self::Unbeatable(failure) => Problem::error(format!("The level cannot be beaten: {}", failure.reason)),
            Self::Unknown(failure) => Problem::warning(format!("The level may not be beatable: {}", failure.reason)),
            Self::Beatable(_) | Self::NoGoal => return None,
        };
        Some(Problem { at: self.failure().and_then(|failure| failure.target.or(failure.stopped)), ..problem })
    }
}
