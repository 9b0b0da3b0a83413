//! What enemies have in common: walking, wounds, and meeting the hero. A foe's memory is its wounds while it sleeps.

use super::{Actor, Gait, Influence, Pose, Site, Stage, State, Thing, World};
use crate::sim::platformer::hazards::{self, Knock};
use crate::sim::platformer::{Drop, EventKind, Space, Support, Tuning, drops, riding};
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::field::Choice;
use foothold_shared::kinds::Collectible;
use foothold_shared::{Cell, Milli, Placed, Terrain};

const GRAVITY: Fx = Fx(300);
const FALL: Fx = Fx::speed(Milli::of(20.0));
const FLASH_TICKS: u8 = 6;

/// A foe that stands on the ground.
#[derive(Debug)]
pub struct Legs {
    /// `None` if it was placed in a wall, where it stays.
    feet: Option<Vec2>,
    faces_left: bool,
    /// How far from home it will walk.
    pub leash: Fx,
}

impl Legs {
    pub(super) fn new(placed: Placed, site: &Site, leash: Fx) -> Self {
        Self { feet: site.stage.room_for(placed.bounds().into()), faces_left: placed.is_mirrored(), leash }
    }

    pub fn zone(&self, home: Area) -> Area {
        home.grown(self.leash, Fx::ZERO)
    }

    pub fn influences(&self, step: Fx, shot_range: Fx, can_be_stomped: bool) -> Vec<Influence> {
        vec![Influence::GroundFoe(Gait { feet: self.feet, leash: self.leash, step, shot_range, can_be_stomped })]
    }

    pub fn wake(&self, thing: &Thing, state: &State) -> Actor {
        wake(thing, state, self.feet.unwrap_or(thing.home.feet()), self.faces_left)
    }

    /// Rides, falls, and walks on by `speed`. False if a wall, a ledge or the end of `leash` is in the way.
    pub fn walk(&self, thing: &Thing, actor: &mut Actor, world: &mut World, speed: Fx, leash: Fx) -> bool {
        if self.feet.is_none() {
            return true;
        }
        let stage = world.stage;
        let size = thing.home.size();
        let by = if actor.faces_left { -speed } else { speed };
        let from_home = actor.feet.x - thing.home.feet().x;
        let is_allowed = (from_home + by).abs() <= leash.max(from_home.abs());
        let area = Area::standing(actor.feet, size);
        let mut space = Space::around(stage, world.state, area.grown(Fx::pixels(32), Fx::pixels(32)));
        if space.solids.is_empty() && stays_on_same_floor(stage, area, by, actor.support) {
            actor.feet.x += if is_allowed { by } else { Fx::ZERO };
            return is_allowed;
        }
        let area = area.moved(riding::carry(area, actor.support, &mut space));
        let stride = if actor.support == Support::Air {
            Some(Vec2::ZERO)
        } else {
            is_allowed.then(|| safe_stride(&space, area, by)).flatten()
        };
        let area = area.moved(stride.unwrap_or_default());
        actor.fall = if actor.support == Support::Air { (actor.fall + GRAVITY).min(FALL) } else { GRAVITY };
        let (fallen, support) =
            space.fall(area, actor.fall + if actor.support == Support::Air { Fx::ZERO } else { speed }, false);
        actor.feet = area.feet() + Vec2::down(if support == Support::Air { actor.fall } else { fallen });
        actor.support = support;
        drop(space);
        if actor.feet.y - size.y >= stage.size.y {
            world.state.spend(thing.id);
            world.state.foes_down += 1;
        }
        stride.is_some()
    }
}

/// Whether the step stays in the column that its front is already in, with lasting floor there. Most steps do.
fn stays_on_same_floor(stage: &Stage, area: Area, by: Fx, support: Support) -> bool {
    let front = if by < Fx::ZERO { area.left } else { area.right - Fx::HAIR };
    let below = Cell::new(front.line(), area.bottom.line());
    matches!(support, Support::Ground | Support::Ledge | Support::Ice)
        && (front + by).line() == below.column
        && front + by < stage.size.x
        && matches!(stage.terrain(below), Terrain::Solid | Terrain::OneWay | Terrain::Ice)
        && stage.terrain(below.offset(0, -1)) == Terrain::Empty
}

