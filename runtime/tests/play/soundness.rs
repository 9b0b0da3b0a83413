//! Odd things that real play can do, which the solver must allow for, and levels that must not make it slow.

use crate::scene::*;
use foothold_runtime::sim::platformer::buttons::{DASH, HEAVY, LIGHT};
use foothold_runtime::sim::platformer::{EventKind, Shooter};
use foothold_runtime::sim::{Aim, Buttons, Fx, Input, platformer};
use foothold_runtime::solver::platformer::Solver;
use foothold_runtime::solver::{Budget, MarkKind};
use foothold_shared::kinds::{
    KeyColour, block, door, flyer, platform, route, slime, spawner, switch, trampoline, walker,
};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Entity, EntityId, Genre, Kind, Milli, Pack, Point, Size, Terrain, Variant};
use std::sync::Arc;

fn verdict(level: &Scene) -> &'static str {
    Solver::new(&level.stage()).verdict([], &mut Budget::of_steps(100_000)).name()
}

fn traps(level: &Scene) -> usize {
    let marks = Solver::new(&level.stage()).marks(None, &mut Budget::of_steps(100_000));
    marks.iter().filter(|mark| mark.kind == MarkKind::Trap).count()
}

/// Plays on with the buttons that `choose` gives for each tick, and holds every state against the model's outlook from here.
#[track_caller]
fn audit(play: &mut Play, ticks: u32, choose: impl Fn(u32) -> Buttons) {
    let stage = play.stage.clone();
    let solver = Solver::new(&stage);
    let outlook = solver.outlook(&play.state, &mut Budget::of_steps(u64::MAX)).unwrap();
    for tick in 0..ticks {
        assert_eq!(outlook.contradiction(&play.hold(choose(tick), 1).state), None, "at tick {tick}");
    }
}

#[test]
fn a_flyer_can_be_shot_where_its_path_leaves_the_level() {
    let level = scene(
        "..........###### ..........#..... ..........#..... ..........###### . . . .G...........P.. ################",
    )
    .with(entity(Kind::Flyer, 13, 2).with(&route::PATH, [Point::new(128, 0)].into()).with(&flyer::HEALTH, 1))
    .rule(&rules::DEFEAT_ENEMIES, true);
    let mut play = level.play();
    for tick in 0..600 {
        play.input(Input { buttons: LIGHT, aim: Some(Aim(220 + (tick / 12 % 8) as u8)) });
    }
    play.until(LEFT, Play::has_won);
    assert_ne!(verdict(&level), "unbeatable");
}

#[test]
fn a_fast_step_beside_a_slope_lifts_him_onto_a_wall() {
    let level = scene(". . .................G ...........####### ..P......./####### ##################")
        .rule(&rules::JUMP, false)
        .rule(&rules::WALK_SPEED, Milli::of(135.0))
        .rule(&rules::SPEED_UP, Milli(0));
    let mut play = level.play();
    audit(&mut play, 30, |_| RIGHT);
    assert!(play.has_won());
    assert_eq!(verdict(&level), "beatable");
}

#[test]
fn a_dash_that_spikes_cut_short_keeps_its_speed() {
    let level = scene(&format!("{} .P^ ### {} {}", ". ".repeat(8), ". ".repeat(20), ".".repeat(90)))
        .rule(&rules::DASH, true)
        .rule(&rules::SPRINT, false)
        .rule(&rules::SPEED_UP, Milli::of(3.0));
    let mut play = level.play();
    audit(&mut play, 90, |tick| RIGHT | DASH | if tick < 2 || tick == 30 { NOTHING } else { JUMP });
    assert!(play.x() > 25.0, "{}", play.x());
}

