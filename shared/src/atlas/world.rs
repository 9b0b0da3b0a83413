//! Levels that are played as one.

use super::borders::{Border, near_pairs};
use crate::kinds::{PerColour, ability, heart, key};
use crate::rules::abilities::AbilitySet;
use crate::rules::platformer as rules;
use crate::{Address, CellRect, EntityId, Kind, Level, LevelId, Pack, Props};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// The rooms that edges and passages join, in the pack's order. A level that joins nothing is a world of one room.
#[derive(Clone, Debug)]
pub struct World {
    rooms: Vec<Room>,
    numbers: FxHashMap<LevelId, usize>,
    contents: Contents,
    /// For each room, the numbers of those near it.
    near: OnceLock<Vec<Vec<usize>>>,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub level: Arc<Level>,
    /// Its place in the pack's order.
    pub index: usize,
    /// Each level that it touches, whether or not they join.
    pub borders: Vec<(LevelId, Border)>,
    /// Where each of its passages leads, of those that lead anywhere.
    pub twins: BTreeMap<EntityId, Address>,
    /// Its doors and movers that a switch in another room works, in order.
    pub worked_from_afar: Vec<EntityId>,
    /// How many hearts the pack has in the levels before it.
    pub hearts_before: u32,
    /// A level that lies over it on the map.
    pub overlaps: Option<LevelId>,
    pub contents: Contents,
}

/// What a room or a world has in it.
#[derive(Clone, Debug)]
pub struct Contents {
    counts: [u32; Kind::ALL.len()],
    pub has_key: PerColour<bool>,
    pub abilities: AbilitySet,
    /// What its hearts add to his health.
    pub health: u16,
    /// Where its portals lead, each once. `None` is on to the next.
    pub exits: Vec<Option<LevelId>>,
}

impl Default for Contents {
    fn default() -> Self {
        Self {
            counts: [0; _],
            has_key: PerColour::default(),
            abilities: AbilitySet::NONE,
            health: 0,
            exits: Vec::new(),
        }
    }
}

impl Contents {
    fn of(pack: &Pack, level: &Level) -> Self {
        let mut contents = Self::default();
        for entity in level.entities.iter() {
            contents.counts[entity.kind as usize] += 1;
            match entity.kind {
                Kind::Key => contents.has_key[pack.place(entity).get(&key::COLOUR)] = true,
                Kind::Ability => contents.abilities.insert(pack.place(entity).get(&ability::GIVES)),
                Kind::Heart => {
                    contents.health = contents.health.saturating_add(pack.place(entity).get(&heart::ADDS) as u16)
                }
                Kind::Portal => contents.exits.push(pack.place(entity).get(&crate::kinds::portal::LEADS_TO)),
                _ => {}
            }
        }
        contents.tidy()
    }

    fn with(mut self, other: &Self) -> Self {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        for (colour, has_key) in other.has_key.iter() {
            self.has_key[colour] |= has_key;
        }
        self.abilities = self.abilities | other.abilities;
        self.health = self.health.saturating_add(other.health);
        self.exits.extend(&other.exits);
        self
    }

    fn tidy(mut self) -> Self {
        self.exits.sort_unstable();
        self.exits.dedup();
        self
    }

    pub fn count(&self, kind: Kind) -> u32 {
        self.counts[kind as usize]
    }

    /// Whether it has anything that lasts for the rest of the game.
    pub fn has_upgrades(&self) -> bool {
        !self.abilities.is_empty() || self.count(Kind::Heart) > 0
    }

    pub fn foes(&self) -> u32 {
        Kind::ALL.iter().filter(|kind| kind.is_foe()).map(|kind| self.count(*kind)).sum()
    }
}

impl Room {
    pub(super) fn new(pack: &Pack, level: &Arc<Level>, index: usize) -> Self {
        Self {
            level: level.clone(),
            index,
            borders: Vec::new(),
            twins: BTreeMap::new(),
            worked_from_afar: Vec::new(),
            hearts_before: 0,
            overlaps: None,
            contents: Contents::of(pack, level),
        }
    }

    pub fn has_start(&self) -> bool {
        self.contents.count(Kind::Start) > 0
    }

    /// Whether it can be won without a portal.
    pub fn ends_by_itself(&self, pack: &Pack) -> bool {
        let set = pack.rules_of(&self.level);
        !pack.genre.declaration().has_routes || rules::has_goal(set) && !rules::needs_portal(set)
    }

