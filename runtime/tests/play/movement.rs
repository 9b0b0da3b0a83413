use crate::scene::*;
use foothold_runtime::sim::platformer::buttons::{DASH, SPRINT};
use foothold_runtime::sim::platformer::{EventKind, Stance, Tuning};
use foothold_runtime::sim::{Buttons, Fx};
use foothold_shared::kinds::route;
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Kind, Milli, Point, Terrain};

/// Whether he gets onto a wall of this height from beside it, with the second jump at any tick or never.
fn clears_wall(height: i32, may_double_jump: bool) -> bool {
    let wall = field(12).paint(Terrain::Solid, 2..12, 11 - height..11);
    let second_jumps = if may_double_jump { 5..45 } else { 200..201 };
    second_jumps.into_iter().any(|tick| {
        wall.play().hold(RIGHT | JUMP, tick).hold(RIGHT, 1).hold(RIGHT | JUMP, if may_double_jump { 90 } else { 0 }).x()
            > 2.5
    })
}

#[test]
fn a_held_jump_clears_three_tiles_and_not_four() {
    assert!(clears_wall(3, false));
    assert!(!clears_wall(4, false));
}

#[test]
fn with_the_double_jump_he_clears_five_tiles_and_not_six() {
    assert!(clears_wall(5, true));
    assert!(!clears_wall(6, true));
}

#[test]
fn there_is_only_one_double_jump_and_the_rules_can_forbid_it() {
    for (allowed, expected) in [(true, 1), (false, 0)] {
        let mut play = field(9).rule(&rules::DOUBLE_JUMP, allowed).play();
        play.hold(JUMP, 18).hold(NOTHING, 1).hold(JUMP, 16).hold(NOTHING, 1).hold(JUMP, 5);
        assert_eq!(play.count(EventKind::DoubleJump), expected);
    }
}

#[test]
fn a_jump_at_a_walk_clears_a_gap_of_four_tiles() {
    let mut play = field(20).paint(Terrain::Empty, 6..10, 11..12).play();
    play.until(RIGHT, |play| play.x() > 5.4);
    play.land(RIGHT | JUMP);
    assert!(play.x() > 10.0);
    assert!(play.state.hero.is_alive());
}

#[test]
fn a_tap_gives_about_one_tile() {
    for ticks in 1..=3 {
        assert_near(11.0 - field(9).play().hold(JUMP, ticks).hold(NOTHING, 40).highest, 1.1, 0.35);
    }
}

#[test]
fn jump_height_and_time_to_apex_are_what_the_designer_asks() {
    for (height, seconds) in [(3.4, 0.36), (2.0, 0.25), (8.0, 0.9)] {
        let mut play =
            field(9).rule(&rules::JUMP_HEIGHT, Milli::of(height)).rule(&rules::TIME_TO_APEX, Milli::of(seconds)).play();
        let ticks = play.until(JUMP, |play| play.state.hero.velocity.y >= Fx::ZERO);
        assert_near(11.0 - play.highest, height as f32, 0.1);
        assert_near(ticks as f32 / 60.0, seconds as f32, 0.04);
    }
}

#[test]
fn he_walks_at_8_and_sprints_at_12_within_6_ticks() {
    for (buttons, speed) in [(RIGHT, 8.0), (RIGHT | SPRINT, 12.0)] {
        let mut play = field(60).play();
        assert!(play.hold(buttons, 5).speed() < speed);
        assert_eq!(play.hold(buttons, 1).speed(), speed);
        let from = play.x();
        assert_near(play.hold(buttons, 60).x() - from, speed, 0.01);
    }
}

#[test]
fn a_sprint_lasts_15_seconds_and_rest_brings_it_back() {
    let mut play = field(400).play();
    assert_eq!(play.until(RIGHT | SPRINT, |play| play.state.hero.stamina == 0), 900);
    assert_eq!(play.hold(RIGHT | SPRINT, 20).speed(), 8.0);
    assert_eq!(play.hold(NOTHING, 360).state.hero.stamina, Tuning::FULL_STAMINA);
    assert_eq!(play.hold(RIGHT | SPRINT, 6).speed(), 12.0);
}

