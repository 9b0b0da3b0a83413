//! What a player or a designer can change about play, apart from holding buttons.

use super::Rooms;
use crate::sim::Simulation;
use foothold_shared::atlas::World;
use foothold_shared::kinds::Category;
use foothold_shared::rules::look;
use foothold_shared::{Ground, Level, Pack, Terrain};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aids {
    /// In percent.
    pub speed: u16,
    pub gravity: u16,
    /// Nothing hurts, and nobody falls.
    pub is_invulnerable: bool,
    /// Levels are in full colour, without what hurts. It holds from the next start of a level.
    pub is_wandering: bool,
    /// The seats that the genre's bot has. That alone voids no score.
    pub bots: [bool; 2],
}

impl Aids {
    pub const NONE: Self =
        Self { speed: 100, gravity: 100, is_invulnerable: false, is_wandering: false, bots: [false; 2] };

    /// Whether a tick that is played like this leaves the game able to earn a score.
    pub fn is_fair(self) -> bool {
        Self { bots: Self::NONE.bots, ..self } == Self::NONE
    }

    /// `world` as it is to be played.
    pub(super) fn rooms<S: Simulation>(self, pack: &Pack, world: &Arc<World>) -> Rooms<S> {
        let world = if self.is_wandering { Arc::new(world.with_levels(pack, peaceful)) } else { world.clone() };
        Rooms::new(pack, world).with_gravity(self.gravity)
    }
}

fn peaceful(level: &Level) -> Level {
    let mut peaceful = level.clone();
    peaceful.entities.remove(|entity| entity.kind.declaration().category == Category::Enemies);
    for (cell, _) in level.terrain.filled().filter(|(_, ground)| ground.terrain() == Terrain::Tar) {
        peaceful.terrain.set(cell, Ground::EMPTY);
    }
    peaceful.rules.set(&look::STARTS_GREY, false);
    peaceful
}
