//! What is known of one level.

use super::question::StepQuestion;
use foothold_runtime::check::Checked;
use foothold_runtime::game::Kit;
use foothold_runtime::sim::Replay;
use foothold_runtime::solver::world::Survey;
use foothold_runtime::solver::{Failure, Mark, Verdict};
use foothold_runtime::view::PointF;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{CellRect, LevelId, Point, Problem, Severity};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// The rooms of a world share theirs.
    pub checked: Option<Arc<Checked>>,
    /// Whether a failed verdict is about this room, and not another of its world.
    pub is_to_blame: bool,
    /// The middle of the hero at each tick of the winning route, for each of his stays here.
    pub route: Vec<Vec<PointF>>,
    pub marks: Vec<Mark>,
    /// Of its world, unless it is a plain lone level.
    pub survey: Option<Arc<Survey>>,
    /// What the game as a whole has to say of it.
    pub of_the_game: Vec<Problem>,
    pub is_never_entered: bool,
    /// False while `checked` is about an earlier version of the level.
    pub is_current: bool,
    pub(super) arrival: Arrival,
    /// Only a world's first room has these.
    pub(super) step: StepRecord,
}

#[derive(Default)]
pub(super) struct StepRecord {
    pub answers: Option<StepQuestion>,
    /// The last inputs that won, which are tried first after an edit.
    pub last_win: Option<Replay>,
    pub designers_win: Option<Replay>,
    pub wins: u32,
}

/// How he first comes into a level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    pub kit: Kit,
    /// Where he first stands, if a winning route comes through.
    pub feet: Option<Point>,
}

/// Where he might get in one world, with just some abilities.
pub struct Reach {
    /// The id of its first room.
    pub world: LevelId,
    pub abilities: AbilitySet,
    pub rooms: BTreeMap<LevelId, Vec<CellRect>>,
}

impl Arrival {
    pub(super) fn with(kit: Kit) -> Self {
        Self { kit, feet: None }
    }
}

impl Findings {
    /// Everything to list.
    pub fn all_problems(&self) -> impl Iterator<Item = Problem> {
        let found = self.verdict_problems().chain(self.of_the_game.iter().cloned());
        self.problems.iter().cloned().chain(found).chain(self.marks.iter().map(Mark::to_problem))
    }

    pub fn problem_count(&self) -> usize {
        self.verdict_problems().count() + self.problems.len() + self.of_the_game.len() + self.marks.len()
    }

    /// Why its step cannot be beaten, or may not be, if that lies in this room.
    pub fn failure(&self) -> Option<&Failure> {
        self.checked.as_ref().filter(|_| self.is_to_blame)?.verdict.failure()
    }

    /// A failed verdict is worth a row only where no error explains it, and a broken proof only while the verdict is unknown.
    fn verdict_problems(&self) -> impl Iterator<Item = Problem> {
        let has_error = self.problems.first().is_some_and(|problem| problem.severity == Severity::Error);
        self.checked.iter().filter(move |_| self.is_to_blame && !has_error).flat_map(|checked| {
            let broken = checked.proof_problem.clone().filter(|_| matches!(checked.verdict, Verdict::Unknown(_)));
            checked.verdict.to_problem().into_iter().chain(broken)
        })
    }

    /// For a level that can no longer be read.
    pub(super) fn forget_play(&mut self) {
        *self = Self { step: std::mem::take(&mut self.step), ..Self::default() };
        self.step.answers = None;
    }
}

impl StepRecord {
    pub fn known_wins(&self) -> Vec<Replay> {
        self.last_win.iter().chain(&self.designers_win).cloned().collect()
    }
}
