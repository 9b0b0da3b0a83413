//! Follows its path. Its memory says whether a switch has turned it the other way, and how its clock relates to the
//! current tick.

use super::{Element, Influence, Pose, Site, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::route::Route;
use crate::sim::{Area, Ticks, Vec2};
use foothold_shared::Placed;
use foothold_shared::kinds::{moving_platform, platform};

pub(super) const SWITCHED: u32 = 1 << 31;

#[derive(Debug)]
pub struct MovingPlatform {
    route: Route,
    one_way: bool,
    starts_running: bool,
}

impl MovingPlatform {
    pub(super) fn new(placed: Placed, site: &Site) -> Self {
        let starts_running = !(site.is_switched(placed) && placed.get(&moving_platform::WAITS));
        Self { route: Route::new(placed), one_way: placed.get(&platform::ONE_WAY), starts_running }
    }

    /// Its clock, and whether that is running.
    fn clock(&self, thing: &Thing, state: &State) -> (Ticks, bool) {
        let memory = state.recall(thing.id);
        let running = self.starts_running == (memory & SWITCHED == 0);
        let stored = memory & !SWITCHED;
        (if running { state.clock().saturating_sub(stored) } else { stored }, running)
    }
}

impl Element for MovingPlatform {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        let speed = self.route.top_speed();
        self.route.sweep(thing.home).map(|area| Influence::Mover { area, speed }).collect()
    }

    fn zone(&self, home: Area) -> Area {
        self.route.bounds(home)
    }

    fn solid(&self, thing: &Thing, state: &State) -> Option<Solid> {
        let (clock, running) = self.clock(thing, state);
        let step = if running { self.route.step_at(clock) } else { Vec2::ZERO };
        Some(Solid { thing: thing.id, area: thing.home.moved(self.route.at(clock)), step, one_way: self.one_way })
    }

    /// One that was stopped stays where it is, and one that runs begins its round again.
    fn kept(&self, memory: u32) -> u32 {
        if self.starts_running == (memory & SWITCHED == 0) { memory & SWITCHED } else { memory }
    }

    fn work(&self, thing: &Thing, world: &mut World) {
        let (clock, running) = self.clock(thing, world.state);
        let stored = if running { clock } else { world.state.clock().saturating_sub(clock) };
        world.state.remember(thing.id, !world.state.recall(thing.id) & SWITCHED | stored);
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        self.solid(thing, state).map(|solid| Pose::at(solid.area))
    }
}
