//! The player's own game loop on the level in memory, with a memory of every tick so that it can be rewound.

use foothold_runtime::run::Run;
use foothold_runtime::sim::{Inputs, LevelState, Outcome, Replay, Simulation, Stage, State};
use foothold_runtime::view::PointF;
use foothold_shared::Stem;
use std::collections::VecDeque;
use std::sync::Arc;

/// Ten minutes. Older ticks can no longer be rewound to.
const MOST_TICKS: usize = 36_000;
/// In a crowd, fewer ticks are kept, so that they fit in about this much.
const MOST_BYTES: usize = 256 << 20;
const SLOW_MOTION: f32 = 0.25;

pub struct Playtest {
    pub stem: Stem,
    pub run: Run,
    pub is_paused: bool,
    is_slow: bool,
    /// Played in place of the designer's inputs.
    watched: Option<Vec<Inputs>>,
    first: State,
    /// It began at the level's start, so playing again is a new play with chance of its own.
    is_from_start: bool,
    /// The states up to the latest that was played, of which `cursor` is showing.
    states: VecDeque<State>,
    cursor: usize,
    /// The inputs so far, while the run could still be a proof: from the start, and without aids.
    fair_inputs: Option<Replay>,
}

impl Playtest {
    pub fn from_start(stem: Stem, stage: Arc<Stage>, seed: u64) -> Self {
        let first = stage.begin(seed, None);
        Self { is_from_start: true, fair_inputs: Some(Replay::seeded(seed)), ..Self::from_state(stem, stage, first) }
    }

    pub fn from_state(stem: Stem, stage: Arc<Stage>, first: State) -> Self {
        Self {
            stem,
            run: Run::new(stage, first.clone()),
            is_paused: false,
            is_slow: false,
            watched: None,
            states: [first.clone()].into(),
            first,
            is_from_start: false,
            cursor: 0,
            fair_inputs: None,
        }
    }

    pub fn watching(stem: Stem, stage: Arc<Stage>, replay: &Replay) -> Self {
        let first = stage.begin(replay.seed(), None);
        Self { watched: Some(replay.iter().collect()), ..Self::from_state(stem, stage, first) }
    }

    pub fn is_watched(&self) -> bool {
        self.watched.is_some()
    }

    pub fn restart(&mut self) {
        let (is_slow, is_invulnerable, watched) = (self.is_slow, self.is_invulnerable(), self.watched.take());
        let (stem, stage) = (self.stem.clone(), self.run.stage.clone());
        *self = match self.is_from_start {
            true => Self::from_start(stem, stage, fastrand::u64(..)),
            false => Self::from_state(stem, stage, self.first.clone()),
        };
        self.watched = watched;
        self.set_slow(is_slow);
        self.set_invulnerable(is_invulnerable);
    }

    pub fn is_slow(&self) -> bool {
        self.is_slow
    }

    pub fn set_slow(&mut self, is_slow: bool) {
        self.is_slow = is_slow;
        self.fair_inputs.take_if(|_| is_slow);
    }

    pub fn forgo_proof(&mut self) {
        self.fair_inputs = None;
    }

    pub fn is_invulnerable(&self) -> bool {
        self.run.state().is_invulnerable()
    }

    pub fn set_invulnerable(&mut self, is_invulnerable: bool) {
        self.run.set_invulnerable(is_invulnerable);
        self.fair_inputs.take_if(|_| is_invulnerable);
    }

    /// The tick that shows and the last that was played, counted from the first that is remembered.
    pub fn timeline(&self) -> (usize, usize) {
        (self.cursor, self.states.len() - 1)
    }

    /// Shows an earlier or later tick, paused. Playing on from there forgets what came after.
    pub fn seek(&mut self, tick: usize) {
        let is_invulnerable = self.is_invulnerable();
        (self.cursor, self.is_paused, self.fair_inputs) = (tick.min(self.states.len() - 1), true, None);
        self.run = Run::new(self.run.stage.clone(), self.states[self.cursor].clone());
        self.run.set_invulnerable(is_invulnerable);
    }

    /// Lets time pass, or with `None` plays just one tick. Returns the inputs, in the frame in which a fair run is won.
    pub fn advance(
        &mut self,
        seconds: Option<f32>,
        mut controls: impl FnMut(&Stage, &State) -> Inputs,
    ) -> Option<Replay> {
        let Self { run, watched, states, cursor, fair_inputs, .. } = self;
        let mut remember = |state: &State| {
            if states[*cursor].tick() != state.tick() {
                states.truncate(*cursor + 1);
                states.push_back(state.clone());
                states.drain(..states.len().saturating_sub((MOST_BYTES / state.bytes()).clamp(2, MOST_TICKS)));
                *cursor = states.len() - 1;
            }
        };
        fair_inputs.take_if(|_| seconds.is_none());
        let source = |stage: &Stage, state: &State| {
            remember(state);
            let inputs = watched
                .as_ref()
                .map_or_else(|| Some(controls(stage, state)), |watched| watched.get(state.tick() as usize).copied())?;
            fair_inputs.iter_mut().for_each(|replay| replay.push(inputs, 1));
            Some(inputs)
        };
        match seconds {
            None => run.step_once(source),
            Some(_) if self.is_paused => run.events.clear(),
            Some(seconds) => run.advance(seconds * if self.is_slow { SLOW_MOTION } else { 1.0 }, source),
        }
        remember(run.state());
        self.is_paused |= seconds.is_none();
        fair_inputs.take_if(|_| run.state().outcome() == Outcome::Won)
    }

    /// What stays on the canvas when the playtest ends.
    pub fn into_trail(self) -> Trail {
        let played = || self.states.iter().take(self.cursor + 1);
        let middle = |state: &State| self.run.stage.tracked(state).map(PointF::from);
        let deaths = played()
            .zip(played().skip(1))
            .filter(|(before, after)| after.is_dying() && !before.is_dying())
            .filter_map(|(before, _)| middle(before));
        // A run that has ended is resumed from the last time that he stood safe.
        let is_going = |state: &&State| state.outcome() == Outcome::Playing && !state.is_dying();
        let moment = played()
            .next_back()
            .filter(is_going)
            .or_else(|| played().rev().skip(30).filter(is_going).find(|state| state.is_safe()));
        Trail {
            points: played().filter_map(middle).collect(),
            deaths: deaths.collect(),
            moment: moment.unwrap_or(&self.first).clone(),
            stage: self.run.stage.clone(),
            stem: self.stem.clone(),
        }
    }
}

/// The last playtest, as the editor shows it and resumes it.
pub struct Trail {
    pub stem: Stem,
    pub points: Vec<PointF>,
    pub deaths: Vec<PointF>,
    pub stage: Arc<Stage>,
    pub moment: State,
}
