//! The solver's figures in docs/performance.md. Run `cargo bench --bench solver -- [FIRST_SEED [COUNT]]`.
//! No stored proof is used. Times are wall time on one core, from the level in memory to its verdict.

mod generate;

use foothold_runtime::game::play_out;
use foothold_runtime::sim::platformer::buttons::JUMP;
use foothold_runtime::sim::platformer::{Stage, step};
use foothold_runtime::sim::{Buttons, Input, Outcome};
use foothold_runtime::solver::{Budget, Solver, Verdict};
use foothold_runtime::{bundled, sim};
use foothold_shared::files::text_grid;
use foothold_shared::{CellRect, Genre, Kind, Level, Pack, Terrain, disk};
use std::collections::BTreeMap;
use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

fn solve(pack: &Pack, level: &Arc<Level>, limit: Duration) -> (Verdict, f64) {
    let began = Instant::now();
    let verdict =
        Solver::new(&sim::Stage::new(pack, level)).verdict([], &mut Budget::until(&|| began.elapsed() > limit));
    (verdict, began.elapsed().as_secs_f64() * 1000.0)
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("median {:.1} ms, worst {:.1} ms", times.get(times.len() / 2).unwrap_or(&0.0), times.last().unwrap_or(&0.0))
}

/// A flat course of 200 by 16 cells, with low walls, 28 coins and 28 walkers.
fn course() -> Level {
    let row = |pattern: &str| pattern.repeat(29)[..200].to_owned() + "\n";
    let text = row(".......").repeat(10)
        + &row("...o...")
        + &row(".......").repeat(2)
        + "P"
        + &row("..#..E.")[1..199]
        + "G\n"
        + &row("#######").repeat(2);
    text_grid::draw("course", "Course", &text).unwrap_or_else(|_| Level::new("Empty", 1, 1))
}

/// Clones and steps states from all along a winning run.
fn throughput(pack: &Pack, name: &str, level: &Arc<Level>) {
    let stage = Stage::new(pack, level);
    let (Verdict::Beatable(proof), _) = solve(pack, level, Duration::from_secs(10)) else {
        return println!("{name}: not solved");
    };
    let mut states = Vec::new();
    play_out(&stage, proof.replay(), |state| {
        states.extend((state.outcome() == Outcome::Playing).then(|| state.clone()))
    });
    let inputs = [Buttons::RIGHT, Buttons::RIGHT | JUMP, Buttons::LEFT].map(|buttons| Input::of(buttons).alone());
    let began = Instant::now();
    let mut events = Vec::new();
    let count = 3_000_000;
    for (state, inputs) in states.iter().cycle().zip(inputs.iter().cycle()).take(count) {
        let mut copy = black_box(state).clone();
        events.clear();
        step(&stage, &mut copy, *inputs, &mut events);
        black_box(copy);
    }
    let foes = level.entities.of_kind(Kind::Walker).count();
    println!(
        "Clone and step, {name} ({foes} enemies): {:.2} million a second",
        count as f64 / began.elapsed().as_secs_f64() / 1e6
    );
}

fn published_layouts(pack: &Pack) {
    let Some(corpus) = std::env::var_os("FOOTHOLD_CORPUS") else {
        return println!("FOOTHOLD_CORPUS is not set, so the published layouts are left out");
    };
    let paths = disk::list(&Path::new(&corpus).join("text/vglc"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "txt"));
    let levels: Vec<_> = paths
        .filter_map(|path| Some(Arc::new(text_grid::read("", "", &disk::read(&path).ok()?).ok()?.level)))
        .collect();
    let results: Vec<_> = levels.iter().map(|level| solve(pack, level, Duration::from_secs(10))).collect();
    let beatable = results.iter().filter(|(verdict, _)| verdict.proof().is_some()).count();
    println!(
        "Published layouts: {beatable} of {} beatable, {}",
        results.len(),
        spread(results.iter().map(|(_, time)| *time).collect())
    );
    if let Some(level) = levels.first() {
        throughput(pack, "first published layout", level);
    }
}

fn generated(pack: &Pack, seeds: Range<u64>) {
    let mut decided = 0;
    let mut wrong = 0;
    let mut times = BTreeMap::<_, Vec<f64>>::new();
    for seed in seeds.clone() {
        let (family, is_broken, level) = generate::level(seed);
        let (verdict, time) = solve(pack, &Arc::new(level), Duration::from_secs(2));
        let is_decided = !matches!(verdict, Verdict::Unknown(_));
        let is_wrong = is_decided && verdict.failure().is_none() == is_broken;
        decided += u32::from(is_decided);
        wrong += u32::from(is_wrong);
        times.entry(family).or_default().push(time);
        if !is_decided || is_wrong {
            let failure = verdict.failure().map(|failure| (&failure.reason, failure.stopped));
            println!("  {family} {seed}{}: {} {failure:?}", if is_broken { ", broken" } else { "" }, verdict.name());
        }
    }
    println!("Generated levels {seeds:?}: {decided} decided within 2 s, {wrong} wrong");
    for (family, times) in times {
        println!("  {family}: {}", spread(times));
    }
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let first = *numbers.first().unwrap_or(&100_000);
    let count = *numbers.get(1).unwrap_or(&1_000);
    let pack = Pack::new("Benchmark", Genre::Platformer);
    let mut level = course();
    throughput(&pack, "200 by 16 course", &Arc::new(level.clone()));
    level.terrain.fill(CellRect { left: 190, top: 0, right: 191, bottom: 16 }, &Terrain::Solid.ground());
    let (verdict, time) = solve(&pack, &Arc::new(level), Duration::from_secs(10));
    println!("Walled-off 200 by 16 course: {} in {time:.1} ms", verdict.name());
    published_layouts(&pack);
    for project in bundled::pack_names().flat_map(bundled::pack) {
        let results: Vec<_> =
            project.pack.readable_levels().map(|level| solve(&project.pack, level, Duration::from_secs(10))).collect();
        let passed = results.iter().filter(|(verdict, _)| verdict.failure().is_none()).count();
        println!(
            "{}: {passed} of {} pass, {}",
            project.pack.title,
            results.len(),
            spread(results.iter().map(|(_, time)| *time).collect())
        );
    }
    generated(&pack, first..first + count);
    let peak = disk::read("/proc/self/status".as_ref()).ok().and_then(|status| {
        Some(String::from_utf8(status).ok()?.lines().find(|line| line.starts_with("VmHWM"))?.to_owned())
    });
    if let Some(peak) = peak {
        println!("Peak memory: {}", peak.trim_start_matches("VmHWM:").trim());
    }
}
