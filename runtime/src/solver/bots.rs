//! Verdicts from a genre's bot, which takes every seat and plays from one seed after another until it wins.

use super::{Budget, Failure, Verdict};
use crate::sim::{LevelState, Outcome, Proof, Replay, Simulation, TICKS_PER_SECOND, Ticks, arena, shooter};
use foothold_shared::rules::shooter::is_unarmed;

const MOST_GAMES: u64 = 200;
const LONGEST_GAME: Ticks = 20 * 60 * TICKS_PER_SECOND as Ticks;
/// A bot's tick costs about as much as this many of a search's steps.
const STEPS_A_TICK: u64 = 8;

pub(super) fn shooter(stage: &shooter::Stage, budget: &mut Budget) -> Verdict {
    let cannot_fire = is_unarmed(stage.weapons);
    play(stage, stage.obstacle().or(cannot_fire.then_some("the ship has no weapon that fires")), budget)
}

pub(super) fn arena(stage: &arena::Stage, budget: &mut Budget) -> Verdict {
    play(stage, stage.obstacle(), budget)
}

fn play(stage: &impl Simulation, obstacle: Option<&str>, budget: &mut Budget) -> Verdict {
    if let Some(reason) = obstacle {
        return Verdict::Unbeatable(Failure { reason: reason.into(), ..Failure::default() });
    }
    let (mut games, mut events) = (0, Vec::new());
    while games < MOST_GAMES && budget.spend(1) {
        games += 1;
        let (mut state, mut replay) = (stage.begin(games, None), Replay::seeded(games));
        while state.outcome() == Outcome::Playing && state.tick() < LONGEST_GAME && budget.spend(STEPS_A_TICK) {
            let seats = stage.pack().genre.declaration().seats.len();
            let inputs = [0, 1].map(|seat| if seat < seats { stage.bot(&state, seat) } else { Default::default() });
            events.clear();
            stage.step(&mut state, inputs, &mut events);
            replay.push(inputs, 1);
        }
        if let Some(proof) = (state.outcome() == Outcome::Won).then(|| Proof::of(stage, &replay)).flatten() {
            return Verdict::Beatable(proof);
        }
    }
    let reason = match stage.pack().genre.is_duel() {
        true => format!("no bot won any of {games} matches"),
        false => format!("the bot won none of {games} games; a win in a playtest also proves it"),
    };
    Verdict::Unknown(Failure { reason, ..Failure::default() })
}
