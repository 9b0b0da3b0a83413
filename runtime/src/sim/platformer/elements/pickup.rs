//! Coins, melons, keys and fragments: a touch takes them.

use super::{Element, Influence, Pose, Stage, State, Thing, Uses, World};
use crate::sim::platformer::{EventKind, drops};
use foothold_shared::Placed;
use foothold_shared::kinds::{KeyColour, coin, key, melon};

#[derive(Debug)]
pub enum Pickup {
    Coin { points: i32 },
    Melon { heals: i32 },
    Key(KeyColour),
    Fragment,
}

impl Pickup {
    pub fn coin(placed: Placed) -> Self {
        Self::Coin { points: placed.get(&coin::POINTS) }
    }

    pub fn melon(placed: Placed) -> Self {
        Self::Melon { heals: placed.get(&melon::HEALS) }
    }

    pub fn key(placed: Placed) -> Self {
        Self::Key(placed.get(&key::COLOUR))
    }
}

impl Element for Pickup {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        match *self {
            Self::Coin { .. } => vec![Influence::Item, Influence::Coins { area: thing.home, most: 1, by_shot: false }],
            Self::Melon { .. } => vec![Influence::Item],
            Self::Key(colour) => vec![Influence::Item, Influence::Key(colour)],
            Self::Fragment => vec![Influence::Item, Influence::Fragment],
        }
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        // A key that he has no room for stays where it is.
        let is_full = matches!(*self, Self::Key(colour) if world.state.keys[colour] == u16::MAX);
        if is_full || world.state.is_spent(thing.id) {
            return;
        }
        world.state.spend(thing.id);
        let at = thing.home.centre();
        match *self {
            Self::Coin { points } => drops::take_coin(world, points, at),
            Self::Melon { heals } => drops::take_melon(world, heals, at),
            Self::Key(colour) => {
                world.state.keys[colour] += 1;
                world.report(EventKind::Key, at);
            }
            Self::Fragment => {
                world.state.fragments += 1;
                world.report(EventKind::Fragment(thing.entity), at);
            }
        }
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        (!state.is_spent(thing.id)).then(|| Pose { floats: matches!(self, Self::Fragment), ..Pose::at(thing.home) })
    }
}
