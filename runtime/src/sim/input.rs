//! The only way into the simulation. Keyboard, gamepad, replay and solver all produce these.

use super::{Fx, Vec2};
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// The four directions, which every genre has, and twelve bits whose meaning is the genre's own.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(from = "u16", into = "u16")]
    pub struct Buttons: u16 {
        const LEFT = 1;
        const RIGHT = 1 << 1;
        const UP = 1 << 2;
        const DOWN = 1 << 3;
        const _ = !0;
    }
}

impl From<u16> for Buttons {
    fn from(bits: u16) -> Self {
        Self::from_bits_retain(bits)
    }
}

impl From<Buttons> for u16 {
    fn from(buttons: Buttons) -> Self {
        buttons.bits()
    }
}

impl Buttons {
    /// A genre's own button, numbered from 0 to 11. Another genre may give the same number another meaning.
    pub const fn own(number: u32) -> Self {
        Self::from_bits_retain(1 << (4 + number))
    }

    /// -1, 0 or 1, with right positive.
    pub fn across(self) -> i32 {
        i32::from(self.contains(Self::RIGHT)) - i32::from(self.contains(Self::LEFT))
    }

    /// -1, 0 or 1, with down positive.
    pub fn downwards(self) -> i32 {
        i32::from(self.contains(Self::DOWN)) - i32::from(self.contains(Self::UP))
    }

    /// The button that moves by the sign of `direction`.
    pub fn towards(direction: i32) -> Self {
        [Self::LEFT, Self::empty(), Self::RIGHT][(direction.signum() + 1) as usize]
    }
}

/// One of 256 directions, clockwise from the right, spaced evenly round a square so that no sine is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Aim(pub u8);

impl Aim {
    const HALF_SIDE: i32 = 32;

    pub fn along(direction: Vec2) -> Self {
        let (x, y) = (i64::from(direction.x.0), i64::from(direction.y.0));
        let slope = |rise: i64, run: i64| (2 * rise * i64::from(Self::HALF_SIDE) + run).div_euclid(2 * run.max(1));
        let steps = match (x.abs() >= y.abs(), x >= 0, y >= 0) {
            (true, true, _) => slope(y, x),
            (false, _, true) => 64 + slope(-x, y),
            (true, false, _) => 128 + slope(-y, -x),
            (false, _, false) => 192 + slope(x, -y),
        };
        Self(steps.rem_euclid(256) as u8)
    }

    pub fn vector(self, length: Fx) -> Vec2 {
        let turned = i32::from(self.0.wrapping_add(32));
        let out = Self::HALF_SIDE;
        let aside = turned % 64 - Self::HALF_SIDE;
        let (x, y) = [(out, aside), (-aside, out), (-out, -aside), (aside, -out)][(turned / 64) as usize];
        Vec2::new(Fx::pixels(x), Fx::pixels(y)).with_length(length)
    }
}

/// What one player holds during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub buttons: Buttons,
    /// Without one, shots go straight ahead.
    pub aim: Option<Aim>,
}

/// One for each player slot.
pub type Inputs = [Input; 2];

impl Input {
    pub const fn of(buttons: Buttons) -> Self {
        Self { buttons, aim: None }
    }

    /// As the first player, with the second slot idle.
    pub fn alone(self) -> Inputs {
        [self, Self::default()]
    }
}
