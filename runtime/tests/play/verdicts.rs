use crate::generate;
use crate::scene::*;
use foothold_runtime::game::Proof;
use foothold_runtime::game::Rooms;
use foothold_runtime::sim::Simulation;
use foothold_runtime::sim::platformer::Stage;
use foothold_runtime::solver::arcs::{self, Jump};
use foothold_runtime::solver::platformer::Solver;
use foothold_runtime::solver::{self, Budget, MarkKind, Verdict};
use foothold_runtime::{bundled, sim};
use foothold_shared::files::text_grid;
use foothold_shared::kinds::{route, switch};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, Entity, EntityId, Kind, Milli, PackPath, Point, Terrain, disk};
use std::path::PathBuf;
use strum::VariantArray;

fn solve(stage: &Stage) -> Verdict {
    Solver::new(stage).verdict([], &mut Budget::of_steps(12_000_000))
}

fn reason(level: &Scene) -> String {
    match solve(&level.stage()) {
        Verdict::Unbeatable(failure) => failure.reason,
        other => other.name().into(),
    }
}

fn key_in_a_pit() -> Scene {
    scene(&format!(
        "############### ............D.. P...........D.G {} ####.k.######## ###############",
        "####...######## ".repeat(9)
    ))
}

fn to_portal(columns: i32) -> Scene {
    field(columns as usize).with(entity(Kind::Portal, columns - 2, 10))
}

#[test]
fn it_finds_the_way_through_each_sort_of_obstacle() {
    let pit = || to_portal(50).paint(Terrain::Empty, 6..40, 11..12);
    let ferry = Entity {
        id: EntityId(1),
        ..entity(Kind::MovingPlatform, 8, 10).with(&route::PATH, [Point::new(460, 0)].into()).with(&route::PHASE, 40)
    };
    let cliff = || field(12).paint(Terrain::Solid, 6..12, 2..11).with(entity(Kind::Portal, 10, 1));
    let levels = [
        ("left and up", scene("G....... ###..... . . ....##.. . . .......P ########")),
        (
            "a dead end",
            scene(".........#.. ..######.#.. .......#.#.. P......#...G ############").paint(
                Terrain::Solid,
                9..10,
                0..2,
            ),
        ),
        ("a crawl", scene("..#######.. ..#######.. P.........G ###########").rule(&rules::JUMP, false)),
        ("a ladder", cliff().paint(Terrain::Ladder, 5..6, 2..11)),
        ("a trampoline", cliff().with(entity(Kind::Trampoline, 4, 10))),
        ("wall jumps", cliff().rule(&rules::WALL_JUMP, true)),
        ("waiting for a mover", pit().with(ferry.clone())),
        (
            "a switch for the mover",
            pit().with(ferry).with(entity(Kind::Switch, 0, 7).with(&switch::WORKS, [EntityId(1).into()].into())),
        ),
        ("a key behind him", scene("######### ......D.. k..P..D.G #########")),
        ("the right door of two", scene("############# ..D.......D.. G.D.....PkD.. #############")),
        ("dying to bring back a key", key_in_a_pit().paint(Terrain::Spikes, 4..5, 12..13)),
        ("the widest gap", to_portal(40).paint(Terrain::Empty, 10..27, 11..12)),
        ("shooting through", scene("######### ......... P.......G #########").paint(Terrain::Breakable, 3..6, 1..3)),
        (
            "every enemy",
            to_portal(40)
                .with(entity(Kind::Bunny, 12, 10))
                .with(entity(Kind::Flyer, 20, 1))
                .rule(&rules::DEFEAT_ENEMIES, true),
        ),
        (
            "stomping them all",
            to_portal(30)
                .with(entity(Kind::Walker, 12, 10))
                .rule(&rules::DEFEAT_ENEMIES, true)
                .rule(&rules::GUNS, false),
        ),
        (
            "coins from an enemy",
            to_portal(30).with(entity(Kind::Slime, 12, 10)).with(entity(Kind::Coin, 4, 6)).rule(&rules::TAKE_COINS, 2),
        ),
        (
            "the far coin before the drop",
            scene(&format!("o.......P... ##########.. {} ...G......o. ############", ". ".repeat(9)))
                .rule(&rules::TAKE_COINS, 2),
        ),
        ("a tight time limit", to_portal(100).rule(&rules::TIME_LIMIT, Milli::of(8.5))),
        (
            "staying alive",
            to_portal(40)
                .paint(Terrain::Spikes, 5..12, 10..11)
                .paint(Terrain::Spikes, 15..23, 10..11)
                .rule(&rules::HEALTH, 1)
                .rule(&rules::RESPAWN, false),
        ),
    ];
    for (name, level) in &levels {
        assert_eq!(reason(level), "beatable", "{name}");
    }
}

