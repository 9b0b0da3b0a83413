//! A play that can be watched: inputs, and what the player does between them.

use super::recording::Entry;
use super::{Aids, Playthrough, Standing, Story};
use crate::sim::{Inputs, Replay, Ticks};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// Where it begins, with what.
    pub standing: Standing,
    pub seed: u64,
    entries: Vec<Entry>,
}

/// One thing that a script does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Tick(Inputs),
    Restart,
    GoOn { seed: u64 },
}

impl Act {
    pub fn perform(self, game: &mut Playthrough) {
        match self {
            Self::Tick(inputs) => game.step(inputs, &mut Vec::new()),
            Self::Restart => game.restart(0),
            Self::GoOn { seed } => {
                game.go_on(seed);
            }
        }
    }
}

impl Script {
    pub fn new(standing: Standing, replay: &Replay) -> Self {
        let mut script = Self { standing, seed: replay.seed(), entries: Vec::new() };
        script.hold(replay);
        script
    }

    fn hold(&mut self, replay: &Replay) {
        self.entries.extend(replay.runs().map(|(inputs, ticks)| Entry::Hold(inputs, ticks)));
    }

    /// Goes on from a win to the next step, and plays `replay` there.
    pub fn go_on(&mut self, replay: &Replay) {
        self.entries.push(Entry::GoOn(replay.seed()));
        self.hold(replay);
    }

    pub fn restart(&mut self) {
        self.entries.push(Entry::GoBack);
    }

    pub fn ticks(&self) -> u64 {
        self.entries.iter().map(|entry| if let Entry::Hold(_, ticks) = entry { u64::from(*ticks) } else { 0 }).sum()
    }

    pub fn acts(&self) -> impl Iterator<Item = Act> + use<> {
        let acts = |entry| -> Option<(Act, Ticks)> {
            match entry {
                Entry::Hold(inputs, ticks) => Some((Act::Tick(inputs), ticks)),
                Entry::GoBack | Entry::Restart(_) => Some((Act::Restart, 1)),
                Entry::GoOn(seed) => Some((Act::GoOn { seed }, 1)),
                Entry::SetAids(_) | Entry::ForgoScore => None,
            }
        };
        self.entries
            .clone()
            .into_iter()
            .filter_map(acts)
            .flat_map(|(act, count)| std::iter::repeat_n(act, count as usize))
    }

    /// The game before its first act. `None` if the story has no such level.
    pub fn begin(&self, story: Arc<Story>) -> Option<Playthrough> {
        Playthrough::new(story, self.standing, Aids::NONE, self.seed)
    }

    /// The game after its last act.
    pub fn play_out(&self, story: Arc<Story>) -> Option<Playthrough> {
        let mut game = self.begin(story)?;
        for act in self.acts() {
            act.perform(&mut game);
        }
        Some(game)
    }
}
