//! How long a search may go on.

/// The most steps between two questions to `stop`, which may be slow to answer.
const PATIENCE: u64 = 2_048;

/// A number of steps of simulation, and a way to be stopped sooner: by a clock, or by an edit.
pub struct Budget<'a> {
    spent: u64,
    most: u64,
    next_question: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub fn of_steps(most: u64) -> Self {
        Self { spent: 0, most, next_question: 0, stop: &|| false }
    }

    pub fn until(stop: &'a dyn Fn() -> bool) -> Self {
        Self::of_steps(u64::MAX).or_until(stop)
    }

    pub fn or_until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, ..self }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// False once it has run out.
    pub(super) fn spend(&mut self, steps: u64) -> bool {
        self.spent += steps;
        if self.spent >= self.next_question {
            // In a crowded level a step can be slow too, so the first questions come sooner.
            self.next_question = self.spent + PATIENCE.min(self.spent / 4);
            if (self.stop)() {
                self.most = 0;
            }
        }
        self.spent < self.most
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_search_of_few_slow_steps_is_stopped_soon_after_its_time() {
        let steps = std::cell::Cell::new(0);
        let is_late = || steps.get() >= 100;
        let mut budget = super::Budget::until(&is_late);
        while budget.spend(1) {
            steps.set(steps.get() + 1);
        }
        assert!((100..=125).contains(&steps.get()), "{}", steps.get());
    }
}
