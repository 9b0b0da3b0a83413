//! Blows up shortly after a touch. Its memory is the tick of the blast, or 0 if it was never lit.

use super::{Actor, Element, Influence, Pose, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::EventKind;
use crate::sim::platformer::hazards::{self, Knock};
use crate::sim::{Area, Fx, Ticks, Vec2, ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::{exploding_platform as kind, platform};

#[derive(Debug)]
pub struct ExplodingPlatform {
    fuse: Ticks,
    blast: Fx,
    damage: i32,
    returns_after: Ticks,
    one_way: bool,
}

#[derive(PartialEq)]
enum Phase {
    Ready,
    Lit,
    Gone,
}

impl ExplodingPlatform {
    pub fn new(placed: Placed) -> Self {
        Self {
            fuse: ticks(placed.get(&kind::FUSE)),
            blast: Fx::tiles(placed.get(&kind::BLAST)),
            damage: placed.get(&kind::DAMAGE),
            returns_after: ticks(placed.get(&kind::RETURNS_AFTER)),
            one_way: placed.get(&platform::ONE_WAY),
        }
    }

    fn phase(&self, thing: &Thing, state: &State) -> Phase {
        match state.recall(thing.id) {
            0 => Phase::Ready,
            blast if state.clock() < blast => Phase::Lit,
            blast if self.returns_after > 0 && state.clock() - blast >= self.returns_after => Phase::Ready,
            _ => Phase::Gone,
        }
    }
}

impl Element for ExplodingPlatform {
    fn uses(&self) -> Uses {
        Uses { touch: true, solid: true, actor: true }
    }

    fn influences(&self, thing: &Thing, stage: &Stage) -> Vec<Influence> {
        let area = Area::around(thing.home.centre(), self.blast + Fx::HAIR);
        vec![
            Influence::Floor(thing.home),
            Influence::Danger(area),
            Influence::Spring { area, speed: stage.tuning.knock_up, on_purpose: false },
        ]
    }

    fn zone(&self, home: Area) -> Area {
        home.grown(Fx::HAIR, Fx::HAIR)
    }

    fn solid(&self, thing: &Thing, state: &State) -> Option<Solid> {
        (self.phase(thing, state) != Phase::Gone).then(|| thing.standing_still(self.one_way))
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if self.phase(thing, world.state) == Phase::Ready {
            world.state.remember(thing.id, world.state.clock() + self.fuse);
            world.report(EventKind::FuseLit, thing.home.centre());
        }
    }

    fn act(&self, thing: &Thing, _: &mut Actor, world: &mut World) {
        if world.state.recall(thing.id) == world.state.clock() {
            let centre = thing.home.centre();
            let body = world.state.hero.hurt_box(&world.stage.tuning);
            let nearest = Vec2::new(centre.x.clamp(body.left, body.right), centre.y.clamp(body.top, body.bottom));
            world.report(EventKind::Explosion, centre);
            if (nearest - centre).is_within(self.blast) {
                hazards::hurt(world, self.damage, Knock::BackAndUp { from: centre.x });
            }
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        let phase = self.phase(thing, state);
        (phase != Phase::Gone).then(|| Pose::at(thing.home).named(if phase == Phase::Lit { "armed" } else { "" }, 0))
    }
}
