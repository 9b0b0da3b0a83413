//! The game loop: a playthrough in real time, with all that follows it without changing it.
//! The player and the editor's playtest both run this.

use crate::game::{Aids, Playthrough};
use crate::sim::{Inputs, LevelState, Simulation, Stage, State, TICKS_PER_SECOND};
use crate::view::{Assets, Effects, Landmark, Moment, Painter, PlayView, RectF, Scroll};
use foothold_shared::rules::presentation::{ROOM_CHANGE, RoomChange};
use std::collections::BTreeSet;
use std::sync::Arc;

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// After a longer stall than this, play slows down and does not leap ahead.
const LONGEST_FRAME: f32 = 0.25;

/// It shows one go at one step of the story. For the next, take the playthrough out, change that, and make a new run of it.
#[derive(Debug)]
pub struct Run {
    game: Playthrough,
    before: State,
    /// Time since the last tick.
    spare: f32,
    play_view: PlayView,
    effects: Effects,
    scroll: Option<Scroll>,
    is_at_checkpoint: bool,
    /// A line of text, and the seconds for which it still shows.
    line: Option<(Arc<str>, f32)>,
    /// From 0 for grey to 1 for the true colours.
    saturation: f32,
    over_for: f32,
    /// The sounds that are due and have not been taken yet.
    sounds: BTreeSet<&'static str>,
}

impl Run {
    pub fn new(game: Playthrough) -> Self {
        let before = game.state().clone();
        let moment = moment_of(&game, &before, 0.0);
        let play_view = PlayView::new(&moment);
        let saturation = play_view.saturation(&moment);
        let effects = Effects::default();
        Self {
            game,
            before,
            spare: 0.0,
            play_view,
            effects,
            scroll: None,
            is_at_checkpoint: false,
            line: None,
            saturation,
            over_for: 0.0,
            sounds: BTreeSet::new(),
        }
    }

    pub fn game(&self) -> &Playthrough {
        &self.game
    }

    pub fn into_game(self) -> Playthrough {
        self.game
    }

    pub fn stage(&self) -> &Arc<Stage> {
        self.game.stage()
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn set_aids(&mut self, aids: Aids) {
        self.game.set_aids(aids);
    }

    pub fn forgo_score(&mut self) {
        self.game.forgo_score();
    }

    /// Seconds since the level was won or lost.
    pub fn over_for(&self) -> f32 {
        self.over_for
    }

    /// The sounds of what has happened since the last call.
    pub fn take_sounds(&mut self) -> BTreeSet<&'static str> {
        std::mem::take(&mut self.sounds)
    }

    /// Lets `seconds` of real time pass, asking `source` for the inputs of each tick that falls due. It may answer `None`
    /// to stop.
    pub fn advance(&mut self, seconds: f32, source: impl FnMut(&Stage, &State) -> Option<Inputs>) {
        self.pass(seconds * f32::from(self.game.aids().speed) / 100.0, source);
    }

    /// Plays exactly one tick, and shows its end.
    pub fn step_once(&mut self, source: impl FnMut(&Stage, &State) -> Option<Inputs>) {
        self.spare = 0.0;
        self.scroll = None;
        self.pass(TICK, source);
        self.scroll = None;
        self.before.clone_from(self.game.state());
    }

    fn pass(&mut self, seconds: f32, mut source: impl FnMut(&Stage, &State) -> Option<Inputs>) {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        self.scroll.take_if(|scroll| !scroll.pass(seconds));
        if self.scroll.is_none() {
            self.spare += seconds;
        }
        // The margin keeps rounding from turning an exact tick's time into none now and two next.
        while self.spare >= TICK * 0.999 && self.scroll.is_none() {
            self.spare = (self.spare - TICK).max(0.0);
            self.before.clone_from(self.game.state());
            if self.game.is_playing()
                && let Some(inputs) = source(self.game.stage(), self.game.state())
            {
                self.tick(inputs);
            }
            self.play_view.tick(&moment_of(&self.game, &self.before, self.spare));
        }
        let moment = moment_of(&self.game, &self.before, self.spare);
        self.effects.pass(seconds);
        self.play_view.pass(seconds, &moment);
        self.line = self.line.take().map(|(text, left)| (text, left - seconds)).filter(|(_, left)| *left > 0.0);
        self.saturation += (self.play_view.saturation(&moment) - self.saturation).clamp(-seconds, seconds * 0.5);
        self.over_for = if self.game.is_playing() { 0.0 } else { self.over_for + seconds };
    }