#[test]
fn an_unbeatable_level_says_what_is_cut_off() {
    let sealed = |kind| {
        to_portal(20).paint(Terrain::Solid, 8..13, 2..7).paint(Terrain::Empty, 9..12, 3..6).with(entity(kind, 10, 5))
    };
    let levels = [
        (scene(".....### P....#G# ########"), "the portal is walled off"),
        (
            field(12).paint(Terrain::Solid, 6..12, 4..11).with(entity(Kind::Portal, 10, 3)),
            "nothing reaches the portal's ledge",
        ),
        (to_portal(40).paint(Terrain::Empty, 5..30, 11..12), "nothing reaches the portal's ledge"),
        (
            to_portal(30)
                .paint(Terrain::Empty, 5..15, 11..12)
                .rule(&rules::DOUBLE_JUMP, false)
                .rule(&rules::SPRINT, false),
            "nothing reaches the portal's ledge",
        ),
        (scene("####### ..D.... P.D.k.G #######"), "the gold key is behind its own door"),
        (scene("####### ..D.... P.D...G #######"), "there is no gold key for the door"),
        (scene("######## ..D..D.. PkD..D.G ########"), "there are too few gold keys for the doors on the way"),
        (sealed(Kind::Slime).rule(&rules::DEFEAT_ENEMIES, true), "nothing reaches the slime at 10, 5"),
        (sealed(Kind::Fragment).rule(&rules::TAKE_FRAGMENTS, true), "nothing reaches the fragment at 10, 5"),
        (
            sealed(Kind::Coin).rule(&rules::TAKE_COINS, 1),
            "the goal asks for 1 of the coins, but at most 0 can be taken",
        ),
        (
            to_portal(200).rule(&rules::TIME_LIMIT, Milli::of(5.0)),
            "the portal is over 11 s away, which is more than the time limit",
        ),
        (
            to_portal(20).with(entity(Kind::Bunny, 9, 10)).rule(&rules::DEFEAT_ENEMIES, true).rule(&rules::GUNS, false),
            "without guns, nothing can defeat a bunny",
        ),
        (key_in_a_pit(), "there is no way back from the key"),
        (to_portal(40).paint(Terrain::Empty, 5..25, 11..12), "nothing reaches the portal's ledge"),
        (field(9), "the level has no portal"),
        (field(9).rule(&rules::REACH_PORTAL, false), "no_goal"),
    ];
    for (level, expected) in &levels {
        assert_eq!(reason(level), *expected);
    }
}

#[test]
fn a_spent_budget_gives_unknown_and_the_same_steps_give_the_same_answer() {
    let stage = Scene(generate::level(5).2).stage();
    let within = |steps| Solver::new(&stage).verdict([], &mut Budget::of_steps(steps));
    assert!(matches!(within(50), Verdict::Unknown(_)));
    assert_eq!(within(5_000_000).proof().unwrap(), within(9_000_000).proof().unwrap());
}

