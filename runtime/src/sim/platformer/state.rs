//! Everything that changes during play. It is small, so that saving, rewinding and searching can all just clone it.

use super::drops::Drops;
use super::memory::Memory;
use super::{Drop, Gains, Hero, Shot, Stage, Support, Thing, ThingId, Travels, Tuning, waking};
use crate::sim::{Area, Checksum, Fx, Outcome, Rng, Ticks, Vec2};
use foothold_shared::kinds::PerColour;
use foothold_shared::placement::nearest_room;
use foothold_shared::{Cell, Entity, Kind, LevelId, Point, Size, Terrain};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub(super) tick: Ticks,
    pub(super) outcome: Outcome,
    pub(super) rng: Rng,
    pub hero: Hero,
    pub score: u32,
    pub coins: u32,
    pub fragments: u32,
    pub foes_down: u32,
    pub deaths: u32,
    /// The keys that the hero holds.
    pub keys: PerColour<u16>,
    /// Doors opened and switches thrown so far.
    pub workings: u32,
    /// Where the portal that won the level leads, if not to the next.
    pub exit: Option<LevelId>,
    /// In order of thing.
    pub actors: Vec<Actor>,
    pub shots: SmallVec<[Shot; 2]>,
    pub(super) drops: Drops,
    pub(super) memory: Memory,
    /// The sector that the hero was in when actors were last woken.
    pub(super) woken_at: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "Travels::is_default")]
    pub travels: Travels,
}

/// A thing that is awake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Actor {
    pub thing: ThingId,
    pub feet: Vec2,
    pub(super) fall: Fx,
    pub(super) support: Support,
    /// Damage taken.
    pub wounds: u16,
    /// A countdown whose meaning is up to the element.
    pub(super) timer: u16,
    /// Ticks left of the flash from a hit.
    pub(super) flash: u8,
    pub(super) faces_left: bool,
    pub(super) alert: bool,
}

impl Actor {
    pub(super) fn new(thing: &Thing, feet: Vec2, faces_left: bool) -> Self {
        Self {
            thing: thing.id,
            feet,
            fall: Fx::ZERO,
            support: Support::Air,
            wounds: 0,
            timer: 0,
            flash: 0,
            faces_left,
            alert: false,
        }
    }

    pub fn area(&self, stage: &Stage) -> Area {
        Area::standing(self.feet, stage.thing(self.thing).home.size())
    }
}

impl State {
    pub(super) fn new(stage: &Stage, hero: Hero) -> Self {
        let room = (!stage.plan.is_lone).then_some(stage.level.id);
        Self {
            tick: 0,
            outcome: Outcome::Playing,
            rng: Rng(stage.seed()),
            hero,
            score: 0,
            coins: 0,
            fragments: 0,
            foes_down: 0,
            deaths: 0,
            keys: PerColour::default(),
            workings: 0,
            exit: None,
            actors: Vec::new(),
            shots: SmallVec::new(),
            drops: Drops::default(),
            memory: Memory::default(),
            woken_at: None,
            travels: Travels {
                gains: Gains { abilities: stage.abilities, ..Gains::default() },
                room,
                respawn_room: room,
                ..Travels::default()
            },
        }
    }

    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The ticks since he came into this room. Its things go by this.
    pub fn clock(&self) -> Ticks {
        self.tick.saturating_sub(self.travels.entered)
    }

