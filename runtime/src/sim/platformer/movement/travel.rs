//! Moving him by his speed as far as there is room, and what he gets back by landing.

use super::{Allowance, Rule, Turn};
use crate::sim::platformer::{EventKind, Stance, Support, Tuning};
use crate::sim::{Area, Fx, Vec2};

pub struct Travel;

impl Rule for Travel {
    fn apply(turn: &mut Turn) {
        let wanted = turn.hero.velocity.x + turn.hero.drift;
        let borders = turn.space.borders;
        let wanted = borders.map_or(wanted, |borders| borders.up_to_threshold(turn.hero.feet, wanted));
        let moved = turn.space.stride(turn.area(), wanted);
        turn.hero.feet += moved;
        if moved.x != wanted {
            turn.hero.velocity.x = Fx::ZERO;
            turn.hero.drift = Fx::ZERO;
            turn.hero.dash = 0;
        }
        let speed = turn.hero.velocity.y;
        let speed = borders.map_or(speed, |borders| borders.up_to_first_row(turn.hero.feet, speed));
        if speed < Fx::ZERO {
            turn.hero.support = Support::Air;
            return turn.rise(-speed);
        }
        let climbing = turn.hero.stance == Stance::Climbing;
        let through = turn.hero.dropping > 0 || climbing && speed > Fx::ZERO;
        // Feet that were on the ground follow it down a slope.
        let cling = if turn.hero.is_grounded() && !climbing { moved.x.abs() + Fx::HAIR } else { Fx::ZERO };
        let (drop, support) = turn.space.fall(turn.area(), speed.max(cling), through);
        turn.hero.feet.y += if support == Support::Air { speed } else { drop };
        turn.hero.support = support;
    }

    fn allows(_: &Tuning) -> Vec<Allowance> {
        vec![Allowance::Step(Tuning::STEP), Allowance::SlopeStep, Allowance::Shift(Tuning::NUDGE)]
    }
}

impl Turn<'_> {
    fn rise(&mut self, height: Fx) {
        let mut free = self.space.rise(self.area(), height);
        if free < height && self.hero.has_nudge {
            let sides = [self.hero.facing(), -self.hero.facing()];
            let nudges =
                (1..=Tuning::NUDGE.whole_pixels()).flat_map(|pixels| sides.map(|side| Fx::pixels(pixels * side)));
            let clears = |by: &Fx| {
                self.space.slide(self.area(), *by) == *by
                    && self.space.rise(self.area().moved(Vec2::across(*by)), height) == height
            };
            if let Some(by) = nudges.into_iter().find(clears) {
                self.hero.feet.x += by;
                self.hero.has_nudge = false;
                free = height;
            }
        }
        self.hero.feet.y -= free;
        if free < height {
            let area = self.area();
            self.bumped = Area { top: area.top - Fx::HAIR, bottom: area.top, ..area }.cells();
            self.hero.velocity.y = Fx::ZERO;
            self.hero.jumping = None;
        }
    }
}

pub struct Settle;

impl Settle {
    /// Grace is counted down before it is used, and the tick in which he leaves the ledge is not part of it.
    fn grace(tuning: &Tuning) -> u8 {
        tuning.ledge_grace + 2
    }
}

impl Rule for Settle {
    fn apply(turn: &mut Turn) {
        if turn.hero.stance == Stance::Climbing && (turn.hero.is_grounded() || !turn.is_at_ladder()) {
            // Climbing off the top overshoots it; he steps back down onto it.
            let speed = turn.hero.velocity.y;
            let (drop, support) = turn.space.fall(turn.area(), speed.abs() + Tuning::STEP, speed > Fx::ZERO);
            if support != Support::Air {
                turn.hero.feet.y += drop;
                turn.hero.support = support;
            }
            turn.hero.stance = Stance::Upright;
            turn.hero.velocity.y = Fx::ZERO;
        }
        if turn.hero.is_grounded() && !turn.was_grounded && turn.hero.feet.y - turn.hero.peak > Fx::TILE / 2 {
            turn.report(EventKind::Land);
        }
        let hero = &mut *turn.hero;
        if hero.is_grounded() || hero.stance == Stance::Climbing {
            hero.grace = Self::grace(turn.tuning);
            hero.has_air_jump = true;
            hero.has_dash |= hero.dash == 0;
            let under = turn.space.solids.iter().find(|solid| Support::Thing(solid.thing) == hero.support);
            hero.carried = under.map_or(Vec2::ZERO, |solid| solid.step);
        }
        if hero.is_grounded() {
            hero.velocity.y = Fx::ZERO;
            hero.drift = Fx::ZERO;
            hero.jumping = None;
            hero.wall = 0;
        }
    }

    fn allows(tuning: &Tuning) -> Vec<Allowance> {
        vec![Allowance::Grace(Self::grace(tuning).into())]
    }
}
