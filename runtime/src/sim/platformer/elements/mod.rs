//! What each kind of entity does in play: one file to a kind, chosen by the match in [`element_for`].

mod block;
mod bunny;
mod checkpoint;
mod chest;
mod crumbling_platform;
mod door;
mod exploding_platform;
mod flyer;
pub(super) mod foe;
mod influence;
mod moving_platform;
mod passage;
mod pickup;
mod portal;
mod saw;
mod scenery;
mod slime;
mod spawner;
mod switch;
mod teleporter;
mod trampoline;
mod upgrade;
mod walker;

pub use influence::{Gait, Influence, Opening};

use super::rooms::Guest;
use super::space::Solid;
use super::world::World;
use super::{Actor, Hero, Stage, State};
use crate::sim::{Area, Fx, Ticks, Vec2};
use foothold_shared::genre::PlatformerKind;
use foothold_shared::kinds::picture;
use foothold_shared::{Address, Entity, EntityId, Kind, Placed};
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// A thing's place in its stage's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ThingId(pub u32);

/// An entity made ready to play.
#[derive(Debug)]
pub struct Thing {
    pub id: ThingId,
    pub entity: EntityId,
    pub kind: Kind,
    /// Its box where it was placed.
    pub home: Area,
    /// Everywhere that it can matter.
    pub zone: Area,
    pub(super) uses: Uses,
    pub(super) element: Box<dyn Element>,
}

impl Thing {
    /// How it looks now; `None` once it is gone.
    pub fn pose(&self, stage: &Stage, state: &State) -> Option<Pose> {
        let pose = self.element.pose(self, stage, state)?;
        Some(Pose { since: if pose.since == 0 { 0 } else { pose.since + state.travels.entered }, ..pose })
    }

    pub fn influences(&self, stage: &Stage) -> Vec<Influence> {
        self.element.influences(self, stage)
    }

    /// Whether it has been taken, defeated, opened or thrown.
    pub fn is_used_up(&self, state: &State) -> bool {
        self.element.is_used_up(self, state)
    }

    /// Whether it is in the hero's way at this moment.
    pub fn is_wall(&self, state: &State) -> bool {
        self.element.solid(self, state).is_some_and(|solid| !solid.one_way)
    }

    /// What it keeps of its `memory` while he is in another room.
    pub(super) fn kept(&self, stage: &Stage, memory: u32) -> u32 {
        if memory == 0 || self.kind.is_foe() && stage.enemies_return { 0 } else { self.element.kept(memory) }
    }

    /// A doorway is wider than a cell, so a touch alone would reach into it from behind a wall's corner.
    pub(super) fn has_in_front(&self, hero: &Hero) -> bool {
        self.home.shares_columns(Area::around(hero.feet, Fx::HAIR))
    }

    fn standing_still(&self, one_way: bool) -> Solid {
        Solid { thing: self.id, area: self.home, step: Vec2::ZERO, one_way }
    }
}

/// Which of an element's methods the tick calls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Uses {
    pub touch: bool,
    pub solid: bool,
    pub actor: bool,
}

impl Uses {
    const NOTHING: Self = Self { touch: false, solid: false, actor: false };
    const TOUCH: Self = Self { touch: true, ..Self::NOTHING };
    const SOLID: Self = Self { solid: true, ..Self::NOTHING };
    const ACTOR: Self = Self { actor: true, ..Self::NOTHING };
}

/// How a thing looks at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub area: Area,
    /// The part of the sprite's name after the slash; empty at rest.
    pub name: &'static str,
    /// A second pose of the same sprite, drawn untinted over its middle.
    pub badge: Option<&'static str>,
    /// When the pose began.
    pub since: Ticks,
    /// `None` leaves it as designed.
    pub faces_left: Option<bool>,
    pub flashes: bool,
    /// Whether it takes the entity's tint.
    pub tinted: bool,
    /// Bobs and glows.
    pub floats: bool,
    /// Health left and in all, once it has been wounded.
    pub health: Option<(i32, i32)>,
}

