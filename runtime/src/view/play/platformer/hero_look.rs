//! Which pose the hero is in and for how long, and how he is squashed.

use crate::sim::platformer::{EventKind, Hero, Stage, Stance, Support};
use crate::sim::{Fx, Vec2};
use crate::view::PointF;

#[derive(Clone, Copy, Debug, Default)]
pub struct HeroLook {
    pub pose: &'static str,
    pub seconds: f32,
    /// Above 0 he is wide and low, below 0 tall and thin.
    pub squash: f32,
    /// His box rests on a slope by its corner, so his picture is let down onto it.
    pub sunk: f32,
    somersault: f32,
}

impl HeroLook {
    pub fn notice(&mut self, what: EventKind) {
        match what {
            EventKind::Land => self.squash = 0.22,
            EventKind::Jump | EventKind::Bounce | EventKind::Stomp => {
                self.squash = -0.18;
                self.somersault = 0.0;
            }
            EventKind::DoubleJump => self.somersault = 0.36,
            _ => {}
        }
    }

    fn pose_of(&self, stage: &Stage, hero: &Hero) -> &'static str {
        let speed = hero.velocity.x.abs();
        match hero.stance {
            _ if !hero.is_alive() => "dead",
            _ if hero.stun > 0 && hero.safety > 0 => "hurt",
            Stance::Climbing => "climb",
            Stance::Crouched if speed > Fx::ZERO => "crawl",
            Stance::Crouched => "crouch",
            _ if hero.dash > 0 => "dash",
            _ if hero.wall != 0 => "wall",
            _ if hero.is_grounded() && speed > stage.tuning.walk => "run",
            _ if hero.is_grounded() && speed > Fx::ZERO => "walk",
            _ if hero.is_grounded() => "",
            _ if self.somersault > 0.0 => "double_jump",
            _ if hero.velocity.y < Fx::ZERO => "jump",
            _ => "fall",
        }
    }

    pub fn pass(&mut self, seconds: f32, stage: &Stage, hero: &Hero) {
        let pose = self.pose_of(stage, hero);
        let is_still = hero.stance == Stance::Climbing && hero.velocity == Vec2::ZERO;
        if pose != self.pose {
            self.pose = pose;
            self.seconds = 0.0;
        } else if !is_still {
            self.seconds += seconds;
        }
        let sunk = if hero.support == Support::Slope { PointF::from(stage.tuning.body).x * 0.35 } else { 0.0 };
        self.sunk += (sunk - self.sunk) * (seconds * 25.0).min(1.0);
        self.squash *= (-seconds * 14.0).exp();
        self.somersault -= seconds;
    }
}
