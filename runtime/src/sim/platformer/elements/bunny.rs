//! Patrols, and chases a hero it notices. Its timer is a rest: at the end of its patrol, or after a bite.

use super::foe::{self, Legs};
use super::{Actor, Element, Influence, Pose, Site, Stage, State, Thing, Uses, World};
use crate::sim::platformer::Space;
use crate::sim::{Area, Fx};
use foothold_shared::Placed;
use foothold_shared::kinds::bunny;

const REST_TICKS: u16 = 40;
/// It looks round only this often, which also gives it a moment's delay.
const LOOKS_EVERY: u32 = 12;

#[derive(Debug)]
pub struct Bunny {
    legs: Legs,
    patrol: Fx,
    sight: Fx,
    speed: Fx,
    chase_speed: Fx,
    damage: i32,
    health: i32,
}

impl Bunny {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let patrol = Fx::tiles(placed.get(&bunny::PATROL));
        let sight = Fx::tiles(placed.get(&bunny::SIGHT));
        Self {
            legs: Legs::new(placed, site, patrol + sight),
            patrol,
            sight,
            speed: Fx::speed(placed.get(&bunny::SPEED)),
            chase_speed: Fx::speed(placed.get(&bunny::CHASE_SPEED)),
            damage: placed.get(&bunny::DAMAGE),
            health: placed.get(&bunny::HEALTH),
        }
    }

    /// Once it has noticed him, it loses him only at twice the distance.
    fn notices(&self, actor: &Actor, world: &World) -> bool {
        let eye = actor.area(world.stage).centre();
        let hero = world.hero_area().centre();
        let sight = if actor.alert { self.sight * 2 } else { self.sight };
        world.state.hero.is_alive()
            && (hero - eye).is_within(sight)
            && Space::of_terrain(world.stage, Some(world.state)).is_clear_between(eye, hero)
    }
}

impl Element for Bunny {
    fn uses(&self) -> Uses {
        Uses::ACTOR
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        self.legs.influences(self.speed.max(self.chase_speed), Fx::ZERO, false)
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
        if world.state.clock().is_multiple_of(LOOKS_EVERY) {
            let alert = self.notices(actor, world);
            actor.timer = if alert == actor.alert { actor.timer } else { 0 };
            actor.alert = alert;
        }
        let to_hero = world.state.hero.feet.x - actor.feet.x;
        if actor.timer > 0 || actor.alert && to_hero.abs() < Fx::pixels(4) {
            self.legs.walk(thing, actor, world, Fx::ZERO, self.legs.leash);
        } else if actor.alert {
            actor.faces_left = to_hero < Fx::ZERO;
            self.legs.walk(thing, actor, world, self.chase_speed, self.legs.leash);
        } else if !self.legs.walk(thing, actor, world, self.speed, self.patrol) {
            actor.faces_left = !actor.faces_left;
            actor.timer = REST_TICKS;
        }
        if foe::meet_hero(world, actor, Area::standing(actor.feet, thing.home.size()), self.damage, false) {
            actor.alert = true;
            actor.timer = REST_TICKS / 2;
        }
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        foe::pose(thing, stage, state, |actor| match (actor.alert, actor.timer > 0) {
            (true, true) => "attack",
            (true, false) => "run",
            (false, true) => "",
            (false, false) => "walk",
        })
    }
}
