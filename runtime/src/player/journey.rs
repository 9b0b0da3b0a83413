//! One player's play of a pack, as it is stored.

use crate::game::Standing;
use crate::sim::{Carried, Carry, Ticks, platformer};
use foothold_shared::{LevelId, Pack};
use serde::{Deserialize, Serialize};

/// Tells one play of a pack from another under the same name. Those that Foothold 0.1.0 kept all have 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RunId(u64);

/// A [`Standing`] with its player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    #[serde(default)]
    pub run: RunId,
    pub name: String,
    pub level: LevelId,
    carry: Option<StoredCarry>,
    pub ticks: Ticks,
    /// Foothold 0.1.0 did not count them.
    #[serde(default)]
    wins: Option<u32>,
    pub counts: bool,
    /// Taken up from the list of levels or a quick save. It replaces another run only once it has got farther.
    pub is_picked: bool,
}

/// The file has what every genre carries side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct StoredCarry {
    score: u32,
    vitals: Option<(i32, i32)>,
    counts_lives: bool,
}

impl From<Carry> for StoredCarry {
    fn from(Carry { score, own }: Carry) -> Self {
        let Carried { platformer: platformer::Carried { vitals, counts_lives }, shooter: (), arena: () } = own;
        Self { score, vitals, counts_lives }
    }
}

impl From<StoredCarry> for Carry {
    fn from(StoredCarry { score, vitals, counts_lives }: StoredCarry) -> Self {
        Self { score, own: Carried { platformer: platformer::Carried { vitals, counts_lives }, ..Carried::default() } }
    }
}

impl Journey {
    pub fn new(name: String) -> Self {
        Self { run: RunId(fastrand::u64(1..)), name, wins: Some(0), counts: true, ..Self::default() }
    }

    pub fn standing(&self, pack: &Pack) -> Standing {
        let Self { level, ticks, counts, .. } = *self;
        Standing { level, carry: self.carry.map(Carry::from), wins: self.wins(pack), ticks, counts }
    }

    pub fn set_standing(&mut self, Standing { level, carry, wins, ticks, counts }: Standing) {
        self.level = level;
        self.carry = carry.map(StoredCarry::from);
        self.wins = Some(wins);
        self.ticks = ticks;
        self.counts = counts;
    }

    /// For a level that starts again with the score that was made in it.
    pub fn keep_score(&mut self, score: u32) {
        self.carry.get_or_insert_default().score = score;
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        (self.run, &self.name) == (other.run, &other.name)
    }

    pub fn wins(&self, pack: &Pack) -> u32 {
        self.wins.unwrap_or_else(|| pack.index_of_id(self.level).unwrap_or(0) as u32)
    }

    /// Whether it has got anywhere.
    pub fn has_begun(&self, pack: &Pack) -> bool {
        self.ticks > 0 || pack.index_of_id(self.level) != Some(0)
    }

    /// What the player is called in lists.
    pub fn shown_name(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player")
    }
}
