//! What the hero takes from one level into the next.

use super::{Gains, Stage, State, Tuning};
use foothold_shared::rules::presentation::CARRY;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carried {
    /// Health and stamina, where the pack carries them.
    pub vitals: Option<(i32, i32)>,
    /// Whether the health is a number of lives. Lives and health points do not carry over into each other.
    pub counts_lives: bool,
    pub gains: Gains,
}

impl Carried {
    pub(super) fn by(state: &State, stage: &Stage) -> Self {
        Self {
            vitals: stage.pack.shows().get(&CARRY).then_some((state.hero.health, state.hero.stamina)),
            counts_lives: stage.tuning.counts_lives,
            gains: state.travels.gains,
        }
    }

    pub(super) fn give_to(self, state: &mut State, stage: &Stage) {
        state.travels.gains = Gains { abilities: self.gains.abilities | stage.abilities, ..self.gains };
        let most_health = state.most_health(&stage.tuning);
        state.hero.health = most_health;
        if let Some((health, stamina)) = self.vitals.filter(|_| self.counts_lives == stage.tuning.counts_lives) {
            state.hero.health = health.clamp(1, most_health);
            state.hero.stamina = stamina.clamp(0, Tuning::FULL_STAMINA);
        }
    }
}
