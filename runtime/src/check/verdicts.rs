//! A level's verdict, from its stored proof or else from a search.

use super::proofs::{StoredProof, stored_proof};
use crate::game::Proof;
use crate::platform::{self, Instant};
use crate::sim::{Replay, Simulation, Stage};
use crate::slices;
use crate::solver::{Budget, Mark, Solver, Verdict};
use foothold_shared::files::Files;
use foothold_shared::{Pack, Problem, Slot};
use std::time::Duration;

/// What a search may take for each level, unless the command line gives it a budget.
pub const SEARCH_TIME: Duration = Duration::from_secs(10);

/// Steps of wandering that look for traps: enough to cover a long level, in about a tenth of a second.
pub const MARK_STEPS: u64 = 300_000;

/// What one long search holds at its peak, with room to spare over what docs/performance.md measures.
const SEARCH_BYTES: u64 = 200 << 20;
const SEARCH_BYTES_A_CELL: u64 = 50;

#[derive(Clone, Debug)]
pub struct Checked {
    pub verdict: Verdict,
    /// What was wrong with the stored proof.
    pub proof_problem: Option<Problem>,
    /// The verdict's proof is not the stored one.
    pub is_new: bool,
    pub took: Duration,
}

impl Checked {
    /// The verdict's proof, unless that is stored already.
    pub fn new_proof(&self) -> Option<&Proof> {
        self.verdict.proof().filter(|_| self.is_new)
    }
}

/// Replays `stored`, then `others`, and then searches.
pub async fn verdict(
    solver: &Solver<'_>,
    stored: Option<StoredProof>,
    others: &[Replay],
    budget: &mut Budget<'_>,
) -> Checked {
    let began = Instant::now();
    let stage = solver.stage();
    let replayed = stored.filter(|_| stage.has_goal()).map(|stored| {
        Proof::of(stage, stored?.replay())
            .ok_or_else(|| Problem::warning("The stored proof no longer wins: an edit has broken it"))
    });
    let (verdict, proof_problem, is_new) = match replayed {
        Some(Ok(proof)) => (Verdict::Beatable(proof), None, false),
        stale => (solver.verdict_in_slices(others, budget).await, stale.and_then(Result::err), true),
    };
    Checked { verdict, proof_problem, is_new, took: began.elapsed() }
}

/// As [`verdict`], with a limit of wall time, and with the level's marks if `with_marks`. `None` for an unreadable level.
pub fn within(
    limit: Duration,
    pack: &Pack,
    slot: &Slot,
    files: &Files,
    with_marks: bool,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<(Checked, Vec<Mark>)> {
    let began = Instant::now();
    let stage = Stage::new(pack, slot.level()?);
    let solver = Solver::new(&stage);
    let stop = || began.elapsed() >= limit || is_cancelled();
    let checked = slices::finish(verdict(&solver, stored_proof(pack, files, slot), &[], &mut Budget::until(&stop)));
    let checked = Checked { took: began.elapsed(), ..checked };
    let route = checked.verdict.proof().map(Proof::replay);
    let marks = if with_marks {
        slices::finish(solver.marks_in_slices(route, &mut Budget::of_steps(MARK_STEPS).or_until(&stop)))
    } else {
        Vec::new()
    };
    Some((checked, marks))
}

/// Does `work` for each level, on as many cores as keep their searches together under a gibibyte.
pub fn of_each<T: Send>(slots: &[Slot], work: impl Fn(&Slot) -> T + Sync) -> Vec<T> {
    platform::in_parallel(slots.iter().collect(), searches_at_once(slots), work)
}

fn searches_at_once(slots: &[Slot]) -> usize {
    let cells = slots.iter().filter_map(Slot::level).map(|level| level.cells().area()).max().unwrap_or(0);
    ((1 << 30) / (SEARCH_BYTES + SEARCH_BYTES_A_CELL * cells)).max(1) as usize
}

#[cfg(test)]
mod tests {
    use foothold_shared::{Genre, Level, Pack};

    #[test]
    fn the_larger_the_levels_the_fewer_are_searched_at_once() {
        let at_once =
            |side| super::searches_at_once(&Pack::around(Level::new("", side, side), Genre::default()).levels);
        assert_eq!([30, 1_400, 4_096, 8_000].map(at_once), [5, 3, 1, 1]);
    }
}
