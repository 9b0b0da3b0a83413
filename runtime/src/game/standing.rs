//! How far a game has got between its levels.

use super::story;
use crate::sim::{Carried, Carry, Ticks};
use foothold_shared::{LevelId, Pack, Slot};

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
    pub(super) fn new(level: LevelId, counts: bool) -> Self {
        Self { level, carry: None, wins: 0, ticks: 0, counts }
    }

    /// A new game from the pack's place `index`: in an endless level, or else in the story from there on.
    pub fn at(pack: &Pack, index: usize) -> Option<Self> {
        match pack.levels.get(index).and_then(Slot::level).filter(|level| pack.is_endless(level)) {
            Some(endless) => Some(Self::new(endless.id, true)),
            None => Some(Self::new(story::first_from(pack, index)?.id, index == 0)),
        }
    }
}

/// What a table of records ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: u32,
    pub ticks: Ticks,
}
