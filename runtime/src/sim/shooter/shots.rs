//! Shots in flight. Each looks at all that it passes in a tick, so none is too fast to hit.

use super::weapons::LASER_SPEED;
use super::{Missile, Shot, Turn};
use crate::sim::shooter::EventKind;
use crate::sim::{Area, Fx, Vec2};

const FLASH: u8 = 6;
const SAFETY: u8 = 30;
/// The laser comes back this many times slower, so that a quick player can get out of its way.
const BACKFIRE_SLOWDOWN: i32 = 6;
/// How far the shield stands out from the ship.
const BUBBLE: Fx = Fx::pixels(9);

pub(super) fn fly(turn: &mut Turn) {
    let mut index = 0;
    while let Some(mut shot) = turn.state.shots.get(index).copied() {
        let swept = shot.area().union(shot.area().moved(shot.velocity));
        shot.centre += shot.velocity;
        let flies_on = match shot.missile {
            Missile::Laser => trace_laser(turn, &mut shot, swept),
            Missile::Bullet | Missile::Pellet => !strike_invader(turn, &shot, swept),
            _ => !strike_ship(turn, &shot, swept),
        };
        let is_gone = if shot.velocity.y < Fx::ZERO { swept.bottom < Fx::ZERO } else { swept.top > turn.stage.size.y };
        if flies_on && !is_gone {
            turn.state.shots[index] = shot;
            index += 1;
        } else {
            turn.state.shots.remove(index);
        }
    }
}

/// The laser passes through invaders, as far as the first mirror. It always flies on.
fn trace_laser(turn: &mut Turn, laser: &mut Shot, mut swept: Area) -> bool {
    let mirrors = turn.state.shots.iter().filter(|shot| shot.missile == Missile::Mirror).map(Shot::area);
    if let Some(mirror) = mirrors.filter(|mirror| mirror.overlaps(swept)).map(|mirror| mirror.bottom).max() {
        let at = Vec2::new(laser.centre.x, mirror);
        *laser =
            Shot::new(Missile::Backfire, at, Vec2::down(LASER_SPEED / BACKFIRE_SLOWDOWN), turn.stage.arms.backfire);
        swept.top = mirror;
        turn.report(EventKind::Reflected, at);
    }
    while strike_invader(turn, &Shot { damage: i32::MAX, ..*laser }, swept) {}
    true
}

/// Wounds the lowest invader in `swept`, if there is one.
fn strike_invader(turn: &mut Turn, shot: &Shot, swept: Area) -> bool {
    let stage = turn.stage;
    let state = &mut *turn.state;
    let in_the_way = state.invaders.iter().enumerate().filter(|(_, invader)| stage.area_of(invader).overlaps(swept));
    let Some((index, _)) = in_the_way.max_by_key(|(_, invader)| invader.centre.y) else { return false };
    let invader = &mut state.invaders[index];
    invader.health = invader.health.saturating_sub(shot.damage);
    invader.flash = FLASH;
    let invader = *invader;
    if invader.health > 0 {
        turn.report(EventKind::Hit, Vec2::new(shot.centre.x, stage.area_of(&invader).bottom));
    } else {
        state.invaders.remove(index);
        state.score = state.score.saturating_add(stage.model(&invader).map_or(0, |model| model.points));
        state.destroyed += 1;
        turn.report(EventKind::InvaderDown, invader.centre);
    }
    true
}

/// True if that used the shot up.
fn strike_ship(turn: &mut Turn, shot: &Shot, swept: Area) -> bool {
    let ship = &mut turn.state.ship;
    let area = turn.stage.ship_area(ship.x);
    if ship.shield > 0 && area.grown(BUBBLE, BUBBLE).overlaps(swept) {
        turn.report(EventKind::Blocked, shot.centre);
        return true;
    }
    let hits = area.overlaps(swept);
    if hits && ship.safety == 0 && !ship.invulnerable && shot.damage > 0 {
        ship.health = (ship.health - shot.damage).max(0);
        ship.safety = SAFETY;
        turn.report(EventKind::Hurt, area.centre());
    }
    hits
}
