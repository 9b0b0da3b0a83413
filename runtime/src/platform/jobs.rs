//! The one way to do work that no frame should wait for. A job can be watched, paused and cancelled, and runs in
//! [slices](crate::slices): on a thread of its own, or a few in each frame where there are no threads.

use super::Instant;
use super::schedule::{Rest, Schedule};
use crate::slices;
use rayon::prelude::*;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// What a job without a thread may take of each frame.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(6);

type Wake = Arc<dyn Fn() + Send + Sync>;

/// Starts jobs.
#[derive(Clone)]
pub struct Jobs {
    has_threads: bool,
    wake: Wake,
}

/// A job that gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobFailure {
    #[error("the system would not start a thread for it: {0}")]
    NoThread(String),
    #[error("the work stopped before it was done")]
    Stopped,
}

/// What a job's own code sees of it. It sends its owner `Report`s on the way to its result.
pub struct Worker<Report = ()> {
    schedule: Arc<Schedule>,
    reports: Sender<Report>,
    began: Instant,
    wake: Wake,
}

/// Dropping it cancels the work.
pub struct Job<T, Report = ()> {
    schedule: Arc<Schedule>,
    reports: Receiver<Report>,
    runner: Runner<T>,
}

enum Runner<T> {
    Thread(Receiver<T>),
    Frames { work: Pin<Box<dyn Future<Output = T>>>, last_ran: Instant, wake: Wake },
    Over(JobFailure),
}

/// Wakes the owner however its thread ends, even by a panic.
struct WakeAtEnd(Wake);

impl Drop for WakeAtEnd {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Jobs {
    /// `wake` is called, from any thread, when a job's owner should look at it again.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { has_threads: cfg!(not(target_family = "wasm")), wake: Arc::new(wake) }
    }

    /// Its jobs run only while their owners ask for their results, as in a browser.
    pub fn without_threads(self) -> Self {
        Self { has_threads: false, ..self }
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    pub fn start<T, Report, Work>(
        &self,
        name: &str,
        begin: impl FnOnce(Worker<Report>) -> Work + Send + 'static,
    ) -> Job<T, Report>
    where
        T: Send + 'static,
        Report: Send + 'static,
        Work: Future<Output = T> + 'static,
    {
        let schedule = Arc::new(Schedule::default());
        let (sender, reports) = channel();
        let wake = self.wake.clone();
        let worker = Worker { schedule: schedule.clone(), reports: sender, began: Instant::now(), wake: wake.clone() };
        let runner = if self.has_threads {
            let (sender, result) = channel();
            let run = move || {
                let _at_end = WakeAtEnd(wake);
                let schedule = worker.schedule.clone();
                // Sending fails only if the owner has dropped the job, and then nobody wants the result.
                let _ = { sender }.send(run_on_this_thread(&schedule, begin(worker)));
            };
            match std::thread::Builder::new().name(name.into()).spawn(run) {
                Ok(_) => Runner::Thread(result),
                Err(error) => Runner::Over(JobFailure::NoThread(error.to_string())),
            }
        } else {
            Runner::Frames { work: Box::pin(begin(worker)), last_ran: Instant::now(), wake }
        };
        if !matches!(runner, Runner::Thread(_)) {
            self.wake();
        }
        Job { schedule, reports, runner }
    }
}

fn run_on_this_thread<T>(schedule: &Schedule, work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = slices::run_slice(work.as_mut()) {
            return result;
        }
        let stopped = Instant::now();
        schedule.wait_for_next_slice();
        schedule.add_idle_time(stopped.elapsed());
    }
}

impl<T, Report> Job<T, Report> {
    /// What came of it, if that is known within `patience`. It is given once.
    pub fn result(&mut self, patience: Duration) -> Option<Result<T, JobFailure>> {
        let result = match &mut self.runner {
            Runner::Over(failure) => Err(failure.clone()),
            Runner::Thread(result) => match result.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return None,
                ended => ended.map_err(|_| JobFailure::Stopped),
            },
            Runner::Frames { work, last_ran, wake } => {
                let began = Instant::now();
                self.schedule.add_idle_time(began - *last_ran);
                let mut result = None;
                while result.is_none()
                    && began.elapsed() < patience.max(SHARE_OF_A_FRAME)
                    && self.schedule.next_slice() == Rest::None
                {
                    result = slices::run_slice(work.as_mut());
                }
                *last_ran = Instant::now();
                if self.schedule.next_slice() != Rest::UntilNudged {
                    wake();
                }
                Ok(result?)
            }
        };
        self.runner = Runner::Over(JobFailure::Stopped);
        Some(result)
    }

    /// The reports that have arrived since the last call.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.reports.try_iter()
    }

    /// Asks it to stop. It still gives a result.
    pub fn cancel(&self) {
        self.schedule.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.schedule.is_cancelled()
    }

    /// A paused job stops at the end of its slice, and so does its clock.
    pub fn set_paused(&self, is_paused: bool) {
        self.schedule.set_paused(is_paused);
    }

    /// Ends its rest, or else its next one.
    pub fn nudge(&self) {
        self.schedule.nudge();
    }
}

impl<T, Report> Drop for Job<T, Report> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<Report> Worker<Report> {
    pub fn is_cancelled(&self) -> bool {
        self.schedule.is_cancelled()
    }

    /// How long the job has run, without its pauses and rests.
    pub fn time_spent(&self) -> Duration {
        self.began.elapsed().saturating_sub(self.schedule.idle_time())
    }

    pub fn report(&self, report: Report) {
        if self.reports.send(report).is_ok() {
            (self.wake)();
        }
    }

    /// Does nothing until it is nudged or cancelled, or until `time` if there is one.
    pub async fn rest(&self, time: Option<Instant>) {
        self.schedule.rest(time.map_or(Rest::UntilNudged, Rest::Until));
        slices::end_slice().await;
    }
}

/// Does `work` for each item, on at most `at_once` cores. Where no thread can be started, this one does it all.
pub fn in_parallel<I: Send, T: Send>(items: Vec<I>, at_once: usize, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let pool = (items.len().min(at_once) > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(cores().min(at_once).min(items.len())).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| items.into_par_iter().map(&work).collect()),
        None | Some(Err(_)) => items.into_iter().map(work).collect(),
    }
}
