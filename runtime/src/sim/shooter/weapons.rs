//! The ship's turn: it moves, picks a weapon and uses it.

use super::{Missile, Shot, Stage, State, Turn};
use crate::sim::shooter::EventKind;
use crate::sim::shooter::buttons::{FIRE, GATLING, LASER, NEXT_WEAPON, SHIELD, SHOTGUN};
use crate::sim::{Buttons, Fx, Vec2};
use foothold_shared::field::Choice;
use foothold_shared::rules::shooter::Weapon;

pub(super) const PELLET_SPEED: Fx = Fx::pixels(6);
pub(super) const LASER_SPEED: Fx = Fx::pixels(24);
/// How far apart two pellets set out, and how much farther they get in each tick.
const PELLET_GAP: Fx = Fx::pixels(7);
const PELLET_SPREAD: Fx = Fx(200);

pub(super) const fn button_of(weapon: Weapon) -> Buttons {
    [GATLING, SHOTGUN, LASER, SHIELD][weapon as usize]
}

pub(super) fn is_ready(stage: &Stage, state: &State, weapon: Weapon) -> bool {
    stage.weapons.has(weapon)
        && state.ship.reload[weapon as usize] == 0
        && (weapon != Weapon::Gatling || state.shots.iter().all(|shot| shot.missile != Missile::Bullet))
}

pub(super) fn steer_and_fire(turn: &mut Turn, buttons: Buttons) {
    let stage = turn.stage;
    let ship = &mut turn.state.ship;
    let pressed = buttons & !std::mem::replace(&mut ship.held, buttons);
    ship.x = stage.within_sides(ship.x + stage.ship_speed * buttons.across());
    ship.reload = ship.reload.map(|left| left.saturating_sub(1));
    ship.shield = ship.shield.saturating_sub(1);
    ship.safety = ship.safety.saturating_sub(1);

    let area = stage.ship_area(ship.x);
    let muzzle = Vec2::new(ship.x, area.top);
    let mut in_turn = Weapon::ALL.iter().copied().cycle().skip(ship.weapon as usize + 1).take(Weapon::ALL.len());
    let picked = in_turn.find(|weapon| {
        stage.weapons.has(*weapon) && (buttons.contains(button_of(*weapon)) || pressed.contains(NEXT_WEAPON))
    });
    if let Some(weapon) = picked.filter(|weapon| *weapon != ship.weapon && !buttons.contains(button_of(ship.weapon))) {
        ship.weapon = weapon;
        turn.report(EventKind::WeaponPicked, muzzle);
    }

    let weapon = turn.state.ship.weapon;
    let arms = &stage.arms;
    if !buttons.contains(FIRE) || !is_ready(stage, turn.state, weapon) {
        return;
    }
    turn.state.ship.reload[weapon as usize] = stage.reload(weapon);
    let shots = &mut turn.state.shots;
    match weapon {
        Weapon::Gatling => {
            shots.push(Shot::new(Missile::Bullet, muzzle, Vec2::down(-arms.gatling_speed), arms.gatling_damage))
        }
        Weapon::Shotgun => shots.extend((0..arms.pellets).map(|pellet| {
            let halves_aside = 2 * pellet + 1 - arms.pellets;
            let velocity = Vec2::new(PELLET_SPREAD * halves_aside / 2, -PELLET_SPEED);
            Shot::new(
                Missile::Pellet,
                muzzle + Vec2::across(PELLET_GAP * halves_aside / 2),
                velocity,
                arms.pellet_damage,
            )
        })),
        Weapon::Laser => shots.push(Shot::new(Missile::Laser, muzzle, Vec2::down(-LASER_SPEED), i32::MAX)),
        Weapon::Shield => turn.state.ship.shield = arms.shield,
    }
    turn.report(EventKind::Used(weapon), muzzle);
}
