use crate::scene::*;
use foothold_runtime::sim::platformer::EventKind;
use foothold_runtime::sim::platformer::buttons::{HEAVY, LIGHT};
use foothold_runtime::sim::{Aim, Fx, Input, Loss, Outcome, Vec2};
use foothold_shared::kinds::{Collectible, bunny, slime, walker};
use foothold_shared::rules::platformer::{self as rules, Toll};
use foothold_shared::{Entity, Kind, Milli, Terrain};

/// A slime that never shoots, as something to shoot at.
fn target(column: i32) -> Entity {
    entity(Kind::Slime, column, 10).with(&slime::RANGE, Milli(0))
}

#[test]
fn the_heavy_shot_is_slow_and_short_for_50_and_the_light_fast_and_long_for_15() {
    let fire = |gun, column| {
        let mut play = field(40).with(target(column)).play();
        play.hold(gun, 1);
        let ticks = play.until(NOTHING, |play| play.state.shots.is_empty());
        (play.state.actors[0].wounds, ticks)
    };
    let (heavy, light) = (fire(HEAVY, 7), fire(LIGHT, 7));
    assert_eq!((heavy.0, light.0), (50, 15));
    assert!(light.1 < heavy.1);
    assert_eq!((fire(HEAVY, 14).0, fire(LIGHT, 14).0, fire(LIGHT, 20).0), (0, 15, 0));
}

#[test]
fn bunnies_and_slimes_have_100_health() {
    let still = entity(Kind::Bunny, 5, 10).with(&bunny::SPEED, Milli(0)).with(&bunny::CHASE_SPEED, Milli(0));
    for foe in [still, target(5)] {
        for (gun, hits) in [(HEAVY, 2), (LIGHT, 7)] {
            let mut play = field(20).with(foe.clone()).play();
            play.until(gun, |play| play.state.foes_down == 1);
            assert_eq!(play.count(EventKind::Hit), hits);
        }
    }
}

#[test]
fn a_shot_goes_where_it_is_aimed_and_stops_at_walls() {
    let level =
        field(20).paint(Terrain::OneWay, 6..7, 6..7).with(entity(Kind::Slime, 6, 5).with(&slime::RANGE, Milli(0)));
    let aimed = |level: &Scene| {
        let mut play = level.play();
        let aim = Aim::along(
            play.state.actors[0].feet - Vec2::down(Fx::pixels(10)) - play.state.hero.muzzle(&play.stage.tuning),
        );
        play.input(Input { buttons: LIGHT, aim: Some(aim) });
        play.hold(NOTHING, 40).count(EventKind::Hit)
    };
    assert_eq!((aimed(&level), aimed(&level.clone().paint(Terrain::Solid, 3..4, 0..11))), (1, 0));
}

#[test]
fn every_aim_survives_the_trip_through_its_direction() {
    for aim in (0..=255).map(Aim) {
        assert_eq!(Aim::along(aim.vector(Fx::TILE)), aim);
    }
}

#[test]
fn spikes_cost_20_with_1_5_seconds_of_safety_and_bounce_him_until_he_dies() {
    let mut play = scene(". . .P. .^. ###").play();
    play.until(NOTHING, |play| play.health() < 100);
    assert_eq!(play.health(), 80);
    assert!(play.state.hero.velocity.y < Fx::ZERO);
    assert_eq!(play.clone().hold(NOTHING, 89).health(), 80);
    play.until(NOTHING, |play| !play.state.hero.is_alive());
    assert_eq!(play.count(EventKind::Hurt), 4);
}

#[test]
fn a_hit_knocks_him_back_and_keeps_him_safe_for_exactly_90_ticks() {
    let mut play = field(20).with(entity(Kind::Walker, 4, 10)).play();
    play.until(NOTHING, |play| play.health() < 100);
    assert!(play.speed() < 0.0);
    assert!(play.state.hero.velocity.y < Fx::ZERO);
    let mut in_tar = scene("P #").paint(Terrain::Tar, 0..1, 0..1).play();
    in_tar.until(NOTHING, |play| play.count(EventKind::Splat) == 1);
    assert_eq!(in_tar.until(NOTHING, |play| play.count(EventKind::Splat) == 2), 90);
}

#[test]
fn with_lives_each_hit_or_fall_costs_one_of_three() {
    let mut play = scene("P. #.").paint(Terrain::Tar, 0..1, 0..1).rule(&rules::HITS_COST, Toll::Lives).play();
    assert_eq!((play.health(), play.hold(NOTHING, 1).health()), (3, 2));
    play.until(RIGHT, |play| !play.state.hero.is_alive());
    assert_eq!((play.health(), play.state.outcome()), (1, Outcome::Playing));
    assert_eq!(play.hold(NOTHING, 200).state.outcome(), Outcome::Lost(Loss::Died));
}

