//! One play of a pack, from level to level. Every change to it is recorded, so it can always be played again.

use super::recording::{Entry, Recording, Start};
use super::{Aids, Score, Standing, story};
use crate::sim::{Carry, Event, Inputs, LevelState, Outcome, Replay, Simulation, Stage, Summary};
use foothold_shared::{Level, LevelId, Pack};
use std::ops::Deref;
use std::sync::Arc;

/// `Handle` is how it holds its stage. The solver lends one, and so stays in that level.
#[derive(Debug)]
pub struct Playthrough<S: Simulation = Stage, Handle = Arc<S>> {
    /// With `None` it is of one level alone.
    pack: Option<Arc<Pack>>,
    stage: Handle,
    state: S::State,
    /// It moves on to the next level in the tick of a win, so that it can be saved at once.
    standing: Standing<S::Carried>,
    /// What was brought to this level, for playing it again.
    brought: Option<Carry<S::Carried>>,
    aids: Aids,
    recording: Recording<S, Handle>,
}

impl<S: Simulation, Handle: Clone + Deref<Target = S>> Playthrough<S, Handle> {
    fn begin(
        pack: Option<Arc<Pack>>,
        stage: Handle,
        start: Start<S::State>,
        standing: Standing<S::Carried>,
        aids: Aids,
    ) -> Self {
        let mut state = match &start {
            Start::Seed(seed) => stage.begin(*seed, standing.carry),
            Start::Moment(state) => S::State::clone(state),
        };
        state.set_invulnerable(aids.is_invulnerable);
        let recording = Recording { stage: stage.clone(), start, standing, aids, entries: Vec::new() };
        Self { pack, stage, state, standing, brought: standing.carry, aids, recording }
    }

    /// One level alone, from its start.
    pub fn of_level(stage: Handle, seed: u64) -> Self {
        let standing = Standing::new(stage.level().id, true);
        Self::begin(None, stage, Start::Seed(seed), standing, Aids::NONE)
    }

    /// One level alone, from any moment. It earns nothing.
    pub fn of_moment(stage: Handle, state: S::State) -> Self {
        let standing = Standing::new(stage.level().id, false);
        let aids = Aids { is_invulnerable: state.is_invulnerable(), ..Aids::NONE };
        Self::begin(None, stage, Start::Moment(Box::new(state)), standing, aids)
    }

    pub fn stage(&self) -> &Handle {
        &self.stage
    }

    pub fn state(&self) -> &S::State {
        &self.state
    }

    pub fn standing(&self) -> Standing<S::Carried> {
        self.standing
    }

    pub fn aids(&self) -> Aids {
        self.aids
    }

    pub fn summary(&self) -> Summary {
        self.stage.summary(&self.state)
    }

    /// False once the level is won or lost.
    pub fn is_playing(&self) -> bool {
        self.state.outcome() == Outcome::Playing
    }

    /// Whether the level is won. A win by the bot against a person does not count.
    pub fn has_won(&self) -> bool {
        let is_bot_s_alone = |seat: usize| self.aids.bots[seat] && self.aids.bots.contains(&false);
        self.state.outcome() == Outcome::Won && !self.summary().winner.is_some_and(is_bot_s_alone)
    }

    /// Plays one tick, unless the level is over.
    pub fn step(&mut self, inputs: Inputs, events: &mut Vec<Event>) {
        if !self.is_playing() {
            return;
        }
        self.recording.hold(inputs);
        self.standing.counts &= self.aids.is_fair();
        self.stage.step(&mut self.state, inputs, events);
        if self.has_won() {
            self.standing = Standing {
                level: self.next_level().map_or(self.standing.level, |next| next.id),
                carry: Some(self.stage.carry(&self.state)),
                wins: self.standing.wins.saturating_add(1),
                ticks: self.standing.ticks.saturating_add(self.state.tick()),
                counts: self.standing.counts,
            };
        }
    }

    /// Where this level leads as it stands. `None` where the game ends with it.
    pub fn next_level(&self) -> Option<&Arc<Level>> {
        story::after(self.pack.as_ref()?, self.stage.level().id, self.stage.exit(&self.state))
    }

    pub fn is_finished(&self) -> bool {
        self.has_won() && self.next_level().is_none()
    }

