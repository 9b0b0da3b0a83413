//! Jobs, and searches that are run as one.

use foothold_runtime::bundled;
use foothold_runtime::platform::{Job, JobFailure, Jobs, Worker};
use foothold_runtime::sim::Stage;
use foothold_runtime::slices::{end_slice, run_slice};
use foothold_runtime::solver::{Budget, Solver};
use std::pin::pin;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const A_MOMENT: Duration = Duration::from_millis(100);

fn both_sorts() -> [Jobs; 2] {
    [Jobs::new(|| {}), Jobs::new(|| {}).without_threads()]
}

/// It reports the time that it has spent in each slice, and ends when it is cancelled.
fn endless(jobs: &Jobs) -> Job<&'static str, Duration> {
    jobs.start("endless", async |worker: Worker<Duration>| {
        while !worker.is_cancelled() {
            worker.report(worker.time_spent());
            std::thread::sleep(Duration::from_millis(1));
            end_slice().await;
        }
        "cancelled"
    })
}

fn next_report<T>(job: &mut Job<T, Duration>) -> Duration {
    loop {
        assert!(job.result(Duration::from_millis(1)).is_none());
        if let Some(report) = job.reports().next() {
            return report;
        }
    }
}

#[test]
fn a_paused_job_does_nothing_and_its_clock_stands_still() {
    for jobs in both_sorts() {
        let began = Instant::now();
        let mut job = endless(&jobs);
        next_report(&mut job);
        job.set_paused(true);
        // The slice that was running may still end.
        job.reports().count();
        for _ in 0..4 {
            std::thread::sleep(A_MOMENT);
            assert_eq!(job.result(Duration::ZERO), None);
        }
        assert!(job.reports().count() <= 1);
        job.set_paused(false);
        assert!(next_report(&mut job) + A_MOMENT < began.elapsed());
    }
}

#[test]
fn a_cancelled_job_gives_its_result_even_from_a_pause() {
    for jobs in both_sorts() {
        let mut job = endless(&jobs);
        job.set_paused(true);
        job.cancel();
        assert_eq!(job.result(Duration::MAX), Some(Ok("cancelled")));
    }
}

#[test]
fn a_nudge_ends_a_rest_even_if_it_came_first() {
    for jobs in both_sorts() {
        let mut job = jobs.start("resting", async |worker: Worker| {
            worker.rest(None).await;
            worker.rest(None).await;
        });
        job.nudge();
        assert_eq!(job.result(A_MOMENT), None);
        while job.result(A_MOMENT).is_none() {
            job.nudge();
        }
    }
}

#[test]
fn a_job_that_dies_says_so_and_wakes_its_owner() {
    let (sender, woken) = mpsc::channel();
    let mut job: Job<()> = Jobs::new(move || sender.send(()).unwrap()).start("dying", async |_| panic!("on purpose"));
    woken.recv().unwrap();
    assert_eq!(job.result(Duration::MAX), Some(Err(JobFailure::Stopped)));
}

#[test]
fn a_search_in_every_genre_can_be_left_and_taken_up_again_with_the_same_answer() {
    for (pack, least_slices) in [("city", 5), ("invaders", 2), ("snowball", 2)] {
        let pack = bundled::pack(pack).unwrap().pack;
        let stage = Stage::new(&pack, pack.levels[1].level().unwrap());
        let at_once = Solver::new(&stage).verdict([], &mut Budget::of_steps(12_000_000));
        let solver = Solver::new(&stage);
        let mut budget = Budget::of_steps(12_000_000);
        let mut search = pin!(solver.verdict_in_slices([], &mut budget));
        let (slices, verdict) = (1..).find_map(|slices| Some((slices, run_slice(search.as_mut())?))).unwrap();
        assert!(slices >= least_slices, "{slices}");
        assert_eq!(verdict.proof(), Some(at_once.proof().unwrap()));
    }
}
