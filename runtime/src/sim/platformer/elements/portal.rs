//! The exit.

use super::{Element, Influence, Pose, Stage, State, Thing, Threshold, Uses, World, steps_into};
use crate::sim::platformer::EventKind;
use foothold_shared::kinds::portal;
use foothold_shared::{LevelId, Placed};

#[derive(Debug)]
pub struct Portal {
    leads_to: Option<LevelId>,
    needs_up: bool,
}

impl Portal {
    pub fn new(placed: Placed) -> Self {
        Self { leads_to: placed.get(&portal::LEADS_TO), needs_up: placed.get(&portal::NEEDS_UP) }
    }
}

impl Element for Portal {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Exit(self.leads_to)]
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if !thing.has_in_front(&world.state.hero) {
            return;
        }
        if !self.needs_up {
            self.enter(thing, world);
        }
        if !world.stage.goal.opens_portals(world.state) && steps_into(thing, Threshold::Portal, world) {
            world.report(EventKind::PortalShut, thing.home.centre());
        }
    }

    fn waits_for_up(&self) -> bool {
        self.needs_up
    }

    fn enter(&self, _: &Thing, world: &mut World) {
        if world.stage.goal.opens_portals(world.state) {
            world.state.exit = self.leads_to;
            world.win();
        }
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home).named(if stage.goal.opens_portals(state) { "" } else { "shut" }, 0))
    }
}
