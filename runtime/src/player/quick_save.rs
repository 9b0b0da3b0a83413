//! The exact moment of play, kept once for each name.

use super::journey::Journey;
use crate::sim::{self, Checksum, LevelState, Simulation, Stage, State, migration};
use foothold_shared::files::Format;
use foothold_shared::{Design, PackId};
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
    /// The digest of its level's [`Design`].
    design: u64,
    checksum: Checksum,
    /// As text, so that a later simulation can bring it up to date before reading it.
    state: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<QuickSave>,
}

pub enum Restored {
    Exactly(Box<State>),
    /// The level is not what it was, or a later Foothold made the save.
    Outdated,
    Damaged,
}

impl QuickSave {
    pub fn new(journey: Journey, bots: [bool; 2], stage: &Stage, state: &State) -> Self {
        Self {
            format: Format,
            journey,
            bots,
            score: state.score(),
            simulation: sim::VERSION,
            design: Design::of(stage.pack(), stage.level()).digest(),
            checksum: state.checksum(),
            state: state.to_ron(),
            others: Vec::new(),
        }
    }

    /// `former_id` is one under which the pack's saves used to be kept.
    pub fn restore(&self, stage: &Stage, former_id: Option<PackId>) -> Restored {
        if self.simulation > sim::VERSION || !self.is_of(stage, former_id) {
            return Restored::Outdated;
        }
        let text = migration::up_to_date(self.simulation, &self.state);
        match text.and_then(|text| stage.read_state(QuickSaves::FILE, &text).ok()) {
            Some(state) if state.checksum() == self.checksum => Restored::Exactly(Box::new(state)),
            _ => Restored::Damaged,
        }
    }

    fn is_of(&self, stage: &Stage, former_id: Option<PackId>) -> bool {
        let design = Design::of(stage.pack(), stage.level());
        if self.simulation > 1 {
            return design.digest() == self.design;
        }
        // Version 1 took the ids into its digest.
        let mut ids = std::iter::once(stage.pack().id).chain(former_id);
        ids.any(|pack| Checksum::of(&design.to_text(pack, stage.level().id)).0 == self.design)
    }
}
