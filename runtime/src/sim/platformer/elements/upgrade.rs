//! Abilities and hearts. What they give lasts for the rest of the game, so it is the hero who remembers them.

use super::{Element, Influence, Pose, Site, Stage, State, Thing, Uses, World};
use crate::sim::platformer::EventKind;
use foothold_shared::Placed;
use foothold_shared::kinds::{ability, heart};
use foothold_shared::rules::abilities::Ability;

#[derive(Debug)]
pub enum Upgrade {
    Ability(Ability),
    /// A heart beyond the pack's limit has no `bit`, and is not there.
    Heart {
        adds: u16,
        bit: u64,
    },
}

impl Upgrade {
    pub fn ability(placed: Placed) -> Self {
        Self::Ability(placed.get(&ability::GIVES))
    }

    pub(super) fn heart(placed: Placed, site: &Site) -> Self {
        let number = site.stage.plan.first_heart + site.hearts.partition_point(|id| *id < placed.entity.id) as u32;
        Self::Heart { adds: placed.get(&heart::ADDS) as u16, bit: 1u64.checked_shl(number).unwrap_or(0) }
    }
}

impl Element for Upgrade {
    fn uses(&self) -> Uses {
        Uses::TOUCH
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        match *self {
            Self::Ability(ability) => vec![Influence::Item, Influence::Ability(ability)],
            Self::Heart { .. } => vec![Influence::Item],
        }
    }

    fn is_used_up(&self, _: &Thing, state: &State) -> bool {
        let gains = state.travels.gains;
        match *self {
            Self::Ability(ability) => gains.abilities.has(ability),
            Self::Heart { bit, .. } => gains.hearts & bit == bit,
        }
    }

    fn touch(&self, thing: &Thing, world: &mut World) {
        if self.is_used_up(thing, world.state) {
            return;
        }
        let gains = &mut world.state.travels.gains;
        let what = match *self {
            Self::Ability(ability) => {
                gains.abilities.insert(ability);
                EventKind::Ability(ability)
            }
            Self::Heart { adds, bit } => {
                gains.hearts |= bit;
                gains.health = gains.health.saturating_add(adds);
                world.state.hero.health = world.state.most_health(&world.stage.tuning);
                EventKind::Heart
            }
        };
        world.report(what, thing.home.centre());
    }

    fn pose(&self, thing: &Thing, _: &Stage, state: &State) -> Option<Pose> {
        let name = if let Self::Ability(ability) = self { ability.name() } else { "" };
        (!self.is_used_up(thing, state)).then(|| Pose { floats: true, ..Pose::at(thing.home).named(name, 0) })
    }
}