#[test]
fn his_body_is_under_one_tile_by_two_and_crawls_through_one() {
    let mut play = scene("...###... ...###... .P....... #########").play();
    let body = play.stage.tuning.body;
    assert!(body.x < Fx::TILE);
    assert!(Fx::TILE < body.y);
    assert!(body.y < Fx::TILE * 2);
    assert!(play.hold(RIGHT, 60).x() < 3.0);
    assert_eq!(
        play.hold(RIGHT | DOWN, 25).hold(NOTHING, 5).state.hero.stance,
        Stance::Crouched,
        "there is no room to stand"
    );
    assert!(play.hold(RIGHT, 90).x() > 7.0);
    assert_eq!(play.state.hero.stance, Stance::Upright);
}

#[test]
fn a_start_under_a_low_ceiling_begins_crouched() {
    assert_eq!(scene("### .P. ###").play().state.hero.stance, Stance::Crouched);
}

#[test]
fn he_can_jump_for_6_ticks_after_leaving_a_ledge() {
    for (late, jumps) in [(6, 1), (7, 0)] {
        let mut play = field(20).paint(Terrain::Empty, 4..20, 11..12).rule(&rules::DOUBLE_JUMP, false).play();
        play.until(RIGHT, |play| !play.state.hero.is_grounded());
        assert_eq!(play.hold(RIGHT, late - 1).hold(RIGHT | JUMP, 1).count(EventKind::Jump), jumps, "{late} ticks late");
    }
}

#[test]
fn a_jump_pressed_5_ticks_early_is_kept() {
    let drop = scene(".P . . . . ###").rule(&rules::DOUBLE_JUMP, false);
    let falling = drop.play().land(NOTHING);
    for (early, jumps) in [(5, 1), (6, 0)] {
        assert_eq!(
            drop.play().hold(NOTHING, falling - early).hold(JUMP, 12).count(EventKind::Jump),
            jumps,
            "{early} ticks early"
        );
    }
}

#[test]
fn gravity_is_lighter_at_the_apex_while_jump_is_held() {
    let mut held = field(9).play();
    held.until(JUMP, |play| play.state.hero.velocity.y >= Fx::ZERO);
    assert!(held.clone().hold(NOTHING, 6).y() > held.hold(JUMP, 6).y());
}

#[test]
fn a_jump_is_nudged_round_a_corner_by_up_to_4_pixels() {
    for (overlap, passes) in [(4, true), (5, false)] {
        let mut play = field(9).paint(Terrain::Solid, 2..9, 7..8).play();
        play.state.hero.feet.x = Fx::pixels(32 - 6 + overlap);
        assert_eq!(play.hold(JUMP, 30).highest < 9.0, passes);
    }
}

#[test]
fn a_movers_speed_is_added_to_a_jump() {
    let ride = |to: Point| {
        let mover = entity(Kind::MovingPlatform, 1, 10)
            .with(&route::PATH, [to].into())
            .with(&route::SPEED, Milli::of(6.0))
            .with(&route::PAUSE, Milli(0));
        let mut play =
            scene(&format!("{} .P {} {}", ". ".repeat(8), ". ".repeat(9), ".".repeat(40))).with(mover).play();
        play.state.hero.feet.y = Fx::pixels(168);
        let from = (play.hold(NOTHING, 10).x(), play.y());
        play.hold(JUMP, 40);
        (play.x() - from.0, from.1 - play.highest)
    };
    assert_near(ride(Point::new(400, 0)).0, 4.0, 0.2);
    assert!(ride(Point::new(0, -128)).1 > 4.5);
}

#[test]
fn the_hurt_box_is_smaller_than_the_body() {
    let play = field(9).play();
    let body = play.state.hero.area(&play.stage.tuning);
    let hurt = play.state.hero.hurt_box(&play.stage.tuning);
    assert!(body.left < hurt.left);
    assert!(hurt.right < body.right);
    assert!(body.top < hurt.top);
}

