//! When a job's next slice may run. The job's owner and its runner share one of these.

use super::Instant;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rest {
    #[default]
    None,
    /// Rests until this time, or until it is nudged.
    Until(Instant),
    UntilNudged,
}

#[derive(Debug, Default)]
struct Plan {
    is_paused: bool,
    is_nudged: bool,
    rest: Rest,
}

#[derive(Debug, Default)]
pub struct Schedule {
    plan: Mutex<Plan>,
    changed: Condvar,
    /// These two are outside the lock because a search reads them every few steps.
    is_cancelled: AtomicBool,
    idle_microseconds: AtomicU64,
}

impl Schedule {
    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Plan)) {
        change(&mut self.plan());
        self.changed.notify_all();
    }

    pub fn cancel(&self) {
        self.change(|_| self.is_cancelled.store(true, Ordering::Relaxed));
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn set_paused(&self, is_paused: bool) {
        self.change(|plan| plan.is_paused = is_paused);
    }

    pub fn nudge(&self) {
        self.change(|plan| plan.is_nudged = true);
    }

    pub fn rest(&self, rest: Rest) {
        self.plan().rest = rest;
    }

    /// The time between its slices so far.
    pub fn idle_time(&self) -> Duration {
        Duration::from_micros(self.idle_microseconds.load(Ordering::Relaxed))
    }

    pub fn add_idle_time(&self, time: Duration) {
        self.idle_microseconds.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }

    /// Ends the rest if it is over, and says what is left of it. A pause is a rest that no nudge ends.
    fn rest_left(&self, plan: &mut Plan) -> Rest {
        if self.is_cancelled() {
            return Rest::None;
        }
        if plan.is_paused {
            return Rest::UntilNudged;
        }
        let is_up = matches!(plan.rest, Rest::Until(time) if time <= Instant::now());
        if plan.rest != Rest::None && (is_up || std::mem::take(&mut plan.is_nudged)) {
            plan.rest = Rest::None;
        }
        plan.rest
    }

    pub fn next_slice(&self) -> Rest {
        self.rest_left(&mut self.plan())
    }

    pub fn wait_for_next_slice(&self) {
        let mut plan = self.plan();
        loop {
            plan = match self.rest_left(&mut plan) {
                Rest::None => return,
                Rest::UntilNudged => self.changed.wait(plan).unwrap_or_else(PoisonError::into_inner),
                Rest::Until(time) => {
                    let left = time.saturating_duration_since(Instant::now());
                    self.changed.wait_timeout(plan, left).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
    }
}
