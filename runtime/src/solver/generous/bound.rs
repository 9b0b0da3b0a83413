//! The slack of a flight on all of the envelope's lines at once. Floods spend their time comparing these, so the lines are
//! fields of one integer, each with a spare top bit that shows whether a subtraction borrowed.

use super::envelope::{LINES, Slack};

const WIDTH: usize = 21;
const ONES: u64 = 1 | 1 << WIDTH | 1 << (2 * WIDTH);
const SPARE_BIT: usize = WIDTH - 1;
const SPARES: u64 = ONES << SPARE_BIT;
/// A line with this bit set is unlimited: nothing spends it.
const UNLIMITED_BIT: usize = 16;
const _: () = assert!(LINES == 3);

/// For each line, the slack plus 1. With 0 for the first, there is no such flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bound(u64);

impl Bound {
    pub const NONE: Self = Self(0);
    pub const UNLIMITED: Self = Self(ONES << UNLIMITED_BIT);

    pub fn of(slack: Slack) -> Self {
        Self(slack.iter().rev().fold(0, |all, line| all << WIDTH | (*line).clamp(0, 1 << UNLIMITED_BIT) as u64))
    }

    /// The first line's, which is how high he can still get.
    #[inline]
    pub fn rise(self) -> u32 {
        self.0 as u32 & ((1 << WIDTH) - 1)
    }

    /// All the bits of each line that is at least `other`'s.
    #[inline]
    fn lines_at_least(self, other: Self) -> u64 {
        let spares = ((self.0 | SPARES) - other.0) & SPARES;
        spares - (spares >> SPARE_BIT)
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        ((self.0 | SPARES) - other.0) & SPARES == SPARES
    }

    /// The greater on each line.
    #[inline]
    pub fn widened(self, other: Self) -> Self {
        let own = self.lines_at_least(other);
        Self(self.0 & own | other.0 & !own)
    }

    /// The lesser on each line.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        let own = other.lines_at_least(self);
        Self(self.0 & own | other.0 & !own)
    }

    /// [`Self::NONE`] if that would use up any line.
    #[inline]
    pub fn less(self, cost: Self) -> Self {
        let unlimited = (self.0 & Self::UNLIMITED.0) >> UNLIMITED_BIT;
        let cost = cost.0 & !(unlimited * ((1 << WIDTH) - 1));
        if self.covers(Self(cost + ONES)) { Self(self.0 - cost) } else { Self::NONE }
    }

    /// It may pass [`Self::UNLIMITED`], so bring it [`Self::within`] a bound afterwards.
    #[inline]
    pub fn more(self, pixels: u16) -> Self {
        if self == Self::NONE { self } else { Self(self.0 + ONES * u64::from(pixels)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_does_for_each_line_what_plain_numbers_do() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut slack = || -> Slack { [(); LINES].map(|()| [0, 1, 2, 700, 65_535, 65_536][dice.usize(..6)]) };
            let (one, other) = (slack(), slack());
            let each =
                |both: fn(i32, i32) -> i32| -> Slack { std::array::from_fn(|line| both(one[line], other[line])) };
            let (own, theirs) = (Bound::of(one), Bound::of(other));
            assert_eq!(own.covers(theirs), each(i32::max) == one);
            assert_eq!(
                (own.widened(theirs), own.within(theirs)),
                (Bound::of(each(i32::max)), Bound::of(each(i32::min)))
            );
            let left = each(|slack, cost| if slack == 65_536 { slack } else { slack - cost });
            assert_eq!(own.less(theirs), if left.iter().all(|line| *line > 0) { Bound::of(left) } else { Bound::NONE });
        }
    }
}
