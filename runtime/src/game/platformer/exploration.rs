//! How much of a world he has seen and found.

use crate::game::Playthrough;
use crate::sim::platformer::{Gains, RoomMemory};
use crate::sim::{Stage, State};
use foothold_shared::atlas::Room;
use foothold_shared::kinds::{ability, chest};
use foothold_shared::{Kind, Pack};

#[derive(Debug)]
pub struct Exploration<'a> {
    pub seen: Vec<&'a Room>,
    pub rooms: usize,
    /// Of the coins, keys, fragments, chests, abilities and hearts in the whole world.
    pub found: u32,
    pub findable: u32,
}

impl<'a> Exploration<'a> {
    /// `None` in a lone level.
    pub fn of(game: &'a Playthrough) -> Option<Self> {
        let world = game.world().filter(|world| !world.is_lone())?;
        let (Stage::Platformer(stage), State::Platformer(state)) = (&**game.stage(), game.state()) else { return None };
        let state = state.folded(stage);
        let mut exploration = Self { seen: Vec::new(), rooms: world.rooms().len(), found: 0, findable: 0 };
        let nothing = RoomMemory::default();
        for room in world.rooms() {
            let memory = state.memory_of(room.level.id).unwrap_or(&nothing);
            exploration.seen.extend(memory.is_seen.then_some(room));
            exploration.count(&stage.pack, room, memory, state.travels.gains);
        }
        Some(exploration)
    }

    fn count(&mut self, pack: &Pack, room: &Room, memory: &RoomMemory, gains: Gains) {
        let mut hearts = room.hearts_before..;
        for entity in room.level.entities.iter() {
            let is_found = match entity.kind {
                Kind::Coin | Kind::Key | Kind::Fragment => memory.is_spent(entity.id),
                Kind::Chest => memory.recall(entity.id) >= pack.place(entity).get(&chest::HITS).unsigned_abs(),
                Kind::Ability => gains.abilities.has(pack.place(entity).get(&ability::GIVES)),
                Kind::Heart => {
                    hearts.next().and_then(|bit| gains.hearts.checked_shr(bit)).is_none_or(|bits| bits & 1 == 1)
                }
                _ => continue,
            };
            self.findable += 1;
            self.found += u32::from(is_found);
        }
    }

    /// Rounded down, so that it is 100 only when nothing is left. `None` if there is nothing to find.
    pub fn percent_found(&self) -> Option<u64> {
        (u64::from(self.found) * 100).checked_div(self.findable.into())
    }
}
