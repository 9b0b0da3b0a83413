//! Coins and power-ups: dropping them and taking them.

use super::stage::{Spawner, apply_power};
use super::{Item, Prize, Turn};
use crate::sim::arena::EventKind;
use crate::sim::{Event, Fx, Rng, Ticks, Vec2};

const RADIUS: Fx = Fx::pixels(7);
const TRIES: usize = 40;
/// A spawner that has found no free spot looks again after this many ticks.
const RETRY: Ticks = 20;

/// `every`, give or take a tenth.
pub(super) fn wait_for(every: Ticks, rng: &mut Rng) -> Ticks {
    every - every / 10 + rng.below(every / 5 + 1)
}

pub(super) fn spawn(turn: &mut Turn) {
    for (number, spawner) in (0..).zip(&turn.stage.spawners) {
        let Some(wait) = turn.state.waits.get_mut(usize::from(number)).filter(|wait| **wait > 0) else { continue };
        *wait -= 1;
        if *wait > 0 {
            continue;
        }
        let is_full = turn.state.items.iter().filter(|item| item.source == Some(number)).count() >= spawner.most;
        let spot = if is_full { None } else { free_spot(turn, spawner) };
        let rng = &mut turn.state.rng;
        let prize =
            spawner.prizes.get(rng.below(spawner.prizes.len() as u32) as usize).and_then(|prizes| rng.pick(prizes));
        turn.state.waits[usize::from(number)] =
            if spot.is_some() || is_full { wait_for(spawner.every, rng) } else { RETRY };
        if let Some((centre, prize)) = spot.zip(prize) {
            turn.state.items.push(Item { prize, centre, source: Some(number), born: turn.state.tick });
            turn.report(EventKind::Spawned, centre);
        }
    }
}

/// On the floor, and clear of balls, bumpers and other items.
fn free_spot(turn: &mut Turn, spawner: &Spawner) -> Option<Vec2> {
    let stage = turn.stage;
    let state = &mut *turn.state;
    let area = spawner.area;
    (0..TRIES).find_map(|_| {
        let mut within =
            |from: Fx, to: Fx| from + Fx::pixels(state.rng.below((to - from).whole_pixels().unsigned_abs()) as i32);
        let centre = Vec2::new(within(area.left, area.right), within(area.top, area.bottom));
        let is_free = stage.has_floor_round(centre, RADIUS)
            && !stage.bumpers.iter().any(|bumper| bumper.disc.reaches(centre, RADIUS * 2))
            && !state.balls.iter().any(|ball| (ball.centre - centre).is_within(stage.radius_of(ball) + RADIUS * 2))
            && !state.items.iter().any(|item| (item.centre - centre).is_within(RADIUS * 2));
        is_free.then_some(centre)
    })
}

/// Of two balls that touch an item, the nearer takes it; at the same distance it waits, so that neither seat is favoured.
pub(super) fn take(turn: &mut Turn) {
    let stage = turn.stage;
    let events = &mut *turn.events;
    let balls = &mut turn.state.balls;
    turn.state.items.retain(|item| {
        let gaps = balls.map(|ball| {
            let apart = ball.centre - item.centre;
            if ball.fallen == 0 && apart.is_within(stage.radius_of(&ball) + RADIUS) {
                apart.length_squared()
            } else {
                i64::MAX
            }
        });
        if gaps[0] == gaps[1] {
            return true;
        }
        let ball = &mut balls[usize::from(gaps[1] < gaps[0])];
        let what = match item.prize {
            Prize::Coin => {
                ball.coins = ball.coins.saturating_add(1);
                EventKind::Coin
            }
            Prize::Power(power) => {
                apply_power(ball, power);
                EventKind::PoweredUp
            }
        };
        events.push(Event { what: what.into(), at: item.centre });
        false
    });
}