#[test]
fn lips_that_he_steps_over_while_rising_add_to_a_bounce() {
    let spring = entity(Kind::Trampoline, 1, 40).with(&trampoline::LEAST, Milli::of(10.0));
    let level = scene(&format!("{} .P {}", ". ".repeat(38), ". ".repeat(2) + &"#".repeat(30)))
        .with(spring)
        .rule(&rules::JUMP, false)
        .rule(&rules::SPEED_UP, Milli(0));
    let mut play = level.play();
    play.until(NOTHING, |play| play.count(EventKind::Bounce) > 0);
    let plain_top = play.clone().hold(RIGHT, 60).highest;
    // Each block is put just in his way, as high as he can step.
    let mut stairs = level;
    let launch = play.state.tick();
    for tick in 2..30 {
        let feet = stairs.play().hold(NOTHING, launch).hold(RIGHT, tick).state.hero.feet.point();
        let tread = Entity::new(Kind::Block, feet + Point::new(8, 0)).with(&block::WIDTH, 2).with(&block::HEIGHT, 2);
        stairs = stairs.with(tread);
    }
    let mut play = stairs.play();
    audit(&mut play, launch + 60, |tick| if tick < launch { NOTHING } else { RIGHT });
    assert!(play.highest < plain_top - 2.0, "{} against {plain_top}", play.highest);
}

#[test]
fn a_pit_where_the_goal_can_be_met_is_no_trap() {
    let pit = || {
        scene(&format!("{} .P........... ####...###### {} #############", ". ".repeat(9), "####...###### ".repeat(9)))
            .rule(&rules::REACH_PORTAL, false)
    };
    let coins = || pit().with(entity(Kind::Coin, 0, 9)).rule(&rules::TAKE_COINS, 1);
    assert_eq!(traps(&coins()), 1);
    assert_eq!(traps(&coins().with(entity(Kind::Coin, 5, 19))), 0);
    assert_eq!(traps(&coins().with(entity(Kind::Spawner, 5, 19).with(&spawner::WIDTH, 32))), 0);
    assert_eq!(traps(&pit().with(entity(Kind::Fragment, 5, 19)).rule(&rules::TAKE_FRAGMENTS, true)), 0);
    let hovering = entity(Kind::Flyer, 5, 6).with(&route::PATH, [].into());
    assert_eq!(traps(&pit().with(hovering).rule(&rules::DEFEAT_ENEMIES, true)), 0, "he can shoot it from below");
}

#[test]
fn the_model_starts_from_the_keys_that_he_holds_and_the_doors_that_he_has_opened() {
    // Once he has dropped, the key's place is out of reach.
    let level =
        scene(&format!("######### Pk....... ##.###### {} ...D..... ...D....G #########", "##.###### ".repeat(9)));
    let mut play = level.play();
    play.until(RIGHT, |play| play.x() > 2.4);
    play.until(NOTHING, |play| play.y() > 13.9);
    assert_eq!(play.state.keys[KeyColour::Gold], 1);
    audit(&mut play, 20, |_| RIGHT);
    assert_eq!(play.state.keys[KeyColour::Gold], 0);
    audit(play.hold(LEFT, 40), 90, |_| RIGHT);
    assert!(play.has_won());
}

#[test]
fn every_enemy_of_a_crowd_wakes() {
    let mut level = scene("......... ######### ......... ......... P.......G #########")
        .with(Entity { id: EntityId(u32::MAX), ..entity(Kind::Walker, 4, 4).with(&walker::RANGE, Milli(0)) })
        .rule(&rules::JUMP, false)
        .rule(&rules::GUNS, false)
        .rule(&rules::SAFETY, Milli(0))
        .rule(&rules::HEALTH, 1);
    for _ in 0..600 {
        level = level.with(entity(Kind::Walker, 4, 0));
    }
    let mut play = level.play();
    assert_eq!(play.state.actors.len(), 601);
    assert!(!play.hold(RIGHT, 300).has_won());
    assert_ne!(Solver::new(&play.stage).verdict([], &mut Budget::of_steps(5_000)).name(), "beatable");
}

