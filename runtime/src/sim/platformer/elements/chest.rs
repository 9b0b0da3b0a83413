//! Opens after some hits and gives a collectible. Its memory counts the hits, and holds the tick of the last.

use super::{Element, Influence, Pose, Solid, Stage, State, Thing, Uses, World};
use crate::sim::platformer::{Drop, EventKind, drops};
use crate::sim::{Area, Fx, Ticks, Vec2};
use foothold_shared::Placed;
use foothold_shared::kinds::{Collectible, chest};

const HIT_BITS: u32 = 7;
const SHUDDER: Ticks = 20;

#[derive(Debug)]
pub struct Chest {
    hits: u32,
    gives: Vec<Collectible>,
}

impl Chest {
    pub fn new(placed: Placed) -> Self {
        Self { hits: placed.get(&chest::HITS).unsigned_abs(), gives: placed.get(&chest::GIVES).iter().collect() }
    }

    fn hits_and_tick(thing: &Thing, state: &State) -> (u32, Ticks) {
        (state.recall(thing.id) % (1 << HIT_BITS), state.recall(thing.id) >> HIT_BITS)
    }

    fn prize_centre(thing: &Thing) -> Vec2 {
        Vec2::new(thing.home.centre().x, thing.home.top - Drop::RADIUS)
    }
}

impl Element for Chest {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        let area = thing.home.union(Area::around(Self::prize_centre(thing), Drop::RADIUS));
        vec![
            Influence::Floor(thing.home),
            Influence::Coins { area, most: self.gives.contains(&Collectible::Coin).into(), by_shot: true },
        ]
    }

    fn kept(&self, memory: u32) -> u32 {
        memory % (1 << HIT_BITS)
    }

    fn is_used_up(&self, thing: &Thing, state: &State) -> bool {
        Self::hits_and_tick(thing, state).0 >= self.hits
    }

    fn solid(&self, thing: &Thing, _: &State) -> Option<Solid> {
        Some(thing.standing_still(true))
    }

    fn stood_on(&self, thing: &Thing, world: &mut World, fallen: Option<Fx>) {
        if fallen.is_some_and(|fallen| fallen > Fx::pixels(4)) {
            self.struck(thing, world);
        }
    }

    fn struck(&self, thing: &Thing, world: &mut World) -> bool {
        if self.is_used_up(thing, world.state) {
            return false;
        }
        let hits = Self::hits_and_tick(thing, world.state).0 + 1;
        world.state.remember(thing.id, world.state.clock() << HIT_BITS | hits);
        world.report(if hits == self.hits { EventKind::ChestOpened } else { EventKind::Hit }, thing.home.centre());
        if hits == self.hits
            && let Some(item) = world.state.rng.pick(&self.gives)
        {
            drops::put(world, item, Self::prize_centre(thing), thing.id);
        }
        true
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        let (hits, since) = Self::hits_and_tick(thing, state);
        let name = match hits {
            _ if self.is_used_up(thing, state) => "open",
            1.. if since > 0 && state.clock() < since + SHUDDER => "hit",
            _ => "",
        };
        Some(Pose::at(thing.home).named(name, since))
    }
}