impl Pose {
    pub fn at(area: Area) -> Self {
        Self {
            area,
            name: "",
            badge: None,
            since: 0,
            faces_left: None,
            flashes: false,
            tinted: true,
            floats: false,
            health: None,
        }
    }

    /// A gate if a switch works it, and otherwise a door with a lock.
    pub fn of_door(area: Area, is_switched: bool) -> Self {
        if is_switched {
            Self { tinted: false, ..Self::at(area).named("gate", 0) }
        } else {
            Self { badge: Some("lock"), ..Self::at(area) }
        }
    }

    fn named(self, name: &'static str, since: Ticks) -> Self {
        Self { name, since, ..self }
    }
}

pub(super) trait Element: Debug + Send + Sync {
    fn uses(&self) -> Uses;

    /// All that it can do to where the hero can get. The verdict `unbeatable` is only as true as this is complete.
    fn influences(&self, thing: &Thing, stage: &Stage) -> Vec<Influence>;

    fn zone(&self, home: Area) -> Area {
        home
    }

    /// The hero overlaps its zone.
    fn touch(&self, _thing: &Thing, _world: &mut World) {}

    /// Whether it is a doorway that a press of Up takes him into.
    fn waits_for_up(&self) -> bool {
        false
    }

    /// He goes into it.
    fn enter(&self, _thing: &Thing, _world: &mut World) {}

    /// What is left of its memory when its room's clock begins again.
    fn kept(&self, memory: u32) -> u32 {
        if memory == State::SPENT { memory } else { 0 }
    }

    fn solid(&self, _thing: &Thing, _state: &State) -> Option<Solid> {
        None
    }

    /// The hero stands on it. `fallen` is from how high, in the tick when he lands.
    fn stood_on(&self, _thing: &Thing, _world: &mut World, _fallen: Option<Fx>) {}

    /// One of the hero's shots met its solid box. True if that used the shot up.
    fn struck(&self, _thing: &Thing, _world: &mut World) -> bool {
        false
    }

    /// A switch linked to it was thrown.
    fn work(&self, _thing: &Thing, _world: &mut World) {}

    fn wake(&self, thing: &Thing, _state: &State) -> Actor {
        Actor::new(thing, thing.home.feet(), false)
    }

    fn act(&self, _thing: &Thing, _actor: &mut Actor, _world: &mut World) {}

    fn is_used_up(&self, thing: &Thing, state: &State) -> bool {
        state.is_spent(thing.id)
    }

    /// The damage that destroys it, if it is a foe.
    fn health(&self) -> i32 {
        0
    }

    fn pose(&self, thing: &Thing, _stage: &Stage, state: &State) -> Option<Pose> {
        (!state.is_spent(thing.id)).then(|| Pose::at(thing.home))
    }
}

/// What elements are built from: a stage that has its terrain but no things yet.
struct Site<'a> {
    stage: &'a Stage,
    ids: Vec<EntityId>,
    /// Sorted.
    switched: Vec<EntityId>,
    /// Sorted.
    hearts: Vec<EntityId>,
}

impl Site<'_> {
    fn thing_of(&self, entity: EntityId) -> Option<ThingId> {
        self.ids.binary_search(&entity).ok().map(|index| ThingId(index as u32))
    }

    /// The guest that stands for a thing of another room, if there is one.
    fn guest_for(&self, address: Address) -> Option<ThingId> {
        let is_it = |guest: &Guest| (guest.owner, guest.entity.id) == (address.level, address.entity);
        self.stage.plan.guests.iter().position(is_it).map(|guest| ThingId((self.ids.len() + guest) as u32))
    }

    fn is_switched(&self, placed: Placed) -> bool {
        self.switched.binary_search(&placed.entity.id).is_ok()
    }
}

