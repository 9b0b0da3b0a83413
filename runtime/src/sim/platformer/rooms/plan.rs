//! All that a room's stage takes from its world. While that stays the same, so does play in the room.

use super::Borders;
use super::apron::{Apron, Neighbour};
use foothold_shared::atlas::{Room, World};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Address, CellRect, Entity, EntityId, Kind, Level, LevelId, Pack, Rect, Settings, TILE};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPlan {
    /// With the rules of its world.
    pub level: Arc<Level>,
    pub is_lone: bool,
    pub borders: Borders,
    pub(in crate::sim) apron: Apron,
    /// The rooms that show in the apron, and the cells that each covers.
    pub neighbours: Vec<(LevelId, CellRect)>,
    pub guests: Vec<Guest>,
    pub twins: BTreeMap<EntityId, Address>,
    pub worked_from_afar: Vec<EntityId>,
    /// What its switches work in other rooms.
    pub works_afar: BTreeMap<Address, Kind>,
    /// The number of its first heart among the pack's.
    pub first_heart: u32,
    /// In the whole world.
    pub fragments: u32,
    /// In the whole world, where the pack's goal counts them all.
    pub all_foes: Option<u32>,
}

/// A neighbour's solid that is so near that he can meet it from this room. It is played here too, but not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guest {
    pub owner: LevelId,
    /// Moved to where it is from this room's corner.
    pub entity: Entity,
    pub is_switched: bool,
}

impl RoomPlan {
    /// The cells that have terrain: the room and its apron.
    pub fn extent(&self) -> CellRect {
        self.apron.extent
    }

    pub fn new(pack: &Pack, world: &World, room: &Room) -> Self {
        let own_rules = world.rules_for(pack, &room.level);
        let level = match own_rules == room.level.rules {
            true => room.level.clone(),
            false => Arc::new(Level { rules: own_rules, ..Level::clone(&room.level) }),
        };
        let set = pack.rules_of(&level);
        let borders = Borders::of(room);
        let near = if borders.is_empty() { Vec::new() } else { world.near(room).collect() };
        let (apron, seen) = if borders.is_empty() && !set.get(&rules::CLOSED_TOP) {
            (Apron::none(&level), Vec::new())
        } else {
            Apron::new(pack, room, Apron::extent(&level, set), &near)
        };
        let counts_all_foes = !world.is_lone() && Settings::of(&pack.rules).get(&rules::DEFEAT_ENEMIES);
        Self {
            is_lone: world.is_lone(),
            borders,
            apron,
            neighbours: seen.iter().map(|(other, area)| (other.level.id, *area)).collect(),
            guests: near.iter().flat_map(|neighbour| guests_from(pack, &level, *neighbour)).collect(),
            twins: room.twins.clone(),
            worked_from_afar: room.worked_from_afar.clone(),
            works_afar: works_afar(world, room),
            first_heart: if room.contents.count(Kind::Heart) > 0 { room.hearts_before } else { 0 },
            fragments: world.contents().count(Kind::Fragment),
            all_foes: counts_all_foes.then(|| world.contents().foes()),
            level,
        }
    }
}

fn guests_from(pack: &Pack, level: &Level, (other, area): Neighbour) -> Vec<Guest> {
    const SOLIDS: [Kind; 4] = [Kind::Block, Kind::Door, Kind::CrumblingPlatform, Kind::Trampoline];
    if SOLIDS.iter().all(|kind| other.contents.count(*kind) == 0) {
        return Vec::new();
    }
    let set = pack.rules_of(level);
    let (across, up) = (set.get(&rules::BODY_WIDTH) / 2 + TILE / 2, set.get(&rules::BODY_HEIGHT) + TILE * 2);
    let room = level.cells().pixels();
    let reach = Rect::from_edges(-across, -up, room.right() + across, room.bottom() + TILE * 2);
    let corner = area.corner().corner();
    let is_switched = |id: EntityId| {
        other.worked_from_afar.contains(&id)
            || other.level.entities.of_kind(Kind::Switch).any(|switch| switch.links().any(|link| link == id))
    };
    let solids = other.level.entities.iter().filter(|entity| SOLIDS.contains(&entity.kind));
    (solids.filter(|entity| pack.place(entity).bounds().moved(corner).overlaps(reach)))
        .map(|entity| Guest {
            owner: other.level.id,
            entity: Entity { at: entity.at + corner, ..entity.clone() },
            is_switched: entity.kind == Kind::Door && is_switched(entity.id),
        })
        .collect()
}

fn works_afar(world: &World, room: &Room) -> BTreeMap<Address, Kind> {
    let switches = room.level.entities.of_kind(Kind::Switch).take(room.contents.count(Kind::Switch) as usize);
    let afar = switches.flat_map(Entity::all_links).map(|link| link.address(room.level.id));
    (afar.filter(|address| address.level != room.level.id))
        .filter_map(|address| Some((address, world.room(address.level)?.level.entities.get(address.entity)?.kind)))
        .collect()
}
