//! One player's play of a pack, as it is stored.

use crate::game::{Playthrough, Standing, Story};
use crate::sim::{self, Carried, Carry, Ticks, migration, platformer};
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
    /// As the last checkpoint saved it, where the journey stands in a world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<SavedWorld>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedWorld {
    simulation: u32,
    /// As text, so that a later simulation can bring it up to date before reading it.
    state: String,
}

impl SavedWorld {
    /// `None` in a lone level.
    pub fn of(game: &Playthrough) -> Option<Self> {
        Some(Self { simulation: sim::VERSION, state: game.saved()?.to_ron() })
    }

    /// `game`, taken on to where this was saved. `None` if that place is gone.
    pub fn resume(&self, game: &Playthrough) -> Option<Playthrough> {
        let text = migration::up_to_date(self.simulation, &self.state)?;
        game.resumed_from(&game.stage().read_state("progress", &text).ok()?)
    }
}

/// The file has what every genre carries side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct StoredCarry {
    score: u32,
    vitals: Option<(i32, i32)>,
    counts_lives: bool,
    #[serde(default)]
    gains: platformer::Gains,
}

impl From<Carry> for StoredCarry {
    fn from(Carry { score, own }: Carry) -> Self {
        let Carried { platformer: platformer::Carried { vitals, counts_lives, gains }, shooter: (), arena: () } = own;
        Self { score, vitals, counts_lives, gains }
    }
}

impl From<StoredCarry> for Carry {
    fn from(StoredCarry { score, vitals, counts_lives, gains }: StoredCarry) -> Self {
        Self {
            score,
            own: Carried { platformer: platformer::Carried { vitals, counts_lives, gains }, ..Carried::default() },
        }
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
        // A win leaves the world behind.
        self.world.take_if(|_| self.wins.is_some_and(|own| own != wins));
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
    pub fn has_begun(&self, story: &Story) -> bool {
        let is_at_the_start = story.first_from(0).is_some_and(|first| first.id == self.level);
        self.ticks > 0 || self.world.is_some() || !is_at_the_start
    }

    /// What the player is called in lists.
    pub fn shown_name(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player")
    }
}
