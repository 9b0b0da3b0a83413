//! A player's options and scores for one pack. Every record states its format, and names levels by id.

use super::journey::RunId;
use crate::sim::Ticks;
use crate::window::Volumes;
use foothold_shared::LevelId;
use foothold_shared::files::Format;
use foothold_shared::rules::presentation::{Action, Ranking};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const TABLE_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    format: Format,
    pub volumes: Volumes,
    pub full_screen: bool,
    pub calm: bool,
    /// Only the actions that the player has rebound.
    pub keys: BTreeMap<Action, String>,
}

impl Options {
    pub const FILE: &str = "settings";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: u32,
    pub ticks: Ticks,
    /// The run that it is for, which a quick save lets a player finish many times.
    #[serde(default)]
    pub run: Option<RunId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    format: Format,
    pub best: Vec<Score>,
    /// For each endless level, the farthest that it was taken, as points.
    #[serde(default)]
    pub endless: BTreeMap<LevelId, Score>,
}

impl Scores {
    pub const FILE: &str = "scores";

    /// Returns its place in the table, if it earns one. A run has one row, for its best finish.
    pub fn enter(&mut self, score: Score, ranking: Ranking) -> Option<usize> {
        let rank = |score: &Score| match ranking {
            Ranking::Score => (u32::MAX - score.points, score.ticks),
            Ranking::Time => (score.ticks, u32::MAX - score.points),
        };
        let is_same_run = |other: &Score| (other.run, &other.name) == (score.run, &score.name);
        if self.best.iter().any(|other| is_same_run(other) && rank(other) <= rank(&score)) {
            return None;
        }
        self.best.retain(|other| !is_same_run(other));
        self.best.sort_by_key(rank);
        let place = self.best.partition_point(|other| rank(other) <= rank(&score));
        self.best.insert(place, score);
        self.best.truncate(TABLE_LENGTH);
        (place < TABLE_LENGTH).then_some(place)
    }
}
