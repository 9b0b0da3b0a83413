//! The inputs to one level's analysis, and the work that turns them into findings.

use crate::platform::Worker;
use foothold_runtime::check::{self, Checked, StoredProof};
use foothold_runtime::sim::{Replay, Stage};
use foothold_runtime::solver::{Budget, Mark, Solver};
use foothold_runtime::view::{Assets, PointF};
use foothold_shared::{Design, Pack, Problem, Slot};
use std::sync::Arc;

/// All that a level's findings depend on.
#[derive(Clone)]
pub struct Question {
    pub slot: Slot,
    pub pack: Arc<Pack>,
    pub assets: Arc<Assets>,
    /// How many wins the designer has had in it.
    pub wins: u32,
}

/// The results of an analysis, in the order in which they are reported.
pub enum Answer {
    Problems(Vec<Problem>),
    Verdict(Box<Checked>, Vec<PointF>),
    Marks(Vec<Mark>),
}

impl Question {
    pub fn is_same(&self, other: &Self) -> bool {
        let plays_alike = |level| Design::of(&self.pack, level) == Design::of(&other.pack, level);
        // Problems also depend on the art, and on which levels a portal can lead to.
        self.slot == other.slot
            && self.wins == other.wins
            && Arc::ptr_eq(&self.assets, &other.assets)
            && self.pack.levels.len() == other.pack.levels.len()
            && self.slot.level().is_none_or(plays_alike)
    }

    /// `wins` are tried after `stored`, and before a search.
    pub async fn answer(&self, stored: Option<StoredProof>, wins: &[Replay], worker: &Worker<Answer>) {
        worker.report(Answer::Problems(check::problems(&self.pack, &self.slot, &self.assets)));
        let Some(level) = self.slot.level().filter(|_| !worker.is_cancelled()) else { return };
        let stage = Stage::new(&self.pack, level);
        let solver = Solver::new(&stage);
        let is_cancelled = || worker.is_cancelled();
        let is_over = || is_cancelled() || worker.time_spent() > check::SEARCH_TIME;
        let checked = check::verdict(&solver, stored, wins, &mut Budget::until(&is_over)).await;
        let replay = checked.verdict.proof().map(|proof| proof.replay().clone());
        let route = replay.as_ref().map(|replay| check::route_of(&stage, replay)).unwrap_or_default();
        worker.report(Answer::Verdict(Box::new(checked), route));
        if !is_cancelled() {
            let mut budget = Budget::of_steps(check::MARK_STEPS).or_until(&is_cancelled);
            worker.report(Answer::Marks(solver.marks_in_slices(replay.as_ref(), &mut budget).await));
        }
    }
}
