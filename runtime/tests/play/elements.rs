use crate::scene::*;
use foothold_runtime::sim::platformer::buttons::{HEAVY, LIGHT, SPRINT};
use foothold_runtime::sim::platformer::{EventKind, Stage};
use foothold_runtime::sim::{Fx, Loss, Outcome, Simulation};
use foothold_shared::field::SetOf;
use foothold_shared::files::stickman;
use foothold_shared::kinds::{KeyColour, *};
use foothold_shared::rules::platformer as rules;
use foothold_shared::rules::presentation::CARRY;
use foothold_shared::{Entity, EntityId, Kind, Milli, Point, Rect, Size, Terrain};

#[test]
fn a_coin_gives_5_points_and_a_melon_15_health_up_to_the_maximum() {
    for (health, healed) in [(50, 65), (95, 100)] {
        let mut play = field(9).with(entity(Kind::Coin, 3, 10)).with(entity(Kind::Melon, 5, 10)).play();
        play.state.hero.health = health;
        assert_eq!((play.hold(RIGHT, 60).hold(LEFT, 60).state.score, play.health()), (5, healed));
    }
}

#[test]
fn a_chest_opens_on_the_third_hit_and_gives_what_the_designer_chose_or_any() {
    let open = |chest: Entity, seed| {
        let mut play = field(9).with(chest).rule(&rules::SEED, seed).play();
        play.until(HEAVY, |play| play.count(EventKind::ChestOpened) == 1);
        assert_eq!((play.count(EventKind::Hit), play.hold(HEAVY, 90).state.drops().len()), (2, 1));
        play.state.drops()[0].item
    };
    let melons = |chest: Entity| (0..200).filter(|seed| open(chest.clone(), *seed) == Collectible::Melon).count();
    assert_near(melons(entity(Kind::Chest, 4, 10)) as f32, 100.0, 22.0);
    assert_eq!(melons(entity(Kind::Chest, 4, 10).with(&chest::GIVES, SetOf::of(&[Collectible::Melon]))), 200);
}

#[test]
fn a_key_opens_one_door_of_its_colour() {
    let doors = scene("...D.D. Pk.D.DG #######");
    assert_near(doors.play().hold(RIGHT, 90).x(), 5.0 - 6.0 / 16.0, 0.01);
    assert!(doors.with(entity(Kind::Key, 2, 1)).play().hold(RIGHT, 90).has_won());
    assert!(
        scene("...D. P..DG #####")
            .with(entity(Kind::Key, 1, 1).with(&key::COLOUR, KeyColour::Red))
            .play()
            .hold(RIGHT, 90)
            .x()
            < 3.0
    );
}

#[test]
fn a_switch_works_the_doors_and_movers_linked_to_it() {
    let door = Entity { id: EntityId(1), ..entity(Kind::Door, 8, 10) };
    let mover = Entity { id: EntityId(2), ..entity(Kind::MovingPlatform, 8, 2) };
    let mut play = field(20)
        .with(door)
        .with(mover)
        .with(entity(Kind::Switch, 4, 10).with(&switch::WORKS, [EntityId(1).into(), EntityId(2).into()].into()))
        .play();
    assert_eq!(play.hold(NOTHING, 60).find(Kind::MovingPlatform).unwrap().x, 8.5);
    assert!(play.hold(RIGHT, 80).x() > 10.0);
    assert!(play.find(Kind::MovingPlatform).unwrap().x > 9.0);
}

#[test]
fn play_resumes_at_the_last_checkpoint_with_the_keys_he_had() {
    let mut play = scene("....... Pk..... ######.").with(entity(Kind::Checkpoint, 3, 1)).play();
    play.until(RIGHT, |play| play.count(EventKind::Respawned) == 1);
    assert_eq!((play.x(), play.state.keys[KeyColour::Gold]), (3.5, 1));
}

#[test]
fn a_teleporter_moves_him_to_its_twin_once() {
    let end = |id, twin, column| Entity {
        id: EntityId(id),
        ..entity(Kind::Teleporter, column, 10).with(&teleporter::TWIN, [EntityId(twin).into()].into())
    };
    let mut play = field(40).with(end(1, 2, 4)).with(end(2, 1, 30)).play();
    play.until(RIGHT, |play| play.x() > 20.0);
    assert_eq!(play.hold(NOTHING, 60).x(), 30.5);
}

