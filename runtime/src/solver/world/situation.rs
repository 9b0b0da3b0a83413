//! Where the hero is in a world and what he has done there, as the model takes it.

use crate::sim::platformer::{Shooter, Stage, State};
use crate::sim::{Area, Vec2};
use crate::solver::generous::Origin;
use foothold_shared::kinds::PerColour;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Address, Kind, LevelId};
use std::sync::Arc;

/// A moment of real play.
#[derive(Clone, Debug)]
pub struct Position {
    pub stage: Arc<Stage>,
    pub state: State,
}

#[derive(Clone, Debug)]
pub struct Situation {
    /// He may be at any of these.
    pub origins: Vec<(LevelId, Origin)>,
    pub abilities: AbilitySet,
    pub keys: PerColour<u16>,
    /// Doors that do not hold him, whatever their rooms remember.
    pub open: Vec<Address>,
    /// A shot that is on its way may hit what he no longer could.
    pub has_shots_flying: bool,
    /// With all that the rooms remember.
    done: State,
}

impl Position {
    pub fn room(&self) -> LevelId {
        self.stage.level.id
    }

    /// What changes where he can get. Plans are made again whenever it does.
    pub fn progress(&self) -> impl PartialEq + Copy + use<> {
        progress_of(&self.state)
    }
}

pub fn progress_of(state: &State) -> impl PartialEq + Copy + use<> {
    (state.travels.gains.abilities, state.keys, state.workings, state.fragments)
}

impl Situation {
    /// He goes on from `position`, and does not die.
    pub fn of(Position { stage, state }: &Position) -> Self {
        let hero = &state.hero;
        let origin = Origin::Feet { at: hero.feet, rising: hero.rising_speed(&stage.tuning) };
        Self {
            origins: vec![(stage.level.id, origin)],
            abilities: state.travels.gains.abilities,
            keys: state.keys,
            open: doors_round(stage, hero.feet).collect(),
            has_shots_flying: state.shots.iter().any(|shot| shot.shooter != Shooter::Enemy),
            done: state.folded(stage),
        }
    }

    /// He may also be at `feet` in the room of `stage`.
    pub fn or_at(mut self, stage: &Stage, feet: Vec2) -> Self {
        self.origins.push((stage.level.id, Origin::standing(feet)));
        self.open.extend(doors_round(stage, feet));
        self
    }

    /// He has done the same, but stands at `feet` in `room`.
    pub fn moved(&self, room: LevelId, feet: Vec2) -> Self {
        Self { origins: vec![(room, Origin::standing(feet))], ..self.clone() }
    }

    /// Whether a thing has been taken, defeated, opened or thrown.
    pub fn is_spent(&self, thing: Address) -> bool {
        self.done.memory_of(thing.level).is_some_and(|room| room.is_spent(thing.entity))
    }

    /// Whether anything at all has been done to a thing.
    pub fn is_touched(&self, thing: Address) -> bool {
        self.done.memory_of(thing.level).is_some_and(|room| room.recall(thing.entity) != 0)
    }

    pub fn drops_in(&self, room: LevelId) -> usize {
        self.done.memory_of(room).map_or(0, |room| room.drops())
    }

    pub fn fragments(&self) -> u32 {
        self.done.fragments
    }

    pub fn coins(&self) -> u32 {
        self.done.coins
    }
}

/// A door that has shut on him does not hold him.
fn doors_round(stage: &Stage, feet: Vec2) -> impl Iterator<Item = Address> {
    let body = Area::standing(feet, stage.tuning.body);
    let doors = stage.things().iter().filter(move |thing| thing.kind == Kind::Door && thing.home.overlaps(body));
    doors.map(|door| stage.address_of(door.id))
}