#[test]
fn a_bunny_patrols_until_it_notices_him_then_chases_and_bites_for_5() {
    let mut play = field(40).with(entity(Kind::Bunny, 20, 10)).play();
    let places: Vec<_> = (0..600).map(|_| play.hold(NOTHING, 1).find(Kind::Bunny).unwrap().x).collect();
    assert_near(places.iter().copied().fold(99.0, f32::min), 17.5, 0.1);
    assert_near(places.iter().copied().fold(0.0, f32::max), 23.5, 0.1);
    play.until(RIGHT, |play| play.x() > 13.0);
    play.until(NOTHING, |play| play.health() < 100);
    assert_eq!(play.health(), 95);
}

#[test]
fn a_slime_stays_put_and_shoots_every_2_seconds_for_15_while_he_is_in_range() {
    assert_eq!(field(30).with(entity(Kind::Slime, 14, 10)).play().hold(NOTHING, 400).count(EventKind::EnemyShot), 0);
    let mut play = field(30).with(entity(Kind::Slime, 6, 10)).play();
    play.until(NOTHING, |play| play.count(EventKind::EnemyShot) == 1);
    assert_eq!(play.until(NOTHING, |play| play.count(EventKind::EnemyShot) == 2), 120);
    assert_eq!((play.health(), play.find(Kind::Slime).unwrap().x), (85, 6.5));
}

#[test]
fn a_walker_turns_at_walls_ledges_and_the_end_of_its_range() {
    let extent = |level: Scene| {
        let mut play = level.with(entity(Kind::Walker, 10, 10)).play();
        (0..700)
            .map(|_| play.hold(NOTHING, 1).find(Kind::Walker).unwrap().x)
            .fold((99.0, 0.0), |(least, most), x| (x.min(least), x.max(most)))
    };
    let free = extent(field(20));
    let hemmed = extent(field(13).paint(Terrain::Solid, 8..9, 10..11).paint(Terrain::Empty, 12..13, 11..12));
    for (found, expected) in [(free.0, 6.5), (free.1, 14.5), (hemmed.0, 9.44), (hemmed.1, 11.56)] {
        assert_near(found, expected, 0.06);
    }
}

#[test]
fn a_walker_can_be_stomped_unless_the_rules_forbid_it() {
    for (allowed, expected) in [(true, (1, 100)), (false, (0, 80))] {
        let mut play = scene(".P. ... ... ... ###")
            .with(entity(Kind::Walker, 1, 3).with(&walker::SPEED, Milli(0)))
            .rule(&rules::STOMP, allowed)
            .play();
        assert_eq!((play.hold(NOTHING, 40).state.foes_down, play.health()), expected);
    }
}

#[test]
fn a_destroyed_enemy_leaves_a_coin_and_by_chance_one_more_of_any_kind() {
    let mut extras = [0; 3];
    for seed in 0..600 {
        let mut play = field(9).with(target(4)).rule(&rules::SEED, seed).play();
        play.until(HEAVY, |play| play.state.foes_down == 1);
        let mut items: Vec<_> = play.state.drops().iter().map(|drop| drop.item as usize).collect();
        items.sort_unstable();
        assert_eq!(items[0], Collectible::Coin as usize);
        extras[*items.get(1).unwrap_or(&2)] += 1;
    }
    for (count, expected) in extras.into_iter().zip([90.0, 90.0, 420.0]) {
        assert_near(count as f32, expected, 32.0);
    }
}

#[test]
fn a_flyer_can_be_shot_and_a_saw_cannot() {
    for (kind, downed, health) in [(Kind::Flyer, 1, 100), (Kind::Saw, 0, 75)] {
        let mut play = field(20).with(entity(kind, 4, 10)).play();
        play.hold(LIGHT, 120).until(RIGHT, |play| play.x() > 12.0);
        assert_eq!((play.state.foes_down, play.health()), (downed, health));
    }
}

#[test]
fn an_enemy_keeps_its_wounds_while_it_sleeps() {
    let mut play = field(120).with(target(0)).play();
    play.hold(LEFT | HEAVY, 1).hold(NOTHING, 10).until(RIGHT, |play| play.state.actors.is_empty());
    assert!(play.x() > 31.0, "it must not sleep while it could be seen");
    play.until(LEFT, |play| !play.state.actors.is_empty());
    assert_eq!(play.state.actors[0].wounds, 50);
}
