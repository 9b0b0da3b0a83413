//! Facts of the arena.

use crate::bout::{Bout, level};
use foothold_runtime::bundled;
use foothold_runtime::sim::arena::{EventKind, Phase, Prize, Stage};
use foothold_runtime::sim::{Buttons, Fx, Input, LevelState, Outcome, Simulation, Vec2};
use foothold_shared::kinds::{Power, floor_disc, power_up, spawner};
use foothold_shared::rules::arena as rules;
use foothold_shared::{Entity, Genre, Kind, Pack, Point, Props, checks};

const LEFT: Buttons = Buttons::LEFT;
const RIGHT: Buttons = Buttons::RIGHT;
const NONE: Buttons = Buttons::empty();

/// With its middle at these pixels from the middle of the floor.
fn at(kind: Kind, x: i32, y: i32) -> Entity {
    Entity::new(kind, Point::new(240 + x, 136 + y + kind.declaration().size.height / 2))
}

fn rink(diameter: i32) -> [Entity; 3] {
    let floor = Entity::new(Kind::FloorDisc, Point::new(240, 136 + diameter / 2)).with(&floor_disc::DIAMETER, diameter);
    [floor, at(Kind::BallStart, 60, 0), at(Kind::BallStart, -60, 0)]
}

/// At the end of the countdown. Red is 60 pixels left of the middle, and Blue 60 right.
fn arena(diameter: i32, rules: Props, more: impl IntoIterator<Item = Entity>) -> Bout<Stage> {
    let (pack, level) = level(Genre::Arena, rules, rink(diameter).into_iter().chain(more));
    let mut bout = Bout::new(Stage::new(&pack, &level), 1);
    bout.until([RIGHT; 2], |bout| bout.state.phase == Phase::Rolling);
    assert_eq!(bout.state.balls.map(|ball| ball.centre.point().x), [180, 300]);
    bout
}

/// Holds the buttons until the round is decided, and returns its winner.
fn round(bout: &mut Bout<Stage>, buttons: [Buttons; 2]) -> Option<u8> {
    bout.until(buttons, |bout| bout.state.phase == Phase::Rolling);
    bout.until(buttons, |bout| bout.state.phase != Phase::Rolling);
    let Phase::Decided { winner, .. } = bout.state.phase else { panic!("the round was not decided") };
    winner
}

#[test]
fn keys_push_a_ball_up_to_its_top_speed_in_any_direction_and_both_players_count_at_once() {
    let mut bout = arena(2_000, Props::default(), []);
    let speeds = |bout: &Bout<Stage>| bout.state.balls.map(|ball| (ball.velocity.length().0 + 128) / 256);
    assert_eq!(speeds(bout.both([LEFT, RIGHT | Buttons::DOWN], 30)), [5, 5]);
    assert_eq!(speeds(bout.both([LEFT, RIGHT | Buttons::DOWN], 90)), [10, 10]);
    assert_eq!(bout.state.balls.map(|ball| (ball.velocity.x.sign(), ball.velocity.y.sign())), [(-1, 0), (1, 1)]);
    assert_eq!(speeds(bout.wait(400)), [0, 0]);
}

#[test]
fn a_collision_keeps_momentum_and_energy_within_rounding_for_unequal_balls() {
    let mut dice = fastrand::Rng::with_seed(6);
    for _ in 0..200 {
        let mut bout = arena(2_000, Props::default().with(&rules::FRICTION, 0), []);
        for (ball, side) in bout.state.balls.iter_mut().zip([1, -1]) {
            ball.velocity = Vec2::new(Fx(side * dice.i32(900..2_400)), Fx(dice.i32(-90..90)));
            ball.size = if side == 1 { dice.i8(1..=2) } else { dice.i8(-2..=0) };
        }
        let totals = |bout: &Bout<Stage>| {
            bout.state.balls.iter().fold([0; 4], |[x, y, energy, all], ball| {
                let mass = bout.stage.mass_of(ball);
                let speed = ball.velocity;
                [
                    x + mass * i64::from(speed.x.0),
                    y + mass * i64::from(speed.y.0),
                    energy + mass * speed.length_squared(),
                    all + mass,
                ]
            })
        };
        let before = bout.state.balls;
        let [x, y, energy, mass] = totals(&bout);
        bout.until([NONE; 2], |bout| bout.count(EventKind::Clash) == 1);
        let after = totals(&bout);
        assert!((after[0] - x).abs() <= mass / 2);
        assert!((after[1] - y).abs() <= mass / 2);
        assert!((after[2] - energy).abs() <= energy / 1_000);
        let change = [0, 1].map(|seat| (bout.state.balls[seat].velocity - before[seat].velocity).length());
        assert!(change[0] < change[1], "the bigger ball is the heavier");
    }
}

