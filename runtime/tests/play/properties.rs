use crate::random;
use crate::scene::{Scene, scene};
use foothold_runtime::sim::platformer::buttons::{DASH, JUMP, SPRINT};
use foothold_runtime::sim::platformer::{Space, State, step};
use foothold_runtime::sim::{Buttons, Fx, Outcome};
use foothold_runtime::solver::Budget;
use foothold_runtime::solver::platformer::Solver;
use foothold_shared::{Terrain, files};

#[test]
fn he_never_ends_up_inside_a_wall() {
    let mut played = 0;
    for seed in random::seeds(400) {
        let mut play = Scene(random::level(seed)).play();
        for input in random::inputs(seed).take(if play.state.outcome() == Outcome::Playing { 1_500 } else { 0 }) {
            play.input(input);
            let area = play.state.hero.area(&play.stage.tuning);
            assert!(
                Space::of_terrain(&play.stage, Some(&play.state)).is_free(area),
                "seed {seed}, tick {}",
                play.state.tick()
            );
        }
        played += play.state.tick();
    }
    assert!(played > 300_000, "only {played} ticks were played");
}

#[test]
fn a_state_that_is_cloned_or_saved_mid_run_continues_identically() {
    for seed in random::seeds(120) {
        let mut play = Scene(random::level(seed)).play();
        let mut inputs = random::inputs(seed);
        for input in inputs.by_ref().take(400) {
            play.input(input);
        }
        let mut twins = [play.state.clone(), files::from_ron::<State>("save", &files::to_ron(&play.state)).unwrap()];
        for input in inputs.take(400) {
            play.input(input);
            for twin in &mut twins {
                step(&play.stage, twin, input.alone(), &mut Vec::new());
            }
        }
        assert!(
            twins.iter().all(|twin| *twin == play.state && twin.checksum() == play.state.checksum()),
            "seed {seed}"
        );
    }
}

#[test]
fn saving_and_loading_a_level_changes_nothing() {
    for level in random::seeds(300).map(random::level) {
        let text = files::write_level(&level);
        let read = files::read_level("level.ron", "level", text.as_bytes()).unwrap().level;
        assert_eq!(read, level, "{text}");
        assert_eq!(files::write_level(&read), text, "{text}");
        assert!(!files::has_comments(&text), "{text}");
    }
}

/// Random play never makes the very longest jump, so that is searched for here: from the last tick of grace, with the
/// double jump and the dash at every time.
#[test]
fn the_longest_jump_under_any_rules_stays_inside_the_generous_model() {
    let cliff = scene(&format!("{} ...P {} {}", ". ".repeat(29), ". ".repeat(29), ".".repeat(160)));
    for seed in random::seeds(40) {
        let mut level = cliff.clone().paint(Terrain::Solid, 0..20, 30..31);
        level.0.rules = if seed == 0 { Default::default() } else { random::level(seed).rules };
        let mut edge = level.play();
        let stage = edge.stage.clone();
        let run = Buttons::RIGHT | SPRINT;
        let solver = Solver::new(&stage);
        let outlook = solver.outlook(&stage.start(), &mut Budget::of_steps(u64::MAX)).unwrap();
        let has_left = (0..600).any(|_| edge.hold(run, 1).state.hero.grace <= 2 && !edge.state.hero.is_grounded());
        for (second, dash) in
            (2..120).step_by(3).flat_map(|second| [(second, second / 2), (second, second + 16)]).filter(|_| has_left)
        {
            let mut play = edge.clone();
            for tick in 0..240 {
                let jump = if tick + 1 == second { Buttons::empty() } else { JUMP };
                play.hold(run | jump | if tick == dash { DASH } else { Buttons::empty() }, 1);
                // A floor under his leading edge would catch him, so the model must get as far as that.
                let mut toe = play.state.clone();
                toe.hero.feet.x += stage.tuning.body.x.min(Fx::TILE) / 2 - Fx::HAIR;
                assert!(outlook.allows_his_place(&play.state), "seed {seed}, second jump at {second}, tick {tick}");
                assert!(outlook.allows_his_place(&toe), "seed {seed}, second jump at {second}, tick {tick}");
            }
        }
    }
}
