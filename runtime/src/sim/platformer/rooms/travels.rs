//! The part of a state that outlasts a room.

use super::remembered::Remembered;
use crate::sim::Ticks;
use foothold_shared::atlas::Edge;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Cell, EntityId, LevelId};
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

/// In a lone level without abilities or hearts to take, it stays at its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Travels {
    pub gains: Gains,
    /// `None` in a lone level.
    pub room: Option<LevelId>,
    /// The room that the hero's `respawn` is in.
    pub respawn_room: Option<LevelId>,
    /// The last that he touched. A save goes by this, as an edit may have moved it.
    pub(in crate::sim) checkpoint: Option<(LevelId, EntityId)>,
    /// The tick at which he came in.
    pub(in crate::sim) entered: Ticks,
    /// He has not yet stood anywhere safe in this room. The first such place is his way in.
    pub(in crate::sim) seeks_footing: bool,
    /// Those of the defeated foes that this room's goal does not count.
    pub(in crate::sim) foes_elsewhere: u32,
    pub(in crate::sim) rooms: Remembered,
    /// Set by a tick, and cleared when the next room receives him.
    #[serde(skip)]
    pub leaving: Option<Leaving>,
}

/// What pick-ups have given him for the rest of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Gains {
    pub abilities: AbilitySet,
    /// Added to the most health that he can have. With lives, each heart adds one.
    pub health: u16,
    /// One bit for each of the pack's hearts, so that a level that is played again does not give its own twice.
    pub hearts: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaving {
    pub room: LevelId,
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// With the place of the other room's top left cell.
    Edge(Edge, Cell),
    /// With the passage that he comes out of.
    Passage(EntityId),
    Respawn,
}

impl Travels {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// Nothing at its default, as released proofs hold the checksums of states without it.
impl Hash for Travels {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { gains, room, respawn_room, checkpoint, entered, seeks_footing, foes_elsewhere, rooms, leaving: _ } =
            self;
        if !self.is_default() {
            (gains, room, respawn_room, checkpoint, entered, seeks_footing, foes_elsewhere, rooms).hash(hasher);
        }
    }
}
