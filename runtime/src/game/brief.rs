//! What is asked of a play through one step of the story.

use crate::sim::{Carried, Carry};
use foothold_shared::LevelId;
use foothold_shared::rules::abilities::AbilitySet;

/// By default, any win by a hero who brings nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brief<Own = Carried> {
    pub carry: Option<Carry<Own>>,
    pub exits: Exits,
    /// A search takes these before it leaves, and leaves those alone.
    pub wants: AbilitySet,
    pub avoids: AbilitySet,
    /// A search takes the hearts that it can before it leaves.
    pub wants_hearts: bool,
    /// A search never lets his health fall below this.
    pub least_health: i32,
}

/// Which wins count, by the level that the portal names. `None` is on to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Exits {
    #[default]
    All,
    Only(Vec<Option<LevelId>>),
}

impl Exits {
    pub const NONE: Self = Self::Only(Vec::new());

    pub fn counts(&self, exit: Option<LevelId>) -> bool {
        match self {
            Self::All => true,
            Self::Only(exits) => exits.contains(&exit),
        }
    }
}

impl<Own: Copy> Brief<Own> {
    /// The same, with one genre's part of what is carried.
    pub fn narrowed<Part>(&self, part: impl Fn(Own) -> Part) -> Brief<Part> {
        let Self { carry, ref exits, wants, avoids, wants_hearts, least_health } = *self;
        let carry = carry.map(|Carry { score, own }| Carry { score, own: part(own) });
        Brief { carry, exits: exits.clone(), wants, avoids, wants_hearts, least_health }
    }
}
