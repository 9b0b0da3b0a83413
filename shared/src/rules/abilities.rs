//! The ability rules, as things that a hero can be given.

use super::platformer as rules;
use crate::field::Choice;
use crate::{Props, Settings, Typed, choices};
use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr, Sub};

choices! {
    /// Each has the name of its rule. The order is that of their bits in saved games.
    Ability {
        DoubleJump = "double_jump", Dash = "dash", WallJump = "wall_jump", Sprint = "sprint", Crouch = "crouch",
        Stomp = "stomp", Guns = "guns", Jump = "jump",
    }
}

impl Ability {
    pub const fn rule(self) -> &'static Typed<bool> {
        match self {
            Self::DoubleJump => &rules::DOUBLE_JUMP,
            Self::Dash => &rules::DASH,
            Self::WallJump => &rules::WALL_JUMP,
            Self::Sprint => &rules::SPRINT,
            Self::Crouch => &rules::CROUCH,
            Self::Stomp => &rules::STOMP,
            Self::Guns => &rules::GUNS,
            Self::Jump => &rules::JUMP,
        }
    }

    pub const fn label(self) -> &'static str {
        self.rule().field.label
    }

    /// As it stands in a sentence, after "the".
    pub fn noun(self) -> String {
        if self == Self::Guns { "gun".into() } else { self.label().to_lowercase() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AbilitySet(u8);

impl AbilitySet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    /// Those that `rules` switch on.
    pub fn of_rules(rules: Settings) -> Self {
        Self::ALL.iter().filter(|ability| rules.get(ability.rule())).collect()
    }

    pub const fn has(self, ability: Ability) -> bool {
        self.0 as u32 & ability.bit() != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, ability: Ability) {
        *self = *self | ability.into();
    }

    pub fn iter(self) -> impl Iterator<Item = Ability> {
        Ability::ALL.iter().copied().filter(move |ability| self.has(*ability))
    }

    /// Switches on their rules.
    pub fn grant(self, rules: &mut Props) {
        for ability in self.iter() {
            rules.set(ability.rule(), true);
        }
    }
}

impl From<Ability> for AbilitySet {
    fn from(ability: Ability) -> Self {
        Self(ability.bit() as u8)
    }
}

impl FromIterator<Ability> for AbilitySet {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().fold(Self::NONE, |set, ability| set | ability.into())
    }
}

impl BitOr for AbilitySet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for AbilitySet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for AbilitySet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
