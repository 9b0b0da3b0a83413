//! The exit.

use super::{Element, Influence, Pose, Stage, State, Thing, Threshold, Uses, World, steps_into};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Fx};
use foothold_shared::kinds::portal;
use foothold_shared::{LevelId, Placed};

#[derive(Debug)]
pub struct Portal {
    leads_to: Option<LevelId>,
}

impl Portal {
    pub fn new(placed: Placed) -> Self {
        Self { leads_to: placed.get(&portal::LEADS_TO) }
    }
}

impl Element for Portal {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Exit]
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        // The arch is wider than a cell, so a touch alone would reach into it from behind a wall's corner.
        if !thing.home.shares_columns(Area::around(world.state.hero.feet, Fx::HAIR)) {
            return;
        }
        if world.stage.goal.opens_portals(world.state) {
            world.state.exit = self.leads_to;
            world.win();
        } else if steps_into(thing, Threshold::Portal, world) {
            world.report(EventKind::PortalShut, thing.home.centre());
        }
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home).named(if stage.goal.opens_portals(state) { "" } else { "shut" }, 0))
    }
}
