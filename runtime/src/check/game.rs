//! The whole game's verdict, from the verdicts of its steps.

use super::verdicts::StepFindings;
use crate::game::Story;
use crate::platform::Instant;
use crate::slices;
use crate::solver::Budget;
use crate::solver::game::{GameSolver, GameVerdict, Known, Memos, Skip, SoftLock};
use foothold_shared::{LevelId, Problem, Severity};
use std::time::Duration;

/// All that is known of a game, and not of one step.
#[derive(Clone, Debug)]
pub struct GameFindings {
    pub verdict: GameVerdict,
    /// For the verdict alone.
    pub took: Duration,
    pub unreached: Vec<LevelId>,
    pub soft_locks: Vec<SoftLock>,
    pub skips: Vec<Skip>,
}

impl GameFindings {
    pub fn of(verdict: GameVerdict, took: Duration) -> Self {
        Self { verdict, took, unreached: Vec::new(), soft_locks: Vec::new(), skips: Vec::new() }
    }

    /// What it has to say of single levels.
    pub fn problems(&self) -> impl Iterator<Item = (LevelId, Problem)> {
        let unreached = self.unreached.iter().map(|level| (*level, Problem::warning("No play can enter this level")));
        self.soft_locks.iter().map(|lock| (lock.level, lock.to_problem())).chain(unreached)
    }

    /// The soft-locks that nothing gets him out of. They keep a game from shipping.
    pub fn fatal_locks(&self) -> impl Iterator<Item = &SoftLock> {
        self.soft_locks.iter().filter(|lock| lock.severity == Severity::Error)
    }
}

/// `steps` has one for each of the atlas's worlds. The verdict has `limit` of wall time, and the rest as much again.
pub fn game_within(
    limit: Duration,
    story: &Story,
    steps: &mut [StepFindings],
    with_skips: bool,
    is_cancelled: &dyn Fn() -> bool,
) -> GameFindings {
    let known: Vec<Option<Known>> = steps.iter().map(|step| Some(step.checked.known())).collect();
    let first_rooms = story.atlas.worlds().iter().map(|world| world.first().level.id);
    let memos: Memos = first_rooms.zip(steps).filter_map(|(id, step)| Some((id, step.memo.take()?))).collect();
    let mut solver = GameSolver::new(story, &known, memos);
    let began = Instant::now();
    let verdict = slices::finish(solver.verdict(&mut Budget::until(&|| began.elapsed() >= limit || is_cancelled())));
    let mut findings = GameFindings::of(verdict, began.elapsed());

    let began = Instant::now();
    let stop = || began.elapsed() >= limit || is_cancelled();
    let budget = &mut Budget::until(&stop);
    findings.unreached = slices::finish(solver.unreached(budget));
    findings.soft_locks = slices::finish(solver.soft_locks(budget));
    if with_skips && findings.verdict.script().is_some() {
        findings.skips = slices::finish(solver.skips(budget));
    }
    findings
}
