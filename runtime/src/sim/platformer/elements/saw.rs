//! Follows its path and hurts. It has no state at all.

use super::{Element, Influence, Pose, Stage, State, Thing, Uses, World};
use crate::sim::Area;
use crate::sim::platformer::hazards::{self, Knock};
use crate::sim::platformer::route::Route;
use foothold_shared::Placed;
use foothold_shared::kinds::saw;

#[derive(Debug)]
pub struct Saw {
    route: Route,
    damage: i32,
}

impl Saw {
    pub fn new(placed: Placed) -> Self {
        Self { route: Route::new(placed), damage: placed.get(&saw::DAMAGE) }
    }
}

impl Element for Saw {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, thing: &Thing, stage: &Stage) -> Vec<Influence> {
        let influences = |area| {
            [Influence::Danger(area), Influence::Spring { area, speed: stage.tuning.knock_up, on_purpose: false }]
        };
        self.route.sweep(thing.home).flat_map(influences).collect()
    }

    fn zone(&self, home: Area) -> Area {
        self.route.bounds(home)
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        let area = thing.home.moved(self.route.at(world.state.clock()));
        // A round blade does not fill the corners of its box.
        if world.can_hurt_in(area.grown(-area.size().x / 8, -area.size().y / 8)) {
            hazards::hurt(world, self.damage, Knock::BackAndUp { from: area.centre().x });
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home.moved(self.route.at(state.clock()))))
    }
}
