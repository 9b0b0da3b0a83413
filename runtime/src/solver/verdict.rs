//! What the solver says of a level.

use super::CellSet;
use super::generous::NoChart;
use crate::game::{Brief, Lent, Playthrough, Proof};
use crate::sim::{Replay, Simulation};
use foothold_shared::{Cell, LevelId, Problem};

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
    /// In a world, the room that the rest is about.
    pub room: Option<LevelId>,
    /// What is cut off, or what the search was making for.
    pub target: Option<Cell>,
    /// The nearest that the hero gets to it.
    pub stopped: Option<Cell>,
    /// Everywhere that he might get, or everywhere that the search took him.
    pub area: CellSet,
}

impl From<NoChart> for Verdict {
    fn from(why: NoChart) -> Self {
        let reason = match why {
            NoChart::OutOfBudget => "the time ran out before the search began",
            NoChart::TooLarge => "a level of over 16 million cells is not searched; win it in a playtest",
            NoChart::TooIntricate => "a level with so many long paths is not searched; win it in a playtest",
        };
        Self::Unknown(Failure { reason: reason.into(), ..Failure::default() })
    }
}

impl Verdict {
    pub(super) fn without_search<'r, S: Simulation>(
        stage: &S,
        brief: &Brief<S::Carried>,
        known: impl IntoIterator<Item = &'r Replay>,
    ) -> Option<Self> {
        if !stage.has_goal() {
            return Some(Self::NoGoal);
        }
        known.into_iter().find_map(|replay| prove(stage, brief, replay)).map(Self::Beatable)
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

/// A proof of a lone level, if `replay` wins it as `brief` asks.
pub fn prove<S: Simulation>(stage: &S, brief: &Brief<S::Carried>, replay: &Replay) -> Option<Proof> {
    let seed = stage.own_seed().unwrap_or(replay.seed());
    let mut game = Playthrough::of_level_with(Lent::Borrowed(stage), brief.carry, seed);
    game.play(replay, |_| {});
    Proof::by(&game, &brief.exits)
}
