//! What a hero has when a playtest puts him down in the middle of a game.

use crate::sim::platformer::{self, Gains};
use crate::sim::{Carried, Carry, Stage, State};
use foothold_shared::kinds::PerColour;
use foothold_shared::rules::abilities::AbilitySet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kit {
    pub gains: Gains,
    pub keys: PerColour<u16>,
}

impl Kit {
    pub fn of_abilities(abilities: AbilitySet) -> Self {
        Self { gains: Gains { abilities, ..Gains::default() }, ..Self::default() }
    }

    pub fn of_carry(carry: Option<Carry>) -> Self {
        Self { gains: carry.map(|carry| carry.own.platformer.gains).unwrap_or_default(), ..Self::default() }
    }

    pub fn of_state(state: &platformer::State) -> Self {
        Self { gains: state.travels.gains, keys: state.keys }
    }

    /// All of it but the keys, which do not last from step to step.
    pub fn carry(self) -> Option<Carry> {
        let own = Carried {
            platformer: platformer::Carried { gains: self.gains, ..Default::default() },
            ..Carried::default()
        };
        (self.gains != Gains::default()).then_some(Carry { score: 0, own })
    }

    pub fn give_to(self, state: &mut State, stage: &Stage) {
        if let (State::Platformer(state), Stage::Platformer(stage)) = (state, stage) {
            state.travels.gains = self.gains;
            state.keys = self.keys;
            state.hero.health = state.most_health(&stage.tuning);
        }
    }
}
