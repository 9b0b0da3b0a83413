//! All that was done in a playthrough. Play is deterministic, so doing it again from the same start gives the same game.

use super::{Aids, Rooms, Standing};
use crate::sim::{Inputs, Replay, Simulation, Ticks};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Hold(Inputs, Ticks),
    /// `Restart` and `GoOn` each begin a level with the given seed.
    Restart(u64),
    GoOn(u64),
    /// Restart within a world.
    GoBack,
    SetAids(Aids),
    ForgoScore,
}

/// Where in its level a playthrough begins.
#[derive(Clone, Debug)]
pub enum Start<State> {
    Seed(u64),
    /// As from a quick save or a rewind.
    Moment(Box<State>),
}

#[derive(Debug)]
pub struct Recording<S: Simulation, H> {
    pub rooms: Option<Arc<Rooms<S>>>,
    pub stage: H,
    pub start: Start<S::State>,
    pub standing: Standing<S::Carried>,
    pub aids: Aids,
    pub entries: Vec<Entry>,
}

impl<S: Simulation, H> Recording<S, H> {
    pub fn hold(&mut self, inputs: Inputs) {
        match self.entries.last_mut() {
            Some(Entry::Hold(held, ticks)) if *held == inputs => *ticks = ticks.saturating_add(1),
            _ => self.entries.push(Entry::Hold(inputs, 1)),
        }
    }

    /// The inputs since the latest start of a level. `None` if inputs alone did not bring it to where it is.
    pub fn of_latest_level(&self) -> Option<Replay> {
        let mut replay = match self.start {
            Start::Seed(seed) => Some(Replay::seeded(seed)),
            Start::Moment(_) => None,
        };
        for entry in &self.entries {
            match (*entry, &mut replay) {
                (Entry::Restart(seed) | Entry::GoOn(seed), _) => replay = Some(Replay::seeded(seed)),
                (Entry::Hold(inputs, ticks), Some(replay)) => replay.push(inputs, ticks),
                (Entry::GoBack, _) => replay = None,
                (Entry::Hold(..), None) | (Entry::SetAids(_) | Entry::ForgoScore, _) => {}
            }
        }
        replay
    }
}
