//! His speed sideways.

use super::{Allowance, Burst, Rule, Turn};
use crate::sim::platformer::buttons::{DASH, SPRINT};
use crate::sim::platformer::hazards::STUN_TICKS;
use crate::sim::platformer::{EventKind, Stance, Support, Tuning};
use crate::sim::{Fx, Ticks, Vec2};

const ICE_SLOWNESS: i32 = 8;
const DASH_REST: u8 = 24;

pub struct Run;

impl Run {
    /// His speed a tick after `speed`, on the way to `wanted`, where reaching the `top` speed takes `ticks`.
    fn steer(tuning: &Tuning, speed: Fx, wanted: Fx, top: Fx, ticks: i32) -> Fx {
        speed.towards(wanted, top.max(tuning.walk).max(speed.abs()) / ticks + Fx::HAIR)
    }
}

impl Rule for Run {
    fn apply(turn: &mut Turn) {
        if !turn.moves_freely() {
            return;
        }
        let hero = &mut *turn.hero;
        let tuning = turn.tuning;
        let across = turn.buttons.across();
        let sprint = tuning
            .sprint
            .filter(|_| turn.buttons.contains(SPRINT) && across != 0 && !hero.winded && hero.stance == Stance::Upright);
        hero.stamina = (hero.stamina + if sprint.is_some() { -tuning.stamina_drain } else { tuning.stamina_refill })
            .clamp(0, Tuning::FULL_STAMINA);
        hero.winded = hero.stamina == 0 || hero.winded && hero.stamina < Tuning::FULL_STAMINA / 4;
        if hero.stun > 0 {
            return;
        }
        let top = if hero.stance == Stance::Crouched && hero.is_grounded() {
            tuning.crawl
        } else {
            sprint.unwrap_or(tuning.walk)
        };
        let ticks = tuning.speed_up * if hero.support == Support::Ice { ICE_SLOWNESS } else { 1 };
        hero.velocity.x = Self::steer(tuning, hero.velocity.x, top * across, top, ticks);
        hero.faces_left = if across == 0 { hero.faces_left } else { across < 0 };
    }

    /// While he is stunned, he keeps the speed of the hit.
    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        [tuning.walk, tuning.crawl, Tuning::KNOCK_BACK].into_iter().chain(tuning.sprint).map(Allowance::Speed).collect()
    }
}

pub struct Dash;

impl Rule for Dash {
    fn apply(turn: &mut Turn) {
        let hero = &mut *turn.hero;
        if hero.dash > 0 {
            hero.dash -= 1;
            hero.velocity.x = if hero.dash == 0 { turn.tuning.walk * hero.velocity.x.sign() } else { hero.velocity.x };
        } else if let Some(ticks) = turn.tuning.dash
            && turn.pressed.contains(DASH)
            && (hero.has_dash && hero.dash_rest == 0 && hero.stance != Stance::Climbing)
        {
            hero.faces_left = if turn.buttons.across() == 0 { hero.faces_left } else { turn.buttons.across() < 0 };
            hero.velocity = Vec2::across(Tuning::DASH_SPEED * hero.facing());
            hero.dash = ticks;
            hero.dash_rest = ticks + DASH_REST;
            hero.has_dash = false;
            hero.jumping = None;
            hero.drift = Fx::ZERO;
            turn.report(EventKind::Dash);
        }
    }

    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        let Some(ticks) = tuning.dash else { return Vec::new() };
        let mut speed = Tuning::DASH_SPEED;
        let top = tuning.top_speed();
        // He may have dashed while stunned, and then he does not begin to slow until that is over.
        let mut coast = (speed - top).max(Fx::ZERO) * i32::from(STUN_TICKS);
        while speed > top {
            coast += speed - top;
            speed = Run::steer(tuning, speed, top, Fx::ZERO, tuning.speed_up);
        }
        vec![Allowance::Burst(Burst { speed: Tuning::DASH_SPEED, ticks: Ticks::from(ticks) + 1, coast })]
    }
}
