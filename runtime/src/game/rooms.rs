//! A world made ready to play. It builds each room's stage when he first comes to it, and keeps it.

use crate::sim::{Carry, Event, Simulation, Stage, Whereabouts};
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{LevelId, Pack};
use rustc_hash::FxHashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

/// Past this many cells in all, the stages are dropped, and built again as they are needed.
const MOST_CELLS: u64 = 128 << 20;
const FULL_GRAVITY: u16 = 100;

#[derive(Debug)]
pub struct Rooms<S = Stage> {
    /// It holds no levels.
    pack: Pack,
    world: Arc<World>,
    /// In percent.
    gravity: u16,
    built: Mutex<Built<S>>,
}

#[derive(Debug)]
struct Built<S> {
    stages: FxHashMap<Whereabouts, Arc<S>>,
    cells: u64,
}

/// A stage that was lent, or one of its world's that play has gone on to.
#[derive(Debug)]
pub enum Lent<'a, S> {
    Borrowed(&'a S),
    Own(Arc<S>),
}

/// How a playthrough holds its stage.
pub trait Handle<S>: Clone + Deref<Target = S> + From<Arc<S>> {}

impl<S, H: Clone + Deref<Target = S> + From<Arc<S>>> Handle<S> for H {}

impl<S: Simulation> Rooms<S> {
    pub fn new(pack: &Pack, world: Arc<World>) -> Self {
        let built = Mutex::new(Built { stages: FxHashMap::default(), cells: 0 });
        Self { pack: pack.without_levels(), world, gravity: FULL_GRAVITY, built }
    }

    /// The world of a stage that was built alone.
    pub fn around(stage: &S) -> Self {
        Self::new(stage.pack(), Arc::new(World::alone(stage.pack(), stage.level())))
    }

    pub fn with_gravity(&self, percent: u16) -> Self {
        Self { gravity: percent, ..Self::new(&self.pack, self.world.clone()) }
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// `None` if the world has no such room.
    pub fn stage(&self, at: Whereabouts) -> Option<Arc<S>> {
        if let Some(stage) = self.built.lock().unwrap_or_else(PoisonError::into_inner).stages.get(&at) {
            return Some(stage.clone());
        }
        let stage = S::build_room(&self.pack, &self.world, self.world.room(at.room)?, at.abilities);
        let stage = Arc::new(if self.gravity == FULL_GRAVITY { stage } else { stage.with_gravity(self.gravity) });
        self.keep(at, stage.clone());
        Some(stage)
    }

    /// `stage` must play just as the one that it would build.
    pub fn keep(&self, at: Whereabouts, stage: Arc<S>) {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built.cells += stage.level().cells().area();
        if built.cells > MOST_CELLS {
            *built = Built { stages: FxHashMap::default(), cells: stage.level().cells().area() };
        }
        built.stages.insert(at, stage);
    }

    /// The stage in which a hero who brings `carry` begins `room`.
    pub fn entered_with(&self, room: LevelId, carry: Option<Carry<S::Carried>>) -> Option<Arc<S>> {
        self.stage(Whereabouts { room, abilities: carry.map_or(AbilitySet::NONE, |carry| S::abilities_in(&carry.own)) })
    }

    /// Hands a state that has left `stage` to the one that it belongs to.
    pub fn follow(&self, stage: &mut impl Handle<S>, state: &mut S::State, events: &mut Vec<Event>) {
        // Twice, as he may have taken an ability in the tick in which the next room turned him away.
        for _ in 0..2 {
            if stage.has_left(state)
                && let Some(next) = self.stage(stage.whereabouts(state))
                && next.receive(state, stage, events)
            {
                *stage = next.into();
            }
        }
    }
}

impl<S> Clone for Lent<'_, S> {
    fn clone(&self) -> Self {
        match self {
            Self::Borrowed(stage) => Self::Borrowed(stage),
            Self::Own(stage) => Self::Own(stage.clone()),
        }
    }
}

impl<S> Deref for Lent<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        match self {
            Self::Borrowed(stage) => stage,
            Self::Own(stage) => stage,
        }
    }
}

impl<S> From<Arc<S>> for Lent<'_, S> {
    fn from(stage: Arc<S>) -> Self {
        Self::Own(stage)
    }
}
