//! Works the doors and movers linked to it. It is spent while it is thrown.

use super::{Element, Influence, Pose, Site, Stage, State, Thing, ThingId, Threshold, Uses, World, steps_into};
use crate::sim::platformer::EventKind;
use foothold_shared::Placed;
use foothold_shared::kinds::switch;

#[derive(Debug)]
pub struct Switch {
    works: Vec<ThingId>,
    once: bool,
}

impl Switch {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        Self {
            works: placed.entity.links().filter_map(|id| site.thing_of(id)).collect(),
            once: placed.get(&switch::ONCE),
        }
    }
}

impl Element for Switch {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Switch { works: self.works.clone(), once: self.once }]
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if if self.once { world.state.is_spent(thing.id) } else { !steps_into(thing, Threshold::Switch, world) } {
            return;
        }
        world.state.toggle(thing.id);
        world.state.workings = world.state.workings.wrapping_add(1);
        world.report(EventKind::SwitchThrown, thing.home.centre());
        let stage = world.stage;
        for linked in self.works.iter().map(|id| stage.thing(*id)) {
            linked.element.work(linked, world);
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home).named(if state.is_spent(thing.id) { "on" } else { "" }, 0))
    }
}