pub(super) fn build(stage: &Stage) -> Vec<Thing> {
    let entities = &stage.level.entities;
    let mut switched: Vec<_> = entities.of_kind(Kind::Switch).flat_map(Entity::links).collect();
    switched.extend(&stage.plan.worked_from_afar);
    switched.sort_unstable();
    let hearts = entities.of_kind(Kind::Heart).map(|heart| heart.id).collect();
    let site = Site { stage, ids: entities.iter().map(|entity| entity.id).collect(), switched, hearts };
    let thing = |number, entity: &Entity, site: &Site| {
        let placed = stage.pack.place(entity);
        let home = placed.bounds().into();
        let element = element_for(placed, site);
        Thing {
            id: ThingId(number),
            entity: entity.id,
            kind: entity.kind,
            home,
            zone: element.zone(home),
            uses: element.uses(),
            element,
        }
    };
    let mut things: Vec<_> = (0..).zip(entities.iter()).map(|(number, entity)| thing(number, entity, &site)).collect();
    for guest in &stage.plan.guests {
        let switched = guest.is_switched.then_some(guest.entity.id).into_iter().collect();
        let site = Site { stage, ids: Vec::new(), switched, hearts: Vec::new() };
        things.push(thing(things.len() as u32, &guest.entity, &site));
    }
    things
}

fn element_for(placed: Placed, site: &Site) -> Box<dyn Element> {
    use PlatformerKind::*;
    // A kind of another genre is an error in the level, and does nothing.
    let Some(kind) = PlatformerKind::of(placed.entity.kind) else { return Box::new(scenery::Scenery) };
    match kind {
        Ability => Box::new(upgrade::Upgrade::ability(placed)),
        Block => Box::new(block::Block),
        Bunny => Box::new(bunny::Bunny::new(placed, site)),
        Checkpoint => Box::new(checkpoint::Checkpoint::new(placed, site)),
        Chest => Box::new(chest::Chest::new(placed)),
        Coin => Box::new(pickup::Pickup::coin(placed)),
        CrumblingPlatform => Box::new(crumbling_platform::CrumblingPlatform::new(placed)),
        Door => Box::new(door::Door::new(placed, site)),
        ExplodingPlatform => Box::new(exploding_platform::ExplodingPlatform::new(placed)),
        Flyer => Box::new(flyer::Flyer::new(placed)),
        Fragment => Box::new(pickup::Pickup::Fragment),
        Heart => Box::new(upgrade::Upgrade::heart(placed, site)),
        Key => Box::new(pickup::Pickup::key(placed)),
        Melon => Box::new(pickup::Pickup::melon(placed)),
        MovingPlatform => Box::new(moving_platform::MovingPlatform::new(placed, site)),
        Passage => Box::new(passage::Passage::new(placed, site)),
        Portal => Box::new(portal::Portal::new(placed)),
        Saw => Box::new(saw::Saw::new(placed)),
        Slime => Box::new(slime::Slime::new(placed, site)),
        Spawner => Box::new(spawner::Spawner::new(placed)),
        Switch => Box::new(switch::Switch::new(placed, site)),
        Teleporter => Box::new(teleporter::Teleporter::new(placed, site)),
        Trampoline => Box::new(trampoline::Trampoline::new(placed)),
        Walker => Box::new(walker::Walker::new(placed, site)),
        Picture => Box::new(scenery::Picture(picture::reach(placed).into())),
        CameraZone | Marker | Sign | Start => Box::new(scenery::Scenery),
    }
}

/// Which of the hero's `inside` slots a kind uses.
#[derive(Clone, Copy)]
pub(super) enum Threshold {
    /// Or a passage.
    Teleporter,
    Switch,
    Portal,
}

/// True in the tick in which the hero steps into `thing`, and not again until he has left it.
fn steps_into(thing: &Thing, threshold: Threshold, world: &mut World) -> bool {
    let slot = &mut world.state.hero.inside[threshold as usize];
    slot.is_none() && slot.replace(thing.id).is_none()
}
