//! A level's problems and verdict.

use foothold_runtime::sim::{Proof, Replay, Simulation, Stage};
use foothold_runtime::solver::{Budget, Mark, Solver, Verdict};
use foothold_runtime::view::{self, Assets};
use foothold_shared::files::Files;
use foothold_shared::{Pack, PackPath, Problem, Project, Slot, Stem, checks};
use rayon::prelude::*;
use std::time::{Duration, Instant};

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

/// What can be seen without playing.
pub fn problems(pack: &Pack, slot: &Slot, assets: &Assets) -> Vec<Problem> {
    let mut problems = checks::of_slot(pack, slot);
    problems.extend(slot.level().into_iter().flat_map(|level| view::level_art_problems(pack, level, assets)));
    problems
}

/// Those that are no one level's.
pub fn pack_problems(project: &Project, assets: &Assets) -> Vec<Problem> {
    project.unlisted_problems().chain(view::art_problems(&project.pack, assets)).collect()
}

pub fn stored_proof(files: &Files, slot: &Slot) -> Option<Result<Proof, Problem>> {
    let path = PackPath::proof(&slot.stem);
    let proof = Proof::read(path.as_str(), files.get(&path)?);
    Some(proof.map_err(|error| Problem::warning(format!("The stored proof cannot be read: {error}"))))
}

pub fn store_proof(files: &mut Files, stem: &Stem, proof: &Proof) {
    files.insert(PackPath::proof(stem), proof.to_text().into_bytes().into());
}

/// Replays `stored`, then `others`, and then searches.
pub fn verdict(
    solver: &Solver,
    stage: &Stage,
    stored: Option<Result<Proof, Problem>>,
    others: &[Replay],
    budget: &mut Budget,
) -> Checked {
    let began = Instant::now();
    let replayed = stored.filter(|_| stage.has_goal()).map(|stored| {
        Proof::of(stage, stored?.replay())
            .ok_or_else(|| Problem::warning("The stored proof no longer wins: an edit has broken it"))
    });
    let (verdict, proof_problem, is_new) = match replayed {
        Some(Ok(proof)) => (Verdict::Beatable(proof), None, false),
        stale => (solver.verdict(others, budget), stale.and_then(Result::err), true),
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
    let (solver, stop) = (Solver::new(&stage), || began.elapsed() >= limit || is_cancelled());
    let checked = verdict(&solver, &stage, stored_proof(files, slot), &[], &mut Budget::until(&stop));
    let checked = Checked { took: began.elapsed(), ..checked };
    let route = checked.verdict.proof().map(Proof::replay);
    let marks =
        if with_marks { solver.marks(route, &mut Budget::of_steps(MARK_STEPS).or_until(&stop)) } else { Vec::new() };
    Some((checked, marks))
}

/// Does `work` for each level, on as many cores as keep their searches together under a gibibyte.
pub fn of_each<T: Send>(slots: &[Slot], work: impl Fn(&Slot) -> T + Sync) -> Vec<T> {
    let threads = searches_at_once(slots).min(rayon::current_num_threads());
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| slots.par_iter().map(&work).collect()),
        Err(_) => slots.iter().map(work).collect(),
    }
}

fn searches_at_once(slots: &[Slot]) -> usize {
    let cells = slots.iter().filter_map(Slot::level).map(|level| level.cells().area()).max().unwrap_or(0);
    ((1 << 30) / (SEARCH_BYTES + SEARCH_BYTES_A_CELL * cells)).max(1) as usize
}

/// A failed verdict as a row in a list of problems.
pub fn verdict_problem(verdict: &Verdict) -> Option<Problem> {
    let problem = match verdict {
        Verdict::Unbeatable(failure) => Problem::error(format!("The level cannot be beaten: {}", failure.reason)),
        Verdict::Unknown(failure) => Problem::warning(format!("The level may not be beatable: {}", failure.reason)),
        Verdict::Beatable(_) | Verdict::NoGoal => return None,
    };
    Some(Problem { at: verdict.failure().and_then(|failure| failure.target.or(failure.stopped)), ..problem })
}

/// The middle of the hero at each tick of `replay`.
pub fn route_of(stage: &Stage, replay: &Replay) -> Vec<view::PointF> {
    let mut route = Vec::new();
    replay.run(stage, |state| route.extend(stage.tracked(state).map(view::PointF::from)));
    route
}

#[cfg(test)]
mod tests {
    use foothold_shared::{Genre, Level, Pack};

    #[test]
    fn the_larger_the_levels_the_fewer_are_searched_at_once() {
        let at_once =
            |side| super::searches_at_once(&Pack::around(Level::new("", side, side), Genre::Platformer).levels);
        assert_eq!([30, 1_400, 4_096, 8_000].map(at_once), [5, 3, 1, 1]);
    }
}
