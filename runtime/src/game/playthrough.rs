//! One play of a pack, from room to room and from step to step. Every change to it is recorded, so it can always be played
//! again.

use super::recording::{Entry, Recording, Start};
use super::{Aids, Handle, Rooms, Score, Standing, Story};
use crate::sim::{Carry, Event, Inputs, LevelState, Outcome, Replay, Simulation, Stage, Summary};
use foothold_shared::atlas::World;
use foothold_shared::{Level, LevelId};
use std::sync::Arc;

#[derive(Debug)]
pub struct Playthrough<S: Simulation = Stage, H = Arc<S>> {
    /// With `None` it is of one step alone.
    story: Option<Arc<Story>>,
    /// `None` for a lone level, until he takes an ability and needs another stage.
    rooms: Option<Arc<Rooms<S>>>,
    stage: H,
    state: S::State,
    /// It moves on to the next step in the tick of a win, so that it can be saved at once.
    standing: Standing<S::Carried>,
    /// How this step began, for playing it again.
    entry: Entrance<S, H>,
    aids: Aids,
    recording: Recording<S, H>,
}

/// The stage that a step begins in, and what was brought there.
#[derive(Debug)]
struct Entrance<S: Simulation, H> {
    stage: H,
    brought: Option<Carry<S::Carried>>,
}

impl<S: Simulation, H: Handle<S>> Playthrough<S, H> {
    fn begin(
        story: Option<Arc<Story>>,
        rooms: Option<Arc<Rooms<S>>>,
        stage: H,
        start: Start<S::State>,
        standing: Standing<S::Carried>,
        aids: Aids,
    ) -> Self {
        let mut state = match &start {
            Start::Seed(seed) => stage.begin(*seed, standing.carry),
            Start::Moment(state) => S::State::clone(state),
        };
        state.set_invulnerable(aids.is_invulnerable);
        let entry = Entrance { stage: stage.clone(), brought: standing.carry };
        let recording =
            Recording { rooms: rooms.clone(), stage: stage.clone(), start, standing, aids, entries: Vec::new() };
        let mut game = Self { story, rooms, stage, state, standing, entry, aids, recording };
        // A moment may be from any room of the step, with any abilities.
        let at = game.stage.whereabouts(&game.state);
        if (at.room != game.stage.level().id || game.stage.has_left(&game.state))
            && let Some(stage) = game.rooms().stage(at)
        {
            game.stage = stage.into();
        }
        game
    }

    /// One level alone, from its start.
    pub fn of_level(stage: H, seed: u64) -> Self {
        Self::of_level_with(stage, None, seed)
    }

    pub fn of_level_with(stage: H, carry: Option<Carry<S::Carried>>, seed: u64) -> Self {
        let standing = Standing { carry, ..Standing::new(stage.level().id, true) };
        Self::begin(None, None, stage, Start::Seed(seed), standing, Aids::NONE)
    }

    pub fn stage(&self) -> &H {
        &self.stage
    }

    /// The world of the step that is being played.
    pub fn rooms(&mut self) -> Arc<Rooms<S>> {
        self.rooms.get_or_insert_with(|| Arc::new(Rooms::around(&self.stage))).clone()
    }

    /// `None` for a level that is played alone.
    pub fn world(&self) -> Option<&Arc<World>> {
        self.rooms.as_ref().map(|rooms| rooms.world())
    }

    pub fn story(&self) -> Option<&Arc<Story>> {
        self.story.as_ref()
    }

