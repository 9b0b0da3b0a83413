//! How a platformer is shown.

mod camera;
mod cues;
mod hero_look;
mod painting;

use super::genre_view::GenreView;
use super::moment::Moment;
use crate::sim::platformer::{EventKind, Stage};
use crate::view::{Cue, Painter, RectF};
use camera::Camera;
use foothold_shared::rules::look;
use foothold_shared::{Kind, Placed};
use hero_look::HeroLook;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct View {
    camera: Camera,
    hero: HeroLook,
    /// How many must be found for a level that starts grey to have all its colour; 0 in any other.
    fragments: u32,
}

impl GenreView for View {
    type Stage = Stage;
    type EventKind = EventKind;

    fn new(moment: &Moment<Stage>) -> Self {
        let stage = moment.stage;
        let is_grey = stage.rules().get(&look::STARTS_GREY);
        let fragments = if is_grey { stage.plan.fragments } else { 0 };
        let mut view = Self { camera: Camera::new(stage, moment.now), hero: HeroLook::default(), fragments };
        view.pass(0.0, moment);
        view
    }

    fn cue(what: EventKind) -> Cue {
        cues::cue(what)
    }

    fn paint(&self, painter: &mut Painter, moment: &Moment<Stage>) {
        painter.platformer(moment, &self.hero);
    }

    fn paint_players(painter: &mut Painter, moment: &Moment<Stage>) {
        painter.hero(moment, &HeroLook::default());
    }

    fn tick(&mut self, moment: &Moment<Stage>) {
        self.camera.follow(moment.stage, moment.now);
    }

    fn pass(&mut self, seconds: f32, moment: &Moment<Stage>) {
        self.hero.pass(seconds, moment.stage, &moment.now.hero);
    }

    fn notice(&mut self, what: EventKind, moment: &Moment<Stage>) -> Option<Arc<str>> {
        self.hero.notice(what);
        cues::line(what, moment.stage, moment.now)
    }

    fn saturation(&self, moment: &Moment<Stage>) -> f32 {
        if self.fragments == 0 { 1.0 } else { moment.now.fragments as f32 / self.fragments as f32 }
    }

    fn view(&self, moment: &Moment<Stage>) -> RectF {
        self.camera.view(moment.between)
    }

    fn pictures<'a>(moment: &Moment<'a, Stage>, view: RectF) -> Vec<Placed<'a>> {
        let things = moment.stage.things_in(view.rect().into(), moment.now).into_iter();
        things.filter(|thing| thing.kind == Kind::Picture).filter_map(|thing| moment.stage.placed(thing)).collect()
    }
}