    /// Health, or lives.
    pub fn most_health(&self, tuning: &Tuning) -> i32 {
        let gains = self.travels.gains;
        tuning.most_health + if tuning.counts_lives { gains.hearts.count_ones() as i32 } else { gains.health.into() }
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn checksum(&self) -> Checksum {
        Checksum::of(self)
    }

    pub fn drops(&self) -> &[Drop] {
        &self.drops
    }

    pub fn actor(&self, thing: ThingId) -> Option<&Actor> {
        self.actors.get(self.actors.binary_search_by_key(&thing, |actor| actor.thing).ok()?)
    }

    /// Whether a thing has been taken, defeated, opened or thrown.
    pub fn is_spent(&self, thing: ThingId) -> bool {
        self.recall(thing) == Self::SPENT
    }

    pub(super) const SPENT: u32 = u32::MAX;

    pub(super) fn spend(&mut self, thing: ThingId) {
        self.remember(thing, Self::SPENT);
    }

    pub(super) fn toggle(&mut self, thing: ThingId) {
        self.remember(thing, if self.is_spent(thing) { 0 } else { Self::SPENT });
    }

    /// One number that a thing keeps for itself, 0 at first.
    pub(super) fn recall(&self, thing: ThingId) -> u32 {
        self.memory.get(thing.0)
    }

    pub(super) fn remember(&mut self, thing: ThingId, value: u32) {
        self.memory.set(thing.0, value);
    }

    fn bit_of(stage: &Stage, cell: Cell) -> Option<(u32, u32)> {
        stage.cell_number(cell).map(|number| (stage.things().len() as u32 + number / 32, 1 << (number % 32)))
    }

    pub fn is_broken(&self, stage: &Stage, cell: Cell) -> bool {
        Self::bit_of(stage, cell).is_some_and(|(slot, bit)| self.memory.get(slot) & bit != 0)
    }

    pub(super) fn set_broken(&mut self, stage: &Stage, cell: Cell) {
        if let Some((slot, bit)) = Self::bit_of(stage, cell) {
            self.memory.set(slot, self.memory.get(slot) | bit);
        }
    }

    /// This moment of play in `old`, carried into an edited version of the level. What was edited starts afresh.
    pub fn transplanted(&self, old: &Stage, new: &Stage) -> Option<Self> {
        // A room that has grown at its left or top has moved its corner, and not what it holds.
        let places = old.level.place.zip(new.level.place).filter(|_| old.level.cells() != new.level.cells());
        let shift = places.map_or(Point::default(), |(old, new)| old.corner() - new.corner());
        let hero = Hero { feet: self.hero.feet + shift.into(), respawn: self.hero.respawn + shift.into(), ..self.hero };
        let fresh = new.start_at(hero.feet.point()).or_else(|| {
            let size = new.tuning.body.point();
            new.start_at(nearest_room(&new.level, hero.feet.point(), Size::new(size.x, size.y))?)
        })?;
        let same = |thing: ThingId| {
            let entity = old.placed(old.thing(thing))?.entity;
            new.thing_of(entity.id)
                .filter(|_| {
                    new.level.entities.get(entity.id) == Some(&Entity { at: entity.at + shift, ..entity.clone() })
                })
                .map(|thing| thing.id)
        };
        let mut state = Self {
            outcome: Outcome::Playing,
            actors: Vec::new(),
            memory: Memory::default(),
            woken_at: None,
            ..self.clone()
        };
        state.drops = self.drops.without_sources();
        state.hero = hero.transplanted(new, fresh.hero, self.most_health(&new.tuning));
        state.travels = if new.plan.is_lone {
            Travels { gains: self.travels.gains, entered: self.travels.entered, ..Travels::default() }
        } else {
            Travels { room: fresh.travels.room, ..self.folded(old).travels }
        };
        if state.travels.respawn_room != state.travels.room {
            state.respawn_at(fresh.hero.feet);
        }
        state.unfold_neighbours(new);
        for thing in old.things() {
            if let Some(twin) = same(thing.id) {
                state.remember(twin, self.recall(thing.id));
            }
        }
        state.actors = (self.actors.iter().filter(|_| shift == Point::default()))
            .filter_map(|actor| Some(Actor { thing: same(actor.thing)?, support: Support::Air, ..*actor }))
            .collect();
        let spent = |wanted: fn(Kind) -> bool| {
            new.things().iter().filter(|thing| wanted(thing.kind) && state.is_spent(thing.id)).count() as u32
        };
        let foes_down = spent(Kind::is_foe);
        let fragments = spent(|kind| kind == Kind::Fragment);
        if new.plan.is_lone {
            state.foes_down = foes_down;
            state.fragments = fragments;
        }
        for (cell, _) in old
            .level
            .terrain
            .filled()
            .filter(|(cell, _)| new.terrain(*cell) == Terrain::Breakable && self.is_broken(old, *cell))
        {
            state.set_broken(new, cell);
        }
        waking::wake_and_sleep(new, &mut state);
        Some(state)
    }
}
