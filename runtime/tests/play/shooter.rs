//! Facts of the shooter.

use crate::bout::{Bout, level};
use foothold_runtime::bundled;
use foothold_runtime::sim::shooter::buttons::{FIRE, LASER, NEXT_WEAPON, SHIELD, SHOTGUN};
use foothold_runtime::sim::shooter::{EventKind, Missile, Stage};
use foothold_runtime::sim::{self, Buttons, Fx, LevelState, Loss, Outcome, Simulation};
use foothold_runtime::solver::{Budget, Solver};
use foothold_shared::field::{Choice, SetOf};
use foothold_shared::kinds::{Invader, formation, ship};
use foothold_shared::rules::shooter::{self as rules, Weapon};
use foothold_shared::{Entity, Genre, Kind, Milli, Point, Props, checks};
use std::collections::BTreeSet;

const IDLE: [Buttons; 2] = [Buttons::empty(); 2];

fn armed() -> Props {
    Props::default().with(&rules::WEAPONS, SetOf::of(Weapon::ALL))
}

/// A formation over the whole sky, which neither marches nor fires.
fn still() -> Entity {
    let sky =
        Entity::new(Kind::Formation, Point::new(240, 240)).with(&formation::WIDTH, 480).with(&formation::HEIGHT, 240);
    sky.with(&formation::MARCH, Milli(0)).with(&formation::FIRE, 0)
}

fn at(kind: Kind, x: i32, y: i32) -> Entity {
    Entity::new(kind, Point::new(x, y))
}

/// The ship is at x = 240.
fn stage(rules: Props, entities: impl IntoIterator<Item = Entity>) -> Bout<Stage> {
    let (pack, level) = level(Genre::Shooter, rules, entities.into_iter().chain([at(Kind::Ship, 240, 262)]));
    Bout::new(Stage::new(&pack, &level), 1)
}

/// One invader over the ship that fires about every second.
fn under_fire(sort: Invader) -> Bout<Stage> {
    let gunner = at(sort.kind(), 240, 60).with(&sort.fields().fires_every, Milli::ONE);
    stage(armed(), [still().with(&formation::FIRE, 100), gunner])
}

fn shots(bout: &Bout<Stage>, missile: Missile) -> usize {
    bout.state.shots.iter().filter(|shot| shot.missile == missile).count()
}

#[test]
fn the_ship_moves_along_its_row_and_stops_at_the_sides() {
    let mut bout = stage(armed(), [still(), at(Kind::Wall, 20, 20)]);
    assert_eq!(bout.hold(Buttons::RIGHT | Buttons::UP, 30).state.ship.x, Fx::pixels(240 + 88));
    assert_eq!(bout.hold(Buttons::LEFT, 300).state.ship.x, Fx::pixels(7));
}

#[test]
fn the_gatling_gun_has_one_bullet_in_the_air_at_a_time() {
    let mut bout = stage(armed(), [still(), at(Kind::Wall, 20, 20)]);
    assert!((0..200).all(|_| shots(bout.hold(FIRE, 1), Missile::Bullet) <= 1));
    assert!(bout.count(EventKind::Used(Weapon::Gatling)) > 5);
}

#[test]
fn a_craft_takes_one_bullet_a_mirage_two_and_a_wall_five_and_the_last_wins() {
    for (kind, bullets) in [(Kind::CraftX, 1), (Kind::Mirage, 2), (Kind::Wall, 5)] {
        let mut bout = stage(armed(), [still(), at(kind, 240, 100)]);
        bout.hold(FIRE, 600);
        assert_eq!((bout.count(EventKind::Hit) + 1, bout.state.outcome()), (bullets, Outcome::Won));
    }
}

#[test]
fn the_shotgun_hits_several_abreast_but_not_those_behind_them() {
    let rows = [216, 240, 264].into_iter().flat_map(|x| [at(Kind::Wall, x, 100), at(Kind::Wall, x, 84)]);
    let mut bout = stage(armed(), rows.chain([still()]));
    bout.hold(SHOTGUN | FIRE, 1).wait(60);
    let wounded: Vec<_> = bout.state.invaders.iter().filter(|invader| invader.health < 25).collect();
    assert_eq!(wounded.iter().filter(|invader| invader.centre.y == Fx::pixels(94)).count(), 3);
    assert_eq!(wounded.len(), 3);
}

#[test]
fn the_laser_destroys_every_invader_in_its_line_and_no_other() {
    let column = (1..9).map(|row| at(Kind::Wall, 240, row * 20));
    let mut bout = stage(armed(), column.chain([still(), at(Kind::CraftX, 264, 100)]));
    assert_eq!(bout.hold(LASER | FIRE, 1).wait(15).state.invaders.len(), 1);
    assert_eq!(bout.hold(FIRE, 200).count(EventKind::Used(Weapon::Laser)), 1);
}

