//! Follows the links that may lead out of a level: passages to their twins, and switches to what they work.

use super::Room;
use crate::{Address, Entity, EntityId, Kind, LevelId, Link};
use rustc_hash::FxHashMap;

/// Fills in each room's `twins` and `worked_from_afar`. Where levels share an id, the first has it.
pub(super) fn resolve(rooms: &mut [Room]) {
    let numbers: FxHashMap<LevelId, usize> =
        rooms.iter().enumerate().rev().map(|(number, room)| (room.level.id, number)).collect();
    let each = |kind: Kind| {
        let owners = rooms.iter().enumerate().filter(move |(_, room)| room.contents.count(kind) > 0);
        let owners = owners.filter(|(number, room)| numbers[&room.level.id] == *number);
        owners.flat_map(move |(_, room)| room.level.entities.of_kind(kind).map(move |entity| (room, entity)))
    };
    let mut homes: FxHashMap<EntityId, Option<LevelId>> = FxHashMap::default();
    for (room, passage) in each(Kind::Passage) {
        homes.entry(passage.id).and_modify(|home| *home = None).or_insert(Some(room.level.id));
    }
    // A twin's level may be left out where the pack has only one passage with that id.
    let target = |room: &Room, link: Link| match (link.level, room.level.entities.get(link.entity)) {
        (None, None) => Some(Address { level: (*homes.get(&link.entity)?)?, entity: link.entity }),
        _ => Some(link.address(room.level.id)),
    };
    let named: FxHashMap<Address, Address> = each(Kind::Passage)
        .filter_map(|(room, passage)| Some((address(room, passage), target(room, passage.all_links().next()?)?)))
        .collect();
    let worked: Vec<_> = each(Kind::Switch)
        .flat_map(|(room, switch)| {
            switch.all_links().filter(|link| link.level.is_some()).map(|link| link.address(room.level.id))
        })
        .collect();

    for (from, to) in named.iter().filter(|(from, to)| from != to && named.get(to) == Some(from)) {
        rooms[numbers[&from.level]].twins.insert(from.entity, *to);
    }
    for to in worked {
        if let Some(number) = numbers.get(&to.level) {
            rooms[*number].worked_from_afar.push(to.entity);
        }
    }
    for room in rooms {
        room.worked_from_afar.sort_unstable();
    }
}

fn address(room: &Room, entity: &Entity) -> Address {
    Address { level: room.level.id, entity: entity.id }
}
