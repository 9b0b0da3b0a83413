//! Whether the hero has room to stand, and putting him down somewhere new.

use super::{Hero, Space, Stage, Stance, State, Support, Tuning};
use crate::sim::{Area, Fx, Vec2};

pub fn can_stand(hero: &Hero, tuning: &Tuning, space: &Space) -> bool {
    let growth = tuning.body.y - tuning.crouched.y;
    space.rise(Area::standing(hero.feet, tuning.crouched), growth) == growth
}

/// Puts him at rest at `feet`, which must have room for him to crouch.
pub fn arrive(stage: &Stage, state: &mut State, feet: Vec2) {
    let tuning = &stage.tuning;
    let mut hero = Hero { feet, peak: feet.y, ..state.hero };
    hero.launch(Fx::ZERO);
    hero.refresh();
    hero.velocity = Vec2::ZERO;
    hero.drift = Fx::ZERO;
    hero.carried = Vec2::ZERO;
    hero.stun = 0;
    hero.wall = 0;
    let space = Space::around(stage, state, Area::standing(feet, tuning.body).grown(Fx::PIXEL, Fx::PIXEL));
    hero.stance = if can_stand(&hero, tuning, &space) { Stance::Upright } else { Stance::Crouched };
    hero.support = match space.fall(hero.area(tuning), Fx::ZERO, false).1 {
        // He boards a thing by landing on it in the next tick, once it has moved.
        Support::Thing(_) => Support::Air,
        terrain => terrain,
    };
    drop(space);
    state.hero = hero;
}
