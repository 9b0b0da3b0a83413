//! A two-way door to its twin, which may be in another room.

use super::{Element, Influence, Site, Stage, Thing, ThingId, Threshold, Uses, World, steps_into};
use crate::sim::Vec2;
use crate::sim::platformer::rooms::{Leaving, Way};
use crate::sim::platformer::{EventKind, footing};
use foothold_shared::kinds::passage;
use foothold_shared::{Address, Placed};

#[derive(Debug)]
pub struct Passage {
    leads: Option<Leads>,
    /// Where he comes out of this one; `None` where he would not fit.
    feet: Option<Vec2>,
    needs_up: bool,
}

#[derive(Clone, Copy, Debug)]
enum Leads {
    Within(ThingId, Vec2),
    Away(Address),
}

impl Passage {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let stage = site.stage;
        let leads = |twin: &Address| match twin.level == stage.level.id {
            true => {
                let feet = stage.room_for_hero(stage.level.entities.get(twin.entity)?.at)?;
                Some(Leads::Within(site.thing_of(twin.entity)?, feet))
            }
            false => Some(Leads::Away(*twin)),
        };
        Self {
            leads: stage.plan.twins.get(&placed.entity.id).and_then(leads),
            feet: stage.room_for_hero(placed.entity.at),
            needs_up: placed.get(&passage::NEEDS_UP),
        }
    }
}

impl Element for Passage {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        match self.leads {
            Some(Leads::Within(_, to)) => vec![Influence::Teleporter(to)],
            Some(Leads::Away(twin)) => vec![Influence::Passage { twin, feet: self.feet }],
            None => Vec::new(),
        }
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if !self.needs_up && thing.has_in_front(&world.state.hero) && steps_into(thing, Threshold::Teleporter, world) {
            self.enter(thing, world);
        }
    }

    fn waits_for_up(&self) -> bool {
        self.needs_up && self.leads.is_some()
    }

    fn enter(&self, _: &Thing, world: &mut World) {
        match self.leads {
            Some(Leads::Within(twin, feet)) => {
                footing::arrive(world.stage, world.state, feet);
                world.state.hero.inside[Threshold::Teleporter as usize] = Some(twin);
                world.report(EventKind::Passed, feet);
            }
            Some(Leads::Away(twin)) => {
                world.state.travels.leaving = Some(Leaving { room: twin.level, way: Way::Passage(twin.entity) });
            }
            None => {}
        }
    }
}
