//! The view sliding from one room into the next, and the rooms that show beside a small one.

use super::{Effects, Moment, Painter, PlayView, PointF, Quad, RectF};
use crate::sim::{Simulation, Stage, State};
use foothold_shared::atlas::World;
use foothold_shared::{Cell, Level};
use std::sync::Arc;

const SECONDS: f32 = 0.32;
/// How bright a neighbouring room is.
const DIMMED: f32 = -0.45;

/// Play waits while it lasts.
#[derive(Debug)]
pub struct Scroll {
    /// The room that he has left, as it last was.
    stage: Arc<Stage>,
    state: State,
    play_view: PlayView,
    /// Where that room's corner is, from the new one's.
    corner: PointF,
    /// What showed of it, in the new room's pixels.
    from: RectF,
    seconds: f32,
}

impl Scroll {
    /// `None` unless both rooms are on the map.
    pub fn new(stage: Arc<Stage>, state: State, play_view: PlayView, next: &Level) -> Option<Self> {
        let (old, new) = stage.level().place.zip(next.place)?;
        let corner = PointF::from(Cell::new(old.column - new.column, old.row - new.row).corner());
        let from = play_view.view(&Moment { stage: &stage, before: &state, now: &state, between: 1.0 }).moved(corner);
        Some(Self { stage, state, play_view, corner, from, seconds: 0.0 })
    }

    /// False once it is over.
    pub fn pass(&mut self, seconds: f32) -> bool {
        self.seconds += seconds;
        self.seconds < SECONDS
    }

    /// The view on its way to `to`.
    pub fn view(&self, to: RectF) -> RectF {
        let time = (self.seconds / SECONDS).min(1.0);
        RectF::centred(self.from.centre().towards(to.centre(), time * time * (3.0 - 2.0 * time)), to.size)
    }

    /// Adds the room that he has left to `painter`, which has painted the new one.
    pub fn paint(&self, painter: &mut Painter, next: &Level) {
        let old = RectF::from(self.stage.level().cells().pixels()).moved(self.corner);
        let new = RectF::from(next.cells().pixels());
        let view = painter.view;
        // Each room keeps its own background on its own side of the edge.
        let (left, top, right, bottom) = (view.left(), view.top(), view.right(), view.bottom());
        let side = match () {
            _ if old.right() <= new.left() => RectF::from_edges(left, top, new.left(), bottom),
            _ if old.left() >= new.right() => RectF::from_edges(new.right(), top, right, bottom),
            _ if old.bottom() <= new.top() => RectF::from_edges(left, top, right, new.top()),
            _ => RectF::from_edges(left, new.bottom(), right, bottom),
        };
        let mut own = Painter::new(painter.assets, view.moved(self.corner * -1.0), painter.seconds);
        own.hides_players = true;
        let moment = Moment { stage: &*self.stage, before: &self.state, now: &self.state, between: 1.0 };
        own.moment(&moment, &self.play_view, &Effects::default());
        let quads = own.quads.into_iter().filter_map(|quad| quad.moved(self.corner).clipped(side));
        painter.quads.splice(painter.backdrop_ends..painter.backdrop_ends, quads);
    }
}

impl Painter<'_> {
    /// The terrain and art of the rooms that `level` joins, dimmed, where the view takes in more than `level`.
    pub fn neighbours(&mut self, stage: &Stage, world: &World) {
        let Some(room) = world.room(stage.level().id) else { return };
        let mut quads = Vec::new();
        for (other, border) in room.joins().filter_map(|(other, border)| Some((&world.room(*other)?.level, border))) {
            let corner = PointF::from(border.offset.corner());
            if RectF::from(other.bounds()).moved(corner).overlaps(self.view.grown(-1.0)) {
                let mut own = Painter::new(self.assets, self.view.moved(corner * -1.0), self.seconds);
                own.layers(other, false, &[]);
                own.terrain(other, stage.pack().rules_of(other), |_| false);
                own.layers(other, true, &[]);
                quads.extend(
                    own.quads.into_iter().map(|quad| Quad { tint: quad.tint.shaded(DIMMED), ..quad.moved(corner) }),
                );
            }
        }
        self.quads.splice(self.backdrop_ends..self.backdrop_ends, quads);
    }
}
