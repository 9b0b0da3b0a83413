//! A step's own verdict, from its stored proof or else from a search.

use super::proofs::{StoredProof, stored_proof};
use crate::game::{Brief, Outline, Proof};
use crate::platform::{self, Instant};
use crate::sim::{Carry, Replay, Stage};
use crate::slices;
use crate::solver::game::Known;
use crate::solver::world::{Memo, Survey};
use crate::solver::{Budget, Mark, StepSolver, Verdict, Win, is_roomy};
use crate::view::PointF;
use foothold_shared::atlas::World;
use foothold_shared::files::Files;
use foothold_shared::{LevelId, Problem};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// What a search may take for each step, unless the command line gives it a budget.
pub const SEARCH_TIME: Duration = Duration::from_secs(10);

/// Steps of wandering that look for traps: enough to cover a long level, in about a tenth of a second.
pub const MARK_STEPS: u64 = 300_000;

/// After an edit, a world that was won by searching is searched for this many steps before any replay is tried.
const STEPS_TO_MEND: u64 = 3_000_000;
/// What one long search holds at its peak, with room to spare over what docs/performance.md measures.
const SEARCH_BYTES: u64 = 200 << 20;
const SEARCH_BYTES_A_CELL: u64 = 50;

#[derive(Clone, Debug)]
pub struct Checked {
    pub verdict: Verdict,
    /// It comes with `beatable`.
    pub win: Option<Win>,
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

    pub fn known(&self) -> Known {
        Known { verdict: self.verdict.clone(), win: self.win.clone() }
    }
}

/// One step of a story, with what its own verdict is about.
#[derive(Debug)]
pub struct Step {
    solver: StepSolver,
    /// The rooms that play can begin in. The verdict is about the first.
    entrances: Vec<LevelId>,
    brief: Brief,
}

impl Step {
    pub fn new(outline: &Outline, world: &Arc<World>, memo: Memo) -> Self {
        let brief = outline.brief::<Stage>(outline.way_in(world));
        Self { solver: StepSolver::new(&outline.story.pack, world, memo), entrances: outline.entrances(world), brief }
    }

    /// `None` for a plain lone level, which leaves nothing worth keeping.
    pub fn into_memo(self) -> Option<Memo> {
        is_roomy(self.solver.world()).then(|| self.solver.into_memo())
    }

    pub fn way_in(&self) -> LevelId {
        self.entrances[0]
    }

    /// What he is taken to bring.
    pub fn brought(&self) -> Option<Carry> {
        self.brief.carry
    }

    /// A win, if `replay` is one.
    pub async fn prove(&mut self, replay: &Replay, budget: &mut Budget<'_>) -> Option<Win> {
        self.solver.prove(self.entrances[0], &self.brief, replay, budget).await
    }

    /// Replays `stored`, then `others`, and then searches.
    pub async fn verdict(
        &mut self,
        stored: Option<StoredProof>,
        others: &[Replay],
        budget: &mut Budget<'_>,
    ) -> Checked {
        let began = Instant::now();
        let mut checked =
            Checked { verdict: Verdict::NoGoal, win: None, proof_problem: None, is_new: true, took: Duration::ZERO };
        if self.solver.has_goal(&self.brief) {
            self.decide(&mut checked, stored, others, budget).await;
        }
        Checked { took: began.elapsed(), ..checked }
    }

    async fn decide(
        &mut self,
        checked: &mut Checked,
        stored: Option<StoredProof>,
        others: &[Replay],
        budget: &mut Budget<'_>,
    ) {
        let entrance = self.entrances[0];
        checked.proof_problem = stored.as_ref().and_then(|stored| stored.clone().err());
        let stored = stored.and_then(Result::ok);
        // The legs of the last search mend themselves round an edit, whereas a whole replay breaks at it.
        if self.solver.has_planned() {
            let mut part = budget.part(STEPS_TO_MEND);
            (checked.verdict, checked.win) = self.solver.search(entrance, &self.brief, &mut part).await;
            budget.charge(&part);
            if !matches!(checked.verdict, Verdict::Unknown(_)) {
                checked.is_new = checked.verdict.proof() != stored.as_ref();
                return;
            }
        }
        if let Some(stored) = &stored {
            checked.win = self.prove(stored.replay(), budget).await;
            checked.is_new = checked.win.is_none();
            let broken = || Problem::warning("The stored proof no longer wins: an edit has broken it");
            checked.proof_problem = checked.is_new.then(broken);
        }
        for replay in others {
            if checked.win.is_none() {
                checked.win = self.prove(replay, budget).await;
            }
        }
        match &checked.win {
            Some(win) => checked.verdict = Verdict::Beatable(win.proof.clone()),
            None => (checked.verdict, checked.win) = self.solver.search(entrance, &self.brief, budget).await,
        }
    }

