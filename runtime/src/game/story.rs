//! The order in which a pack is played. Each world is one step of it, at the place of its first room. Levels that are endless
//! or cannot be read are no part of it.
//!
//! A step is known by its entrance: the room at whose start it begins.

use foothold_shared::atlas::World;
use foothold_shared::{Atlas, Kind, Level, LevelId, Pack};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Arc;

#[derive(Debug)]
pub struct Story {
    pub pack: Pack,
    pub atlas: Atlas,
}

/// One way out of a step. `exit` is the level that its portal names, and `to` is `None` where the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sequel {
    pub exit: Option<LevelId>,
    pub to: Option<LevelId>,
}

impl Story {
    pub fn of(pack: &Pack) -> Self {
        Self { atlas: Atlas::of(pack), pack: pack.clone() }
    }

    /// The worlds that are steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Arc<World>> {
        self.steps_from(0)
    }

    fn steps_from(&self, index: usize) -> impl Iterator<Item = &Arc<World>> {
        let worlds = self.atlas.worlds();
        let later = &worlds[worlds.partition_point(|world| world.first().index < index)..];
        later.iter().filter(|world| !self.pack.is_endless(&world.first().level))
    }

    /// The entrance of the first step from the pack's place `index` on.
    pub fn first_from(&self, index: usize) -> Option<&Arc<Level>> {
        Some(&self.steps_from(index).next()?.entrance().level)
    }

    /// Where play begins when the level at `index` is asked for: at its own start if it has one, and else at its world's.
    pub fn entrance_at(&self, index: usize) -> Option<&Arc<Level>> {
        match self.atlas.at(index).filter(|(_, room)| !self.pack.is_endless(&room.level)) {
            Some((world, room)) => Some(if room.has_start() { &room.level } else { &world.entrance().level }),
            None => self.first_from(index),
        }
    }

    /// Where a win in the level `won` leads: to its `exit` if the pack has that level, and otherwise on.
    pub fn after(&self, won: LevelId, exit: Option<LevelId>) -> Option<&Arc<Level>> {
        match exit.and_then(|exit| self.atlas.index_of(exit)) {
            Some(named) => self.entrance_at(named),
            None => self.first_from(self.atlas.find(won)?.0.first().index + 1),
        }
    }

    /// Every way out that `world` has, whether or not he can get to it.
    pub fn sequels(&self, world: &World) -> Vec<Sequel> {
        let mut exits = world.contents().exits.clone();
        if !exits.contains(&None) && world.rooms().iter().any(|room| room.ends_by_itself(&self.pack)) {
            exits.insert(0, None);
        }
        let sequel = |exit| Sequel { exit, to: self.after(world.first().level.id, exit).map(|level| level.id) };
        exits.into_iter().map(sequel).collect()
    }

    /// Changes whenever what a step is asked, or what he may bring to it, may have changed with another step.
    pub fn shape(&self) -> u64 {
        let is_plain =
            |world: &Arc<World>| !world.contents().has_upgrades() && world.contents().exits.iter().all(Option::is_none);
        let shape = |world: &Arc<World>| {
            (
                world.entrance().level.id,
                self.sequels(world),
                world.contents().abilities,
                world.contents().health,
                world.contents().count(Kind::Heart),
            )
        };
        if self.steps().all(is_plain) { 0 } else { FxBuildHasher.hash_one(self.steps().map(shape).collect::<Vec<_>>()) }
    }

    /// Whether `world` has nothing to win and no portal, so that a game that gets there stays there.
    pub fn is_toy(&self, world: &World) -> bool {
        self.sequels(world).is_empty() && self.has_nothing_to_win(world)
    }

    pub fn has_nothing_to_win(&self, world: &World) -> bool {
        self.pack.genre.declaration().has_routes && !world.has_goal(&self.pack)
    }
}
