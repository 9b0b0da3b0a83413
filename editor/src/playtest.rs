//! The player's own game loop on the level in memory, with a memory of every tick so that it can be rewound.

use foothold_runtime::game::{Aids, Playthrough};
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
/// In percent.
const SLOW_MOTION: u16 = 25;

pub struct Playtest {
    pub stem: Stem,
    pub run: Run,
    pub is_paused: bool,
    /// Played in place of the designer's inputs.
    watched: Option<Vec<Inputs>>,
    first: State,
    /// It began at the level's start, so a restart gets a new random seed.
    is_from_start: bool,
    /// The states up to the latest that was played, of which `cursor` is showing.
    states: VecDeque<State>,
    cursor: usize,
}

impl Playtest {
    fn new(stem: Stem, game: Playthrough, is_from_start: bool) -> Self {
        let first = game.state().clone();
        let states = [first.clone()].into();
        Self { stem, run: Run::new(game), is_paused: false, watched: None, first, is_from_start, states, cursor: 0 }
    }

    pub fn from_start(stem: Stem, stage: Arc<Stage>, seed: u64) -> Self {
        Self::new(stem, Playthrough::of_level(stage, seed), true)
    }

    pub fn from_state(stem: Stem, stage: Arc<Stage>, first: State) -> Self {
        Self::new(stem, Playthrough::of_moment(stage, first), false)
    }

    pub fn watching(stem: Stem, stage: Arc<Stage>, replay: &Replay) -> Self {
        let first = stage.begin(replay.seed(), None);
        Self { watched: Some(replay.iter().collect()), ..Self::from_state(stem, stage, first) }
    }

    pub fn is_watched(&self) -> bool {
        self.watched.is_some()
    }

    pub fn restart(&mut self) {
        let aids = self.aids();
        let stem = self.stem.clone();
        let stage = self.run.stage().clone();
        let again = match self.is_from_start {
            true => Self::from_start(stem, stage, fastrand::u64(..)),
            false => Self::from_state(stem, stage, self.first.clone()),
        };
        *self = Self { watched: self.watched.take(), ..again };
        self.run.set_aids(aids);
    }

    fn aids(&self) -> Aids {
        self.run.game().aids()
    }

    pub fn is_slow(&self) -> bool {
        self.aids().speed == SLOW_MOTION
    }

    pub fn set_slow(&mut self, is_slow: bool) {
        self.run.set_aids(Aids { speed: if is_slow { SLOW_MOTION } else { Aids::NONE.speed }, ..self.aids() });
    }

    pub fn is_invulnerable(&self) -> bool {
        self.aids().is_invulnerable
    }

    pub fn set_invulnerable(&mut self, is_invulnerable: bool) {
        self.run.set_aids(Aids { is_invulnerable, ..self.aids() });
    }

    /// The tick that shows and the last that was played, counted from the first that is remembered.
    pub fn timeline(&self) -> (usize, usize) {
        (self.cursor, self.states.len() - 1)
    }

    /// Shows an earlier or later tick, paused. Playing on from there forgets what came after.
    pub fn seek(&mut self, tick: usize) {
        self.cursor = tick.min(self.states.len() - 1);
        self.is_paused = true;
        self.run = Run::new(self.run.game().resumed_at(self.states[self.cursor].clone()));
    }

    /// Plays for `seconds`, or with `None` for one tick. Returns the inputs when a run without aids is won.
    pub fn advance(
        &mut self,
        seconds: Option<f32>,
        mut controls: impl FnMut(&Stage, &State) -> Inputs,
    ) -> Option<Replay> {
        let Self { run, watched, states, cursor, .. } = self;
        let was_playing = run.game().is_playing();
        let mut remember = |state: &State| {
            if states[*cursor].tick() != state.tick() {
                states.truncate(*cursor + 1);
                states.push_back(state.clone());
                states.drain(..states.len().saturating_sub((MOST_BYTES / state.bytes()).clamp(2, MOST_TICKS)));
                *cursor = states.len() - 1;
            }
        };
        let source = |stage: &Stage, state: &State| {
            remember(state);
            match watched {
                Some(watched) => watched.get(state.tick() as usize).copied(),
                None => Some(controls(stage, state)),
            }
        };
        match seconds {
            None => {
                self.is_paused = true;
                run.forgo_score();
                run.step_once(source);
            }
            Some(_) if self.is_paused => {}
            Some(seconds) => run.advance(seconds, source),
        }
        remember(run.state());
        run.game().winning_replay().filter(|_| was_playing)
    }

    /// What stays on the canvas when the playtest ends.
    pub fn into_trail(self) -> Trail {
        let played = || self.states.iter().take(self.cursor + 1);
        let middle = |state: &State| self.run.stage().tracked(state).map(PointF::from);
        let deaths = played()
            .zip(played().skip(1))
            .filter(|(before, after)| after.is_dying() && !before.is_dying())
            .filter_map(|(before, _)| middle(before));
        // A run that has ended is resumed from the last tick at which the hero stood safely.
        let is_going = |state: &&State| state.outcome() == Outcome::Playing && !state.is_dying();
        let moment = played()
            .next_back()
            .filter(is_going)
            .or_else(|| played().rev().skip(30).filter(is_going).find(|state| state.is_safe()));
        Trail {
            points: played().filter_map(middle).collect(),
            deaths: deaths.collect(),
            moment: moment.unwrap_or(&self.first).clone(),
            stage: self.run.stage().clone(),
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