#[test]
fn a_bumper_throws_a_ball_back_faster() {
    let mut bout = arena(2_000, Props::default().with(&rules::FRICTION, 0), [at(Kind::Bumper, 0, 0)]);
    bout.state.balls[0].velocity.x = Fx(1_000);
    bout.until([NONE; 2], |bout| bout.count(EventKind::Bumped) == 1);
    assert_eq!(bout.state.balls[0].velocity, Vec2::across(Fx(-1_200)));
}

#[test]
fn a_ball_falls_only_when_its_centre_leaves_every_disc() {
    let mut bout = arena(160, Props::default(), [at(Kind::FloorDisc, -120, 0)]);
    bout.until([LEFT, NONE], |bout| bout.count(EventKind::Fell) == 1);
    assert!((69..72).contains(&bout.state.balls[0].centre.point().x));
}

#[test]
fn knocking_the_other_out_wins_the_round_and_two_rounds_win_the_match() {
    let mut bout = arena(160, Props::default(), []);
    assert_eq!([[RIGHT, NONE], [NONE, LEFT]].map(|buttons| round(&mut bout, buttons)), [Some(0), Some(1)]);
    assert_eq!((bout.wait(200).state.outcome(), bout.count(EventKind::Clash) > 1), (Outcome::Playing, true));
    assert_eq!((round(&mut bout, [NONE, LEFT]), bout.wait(200).winner()), (Some(1), Some(1)));
}

#[test]
fn both_falling_at_once_replays_the_round() {
    let mut bout = arena(160, Props::default(), []);
    assert_eq!((round(&mut bout, [LEFT, RIGHT]), bout.state.rounds), (None, [0, 0]));
    assert_eq!(round(&mut bout, [LEFT, NONE]), Some(1));
}

#[test]
fn holding_three_coins_wins_the_round_and_coins_do_not_carry_over() {
    let mut bout = arena(600, Props::default(), [30, 60, 90].map(|up| at(Kind::Coin, -60, -up)));
    assert_eq!((round(&mut bout, [Buttons::UP, NONE]), bout.state.balls[0].coins), (Some(0), 3));
    assert_eq!((bout.wait(150).state.balls[0].coins, bout.state.items.len()), (0, 3));
}

#[test]
fn power_ups_make_a_ball_bigger_smaller_faster_or_slower() {
    for (power, change) in
        [(Power::Bigger, (1, 0)), (Power::Smaller, (-1, 0)), (Power::Faster, (0, 1)), (Power::Slower, (0, -1))]
    {
        let mut bout = arena(2_000, Props::default(), [at(Kind::PowerUp, -90, 0).with(&power_up::POWER, power)]);
        let [red, blue] = bout.both([LEFT, RIGHT], 150).state.balls;
        let size = bout.stage.radius_of(&red) - bout.stage.radius_of(&blue);
        assert_eq!((size.sign(), (red.velocity.length() - blue.velocity.length()).sign()), change, "{power:?}");
    }
}

#[test]
fn about_every_ten_seconds_a_spawner_drops_a_coin_or_power_up_on_the_floor() {
    let wide = Entity::new(Kind::Spawner, Point::new(240, 272)).with(&spawner::WIDTH, 480).with(&spawner::HEIGHT, 272);
    let mut bout = arena(240, Props::default(), [wide.with(&spawner::MOST, 50)]);
    for count in 1..=30 {
        assert!((540..=680).contains(&bout.until([NONE; 2], |bout| bout.state.items.len() == count)));
    }
    let items = &bout.state.items;
    assert!(items.iter().all(|item| bout.stage.has_floor(item.centre)));
    assert!((5..25).contains(&items.iter().filter(|item| item.prize == Prize::Coin).count()));
}

