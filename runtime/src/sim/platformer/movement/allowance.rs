//! What a movement rule tells the solver about itself. Each allowance is an upper bound: it may promise more than play
//! gives, never less.

use crate::sim::{Fx, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    /// He can keep up this speed sideways, on the ground or in the air.
    Speed(Fx),
    /// Wherever he stands, he can take off upwards at this speed.
    FloorJump(Fx),
    /// Anywhere on a ladder he can stay, and take off at `speed` from as much as `overshoot` higher up.
    LadderJump { speed: Fx, overshoot: Fx },
    /// Within `reach` of a wall he can stay, and take off at `speed`.
    WallJump { speed: Fx, reach: Fx },
    /// Once in each flight he can take off again at this speed.
    AirJump(Fx),
    /// Once in each flight he can go sideways without falling.
    Burst(Burst),
    /// A take-off may come this long after he has left the place that allows it.
    Grace(Ticks),
    /// He may be moved this far sideways in no time, once for each take-off and once at each corner.
    Shift(Fx),
    /// In any tick he may be lifted this far onto a floor, and keep his upward speed.
    Step(Fx),
    /// As [`Allowance::Step`], but only beside a slope, and by as much as he moves sideways in that tick.
    SlopeStep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    pub speed: Fx,
    pub ticks: Ticks,
    /// A bounce ends a burst but not its speed. This is how much farther that carries him than his top speed would.
    pub coast: Fx,
}
