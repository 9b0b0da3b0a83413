//! Everything that changes during a match.

use super::{COUNTDOWN, Stage, items};
use crate::sim::{LevelState, Outcome, Rng, Ticks, Vec2};
use foothold_shared::kinds::Power;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub(super) tick: Ticks,
    pub(super) outcome: Outcome,
    pub(super) rng: Rng,
    /// The seed, by which the bots vary from match to match without seeing what will be dropped.
    pub(super) seed: u64,
    pub phase: Phase,
    pub balls: [Ball; 2],
    /// Won by each seat.
    pub rounds: [u8; 2],
    pub items: Vec<Item>,
    /// For each spawner, the ticks until its next item; 0 once it has no more.
    pub(super) waits: Vec<Ticks>,
    pub(super) invulnerable: bool,
}

/// The part of a round, with its ticks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    Countdown(u8),
    Rolling,
    /// A round without a winner is played again.
    Decided {
        winner: Option<u8>,
        left: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ball {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub coins: u8,
    /// The net count of power-ups: those that increase it minus those that decrease it.
    pub size: i8,
    pub pace: i8,
    /// Ticks since it left the floor; 0 while it is on it.
    pub fallen: u8,
    /// Ticks left of its wince.
    pub wince: u8,
    /// The number of the last bumper that it met, and when.
    pub bumped: Option<(u16, Ticks)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Prize {
    Coin,
    Power(Power),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Item {
    pub prize: Prize,
    pub centre: Vec2,
    /// The number of the spawner that dropped it.
    pub(super) source: Option<u16>,
    pub born: Ticks,
}

impl State {
    pub(super) fn new(stage: &Stage, rng: Rng) -> Self {
        let mut state = Self {
            tick: 0,
            outcome: Outcome::Playing,
            rng,
            seed: rng.0,
            phase: Phase::Rolling,
            balls: Default::default(),
            rounds: [0; 2],
            items: Vec::new(),
            waits: Vec::new(),
            invulnerable: false,
        };
        state.line_up(stage);
        state
    }

    /// Begins a round.
    pub(super) fn line_up(&mut self, stage: &Stage) {
        self.phase = Phase::Countdown(COUNTDOWN);
        self.balls = stage.starts.unwrap_or_default().map(|centre| Ball { centre, ..Ball::default() });
        self.items.clone_from(&stage.items);
        self.waits =
            stage.spawners.iter().map(|spawner| items::wait_for(spawner.every, &mut self.rng).max(1)).collect();
    }
}

impl LevelState for State {
    fn tick(&self) -> Ticks {
        self.tick
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn is_dying(&self) -> bool {
        self.balls.iter().any(|ball| ball.fallen > 0)
    }

    fn is_safe(&self) -> bool {
        self.phase == Phase::Rolling && !self.is_dying()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.items)
    }

    fn is_invulnerable(&self) -> bool {
        self.invulnerable
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.invulnerable = invulnerable;
    }
}
