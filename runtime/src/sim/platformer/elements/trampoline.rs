//! The longer the fall, the higher the bounce. Its memory is the tick of the last one.

use super::{Element, Influence, Pose, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Fx, Ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::trampoline;

const WOBBLE: Ticks = 24;

#[derive(Debug)]
pub struct Trampoline {
    least: Fx,
    gain: Fx,
    most: Fx,
}

impl Trampoline {
    pub fn new(placed: Placed) -> Self {
        let length = |field| Fx::tiles(placed.get(field));
        Self { least: length(&trampoline::LEAST), gain: length(&trampoline::GAIN), most: length(&trampoline::MOST) }
    }
}

impl Element for Trampoline {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn influences(&self, thing: &Thing, stage: &Stage) -> Vec<Influence> {
        let area = Area { top: thing.home.top - Fx::HAIR, bottom: thing.home.top, ..thing.home };
        vec![
            Influence::Floor(thing.home),
            Influence::Spring { area, speed: stage.tuning.speed_to_rise(self.most), on_purpose: true },
        ]
    }

    fn solid(&self, thing: &Thing, _: &State) -> Option<Solid> {
        Some(thing.standing_still(true))
    }

    fn stood_on(&self, thing: &Thing, world: &mut World, fallen: Option<Fx>) {
        let height = (fallen.unwrap_or_default() + self.gain).max(self.least).min(self.most);
        world.state.hero.launch(world.stage.tuning.speed_to_rise(height));
        // A jump pressed on the way down would otherwise be spent at once, as the double jump.
        world.state.hero.buffer = 0;
        world.state.remember(thing.id, world.state.clock());
        world.report(EventKind::Bounce, world.state.hero.feet);
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        let since = state.recall(thing.id);
        Some(Pose::at(thing.home).named(if since > 0 && state.clock() < since + WOBBLE { "bounce" } else { "" }, since))
    }
}
