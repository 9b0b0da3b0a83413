//! How far a game has got between its levels.

use super::{Outline, Story};
use crate::sim::{Carried, Carry, Stage, Ticks};
use foothold_shared::{LevelId, Slot};

/// All that a game needs to go on from the start of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing<Own = Carried> {
    pub level: LevelId,
    /// What was brought to that level.
    pub carry: Option<Carry<Own>>,
    /// How many levels are won, and the time that those wins took.
    pub wins: u32,
    pub ticks: Ticks,
    /// Whether it can earn a score: it began at the beginning, and no tick was played with an aid.
    pub counts: bool,
}

impl<Own> Standing<Own> {
    pub fn new(level: LevelId, counts: bool) -> Self {
        Self { level, carry: None, wins: 0, ticks: 0, counts }
    }
}

impl Standing {
    /// A new game from the pack's place `index`: in an endless level, or else in the story from there on. Past the first step,
    /// he has the abilities that lie before it.
    pub fn at(story: &Story, index: usize) -> Option<Self> {
        let pack = &story.pack;
        if let Some(endless) = pack.levels.get(index).and_then(Slot::level).filter(|level| pack.is_endless(level)) {
            return Some(Self::new(endless.id, true));
        }
        let level = if index == 0 { story.first_from(0) } else { story.entrance_at(index) }?.id;
        let is_first = story.first_from(0).is_some_and(|first| first.id == level);
        let carry = if is_first { None } else { Outline::of(story).brief::<Stage>(level).carry };
        Some(Self { carry, ..Self::new(level, index == 0) })
    }
}

/// What a table of records ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: u32,
    pub ticks: Ticks,
}