#[test]
fn the_longer_the_fall_the_higher_a_trampoline_bounces_up_to_its_cap() {
    let mut play = scene(&format!("{} P . T #", ". ".repeat(14))).play();
    let bounces: Vec<_> = (0..6)
        .map(|bounce| {
            play.until(NOTHING, |play| play.count(EventKind::Bounce) > bounce);
            let from = play.y();
            play.until(NOTHING, |play| play.state.hero.velocity.y >= Fx::ZERO);
            from - play.y()
        })
        .collect();
    for (height, expected) in bounces.into_iter().zip([4.5, 6.4, 8.3, 10.0, 10.0, 10.0]) {
        assert_near(height, expected, 0.35);
    }
}

#[test]
fn a_moving_platform_carries_him_round_its_path() {
    let path = [Point::new(64, 0), Point::new(64, -48)];
    for loops in [false, true] {
        let mover = entity(Kind::MovingPlatform, 1, 6).with(&route::PATH, path.into()).with(&route::LOOP, loops);
        let mut play = scene(". . . . . .P . ........").with(mover).play();
        play.land(NOTHING);
        let offset = play.x() - play.find(Kind::MovingPlatform).unwrap().x;
        for _ in 0..700 {
            let platform = play.hold(NOTHING, 1).find(Kind::MovingPlatform).unwrap();
            assert_near(play.x() - platform.x, offset, 0.001);
            assert_near(play.y(), platform.y - 0.5, 0.001);
        }
        assert_eq!(play.highest, 3.5);
    }
}

#[test]
fn a_mover_pushes_him_and_crushes_him_against_a_wall() {
    let ram = |reach: i32| {
        field(20).with(entity(Kind::MovingPlatform, 8, 10).with(&route::PATH, [Point::new(-reach, 0)].into()))
    };
    assert_near(ram(96).play().hold(NOTHING, 200).x(), 1.0 - 6.0 / 16.0, 0.01);
    assert_eq!(ram(112).play().hold(NOTHING, 200).count(EventKind::Died), 1);
}

#[test]
fn a_crumbling_platform_wears_away_and_may_come_back() {
    for (returns_after, is_back) in [(2.0, true), (0.0, false)] {
        let platform =
            entity(Kind::CrumblingPlatform, 1, 1).with(&crumbling_platform::RETURNS_AFTER, Milli::of(returns_after));
        let mut play = scene(".P. . . . . ###").with(platform).play();
        play.land(NOTHING);
        assert_eq!(play.until(NOTHING, |play| play.find(Kind::CrumblingPlatform).is_none()), 35);
        assert_eq!((play.hold(NOTHING, 120).y(), play.find(Kind::CrumblingPlatform).is_some()), (5.0, is_back));
    }
}

#[test]
fn an_exploding_platform_blows_up_a_second_after_a_touch_and_hurts_those_near() {
    let mut play = scene(".P.......... . ############").with(entity(Kind::ExplodingPlatform, 1, 1)).play();
    play.until(NOTHING, |play| play.count(EventKind::FuseLit) == 1);
    assert_eq!(play.clone().hold(RIGHT, 70).health(), 100);
    assert_eq!((play.until(NOTHING, |play| play.count(EventKind::Explosion) == 1), play.health()), (60, 70));
}

#[test]
fn a_breakable_goes_when_shot_or_bumped_from_below() {
    assert!(field(9).paint(Terrain::Breakable, 4..5, 10..11).play().hold(LIGHT, 20).hold(RIGHT, 60).x() > 6.0);
    assert!(field(9).paint(Terrain::Breakable, 4..5, 10..11).play().hold(RIGHT, 60).x() < 4.0);
    assert_eq!(field(9).paint(Terrain::Breakable, 0..9, 8..9).play().hold(JUMP, 20).count(EventKind::Broke), 1);
}

