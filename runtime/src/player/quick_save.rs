//! The exact moment of play, kept once for each name.

use super::progress::Journey;
use crate::sim::{self, Checksum, LevelState, Simulation, Stage, State};
use foothold_shared::files::{self, Format};
use foothold_shared::{Level, Pack};
use serde::{Deserialize, Serialize};

/// Every name's save, the latest first. In the file, the latest holds the others.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<QuickSave>")]
pub struct QuickSaves(pub Vec<QuickSave>);

impl QuickSaves {
    pub const FILE: &str = "save";

    pub fn of(&self, name: &str) -> Option<&QuickSave> {
        self.0.iter().find(|save| save.journey.name == name)
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|save| save.journey.name != name);
    }

    pub fn keep(&mut self, save: QuickSave) {
        self.remove(&save.journey.name);
        self.0.insert(0, save);
    }
}

impl From<Option<QuickSave>> for QuickSaves {
    fn from(mut latest: Option<QuickSave>) -> Self {
        let others = latest.as_mut().map(|latest| std::mem::take(&mut latest.others));
        Self(latest.into_iter().chain(others.into_iter().flatten()).collect())
    }
}

impl Serialize for QuickSaves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.split_first() {
            Some((latest, others)) => QuickSave { others: others.to_vec(), ..latest.clone() }.serialize(serializer),
            None => serializer.serialize_none(),
        }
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<QuickSave>,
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
            others: Vec::new(),
        }
    }

    pub fn restore(&self, stage: &Stage) -> Restored {
        if self.simulation != sim::VERSION || self.design != design_of(stage) {
            return Restored::Outdated;
        }
        let state =
            stage.read_state(QuickSaves::FILE, &self.state).ok().filter(|state| state.checksum() == self.checksum);
        state.map_or(Restored::Damaged, |state| Restored::Exactly(Box::new(state)))
    }
}
