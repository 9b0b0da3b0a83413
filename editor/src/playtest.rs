//! The player's own game loop on the pack in memory, with a memory of every tick so that it can be rewound. It follows the
//! hero from room to room, and through portals to the ending.

use foothold_runtime::game::{Act, Aids, Playthrough, Script, Story};
use foothold_runtime::run::Run;
use foothold_runtime::sim::{Inputs, LevelState, Loss, Outcome, Replay, Simulation, Stage, State};
use foothold_runtime::view::PointF;
use foothold_shared::LevelId;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

/// Ten minutes. Older ticks can no longer be rewound to.
const MOST_TICKS: usize = 36_000;
/// In a crowd, fewer ticks are kept, so that they fit in about this much.
const MOST_BYTES: usize = 256 << 20;
/// In percent.
const SLOW_MOTION: u16 = 25;
/// A win shows for this many seconds before play goes on to the next step.
const BETWEEN_STEPS: f32 = 1.5;

/// One tick that can be gone back to.
#[derive(Clone)]
struct Remembered {
    /// The game as its step began.
    step: Rc<Playthrough>,
    state: State,
    /// How much of the watched script has been done.
    acts_done: usize,
}

pub struct Playtest {
    pub run: Run,
    pub is_paused: bool,
    /// Played in place of the designer's inputs.
    watched: Option<Vec<Act>>,
    first: Remembered,
    /// It began at a start, so a restart gets a new random seed.
    is_from_start: bool,
    /// The ticks up to the latest that was played, of which `cursor` is showing.
    ticks: VecDeque<Remembered>,
    cursor: usize,
    acts_done: usize,
}

impl Remembered {
    fn start_of(game: &Playthrough, acts_done: usize) -> Self {
        Self { step: Rc::new(game.resumed_at(game.state().clone())), state: game.state().clone(), acts_done }
    }
}

impl Playtest {
    fn new(game: Playthrough, is_from_start: bool, acts_done: usize) -> Self {
        let first = Remembered::start_of(&game, acts_done);
        let ticks = [first.clone()].into();
        Self { run: Run::new(game), is_paused: false, watched: None, first, is_from_start, ticks, cursor: 0, acts_done }
    }

    pub fn from_start(game: Playthrough) -> Self {
        Self::new(game, true, 0)
    }

    /// `game` is at the start of the step that `state` is in.
    pub fn from_state(game: &Playthrough, state: State) -> Self {
        Self::new(game.resumed_at(state), false, 0)
    }

    /// It shows `script` from the first act before which `is_wanted`, which is told how many are left.
    pub fn watching(
        story: Arc<Story>,
        script: &Script,
        is_wanted: impl Fn(&Playthrough, usize) -> bool,
    ) -> Option<Self> {
        let acts: Vec<_> = script.acts().collect();
        let mut game = script.begin(story.clone())?;
        let mut done = 0;
        while let Some(act) = acts.get(done).filter(|_| !is_wanted(&game, acts.len() - done)) {
            act.perform(&mut game);
            done += 1;
        }
        let (game, done) = if done < acts.len() { (game, done) } else { (script.begin(story)?, 0) };
        Some(Self { watched: Some(acts), ..Self::new(game, false, done) })
    }

    pub fn is_watched(&self) -> bool {
        self.watched.is_some()
    }

    /// Whether what is watched has come to its end while the hero is still in play, as a soft-lock does.
    pub fn has_run_out(&self) -> bool {
        self.watched.as_ref().is_some_and(|acts| self.acts_done >= acts.len()) && self.run.game().is_playing()
    }

    /// Whether a win leads on to another step.
    pub fn goes_on(&self) -> bool {
        let game = self.run.game();
        let has_more = self.watched.as_ref().is_none_or(|acts| self.acts_done < acts.len());
        game.has_won() && game.next_level().is_some() && has_more && !game.stage().pack().is_endless(game.entrance())
    }

    /// In a world, goes back to the last checkpoint or way in. Otherwise begins the step again, or once it is all over, the
    /// playtest.
    pub fn restart(&mut self) {
        let game = self.run.game();
        let is_world = game.world().is_some_and(|world| !world.is_lone());
        let goes_back = is_world && matches!(game.state().outcome(), Outcome::Playing | Outcome::Lost(Loss::Died));
        let is_in_first_step = Rc::ptr_eq(&self.ticks[self.cursor].step, &self.first.step);
        if !self.is_watched() && (goes_back || !is_in_first_step && !game.is_finished()) {
            return self.change_game(|game| game.restart(fastrand::u64(..)));
        }
        let aids = self.aids();
        let mut game = self.first.step.resumed_at(self.first.state.clone());
        if self.is_from_start {
            game.start_over(fastrand::u64(..));
        }
        *self = Self { watched: self.watched.take(), ..Self::new(game, self.is_from_start, self.first.acts_done) };
        self.run.set_aids(aids);
    }