#[test]
fn an_unfair_start_and_a_spawner_off_the_floor_are_problems() {
    let problems = |entities: Vec<Entity>| {
        let (pack, level) = level(Genre::Arena, Props::default(), entities);
        checks::of_level(&pack, &level).into_iter().map(|problem| problem.message).collect::<Vec<_>>().join("; ")
    };
    let [floor, right, _] = rink(160);
    assert_eq!(problems(rink(160).into()), "");
    assert!(problems(vec![floor.clone(), right.clone(), at(Kind::BallStart, 0, 0)]).starts_with("An unfair start"));
    let with = |more: &[Entity]| problems([&rink(160), more].concat());
    assert!(with(&[at(Kind::Coin, -60, 20), at(Kind::PowerUp, 60, 20)]).contains("from the coins"));
    assert_eq!(with(&[at(Kind::Coin, 0, 0), at(Kind::Bumper, 0, 0)]), "The coin is under a bumper");
    assert_eq!(problems(rink(400).into()), "The floor disc runs off the screen");
    assert_eq!(
        problems(vec![floor, right, at(Kind::BallStart, -60, 0), at(Kind::Spawner, 0, 110)]),
        "The spawner is off the floor"
    );
}

#[test]
fn a_resumed_match_has_the_items_that_were_placed_meanwhile_and_not_those_removed() {
    let [old, new] = [-30, 30].map(|down| arena(160, Props::default(), [at(Kind::Coin, 0, down)]));
    assert_eq!(new.stage.transplant(&old.state, &old.stage).unwrap().items, new.state.items);
}

#[test]
fn the_bot_never_rolls_off_by_itself() {
    let pack = bundled::pack("snowball").unwrap().pack;
    for (level, seed) in pack.readable_levels().flat_map(|level| (0..4).map(move |seed| (level, seed))) {
        let mut bout = Bout::new(Stage::new(&pack, level), seed);
        let seat = seed as usize % 2;
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut lure = Vec2::ZERO;
        for tick in 0..4_000 {
            // The rival is only a lure: it is placed on or off the floor, and the bot never collides with it.
            if tick % 150 == 0 {
                lure = Point::new(dice.i32(0..480), dice.i32(0..270)).into();
            }
            let mut seen = bout.state.clone();
            seen.balls[1 - seat].centre = lure;
            let mut buttons = [NONE; 2];
            buttons[seat] = bout.stage.bot(&seen, seat).buttons;
            bout.state.balls[1 - seat].centre = Vec2::ZERO;
            bout.state.balls[1 - seat].fallen = 1;
            assert_eq!(bout.both(buttons, 1).state.balls[seat].fallen, 0, "{} at seed {seed}, tick {tick}", level.name);
            bout.state.phase = Phase::Rolling;
        }
    }
}

#[test]
fn the_bot_beats_an_idle_player_favours_no_seat_and_can_be_beaten() {
    let mut pack = bundled::pack("snowball").unwrap().pack;
    let wins = |pack: &Pack, level, matches: u64, red: &dyn Fn(&Stage, &_) -> Input| {
        let champion = |seed| {
            let mut bout = Bout::new(Stage::new(pack, level), seed);
            bout.play_out(|stage, state, seat| if seat == 0 { red(stage, state) } else { stage.bot(state, 1) }).winner()
        };
        (0..matches).filter(|seed| champion(*seed).unwrap() == 0).count()
    };
    let plain = pack.clone();
    let levels = pack.readable_levels().cloned().collect::<Vec<_>>();
    pack.rules.set(&rules::BOT_SKILL, 100);
    for level in &levels {
        let expert = Stage::new(&pack, level);
        let record = [
            wins(&plain, level, 4, &|_, _| Input::default()),
            wins(&plain, level, 20, &|stage, state| stage.bot(state, 0)),
            wins(&plain, level, 20, &|_, state| expert.bot(state, 0)),
        ];
        assert_eq!(record[0], 0, "{}: {record:?}", level.name);
        assert!((5..=15).contains(&record[1]), "{}: {record:?}", level.name);
        assert!(record[2] >= 10, "{}: {record:?}", level.name);
    }
}
