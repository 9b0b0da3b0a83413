//! Follows its path. Its mark says whether a switch has turned it the other way, and how its clock stands to the tick.

use super::{Element, Pose, Role, Site, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::route::Route;
use crate::sim::{Area, Ticks, Vec2};
use foothold_shared::Placed;
use foothold_shared::kinds::{moving_platform, platform};

const SWITCHED: u32 = 1 << 31;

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
        let mark = state.mark(thing.id);
        let (running, stored) = (self.starts_running == (mark & SWITCHED == 0), mark & !SWITCHED);
        (if running { state.tick.saturating_sub(stored) } else { stored }, running)
    }
}

impl Element for MovingPlatform {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn roles(&self, thing: &Thing, _: &Stage) -> Vec<Role> {
        let speed = self.route.top_speed();
        self.route.sweep(thing.home).map(|area| Role::Mover { area, speed }).collect()
    }

    fn zone(&self, home: Area) -> Area {
        self.route.bounds(home)
    }

    fn solid(&self, thing: &Thing, state: &State) -> Option<Solid> {
        let (clock, running) = self.clock(thing, state);
        let step = if running { self.route.step_at(clock) } else { Vec2::ZERO };
        Some(Solid { thing: thing.id, area: thing.home.moved(self.route.at(clock)), step, one_way: self.one_way })
    }

    fn work(&self, thing: &Thing, world: &mut World) {
        let (clock, running) = self.clock(thing, world.state);
        let stored = if running { clock } else { world.state.tick.saturating_sub(clock) };
        world.state.set_mark(thing.id, !world.state.mark(thing.id) & SWITCHED | stored);
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        self.solid(thing, state).map(|solid| Pose::at(solid.area))
    }
}
