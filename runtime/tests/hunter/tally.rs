//! Counts what a hunt has covered, so that one which tests nothing cannot pass.

use foothold_runtime::sim::Outcome;
use foothold_runtime::sim::platformer::{Stage, State, Support};
use foothold_runtime::solver::world::SoftLock;
use foothold_runtime::solver::{Mark, Verdict};
use foothold_shared::{Kind, LevelId};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How many of a thousand levels a hunt must find each of these in. It is about half of what is usual.
pub const EXPECTED: [(&str, u64); 8] = [
    ("verdict beatable", 100),
    ("verdict unbeatable", 200),
    ("mark OutOfReach", 60),
    ("mark Trap", 4),
    ("play opened a door with a key", 17),
    ("play threw a switch", 50),
    ("play rode a mover", 70),
    ("play stood on a slope", 70),
];

/// The same for a thousand worlds.
pub const EXPECTED_OF_WORLDS: [(&str, u64); 8] = [
    ("verdict beatable", 100),
    ("verdict unbeatable", 150),
    ("mark OutOfReach", 60),
    ("soft-lock Warning", 5),
    ("soft-lock Error", 2),
    ("play changed rooms", 300),
    ("play respawned in another room", 100),
    ("play took an ability", 80),
];

type Feat = (&'static str, fn(&Stage, &State) -> bool);

/// Things that play may come to, each counted once for a level.
const FEATS: [Feat; 11] = [
    ("play changed rooms", |_, state| state.travels.room.is_some_and(|room| room != LevelId(1))),
    ("play respawned in another room", |_, state| {
        state.deaths > 0 && state.travels.respawn_room.is_some_and(|room| room != LevelId(1))
    }),
    ("play took an ability", |_, state| !state.travels.gains.abilities.is_empty()),
    ("play won", |_, state| state.outcome() == Outcome::Won),
    ("play died", |_, state| state.deaths > 0),
    ("play defeated an enemy", |_, state| state.foes_down > 0),
    ("play dashed", |_, state| state.hero.dash > 0),
    ("play stood on a slope", |_, state| state.hero.support == Support::Slope),
    (
        "play rode a mover",
        |stage, state| matches!(state.hero.support, Support::Thing(id) if stage.thing(id).kind == Kind::MovingPlatform),
    ),
    ("play threw a switch", |stage, state| state.workings > 0 && spent(stage, state, Kind::Switch) > 0),
    ("play opened a door with a key", |stage, state| {
        state.workings > 0
            && spent(stage, state, Kind::Key) > state.keys.iter().map(|(_, held)| usize::from(held)).sum()
    }),
];

fn spent(stage: &Stage, state: &State, kind: Kind) -> usize {
    stage.things().iter().filter(|thing| thing.kind == kind && state.is_spent(thing.id)).count()
}

#[derive(Debug, Default)]
pub struct Tally {
    pub levels: u64,
    pub states: u64,
    /// How many levels had each verdict, mark and feat.
    pub counts: BTreeMap<String, u64>,
    feats_in_this_level: [bool; FEATS.len()],
}

impl Tally {
    fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    pub fn note_level(&mut self, verdict: &Verdict, marks: &[Mark]) {
        self.levels += 1;
        self.feats_in_this_level = Default::default();
        self.count(format!("verdict {}", verdict.name()));
        let kinds: BTreeSet<_> = marks.iter().map(|mark| format!("mark {:?}", mark.kind)).collect();
        for kind in kinds {
            self.count(kind);
        }
    }

    pub fn note_locks(&mut self, locks: &[SoftLock]) {
        for lock in locks {
            self.count(format!("soft-lock {:?}", lock.severity));
        }
    }

    pub fn note_state(&mut self, stage: &Stage, state: &State) {
        self.states += 1;
        for (index, (name, is_done)) in FEATS.iter().enumerate() {
            if !self.feats_in_this_level[index] && is_done(stage, state) {
                self.feats_in_this_level[index] = true;
                self.count(*name);
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} levels, {} states of play", self.levels, self.states)?;
        for (what, count) in &self.counts {
            writeln!(f, "{count:>9} {what}")?;
        }
        Ok(())
    }
}
