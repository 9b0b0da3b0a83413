//! Play between two ticks.

use crate::sim::{Simulation, Stage, Vec2};
use crate::view::PointF;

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
    pub fn smooth(&self, before: impl Into<PointF>, now: impl Into<PointF>) -> PointF {
        let (before, now) = (before.into(), now.into());
        if (now - before).length() > LEAP { now } else { before.towards(now, self.between) }
    }

    /// Where something is that got to `now` by its last `step`.
    pub(super) fn on_the_way(&self, now: Vec2, step: Vec2) -> PointF {
        PointF::from(now - step).towards(now.into(), self.between)
    }
}