#[test]
fn a_spawner_fills_free_spots_in_its_area_once_or_on_a_timer() {
    for (every, items) in [(0.0, 1), (1.0, 3)] {
        let mut play = field(20)
            .paint(Terrain::Solid, 8..10, 4..7)
            .with(entity(Kind::Spawner, 10, 6).with(&spawner::EVERY, Milli::of(every)))
            .play();
        assert_eq!(play.hold(NOTHING, 600).state.drops().len(), items);
        assert!(
            play.state
                .drops()
                .iter()
                .all(|drop| (10..13).contains(&drop.centre.cell().column) && (4..7).contains(&drop.centre.cell().row))
        );
    }
}

#[test]
fn a_portal_is_shut_until_the_rest_of_the_goal_is_met() {
    let mut play = scene("....... P.G...o #######").rule(&rules::TAKE_COINS, 1).play();
    assert_eq!((play.hold(RIGHT, 30).has_won(), play.count(EventKind::PortalShut)), (false, 1));
    assert!(play.hold(RIGHT, 40).hold(LEFT, 60).has_won());
}

#[test]
fn without_a_portal_the_last_part_of_the_goal_wins_and_time_can_run_out() {
    let level = field(20)
        .with(entity(Kind::Fragment, 9, 10))
        .rule(&rules::REACH_PORTAL, false)
        .rule(&rules::TAKE_FRAGMENTS, true);
    assert!(level.play().hold(RIGHT, 90).has_won());
    assert_eq!(
        level.rule(&rules::TIME_LIMIT, Milli::of(0.5)).play().hold(RIGHT, 90).state.outcome(),
        Outcome::Lost(Loss::OutOfTime)
    );
}

#[test]
fn health_stamina_and_score_carry_into_the_next_level() {
    let mut play = field(60).with(entity(Kind::Coin, 3, 10)).paint(Terrain::Tar, 5..6, 10..11).play();
    let mut pack = play.stage.pack().clone();
    pack.presentation.set(&CARRY, true);
    let carry = Stage::new(&pack, &play.stage.level).carry(&play.hold(RIGHT | SPRINT, 60).state);
    let carried = field(9).stage().start_carrying(Some(carry));
    assert_eq!((carried.score, carried.hero.health, carried.hero.stamina), (5, 90, play.state.hero.stamina));
}

#[test]
fn a_run_resumes_in_an_edited_level_with_what_was_done_kept() {
    let level = field(30).with(entity(Kind::Coin, 3, 10)).with(entity(Kind::Coin, 20, 10));
    let mut play = level.play();
    let x = play.hold(RIGHT, 40).x();
    let mut resumed = level.with(entity(Kind::Coin, 12, 10)).paint(Terrain::Solid, 6..7, 9..11).play();
    resumed.state = play.state.transplanted(&play.stage, &resumed.stage).unwrap();
    assert!((resumed.x() - x).abs() < 1.6, "he is moved out of the new wall");
    assert_ne!(resumed.x().floor(), 6.0, "he is moved out of the new wall");
    resumed.state.hero.feet.x = Fx::TILE * 8;
    assert_eq!((resumed.hold(RIGHT, 120).state.coins, resumed.state.tick()), (3, 160));
}

#[test]
fn a_stick_man_file_keeps_its_positions_sizes_and_speeds_exactly() {
    let pack = stickman::read("a.txt", b"600 400\n140 5 stick20.png\n10\n1 2\n\n0 370 401 10 9 8 7\n")
        .unwrap()
        .into_pack("a", None);
    let level = pack.readable_levels().next().unwrap();
    let block = pack.place(level.entities.of_kind(Kind::Block).next().unwrap());
    assert_eq!(
        (level.size(), block.bounds(), block.tint().0),
        (Size::new(600, 400), Rect::from_edges(0, 370, 401, 380), [9, 8, 7])
    );
    let mut play = Scene((**level).clone()).play();
    let corner =
        |play: &Play| (play.state.hero.area(&play.stage.tuning).left, play.state.hero.area(&play.stage.tuning).top);
    assert_eq!(corner(play.hold(RIGHT | JUMP, 60)), (Fx::pixels(240), Fx::pixels(205)));
    assert_eq!(corner(play.hold(JUMP, 60)).1, Fx::pixels(330), "he stands on the platform, and cannot jump");
    play.until(RIGHT, |play| play.state.outcome() == Outcome::Lost(Loss::Died));
    assert!((400..404).contains(&corner(&play).1.whole_pixels()), "the game is over when his head has left the screen");
}
