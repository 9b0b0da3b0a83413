//! Solid until a key or a switch opens it. It counts as spent while it differs from its starting state.

use super::{Element, Influence, Opening, Pose, Site, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Fx};
use foothold_shared::Placed;
use foothold_shared::kinds::{door, key};

#[derive(Debug)]
pub struct Door {
    opening: Opening,
    starts_open: bool,
}

impl Door {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let opening = if site.is_switched(placed) { Opening::Switch } else { Opening::Key(placed.get(&key::COLOUR)) };
        Self { opening, starts_open: placed.get(&door::OPEN) }
    }

    fn is_shut(&self, thing: &Thing, state: &State) -> bool {
        self.starts_open == state.is_spent(thing.id)
    }
}

impl Element for Door {
    fn uses(&self) -> Uses {
        Uses { touch: true, ..Uses::SOLID }
    }

    fn influences(&self, thing: &Thing, stage: &Stage) -> Vec<Influence> {
        let can_be_shut = !self.starts_open || self.opening == Opening::Switch;
        let barrier = can_be_shut.then_some(Influence::Barrier { area: thing.home, opening: self.opening });
        // Nobody stands on a door that is set in a wall.
        let above = Area { top: thing.home.top - Fx::HAIR, bottom: thing.home.top, ..thing.home };
        let is_in_a_wall = above.cells().iter().all(|cell| stage.terrain(cell).is_lasting());
        (!is_in_a_wall).then_some(Influence::Floor(thing.home)).into_iter().chain(barrier).collect()
    }

    fn zone(&self, home: Area) -> Area {
        home.grown(Fx::PIXEL, Fx::PIXEL)
    }

    fn solid(&self, thing: &Thing, state: &State) -> Option<Solid> {
        self.is_shut(thing, state).then(|| thing.standing_still(false))
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if let Opening::Key(colour) = self.opening
            && self.is_shut(thing, world.state)
            && world.state.keys[colour] > 0
        {
            world.state.keys[colour] -= 1;
            world.state.workings = world.state.workings.wrapping_add(1);
            self.work(thing, world);
        }
    }

    fn work(&self, thing: &Thing, world: &mut World) {
        world.state.toggle(thing.id);
        world.report(EventKind::DoorOpened, thing.home.centre());
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        self.is_shut(thing, state).then(|| Pose::of_door(thing.home, self.opening == Opening::Switch))
    }
}
