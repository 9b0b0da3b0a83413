//! What is known of all the flights that pass through one cell.

use super::envelope::LINES;

/// For each of the envelope's lines, the slack plus 1. With 0 for the first, there is no such flight.
pub type Bound = [u16; LINES];

const NO_FLIGHT: Bound = [0; LINES];

/// The way that a flight last crossed from one column to the next. Only a second crossing in the same direction is sure to
/// have taken a whole cell's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Left,
    Right,
}

/// Every flight through the cell keeps under one of its bounds.
///
/// Each heading has two: one for the flights that can rise least, and one for the rest. With only one, a flight from a high
/// ledge would borrow the time that is left to each jump from the floor below, and so keep its height for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flights([[Bound; 2]; 2]);

fn covers(outer: Bound, inner: Bound) -> bool {
    (0..LINES).all(|line| outer[line] >= inner[line])
}

fn round_both(one: Bound, other: Bound) -> Bound {
    std::array::from_fn(|line| one[line].max(other[line]))
}

impl Heading {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

impl Flights {
    pub fn either_way(bound: Bound) -> Self {
        Self([[bound, NO_FLIGHT]; 2])
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0][0][0] == 0 && self.0[1][0][0] == 0
    }

    #[inline]
    pub fn bounds(self) -> impl Iterator<Item = (Heading, Bound)> {
        let [[left_low, left_high], [right_low, right_high]] = self.0;
        let all = [
            (Heading::Left, left_low),
            (Heading::Right, right_low),
            (Heading::Left, left_high),
            (Heading::Right, right_high),
        ];
        all.into_iter().filter(|(_, bound)| bound[0] > 0)
    }

    /// Widens the bounds to cover `new` as well. False if they did already.
    #[inline]
    pub fn admit(&mut self, heading: Heading, new: Bound) -> bool {
        let [low, high] = &mut self.0[heading as usize];
        if new[0] == 0 || covers(*low, new) || covers(*high, new) {
            return false;
        }
        if covers(new, *high) {
            *high = NO_FLIGHT;
        }
        if new[0] == low[0] || covers(new, *low) {
            *low = round_both(*low, new);
            if high[0] > 0 && high[0] < low[0] {
                std::mem::swap(low, high);
            }
        } else if new[0] < low[0] {
            *high = round_both(*high, std::mem::replace(low, new));
        } else {
            *high = round_both(*high, new);
        }
        true
    }

    /// False if it covered all of `others` already.
    pub fn admit_all(&mut self, others: Self) -> bool {
        others.bounds().fold(false, |has_grown, (heading, bound)| self.admit(heading, bound) | has_grown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_was_admitted_stays_covered() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut flights = Flights::default();
            let bounds: Vec<Bound> = (0..8).map(|_| std::array::from_fn(|_| dice.u16(1..6))).collect();
            for count in 1..=bounds.len() {
                flights.admit(Heading::Left, bounds[count - 1]);
                assert!(bounds[..count].iter().all(|old| !flights.clone().admit(Heading::Left, *old)), "{bounds:?}");
                assert!(!flights.is_empty());
            }
        }
    }
}