#[test]
fn a_mirror_sends_the_laser_back_and_it_hurts_the_ship_unless_that_moves() {
    for (dodge, health) in [(Buttons::empty(), 5), (Buttons::LEFT, 10)] {
        let mut bout = under_fire(Invader::Mirage);
        bout.until(IDLE, |bout| bout.state.shots.iter().any(|shot| shot.centre.y > Fx::pixels(80)));
        bout.hold(LASER | FIRE, 1).until(IDLE, |bout| shots(bout, Missile::Backfire) == 1);
        bout.until([dodge; 2], |bout| shots(bout, Missile::Backfire) == 0);
        assert_eq!(
            (bout.count(EventKind::Reflected), bout.state.invaders.len(), bout.state.ship.health),
            (1, 1, health)
        );
    }
}

#[test]
fn the_shield_blocks_all_fire_for_a_moment_and_then_recharges() {
    let mut bout = under_fire(Invader::CraftX);
    bout.until(IDLE, |bout| bout.state.shots.iter().any(|shot| shot.centre.y > Fx::pixels(220)));
    bout.hold(SHIELD | FIRE, 89);
    assert!(bout.count(EventKind::Blocked) > 0);
    assert_eq!(bout.state.ship.health, 10);
    assert!(bout.hold(FIRE, 300).state.ship.health < 10);
    assert_eq!(bout.count(EventKind::Used(Weapon::Shield)), 1);
    assert_eq!(bout.hold(FIRE, 2).count(EventKind::Used(Weapon::Shield)), 2);
}

#[test]
fn only_the_stage_s_weapons_can_be_picked() {
    let two = Props::default().with(&rules::WEAPONS, SetOf::of(&[Weapon::Gatling, Weapon::Laser]));
    let mut bout = stage(two, [still(), at(Kind::Wall, 20, 20)]);
    let picks = [SHOTGUN, LASER, SHIELD, NEXT_WEAPON];
    let picked = picks.map(|button| bout.hold(button, 3).state.ship.weapon);
    assert_eq!(picked, [Weapon::Gatling, Weapon::Laser, Weapon::Laser, Weapon::Gatling]);
}

#[test]
fn a_craft_fires_often_a_wall_seldom_and_only_a_mirage_fires_mirrors() {
    let fired = [(Kind::CraftX, Missile::Bolt), (Kind::Wall, Missile::Shell), (Kind::Mirage, Missile::Mirror)].map(
        |(kind, missile)| {
            let mut bout = stage(
                armed(),
                (0..10).map(|row| at(kind, 20, 20 + row * 16)).chain([still().with(&formation::FIRE, 100)]),
            );
            for _ in 0..6_000 {
                assert!(bout.wait(1).state.shots.iter().all(|shot| shot.missile == missile));
            }
            bout.count(EventKind::InvaderShot)
        },
    );
    assert!(fired[0] > fired[1] * 2, "{fired:?}");
    assert!(fired[1] > 0, "{fired:?}");
    assert!(fired[2] > 0, "{fired:?}");
}

#[test]
fn the_stage_is_lost_when_the_ship_s_health_is_gone() {
    let mut bout = under_fire(Invader::Wall);
    assert_eq!((bout.wait(6_000).state.outcome(), bout.count(EventKind::Hurt)), (Outcome::Lost(Loss::Died), 5));
}

#[test]
fn a_formation_marches_steps_down_at_each_side_and_wins_at_the_ship_s_row() {
    let marching = still().with(&formation::MARCH, Milli::of(7.5)).with(&formation::STEP, 16);
    let mut bout = stage(armed(), [marching, at(Kind::Wall, 240, 200)]);
    assert_eq!(bout.wait(60).state.invaders[0].centre.point(), Point::new(360, 194));
    bout.until(IDLE, |bout| bout.count(EventKind::Marched) == 1);
    assert_eq!(bout.wait(60).state.invaders[0].centre.point(), Point::new(473 - 120, 210));
    assert_eq!((bout.wait(6_000).state.outcome(), bout.count(EventKind::Marched)), (Outcome::Lost(Loss::OwnRule), 4));
}

#[test]
fn a_drawn_formation_differs_from_play_to_play_but_not_for_one_seed() {
    let drawn = at(Kind::Formation, 240, 64).with(&formation::DRAWS, SetOf::of(Invader::ALL));
    let stage = stage(armed(), [drawn]).stage;
    let [first, again, other] = [1, 1, 2].map(|seed| stage.begin(seed, None).invaders);
    let places =
        |wave: &[sim::shooter::Invader]| wave.iter().map(|each| each.centre.point().cell()).collect::<BTreeSet<_>>();
    assert_eq!(first, again);
    assert_eq!(places(&first).len(), 18);
    assert_ne!(places(&first), places(&other));
    assert!([5, 10, 25].iter().all(|health| first.iter().any(|invader| invader.health == *health)));
}