    /// Makes a change that is no tick, and remembers what comes of it.
    fn change_game(&mut self, change: impl FnOnce(&mut Playthrough)) {
        let stand_in = Run::new(self.run.game().resumed_at(self.run.state().clone()));
        let mut game = std::mem::replace(&mut self.run, stand_in).into_game();
        let was_won = game.has_won();
        change(&mut game);
        let same_step =
            Remembered { state: game.state().clone(), acts_done: self.acts_done, ..self.ticks[self.cursor].clone() };
        self.ticks.truncate(self.cursor + 1);
        self.ticks.push_back(if was_won { Remembered::start_of(&game, self.acts_done) } else { same_step });
        self.cursor += 1;
        self.run = Run::new(game);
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
        (self.cursor, self.ticks.len() - 1)
    }

    /// Shows an earlier or later tick, paused. Playing on from there forgets what came after.
    pub fn seek(&mut self, tick: usize) {
        self.cursor = tick.min(self.ticks.len() - 1);
        self.is_paused = true;
        let aids = self.aids();
        let Remembered { step, state, acts_done } = &self.ticks[self.cursor];
        self.acts_done = *acts_done;
        self.run = Run::new(step.resumed_at(state.clone()));
        self.run.set_aids(aids);
    }

    /// Plays for `seconds`, or with `None` for one tick. Returns the inputs when a step is won from its start without aids.
    pub fn advance(&mut self, seconds: Option<f32>, controls: impl FnMut(&Stage, &State) -> Inputs) -> Option<Replay> {
        if seconds.is_some() && self.is_paused {
            return None;
        }
        let was_playing = self.run.game().is_playing();
        let has_waited = seconds.is_none() || self.run.over_for() > BETWEEN_STEPS && self.run.line().is_none();
        match self.watched.as_ref().map(|acts| acts.get(self.acts_done).copied()) {
            Some(Some(act)) if act == Act::Restart || matches!(act, Act::GoOn { .. }) && has_waited => {
                self.acts_done += 1;
                self.change_game(|game| act.perform(game));
            }
            None if self.goes_on() && has_waited => {
                self.change_game(|game| Act::GoOn { seed: fastrand::u64(..) }.perform(game))
            }
            _ => self.play(seconds, controls),
        }
        self.run.game().winning_replay().filter(|_| was_playing && !self.is_watched())
    }

    fn play(&mut self, seconds: Option<f32>, mut controls: impl FnMut(&Stage, &State) -> Inputs) {
        let Self { run, watched, ticks, cursor, acts_done, .. } = self;
        let mut remember = |state: &State, acts_done: usize| {
            if ticks[*cursor].state.tick() != state.tick() {
                ticks.truncate(*cursor + 1);
                ticks.push_back(Remembered { step: ticks[*cursor].step.clone(), state: state.clone(), acts_done });
                ticks.drain(..ticks.len().saturating_sub((MOST_BYTES / state.bytes()).clamp(2, MOST_TICKS)));
                *cursor = ticks.len() - 1;
            }
        };
        let source = |stage: &Stage, state: &State| {
            remember(state, *acts_done);
            let Some(acts) = watched else { return Some(controls(stage, state)) };
            let Some(Act::Tick(inputs)) = acts.get(*acts_done) else { return None };
            *acts_done += 1;
            Some(*inputs)
        };
        match seconds {
            None => {
                self.is_paused = true;
                run.forgo_score();
                run.step_once(source);
            }
            Some(seconds) => run.advance(seconds, source),
        }
        remember(run.state(), *acts_done);
    }

    /// What stays on the canvas when the playtest ends: his way through the room that he is in.
    pub fn into_trail(self) -> Trail {
        let stage = self.run.stage();
        let level = stage.level().id;
        let step = &self.ticks[self.cursor].step;
        let is_here = |own: &&Remembered| Rc::ptr_eq(&own.step, step) && stage.whereabouts(&own.state).room == level;
        let played = || self.ticks.iter().take(self.cursor + 1).filter(is_here).map(|own| &own.state);
        let middle = |state: &State| stage.tracked(state).map(PointF::from);
        let deaths = played()
            .zip(played().skip(1))
            .filter(|(before, after)| after.is_dying() && !before.is_dying())
            .filter_map(|(before, _)| middle(before));
        // A run that has ended is resumed from the last tick at which the hero stood safely.
        let is_going = |state: &&State| state.outcome() == Outcome::Playing && !state.is_dying();
        let moment = played()
            .next_back()
            .filter(is_going)
            .or_else(|| played().rev().skip(30).filter(is_going).find(|state| state.is_safe()))
            .or_else(|| played().next());
        Trail {
            points: played().filter_map(middle).collect(),
            deaths: deaths.collect(),
            moment: moment.unwrap_or(self.run.state()).clone(),
            stage: stage.clone(),
            level,
        }
    }
}

/// The last playtest, as the editor shows it and resumes it.
pub struct Trail {
    pub level: LevelId,
    pub points: Vec<PointF>,
    pub deaths: Vec<PointF>,
    pub stage: Arc<Stage>,
    pub moment: State,
}
