//! Tries to make the solver lie: random levels and worlds, dense with things that interact, played by search and at random.
//! `scripts/hunt` runs it for longer, from other seeds.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod claims;
mod explore;
mod level;
mod plan;
mod settings;
mod tally;
mod world;
mod world_claims;

use claims::{Claim, Lie};
use foothold_runtime::sim::platformer::Stage;
use foothold_shared::{Genre, files};
use plan::Plan;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};
use std::fmt::Debug;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tally::Tally;
use world::WorldPlan;

/// The plan of something to hunt in.
trait Quarry: Debug {
    fn try_it(&self, wanted: &dyn Fn(Claim) -> bool, tally: &mut Tally) -> Result<(), Lie>;

    /// As level files.
    fn to_text(&self) -> String;
}

impl Quarry for Plan {
    fn try_it(&self, wanted: &dyn Fn(Claim) -> bool, tally: &mut Tally) -> Result<(), Lie> {
        let (pack, level) = level::build(self);
        claims::test(&Arc::new(Stage::new(&pack, &level)), self.dice, wanted, tally)
    }

    fn to_text(&self) -> String {
        let (pack, level) = level::build(self);
        files::write_lone_level(&pack, &level)
    }
}

impl Quarry for WorldPlan {
    fn try_it(&self, wanted: &dyn Fn(Claim) -> bool, tally: &mut Tally) -> Result<(), Lie> {
        let mut earlier = self.clone();
        earlier.whole.pieces.drain(..self.whole.pieces.len().min(1));
        world_claims::test(&world::build(self), &world::build(&earlier), self.whole.dice, wanted, tally)
    }

    fn to_text(&self) -> String {
        let pack = world::build(self);
        pack.readable_levels().map(|level| files::write_lone_level(&pack, level)).collect()
    }
}

/// The smallest plan that proptest finds in which `claim` is still false, as files, with the inputs that show it.
fn shrink<Q: Quarry>(runner: &mut TestRunner, tree: impl ValueTree<Value = Q>, claim: Claim) -> String {
    let attempt = |plan: &Q| plan.try_it(&|other| other == claim, &mut Tally::default());
    let shrunk = runner.run_one(tree, |plan| attempt(&plan).map_err(|lie| TestCaseError::fail(lie.detail)));
    let Err(TestError::Fail(why, plan)) = shrunk else { panic!("the lie about {claim:?} did not happen again") };
    let inputs = attempt(&plan)
        .err()
        .and_then(|lie| lie.replay)
        .map_or("a search".into(), |replay| replay.words(Genre::Platformer).collect::<Vec<_>>().join(" "));
    format!("{claim:?} is a lie: {why}\n{}Inputs: {inputs}\n", plan.to_text())
}

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{variable} is not a number")))
}

/// Hunts in `count` plans, or for the time that is asked for, and prints the first lie about each claim.
fn hunt(plans: impl Strategy<Value: Quarry>, count: u64, expected: &[(&str, u64)]) {
    let began = Instant::now();
    let time = number_in("FOOTHOLD_HUNT_SECONDS").map(Duration::from_secs);
    let seed = number_in("FOOTHOLD_HUNT_SEED").unwrap_or(1);
    let config = Config { failure_persistence: None, max_shrink_iters: 1_500, ..Config::default() };
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(config, rng);
    let mut tally = Tally::default();
    let mut refuted = Vec::new();
    while time.map_or(tally.levels < count, |time| began.elapsed() < time) {
        let tree = plans.new_tree(&mut runner).unwrap();
        if let Err(lie) = tree.current().try_it(&|claim| !refuted.contains(&claim), &mut tally) {
            println!("In level {} of seed {seed}, {}", tally.levels, shrink(&mut runner, tree, lie.claim));
            refuted.push(lie.claim);
        }
    }
    println!("{tally}");
    assert_eq!(refuted, [], "the lies are printed above");
    for (what, least) in expected {
        let count = tally.counts.get(*what).copied().unwrap_or(0);
        assert!(count * 1_000 >= tally.levels * least, "too few levels to test anything: {count} {what}");
    }
}

#[test]
fn no_play_contradicts_the_solver_in_a_level() {
    hunt(plan::plan(), 1_000, &tally::EXPECTED);
}

#[test]
fn no_play_contradicts_the_solver_in_a_world() {
    hunt(world::plan(), 800, &tally::EXPECTED_OF_WORLDS);
}
