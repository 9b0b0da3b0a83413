//! The exact moment of play, kept once for each name.

use super::journey::Journey;
use crate::game::Playthrough;
use crate::sim::{self, Checksum, LevelState, Simulation, State, migration};
use foothold_shared::atlas::Room;
use foothold_shared::files::Format;
use foothold_shared::{Design, LevelId, PackId};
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
    /// Where that is not the room that its journey began in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    room: Option<LevelId>,
    /// What [`digest_of`] gave for the room.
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
    pub fn new(journey: Journey, bots: [bool; 2], game: &Playthrough) -> Self {
        let state = game.state();
        let room = Some(game.stage().level().id).filter(|room| *room != journey.level);
        Self {
            format: Format,
            bots,
            score: state.score(),
            simulation: sim::VERSION,
            room,
            design: digest_of(game, room.unwrap_or(journey.level)).unwrap_or_default(),
            checksum: state.checksum(),
            state: state.to_ron(),
            others: Vec::new(),
            journey,
        }
    }

    /// `game` is at the start of the save's journey. `former_id` is one under which the pack's saves used to be kept.
    pub fn restore(&self, game: &Playthrough, former_id: Option<PackId>) -> Restored {
        if self.simulation > sim::VERSION || !self.is_of(game, former_id) {
            return Restored::Outdated;
        }
        let text = migration::up_to_date(self.simulation, &self.state);
        match text.and_then(|text| game.stage().read_state(QuickSaves::FILE, &text).ok()) {
            Some(state) if state.checksum() == self.checksum => Restored::Exactly(Box::new(state)),
            _ => Restored::Damaged,
        }
    }

    fn is_of(&self, game: &Playthrough, former_id: Option<PackId>) -> bool {
        if self.simulation > 1 {
            return digest_of(game, self.room.unwrap_or(self.journey.level)) == Some(self.design);
        }
        // Version 1 took the ids into its digest.
        let stage = game.stage();
        let design = Design::of(stage.pack(), stage.level());
        let mut ids = std::iter::once(stage.pack().id).chain(former_id);
        let is_lone = game.world().is_none_or(|world| world.is_lone());
        is_lone && ids.any(|pack| Checksum::of(&design.to_text(pack, stage.level().id)).0 == self.design)
    }
}

/// Of all that play in one room depends on. In a world, that takes in the first room's rules and the rooms near by.
fn digest_of(game: &Playthrough, room: LevelId) -> Option<u64> {
    let world = game.world()?;
    let room = world.room(room)?;
    let digest = |room: &Room| Design::of(game.stage().pack(), &room.level).digest();
    let near = world.near(room).map(|(other, cells)| (digest(other), cells));
    Some(match world.is_lone() {
        true => digest(room),
        false => Checksum::of(&(digest(room), digest(world.first()), near.collect::<Vec<_>>())).0,
    })
}
