//! Whether a whole game can be finished. `beatable` is one play from the first level to the ending, with all that he carries.
//! `unbeatable` comes from the generous model of each step, with every ability that he might bring to it.

mod dead_ends;
mod reach;
mod search;
mod skips;
mod verdict;

pub use verdict::{GameVerdict, Skip, SoftLock};

use super::step::{StepSolver, Win, is_roomy};
use super::world::Memo;
use super::{Budget, Verdict};
use crate::game::{Outline, Script, Standing, Story};
use crate::sim::Carry;
use foothold_shared::LevelId;
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use rustc_hash::FxHashMap;
use search::Quest;
use std::sync::Arc;

/// A step's own verdict.
#[derive(Clone, Debug)]
pub struct Known {
    pub verdict: Verdict,
    pub win: Option<Win>,
}

/// What has been learned of each world that is not a plain lone level, by the id of its first room.
pub type Memos = FxHashMap<LevelId, Memo>;

/// One step of a real play.
#[derive(Clone, Debug)]
struct Stride {
    entrance: LevelId,
    win: Win,
}

#[derive(Debug)]
pub struct GameSolver<'a> {
    story: &'a Story,
    outline: Outline<'a>,
    /// For each of the atlas's worlds.
    known: &'a [Option<Known>],
    memos: Memos,
    solvers: FxHashMap<LevelId, StepSolver>,
    /// The winning play, or else the one that got farthest.
    path: Vec<Stride>,
}

impl<'a> GameSolver<'a> {
    pub fn new(story: &'a Story, known: &'a [Option<Known>], memos: Memos) -> Self {
        Self { story, outline: Outline::of(story), known, memos, solvers: FxHashMap::default(), path: Vec::new() }
    }

    pub fn into_memos(mut self) -> Memos {
        self.memos.extend(self.solvers.into_iter().map(|(id, solver)| (id, solver.into_memo())));
        self.memos
    }

    fn world_of(&self, entrance: LevelId) -> Option<&'a Arc<World>> {
        Some(self.story.atlas.find(entrance)?.0)
    }

    fn name_of(&self, level: LevelId) -> &'a str {
        self.story.atlas.find(level).map_or("", |(_, room)| &room.level.name)
    }

    /// The step's own verdict, if that is about this entrance.
    fn known_of(&self, entrance: LevelId) -> Option<&'a Known> {
        let known = self.known.get(self.story.atlas.world_number(self.story.atlas.index_of(entrance)?)?)?.as_ref();
        known.filter(|_| self.world_of(entrance).is_some_and(|world| self.outline.way_in(world) == entrance))
    }

    /// Of the plain lone levels only the latest is kept, as a pack may have thousands.
    fn solver(&mut self, entrance: LevelId) -> Option<&mut StepSolver> {
        let world = self.world_of(entrance)?;
        let id = world.first().level.id;
        if !self.solvers.contains_key(&id) {
            self.solvers.retain(|_, solver| is_roomy(solver.world()));
            self.solvers
                .insert(id, StepSolver::new(&self.story.pack, world, self.memos.remove(&id).unwrap_or_default()));
        }
        self.solvers.get_mut(&id)
    }

    fn has_no_goal(&self, world: &World) -> bool {
        self.known_of(self.outline.way_in(world)).is_some_and(|known| matches!(known.verdict, Verdict::NoGoal))
    }

    /// Whether the game comes to rest here, in a last level that has nothing to win.
    fn is_last_toy(&self, entrance: LevelId) -> bool {
        let is_last = |world: &World| self.story.first_from(world.first().index + 1).is_none();
        self.world_of(entrance).is_some_and(|world| self.has_no_goal(world) && is_last(world))
    }

    pub async fn verdict(&mut self, budget: &mut Budget<'_>) -> GameVerdict {
        let Some(first) = self.story.first_from(0).map(|level| level.id) else { return GameVerdict::NoGoal };
        if self.story.steps().all(|world| self.has_no_goal(world)) {
            return GameVerdict::NoGoal;
        }
        // The steps' own proofs nearly always join up, and that takes no model and no search.
        let mut attempt = self.play(Quest { steps_a_search: 0, ..Quest::ENDING }, budget).await;
        if !attempt.is_done {
            self.path = attempt.path;
            let reach = self.reach(first, AbilitySet::NONE, AbilitySet::NONE, budget).await;
            if !reach.has_ending {
                let mut failure = self.why_no_ending(&reach, budget).await;
                if let Some(slot) = self.story.pack.levels.iter().find(|slot| slot.level().is_none()) {
                    failure.reason += &format!(", and {} cannot be read", slot.name());
                }
                return GameVerdict::Unbeatable(failure);
            }
            attempt = self.play_until_done(Quest::ENDING, budget).await;
        }
        self.path = attempt.path;
        let ends_in_a_toy = self.path.last().is_none_or(|last| self.leads_to(last).is_some());
        match script_of(&self.path) {
            _ if !attempt.is_done => GameVerdict::Unknown(attempt.failure),
            Some(script) if !ends_in_a_toy => GameVerdict::Beatable(Arc::new(script)),
            _ => GameVerdict::NoGoal,
        }
    }

    fn leads_to(&self, stride: &Stride) -> Option<LevelId> {
        self.story.after(stride.entrance, stride.win.exit).map(|level| level.id)
    }

    /// The levels of the story that no play can enter, in the pack's order.
    pub async fn unreached(&mut self, budget: &mut Budget<'_>) -> Vec<LevelId> {
        let Some(first) = self.story.first_from(0).map(|level| level.id) else { return Vec::new() };
        if self.story.steps().all(|world| self.has_no_goal(world) && world.is_lone()) {
            return Vec::new();
        }
        let reach = self.reach(first, AbilitySet::NONE, AbilitySet::NONE, budget).await;
        let mut rooms: Vec<_> = self.story.steps().flat_map(|world| world.rooms()).collect();
        rooms.retain(|room| !reach.rooms.contains(&room.level.id));
        rooms.sort_by_key(|room| room.index);
        rooms.into_iter().map(|room| room.level.id).collect()
    }

    /// What he first comes to each step with, on the play that [`Self::verdict`] has found.
    pub fn arrivals(&self) -> impl DoubleEndedIterator<Item = (LevelId, &Win)> {
        self.path.iter().map(|stride| (stride.entrance, &stride.win))
    }
}

fn standing_at(entrance: LevelId, carry: Option<Carry>) -> Standing {
    Standing { carry, ..Standing::new(entrance, false) }
}

fn script_of(path: &[Stride]) -> Option<Script> {
    let (first, rest) = path.split_first()?;
    let mut script = Script::new(standing_at(first.entrance, first.win.brought), first.win.proof.replay());
    for stride in rest {
        script.go_on(stride.win.proof.replay());
    }
    Some(script)
}

fn abilities_in(carry: Option<Carry>) -> AbilitySet {
    carry.map_or(AbilitySet::NONE, |carry| carry.own.platformer.gains.abilities)
}