#[test]
fn endless_waves_get_ever_harder_and_are_counted() {
    let project = bundled::pack("invaders").unwrap();
    let mut bout = Bout::new(Stage::new(&project.pack, project.pack.levels[10].level().unwrap()), 1);
    let mut strength = Vec::new();
    bout.play_out(|stage, state, seat| {
        if state.lull == 0 && strength.len() == state.waves as usize {
            strength.push((state.invaders.len(), state.invaders.iter().map(|invader| invader.health).max()));
        }
        stage.bot(state, seat)
    });
    assert!(!bout.stage.has_goal());
    assert!(bout.state.waves >= 3);
    assert!(matches!(bout.wait(20_000).state.outcome(), Outcome::Lost(_)));
    assert!(strength.is_sorted_by(|a, b| a.0 <= b.0 && a.1 < b.1), "{strength:?}");
    assert_eq!(strength[0].0, 18, "{strength:?}");
}

#[test]
fn the_bundled_stages_grow_as_promised_and_the_bot_mostly_clears_them() {
    let pack = bundled::pack("invaders").unwrap().pack;
    let stages: Vec<_> = pack.readable_levels().take(10).map(|level| Stage::new(&pack, level)).collect();
    let ends = [&stages[0], &stages[9]].map(|stage| (stage.begin(1, None).invaders.len(), stage.most_health));
    assert_eq!(ends, [(18, 10), (81, 25)]);
    let first = |has: &dyn Fn(&Stage) -> bool| stages.iter().position(has).unwrap() + 1;
    assert_eq!(
        Weapon::ALL.iter().map(|weapon| first(&|stage| stage.weapons.has(*weapon))).collect::<Vec<_>>(),
        [1, 3, 5, 7]
    );
    let draws =
        |stage: &Stage, sort| stage.begin(1, None).invaders.iter().any(|each| stage.model(each).unwrap().sort == sort);
    assert_eq!(Invader::ALL.iter().map(|sort| first(&|stage| draws(stage, *sort))).collect::<Vec<_>>(), [1, 3, 5]);
    for level in pack.readable_levels().take(10) {
        let play = |seed| Bout::new(Stage::new(&pack, level), seed).play_out(Stage::bot).state.outcome();
        assert!((100..105).filter(|seed| play(*seed) == Outcome::Won).count() >= 4, "{}", level.name);
    }
}

#[test]
fn a_stage_that_the_bot_cannot_clear_is_unknown_and_only_a_certain_one_unbeatable() {
    let verdict = |rules: Props, speed: f64| {
        let ship = at(Kind::Ship, 240, 262).with(&ship::SPEED, Milli::of(speed));
        let (pack, level) = level(Genre::Shooter, rules, [ship, still(), at(Kind::Wall, 20, 20)]);
        Solver::new(&sim::Stage::new(&pack, &level)).verdict([], &mut Budget::of_steps(100_000)).name()
    };
    let only_shield = Props::default().with(&rules::WEAPONS, SetOf::of(&[Weapon::Shield]));
    assert_eq!(
        [verdict(armed(), 9.0), verdict(armed(), 0.0), verdict(only_shield, 9.0)],
        ["beatable", "unknown", "unbeatable"]
    );
}

#[test]
fn a_stage_whose_invaders_would_have_to_hold_their_fire_says_so() {
    let warns = |fire: i32| {
        let crowd = (at(Kind::Formation, 240, 120).with(&formation::DRAWS, SetOf::of(&[Invader::CraftX])))
            .with(&formation::WIDTH, 400)
            .with(&formation::HEIGHT, 112)
            .with(&formation::SPACING, 16)
            .with(&formation::PER_ROW, 25)
            .with(&formation::FIRE, fire);
        let mut bout = stage(armed(), [crowd.clone(), crowd]);
        let problems = checks::of_level(bout.stage.pack(), bout.stage.level());
        bout.state.set_invulnerable(true);
        let most_shots = (0..400).map(|_| bout.hold(Buttons::empty(), 1).state.shots.len()).max();
        (problems.iter().any(|problem| problem.message.contains("hold their fire at 400")), most_shots)
    };
    assert!(matches!(warns(100), (false, Some(..300))), "{:?}", warns(100));
    assert!(matches!(warns(1_000), (true, Some(395..))), "{:?}", warns(1_000));
}
