//! Collectibles that appear during play, and what taking any collectible does.

use super::ThingId;
use super::world::World;
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Fx, Ticks, Vec2};
use foothold_shared::kinds::{Collectible, coin, melon};
use foothold_shared::{Props, Settings};
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Drop {
    pub item: Collectible,
    pub centre: Vec2,
    pub born: Ticks,
    pub(super) source: Option<ThingId>,
}

impl Drop {
    pub const RADIUS: Fx = Fx::pixels(6);
    /// A drop cannot be taken at once, so that the player sees it first.
    pub const SETTLING: Ticks = 14;

    pub fn area(&self) -> Area {
        Area::around(self.centre, Self::RADIUS)
    }
}

/// From left to right. They lie still, so states share them until one is added or taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Drops(Option<Arc<Vec<Drop>>>);

impl Deref for Drops {
    type Target = [Drop];
    fn deref(&self) -> &[Drop] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl Drops {
    /// `drops` must be in order.
    pub fn of(drops: &[Drop]) -> Self {
        Self((!drops.is_empty()).then(|| Arc::new(drops.to_vec())))
    }

    fn list(&mut self) -> &mut Vec<Drop> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    /// For another stage, where things have other numbers.
    pub fn without_sources(&self) -> Self {
        Self(Some(Arc::new(self.iter().map(|drop| Drop { source: None, ..*drop }).collect())))
    }
}

pub fn put(world: &mut World, item: Collectible, centre: Vec2, source: ThingId) {
    let index = world.state.drops.partition_point(|drop| drop.centre.x <= centre.x);
    world.state.drops.list().insert(index, Drop { item, centre, born: world.state.tick, source: Some(source) });
}

pub fn collect(world: &mut World) {
    let area = world.hero_area();
    let mut index = world.state.drops.partition_point(|drop| drop.area().right <= area.left);
    while let Some(drop) = world.state.drops.get(index).copied().filter(|drop| drop.area().left < area.right) {
        if drop.area().overlaps(area) && world.state.tick.saturating_sub(drop.born) >= Drop::SETTLING {
            world.state.drops.list().remove(index);
            let plain = Settings::of(Props::NONE);
            match drop.item {
                Collectible::Coin => take_coin(world, plain.get(&coin::POINTS), drop.centre),
                Collectible::Melon => take_melon(world, plain.get(&melon::HEALS), drop.centre),
            }
        } else {
            index += 1;
        }
    }
}

pub fn take_coin(world: &mut World, points: i32, at: Vec2) {
    world.state.coins = world.state.coins.saturating_add(1);
    world.state.score = world.state.score.saturating_add_signed(points);
    world.report(EventKind::Coin, at);
}

pub fn take_melon(world: &mut World, heals: i32, at: Vec2) {
    let tuning = &world.stage.tuning;
    let most_health = world.state.most_health(tuning);
    let hero = &mut world.state.hero;
    hero.health = (hero.health + if tuning.counts_lives { heals.min(1) } else { heals }).min(most_health);
    world.report(EventKind::Melon, at);
}
