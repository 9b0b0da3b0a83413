//! How far players have got in a pack, and what Continue resumes. That never moves back unless a player asks for it.

use super::journey::Journey;
use crate::game::Story;
use foothold_shared::LevelId;
use foothold_shared::files::Format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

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
    pub fn record(&mut self, journey: &Journey, story: &Story, is_ranked: impl Fn(&Journey) -> bool) {
        let pack = &story.pack;
        self.reached.insert(journey.level);
        let place = |journey: &Journey| pack.index_of_id(journey.level);
        let namesakes = || self.journeys().filter(|saved| saved.name == journey.name && saved.has_begun(story));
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
        self.forget(|saved| saved.name == journey.name && (Some(saved.run) == replaced || !saved.has_begun(story)));
        self.others.splice(..0, self.journey.take());
        self.name = journey.name.clone();
        self.journey.insert(journey.clone()).is_picked = false;
    }
}
