//! What the hero takes from one level into the next.

use super::{Hero, Stage, Tuning};
use foothold_shared::rules::presentation::CARRY;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carried {
    /// Health and stamina, where the pack carries them.
    pub vitals: Option<(i32, i32)>,
    /// Whether the health is a number of lives. Lives and health points do not carry over into each other.
    pub counts_lives: bool,
}

impl Carried {
    pub(super) fn by(hero: &Hero, stage: &Stage) -> Self {
        Self {
            vitals: stage.pack.shows().get(&CARRY).then_some((hero.health, hero.stamina)),
            counts_lives: stage.tuning.counts_lives,
        }
    }

    pub(super) fn give_to(self, hero: &mut Hero, stage: &Stage) {
        if let Some((health, stamina)) = self.vitals.filter(|_| self.counts_lives == stage.tuning.counts_lives) {
            hero.health = health.clamp(1, stage.tuning.most_health);
            hero.stamina = stamina.clamp(0, Tuning::FULL_STAMINA);
        }
    }
}
