//! Painting a moment of play, between two ticks, in any genre.

mod arena;
mod genre_view;
mod moment;
mod platformer;
mod shooter;

pub use moment::{LEAP, Moment};

use super::{Cue, Effects, Painter, PointF, RectF};
use crate::sim::{EventKind, Simulation, Stage, State, with_genres};
use foothold_shared::Placed;
use foothold_shared::rules::look;
use genre_view::GenreView;
use std::sync::Arc;

macro_rules! views {
    ($($genre:ident => $module:ident),*) => {
        /// The [`GenreView`] of any genre. With a moment of another genre, it does nothing.
        #[derive(Debug)]
        pub enum PlayView { $($genre($module::View)),* }

        impl<'a> Moment<'a> {
            $(/// The same moment in this genre's own types.
            pub(crate) fn $module(&self) -> Option<Moment<'a, crate::sim::$module::Stage>> {
                let Stage::$genre(stage) = self.stage else { return None };
                Some(Moment { stage, before: self.before.$module()?, now: self.now.$module()?, between: self.between })
            })*
        }

        impl PlayView {
            pub fn new(moment: &Moment) -> Self {
                match moment.stage {$(Stage::$genre(_) => {
                    Self::$genre(moment.$module().map(|own| $module::View::new(&own)).unwrap_or_default())
                })*}
            }

            pub fn cue(what: EventKind) -> Cue {
                match what { $(EventKind::$genre(what) => $module::View::cue(what)),* }
            }

            pub fn tick(&mut self, moment: &Moment) {
                match self { $(Self::$genre(view) => if let Some(own) = moment.$module() { view.tick(&own) }),* }
            }

            pub fn pass(&mut self, seconds: f32, moment: &Moment) {
                match self { $(Self::$genre(view) => if let Some(own) = moment.$module() { view.pass(seconds, &own) }),* }
            }

            pub fn notice(&mut self, what: EventKind, moment: &Moment) -> Option<Arc<str>> {
                match (self, what) {
                    $((Self::$genre(view), EventKind::$genre(what)) => view.notice(what, &moment.$module()?),)*
                    _ => None,
                }
            }

            pub fn saturation(&self, moment: &Moment) -> f32 {
                match self { $(Self::$genre(view) => moment.$module().map_or(1.0, |own| view.saturation(&own))),* }
            }

            pub fn view(&self, moment: &Moment) -> RectF {
                match self { $(Self::$genre(view) => moment.$module().map(|own| view.view(&own))),* }.unwrap_or_default()
            }

            fn paint(&self, painter: &mut Painter, moment: &Moment) {
                match self { $(Self::$genre(view) => if let Some(own) = moment.$module() { view.paint(painter, &own) }),* }
            }
        }

        fn pictures<'a>(moment: &Moment<'a>, view: RectF) -> Vec<Placed<'a>> {
            match moment.stage { $(Stage::$genre(_) => moment.$module().map(|own| $module::View::pictures(&own, view))),* }
                .unwrap_or_default()
        }

        fn paint_players(painter: &mut Painter, moment: &Moment) {
            $(if let Some(own) = moment.$module() {
                $module::View::paint_players(painter, &own);
            })*
        }
    };
}
with_genres!(views);

impl Painter<'_> {
    pub fn moment(&mut self, moment: &Moment, play_view: &PlayView, effects: &Effects) {
        let level = moment.stage.level();
        let view = self.view;
        let climbed = (level.size().height as f32 - view.end().y).max(0.0);
        self.scrolled = PointF::new(view.corner.x, -climbed);
        let mut pictures = pictures(moment, view);
        pictures.retain(|picture| Self::is_among_layers(*picture));
        self.background(&moment.stage.rules().get(&look::BACKGROUND), view.end().y, climbed);
        self.backdrop_ends = self.quads.len();
        self.layers(level, false, &pictures);
        play_view.paint(self, moment);
        effects.paint(self);
        self.layers(level, true, &pictures);
    }

    /// Where the players stood in `state`, faintly.
    pub fn ghosts(&mut self, stage: &Stage, state: &State) {
        let first = self.quads.len();
        paint_players(self, &Moment { stage, before: state, now: state, between: 1.0 });
        self.fade_since(first, 0.6);
    }
}