/// The whole of a step, unless that meets a wall or leaves its front foot over nothing.
fn safe_stride(space: &Space, area: Area, by: Fx) -> Option<Vec2> {
    let stride = space.stride(area, by);
    let after = area.moved(stride);
    let toe = if by < Fx::ZERO {
        Area { right: after.left + Fx::HAIR, ..after }
    } else {
        Area { left: after.right - Fx::HAIR, ..after }
    };
    // Going down a slope, the toe is above it by the body's width.
    let on_slope = area.grown(Fx::TILE / 2, Fx::TILE / 2).cells().iter().any(|cell| space.terrain(cell).is_slope());
    let depth = if on_slope { (area.size().x + by.abs()).min(Fx::pixels(24)) } else { Tuning::STEP };
    (stride.x == by && space.fall(toe, depth, false).1 != Support::Air).then_some(stride)
}

pub fn wake(thing: &Thing, state: &State, feet: Vec2, faces_left: bool) -> Actor {
    Actor { wounds: state.recall(thing.id) as u16, ..Actor::new(thing, feet, faces_left) }
}

/// A destroyed foe leaves a coin, and by chance another collectible.
pub fn wound(world: &mut World, actor: &mut Actor, damage: i32) {
    actor.wounds = actor.wounds.saturating_add(damage as u16);
    actor.flash = FLASH_TICKS;
    actor.alert = true;
    if i32::from(actor.wounds) < world.stage.thing(actor.thing).element.health() || world.state.is_spent(actor.thing) {
        return;
    }
    let centre = actor.area(world.stage).centre();
    world.state.spend(actor.thing);
    world.state.foes_down += 1;
    world.report(EventKind::EnemyDown, centre);
    drops::put(world, Collectible::Coin, centre, actor.thing);
    if world.state.rng.below(100) < world.stage.tuning.drop_chance
        && let Some(item) = world.state.rng.pick(Collectible::ALL)
    {
        drops::put(world, item, centre - Vec2::down(Drop::RADIUS * 2), actor.thing);
    }
}

/// Hurts a hero who touches it, unless he comes down on one that `can_be_stomped`. True if he was hurt.
pub fn meet_hero(world: &mut World, actor: &mut Actor, area: Area, damage: i32, can_be_stomped: bool) -> bool {
    let hero = &world.state.hero;
    let tuning = &world.stage.tuning;
    if !hero.area(tuning).overlaps(area) || !hero.is_alive() {
        return false;
    }
    let from_above = hero.velocity.y > Fx::ZERO && hero.feet.y - hero.velocity.y <= area.centre().y;
    // Having just bounced off its neighbour, he is on top of this one too.
    let just_stomped = hero.velocity.y == -tuning.stomp_bounce && hero.jumping == Some(STOMP_TICKS);
    if can_be_stomped && tuning.can_stomp && (from_above || just_stomped) {
        let hero = &mut world.state.hero;
        hero.launch(tuning.stomp_bounce);
        hero.refresh();
        hero.jumping = Some(STOMP_TICKS);
        world.report(EventKind::Stomp, world.state.hero.feet);
        wound(world, actor, u16::MAX.into());
        return false;
    }
    world.can_hurt_in(area) && hazards::hurt(world, damage, Knock::BackAndUp { from: actor.feet.x })
}

/// A stomp counts as a jump held for this long.
const STOMP_TICKS: u8 = 5;

pub fn pose(thing: &Thing, stage: &Stage, state: &State, name: impl Fn(&Actor) -> &'static str) -> Option<Pose> {
    let Some(actor) = state.actor(thing.id) else { return (!state.is_spent(thing.id)).then(|| Pose::at(thing.home)) };
    let health = thing.element.health();
    let health = (actor.wounds > 0).then_some((health - i32::from(actor.wounds), health));
    Some(Pose {
        faces_left: Some(actor.faces_left),
        flashes: actor.flash > 0,
        health,
        ..Pose::at(actor.area(stage)).named(name(actor), 0)
    })
}
