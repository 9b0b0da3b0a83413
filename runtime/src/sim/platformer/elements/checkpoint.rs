//! Where play resumes after a death.

use super::{Element, Influence, Pose, Site, Stage, State, Thing, Uses, World};
use crate::sim::Vec2;
use crate::sim::platformer::EventKind;
use foothold_shared::Placed;

#[derive(Debug)]
pub struct Checkpoint {
    /// `None` where the hero would not fit.
    feet: Option<Vec2>,
}

impl Checkpoint {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        Self { feet: site.stage.room_for_hero(placed.entity.at) }
    }
}

impl Element for Checkpoint {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        self.feet.map(Influence::Checkpoint).into_iter().collect()
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        let current = world.state.hero.checkpoint.map(|id| world.stage.thing(id));
        // Keep the current checkpoint while he touches it, or two that overlap would alternate every tick.
        if let Some(feet) =
            self.feet.filter(|_| !current.is_some_and(|current| current.home.overlaps(world.hero_area())))
        {
            world.state.hero.checkpoint = Some(thing.id);
            world.state.respawn_at(feet);
            world.state.travels.checkpoint = world.state.travels.room.map(|room| (room, thing.entity));
            world.report(EventKind::Checkpoint, thing.home.centre());
        } else if world.state.travels.room.is_some() && world.state.hero.checkpoint == Some(thing.id) {
            // It saves a world again each time that he comes back to it.
            let before = world.hero_area().moved(Vec2::ZERO - world.state.hero.velocity);
            if !before.overlaps(thing.home) {
                world.report(EventKind::Checkpoint, thing.home.centre());
            }
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        Some(Pose::at(thing.home).named(if state.hero.checkpoint == Some(thing.id) { "on" } else { "" }, 0))
    }
}
