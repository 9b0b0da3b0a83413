//! What a genre must say to be shown.

use super::moment::Moment;
use crate::sim::Simulation;
use crate::view::{Cue, Painter, PointF, RectF, Rgba};
use foothold_shared::{Kind, Level, Pack, Placed};
use std::sync::Arc;

/// It follows play from tick to tick, and never feeds back. The defaults suit a genre that shows its levels whole.
pub trait GenreView: Default {
    type Stage: Simulation;
    type EventKind;

    fn new(_: &Moment<Self::Stage>) -> Self {
        Self::default()
    }

    fn cue(what: Self::EventKind) -> Cue;

    /// All between the art layers behind and those in front.
    fn paint(&self, painter: &mut Painter, moment: &Moment<Self::Stage>);

    fn paint_players(painter: &mut Painter, moment: &Moment<Self::Stage>);

    /// Called after each tick.
    fn tick(&mut self, _: &Moment<Self::Stage>) {}

    /// Called once a frame.
    fn pass(&mut self, _seconds: f32, _: &Moment<Self::Stage>) {}

    /// Called for each event. It may give a line of text to show.
    fn notice(&mut self, _: Self::EventKind, _: &Moment<Self::Stage>) -> Option<Arc<str>> {
        None
    }

    /// From 0 for grey to 1 for the true colours.
    fn saturation(&self, _: &Moment<Self::Stage>) -> f32 {
        1.0
    }

    /// The part of the level that shows.
    fn view(&self, moment: &Moment<Self::Stage>) -> RectF {
        RectF { corner: PointF::default(), size: moment.stage.pack().view_of(moment.stage.level()).into() }
    }

    /// At least the pictures that reach into `view`.
    fn pictures<'a>(moment: &Moment<'a, Self::Stage>, _view: RectF) -> Vec<Placed<'a>> {
        all_pictures(moment.stage.pack(), moment.stage.level()).collect()
    }
}

fn all_pictures<'a>(pack: &'a Pack, level: &'a Level) -> impl Iterator<Item = Placed<'a>> {
    level.entities.of_kind(Kind::Picture).map(|picture| pack.place(picture))
}

impl Painter<'_> {
    /// Those that are not among the art layers.
    pub(super) fn pictures(&mut self, stage: &impl Simulation) {
        for picture in all_pictures(stage.pack(), stage.level()).filter(|picture| !Self::is_among_layers(*picture)) {
            self.picture(picture);
        }
    }

    /// Red while something has just been hit.
    pub(super) fn flashing(&self, flashes: bool) -> Rgba {
        if flashes && !self.calm { Rgba::FLASH } else { Rgba::WHITE }
    }
}
