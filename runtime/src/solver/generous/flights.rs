//! What is known of all the flights that pass through one cell.

use super::bound::Bound;

/// Every flight through the cell keeps under one of these bounds.
///
/// Flights are kept apart by the way that they last crossed from one column to the next, as only a second crossing in the same
/// direction is sure to have taken a whole cell's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flights {
    pub leftwards: Pair,
    pub rightwards: Pair,
}

/// One bound for the flights that can rise least, and one for the rest. With only one, a flight from a high ledge would
/// borrow the time that is left to each jump from the floor below, and so keep its height for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pair {
    low: Bound,
    high: Bound,
}

impl Pair {
    #[inline]
    pub fn bounds(self) -> [Bound; 2] {
        [self.low, self.high]
    }

    /// Widens the bounds to cover `new` as well. False if they did already.
    #[inline(always)]
    pub fn admit(&mut self, new: Bound) -> bool {
        let is_new = !self.low.covers(new) && !self.high.covers(new);
        if is_new {
            self.widen(new);
        }
        is_new
    }

    fn widen(&mut self, new: Bound) {
        let Self { low, high } = self;
        if new.covers(*high) {
            *high = Bound::NONE;
        }
        if new.rise() == low.rise() || new.covers(*low) {
            *low = low.widened(new);
            if *high != Bound::NONE && high.rise() < low.rise() {
                std::mem::swap(low, high);
            }
        } else if new.rise() < low.rise() {
            *high = high.widened(std::mem::replace(low, new));
        } else {
            *high = high.widened(new);
        }
    }
}

impl Flights {
    pub fn either_way(bound: Bound) -> Self {
        let pair = Pair { low: bound, high: Bound::NONE };
        Self { leftwards: pair, rightwards: pair }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn bounds(self) -> impl Iterator<Item = Bound> {
        self.leftwards.bounds().into_iter().chain(self.rightwards.bounds())
    }

    /// Admits each of `others` as `change` leaves it. False if it covered them all already.
    #[inline(always)]
    pub fn admit_all(&mut self, others: Self, change: impl Fn(Bound) -> Bound) -> bool {
        let mut has_grown = false;
        for (own, others) in [(&mut self.leftwards, others.leftwards), (&mut self.rightwards, others.rightwards)] {
            for bound in others.bounds() {
                has_grown |= own.admit(change(bound));
            }
        }
        has_grown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_was_admitted_stays_covered() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut pair = Pair::default();
            let bounds: Vec<_> = (0..8).map(|_| Bound::of(std::array::from_fn(|_| dice.i32(1..6)))).collect();
            for count in 1..=bounds.len() {
                pair.admit(bounds[count - 1]);
                assert!(
                    bounds[..count].iter().all(|old| pair.bounds().iter().any(|own| own.covers(*old))),
                    "{bounds:?}"
                );
            }
        }
    }
}
