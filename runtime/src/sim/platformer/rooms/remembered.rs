//! What the rooms that are not being played remember. It goes by ids and cells, so it outlasts an edit or a new version of
//! the game.

use crate::sim::platformer::drops::Drops;
use crate::sim::platformer::memory::Memory;
use crate::sim::platformer::{Drop, Stage, State, Thing};
use foothold_shared::{Address, Cell, EntityId, LevelId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomMemory {
    pub is_seen: bool,
    /// What each thing keeps, unless that is 0.
    things: BTreeMap<EntityId, u32>,
    /// By column and row.
    broken: BTreeSet<(i32, i32)>,
    drops: Vec<Drop>,
}

impl RoomMemory {
    pub fn recall(&self, entity: EntityId) -> u32 {
        self.things.get(&entity).copied().unwrap_or(0)
    }

    /// Whether it has been taken, defeated, opened or thrown.
    pub fn is_spent(&self, entity: EntityId) -> bool {
        self.recall(entity) == State::SPENT
    }

    /// How many things lie about in it.
    pub fn drops(&self) -> usize {
        self.drops.len()
    }

    fn remember(&mut self, entity: EntityId, value: u32) {
        match value {
            0 => self.things.remove(&entity),
            _ => self.things.insert(entity, value),
        };
    }
}

const BUCKETS: usize = 32;
type Bucket = BTreeMap<LevelId, Arc<RoomMemory>>;

/// A clone is one pointer, and a change copies only one bucket of rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Bucket", into = "Bucket")]
pub struct Remembered(Option<Arc<[Arc<Bucket>; BUCKETS]>>);

impl Remembered {
    fn get(&self, room: LevelId) -> Option<&RoomMemory> {
        self.0.as_ref()?[room.0 as usize % BUCKETS].get(&room).map(Arc::as_ref)
    }

    fn change(&mut self, room: LevelId, change: impl FnOnce(&mut RoomMemory)) {
        let mut memory = self.get(room).cloned().unwrap_or_default();
        change(&mut memory);
        if self.get(room).map_or(memory != RoomMemory::default(), |old| *old != memory) {
            self.insert(room, Arc::new(memory));
        }
    }

    fn insert(&mut self, room: LevelId, memory: Arc<RoomMemory>) {
        let buckets = Arc::make_mut(self.0.get_or_insert_default());
        Arc::make_mut(&mut buckets[room.0 as usize % BUCKETS]).insert(room, memory);
    }

    /// Flips these bits of what a thing keeps.
    pub fn flip(&mut self, thing: Address, bits: u32) {
        self.change(thing.level, |memory| memory.remember(thing.entity, memory.recall(thing.entity) ^ bits));
    }
}

impl From<Bucket> for Remembered {
    fn from(rooms: Bucket) -> Self {
        let mut all = Self::default();
        for (room, memory) in rooms {
            all.insert(room, memory);
        }
        all
    }
}

impl From<Remembered> for Bucket {
    fn from(all: Remembered) -> Self {
        let buckets = all.0.iter().flat_map(|buckets| buckets.iter());
        buckets.flat_map(|bucket| bucket.iter().map(|(room, memory)| (*room, memory.clone()))).collect()
    }
}

impl State {
    /// As of when he last left that room; for the room that he is in, ask [`Self::folded`].
    pub fn memory_of(&self, room: LevelId) -> Option<&RoomMemory> {
        self.travels.rooms.get(room)
    }

    /// This state with all that `stage` would remember put away, and nothing left that belongs to that stage alone.
    pub fn folded(&self, stage: &Stage) -> Self {
        let mut state = self.clone();
        state.fold(stage);
        state
    }

    pub(in crate::sim) fn fold(&mut self, stage: &Stage) {
        let memory = std::mem::take(&mut self.memory);
        let drops = std::mem::take(&mut self.drops);
        let rooms = &mut self.travels.rooms;
        let (own, guests) = stage.things().split_at(stage.level.entities.len());
        let kept = |thing: &Thing| thing.kept(stage, memory.get(thing.id.0));
        let broken: Vec<Cell> = stage.broken_cells(&memory).collect();
        rooms.change(stage.level.id, |room| {
            room.is_seen = true;
            room.things =
                own.iter().map(|thing| (thing.entity, kept(thing))).filter(|(_, value)| *value != 0).collect();
            let inside = broken.iter().filter(|cell| stage.level.cells().contains(**cell));
            room.broken = inside.map(|cell| (cell.column, cell.row)).collect();
            room.drops = drops.iter().map(|drop| Drop { born: 0, ..*drop }).collect();
        });
        for (thing, guest) in guests.iter().zip(&stage.plan.guests) {
            rooms.change(guest.owner, |room| room.remember(thing.entity, kept(thing)));
        }
        for (owner, area) in &stage.plan.neighbours {
            for cell in broken.iter().filter(|cell| area.contains(**cell)) {
                rooms.change(*owner, |room| room.broken.extend([(cell.column - area.left, cell.row - area.top)]));
            }
        }
        self.actors.clear();
        self.shots.clear();
        self.woken_at = None;
        self.hero.forget_things();
    }

    /// Takes up what `stage` and its neighbours remember.
    pub(in crate::sim) fn unfold(&mut self, stage: &Stage) {
        let rooms = self.travels.rooms.clone();
        self.memory = Memory::default();
        let mut foes_here = 0;
        if let Some(room) = rooms.get(stage.level.id) {
            for (thing, value) in room.things.iter().filter_map(|(id, value)| Some((stage.thing_of(*id)?, *value))) {
                self.remember(thing.id, value);
                foes_here += u32::from(thing.kind.is_foe());
            }
            self.drops = Drops::of(&room.drops);
        }
        self.unfold_neighbours(stage);
        self.recall_broken(stage, stage.level.id, Cell::default());
        let counts_all = stage.plan.all_foes.is_some();
        self.travels.foes_elsewhere = if counts_all { 0 } else { self.foes_down.saturating_sub(foes_here) };
    }

    pub(in crate::sim) fn unfold_neighbours(&mut self, stage: &Stage) {
        for (thing, guest) in stage.things()[stage.level.entities.len()..].iter().zip(&stage.plan.guests) {
            self.remember(thing.id, self.memory_of(guest.owner).map_or(0, |room| room.recall(thing.entity)));
        }
        for (owner, area) in &stage.plan.neighbours {
            self.recall_broken(stage, *owner, area.corner());
        }
    }

    fn recall_broken(&mut self, stage: &Stage, room: LevelId, corner: Cell) {
        let rooms = self.travels.rooms.clone();
        for (column, row) in rooms.get(room).iter().flat_map(|room| &room.broken) {
            self.set_broken(stage, Cell::new(column.saturating_add(corner.column), row.saturating_add(corner.row)));
        }
    }
}
