//! His speed up and down.

use super::{Allowance, Rule, Turn};
use crate::sim::platformer::buttons::JUMP;
use crate::sim::platformer::{EventKind, Stance, Support, Tuning};
use crate::sim::{Buttons, Fx, Vec2};

const WALL_JUMP_STUN: u8 = 9;
const DROP_TICKS: u8 = 6;

/// Lets his timers run, and remembers a press of jump.
pub struct CountDown;

impl Rule for CountDown {
    fn apply(turn: &mut Turn) {
        let hero = &mut *turn.hero;
        for timer in [&mut hero.stun, &mut hero.grace, &mut hero.buffer, &mut hero.dash_rest, &mut hero.dropping] {
            *timer = timer.saturating_sub(1);
        }
        hero.safety = hero.safety.saturating_sub(1);
        hero.jumping = hero.jumping.map(|ticks| ticks.saturating_sub(1));
        if turn.pressed.contains(JUMP) || turn.pressed.contains(Buttons::UP) && !turn.is_at_ladder() {
            turn.hero.buffer = turn.tuning.jump_buffer + 1;
        }
    }

    /// A buffered jump reaches nowhere that a well-timed one would not, so it needs no allowance.
    fn allows(_: &Tuning) -> Vec<Allowance> {
        Vec::new()
    }
}

pub struct Fall;

impl Rule for Fall {
    fn apply(turn: &mut Turn) {
        if !turn.moves_freely() {
            return;
        }
        let held = turn.buttons.intersects(JUMP | Buttons::UP);
        let cut = turn.hero.jumping == Some(0) && !held;
        turn.hero.velocity.y = turn.tuning.fall_after(turn.hero.velocity.y, held, cut);
        let across = turn.buttons.across();
        let slides = turn.hero.velocity.y > Fx::ZERO && !turn.hero.is_grounded() && turn.has_wall(across);
        turn.hero.wall = if slides { across as i8 } else { 0 };
        if slides {
            turn.hero.velocity.y = turn.hero.velocity.y.min(Tuning::WALL_SLIDE);
        }
    }

    /// For gravity itself, the solver runs [`Tuning::slowest_fall_after`].
    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        let slide = Allowance::WallJump { speed: Fx::ZERO, reach: Tuning::WALL_REACH };
        tuning.can_wall_jump.then_some(slide).into_iter().collect()
    }
}

pub struct Jump;

impl Rule for Jump {
    fn apply(turn: &mut Turn) {
        let hero = *turn.hero;
        let tuning = turn.tuning;
        if hero.buffer == 0 || hero.dash > 0 {
            return;
        }
        let can_drop = hero.is_grounded()
            && turn.buttons.contains(Buttons::DOWN)
            && turn.space.fall(turn.area(), Fx::PIXEL, true).1 == Support::Air;
        let wall = [-1, 1].into_iter().find(|side| !hero.is_grounded() && turn.has_wall(*side));
        if can_drop && hero.support != Support::Slope {
            turn.hero.dropping = DROP_TICKS;
            turn.hero.support = Support::Air;
            turn.hero.grace = 0;
            turn.hero.buffer = 0;
            turn.hero.velocity.y = tuning.fall.min(Fx::PIXEL) + hero.carried.y.max(Fx::ZERO);
        } else if let Some(speed) =
            tuning.jump.filter(|_| hero.is_grounded() || hero.grace > 0 || hero.stance == Stance::Climbing)
        {
            turn.hero.drift = hero.carried.x;
            turn.take_off(speed - hero.carried.y.min(Fx::ZERO), EventKind::Jump);
        } else if let (Some(speed), Some(side)) = (tuning.jump, wall) {
            turn.hero.velocity.x = tuning.walk * -side;
            turn.hero.drift = Fx::ZERO;
            turn.hero.faces_left = side > 0;
            turn.hero.stun = WALL_JUMP_STUN;
            turn.take_off(speed, EventKind::Jump);
        } else if let Some(speed) = tuning.double_jump.filter(|speed| hero.has_air_jump && hero.velocity.y > -*speed) {
            turn.hero.has_air_jump = false;
            turn.take_off(speed, EventKind::DoubleJump);
        }
    }

    /// What a mover adds to a jump is part of the mover's influence.
    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        let mut allowances: Vec<_> = tuning.double_jump.map(Allowance::AirJump).into_iter().collect();
        if let Some(speed) = tuning.jump {
            allowances.push(Allowance::FloorJump(speed));
            allowances.push(Allowance::LadderJump { speed, overshoot: Fx::ZERO });
            allowances.extend(tuning.can_wall_jump.then_some(Allowance::WallJump { speed, reach: Tuning::WALL_REACH }));
        }
        allowances
    }
}

impl Turn<'_> {
    /// Whether there is a wall on that side to jump off. The level's own sides do not count.
    fn has_wall(&self, side: i32) -> bool {
        let reach = Tuning::WALL_REACH * side;
        self.tuning.can_wall_jump
            && self.space.slide(self.area(), reach) != reach
            && self.space.is_inside_sides(self.area().moved(Vec2::across(reach)))
    }

    fn take_off(&mut self, speed: Fx, what: EventKind) {
        self.hero.launch(speed);
        self.hero.buffer = 0;
        self.hero.jumping = Some(Tuning::TAP_TICKS);
        self.hero.wall = 0;
        self.report(what);
    }
}