    fn tick(&mut self, inputs: Inputs) {
        let stage = self.game.stage().clone();
        let mut events = Vec::new();
        self.game.step(inputs, &mut events);
        let has = |landmark| events.iter().any(|event| PlayView::cue(event.what).landmark == Some(landmark));
        self.is_at_checkpoint |= has(Landmark::Checkpoint);
        if stage.level().id != self.stage().level().id {
            self.change_room(stage, has(Landmark::Border));
            // The others happened in the room that he has left.
            let earlier = events.drain(..events.len().saturating_sub(1));
            self.sounds.extend(earlier.filter_map(|event| PlayView::cue(event.what).sound));
        }
        for event in events {
            let cue = PlayView::cue(event.what);
            self.effects.show(&cue, event.at.into());
            self.sounds.extend(cue.sound);
            let line = self.play_view.notice(event.what, &moment_of(&self.game, &self.before, self.spare));
            if let Some(line) = line.filter(|line| !line.is_empty()) {
                self.say(line);
            }
        }
    }

    fn change_room(&mut self, left: Arc<Stage>, is_by_an_edge: bool) {
        let state = std::mem::replace(&mut self.before, self.game.state().clone());
        let play_view = PlayView::new(&moment_of(&self.game, &self.before, 0.0));
        let play_view = std::mem::replace(&mut self.play_view, play_view);
        self.effects = Effects::default();
        if is_by_an_edge && left.pack().shows().get(&ROOM_CHANGE) == RoomChange::Scroll {
            self.scroll = Scroll::new(left, state, play_view, self.game.stage().level());
            self.spare = 0.0;
        }
    }

    /// Whether he has touched a checkpoint since the last call.
    pub fn take_checkpoint(&mut self) -> bool {
        std::mem::take(&mut self.is_at_checkpoint)
    }

    /// Shows a line at the top, for long enough to read it.
    pub fn say(&mut self, text: Arc<str>) {
        let seconds = 2.0 + text.chars().count().min(400) as f32 * 0.06;
        self.line = Some((text, seconds));
    }

    /// The line that is showing, and its opacity.
    pub fn line(&self) -> Option<(&str, f32)> {
        self.line.as_ref().map(|(text, left)| (&**text, (left * 2.5).min(1.0)))
    }

    pub fn saturation(&self) -> f32 {
        self.saturation
    }

    pub fn moment(&self) -> Moment<'_> {
        moment_of(&self.game, &self.before, self.spare)
    }

    /// The part of the level that shows. `calm` leaves out the shake.
    pub fn view(&self, calm: bool) -> RectF {
        let view = self.play_view.view(&self.moment());
        self.scroll
            .as_ref()
            .map_or(view, |scroll| scroll.view(view))
            .moved(self.effects.shake() * if calm { 0.0 } else { 1.0 })
    }

    pub fn paint<'a>(&self, assets: &'a Assets, calm: bool) -> Painter<'a> {
        let moment = self.moment();
        let seconds = (self.before.tick() as f32 + moment.between) * TICK + self.over_for;
        let mut painter = Painter::new(assets, self.view(calm), seconds);
        painter.calm = calm;
        painter.moment(&moment, &self.play_view, &self.effects);
        match (&self.scroll, self.game.world()) {
            (Some(scroll), _) => scroll.paint(&mut painter, self.stage().level()),
            (None, Some(world)) => painter.neighbours(self.stage(), world),
            (None, None) => {}
        }
        painter
    }
}

fn moment_of<'a>(game: &'a Playthrough, before: &'a State, spare: f32) -> Moment<'a> {
    Moment { stage: game.stage(), before, now: game.state(), between: (spare / TICK).min(1.0) }
}
