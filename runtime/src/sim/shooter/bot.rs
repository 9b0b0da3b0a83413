//! A player for the ship: it keeps out of the way of what is falling, and shoots at the most urgent invader.

use super::weapons::{LASER_SPEED, PELLET_SPEED, button_of, is_ready};
use super::{Invader, Missile, Stage, State};
use crate::sim::shooter::buttons::FIRE;
use crate::sim::{Buttons, Fx};
use foothold_shared::rules::shooter::Weapon;

/// It minds shots that arrive within this many ticks.
const FORESIGHT: i32 = 45;
/// The numbers of ticks for which it thinks of moving before it stops again.
const MOVES: [i32; 5] = [1, 4, 8, 14, 22];
/// It raises the shield against a shot that it cannot dodge and that is this near, in ticks.
const LAST_MOMENT: i32 = 6;

pub(super) fn choose(stage: &Stage, state: &State) -> Buttons {
    let wanted =
        quarry(stage, state).map_or(stage.size.x / 2, |invader| lead(stage, state, invader, bullet_speed(stage)));
    let gap = wanted - state.ship.x;
    let towards = if gap.abs() * 2 > stage.ship_speed { gap.sign() } else { 0 };
    // Of ways that are equally safe, the first is taken.
    let ways = [towards, 0, -1, 1]
        .map(|way| (MOVES.iter().map(|ticks| danger(stage, state, way, *ticks)).min().unwrap_or_default(), way));
    let ((_, urgency), way) = ways.into_iter().min_by_key(|(danger, _)| *danger).unwrap_or_default();
    let weapon = if urgency > FORESIGHT - LAST_MOMENT && is_ready(stage, state, Weapon::Shield) {
        Some(Weapon::Shield)
    } else {
        [Weapon::Laser, Weapon::Shotgun, Weapon::Gatling]
            .into_iter()
            .find(|weapon| is_worth_firing(stage, state, *weapon))
    };
    Buttons::towards(way) | weapon.map_or(Buttons::empty(), |weapon| button_of(weapon) | FIRE)
}

/// The shot speed of the weapon that the bot aims with.
fn bullet_speed(stage: &Stage) -> Fx {
    match stage.weapons.iter().next() {
        Some(Weapon::Shotgun) => PELLET_SPEED,
        Some(Weapon::Laser) => LASER_SPEED,
        _ => stage.arms.gatling_speed,
    }
}

/// Where `invader` will be when a shot of this speed gets up to it.
fn lead(stage: &Stage, state: &State, invader: &Invader, speed: Fx) -> Fx {
    let flight = (stage.ship_area(state.ship.x).top - invader.centre.y).0 / speed.0;
    invader.centre.x + state.pace_of(invader) * flight.clamp(0, 600)
}

/// Low invaders come first, and of those the near ones.
fn quarry<'a>(stage: &Stage, state: &'a State) -> Option<&'a Invader> {
    state.invaders.iter().min_by_key(|invader| {
        let aside = (lead(stage, state, invader, bullet_speed(stage)) - state.ship.x).abs();
        i64::from(aside.0) - i64::from(invader.centre.y.0) * 3
    })
}

/// The damage that the ship would take if it went `way` for so many ticks and then stood, and how soon the first is due.
fn danger(stage: &Stage, state: &State, way: i32, moving: i32) -> (i32, i32) {
    let ship = stage.ship_area(state.ship.x);
    let mut damage = 0;
    let mut urgency = 0;
    for shot in state.shots.iter().filter(|shot| shot.missile.is_hostile() && shot.velocity.y > Fx::ZERO) {
        let area = shot.area().grown(Fx::PIXEL, Fx::ZERO);
        let arrives = ((ship.top - area.bottom).0 / shot.velocity.y.0).max(1);
        let leaves = (ship.bottom - area.top).0 / shot.velocity.y.0 + 1;
        let after = |ticks: i32| {
            stage.ship_area(stage.within_sides(state.ship.x + stage.ship_speed * (way * ticks.min(moving))))
        };
        if (i32::from(state.ship.shield)..FORESIGHT).contains(&arrives)
            && leaves >= arrives
            && after(arrives).union(after(leaves)).shares_columns(area)
        {
            damage += shot.damage;
            urgency = urgency.max(FORESIGHT - arrives);
        }
    }
    (damage, urgency)
}

fn is_worth_firing(stage: &Stage, state: &State, weapon: Weapon) -> bool {
    let in_line = |speed: Fx, aside: Fx| {
        let meets = |invader: &&Invader| {
            (lead(stage, state, invader, speed) - state.ship.x).abs() < stage.area_of(invader).size().x / 2 + aside
        };
        state.invaders.iter().filter(meets).count()
    };
    let mirror_in_line = || {
        state
            .shots
            .iter()
            .any(|shot| shot.missile == Missile::Mirror && (shot.centre.x - state.ship.x).abs() < Fx::TILE)
    };
    is_ready(stage, state, weapon)
        && match weapon {
            Weapon::Laser => in_line(LASER_SPEED, Fx::ZERO) > 0 && !mirror_in_line(),
            Weapon::Shotgun => in_line(PELLET_SPEED, Fx::pixels(12)) > 0,
            Weapon::Gatling => in_line(stage.arms.gatling_speed, Fx::PIXEL) > 0,
            Weapon::Shield => false,
        }
}