    /// The middle of the hero at each tick of `win`, for each stay in each room.
    pub fn tracks(&self, win: &Win) -> BTreeMap<LevelId, Vec<Vec<PointF>>> {
        let mut tracks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (room, track) in self.solver.tracks(self.entrances[0], win) {
            tracks.entry(room).or_default().push(track.into_iter().map(PointF::from).collect());
        }
        tracks
    }

    /// The marks of each room, and in a world or past abilities, where he might get.
    pub async fn marks(
        &mut self,
        win: Option<&Win>,
        budget: &mut Budget<'_>,
    ) -> (BTreeMap<LevelId, Vec<Mark>>, Option<Arc<Survey>>) {
        let survey = self.solver.survey(&self.entrances, &self.brief, budget).await;
        let marks = match &survey {
            Some(survey) => survey.rooms.iter().map(|(id, room)| (*id, room.marks.clone())).collect(),
            None => {
                let route = win.map(|win| win.proof.replay());
                BTreeMap::from([(self.entrances[0], self.solver.marks(&self.brief, route, budget).await)])
            }
        };
        (marks, survey)
    }
}

#[derive(Debug)]
pub struct StepFindings {
    pub checked: Checked,
    pub marks: BTreeMap<LevelId, Vec<Mark>>,
    /// For the game's verdict to go on with.
    pub memo: Option<Memo>,
}

/// As [`Step::verdict`], with a limit of wall time, and with the rooms' marks if `with_marks`.
pub fn within(
    limit: Duration,
    outline: &Outline,
    world: &Arc<World>,
    files: &Files,
    with_marks: bool,
    is_cancelled: &dyn Fn() -> bool,
) -> StepFindings {
    let began = Instant::now();
    let mut step = Step::new(outline, world, Memo::default());
    let stop = || began.elapsed() >= limit || is_cancelled();
    let stored = stored_proof(&outline.story.pack, files, world);
    let checked = slices::finish(step.verdict(stored, &[], &mut Budget::until(&stop)));
    let checked = Checked { took: began.elapsed(), ..checked };
    let marks = match with_marks {
        true => slices::finish(step.marks(checked.win.as_ref(), &mut Budget::of_steps(MARK_STEPS).or_until(&stop))).0,
        false => BTreeMap::new(),
    };
    StepFindings { checked, marks, memo: step.into_memo() }
}

/// Does `work` for each world, on as many cores as keep their searches together under a gibibyte.
pub fn of_each<T: Send>(worlds: &[Arc<World>], work: impl Fn(&Arc<World>) -> T + Sync) -> Vec<T> {
    platform::in_parallel(worlds.iter().collect(), searches_at_once(worlds), work)
}

fn searches_at_once(worlds: &[Arc<World>]) -> usize {
    let cells = |world: &Arc<World>| world.rooms().iter().map(|room| room.level.cells().area()).sum::<u64>();
    ((1 << 30) / (SEARCH_BYTES + SEARCH_BYTES_A_CELL * worlds.iter().map(cells).max().unwrap_or(0))).max(1) as usize
}

#[cfg(test)]
mod tests {
    use foothold_shared::{Atlas, Genre, Level, Pack};

    #[test]
    fn the_larger_the_levels_the_fewer_are_searched_at_once() {
        let at_once = |side| {
            super::searches_at_once(Atlas::of(&Pack::around(Level::new("", side, side), Genre::default())).worlds())
        };
        assert_eq!([30, 1_400, 4_096, 8_000].map(at_once), [5, 3, 1, 1]);
    }
}
