//! The game loop: one level being played, with all that follows the simulation without changing it.
//! The player and the editor's playtest both run this.

use crate::sim::{Event, EventKind, Inputs, LevelState, Outcome, Simulation, Stage, State, TICKS_PER_SECOND};
use crate::view::{Assets, Effects, Follower, Moment, Painter, RectF};
use foothold_shared::Kind;
use foothold_shared::kinds::fragment;
use foothold_shared::rules::look;
use std::sync::Arc;

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// After a longer stall than this, play slows down and does not leap ahead.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Debug)]
pub struct Run {
    pub stage: Arc<Stage>,
    before: State,
    now: State,
    /// Time since the last tick.
    spare: f32,
    follower: Follower,
    effects: Effects,
    /// A line of text, and the seconds for which it still shows.
    line: Option<(Arc<str>, f32)>,
    /// From 0 for grey to 1 for the true colours.
    saturation: f32,
    fragments: usize,
    /// Seconds since the level was won or lost.
    pub over_for: f32,
    /// What happened in the last call to [`Run::advance`].
    pub events: Vec<Event>,
}

impl Run {
    pub fn new(stage: Arc<Stage>, state: State) -> Self {
        let mut run = Self {
            follower: Follower::new(&stage, &state),
            fragments: stage.level().entities.of_kind(Kind::Fragment).count(),
            stage,
            before: state.clone(),
            now: state,
            spare: 0.0,
            effects: Effects::default(),
            line: None,
            saturation: 1.0,
            over_for: 0.0,
            events: Vec::new(),
        };
        run.saturation = run.earned_saturation();
        run
    }

    pub fn state(&self) -> &State {
        &self.now
    }

    pub fn set_invulnerable(&mut self, invulnerable: bool) {
        self.now.set_invulnerable(invulnerable);
    }

    /// Lets `seconds` pass, asking `source` for the inputs of each tick that falls due. It may answer `None` to stop.
    pub fn advance(&mut self, seconds: f32, mut source: impl FnMut(&Stage, &State) -> Option<Inputs>) {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        self.events.clear();
        self.spare += seconds;
        // The margin keeps rounding from turning an exact tick's time into none now and two next.
        while self.spare >= TICK * 0.999 {
            self.spare = (self.spare - TICK).max(0.0);
            self.before.clone_from(&self.now);
            if let Some(inputs) =
                (self.now.outcome() == Outcome::Playing).then(|| source(&self.stage, &self.now)).flatten()
            {
                self.stage.step(&mut self.now, inputs, &mut self.events);
            }
            self.follower.tick(&self.stage, &self.now);
        }
        for event in self.events.clone() {
            self.effects.notice(event);
            self.follower.notice(event.what);
            self.announce(event.what);
        }
        self.effects.pass(seconds);
        self.follower.pass(seconds, &self.stage, &self.now);
        self.line = self.line.take().map(|(text, left)| (text, left - seconds)).filter(|(_, left)| *left > 0.0);
        self.saturation += (self.earned_saturation() - self.saturation).clamp(-seconds, seconds * 0.5);
        self.over_for = if self.now.outcome() == Outcome::Playing { 0.0 } else { self.over_for + seconds };
    }

    /// Plays exactly one tick, and shows its end.
    pub fn step_once(&mut self, source: impl FnMut(&Stage, &State) -> Option<Inputs>) {
        self.spare = 0.0;
        self.advance(TICK, source);
        self.before.clone_from(&self.now);
    }

    fn earned_saturation(&self) -> f32 {
        let is_grey = self.stage.rules().get(&look::STARTS_GREY) && self.fragments > 0;
        self.now.platformer().filter(|_| is_grey).map_or(1.0, |state| state.fragments as f32 / self.fragments as f32)
    }

    fn announce(&mut self, what: EventKind) {
        let (Some(stage), Some(state)) = (self.stage.platformer(), self.now.platformer()) else { return };
        let text = match what {
            EventKind::Fragment(id) => {
                stage.level.entities.get(id).map(|entity| stage.pack.place(entity).get(&fragment::TEXT))
            }
            EventKind::PortalShut => {
                let goal = &stage.goal;
                let tasks = [
                    (goal.foes_left(state), "defeat", "enemy", "enemies"),
                    (goal.fragments_left(state), "find", "fragment", "fragments"),
                    (goal.coins_left(state), "take", "coin", "coins"),
                ];
                let left = tasks.iter().filter(|(count, ..)| *count > 0).map(|(count, verb, one, many)| {
                    format!("{verb} {count} more {}", if *count == 1 { one } else { many })
                });
                Some(format!("The portal is shut: {}", left.collect::<Vec<_>>().join(" and ")).into())
            }
            _ => None,
        };
        text.filter(|text| !text.is_empty()).into_iter().for_each(|text| self.say(text));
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
        Moment { stage: &self.stage, before: &self.before, now: &self.now, between: (self.spare / TICK).min(1.0) }
    }

    /// The part of the level that shows. `calm` leaves out the shake.
    pub fn view(&self, calm: bool) -> RectF {
        self.follower.view(&self.moment()).moved(self.effects.shake() * if calm { 0.0 } else { 1.0 })
    }

    pub fn paint<'a>(&self, assets: &'a Assets, calm: bool) -> Painter<'a> {
        let moment = self.moment();
        let mut painter =
            Painter::new(assets, self.view(calm), (self.before.tick() as f32 + moment.between) * TICK + self.over_for);
        painter.calm = calm;
        painter.moment(&moment, &self.follower, &self.effects);
        painter
    }
}
