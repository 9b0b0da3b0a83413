//! How long the solver may go on.

use crate::slices::end_slice;

/// Drawing or flooding this many cells of the model costs about as much as one step of simulation.
const CELLS_A_STEP: u64 = 16;
/// Cells are counted up to this many before they are spent, as asking the clock costs more than a cell.
const CELLS_AT_ONCE: u64 = 1_024;

/// A slice of a search is about this many steps, which take a millisecond or two.
const STEPS_A_SLICE: u64 = 4_096;

/// The budget ran out before the work was done, so nothing follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

/// A number of steps of simulation, and a way to be stopped sooner: by a clock, or by an edit.
pub struct Budget<'a> {
    spent: u64,
    most: u64,
    unspent_cells: u64,
    spent_before_this_slice: u64,
    unpaid: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub fn of_steps(most: u64) -> Self {
        Self { spent: 0, most, unspent_cells: 0, spent_before_this_slice: 0, unpaid: 0, stop: &|| false }
    }

    /// `stop` is asked after every few steps, so it must be quick.
    pub fn until(stop: &'a dyn Fn() -> bool) -> Self {
        Self::of_steps(u64::MAX).or_until(stop)
    }

    pub fn or_until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, ..self }
    }

    /// A budget with the same stop condition but no limit on steps.
    pub(super) fn without_steps(&self) -> Self {
        Self::until(self.stop)
    }

    /// A budget for a part of the work, with at most `most` of the steps that are left. Hand it back to [`Self::charge`].
    pub(crate) fn part(&self, most: u64) -> Self {
        Self::of_steps(most.min(self.most.saturating_sub(self.spent))).or_until(self.stop)
    }

    /// False once it has run out.
    pub(crate) fn charge(&mut self, part: &Self) -> bool {
        self.spend(part.spent)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// False once it has run out.
    pub(super) fn spend(&mut self, steps: u64) -> bool {
        self.spent = self.spent.saturating_add(steps);
        if (self.stop)() {
            self.most = 0;
        }
        self.spent < self.most
    }

    /// Ends the [slice](crate::slices) if that has had its share. Slices change no answer.
    pub(super) async fn allow_pause(&mut self) {
        if self.spent - self.spent_before_this_slice + self.unpaid >= STEPS_A_SLICE {
            self.spent_before_this_slice = self.spent;
            self.unpaid = 0;
            end_slice().await;
        }
    }

    /// Takes a share of a slice for work that is not paid for.
    pub(super) async fn pass(&mut self, steps: u64) {
        self.unpaid += steps;
        self.allow_pause().await;
    }

    /// Pays for work on this many cells of the model.
    pub(super) fn spend_cells(&mut self, cells: u64) -> Result<(), OutOfBudget> {
        self.unspent_cells += cells;
        let goes_on = if self.unspent_cells < CELLS_AT_ONCE {
            self.spent < self.most
        } else {
            let steps = std::mem::take(&mut self.unspent_cells) / CELLS_A_STEP;
            self.spend(steps)
        };
        if goes_on { Ok(()) } else { Err(OutOfBudget) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_search_of_few_slow_steps_is_stopped_as_soon_as_its_time_is_up() {
        let steps = std::cell::Cell::new(0);
        let is_late = || steps.get() >= 100;
        let mut budget = super::Budget::until(&is_late);
        while budget.spend(1) {
            steps.set(steps.get() + 1);
        }
        assert_eq!(steps.get(), 100);
    }
}
