//! Painting a moment of play, between two ticks, in any genre.

mod arena;
mod camera;
mod platformer;
mod shooter;

use super::{Effects, Painter, PointF, RectF, Rgba};
use crate::sim::{EventKind, Simulation, Stage, State};
use camera::Camera;
use foothold_shared::rules::look;
use foothold_shared::{Kind, Level};
use platformer::HeroLook;

/// A move of more pixels than this in one tick is a teleport or a respawn, and is neither smoothed nor traced.
pub const LEAP: f32 = 80.0;

#[derive(Debug)]
pub struct Moment<'a, S: Simulation = Stage> {
    pub stage: &'a S,
    pub before: &'a S::State,
    pub now: &'a S::State,
    /// From 0 at `before` to 1 at `now`.
    pub between: f32,
}

impl<S: Simulation> Moment<'_, S> {
    fn smooth(&self, before: impl Into<PointF>, now: impl Into<PointF>) -> PointF {
        let (before, now) = (before.into(), now.into());
        if (now - before).length() > LEAP { now } else { before.towards(now, self.between) }
    }

    /// Where something is that got to `now` by its last `step`.
    fn on_the_way(&self, now: crate::sim::Vec2, step: crate::sim::Vec2) -> PointF {
        PointF::from(now - step).towards(now.into(), self.between)
    }
}

impl<'a> Moment<'a> {
    /// The same moment in its genre's own types.
    fn within<S: Simulation>(&self, stage: &'a S, state: fn(&State) -> Option<&S::State>) -> Option<Moment<'a, S>> {
        Some(Moment { stage, before: state(self.before)?, now: state(self.now)?, between: self.between })
    }

    /// The platformer's hero.
    pub fn hero_feet(&self) -> Option<PointF> {
        Some(self.smooth(self.before.platformer()?.hero.feet, self.now.platformer()?.hero.feet))
    }
}

/// What follows play from tick to tick and never feeds back. A genre that shows its levels whole needs none of it.
#[derive(Debug)]
pub struct Follower(Option<(Camera, HeroLook)>);

impl Follower {
    pub fn new(stage: &Stage, state: &State) -> Self {
        let mut follower = Self(
            stage
                .platformer()
                .zip(state.platformer())
                .map(|(stage, state)| (Camera::new(stage, state), HeroLook::default())),
        );
        follower.pass(0.0, stage, state);
        follower
    }

    pub fn tick(&mut self, stage: &Stage, state: &State) {
        if let (Some((camera, _)), Some(stage), Some(state)) = (&mut self.0, stage.platformer(), state.platformer()) {
            camera.follow(stage, state);
        }
    }

    pub fn notice(&mut self, what: EventKind) {
        self.0.iter_mut().for_each(|(_, hero)| hero.notice(what));
    }

    pub fn pass(&mut self, seconds: f32, stage: &Stage, state: &State) {
        if let (Some((_, hero)), Some(stage), Some(state)) = (&mut self.0, stage.platformer(), state.platformer()) {
            hero.pass(seconds, stage, &state.hero);
        }
    }

    /// The part of the level that shows.
    pub fn view(&self, moment: &Moment) -> RectF {
        let whole =
            || RectF { corner: PointF::default(), size: moment.stage.pack().view_of(moment.stage.level()).into() };
        self.0.as_ref().map_or_else(whole, |(camera, _)| camera.view(moment.between))
    }
}

impl Painter<'_> {
    pub fn moment(&mut self, moment: &Moment, follower: &Follower, effects: &Effects) {
        let (level, view) = (moment.stage.level(), self.view);
        let climbed = (level.size().height as f32 - view.end().y).max(0.0);
        self.scrolled = PointF::new(view.corner.x, -climbed);
        let mut pictures: Vec<_> = match moment.stage.platformer().zip(moment.now.platformer()) {
            Some((stage, state)) => stage
                .things_in(view.rect().into(), state)
                .into_iter()
                .filter(|thing| thing.kind == Kind::Picture)
                .filter_map(|thing| stage.placed(thing))
                .collect(),
            None => level.entities.of_kind(Kind::Picture).map(|picture| moment.stage.pack().place(picture)).collect(),
        };
        pictures.retain(|picture| Self::is_among_layers(*picture));
        self.background(&moment.stage.rules().get(&look::BACKGROUND), view.end().y, climbed);
        self.layers(level, false, &pictures);
        match moment.stage {
            Stage::Platformer(stage) => moment
                .within(stage, State::platformer)
                .zip(follower.0)
                .map(|(moment, (_, hero))| self.platformer(&moment, &hero)),
            Stage::Shooter(stage) => moment.within(stage, State::shooter).map(|moment| self.shooter(&moment)),
            Stage::Arena(stage) => moment.within(stage, State::arena).map(|moment| self.arena(&moment)),
        };
        effects.paint(self);
        self.layers(level, true, &pictures);
    }

    /// Where the players stood in `state`, faintly.
    pub fn ghosts(&mut self, stage: &Stage, state: &State) {
        let (first, moment) = (self.quads.len(), Moment { stage, before: state, now: state, between: 1.0 });
        match stage {
            Stage::Platformer(stage) => {
                moment.within(stage, State::platformer).map(|moment| self.hero(&moment, &HeroLook::default()))
            }
            Stage::Shooter(stage) => moment.within(stage, State::shooter).map(|moment| self.ship(&moment)),
            Stage::Arena(stage) => {
                moment.within(stage, State::arena).map(|moment| (0..2).for_each(|seat| self.ball(&moment, seat)))
            }
        };
        self.fade_since(first, 0.6);
    }

    fn pictures(&mut self, stage: &impl Simulation, level: &Level) {
        let pictures = level.entities.of_kind(Kind::Picture).map(|picture| stage.pack().place(picture));
        pictures.filter(|picture| !Self::is_among_layers(*picture)).for_each(|picture| self.picture(picture));
    }

    /// Red while something has just been hit.
    fn flashing(&self, flashes: bool) -> Rgba {
        if flashes && !self.calm { Rgba::FLASH } else { Rgba::WHITE }
    }
}
