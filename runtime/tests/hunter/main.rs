//! Tries to make the solver lie: random levels dense with things that interact, played by search and at random.
//! `scripts/hunt` runs it for longer, from other seeds.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod claims;
mod explore;
mod level;
mod plan;
mod settings;
mod tally;

use claims::{Claim, Lie};
use foothold_runtime::sim::platformer::Stage;
use foothold_shared::{Genre, files};
use plan::Plan;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};
use std::time::{Duration, Instant};
use tally::Tally;

fn try_plan(plan: &Plan, wanted: &dyn Fn(Claim) -> bool, tally: &mut Tally) -> Result<(), Lie> {
    let (pack, level) = level::build(plan);
    claims::test(&Stage::new(&pack, &level), plan.dice, wanted, tally)
}

/// The smallest level that proptest finds in which `claim` is still false, as a file, with the inputs that show it.
fn shrink(runner: &mut TestRunner, tree: impl ValueTree<Value = Plan>, claim: Claim) -> String {
    let attempt = |plan: &Plan| try_plan(plan, &|other| other == claim, &mut Tally::default());
    let shrunk = runner.run_one(tree, |plan| attempt(&plan).map_err(|lie| TestCaseError::fail(lie.detail)));
    let Err(TestError::Fail(why, plan)) = shrunk else { panic!("the lie about {claim:?} did not happen again") };
    let (pack, level) = level::build(&plan);
    let inputs = attempt(&plan)
        .err()
        .and_then(|lie| lie.replay)
        .map_or("a search".into(), |replay| replay.words(Genre::Platformer).collect::<Vec<_>>().join(" "));
    format!("{claim:?} is a lie: {why}\n{}Inputs: {inputs}\n", files::write_lone_level(&pack, &level))
}

/// Hunts for as long as `goes_on`, and returns a report of the first lie about each claim.
fn hunt(seed: u64, goes_on: impl Fn(&Tally) -> bool) -> (Tally, Vec<String>) {
    let config = Config { failure_persistence: None, max_shrink_iters: 1_500, ..Config::default() };
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(config, rng);
    let plans = plan::plan();
    let mut tally = Tally::default();
    let mut refuted = Vec::new();
    let mut reports = Vec::new();
    while goes_on(&tally) {
        let tree = plans.new_tree(&mut runner).unwrap();
        if let Err(lie) = try_plan(&tree.current(), &|claim| !refuted.contains(&claim), &mut tally) {
            let report = format!("In level {} of seed {seed}, {}", tally.levels, shrink(&mut runner, tree, lie.claim));
            println!("{report}");
            refuted.push(lie.claim);
            reports.push(report);
        }
    }
    (tally, reports)
}

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{variable} is not a number")))
}

#[test]
fn no_play_contradicts_the_solver() {
    let began = Instant::now();
    let time = number_in("FOOTHOLD_HUNT_SECONDS").map(Duration::from_secs);
    let goes_on = |tally: &Tally| time.map_or(tally.levels < 1_000, |time| began.elapsed() < time);
    let (tally, lies) = hunt(number_in("FOOTHOLD_HUNT_SEED").unwrap_or(1), goes_on);
    println!("{tally}");
    assert_eq!(lies.len(), 0, "the lies are printed above");
    for (what, least) in tally::EXPECTED {
        let count = tally.counts.get(what).copied().unwrap_or(0);
        assert!(count * 1_000 >= tally.levels * least, "too few levels to test anything: {count} {what}");
    }
}
