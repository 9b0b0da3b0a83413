//! What the solver says of a whole game.

use crate::game::Script;
use crate::solver::Failure;
use foothold_shared::{Cell, LevelId, Problem, Severity};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum GameVerdict {
    /// With one play from the first level to the ending.
    Beatable(Arc<Script>),
    Unbeatable(Failure),
    Unknown(Failure),
    /// No level has a goal, or the last has none and he can get to it.
    NoGoal,
}

/// A state that real play reaches, and from which the game cannot be finished.
#[derive(Clone, Debug)]
pub struct SoftLock {
    pub level: LevelId,
    pub at: Cell,
    pub reason: String,
    /// A warning where dying or Restart may get him out of it.
    pub severity: Severity,
    /// It begins at the start of the step, with what a real play brings there.
    pub script: Arc<Script>,
}

/// A play that does without an ability, or takes one early.
#[derive(Clone, Debug)]
pub struct Skip {
    pub message: String,
    pub script: Arc<Script>,
}

impl GameVerdict {
    /// Its name in reports.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Beatable(_) => "beatable",
            Self::Unbeatable(_) => "unbeatable",
            Self::Unknown(_) => "unknown",
            Self::NoGoal => "no_goal",
        }
    }

    pub fn script(&self) -> Option<&Arc<Script>> {
        if let Self::Beatable(script) = self { Some(script) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Unbeatable(failure) | Self::Unknown(failure) = self { Some(failure) } else { None }
    }

    /// Why it does not pass, as a sentence.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Unbeatable(failure) => Some(format!("The game cannot be finished: {}", failure.reason)),
            Self::Unknown(failure) => Some(format!("The game may not be finishable: {}", failure.reason)),
            Self::Beatable(_) | Self::NoGoal => None,
        }
    }
}

impl SoftLock {
    pub fn to_problem(&self) -> Problem {
        let cure = if self.severity == Severity::Warning { "; dying or Restart cures it" } else { "" };
        Problem { severity: self.severity, ..Problem::error(format!("Soft-lock: {}{cure}", self.reason)).at(self.at) }
    }
}
