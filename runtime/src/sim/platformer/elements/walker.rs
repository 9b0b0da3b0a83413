//! Walks to and fro, and can be stomped.

use super::foe::{self, Legs};
use super::{Actor, Element, Influence, Pose, Site, Stage, State, Thing, Uses, World};
use crate::sim::{Area, Fx};
use foothold_shared::Placed;
use foothold_shared::kinds::walker;

#[derive(Debug)]
pub struct Walker {
    legs: Legs,
    speed: Fx,
    damage: i32,
    health: i32,
}

impl Walker {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let legs = Legs::new(placed, site, Fx::tiles(placed.get(&walker::RANGE)));
        Self {
            legs,
            speed: Fx::speed(placed.get(&walker::SPEED)),
            damage: placed.get(&walker::DAMAGE),
            health: placed.get(&walker::HEALTH),
        }
    }
}

impl Element for Walker {
    fn uses(&self) -> Uses {
        Uses::ACTOR
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        self.legs.influences(self.speed, Fx::ZERO, true)
    }

    fn zone(&self, home: Area) -> Area {
        self.legs.zone(home)
    }

    fn health(&self) -> i32 {
        self.health
    }

    fn wake(&self, thing: &Thing, state: &State) -> Actor {
        self.legs.wake(thing, state)
    }

    fn act(&self, thing: &Thing, actor: &mut Actor, world: &mut World) {
        // The timer stops a walker that has no room from turning round every tick.
        if !self.legs.walk(thing, actor, world, self.speed, self.legs.leash) && actor.timer == 0 {
            actor.faces_left = !actor.faces_left;
            actor.timer = 20;
        }
        foe::meet_hero(world, actor, Area::standing(actor.feet, thing.home.size()), self.damage, true);
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        foe::pose(thing, stage, state, |_| "")
    }
}
