//! Verdicts from a genre's bot, which takes every seat and plays from one seed after another until it wins.

use super::verdict::prove;
use super::{Budget, Failure, Mark, Verdict};
use crate::game::{Brief, Lent, Playthrough};
use crate::sim::{Input, LevelState, Replay, Simulation, TICKS_PER_SECOND, Ticks};

const MOST_GAMES: u64 = 200;
const LONGEST_GAME: Ticks = 20 * 60 * TICKS_PER_SECOND as Ticks;
/// A bot's tick costs about as much as this many of a search's steps.
const STEPS_A_TICK: u64 = 8;

/// A genre whose levels are proved by its bot.
pub trait PlayedByBot: Simulation {
    /// Why no play can win, where that is certain.
    fn why_unbeatable(&self) -> Option<&'static str>;

    /// The reason for `unknown`, after so many games without a win.
    fn why_unknown(games: u64) -> String;
}

#[derive(Debug)]
pub struct Solver<'a, S: Simulation> {
    stage: &'a S,
    brief: Brief<S::Carried>,
}

impl<'a, S: PlayedByBot> Solver<'a, S> {
    pub fn briefed(stage: &'a S, brief: Brief<S::Carried>) -> Self {
        Self { stage, brief }
    }

    pub async fn search(&self, budget: &mut Budget<'_>) -> Verdict {
        if let Some(reason) = self.stage.why_unbeatable() {
            return Verdict::Unbeatable(Failure { reason: reason.into(), ..Failure::default() });
        }
        let mut games = 0;
        while games < MOST_GAMES && budget.spend(1) {
            games += 1;
            if let Some(proof) =
                self.play(games, budget).await.and_then(|replay| prove(self.stage, &self.brief, &replay))
            {
                return Verdict::Beatable(proof);
            }
        }
        Verdict::Unknown(Failure { reason: S::why_unknown(games), ..Failure::default() })
    }

    async fn play(&self, seed: u64, budget: &mut Budget<'_>) -> Option<Replay> {
        let stage = self.stage;
        let seats = stage.pack().genre.declaration().seats.len();
        let mut game = Playthrough::of_level_with(Lent::Borrowed(stage), self.brief.carry, seed);
        let mut events = Vec::new();
        while game.is_playing() && game.state().tick() < LONGEST_GAME && budget.spend(STEPS_A_TICK) {
            let inputs = [0, 1].map(|seat| if seat < seats { stage.bot(game.state(), seat) } else { Input::default() });
            events.clear();
            game.step(inputs, &mut events);
            budget.allow_pause().await;
        }
        game.winning_replay()
    }

    /// Always empty: a mark must be certain, and a bot's play cannot prove one.
    pub async fn find_marks(&self, _: Option<&Replay>, _: &mut Budget<'_>) -> Vec<Mark> {
        Vec::new()
    }
}