#[test]
fn his_guns_fire_however_many_shots_are_in_the_air() {
    let mut level = field(12);
    for _ in 0..400 {
        level = level.with(entity(Kind::Slime, 8, 10).with(&slime::SHOT_SPEED, Milli::of(1.0)));
    }
    let mut play = level.play();
    assert_eq!(play.hold(NOTHING, 40).state.shots.len(), 400);
    assert!(play.hold(HEAVY, 1).state.shots.iter().any(|shot| shot.shooter == Shooter::Heavy));
}

/// The steps that it takes to build the model.
fn model_cost(level: &Scene) -> u64 {
    let stage = level.stage();
    let mut budget = Budget::of_steps(u64::MAX);
    assert!(Solver::new(&stage).outlook(&stage.start(), &mut budget).is_some());
    budget.spent()
}

fn hall(side: i32) -> Scene {
    let rows = format!("{} P {}", ". ".repeat(side as usize - 2), "#".repeat(side as usize));
    scene(&rows).with(entity(Kind::Portal, side - 1, side - 2))
}

/// A corridor in which each switch opens the door after it.
fn chain(doors: i32) -> Scene {
    let wall = "#".repeat(doors as usize * 4 + 4);
    let mut level = scene(&format!("{wall} . . P {wall}")).with(entity(Kind::Portal, doors * 4 + 3, 3));
    for number in 0..doors {
        let id = EntityId(number as u32 + 1);
        level = level
            .with(Entity { id, ..entity(Kind::Door, number * 4 + 4, 3) })
            .with(entity(Kind::Switch, number * 4 + 2, 3).with(&switch::WORKS, [id.into()].into()));
    }
    level
}

#[test]
fn the_model_of_a_chain_ten_times_as_long_costs_about_ten_times_as_much() {
    let (short, long) = (model_cost(&chain(200)), model_cost(&chain(2_000)));
    assert!(long < short * 12, "{short} and {long}");
    assert_eq!(Solver::new(&chain(200).stage()).verdict([], &mut Budget::of_steps(2_000_000)).name(), "beatable");
}

#[test]
fn each_of_a_heap_of_large_things_costs_the_model_far_less_than_its_area() {
    let large = [
        entity(Kind::Door, 150, 290).with(&door::WIDTH, 4_000).with(&door::HEIGHT, 4_000),
        entity(Kind::Block, 150, 290).with(&block::WIDTH, 4_000).with(&block::HEIGHT, 4_000),
        entity(Kind::MovingPlatform, 150, 290)
            .with(&platform::WIDTH, 4_000)
            .with(&route::PATH, [Point::new(0, -4_000)].into()),
    ];
    for thing in large {
        let heap =
            |count| (0..count).fold(hall(300).rule(&rules::WALL_JUMP, true), |level, _| level.with(thing.clone()));
        // Each covers 62,500 cells, and a step pays for 16.
        let cells_for_each = (model_cost(&heap(1_000)) - model_cost(&heap(500))) * 16 / 500;
        assert!(cells_for_each < 62_500 / 10, "{:?}: {cells_for_each}", thing.kind);
    }
}

#[test]
fn movers_past_the_model_s_credit_still_carry_him_in_it() {
    let idle = entity(Kind::MovingPlatform, 80, 50)
        .with(&platform::WIDTH, 500)
        .with(&route::PATH, [Point::new(0, -750)].into());
    let lift = entity(Kind::MovingPlatform, 1, 98)
        .with(&route::PATH, [Point::new(0, -1_500)].into())
        .with(&platform::WIDTH, 400);
    let heap = (1..300).fold(hall(100), |level, number| level.with(Entity { id: EntityId(number), ..idle.clone() }));
    let mut play = heap.with(Entity { id: EntityId(u32::MAX), ..lift }).rule(&rules::GUNS, false).play();
    audit(&mut play, 1_500, |tick| if tick < 10 { JUMP } else { NOTHING });
    assert!(play.y() < 40.0, "{}", play.y());
}

