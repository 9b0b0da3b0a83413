//! Follows its path through the air, and can be stomped.

use super::{Actor, Element, Influence, Pose, Stage, State, Thing, Uses, World, foe};
use crate::sim::platformer::route::Route;
use crate::sim::{Area, Fx};
use foothold_shared::Placed;
use foothold_shared::kinds::flyer;

#[derive(Debug)]
pub struct Flyer {
    route: Route,
    damage: i32,
    health: i32,
}

impl Flyer {
    pub fn new(placed: Placed) -> Self {
        Self { route: Route::new(placed), damage: placed.get(&flyer::DAMAGE), health: placed.get(&flyer::HEALTH) }
    }
}

impl Element for Flyer {
    fn uses(&self) -> Uses {
        Uses::ACTOR
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        self.route.sweep(thing.home).map(Influence::Foe).collect()
    }

    fn zone(&self, home: Area) -> Area {
        self.route.bounds(home)
    }

    fn health(&self) -> i32 {
        self.health
    }

    fn wake(&self, thing: &Thing, state: &State) -> Actor {
        foe::wake(thing, state, thing.home.feet() + self.route.at(state.clock()), false)
    }

    fn act(&self, thing: &Thing, actor: &mut Actor, world: &mut World) {
        let area = thing.home.moved(self.route.at(world.state.clock()));
        let across = area.feet().x - actor.feet.x;
        actor.faces_left = if across == Fx::ZERO { actor.faces_left } else { across < Fx::ZERO };
        actor.feet = area.feet();
        foe::meet_hero(world, actor, area, self.damage, true);
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        foe::pose(thing, stage, state, |_| "")
    }
}
