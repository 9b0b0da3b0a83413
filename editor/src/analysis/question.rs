//! The inputs to an analysis, and the work that turns them into findings.

use super::findings::{Arrival, Reach};
use crate::platform::Worker;
use foothold_runtime::check::{self, Checked, GameFindings, Step, StoredProof};
use foothold_runtime::game::{Kit, Outline, Story};
use foothold_runtime::sim::Replay;
use foothold_runtime::solver::game::{GameSolver, Known, Memos, Skip, SoftLock};
use foothold_runtime::solver::world::{self, Survey};
use foothold_runtime::solver::{Budget, Mark, Win};
use foothold_runtime::view::{Assets, PointF};
use foothold_shared::atlas::{Room, World};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{LevelId, Problem, Stem};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that the findings of one step of the story depend on.
#[derive(Clone)]
pub struct StepQuestion {
    pub story: Arc<Story>,
    pub world: Arc<World>,
    /// What [`Story::shape`] gives.
    pub shape: u64,
    pub assets: Arc<Assets>,
    /// How many wins the designer has had in it.
    pub wins: u32,
}

/// The results of an analysis, in the order in which they are reported. Levels go by their places in the pack.
pub enum Answer {
    Problems(Vec<(usize, Vec<Problem>)>),
    Verdict(Arc<Checked>, BTreeMap<LevelId, Vec<Vec<PointF>>>),
    Marks(BTreeMap<LevelId, Vec<Mark>>, Option<Arc<Survey>>, BTreeMap<LevelId, Arrival>),
    Game(Box<GameFindings>, BTreeMap<LevelId, Arrival>),
    DeadEnds(Vec<LevelId>, Vec<SoftLock>),
    Skips(Vec<Skip>),
    Reach(Reach),
}

impl StepQuestion {
    /// Its proof and its wins are kept under this.
    pub fn stem(&self) -> &Stem {
        &self.story.pack.levels[self.world.first().index].stem
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.story.pack, &other.story.pack);
        let is_alike = |(one, other): (&Room, &Room)| one.is_like(other);
        // Problems also depend on the art, and on which levels a portal can lead to.
        (self.wins, self.shape, self.world.rooms().len()) == (other.wins, other.shape, other.world.rooms().len())
            && Arc::ptr_eq(&self.assets, &other.assets)
            && (own.genre, &own.rules, &own.variants, own.levels.len())
                == (theirs.genre, &theirs.rules, &theirs.variants, theirs.levels.len())
            && self.world.rooms().iter().zip(other.world.rooms()).all(is_alike)
    }

    /// `wins` are tried after `stored`, and before a search. The problems of the level at `first` come before all else.
    pub async fn answer(
        &self,
        first: Option<usize>,
        stored: Option<StoredProof>,
        wins: &[Replay],
        memos: &mut Memos,
        worker: &Worker<Answer>,
    ) {
        let problems = |room: &Room| (room.index, check::problems(&self.story, room.index, &self.assets));
        let is_first = |room: &&Room| self.world.is_lone() || Some(room.index) == first;
        worker.report(Answer::Problems(self.world.rooms().iter().filter(is_first).map(problems).collect()));
        if worker.is_cancelled() {
            return;
        }
        let id = self.world.first().level.id;
        let mut step = Step::new(&Outline::of(&self.story), &self.world, memos.remove(&id).unwrap_or_default());
        let is_cancelled = || worker.is_cancelled();
        let is_over = || is_cancelled() || worker.time_spent() > check::SEARCH_TIME;
        let checked = Arc::new(step.verdict(stored, wins, &mut Budget::until(&is_over)).await);
        let win = checked.win.as_ref();
        worker.report(Answer::Verdict(checked.clone(), win.map(|win| step.tracks(win)).unwrap_or_default()));
        if !is_cancelled() {
            let others = self.world.rooms().iter().filter(|room| !is_first(room));
            worker.report(Answer::Problems(others.map(problems).collect()));
            let (marks, survey) =
                step.marks(win, &mut Budget::of_steps(check::MARK_STEPS).or_until(&is_cancelled)).await;
            let mut arrivals = BTreeMap::from([(step.way_in(), Arrival::with(Kit::of_carry(step.brought())))]);
            for (id, room) in survey.iter().flat_map(|survey| &survey.rooms) {
                let abilities = survey.as_ref().map_or(AbilitySet::NONE, |survey| survey.rounds[room.round]);
                arrivals.insert(*id, Arrival::with(Kit::of_abilities(abilities)));
            }
            arrivals.extend(win.map(arrivals_of).unwrap_or_default());
            worker.report(Answer::Marks(marks, survey, arrivals));
        }
        memos.extend(step.into_memo().map(|memo| (id, memo)));
    }
}

/// Where a win first stands in each room, and with what.
fn arrivals_of(win: &Win) -> BTreeMap<LevelId, Arrival> {
    let milestones = win.route.iter().flat_map(|route| route.milestones.iter().rev());
    let arrival =
        |own: &world::Position| Arrival { kit: Kit::of_state(&own.state), feet: Some(own.state.hero.feet.point()) };
    milestones.map(|milestone| (milestone.room(), arrival(milestone))).collect()
}

/// `known` has the verdict of each of the atlas's worlds.
pub async fn answer_game(story: &Story, known: &[Option<Known>], memos: Memos, worker: &Worker<Answer>) -> Memos {
    let mut solver = GameSolver::new(story, known, memos);
    let is_over = || worker.is_cancelled() || worker.time_spent() > check::SEARCH_TIME;
    let verdict = solver.verdict(&mut Budget::until(&is_over)).await;
    let is_beatable = verdict.script().is_some();
    let mut arrivals = BTreeMap::new();
    for (entrance, win) in solver.arrivals().rev() {
        arrivals.insert(entrance, Arrival::with(Kit::of_carry(win.brought)));
        arrivals.extend(arrivals_of(win));
    }
    let took = worker.time_spent();
    worker.report(Answer::Game(Box::new(GameFindings::of(verdict, took)), arrivals));

    let is_over = || worker.is_cancelled() || worker.time_spent() > took + check::SEARCH_TIME;
    let budget = &mut Budget::until(&is_over);
    worker.report(Answer::DeadEnds(solver.unreached(budget).await, solver.soft_locks(budget).await));
    worker.report(Answer::Skips(if is_beatable { solver.skips(budget).await } else { Vec::new() }));
    solver.into_memos()
}

/// Where he might get in `world` with just `abilities`.
pub async fn answer_reach(
    story: &Story,
    world: &Arc<World>,
    abilities: AbilitySet,
    memos: &mut Memos,
    worker: &Worker<Answer>,
) {
    let id = world.first().level.id;
    let mut solver = world::Solver::new(&story.pack, world.clone(), memos.remove(&id).unwrap_or_default());
    let is_over = || worker.is_cancelled() || worker.time_spent() > check::SEARCH_TIME;
    let entrances = Outline::of(story).entrances(world);
    if let Some(survey) = solver.survey_with_just(abilities, &entrances, &mut Budget::until(&is_over)).await {
        let rooms = survey.rooms.iter().map(|(id, room)| (*id, room.area.runs())).collect();
        worker.report(Answer::Reach(Reach { world: id, abilities, rooms }));
    }
    memos.insert(id, solver.into_memo());
}
