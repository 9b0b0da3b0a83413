//! Which of a pack's levels are rooms of one world. It is worked out from their places and links, and never stored.

mod borders;
mod links;
mod world;

pub use borders::{Border, Edge};
pub use world::{Contents, Room, World};

use crate::{Kind, LevelId, Pack};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// In the order of their first rooms.
    worlds: Vec<Arc<World>>,
    /// For each place in the pack, its world and its number there. `None` for a level that cannot be read.
    places: Vec<Option<(usize, usize)>>,
    /// Where levels share an id, the first.
    indices: FxHashMap<LevelId, usize>,
}

impl Atlas {
    pub fn of(pack: &Pack) -> Self {
        let readable = pack.levels.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.level()?)));
        let mut rooms: Vec<_> = readable.map(|(index, level)| Room::new(pack, level, index)).collect();
        let numbers: FxHashMap<_, _> =
            rooms.iter().enumerate().rev().map(|(number, room)| (room.level.id, number)).collect();
        let mut hearts = 0;
        for room in &mut rooms {
            room.hearts_before = hearts;
            hearts += room.contents.count(Kind::Heart);
        }
        if pack.genre.declaration().has_routes {
            lay_side_by_side(&mut rooms, &numbers);
            links::resolve(&mut rooms);
        }

        let mut joined = UnionFind::new(rooms.len());
        for (number, room) in rooms.iter().enumerate() {
            for other in room.joins().map(|(other, _)| other).chain(room.twins.values().map(|twin| &twin.level)) {
                joined.union(number, numbers[other]);
            }
        }
        let indices = numbers.iter().map(|(id, number)| (*id, rooms[*number].index)).collect();
        let mut groups: BTreeMap<usize, Vec<Room>> = BTreeMap::new();
        for (room, group) in rooms.into_iter().zip(joined.into_labeling()) {
            groups.entry(group).or_default().push(room);
        }
        let mut worlds: Vec<_> = groups.into_values().map(|rooms| Arc::new(World::new(rooms))).collect();
        worlds.sort_by_key(|world| world.first().index);

        let mut places = vec![None; pack.levels.len()];
        for (which, world) in worlds.iter().enumerate() {
            for (number, room) in world.rooms().iter().enumerate() {
                places[room.index] = Some((which, number));
            }
        }
        Self { worlds, places, indices }
    }

    pub fn worlds(&self) -> &[Arc<World>] {
        &self.worlds
    }

    /// A level's place in the pack's order.
    pub fn index_of(&self, id: LevelId) -> Option<usize> {
        self.indices.get(&id).copied()
    }

    /// Which of the worlds the level at the pack's place `index` is in.
    pub fn world_number(&self, index: usize) -> Option<usize> {
        Some((*self.places.get(index)?)?.0)
    }

    /// The level at the pack's place `index`, with its world.
    pub fn at(&self, index: usize) -> Option<(&Arc<World>, &Room)> {
        let (which, number) = (*self.places.get(index)?)?;
        Some((&self.worlds[which], &self.worlds[which].rooms()[number]))
    }

    pub fn find(&self, id: LevelId) -> Option<(&Arc<World>, &Room)> {
        self.at(self.index_of(id)?)
    }
}

/// Fills in each room's `borders` and `overlaps`.
fn lay_side_by_side(rooms: &mut [Room], numbers: &FxHashMap<LevelId, usize>) {
    let owners = rooms.iter().enumerate().filter(|(number, room)| numbers[&room.level.id] == *number);
    let placed: Vec<_> = owners.filter_map(|(number, room)| Some((number, room.level.on_map()?))).collect();
    for (one, other) in borders::near_pairs(&placed, 0) {
        for (own, other) in [(one, other), (other, one)] {
            let other = rooms[other].level.clone();
            let own = &mut rooms[own];
            if own.level.on_map().zip(other.on_map()).is_some_and(|(own, other)| own.within(other).area() > 0) {
                own.overlaps.get_or_insert(other.id);
            } else {
                own.borders.extend(Border::between(&own.level, &other).map(|border| (other.id, border)));
            }
        }
    }
}
