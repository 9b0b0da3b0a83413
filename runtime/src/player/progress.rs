//! How far players have got in a pack, and what Continue resumes. That never moves back unless a player asks for it.

use crate::sim::Ticks;
use crate::sim::platformer::Carry;
use foothold_shared::files::Format;
use foothold_shared::{LevelId, Pack};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Tells one play of a pack from another under the same name. Those that Foothold 0.1.0 kept all have 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RunId(u64);

/// One play of a pack from its first level on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    #[serde(default)]
    pub run: RunId,
    pub name: String,
    pub level: LevelId,
    /// What he had at the start of that level.
    pub carry: Option<Carry>,
    /// In the levels won so far.
    pub ticks: Ticks,
    /// How many those are. Foothold 0.1.0 did not count them.
    #[serde(default)]
    wins: Option<u32>,
    /// False once a level was picked from the list, or played with speed or gravity changed.
    pub counts: bool,
    /// Taken up from the list of levels or a quick save. It replaces another run only once it has got farther.
    pub is_picked: bool,
}

impl Journey {
    pub fn new(name: String) -> Self {
        Self { run: RunId(fastrand::u64(1..)), name, wins: Some(0), counts: true, ..Self::default() }
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        (self.run, &self.name) == (other.run, &other.name)
    }

    fn wins(&self, pack: &Pack) -> u32 {
        self.wins.unwrap_or_else(|| pack.index_of_id(self.level).unwrap_or(0) as u32)
    }

    /// Call before it goes on to the next level.
    pub fn count_win(&mut self, pack: &Pack, ticks: Ticks) {
        self.wins = Some(self.wins(pack).saturating_add(1));
        self.ticks = self.ticks.saturating_add(ticks);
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    format: Format,
    pub name: String,
    pub reached: BTreeSet<LevelId>,
    pub finished: bool,
    /// The latest of the unfinished journeys.
    journey: Option<Journey>,
    /// The rest, the latest first. Two windows can each have one under the same name.
    #[serde(default)]
    others: Vec<Journey>,
}

impl Progress {
    pub const FILE: &str = "progress";

    pub fn journeys(&self) -> impl Iterator<Item = &Journey> {
        self.journey.iter().chain(&self.others)
    }

    pub fn forget(&mut self, is_over: impl Fn(&Journey) -> bool) {
        self.journey.take_if(|journey| is_over(journey));
        self.others.retain(|other| !is_over(other));
    }

    /// Notes that `journey` has come to its level. `is_ranked` is whether a saved one could still reach the high scores.
    pub fn record(&mut self, journey: &Journey, pack: &Pack, is_ranked: impl Fn(&Journey) -> bool) {
        self.reached.insert(journey.level);
        let place = |journey: &Journey| pack.index_of_id(journey.level);
        let namesakes = || self.journeys().filter(|saved| saved.name == journey.name && saved.has_begun(pack));
        let replaced = match self.journeys().find(|saved| saved.is_same_run(journey)) {
            Some(saved) if (saved.wins(pack), place(saved)) > (journey.wins(pack), place(journey)) => return,
            Some(saved) => Some(saved),
            // A run that can still reach the high scores never gives way to one that cannot.
            None if journey.is_picked => {
                if namesakes().any(|saved| place(saved) >= place(journey) || is_ranked(saved) && !journey.counts) {
                    return;
                }
                namesakes().next()
            }
            None => None,
        };
        let replaced = replaced.map(|saved| saved.run);
        self.forget(|saved| saved.name == journey.name && (Some(saved.run) == replaced || !saved.has_begun(pack)));
        self.others.splice(..0, self.journey.take());
        self.name = journey.name.clone();
        self.journey = Some(Journey { is_picked: false, ..journey.clone() });
    }
}