#[test]
fn building_the_model_stops_when_the_budget_does() {
    let level = hall(1_000).paint(Terrain::Solid, 500..501, 0..1_000);
    assert_eq!(Solver::new(&level.stage()).verdict([], &mut Budget::of_steps(u64::MAX)).name(), "unbeatable");
    let mut budget = Budget::of_steps(1_000);
    assert_eq!(Solver::new(&level.stage()).verdict([], &mut budget).name(), "unknown");
    assert!(budget.spent() < 1_200, "{}", budget.spent());
}

#[test]
fn a_fast_climb_carries_him_past_a_ladder_s_top_where_that_is_roofed() {
    let level = scene(". . . . . . . . . . . . #.. H.. H.. HP. ###")
        .rule(&rules::CLIMB_SPEED, Milli::of(60.0))
        .rule(&rules::BODY_WIDTH, 4)
        .rule(&rules::BODY_HEIGHT, 4)
        .rule(&rules::DOUBLE_JUMP, false);
    let mut highest = f32::MAX;
    for (wait, ladder) in (0..12).flat_map(|wait| (1..5).map(move |ladder| (wait, ladder))) {
        let mut play = level.play();
        play.until(LEFT, |play| play.x() < 0.9);
        play.hold(NOTHING, wait);
        let up = |tick: u32| if tick + 1 < ladder { Buttons::UP } else { Buttons::UP | RIGHT };
        audit(&mut play, 60, |tick| if tick < ladder { up(tick) } else { RIGHT | JUMP });
        highest = highest.min(play.highest);
    }
    assert!(highest < 10.0, "{highest}");
}

#[test]
fn stepping_down_onto_a_ladder_can_duck_him_onto_the_wall_beside_its_top() {
    let level = scene(". . G... ###. ###H ###H ###P ####").paint(Terrain::Ladder, 3..4, 6..7).rule(&rules::JUMP, false);
    let mut play = level.play();
    play.hold(Buttons::UP, 90).hold(LEFT, 20);
    assert_eq!(play.y(), 4.0, "the wall is a tile too high to walk onto");
    audit(&mut play, 90, |tick| if tick == 0 { LEFT | Buttons::DOWN } else { LEFT });
    assert!(play.has_won());
    assert_ne!(verdict(&level), "unbeatable");
}

#[test]
fn a_tall_enemy_can_walk_on_a_platform_far_below_the_level() {
    let mut pack = Pack::new("Test", Genre::Platformer);
    let size = Some(Size::new(8, 128));
    let tall =
        Variant { name: "Tall".into(), kind: Kind::Walker, sprite: String::new(), size, props: Default::default() };
    pack.variants = vec![tall].into();
    let level = scene("P........ #........")
        .with(entity(Kind::MovingPlatform, 5, 8).with(&route::PATH, [Point::new(0, 1)].into()))
        .with(Entity { variant: Some("Tall".into()), ..entity(Kind::Walker, 5, 7) });
    let stage = Arc::new(platformer::Stage::new(&pack, &level.0.clone().into()));
    let mut play = Play { state: stage.start(), stage, ..level.play() };
    audit(&mut play, 200, |_| NOTHING);
    assert_eq!(play.state.actors.len(), 1, "it has not fallen out");
}

#[test]
fn no_way_of_holding_jump_falls_slower_than_the_solver_s_gravity() {
    for (height, time) in [(3.4, 0.36), (20.0, 0.15), (0.5, 1.5)] {
        let stage =
            field(3).rule(&rules::JUMP_HEIGHT, Milli::of(height)).rule(&rules::TIME_TO_APEX, Milli::of(time)).stage();
        let tuning = &stage.tuning;
        let mut least_after_any_greater = tuning.fall;
        for speed in (-tuning.gravity.0 * 7..=tuning.fall.0).rev().map(Fx) {
            let ways =
                [(true, false), (false, false), (false, true)].map(|(held, cut)| tuning.fall_after(speed, held, cut));
            least_after_any_greater = ways.into_iter().fold(least_after_any_greater, Ord::min);
            assert_eq!(tuning.slowest_fall_after(speed), least_after_any_greater, "{speed:?}");
        }
    }
}
