//! The seam between a genre's rules of play and everything that runs them: the game loop, replays, saves and the editor.

use super::{Carried, Checksum, Event, EventKind, Input, Inputs, Outcome, Ticks, Vec2};
use foothold_shared::atlas::{Room, World};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Level, LevelId, Pack, Point, Settings};
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

/// A level made ready to play. It never changes, and any number of states share it.
pub trait Simulation: Sized {
    type State: LevelState;
    /// What the genre takes from one level into the next, besides the score.
    type Carried: Copy + Debug + Default + Eq;

    /// `level` alone, as if it joined no other.
    fn build(pack: &Pack, level: &Arc<Level>) -> Self;

    /// One room of a world, for a hero who has been given `abilities`.
    fn build_room(pack: &Pack, _world: &World, room: &Room, _abilities: AbilitySet) -> Self {
        Self::build(pack, &room.level)
    }

    fn abilities_in(_carried: &Self::Carried) -> AbilitySet {
        AbilitySet::NONE
    }

    fn with_abilities(carried: Self::Carried, _abilities: AbilitySet) -> Self::Carried {
        carried
    }

    /// `carried`, with the hearts of `room` too.
    fn with_hearts(carried: Self::Carried, _room: &Room) -> Self::Carried {
        carried
    }

    /// Which stage of this one's world `state` belongs to.
    fn whereabouts(&self, _state: &Self::State) -> Whereabouts {
        Whereabouts { room: self.level().id, abilities: AbilitySet::NONE }
    }

    /// Whether the last step has taken `state` out of this stage, so that another has to receive it before the next.
    fn has_left(&self, _state: &Self::State) -> bool {
        false
    }

    /// Takes over a state that has left `from`. False if it has to stay there after all.
    fn receive(&self, _state: &mut Self::State, _from: &Self, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// What Restart does within a world. False where it begins the level again instead.
    fn go_back(&self, _state: &mut Self::State, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// What a checkpoint saves of a world, in a form that outlasts changes to the game.
    fn saved(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// Goes on from what [`Simulation::saved`] gave, in the stage of its whereabouts.
    fn resume(&self, _saved: &Self::State) -> Option<Self::State> {
        None
    }

    /// What the pack's levels share. It holds no levels.
    fn pack(&self) -> &Pack;

    fn level(&self) -> &Arc<Level>;

    fn rules(&self) -> Settings<'_> {
        self.pack().rules_of(self.level())
    }

    /// False where there is nothing to win.
    fn has_goal(&self) -> bool;

    /// `Some` where the level fixes its own chance, so that the seed of a play is not used.
    fn own_seed(&self) -> Option<u64> {
        None
    }

    /// The first state of a play whose chance comes from `seed`.
    fn begin(&self, seed: u64, carry: Option<Carry<Self::Carried>>) -> Self::State;

    /// As [`Simulation::begin`], but with the first player as near to `spot` as he can be, if anywhere.
    fn begin_near(&self, seed: u64, spot: Point) -> Option<Self::State>;

    /// Advances `state` by a 60th of a second, and appends what happened to `events`. A finished level stays as it is.
    fn step(&self, state: &mut Self::State, inputs: Inputs, events: &mut Vec<Event>);

    /// What a win in `state` takes into the next level.
    fn carry(&self, state: &Self::State) -> Carry<Self::Carried> {
        Carry { score: state.score(), own: Self::Carried::default() }
    }

    /// The level that a win in `state` leads to, if that is not simply the next.
    fn exit(&self, _state: &Self::State) -> Option<LevelId> {
        None
    }

    fn summary(&self, state: &Self::State) -> Summary;

    /// Whether things fall, so that a player can ask for more or less of that.
    fn has_gravity(&self) -> bool {
        false
    }

    /// This stage with so many percent of its gravity.
    fn with_gravity(self, _percent: u16) -> Self {
        self
    }

    /// A moment of play in `old`, carried into this edited version of the level. What was edited starts afresh.
    fn transplant(&self, state: &Self::State, old: &Self) -> Option<Self::State>;

    /// What the genre's bot would hold in one of its seats. It sees only what a player sees.
    fn bot(&self, _state: &Self::State, _seat: usize) -> Input {
        Input::default()
    }

    /// The point whose path is drawn as a route or trail, in a genre where the way taken matters.
    fn tracked(&self, _state: &Self::State) -> Option<Vec2> {
        None
    }
}

/// Names one of a world's stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whereabouts {
    pub room: LevelId,
    pub abilities: AbilitySet,
}

/// What is taken from one level into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carry<Own = Carried> {
    pub score: u32,
    pub own: Own,
}

/// How a play has gone, in the genre's own words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// What a results screen lists.
    pub tallies: Vec<(&'static str, u32)>,
    /// The seat that won, where players play against each other.
    pub winner: Option<usize>,
    /// How far an endless level was taken, in the unit that the genre declares.
    pub endurance: u32,
    /// The sentence for [`Loss::OwnRule`](super::Loss::OwnRule).
    pub own_loss: &'static str,
}

/// Everything that changes during play. It is small, so that saving, rewinding and searching can all just clone it.
pub trait LevelState: Clone + Debug + Eq + Hash {
    fn tick(&self) -> Ticks;

    fn outcome(&self) -> Outcome;

    fn score(&self) -> u32 {
        0
    }

    /// Between a death and what follows it.
    fn is_dying(&self) -> bool {
        false
    }

    /// Whether play could well be taken up again from here.
    fn is_safe(&self) -> bool {
        !self.is_dying()
    }

    /// A playtest aid: nothing hurts, and nobody falls.
    fn is_invulnerable(&self) -> bool;

    fn set_invulnerable(&mut self, invulnerable: bool);

    /// About how much memory a copy takes.
    fn bytes(&self) -> usize;

    fn checksum(&self) -> Checksum {
        Checksum::of(self)
    }
}

/// What a genre's rules work on during one tick.
pub(super) struct Turn<'a, S: Simulation> {
    pub stage: &'a S,
    pub state: &'a mut S::State,
    pub events: &'a mut Vec<Event>,
}

impl<S: Simulation> Turn<'_, S> {
    pub fn report(&mut self, what: impl Into<EventKind>, at: Vec2) {
        self.events.push(Event { what: what.into(), at });
    }
}
