//! Standing, crouching and climbing.

use super::{Allowance, Rule, Turn};
use crate::sim::platformer::{Stance, Support, Tuning, footing};
use crate::sim::{Area, Fx, Vec2};

pub struct TakeStance;

impl Rule for TakeStance {
    fn apply(turn: &mut Turn) {
        let downwards = turn.buttons.downwards();
        let hero = *turn.hero;
        if downwards == 0 && hero.stance == Stance::Upright {
            return;
        }
        let can_stand = hero.stance != Stance::Crouched || footing::can_stand(&hero, turn.tuning, turn.space);
        let wants_ladder = match downwards {
            -1 => turn.is_at_ladder() && hero.velocity.y >= -turn.tuning.climb,
            1 if hero.is_grounded() => hero.support == Support::Ledge && turn.is_ladder(Fx::ZERO),
            1 => turn.is_at_ladder() && hero.dropping == 0,
            _ => false,
        };
        turn.hero.stance =
            if hero.stance == Stance::Climbing || wants_ladder && can_stand && hero.stun == 0 && hero.dash == 0 {
                Stance::Climbing
            } else if !can_stand || downwards == 1 && turn.tuning.can_crouch {
                Stance::Crouched
            } else {
                Stance::Upright
            };
    }

    /// His feet stay put, and the solver takes him to be as low and as tall as he can be, both at once.
    fn allows(_: &Tuning) -> Vec<Allowance> {
        Vec::new()
    }
}

/// He cannot crouch on a ladder, so pressing against a low gap beside one takes him into it.
pub struct DuckOffLadder;

impl DuckOffLadder {
    const SHIFT: Fx = Fx::PIXEL;
}

impl Rule for DuckOffLadder {
    fn apply(turn: &mut Turn) {
        let side = Self::SHIFT * turn.buttons.across();
        if turn.hero.stance != Stance::Climbing
            || !turn.tuning.can_crouch
            || turn.space.slide(turn.area(), side) == side
        {
            return;
        }
        let crouched = Area::standing(turn.hero.feet, turn.tuning.crouched);
        let down = Fx::TILE * (turn.hero.feet.standing_cell().row + 1) - turn.hero.feet.y;
        let shifts = [turn.space.fall(crouched, down, true).0, -turn.space.rise(crouched, Fx::TILE - down)];
        if let Some(shift) =
            shifts.into_iter().find(|shift| turn.space.slide(crouched.moved(Vec2::down(*shift)), side) == side)
        {
            turn.hero.feet += Vec2::new(side, shift);
            turn.hero.velocity = Vec2::ZERO;
            turn.hero.stance = Stance::Crouched;
        }
    }

    /// Upwards he gets to the top of the cell that his feet are in. As he steps down onto a ladder, that is the one above it.
    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        let hoist = Allowance::LadderJump { speed: Fx::ZERO, overshoot: Fx::TILE };
        if tuning.can_crouch { vec![Allowance::Shift(Self::SHIFT), hoist] } else { Vec::new() }
    }
}

pub struct Climb;

impl Rule for Climb {
    fn apply(turn: &mut Turn) {
        if turn.hero.stance != Stance::Climbing {
            return;
        }
        let speed = turn.tuning.climb;
        let across = turn.buttons.across();
        let hero = &mut *turn.hero;
        let middle = Fx::TILE * hero.feet.x.line() + Fx::TILE / 2;
        // Drifting to the ladder's middle lets him through a hole one tile wide.
        let centring = (middle - hero.feet.x).clamp(-speed, speed) * turn.buttons.downwards().abs();
        hero.velocity =
            Vec2::new(if across == 0 { centring } else { speed * across * 2 / 3 }, speed * turn.buttons.downwards());
        hero.drift = Fx::ZERO;
        hero.jumping = None;
        hero.wall = 0;
    }

    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        vec![Allowance::Speed(tuning.climb), Allowance::LadderJump { speed: Fx::ZERO, overshoot: tuning.climb }]
    }
}
