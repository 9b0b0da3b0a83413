//! Looks for inputs that win, in the real simulation. The [`Planner`] chooses what to go for next, a heuristic says roughly
//! how far that is from any place, and a leg is a best-first search over short moves until it is got.

mod gunner;
mod heuristic;
pub mod leg;
mod moves;
mod objective;
mod planner;

pub use heuristic::{Distance, Heuristic, Optimism};
pub use leg::wander;
pub use moves::Pilot;
pub use objective::{Objective, Purpose};
pub use planner::Planner;

use crate::sim::Rng;

/// How one attempt plays. Attempts differ, so that what defeats one does not defeat them all.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Ticks in an ordinary move.
    pub stride: u8,
    pub sprints: bool,
    /// Shoots foes that the goal does not ask for.
    pub clears_the_way: bool,
    /// Pixels of detour that losing all health is worth.
    pub caution: i32,
    /// Pixels of detour that a place costs for each time that the search has been there.
    pub boredom: i32,
    /// Pixels of detour that a second costs.
    pub haste: i32,
    /// Moves tried without getting nearer, before a leg is given up.
    pub patience: u32,
    /// Takes keys and switches before it needs them.
    pub is_thorough: bool,
    /// Leaves out some of its targets at random, to go for them in another order.
    pub shuffles: bool,
}

impl Style {
    pub fn of_round(round: u32, is_timed: bool) -> Self {
        let first = Self {
            stride: 4,
            sprints: true,
            clears_the_way: false,
            caution: 500,
            boredom: 24,
            haste: if is_timed { 60 } else { 20 },
            patience: 2_500,
            is_thorough: false,
            shuffles: false,
        };
        if round == 0 {
            return first;
        }
        let mut rng = Rng(round.into());
        let mut pick = |options: &[i32]| rng.pick(options).unwrap_or_default();
        Self {
            stride: pick(&[4, 3, 6, 4, 2, 5]) as u8,
            sprints: is_timed || round % 4 != 2,
            clears_the_way: round % 2 == 1,
            caution: pick(&[200, 1000, 3000]),
            boredom: pick(&[12, 48, 120]),
            haste: if is_timed { pick(&[400, 60, 700, 150]) } else { first.haste },
            patience: first.patience << (round / 2 + 1).min(6),
            is_thorough: round % 3 == 1,
            shuffles: round >= 3,
        }
    }
}