#[test]
fn the_sides_are_walls_the_top_is_open_and_the_bottom_kills() {
    let mut play = scene(".P.. ##..").play();
    assert_near(play.hold(LEFT, 40).x(), 6.0 / 16.0, 0.001);
    assert!(play.hold(JUMP, 60).highest < -2.0);
    play.until(RIGHT, |play| play.count(EventKind::Died) == 1);
    assert_near(play.x(), 4.0 - 6.0 / 16.0, 0.001);
    play.until(NOTHING, |play| play.state.hero.is_alive());
    assert_eq!((play.x(), play.health()), (1.5, 100));
}

#[test]
fn he_jumps_up_through_a_one_way_and_drops_with_down_and_jump() {
    let mut play = scene("... === ... .P. ###").play();
    assert_eq!(play.hold(JUMP, 60).hold(DOWN, 20).y(), 1.0);
    assert_eq!(play.hold(DOWN | JUMP, 2).hold(NOTHING, 40).y(), 4.0);
}

#[test]
fn up_climbs_a_ladder_through_a_hole_and_its_top_can_be_stood_on() {
    let mut play = scene("... ... #H# .H. .H. .H. PH. ###").play();
    play.until(RIGHT, |play| play.x() > 1.05);
    play.hold(Buttons::UP, 90);
    assert_eq!((play.y(), play.state.hero.is_grounded(), play.count(EventKind::Jump)), (2.0, true, 0));
    assert_eq!(play.hold(NOTHING, 30).y(), 2.0);
    assert_eq!(play.hold(DOWN, 90).y(), 7.0);
}

#[test]
fn he_ducks_from_a_ladder_into_a_low_gap_and_crawls_back_onto_it() {
    let mut play = scene("##### H.... H#### H#### H#### P#### #####").paint(Terrain::Ladder, 0..1, 5..6).play();
    assert_eq!((play.hold(Buttons::UP, 60).hold(RIGHT, 40).y(), play.state.hero.stance), (2.0, Stance::Crouched));
    assert_eq!(play.hold(LEFT | DOWN, 120).y(), 6.0);
}

#[test]
fn up_jumps_where_there_is_no_ladder() {
    assert_near(11.0 - field(9).play().hold(Buttons::UP, 30).highest, 3.4, 0.1);
}

#[test]
fn he_keeps_his_feet_and_his_speed_on_slopes() {
    let mut play = scene(r".............. ...../##\..... .P../####\.... ##############").play();
    play.hold(RIGHT | SPRINT, 6);
    while play.x() < 12.0 {
        assert!(play.hold(RIGHT | SPRINT, 1).state.hero.is_grounded(), "at {}", play.x());
        assert_eq!(play.speed(), 12.0, "at {}", play.x());
    }
    assert_eq!((play.highest, play.y()), (1.0, 3.0));
}

#[test]
fn ice_makes_him_slide() {
    let slide = |terrain| {
        let mut play = field(60).paint(terrain, 0..60, 11..12).play();
        let from = play.hold(RIGHT, 90).x();
        play.hold(NOTHING, 120).x() - from
    };
    assert!(slide(Terrain::Solid) < 0.5);
    assert!(slide(Terrain::Ice) > 2.5);
}

#[test]
fn wall_jump_and_dash_are_off_until_the_rules_turn_them_on() {
    for allowed in [false, true] {
        let level =
            field(30).rule(&rules::DOUBLE_JUMP, false).rule(&rules::WALL_JUMP, allowed).rule(&rules::DASH, allowed);
        let mut play = level.clone().paint(Terrain::Solid, 2..3, 0..11).play();
        assert_eq!(play.hold(RIGHT | JUMP, 24).hold(RIGHT, 1).hold(JUMP, 25).highest < 6.0, allowed);
        assert_near(level.play().hold(DASH, 10).x(), if allowed { 5.5 } else { 1.5 }, 0.05);
    }
}
