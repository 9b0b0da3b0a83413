//! The outer bound of a flight, measured by running the tuning's own gravity.
//!
//! For any rate `s`, `height + s × time` has a greatest value over all the ways to fly, and that is a straight line above
//! every path. Three rates bound the top of a jump, its middle and its long fall. Crossing a cell takes a least time,
//! which turns each line into an allowance of pixels that climbing and crossing spend, and falling earns back.

use super::abilities::{Abilities, Flight};
use crate::sim::Fx;
use crate::sim::platformer::{Burst, Tuning};
use foothold_shared::TILE;

pub const LINES: usize = 3;

/// For each line, how far above a cell's bottom edge the hero could still be, in pixels.
pub type Slack = [i32; LINES];

/// A line whose allowance would pass this is dropped, which can only let him go farther.
const MOST: i64 = 30_000;
/// For rounding to pixels.
const ROUNDING_MARGIN: Fx = Fx::pixels(2);

/// What the level adds to the hero's own abilities.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// The most that a mover adds to his speed sideways.
    pub drift: Fx,
    /// The fastest launch in the level.
    pub strongest: Fx,
    /// Whether anything can bounce him, which may cut a burst short.
    pub has_bounces: bool,
    pub has_slopes: bool,
    pub has_movers: bool,
    /// How many floors there are off the grid.
    pub floors: usize,
    /// Whether a flight may go on in another room, which may have anything in it.
    pub has_borders: bool,
}

#[derive(Clone, Debug)]
pub struct Envelope {
    gravity: Gravity,
    rates: [Fx; LINES],
    /// What air jumps, bursts, grace, shifts and his own width add to any flight.
    extras: [i64; LINES],
    /// What going up one cell spends.
    pub climb: Slack,
    /// What crossing one whole cell spends.
    pub cross: Slack,
    /// No flight ever has more left than a new one from the strongest launch.
    pub most: Slack,
}

/// What decides how high and how long a launch carries him.
#[derive(Clone, Debug)]
struct Gravity {
    tuning: Tuning,
    floor_jump: Fx,
    /// The most that one tick lifts him onto a floor.
    step: Fx,
    /// How many floors off the grid he may be lifted onto; `None` if there may be one in every tick.
    floors: Option<i64>,
}

impl Gravity {
    /// The greatest `height + rate × time` after a launch at `speed`.
    fn arc(&self, speed: Fx, rate: Fx) -> i64 {
        let mut fall = -speed;
        let mut total = 0;
        let mut fast_ticks = 0;
        let mut fast_height = 0;
        while fall < rate && total < MOST * i64::from(Fx::PIXEL.0) {
            total += i64::from((rate - fall).0);
            if -fall > self.floor_jump {
                fast_ticks += 1;
                fast_height -= i64::from(fall.0);
            }
            fall = self.tuning.slowest_fall_after(fall);
        }
        total + self.steps_in(fast_ticks, fast_height) * i64::from(self.step.0)
    }

    /// A step lifts him onto a floor and leaves his speed as it was. That gains on a jump from that floor only while he is
    /// rising faster than a jump, which he does for `ticks` and `height`.
    fn steps_in(&self, ticks: i64, height: i64) -> i64 {
        let rows = |step: Fx| height / i64::from((Fx::TILE - step).0.max(1)) + 1;
        self.floors.map_or(ticks, |floors| ticks.min(rows(self.step) + floors))
    }
}

impl Envelope {
    pub fn new(tuning: &Tuning, abilities: &Abilities, surroundings: Surroundings) -> Self {
        let Flight { speed, ref air_jumps, ref bursts, grace, shift, step, steps_up_slopes } = abilities.flight;
        let Surroundings { drift, strongest, has_bounces, has_slopes, has_movers, floors, has_borders } = surroundings;
        let has_bounces = has_bounces || has_borders;
        let rides_slopes = steps_up_slopes && (has_slopes || has_borders);
        let step = if rides_slopes { step.max(abilities.flight.fastest() + drift) } else { step };
        let floors = (!rides_slopes && !has_movers).then_some(floors as i64);
        let gravity = Gravity { tuning: tuning.clone(), floor_jump: abilities.take_offs.floor, step, floors };

        // He loses his drift at a border, and what is left of a distance then takes longer.
        let slowest = i64::from(if has_borders { speed } else { speed + drift }.0).max(1);
        let speed = i64::from((speed + drift).0).max(1);
        let rates = [Fx::ZERO, tuning.fall / 2, tuning.fall];
        // He takes off from, and lands on, the very edge of a floor, with his middle beyond it.
        let overhang = tuning.body.x.min(Fx::TILE);
        let extras = rates.map(|rate| {
            let for_distance = |distance: Fx| i64::from(rate.0) * i64::from(distance.0) / slowest + 1;
            let for_ticks = |ticks: u32| i64::from(rate.0) * i64::from(ticks);
            let for_burst = |&Burst { speed, ticks, coast }: &Burst| {
                let coast = if has_bounces { for_distance(coast) } else { 0 };
                for_distance(speed * ticks as i32).max(for_ticks(ticks)) + gravity.arc(Fx::ZERO, rate) + coast
            };
            air_jumps.iter().map(|speed| gravity.arc(*speed, rate)).sum::<i64>()
                + bursts.iter().map(for_burst).sum::<i64>()
                + for_ticks(grace)
                + for_distance(shift * (1 + air_jumps.len() as i32) + overhang)
                + i64::from((step + ROUNDING_MARGIN).0)
        });
        let mut envelope = Self { gravity, rates, extras, climb: [TILE; LINES], cross: [0; LINES], most: [0; LINES] };
        let most = envelope.launch(air_jumps.iter().copied().fold(strongest, Fx::max));
        for line in 0..LINES {
            envelope.most[line] = most[line] + TILE * 2;
            if i64::from(most[line]) < MOST {
                envelope.cross[line] = (i64::from(rates[line].0) * i64::from(TILE) / speed) as i32;
            } else {
                envelope.climb[line] = 0;
            }
        }
        envelope
    }

    /// The slack of a launch at `speed` from a cell's bottom edge.
    pub fn launch(&self, speed: Fx) -> Slack {
        std::array::from_fn(|line| {
            let height = self.gravity.arc(speed, self.rates[line]) + self.extras[line];
            (height / i64::from(Fx::PIXEL.0) + 1).min(MOST) as i32
        })
    }
}