#[test]
fn marks_show_items_out_of_reach_dead_checkpoints_and_traps() {
    let level =
        scene(&format!("{} P...........G ####...###### {} #############", ". ".repeat(9), "####...###### ".repeat(8)));
    let marks = |level: Scene| {
        Solver::new(&level.stage())
            .marks(None, &mut Budget::of_steps(200_000))
            .into_iter()
            .map(|mark| (mark.kind, mark.to_problem().at.unwrap()))
            .collect::<Vec<_>>()
    };
    let mut found = marks(level.clone().with(entity(Kind::Coin, 1, 0)).with(entity(Kind::Coin, 1, 5)).with(entity(
        Kind::Checkpoint,
        5,
        18,
    )));
    found.sort_by_key(|(kind, _)| *kind as u8);
    assert_eq!(
        found,
        [
            (MarkKind::OutOfReach, Cell::new(1, 0)),
            (MarkKind::DeadCheckpoint, Cell::new(5, 18)),
            (MarkKind::Trap, Cell::new(5, 18))
        ]
    );
    assert_eq!(marks(level.paint(Terrain::Spikes, 4..5, 18..19)), [], "a pit that he can die in is no trap");
}

#[test]
fn jump_arcs_land_where_real_jumps_do() {
    let stage = field(40).stage();
    let at = stage.whereabouts(&stage.begin(0, None));
    let arcs = arcs::from(&Rooms::around(&stage), at, Cell::new(1, 6).feet(), 1);
    assert_eq!(
        arcs.iter().map(|arc| (arc.jump, arc.lands)).collect::<Vec<_>>(),
        Jump::VARIANTS.iter().map(|jump| (*jump, true)).collect::<Vec<_>>()
    );
    assert!(arcs.is_sorted_by_key(|arc| arc.path.last().unwrap().x));
    let mut play = field(40).play();
    let from = play.hold(RIGHT, 10).state.hero.feet;
    play.land(RIGHT | JUMP);
    assert_eq!(play.state.hero.feet - from, *arcs[1].path.last().unwrap() - arcs[1].path[0]);
}

#[test]
fn generated_levels_get_the_verdict_that_they_were_built_for() {
    for seed in 0..45 {
        let (family, is_broken, level) = generate::level(seed);
        assert_eq!(
            solve(&Scene(level).stage()).name(),
            if is_broken { "unbeatable" } else { "beatable" },
            "{family} {seed}"
        );
    }
}

#[test]
fn every_bundled_level_is_solved_afresh_and_its_stored_proof_gives_its_checksum() {
    let mut counts = Vec::new();
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        for slot in project.pack.levels.iter().filter(|slot| !project.pack.is_endless(slot.level().unwrap())) {
            let stage = sim::Stage::new(&project.pack, slot.level().unwrap());
            let verdict = solver::Solver::new(&stage).verdict([], &mut Budget::of_steps(12_000_000));
            assert_eq!(verdict.name(), "beatable", "{}", slot.stem);
            let stored =
                Proof::read(project.pack.genre, "proof", &project.files[&PackPath::proof(&slot.stem)]).unwrap();
            assert_eq!(Proof::of(&stage, stored.replay()), Some(stored), "{}", slot.stem);
        }
        counts.push(project.pack.levels.len());
    }
    assert_eq!(counts, [6, 10, 11, 4, 6]);
}

#[test]
#[ignore = "needs FOOTHOLD_CORPUS"]
fn the_published_layouts_of_the_corpus_are_beatable() {
    let corpus = PathBuf::from(std::env::var_os("FOOTHOLD_CORPUS").expect("FOOTHOLD_CORPUS is not set"));
    let paths: Vec<_> = disk::list(&corpus.join("text/vglc"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "txt"))
        .collect();
    assert_eq!(paths.len(), 7);
    for path in paths {
        let level = text_grid::read("layout", "Layout", &disk::read(&path).unwrap()).unwrap().level;
        assert_eq!(reason(&Scene(level)), "beatable", "{}", path.display());
    }
}
