//! The player's part of the state.

use super::{Space, Stage, Support, ThingId, Tuning};
use crate::sim::{Area, Buttons, Fx, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stance {
    Upright,
    Crouched,
    Climbing,
}

/// Every `u8` and `u16` here is a number of ticks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hero {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub faces_left: bool,
    pub stance: Stance,
    pub support: Support,
    /// Health, or lives.
    pub health: i32,
    pub stamina: i32,
    /// The bar ran out, and has not yet filled enough to sprint again.
    pub winded: bool,
    /// A playtest aid: nothing hurts, and a fall costs nothing.
    pub invulnerable: bool,
    pub has_air_jump: bool,
    pub has_dash: bool,
    /// -1 or 1 while he slides down a wall on that side.
    pub wall: i8,
    pub safety: u16,
    /// Out of the player's control, after a hit or a wall jump.
    pub stun: u8,
    pub dash: u8,
    pub dying: u8,
    pub grace: u8,
    /// The buttons of the last tick.
    pub held: Buttons,
    pub(super) buffer: u8,
    pub(super) dash_rest: u8,
    pub(super) dropping: u8,
    /// `Some` while a rise can be cut short by letting go, with the ticks for which it still cannot.
    pub(super) jumping: Option<u8>,
    pub(super) has_nudge: bool,
    /// The last step of the mover that he stands on or has just left.
    pub(super) carried: Vec2,
    /// A mover's sideways speed, kept through a jump from it.
    pub(super) drift: Fx,
    /// The highest that his feet have been since he last stood.
    pub(super) peak: Fx,
    pub reload: [u16; 2],
    pub respawn: Vec2,
    pub(super) checkpoint: Option<ThingId>,
    /// The teleporter, switch or portal that he must step out of before it acts again.
    pub(super) inside: [Option<ThingId>; 3],
}

impl Hero {
    pub(super) fn new(tuning: &Tuning, feet: Vec2, faces_left: bool) -> Self {
        Self {
            feet,
            velocity: Vec2::ZERO,
            faces_left,
            stance: Stance::Upright,
            support: Support::Air,
            health: tuning.most_health,
            stamina: Tuning::FULL_STAMINA,
            winded: false,
            invulnerable: false,
            has_air_jump: true,
            has_dash: true,
            wall: 0,
            safety: 0,
            stun: 0,
            dash: 0,
            dying: 0,
            grace: 0,
            held: Buttons::empty(),
            buffer: 0,
            dash_rest: 0,
            dropping: 0,
            jumping: None,
            has_nudge: true,
            carried: Vec2::ZERO,
            drift: Fx::ZERO,
            peak: feet.y,
            reload: [0; 2],
            respawn: feet,
            checkpoint: None,
            inside: [None; 3],
        }
    }

    pub fn is_alive(&self) -> bool {
        self.dying == 0
    }

    pub fn is_grounded(&self) -> bool {
        self.support != Support::Air
    }

    /// Alive, and standing or on a ladder.
    pub fn is_on_his_feet(&self) -> bool {
        self.is_alive() && (self.is_grounded() || self.stance == Stance::Climbing)
    }

    pub fn area(&self, tuning: &Tuning) -> Area {
        Area::standing(self.feet, if self.stance == Stance::Crouched { tuning.crouched } else { tuning.body })
    }

    /// Smaller than the body, so that a near miss is a miss.
    pub fn hurt_box(&self, tuning: &Tuning) -> Area {
        let area = self.area(tuning);
        Area { top: area.top + area.size().y / 6, ..area.grown(-area.size().x / 6, Fx::ZERO) }
    }

    /// Where his shots begin.
    pub fn muzzle(&self, tuning: &Tuning) -> Vec2 {
        self.feet - Vec2::down(self.area(tuning).size().y * 2 / 5)
    }

    /// -1 or 1.
    pub fn facing(&self) -> i32 {
        if self.faces_left { -1 } else { 1 }
    }

    /// The fastest that he is going upwards, or could be by a jump that he still has from the ground or a ladder.
    pub fn rising_speed(&self, tuning: &Tuning) -> Fx {
        let has_footing = self.is_grounded() || self.grace > 0 || self.stance == Stance::Climbing;
        let jump = tuning.jump.filter(|_| has_footing).map(|jump| jump - self.carried.y.min(Fx::ZERO));
        jump.unwrap_or_default().max(-self.velocity.y)
    }

    /// Sends him upwards at `speed`, whatever he was doing.
    pub(super) fn launch(&mut self, speed: Fx) {
        self.velocity.y = -speed;
        self.support = Support::Air;
        self.grace = 0;
        self.dash = 0;
        self.jumping = None;
        self.has_nudge = true;
        self.peak = self.feet.y;
        if self.stance == Stance::Climbing {
            self.stance = Stance::Upright;
        }
    }

    /// All that a respawn does to him, but for his health and his place.
    pub(super) fn revive(&mut self, tuning: &Tuning) {
        self.dying = 0;
        self.stamina = Tuning::FULL_STAMINA;
        self.winded = false;
        self.safety = tuning.safety;
    }

    /// For another stage, where things have other numbers.
    pub(super) fn forget_things(&mut self) {
        self.support = if matches!(self.support, Support::Thing(_)) { Support::Air } else { self.support };
        self.checkpoint = None;
        self.inside = [None; 3];
    }

    /// Restores the air jump and the dash, as landing does.
    pub(super) fn refresh(&mut self) {
        self.has_air_jump = true;
        self.has_dash = true;
    }

    /// This hero carried into an edited level, where `fresh` is a new hero at the nearest place that has room.
    pub(super) fn transplanted(&self, stage: &Stage, fresh: Self, most_health: i32) -> Self {
        let space = Space::of_terrain(stage, None);
        let fits = |feet| space.is_free(Self { feet, ..*self }.area(&stage.tuning));
        let respawn = if fits(self.respawn) { self.respawn } else { fresh.feet };
        let kept =
            if fits(self.feet) && self.is_alive() { *self } else { Self { invulnerable: self.invulnerable, ..fresh } };
        Self {
            support: Support::Air,
            checkpoint: None,
            inside: [None; 3],
            respawn,
            health: kept.health.min(most_health),
            ..kept
        }
    }
}
