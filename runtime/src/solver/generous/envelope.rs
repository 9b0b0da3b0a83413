//! The outer bound of a flight, measured by running the tuning's own gravity.
//!
//! For any rate `s`, `height + s × time` has a greatest value over all the ways to fly, and that is a straight line above
//! every path. Three rates bound the top of a jump, its middle and its long fall. Crossing a cell takes a least time,
//! which turns each line into an allowance of pixels that climbing and crossing spend, and falling earns back.

use crate::sim::Fx;
use crate::sim::platformer::Tuning;
use foothold_shared::TILE;

pub const LINES: usize = 3;

/// For each line, how far above a cell's bottom edge the hero could still be, in pixels.
pub type Slack = [i32; LINES];

/// A line whose allowance would pass this is dropped, which can only let him go farther.
const MOST: i64 = 30_000;
/// For rounding, the tick's order of moves, and gravity's jump in strength at the apex.
const SPARE: Fx = Fx::pixels(2);

#[derive(Clone, Debug)]
pub struct Envelope {
    rates: [Fx; LINES],
    /// What a double jump, a dash, ledge grace, nudges and his own width add to any flight.
    extras: [i64; LINES],
    /// What going up one cell spends, and going down one earns.
    pub climb: Slack,
    /// What crossing one whole cell spends.
    pub cross: Slack,
    /// No flight ever has more left than a new one from the strongest launch.
    pub most: Slack,
}

/// The greatest `height + rate × time` after a launch at `speed`.
fn arc(tuning: &Tuning, speed: Fx, rate: Fx) -> i64 {
    let (mut fall, mut total) = (-speed - tuning.gravity / 2, 0);
    while fall < rate && total < MOST * i64::from(Fx::PIXEL.0) {
        total += i64::from((rate - fall).0);
        fall = tuning.fall_after(fall, true, false);
    }
    total
}

impl Envelope {
    /// `sideways` is the most that a mover adds to his speed, and `strongest` the fastest launch in the level.
    pub fn new(tuning: &Tuning, sideways: Fx, strongest: Fx) -> Self {
        let speed = i64::from((tuning.top_speed() + sideways).0);
        let rates = [Fx::ZERO, tuning.fall / 2, tuning.fall];
        // He takes off from, and lands on, the very edge of a floor, with his middle beyond it.
        let overhang = tuning.body.x.min(Fx::TILE);
        let extras = rates.map(|rate| {
            let for_distance = |distance: Fx| i64::from(rate.0) * i64::from(distance.0) / speed + 1;
            let double_jump = tuning.double_jump.map_or(0, |speed| arc(tuning, speed, rate));
            let dash = tuning.dash.map_or(0, |ticks| {
                let far = for_distance(Tuning::DASH_SPEED * (i32::from(ticks) + 1));
                far.max(i64::from(rate.0) * (i64::from(ticks) + 1)) + arc(tuning, Fx::ZERO, rate)
            });
            let grace = i64::from(rate.0) * (i64::from(tuning.ledge_grace) + 2);
            double_jump
                + dash
                + grace
                + for_distance(Tuning::NUDGE * 2 + overhang)
                + i64::from((Tuning::STEP + SPARE).0)
        });
        let mut envelope = Self { rates, extras, climb: [TILE; LINES], cross: [0; LINES], most: [0; LINES] };
        let most = envelope.launch(tuning, strongest);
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
    pub fn launch(&self, tuning: &Tuning, speed: Fx) -> Slack {
        std::array::from_fn(|line| {
            ((arc(tuning, speed, self.rates[line]) + self.extras[line]) / i64::from(Fx::PIXEL.0) + 1).min(MOST) as i32
        })
    }
}
