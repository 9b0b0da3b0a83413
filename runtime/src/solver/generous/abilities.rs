//! What the movement rules allow the hero, gathered from each of them.

use crate::sim::platformer::{Allowance, Burst, Tuning, allowances};
use crate::sim::{Fx, Ticks};

#[derive(Clone, Debug, Default)]
pub struct Abilities {
    pub take_offs: TakeOffs,
    pub flight: Flight,
}

/// The upward speeds that terrain and floors give him.
#[derive(Clone, Copy, Debug, Default)]
pub struct TakeOffs {
    pub floor: Fx,
    pub ladder: Fx,
    pub ladder_overshoot: Fx,
    /// `None` where walls are of no use to him.
    pub wall: Option<Fx>,
    pub wall_reach: Fx,
}

/// What he can do between one take-off and the next.
#[derive(Clone, Debug, Default)]
pub struct Flight {
    pub speed: Fx,
    pub air_jumps: Vec<Fx>,
    pub bursts: Vec<Burst>,
    pub grace: Ticks,
    pub shift: Fx,
    pub step: Fx,
    pub steps_up_slopes: bool,
}

impl Abilities {
    pub fn of(tuning: &Tuning) -> Self {
        let Self { mut take_offs, mut flight } = Self::default();
        for allowance in allowances(tuning) {
            match allowance {
                Allowance::Speed(speed) => flight.speed = flight.speed.max(speed),
                Allowance::FloorJump(speed) => take_offs.floor = take_offs.floor.max(speed),
                Allowance::LadderJump { speed, overshoot } => {
                    take_offs.ladder = take_offs.ladder.max(speed);
                    take_offs.ladder_overshoot = take_offs.ladder_overshoot.max(overshoot);
                }
                Allowance::WallJump { speed, reach } => {
                    take_offs.wall = take_offs.wall.max(Some(speed));
                    take_offs.wall_reach = take_offs.wall_reach.max(reach);
                }
                Allowance::AirJump(speed) => flight.air_jumps.push(speed),
                Allowance::Burst(burst) => flight.bursts.push(burst),
                Allowance::Grace(ticks) => flight.grace = flight.grace.max(ticks),
                Allowance::Shift(distance) => flight.shift += distance,
                Allowance::Step(height) => flight.step = flight.step.max(height),
                Allowance::SlopeStep => flight.steps_up_slopes = true,
            }
        }
        Self { take_offs, flight }
    }
}

impl TakeOffs {
    pub fn strongest(self) -> Fx {
        let Self { floor, ladder, wall, ladder_overshoot: _, wall_reach: _ } = self;
        floor.max(ladder).max(wall.unwrap_or_default())
    }
}

impl Flight {
    /// The farthest that he goes sideways in one tick.
    pub fn fastest(&self) -> Fx {
        self.bursts.iter().map(|burst| burst.speed).fold(self.speed, Fx::max)
    }
}