    /// The openings that lead into a wall, each with the level that has the wall. A top or bottom that is open all along is none,
    /// as nobody takes the sky under another room's floor for a way.
    pub fn blind_openings(&self) -> impl Iterator<Item = (LevelId, CellRect)> {
        let borders = self
            .borders
            .iter()
            .filter(|(_, border)| border.edge.is_side() || border.blind.first() != Some(&border.lines));
        borders.flat_map(|(other, border)| {
            border.blind.iter().map(|lines| (*other, border.edge.cells(self.level.cells(), lines.clone())))
        })
    }

    /// Whether it has the same level, and is joined and linked in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        let Self { level, borders, twins, worked_from_afar, hearts_before, overlaps, index: _, contents: _ } = self;
        (level, borders, twins, worked_from_afar)
            == (&other.level, &other.borders, &other.twins, &other.worked_from_afar)
            && *overlaps == other.overlaps
            && (*hearts_before == other.hearts_before || self.contents.count(Kind::Heart) == 0)
    }

    /// The borders that he can cross.
    pub fn joins(&self) -> impl Iterator<Item = &(LevelId, Border)> {
        self.borders.iter().filter(|(_, border)| border.joins())
    }
}

impl World {
    /// In cells: more than the largest hero reaches out of a room.
    const NEAR: i32 = 24;

    /// `rooms` must not be empty.
    pub(super) fn new(rooms: Vec<Room>) -> Self {
        let numbers = rooms.iter().enumerate().map(|(number, room)| (room.level.id, number)).collect();
        let contents = rooms.iter().fold(Contents::default(), |all, room| all.with(&room.contents)).tidy();
        Self { rooms, numbers, contents, near: OnceLock::new() }
    }

    /// `level` as if the pack had no other.
    pub fn alone(pack: &Pack, level: &Arc<Level>) -> Self {
        let mut rooms = vec![Room::new(pack, level, 0)];
        super::links::resolve(&mut rooms);
        Self::new(rooms)
    }

    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    pub fn first(&self) -> &Room {
        &self.rooms[0]
    }

    pub fn is_lone(&self) -> bool {
        self.rooms.len() == 1
    }

    /// Of a platformer: whether any room's rules ask for something.
    pub fn has_goal(&self, pack: &Pack) -> bool {
        self.rooms.iter().any(|room| rules::has_goal(pack.rules_of(&room.level)))
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// A room's place among this world's.
    pub fn number_of(&self, id: LevelId) -> Option<usize> {
        self.numbers.get(&id).copied()
    }

    pub fn room(&self, id: LevelId) -> Option<&Room> {
        Some(&self.rooms[self.number_of(id)?])
    }

    /// The room that it begins in: the first that has a start.
    pub fn entrance(&self) -> &Room {
        self.rooms.iter().find(|room| room.has_start()).unwrap_or(self.first())
    }

    /// What `level` sets differently from its pack, with the rules that the first room sets for all.
    pub fn rules_for(&self, pack: &Pack, level: &Level) -> Props {
        let mut own = level.rules.clone();
        for field in rules::OF_A_WORLD.iter().filter(|_| !self.is_lone()) {
            own.set_over(&pack.rules, field, pack.rules_of(&self.first().level).value(field));
        }
        own
    }

    /// The other rooms that are near enough on the map to matter to `room`, and the cells that each covers from its corner.
    pub fn near(&self, room: &Room) -> impl Iterator<Item = (&Room, CellRect)> {
        let near = self.near.get_or_init(|| {
            let placed =
                self.rooms.iter().enumerate().filter_map(|(number, room)| Some((number, room.level.on_map()?)));
            let mut near = vec![Vec::new(); self.rooms.len()];
            for (one, other) in near_pairs(&placed.collect::<Vec<_>>(), Self::NEAR) {
                near[one].push(other);
                near[other].push(one);
            }
            near
        });
        let place = room.level.place.unwrap_or_default();
        let others = self.number_of(room.level.id).map_or(&[][..], |number| &near[number]);
        others
            .iter()
            .map(|other| &self.rooms[*other])
            .filter_map(move |other| Some((other, other.level.on_map()?.moved(-place.column, -place.row))))
    }

    /// This world with each level changed in a way that leaves its joins as they are.
    pub fn with_levels(&self, pack: &Pack, change: impl Fn(&Level) -> Level) -> Self {
        let changed = |room: &Room| {
            let level = Arc::new(change(&room.level));
            Room { contents: Contents::of(pack, &level), level, ..room.clone() }
        };
        Self::new(self.rooms.iter().map(changed).collect())
    }
}
