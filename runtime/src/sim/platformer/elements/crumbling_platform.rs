//! Wears away while stood on. Its memory is the ticks of wear or, once it has gone, the tick at which it went.

use super::{Element, Influence, Pose, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::EventKind;
use crate::sim::{Fx, Ticks, ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::{crumbling_platform, platform};

const GONE: u32 = 1 << 31;

#[derive(Debug)]
pub struct CrumblingPlatform {
    lasts: Ticks,
    returns_after: Ticks,
    one_way: bool,
}

impl CrumblingPlatform {
    pub fn new(placed: Placed) -> Self {
        let time = |field| ticks(placed.get(field));
        Self {
            lasts: time(&crumbling_platform::LASTS),
            returns_after: time(&crumbling_platform::RETURNS_AFTER),
            one_way: placed.get(&platform::ONE_WAY),
        }
    }

    /// `None` while it is gone.
    fn wear(&self, thing: &Thing, state: &State) -> Option<Ticks> {
        match state.recall(thing.id) {
            wear if wear & GONE == 0 => Some(wear),
            went => (self.returns_after > 0 && state.clock() >= (went & !GONE) + self.returns_after).then_some(0),
        }
    }
}

impl Element for CrumblingPlatform {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Floor(thing.home)]
    }

    fn solid(&self, thing: &Thing, state: &State) -> Option<Solid> {
        self.wear(thing, state).map(|_| thing.standing_still(self.one_way))
    }

    fn stood_on(&self, thing: &Thing, world: &mut World, _: Option<Fx>) {
        let wear = self.wear(thing, world.state).unwrap_or(0) + 1;
        world.state.remember(thing.id, if wear < self.lasts { wear } else { GONE | world.state.clock() });
        if wear >= self.lasts {
            world.report(EventKind::Crumbled, thing.home.centre());
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        let name = match self.wear(thing, state)? {
            0 => "",
            wear if wear * 2 < self.lasts => "worn",
            _ => "breaking",
        };
        Some(Pose::at(thing.home).named(name, 0))
    }
}
