//! What wins a level.

use super::world::World;
use super::{RoomPlan, State};
use crate::sim::{Loss, Outcome, Ticks, ticks};
use foothold_shared::Settings;
use foothold_shared::rules::platformer as rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub portal: bool,
    /// How many there are to defeat, if that is asked.
    pub foes: Option<u32>,
    /// How many there are to take, if that is asked.
    pub fragments: Option<u32>,
    pub coins: u32,
    pub time_limit: Option<Ticks>,
}

impl Goal {
    pub fn new(set: Settings, plan: &RoomPlan) -> Self {
        let own_foes = || plan.level.entities.iter().filter(|entity| entity.kind.is_foe()).count() as u32;
        Self {
            portal: set.get(&rules::REACH_PORTAL),
            foes: set.get(&rules::DEFEAT_ENEMIES).then(|| plan.all_foes.unwrap_or_else(own_foes)),
            fragments: set.get(&rules::TAKE_FRAGMENTS).then_some(plan.fragments),
            coins: set.get(&rules::TAKE_COINS).unsigned_abs(),
            time_limit: Some(ticks(set.get(&rules::TIME_LIMIT))).filter(|limit| *limit > 0),
        }
    }

    /// False for a toy level.
    pub fn exists(&self) -> bool {
        self.portal || self.foes.is_some() || self.fragments.is_some() || self.coins > 0
    }

    pub fn foes_left(&self, state: &State) -> u32 {
        self.foes.unwrap_or(0).saturating_sub(state.foes_down.saturating_sub(state.travels.foes_elsewhere))
    }

    pub fn fragments_left(&self, state: &State) -> u32 {
        self.fragments.unwrap_or(0).saturating_sub(state.fragments)
    }

    pub fn coins_left(&self, state: &State) -> u32 {
        self.coins.saturating_sub(state.coins)
    }

    /// Whether all but the portal is done.
    pub fn opens_portals(&self, state: &State) -> bool {
        self.foes_left(state) == 0 && self.fragments_left(state) == 0 && self.coins_left(state) == 0
    }
}

pub fn judge(world: &mut World) {
    let goal = &world.stage.goal;
    if !goal.portal && goal.exists() && goal.opens_portals(world.state) {
        world.win();
    }
    if world.state.outcome == Outcome::Playing && goal.time_limit.is_some_and(|limit| world.state.tick >= limit) {
        world.state.outcome = Outcome::Lost(Loss::OutOfTime);
    }
}
