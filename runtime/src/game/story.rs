//! The order in which a pack's levels are played. Those that are endless or cannot be read are no part of it.

use foothold_shared::{Level, LevelId, Pack, Slot};
use std::sync::Arc;

/// The first level of the story, from the pack's place `index` on.
pub fn first_from(pack: &Pack, index: usize) -> Option<&Arc<Level>> {
    pack.levels.iter().skip(index).filter_map(Slot::level).find(|level| !pack.is_endless(level))
}

/// Where a win in the level `won` leads: to its `exit` if the pack has that level, and otherwise on.
pub fn after(pack: &Pack, won: LevelId, exit: Option<LevelId>) -> Option<&Arc<Level>> {
    let named = exit.and_then(|exit| pack.index_of_id(exit));
    first_from(pack, named.or_else(|| Some(pack.index_of_id(won)? + 1))?)
}
