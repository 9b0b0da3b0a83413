//! Jumps from a chosen spot, played in the real simulation so that a designer can see where they land.

use crate::sim::platformer::buttons::{JUMP, SPRINT};
use crate::sim::platformer::{Stage, State, Way, step};
use crate::sim::{Buttons, Fx, Input, Outcome, Vec2, Whereabouts};
use foothold_shared::Point;
use std::sync::Arc;
use strum::VariantArray;

const LONGEST_FLIGHT: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Jump {
    Tap,
    Full,
    Running,
    /// A running jump, with the second at its top.
    Double,
}

impl Jump {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Full => "full",
            Self::Running => "running",
            Self::Double => "double",
        }
    }
}

#[derive(Clone, Debug)]
pub struct JumpArc {
    pub jump: Jump,
    /// His feet at each tick.
    pub path: Vec<Vec2>,
    /// False if it ends in a fall out of the level.
    pub lands: bool,
}

/// Only a platformer has jumps.
pub type Rooms = crate::game::Rooms<Stage>;

/// The jumps that he can make from the floor under `spot`, towards the sign of `side`. They go on across edges.
pub fn from(rooms: &Rooms, at: Whereabouts, spot: Point, side: i32) -> Vec<JumpArc> {
    let Some(stage) = &rooms.stage(at).filter(|stage| stage.tuning.jump.is_some()) else { return Vec::new() };
    let Some(mut standing) = stage.start_at(spot) else { return Vec::new() };
    standing.hero.invulnerable = true;
    while !standing.hero.is_grounded() && is_going(&standing) && !standing.has_left(stage) {
        step(stage, &mut standing, Input::default().alone(), &mut Vec::new());
    }
    let allowed = |jump: &Jump| match jump {
        Jump::Tap | Jump::Full => standing.hero.is_grounded(),
        Jump::Running => standing.hero.is_grounded() && stage.tuning.sprint.is_some(),
        Jump::Double => standing.hero.is_grounded() && stage.tuning.double_jump.is_some(),
    };
    Jump::VARIANTS
        .iter()
        .copied()
        .filter(allowed)
        .map(|jump| fly(rooms, stage.clone(), standing.clone(), jump, side))
        .collect()
}

fn is_going(state: &State) -> bool {
    state.hero.is_alive() && state.outcome() == Outcome::Playing && state.tick() < LONGEST_FLIGHT
}

fn fly(rooms: &Rooms, mut stage: Arc<Stage>, mut state: State, jump: Jump, side: i32) -> JumpArc {
    let sprint = stage.tuning.sprint.filter(|_| matches!(jump, Jump::Running | Jump::Double));
    state.hero.velocity.x = sprint.unwrap_or(stage.tuning.walk) * side.signum();
    let mut path = vec![state.hero.feet];
    // Where the corner of the room that he is in lies, from the first one's.
    let mut corner = Vec2::ZERO;
    while is_going(&state) && (path.len() == 1 || !state.hero.is_grounded()) {
        let hero = &state.hero;
        let lets_go = match jump {
            Jump::Tap => path.len() > 1,
            Jump::Double => {
                path.len() > 1 && hero.has_air_jump && hero.velocity.y >= Fx::ZERO && hero.held.contains(JUMP)
            }
            Jump::Full | Jump::Running => false,
        };
        let mut buttons = Buttons::towards(side);
        buttons.set(JUMP, !lets_go);
        buttons.set(SPRINT, sprint.is_some());
        step(&stage, &mut state, Input::of(buttons).alone(), &mut Vec::new());
        path.push(corner + state.hero.feet);
        match state.travels.leaving.map(|leaving| leaving.way) {
            Some(Way::Edge(_, offset)) => corner += offset.corner().into(),
            Some(Way::Passage(_) | Way::Respawn) => return JumpArc { jump, path, lands: true },
            None => {}
        }
        rooms.follow(&mut stage, &mut state, &mut Vec::new());
    }
    JumpArc { jump, path, lands: state.hero.is_grounded() || state.outcome() == Outcome::Won }
}
