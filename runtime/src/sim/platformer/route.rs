//! Where a path-follower is, as a function of its clock alone.

use crate::sim::{Area, Fx, Ticks, Vec2, ticks};
use foothold_shared::Placed;
use foothold_shared::kinds::route;

#[derive(Debug)]
pub struct Route {
    legs: Vec<Leg>,
    period: i64,
    head_start: i64,
}

/// A rest at `from`, then a straight run to `to`. Both are offsets from home.
#[derive(Debug)]
struct Leg {
    from: Vec2,
    to: Vec2,
    leaves: i64,
    arrives: i64,
}

impl Route {
    pub fn new(placed: Placed) -> Self {
        let speed = Fx::speed(placed.get(&route::SPEED));
        let rest = i64::from(ticks(placed.get(&route::PAUSE)));
        let mut stops: Vec<Vec2> =
            std::iter::once(Vec2::ZERO).chain(placed.get(&route::PATH).iter().map(|point| (*point).into())).collect();
        let way_back: Vec<Vec2> =
            if placed.loops() { vec![Vec2::ZERO] } else { stops.iter().rev().skip(1).copied().collect() };
        stops.extend(way_back);
        let mut legs = Vec::new();
        let mut period = 0;
        for [from, to] in stops.array_windows().filter(|[from, to]| from != to && speed > Fx::ZERO) {
            let leaves = period + rest;
            period = leaves + i64::from(((*to - *from).length() + speed - Fx::HAIR).0 / speed.0);
            legs.push(Leg { from: *from, to: *to, leaves, arrives: period });
        }
        Self { legs, period, head_start: period * i64::from(placed.get(&route::PHASE)) / 100 }
    }

    /// The offset from home.
    pub fn at(&self, clock: Ticks) -> Vec2 {
        let time = (i64::from(clock) + self.head_start) % self.period.max(1);
        self.legs.get(self.legs.partition_point(|leg| leg.arrives <= time)).map_or(Vec2::ZERO, |leg| {
            leg.from + (leg.to - leg.from).scaled((time - leg.leaves).max(0), leg.arrives - leg.leaves)
        })
    }

    /// How far it moved in the tick that ended at `clock`.
    pub fn step_at(&self, clock: Ticks) -> Vec2 {
        self.at(clock) - self.at(clock.saturating_sub(1))
    }

    /// No tick moves it farther than this along either axis.
    pub fn top_speed(&self) -> Vec2 {
        self.legs.iter().fold(Vec2::ZERO, |most, leg| {
            let step = (leg.to - leg.from).scaled(1, leg.arrives - leg.leaves);
            let with_rounding = |part: Fx, moves: bool| part.abs() + Fx(moves.into());
            Vec2::new(
                most.x.max(with_rounding(step.x, leg.to.x != leg.from.x)),
                most.y.max(with_rounding(step.y, leg.to.y != leg.from.y)),
            )
        })
    }

    /// One box round everywhere that `home` goes.
    pub fn bounds(&self, home: Area) -> Area {
        self.legs.iter().fold(home, |all, leg| all.union(home.moved(leg.to)))
    }

    /// Boxes that together cover everywhere that `home` goes, and little else.
    pub fn sweep(&self, home: Area) -> impl Iterator<Item = Area> {
        let pieces = self.legs.iter().flat_map(move |leg| {
            let run = leg.to - leg.from;
            let count = i64::from(run.x.abs().min(run.y.abs()).line()).clamp(1, 64);
            let along = move |piece| home.moved(leg.from + run.scaled(piece, count));
            (0..count).map(move |piece| along(piece).union(along(piece + 1)).grown(Fx::HAIR, Fx::HAIR))
        });
        std::iter::once(home).chain(pieces)
    }
}