    /// What the game has earned, once it is finished and if it counts.
    pub fn final_score(&self) -> Option<Score> {
        (self.is_finished() && self.standing.counts)
            .then(|| Score { points: self.state.score(), ticks: self.standing.ticks })
    }

    /// What an endless level has earned so far, if the game counts.
    pub fn endless_score(&self) -> Option<Score> {
        let points = self.stage.pack().is_endless(self.stage.level()).then(|| self.summary().endurance)?;
        (self.standing.counts && points > 0).then(|| Score { points, ticks: self.state.tick() })
    }

    /// Gives up the score. Call it for help that the playthrough cannot detect, such as playing tick by tick.
    pub fn forgo_score(&mut self) {
        if self.standing.counts {
            self.standing.counts = false;
            self.recording.entries.push(Entry::ForgoScore);
        }
    }

    /// This level's inputs, if they won it from its start, with nothing brought and no aid.
    pub fn winning_replay(&self) -> Option<Replay> {
        let is_fair = self.standing.counts && self.brought.is_none();
        (is_fair && self.state.outcome() == Outcome::Won).then(|| self.recording.of_latest_level())?
    }

    /// Plays this level again from its start, even after a win.
    pub fn restart(&mut self, seed: u64) {
        self.recording.entries.push(Entry::Restart(seed));
        self.standing.level = self.stage.level().id;
        self.standing.carry = self.brought;
        self.begin_level(seed);
    }

    fn begin_level(&mut self, seed: u64) {
        self.brought = self.standing.carry;
        self.state = self.stage.begin(seed, self.brought);
        self.state.set_invulnerable(self.aids.is_invulnerable);
    }
}

impl<S: Simulation> Playthrough<S> {
    /// From the start of the level that `standing` has come to. `None` if the pack has no such level.
    pub fn new(pack: Arc<Pack>, standing: Standing<S::Carried>, aids: Aids, seed: u64) -> Option<Self> {
        let stage = Arc::new(aids.stage(&pack, level_of(&pack, standing.level)?));
        Some(Self::begin(Some(pack), stage, Start::Seed(seed), standing, aids))
    }

    /// The same game, taken up at another moment of this level. Its recording begins there.
    pub fn resumed_at(&self, state: S::State) -> Self {
        let start = Start::Moment(Box::new(state));
        Self::begin(self.pack.clone(), self.stage.clone(), start, self.standing, self.aids)
    }

    /// Begins the level that a win has led to. False if there is no win, or the game has ended with it.
    pub fn go_on(&mut self, seed: u64) -> bool {
        let Some(next) = self.next_level().filter(|_| self.has_won()) else { return false };
        self.stage = Arc::new(self.aids.stage(self.stage.pack(), next));
        self.recording.entries.push(Entry::GoOn(seed));
        self.begin_level(seed);
        true
    }

    pub fn set_aids(&mut self, aids: Aids) {
        if aids == self.aids {
            return;
        }
        self.recording.entries.push(Entry::SetAids(aids));
        if aids.gravity != self.aids.gravity {
            // The state refers to things by index, so the level must keep all of its current things.
            let aids = Aids { is_wandering: false, ..aids };
            self.stage = Arc::new(aids.stage(self.stage.pack(), self.stage.level()));
        }
        self.state.set_invulnerable(aids.is_invulnerable);
        self.aids = aids;
    }

    /// The game played again from the start of its recording, using only the recording.
    pub fn replayed(&self) -> Self {
        let Recording { stage, start, standing, aids, entries } = &self.recording;
        let mut again = Self::begin(self.pack.clone(), stage.clone(), start.clone(), *standing, *aids);
        let mut events = Vec::new();
        for entry in entries {
            match *entry {
                Entry::Hold(inputs, ticks) => {
                    for _ in 0..ticks {
                        events.clear();
                        again.step(inputs, &mut events);
                    }
                }
                Entry::Restart(seed) => again.restart(seed),
                Entry::GoOn(seed) => {
                    again.go_on(seed);
                }
                Entry::SetAids(aids) => again.set_aids(aids),
                Entry::ForgoScore => again.forgo_score(),
            }
        }
        again
    }
}

fn level_of(pack: &Pack, id: LevelId) -> Option<&Arc<Level>> {
    pack.readable_levels().find(|level| level.id == id)
}
