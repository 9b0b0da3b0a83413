use crate::random;
use crate::scene::Scene;
use foothold_runtime::sim::platformer::Space;
use foothold_runtime::sim::{Outcome, Proof, Replay, State, step};
use foothold_runtime::solver::{Budget, MarkKind, Solver, Verdict};
use foothold_shared::files;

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
        let (mut play, mut inputs) = (Scene(random::level(seed)).play(), random::inputs(seed));
        inputs.by_ref().take(400).for_each(|input| play.input(input));
        let mut twins = [play.state.clone(), files::from_ron::<State>("save", &files::to_ron(&play.state)).unwrap()];
        for input in inputs.take(400) {
            play.input(input);
            twins.iter_mut().for_each(|twin| step(&play.stage, twin, input.alone(), &mut Vec::new()));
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
        assert!(read == level && files::write_level(&read) == text && !files::has_comments(&text), "{text}");
    }
}

#[test]
fn he_never_gets_where_the_generous_model_says_he_cannot() {
    let (mut unbeatable, mut beatable) = (0, 0);
    for seed in random::seeds(500) {
        let stage = Scene(random::level(seed)).stage();
        let solver = Solver::new(&stage);
        let verdict = solver.verdict([], &mut Budget::of_steps(8_000));
        let marks = solver.marks(None, &mut Budget::of_steps(0));
        let out_of_reach: Vec<_> = marks
            .iter()
            .filter(|mark| mark.kind == MarkKind::OutOfReach)
            .filter_map(|mark| stage.thing_of(mark.entity?))
            .collect();
        let check = |state: &State| {
            assert!(
                solver.allows(state),
                "seed {seed}: he is at {:?} at tick {}",
                state.hero.feet.standing_cell(),
                state.tick()
            );
            assert!(
                !out_of_reach.iter().any(|thing| state.is_spent(thing.id)),
                "seed {seed}: he took what is out of reach"
            );
            assert!(
                state.outcome() != Outcome::Won || !matches!(verdict, Verdict::Unbeatable(_)),
                "seed {seed}: he won: {verdict:?}"
            );
        };
        random::inputs(seed).take(1_500).map(|input| input.alone()).collect::<Replay>().run(
            &stage,
            stage.start(),
            check,
        );
        solver.wander(&mut Budget::of_steps(25_000), check);
        if let Some(proof) = verdict.proof() {
            let stored = Proof::read("proof.ron", proof.to_text().as_bytes()).unwrap();
            assert_eq!(stored.replay().run(&stage, stage.start(), check).checksum(), proof.checksum());
        }
        (unbeatable, beatable) = (
            unbeatable + i32::from(matches!(verdict, Verdict::Unbeatable(_))),
            beatable + i32::from(verdict.proof().is_some()),
        );
    }
    assert!(
        unbeatable > 40 && beatable > 40,
        "the levels are too one-sided to test anything: {unbeatable} and {beatable}"
    );
}