    /// The room that this step began in.
    pub fn entrance(&self) -> &Arc<Level> {
        self.entry.stage.level()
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

    /// False once the step is won or lost.
    pub fn is_playing(&self) -> bool {
        self.state.outcome() == Outcome::Playing
    }

    /// Whether the step is won. A win by the bot against a person does not count.
    pub fn has_won(&self) -> bool {
        let is_bot_s_alone = |seat: usize| self.aids.bots[seat] && self.aids.bots.contains(&false);
        self.state.outcome() == Outcome::Won && !self.summary().winner.is_some_and(is_bot_s_alone)
    }

    /// Plays one tick, unless the step is over.
    pub fn step(&mut self, inputs: Inputs, events: &mut Vec<Event>) {
        if !self.is_playing() {
            return;
        }
        self.recording.hold(inputs);
        self.standing.counts &= self.aids.is_fair();
        self.stage.step(&mut self.state, inputs, events);
        self.follow(events);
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

    fn follow(&mut self, events: &mut Vec<Event>) {
        if self.stage.has_left(&self.state) {
            self.rooms().follow(&mut self.stage, &mut self.state, events);
        }
    }

    /// The level that the winning portal names, if it names one.
    pub fn exit(&self) -> Option<LevelId> {
        self.stage.exit(&self.state)
    }

    /// Where this step leads as it stands. `None` where the game ends with it.
    pub fn next_level(&self) -> Option<&Arc<Level>> {
        self.story.as_ref()?.after(self.stage.level().id, self.exit())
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

    /// This step's inputs, if they won it from its start with no aid. They may need what was brought to it.
    pub fn winning_replay(&self) -> Option<Replay> {
        (self.standing.counts && self.state.outcome() == Outcome::Won).then(|| self.recording.of_latest_level())?
    }

    /// In a world, goes back to the last checkpoint or way in. Otherwise plays this step again from its start, even after a win.
    pub fn restart(&mut self, seed: u64) {
        let mut events = Vec::new();
        if self.stage.go_back(&mut self.state, &mut events) {
            self.recording.entries.push(Entry::GoBack);
            return self.follow(&mut events);
        }
        self.start_over(seed);
    }

    /// Plays this step again from its start.
    pub fn start_over(&mut self, seed: u64) {
        self.recording.entries.push(Entry::Restart(seed));
        self.standing.level = self.entrance().id;
        self.standing.carry = self.entry.brought;
        self.begin_step(seed);
    }

    fn begin_step(&mut self, seed: u64) {
        self.stage = self.entry.stage.clone();
        self.state = self.stage.begin(seed, self.entry.brought);
        self.state.set_invulnerable(self.aids.is_invulnerable);
    }
}

impl<S: Simulation> Playthrough<S> {
    /// From the start of the level that `standing` has come to. `None` if the story has no such level.
    pub fn new(story: Arc<Story>, standing: Standing<S::Carried>, aids: Aids, seed: u64) -> Option<Self> {
        let rooms = Arc::new(aids.rooms(&story.pack, story.atlas.find(standing.level)?.0));
        let stage = rooms.entered_with(standing.level, standing.carry)?;
        Some(Self::begin(Some(story), Some(rooms), stage, Start::Seed(seed), standing, aids))
    }

    /// One world alone, from the start of its room `entrance`.
    pub fn of_world(
        rooms: Arc<Rooms<S>>,
        entrance: LevelId,
        carry: Option<Carry<S::Carried>>,
        seed: u64,
    ) -> Option<Self> {
        let stage = rooms.entered_with(entrance, carry)?;
        let standing = Standing { carry, ..Standing::new(entrance, true) };
        Some(Self::begin(None, Some(rooms), stage, Start::Seed(seed), standing, Aids::NONE))
    }

    /// The same game, taken up at another moment of this step. Its recording begins there.
    pub fn resumed_at(&self, state: S::State) -> Self {
        let start = Start::Moment(Box::new(state));
        let standing = Standing { level: self.entrance().id, carry: self.entry.brought, ..self.standing };
        Self::begin(self.story.clone(), self.rooms.clone(), self.entry.stage.clone(), start, standing, self.aids)
    }

    /// What a checkpoint saves, in a world.
    pub fn saved(&self) -> Option<S::State> {
        self.stage.saved(&self.state)
    }

    /// The same game, taken up from what [`Self::saved`] gave. `None` if its room is gone, or has no place for him now.
    pub fn resumed_from(&self, saved: &S::State) -> Option<Self> {
        let stage = self.rooms.as_ref()?.stage(self.stage.whereabouts(saved))?;
        Some(self.resumed_at(stage.resume(saved)?))
    }

    /// Begins the step that a win has led to. False if there is no win, or the game has ended with it.
    pub fn go_on(&mut self, seed: u64) -> bool {
        let entered = || {
            let next = self.next_level().filter(|_| self.has_won())?.id;
            let story = self.story.as_ref()?;
            let rooms = Arc::new(self.aids.rooms(&story.pack, story.atlas.find(next)?.0));
            Some((rooms.entered_with(next, self.standing.carry)?, rooms))
        };
        let Some((stage, rooms)) = entered() else { return false };
        self.rooms = Some(rooms);
        self.entry = Entrance { stage, brought: self.standing.carry };
        self.recording.entries.push(Entry::GoOn(seed));
        self.begin_step(seed);
        true
    }

    pub fn set_aids(&mut self, aids: Aids) {
        if aids == self.aids {
            return;
        }
        self.recording.entries.push(Entry::SetAids(aids));
        if aids.gravity != self.aids.gravity {
            // The state refers to things by index, so the world must keep all of its current things.
            let rooms = Arc::new(self.rooms().with_gravity(aids.gravity));
            let entered = rooms.entered_with(self.entrance().id, self.entry.brought);
            if let Some((stage, entered)) = rooms.stage(self.stage.whereabouts(&self.state)).zip(entered) {
                self.stage = stage;
                self.entry.stage = entered;
            }
            self.rooms = Some(rooms);
        }
        self.state.set_invulnerable(aids.is_invulnerable);
        self.aids = aids;
    }

    /// The game played again from the start of its recording, using only the recording.
    pub fn replayed(&self) -> Self {
        let Recording { rooms, stage, start, standing, aids, entries } = &self.recording;
        let mut again = Self::begin(self.story.clone(), rooms.clone(), stage.clone(), start.clone(), *standing, *aids);
        let mut events = Vec::new();
        for entry in entries {
            match *entry {
                Entry::Hold(inputs, ticks) => {
                    for _ in 0..ticks {
                        events.clear();
                        again.step(inputs, &mut events);
                    }
                }
                Entry::GoBack => again.restart(0),
                Entry::Restart(seed) => again.start_over(seed),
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
