//! A level made ready to play. It never changes, and any number of states share it.

use super::elements::{self, Thing, ThingId};
use super::memory::Memory;
use super::sectors::Sectors;
use super::terrain_map::TerrainMap;
use super::{Carried, Goal, Hero, Influence, RoomPlan, Space, State, Tuning, footing, waking};
use crate::sim::{Area, Carry, Fx, Loss, Outcome, Vec2};
use foothold_shared::atlas::{Edge, World};
use foothold_shared::kinds::start;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::rules::platformer as rules;
use foothold_shared::{
    Address, Cell, CellRect, EntityId, Kind, Level, Pack, Placed, Point, Rect, Settings, Size, Terrain,
};
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub struct Stage {
    /// What the pack's levels share. It holds no levels.
    pub pack: Pack,
    /// With the rules of its world, and those of `abilities` switched on.
    pub level: Arc<Level>,
    pub plan: Arc<RoomPlan>,
    pub abilities: AbilitySet,
    pub tuning: Tuning,
    pub goal: Goal,
    pub enemies_return: bool,
    pub size: Vec2,
    pub(super) wake_distance: Vec2,
    /// Its own in order of entity id, and then its guests.
    things: Vec<Thing>,
    terrain: TerrainMap,
    pub(super) touchable: Sectors<ThingId>,
    pub(super) solid: Sectors<ThingId>,
    pub(super) wakeful: Sectors<ThingId>,
    /// An index of all things, built on first use because only the painter needs it.
    everything: OnceLock<Sectors<ThingId>>,
    strongest_launch: OnceLock<Fx>,
    /// Where the hero's feet begin, and whether he faces left.
    entrance: Option<(Vec2, bool)>,
    seed: u64,
}

impl Stage {
    /// `level` alone, as if it joined no other.
    pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
        let world = World::alone(pack, level);
        Self::of_room(pack, Arc::new(RoomPlan::new(pack, &world, world.first())), AbilitySet::NONE)
    }

    /// For a hero who has been given `abilities`.
    pub fn of_room(pack: &Pack, plan: Arc<RoomPlan>, abilities: AbilitySet) -> Self {
        let mut level = plan.level.clone();
        if !abilities.is_empty() {
            abilities.grant(&mut Arc::make_mut(&mut level).rules);
        }
        let set = pack.rules_of(&level);
        // An edge that joins another room lies on the grid.
        let whole = level.cells().pixels().size();
        let size = Size::new(
            if plan.borders.has(Edge::Right) { whole.width } else { level.size().width },
            if plan.borders.has(Edge::Bottom) { whole.height } else { level.size().height },
        );
        let view = pack.view_of(&level);
        let tuning = Tuning::new(set);
        let farthest_shot = tuning.longest_shot().unwrap_or_default();
        let beyond = |view: i32| Fx::pixels(view).max(farthest_shot) + Fx::TILE;
        let goal = Goal::new(set, &plan);
        let no_sectors = || Sectors::new(size, Vec::new());
        let mut stage = Self {
            pack: pack.without_levels(),
            level: level.clone(),
            abilities,
            tuning,
            goal,
            enemies_return: set.get(&rules::ENEMIES_RETURN) && goal.foes.is_none() && plan.all_foes.is_none(),
            size: Point::new(size.width, size.height).into(),
            wake_distance: Vec2::new(beyond(view.width), beyond(view.height)),
            things: Vec::new(),
            terrain: TerrainMap::new(&plan),
            plan,
            touchable: no_sectors(),
            solid: no_sectors(),
            wakeful: no_sectors(),
            everything: OnceLock::new(),
            strongest_launch: OnceLock::new(),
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
            carry.own.give_to(&mut state, self);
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
        let own = &self.things[..self.level.entities.len()];
        own.get(own.binary_search_by_key(&entity, |thing| thing.entity).ok()?)
    }

    /// Which room a thing belongs to: this one, unless it is a guest.
    pub fn address_of(&self, thing: ThingId) -> Address {
        let guest = (thing.0 as usize).checked_sub(self.level.entities.len()).map(|guest| &self.plan.guests[guest]);
        Address { level: guest.map_or(self.level.id, |guest| guest.owner), entity: self.thing(thing).entity }
    }

    /// `None` for a guest.
    pub fn placed(&self, thing: &Thing) -> Option<Placed<'_>> {
        let is_own = (thing.id.0 as usize) < self.level.entities.len();
        self.level.entities.get(thing.entity).filter(|_| is_own).map(|entity| self.pack.place(entity))
    }

    /// The terrain as designed, with the neighbours' just outside the room. Beyond that it is empty.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell)
    }

    /// The cells that have terrain.
    pub fn extent(&self) -> CellRect {
        self.terrain.extent
    }

    /// Each sort of terrain that it has.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> {
        self.terrain.sorts()
    }

    pub(super) fn cell_number(&self, cell: Cell) -> Option<u32> {
        self.terrain.number_of(cell)
    }

    pub(super) fn broken_cells(&self, memory: &Memory) -> impl Iterator<Item = Cell> {
        let slots = memory.iter().filter_map(|(slot, bits)| Some((slot.checked_sub(self.things.len() as u32)?, bits)));
        let numbers = slots
            .flat_map(|(slot, bits)| (0..32).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| slot * 32 + bit));
        numbers.map(|number| self.terrain.cell_of(number))
    }

    /// The passage or portal that a press of Up would take him into.
    pub fn doorway_before(&self, hero: &Hero) -> Option<&Thing> {
        let mut doorway = None;
        self.touchable.near(hero.area(&self.tuning), |id| {
            let thing = self.thing(id);
            doorway = doorway.or((thing.element.waits_for_up() && thing.has_in_front(hero)).then_some(thing));
        });
        doorway
    }

    /// The fastest that its rules and things can send him upwards.
    pub fn strongest_launch(&self) -> Fx {
        *self.strongest_launch.get_or_init(|| {
            let tuning = &self.tuning;
            let own = tuning.stomp_bounce.max(tuning.spike_bounce).max(tuning.double_jump.unwrap_or_default());
            let speed = |influence| match influence {
                Influence::Spring { speed, .. } => speed,
                Influence::Mover { speed, .. } => tuning.stomp_bounce + speed.y,
                _ => Fx::ZERO,
            };
            self.things.iter().flat_map(|thing| thing.influences(self)).map(speed).fold(own, Fx::max)
        })
    }

    /// Where the hero's feet go when he is put at `feet`. That is never in another room.
    pub(super) fn room_for_hero(&self, feet: Point) -> Option<Vec2> {
        let size = self.tuning.crouched.point();
        self.room_for(Rect::standing(feet, Size::new(size.x, size.y)).into())
            .filter(|feet| self.plan.borders.crossed(*feet).is_none())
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
