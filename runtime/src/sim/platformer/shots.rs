//! Firing, and shots in flight.

use super::Space;
use super::elements::foe;
use super::hazards::{self, Knock};
use super::world::World;
use crate::sim::platformer::EventKind;
use crate::sim::platformer::buttons::{HEAVY, LIGHT};
use crate::sim::{Area, Fx, Input, Ticks, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shooter {
    Heavy,
    Light,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shot {
    pub shooter: Shooter,
    pub at: Vec2,
    pub velocity: Vec2,
    pub(super) damage: i32,
    pub(super) ticks_left: Ticks,
}

impl Shot {
    /// To walls a shot is a point; to what it can hurt, a box this far to each side.
    pub const RADIUS: Fx = Fx::pixels(3);
    /// It flies in hops shorter than its own box, which cannot pass over a target.
    pub const HOP: Fx = Fx(Self::RADIUS.0 * 2);
}

pub fn launch(world: &mut World, shot: Shot) {
    world.state.shots.push(shot);
    let what = match shot.shooter {
        Shooter::Heavy => EventKind::HeavyShot,
        Shooter::Light => EventKind::LightShot,
        Shooter::Enemy => EventKind::EnemyShot,
    };
    world.report(what, shot.at);
}

pub fn fire(world: &mut World, input: Input) {
    let tuning = &world.stage.tuning;
    let triggers = [(HEAVY, Shooter::Heavy), (LIGHT, Shooter::Light)];
    for (slot, (gun, (button, shooter))) in tuning.guns.iter().flatten().zip(triggers).enumerate() {
        let hero = &mut world.state.hero;
        hero.reload[slot] = hero.reload[slot].saturating_sub(1);
        if input.buttons.contains(button) && hero.reload[slot] == 0 {
            let velocity = input.aim.map_or(Vec2::across(gun.speed * hero.facing()), |aim| aim.vector(gun.speed));
            hero.reload[slot] = gun.reload;
            hero.faces_left = if velocity.x == Fx::ZERO || input.buttons.across() != 0 {
                hero.faces_left
            } else {
                velocity.x < Fx::ZERO
            };
            let at = hero.muzzle(tuning);
            launch(world, Shot { shooter, at, velocity, damage: gun.damage, ticks_left: gun.lifetime });
        }
    }
}

pub fn fly(world: &mut World) {
    if world.state.shots.is_empty() {
        return;
    }
    let mut shots = std::mem::take(&mut world.state.shots);
    shots.retain(|shot| advance(world, shot));
    world.state.shots = shots;
}

/// False once the shot is spent.
fn advance(world: &mut World, shot: &mut Shot) -> bool {
    let hops = shot.velocity.x.abs().max(shot.velocity.y.abs()).0 / Shot::HOP.0 + 1;
    let hop = shot.velocity / hops;
    for _ in 0..hops {
        // One axis at a time, so that it cannot slip between two cells that meet at a corner.
        for part in [Vec2::across(hop.x), Vec2::down(hop.y)] {
            shot.at += part;
            if Space::of_terrain(world.stage, Some(world.state)).stops_shot(shot.at) {
                if shot.shooter != Shooter::Enemy {
                    world.smash(shot.at.cell());
                }
                world.report(EventKind::Ricochet, shot.at - part);
                return false;
            }
        }
        if strikes(world, shot) {
            return false;
        }
    }
    shot.ticks_left = shot.ticks_left.saturating_sub(1);
    shot.ticks_left > 0
}

fn strikes(world: &mut World, shot: &Shot) -> bool {
    let stage = world.stage;
    let area = Area::around(shot.at, Shot::RADIUS);
    if shot.shooter == Shooter::Enemy {
        if world.can_hurt_in(area) {
            hazards::hurt(world, shot.damage, Knock::Back { from: world.state.hero.feet.x - shot.velocity.x });
            return true;
        }
    } else if let Some(index) = world
        .state
        .actors
        .iter()
        .position(|actor| actor.area(stage).overlaps(area) && stage.thing(actor.thing).kind.is_foe())
    {
        let mut actor = world.state.actors[index];
        world.report(EventKind::Hit, shot.at);
        foe::wound(world, &mut actor, shot.damage);
        world.state.actors[index] = actor;
        world.clear_spent_actors();
        return true;
    }
    if stage.solid.is_empty() {
        return false;
    }
    let solids = Space::around(stage, world.state, area).solids;
    solids.iter().filter(|solid| solid.area.overlaps(area)).any(|solid| {
        let thing = stage.thing(solid.thing);
        let absorbed = shot.shooter != Shooter::Enemy && thing.element.struck(thing, world);
        if !absorbed && !solid.one_way {
            world.report(EventKind::Ricochet, shot.at);
        }
        absorbed || !solid.one_way
    })
}
