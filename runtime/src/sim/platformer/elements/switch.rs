//! Works the doors and movers linked to it. It is spent while it is thrown.

use super::moving_platform::SWITCHED;
use super::{Element, Influence, Pose, Site, Stage, State, Thing, ThingId, Threshold, Uses, World, steps_into};
use crate::sim::platformer::EventKind;
use foothold_shared::kinds::switch;
use foothold_shared::{Address, Kind, Placed};

#[derive(Debug)]
pub struct Switch {
    works: Vec<ThingId>,
    /// The things of other rooms that are no guests here, each with the bits of its memory that a throw flips.
    afar: Vec<(Address, u32)>,
    once: bool,
}

impl Switch {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let here = site.stage.level.id;
        let mut works = Vec::new();
        let mut afar = Vec::new();
        for address in placed.entity.all_links().map(|link| link.address(here)) {
            let present = if address.level == here { site.thing_of(address.entity) } else { site.guest_for(address) };
            match (present, site.stage.plan.works_afar.get(&address)) {
                (Some(thing), _) => works.push(thing),
                (None, Some(Kind::Door)) => afar.push((address, State::SPENT)),
                (None, Some(Kind::MovingPlatform)) => afar.push((address, SWITCHED)),
                (None, _) => {}
            }
        }
        Self { works, afar, once: placed.get(&switch::ONCE) }
    }
}

impl Element for Switch {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Switch {
            works: self.works.clone(),
            afar: self.afar.iter().map(|(address, _)| *address).collect(),
            once: self.once,
        }]
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if if self.once { world.state.is_spent(thing.id) } else { !steps_into(thing, Threshold::Switch, world) } {
            return;
        }
        world.state.toggle(thing.id);
        world.state.workings = world.state.workings.wrapping_add(1);
        world.report(EventKind::SwitchThrown, thing.home.centre());
        for (address, bits) in &self.afar {
            world.state.travels.rooms.flip(*address, *bits);
        }
        let stage = world.stage;
        for linked in self.works.iter().map(|id| stage.thing(*id)) {
            linked.element.work(linked, world);
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home).named(if state.is_spent(thing.id) { "on" } else { "" }, 0))
    }
}
