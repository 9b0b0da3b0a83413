//! What the player keeps for each pack. Every record states its format, and names levels by id.

use crate::sim::platformer::Carry;
use crate::sim::{self, Checksum, Simulation, Snapshot, Stage, State, Ticks};
use crate::window::Volumes;
use foothold_shared::files::{self, Format};
use foothold_shared::rules::presentation::{Action, Ranking};
use foothold_shared::{Level, LevelId, Pack};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const TABLE_LENGTH: usize = 10;

/// One play of a pack from its first level on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    pub name: String,
    pub level: LevelId,
    /// What he had at the start of that level.
    pub carry: Option<Carry>,
    /// In the levels won so far.
    pub ticks: Ticks,
    /// False once a level was picked from the list, or speed or gravity was changed.
    pub counts: bool,
    /// Begun from the list of levels. It replaces what Continue resumes only once it has got farther.
    pub is_picked: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    format: Format,
    pub name: String,
    pub reached: BTreeSet<LevelId>,
    pub finished: bool,
    /// What Continue resumes.
    pub journey: Option<Journey>,
    /// The unfinished journeys of other names, the latest first.
    #[serde(default)]
    pub others: Vec<Journey>,
}

impl Progress {
    pub const FILE: &str = "progress";

    pub fn journeys(&self) -> impl Iterator<Item = &Journey> {
        self.journey.iter().chain(&self.others)
    }

    /// Makes `journey` the one that Continue resumes, in place of any under its name.
    pub fn keep(&mut self, journey: Journey) {
        self.others.splice(..0, self.journey.take());
        self.others.retain(|other| other.name != journey.name);
        (self.name, self.journey) = (journey.name.clone(), Some(journey));
    }
}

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
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    format: Format,
    pub best: Vec<Score>,
    /// For each endless level, the most waves cleared, as points.
    #[serde(default)]
    pub endless: BTreeMap<LevelId, Score>,
}

impl Scores {
    pub const FILE: &str = "scores";

    /// Returns its place in the table, if it earns one.
    pub fn enter(&mut self, score: Score, ranking: Ranking) -> Option<usize> {
        let rank = |score: &Score| match ranking {
            Ranking::Score => (u32::MAX - score.points, score.ticks),
            Ranking::Time => (score.ticks, u32::MAX - score.points),
        };
        self.best.sort_by_key(rank);
        let place = self.best.partition_point(|other| rank(other) <= rank(&score));
        self.best.insert(place, score);
        self.best.truncate(TABLE_LENGTH);
        (place < TABLE_LENGTH).then_some(place)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuickSave {
    format: Format,
    pub journey: Journey,
    /// At the moment of saving, so that it outlives a change to the level.
    pub score: u32,
    /// The seats that the bot had.
    #[serde(default)]
    pub bots: [bool; 2],
    simulation: u32,
    /// Of all in the pack that play depends on.
    design: Checksum,
    checksum: Checksum,
    /// As text, so that a later simulation that cannot read it can still read the rest.
    state: String,
}

pub enum Restored {
    Exactly(Box<State>),
    /// The level or the simulation is not what it was.
    Outdated,
    Damaged,
}

fn design_of(stage: &Stage) -> Checksum {
    let pack = Pack {
        rules: stage.pack().rules.clone(),
        variants: stage.pack().variants.clone(),
        id: stage.pack().id,
        ..Pack::new("", stage.pack().genre)
    };
    let level = Level { name: String::new(), layers: Vec::new(), ..Level::clone(stage.level()) };
    Checksum::of(&files::write_lone_level(&pack, &level))
}

impl QuickSave {
    pub const FILE: &str = "save";

    pub fn new(journey: Journey, bots: [bool; 2], stage: &Stage, state: &State) -> Self {
        let (design, checksum) = (design_of(stage), state.checksum());
        Self {
            format: Format,
            journey,
            bots,
            score: state.score(),
            simulation: sim::VERSION,
            design,
            checksum,
            state: state.to_ron(),
        }
    }

    pub fn restore(&self, stage: &Stage) -> Restored {
        if self.simulation != sim::VERSION || self.design != design_of(stage) {
            return Restored::Outdated;
        }
        let state = stage.read_state(Self::FILE, &self.state).ok().filter(|state| state.checksum() == self.checksum);
        state.map_or(Restored::Damaged, |state| Restored::Exactly(Box::new(state)))
    }
}
