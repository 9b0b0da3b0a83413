//! Moves the hero to its twin.

use super::{Element, Influence, Site, Stage, Thing, ThingId, Threshold, Uses, World, steps_into};
use crate::sim::Vec2;
use crate::sim::platformer::{EventKind, footing};
use foothold_shared::Placed;
use foothold_shared::kinds::teleporter;

#[derive(Debug)]
pub struct Teleporter {
    /// `None` without a twin where the hero fits.
    twin: Option<(ThingId, Vec2)>,
}

impl Teleporter {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let twin = placed.get(&teleporter::TWIN).first().and_then(|link| site.stage.level.entities.get(link.entity));
        Self { twin: twin.and_then(|twin| Some((site.thing_of(twin.id)?, site.stage.room_for_hero(twin.at)?))) }
    }
}

impl Element for Teleporter {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        self.twin.map(|(_, to)| Influence::Teleporter(to)).into_iter().collect()
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if let Some((twin, feet)) = self.twin
            && steps_into(thing, Threshold::Teleporter, world)
        {
            world.report(EventKind::Teleported, world.hero_area().centre());
            footing::arrive(world.stage, world.state, feet);
            world.state.hero.inside[Threshold::Teleporter as usize] = Some(twin);
            world.report(EventKind::Teleported, world.hero_area().centre());
        }
    }
}
