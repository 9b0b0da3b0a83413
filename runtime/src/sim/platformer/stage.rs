//! A level made ready to play. It never changes, and any number of states share it.

use super::elements::{self, Thing, ThingId};
use super::sectors::Sectors;
use super::{Carried, Goal, Hero, Space, State, Tuning, footing, waking};
use crate::sim::{Area, Carry, Fx, Loss, Outcome, Vec2};
use foothold_shared::kinds::start;
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, EntityId, Kind, Level, Pack, Placed, Point, Rect, Settings, Size, Terrain};
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub struct Stage {
    /// What the pack's levels share. It holds no levels.
    pub pack: Pack,
    pub level: Arc<Level>,
    pub tuning: Tuning,
    pub goal: Goal,
    pub size: Vec2,
    pub(super) wake_distance: Vec2,
    /// In order of entity id.
    things: Vec<Thing>,
    terrain: Vec<Terrain>,
    columns: i32,
    rows: i32,
    pub(super) touchable: Sectors<ThingId>,
    pub(super) solid: Sectors<ThingId>,
    pub(super) wakeful: Sectors<ThingId>,
    /// An index of all things, built on first use because only the painter needs it.
    everything: OnceLock<Sectors<ThingId>>,
    /// Where the hero's feet begin, and whether he faces left.
    entrance: Option<(Vec2, bool)>,
    seed: u64,
}

impl Stage {
    pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
        let set = pack.rules_of(level);
        let size = level.size();
        let view = pack.view_of(level);
        let tuning = Tuning::new(set);
        let farthest_shot = tuning.longest_shot().unwrap_or_default();
        let beyond = |view: i32| Fx::pixels(view).max(farthest_shot) + Fx::TILE;
        let mut terrain = Vec::with_capacity(level.cells().area() as usize);
        let mut row = Vec::new();
        for number in 0..level.terrain.rows() {
            row.clear();
            level.terrain.read_row(number, &mut row);
            terrain.extend(row.iter().map(|ground| ground.terrain()));
        }
        let no_sectors = || Sectors::new(size, Vec::new());
        let mut stage = Self {
            pack: pack.without_levels(),
            level: level.clone(),
            tuning,
            goal: Goal::new(set, level),
            size: Point::new(size.width, size.height).into(),
            wake_distance: Vec2::new(beyond(view.width), beyond(view.height)),
            things: Vec::new(),
            terrain,
            columns: level.terrain.columns(),
            rows: level.terrain.rows(),
            touchable: no_sectors(),
            solid: no_sectors(),
            wakeful: no_sectors(),
            everything: OnceLock::new(),
            entrance: None,
            seed: set.get(&rules::SEED).unsigned_abs().into(),
        };
        stage.things = elements::build(&stage);
        let index = |pick: fn(&Thing) -> bool| {
            Sectors::new(
                size,
                stage.things.iter().filter(|thing| pick(thing)).map(|thing| (thing.id, thing.zone)).collect(),
            )
        };
        stage.touchable = index(|thing| thing.uses.touch);
        stage.solid = index(|thing| thing.uses.solid);
        stage.wakeful = index(|thing| thing.uses.actor);
        stage.entrance = (level.entities.of_kind(Kind::Start).next())
            .and_then(|entity| Some((stage.room_for_hero(entity.at)?, pack.place(entity).get(&start::FACES_LEFT))));
        stage
    }

    pub fn rules(&self) -> Settings<'_> {
        self.pack.rules_of(&self.level)
    }

    pub fn view_size(&self) -> Size {
        self.pack.view_of(&self.level)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The first state of play, with full health.
    pub fn start(&self) -> State {
        self.start_carrying(None)
    }

    pub fn start_carrying(&self, carry: Option<Carry<Carried>>) -> State {
        let (feet, faces_left) = self.entrance.unwrap_or_default();
        let mut state = self.state_at(feet, faces_left);
        if let Some(carry) = carry {
            state.score = carry.score;
            carry.own.give_to(&mut state.hero, self);
        }
        if self.entrance.is_none() {
            state.outcome = Outcome::Lost(Loss::NoStart);
        }
        state
    }

    /// The first state of play, but with the hero at `feet`, if he fits there.
    pub fn start_at(&self, feet: Point) -> Option<State> {
        Some(self.state_at(self.room_for_hero(feet)?, false))
    }

    fn state_at(&self, feet: Vec2, faces_left: bool) -> State {
        let mut state = State::new(self, Hero::new(&self.tuning, feet, faces_left));
        footing::arrive(self, &mut state, feet);
        waking::wake_and_sleep(self, &mut state);
        state
    }

    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// `id` must come from this stage.
    pub fn thing(&self, id: ThingId) -> &Thing {
        &self.things[id.0 as usize]
    }

    /// The things that may show in `area` in `state`, farthest first.
    pub fn things_in(&self, area: Area, state: &State) -> Vec<&Thing> {
        let index =
            || Sectors::new(self.level.size(), self.things.iter().map(|thing| (thing.id, thing.zone)).collect());
        let mut things: Vec<_> = state.actors.iter().map(|actor| self.thing(actor.thing)).collect();
        self.everything.get_or_init(index).near(area, |id| things.push(self.thing(id)));
        things.sort_by_key(|thing| (thing.kind, thing.id));
        things.dedup_by_key(|thing| thing.id);
        things
    }

    pub fn thing_of(&self, entity: EntityId) -> Option<&Thing> {
        self.things.get(self.things.binary_search_by_key(&entity, |thing| thing.entity).ok()?)
    }

    pub fn placed(&self, thing: &Thing) -> Option<Placed<'_>> {
        self.level.entities.get(thing.entity).map(|entity| self.pack.place(entity))
    }

    /// The terrain as designed. Outside the grid it is empty.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.cell_number(cell).map_or(Terrain::Empty, |number| self.terrain[number as usize])
    }

    /// Each sort of terrain that the level has.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> {
        let present = self.terrain.iter().fold(0u32, |bits, terrain| bits | 1 << *terrain as u32);
        Terrain::ALL.into_iter().filter(move |terrain| present >> *terrain as u32 & 1 == 1)
    }

    pub(super) fn cell_number(&self, cell: Cell) -> Option<u32> {
        ((cell.column as u32) < self.columns as u32 && (cell.row as u32) < self.rows as u32)
            .then(|| (cell.row * self.columns + cell.column) as u32)
    }

    /// Where the hero's feet go when he is put at `feet`.
    pub(super) fn room_for_hero(&self, feet: Point) -> Option<Vec2> {
        let size = self.tuning.crouched.point();
        self.room_for(Rect::standing(feet, Size::new(size.x, size.y)).into())
    }

    /// The feet of `area` once it is moved inside the level's sides and up out of a slope, if it then fits.
    pub(super) fn room_for(&self, area: Area) -> Option<Vec2> {
        let area = area.moved(Vec2::across((-area.left).max((self.size.x - area.right).min(Fx::ZERO))));
        let on_slope = area.cells().iter().any(|cell| self.terrain(cell).is_slope());
        let lifts = 0..=if on_slope { 16 + area.size().x.whole_pixels() / 2 } else { 0 };
        let space = Space::of_terrain(self, None);
        lifts.map(|lift| area.moved(Vec2::down(-Fx::pixels(lift)))).find(|area| space.is_free(*area)).map(Area::feet)
    }
}
