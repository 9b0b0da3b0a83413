//! Proofs: recordings that win a level, and their files.

use super::{Exits, Handle, Lent, Playthrough};
use crate::sim::{Checksum, LevelState, Replay, Simulation};
use foothold_shared::files::{self, FORMAT, Format};
use foothold_shared::{FileError, Genre};
use serde::Deserialize;

/// Plays `replay` from the start of a lone level until it or the level ends, showing `watch` each state.
pub fn play_out<'a, S: Simulation>(
    stage: &'a S,
    replay: &Replay,
    mut watch: impl FnMut(&S::State),
) -> Playthrough<S, Lent<'a, S>> {
    let mut game = Playthrough::of_level(Lent::Borrowed(stage), stage.own_seed().unwrap_or(replay.seed()));
    game.play(replay, |game| watch(game.state()));
    game
}

impl<S: Simulation, H: Handle<S>> Playthrough<S, H> {
    /// Plays `replay` until it or the step ends, showing `watch` the game after each tick.
    pub fn play(&mut self, replay: &Replay, mut watch: impl FnMut(&Self)) {
        let mut events = Vec::new();
        for inputs in replay.iter() {
            if !self.is_playing() {
                break;
            }
            events.clear();
            self.step(inputs, &mut events);
            watch(self);
        }
    }
}

/// A replay that won when it was made. It is always played again before it is believed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    genre: Genre,
    /// The checksum of the winning state.
    checksum: Checksum,
    replay: Replay,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Proof")]
struct Written {
    #[serde(rename = "format")]
    _format: Format,
    seed: u64,
    checksum: Checksum,
    inputs: Vec<String>,
}

impl Proof {
    /// A proof of `stage`, if `replay` wins it from the start. Inputs after the win are dropped.
    pub fn of(stage: &impl Simulation, replay: &Replay) -> Option<Self> {
        Self::by(&play_out(stage, replay, |_| {}), &Exits::All)
    }

    /// A proof of the step that `game` has just won by one of `exits`, if it has.
    pub fn by<S: Simulation, H: Handle<S>>(game: &Playthrough<S, H>, exits: &Exits) -> Option<Self> {
        let replay =
            game.winning_replay().filter(|replay| replay.ticks() <= Replay::LONGEST && exits.counts(game.exit()))?;
        Some(Self { genre: game.stage().pack().genre, checksum: game.state().checksum(), replay })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub fn read(genre: Genre, file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let written: Written = files::from_ron(file, &files::decode(file, bytes)?)?;
        let words = written.inputs.iter().flat_map(|line| line.split_whitespace());
        let replay = Replay::from_words(genre, written.seed, words).map_err(|why| FileError::new(file, why))?;
        Ok(Self { genre, checksum: written.checksum, replay })
    }

    pub fn to_text(&self) -> String {
        let Self { genre, checksum, replay } = self;
        let words: Vec<_> = replay.words(*genre).collect();
        let lines: String = words.chunks(14).map(|line| format!("        \"{}\",\n", line.join(" "))).collect();
        let seed = replay.seed();
        format!(
            "(\n    format: {FORMAT},\n    seed: {seed},\n    checksum: {checksum},\n    inputs: [\n{lines}    ],\n)\n"
        )
    }
}
