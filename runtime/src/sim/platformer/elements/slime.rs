//! Stays put and shoots. Its timer counts down to the next shot.

use super::foe::{self, Legs};
use super::{Actor, Element, Influence, Pose, Site, Stage, State, Thing, Uses, World};
use crate::sim::platformer::{Shooter, Shot, shots};
use crate::sim::{Fx, Ticks, ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::slime;

/// It is seen to draw breath for this long before a shot.
const WIND_UP: u16 = 15;

#[derive(Debug)]
pub struct Slime {
    legs: Legs,
    range: Fx,
    reload: u16,
    shot_speed: Fx,
    damage: i32,
    health: i32,
}

impl Slime {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        Self {
            legs: Legs::new(placed, site, Fx::ZERO),
            range: Fx::tiles(placed.get(&slime::RANGE)),
            reload: ticks(placed.get(&slime::RELOAD)) as u16,
            shot_speed: Fx::speed(placed.get(&slime::SHOT_SPEED)),
            damage: placed.get(&slime::DAMAGE),
            health: placed.get(&slime::HEALTH),
        }
    }

    fn shot_range(&self) -> Fx {
        self.range + Fx::TILE * 2
    }
}

impl Element for Slime {
    fn uses(&self) -> Uses {
        Uses::ACTOR
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        self.legs.influences(Fx::ZERO, self.shot_range() + Shot::RADIUS, false)
    }

    fn health(&self) -> i32 {
        self.health
    }

    fn wake(&self, thing: &Thing, state: &State) -> Actor {
        Actor { timer: WIND_UP * 2, ..self.legs.wake(thing, state) }
    }

    fn act(&self, thing: &Thing, actor: &mut Actor, world: &mut World) {
        self.legs.walk(thing, actor, world, Fx::ZERO, Fx::ZERO);
        let area = actor.area(world.stage);
        let to_hero = world.hero_area().centre() - area.centre();
        actor.alert = world.state.hero.is_alive() && to_hero.is_within(self.range);
        if !actor.alert {
            actor.timer = actor.timer.max(WIND_UP * 2);
            return;
        }
        actor.faces_left = to_hero.x < Fx::ZERO;
        if actor.timer == 0 {
            actor.timer = self.reload;
            let velocity = to_hero.with_length(self.shot_speed);
            let ticks_left = (self.shot_range().0 / self.shot_speed.0) as Ticks;
            shots::launch(
                world,
                Shot { shooter: Shooter::Enemy, at: area.centre(), velocity, damage: self.damage, ticks_left },
            );
        }
        foe::meet_hero(world, actor, area, self.damage, false);
    }

    fn pose(&self, thing: &Thing, stage: &Stage, state: &State) -> Option<Pose> {
        let breath = state.actor(thing.id).filter(|actor| actor.alert).and_then(|actor| {
            match self.reload.saturating_sub(actor.timer) {
                _ if actor.timer <= WIND_UP => Some(WIND_UP - actor.timer),
                since_shot => (since_shot < WIND_UP).then_some(WIND_UP + since_shot),
            }
        });
        let pose = foe::pose(thing, stage, state, |_| "")?;
        Some(breath.map_or(pose, |ticks| pose.named("attack", state.clock().saturating_sub(ticks.into()))))
    }
}
