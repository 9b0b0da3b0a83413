//! A level of any genre, built from entities, with helpers that play both seats.

use foothold_runtime::sim::{Buttons, Event, EventKind, Input, LevelState, Outcome, Simulation};
use foothold_shared::{Entity, Genre, Level, Pack, Props};
use std::sync::Arc;

pub fn level(genre: Genre, rules: Props, entities: impl IntoIterator<Item = Entity>) -> (Pack, Arc<Level>) {
    let mut level = Level { rules, ..Level::new("Test", 30, 17) };
    for entity in entities {
        level.entities.add_repeatably(entity);
    }
    (Pack::new("Test", genre), level.into())
}

pub struct Bout<S: Simulation> {
    pub stage: S,
    pub state: S::State,
    pub events: Vec<Event>,
}

impl<S: Simulation> Bout<S> {
    pub fn new(stage: S, seed: u64) -> Self {
        Self { state: stage.begin(seed, None), stage, events: Vec::new() }
    }

    pub fn both(&mut self, buttons: [Buttons; 2], ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.stage.step(&mut self.state, buttons.map(Input::of), &mut self.events);
        }
        self
    }

    pub fn hold(&mut self, buttons: Buttons, ticks: u32) -> &mut Self {
        self.both([buttons, Buttons::empty()], ticks)
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Buttons::empty(), ticks)
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, buttons: [Buttons; 2], is_done: impl Fn(&Self) -> bool) -> u32 {
        (1..=20_000).find(|_| is_done(self.both(buttons, 1))).unwrap()
    }

    /// Plays until the end, or for ten minutes.
    pub fn play_out(&mut self, mut choose: impl FnMut(&S, &S::State, usize) -> Input) -> &mut Self {
        while self.state.outcome() == Outcome::Playing && self.state.tick() < 36_000 {
            let inputs = [0, 1].map(|seat| choose(&self.stage, &self.state, seat));
            self.stage.step(&mut self.state, inputs, &mut self.events);
        }
        self
    }

    pub fn winner(&self) -> Option<usize> {
        self.stage.summary(&self.state).winner
    }

    pub fn count(&self, what: impl Into<EventKind> + Copy) -> usize {
        self.events.iter().filter(|event| event.what == what.into()).count()
    }
}
