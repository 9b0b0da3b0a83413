//! Puts items in its area while it is awake. Its memory is 1 once it has given any.

use super::{Actor, Element, Influence, Stage, State, Thing, Uses, World};
use crate::sim::platformer::{Drop, EventKind, Space, drops};
use crate::sim::{Area, Fx, Ticks, Vec2, ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::{Collectible, Spawn, spawner};

const TRIES: usize = 12;

#[derive(Debug)]
pub struct Spawner {
    items: Vec<Collectible>,
    /// 0 for only once.
    every: Ticks,
    most: usize,
}

impl Spawner {
    pub fn new(placed: Placed) -> Self {
        Self {
            items: placed.get(&spawner::ITEMS).iter().filter_map(Spawn::collectible).collect(),
            every: ticks(placed.get(&spawner::EVERY)),
            most: placed.get(&spawner::MOST) as usize,
        }
    }

    fn free_spot(thing: &Thing, world: &mut World) -> Option<Vec2> {
        (0..TRIES).find_map(|_| {
            let mut within = |from: Fx, to: Fx| {
                from + Fx::pixels(world.state.rng.below((to - from).whole_pixels().unsigned_abs()) as i32)
            };
            let centre =
                Vec2::new(within(thing.home.left, thing.home.right), within(thing.home.top, thing.home.bottom));
            let area = Area::around(centre, Drop::RADIUS);
            let is_taken = world.state.drops.iter().any(|drop| drop.area().overlaps(area));
            (!is_taken && Space::around(world.stage, world.state, area).is_free(area)).then_some(centre)
        })
    }
}

impl Element for Spawner {
    fn uses(&self) -> Uses {
        Uses::ACTOR
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        let most = if self.every == 0 { 1 } else { u32::MAX };
        let coins = Influence::Coins { area: thing.home.grown(Drop::RADIUS, Drop::RADIUS), most, by_shot: false };
        self.items.contains(&Collectible::Coin).then_some(coins).into_iter().collect()
    }

    fn kept(&self, memory: u32) -> u32 {
        memory
    }

    fn is_used_up(&self, thing: &Thing, state: &State) -> bool {
        self.every == 0 && state.recall(thing.id) > 0
    }

    fn act(&self, thing: &Thing, actor: &mut Actor, world: &mut World) {
        if actor.timer > 0 || self.is_used_up(thing, world.state) {
            return;
        }
        actor.timer = if self.every == 0 { 30 } else { self.every as u16 };
        if world.state.drops.iter().filter(|drop| drop.source == Some(thing.id)).count() < self.most
            && let Some(centre) = Self::free_spot(thing, world)
            && let Some(item) = world.state.rng.pick(&self.items)
        {
            drops::put(world, item, centre, thing.id);
            world.state.remember(thing.id, 1);
            world.report(EventKind::Spawned, centre);
        }
    }
}
