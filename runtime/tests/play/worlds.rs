//! Play in a world of rooms.

use crate::playthrough::assert_replays;
use crate::random;
use crate::rooms::{Game, level, link, numbered, pack, passage_to, pick_up, room};
use crate::scene::{DOWN, JUMP, LEFT, NOTHING, RIGHT, Scene, assert_near, entity, field};
use foothold_runtime::game::Exploration;
use foothold_runtime::sim::{Buttons, Fx, Input, Simulation, Vec2};
use foothold_shared::kinds::{door, passage, portal, switch};
use foothold_shared::level::Axis;
use foothold_shared::rules::abilities::Ability;
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, CellRect, Kind, Level, Pack, Terrain};

const UP: Buttons = Buttons::UP;

fn two_rooms(west: &str, east: &str) -> [Scene; 2] {
    let rows = |walk: &str| format!("{0} {0} {0} {walk} {1}", ".".repeat(walk.len()), "#".repeat(walk.len()));
    [room("West", 0, 0, &rows(west)), room("East", west.len() as i32, 0, &rows(east))]
}

#[test]
fn he_moves_through_four_rooms_just_as_through_one_level_of_the_same_terrain() {
    let mut crossings = 0;
    for seed in random::seeds(60) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut whole =
            Scene(Level::new("Whole", 16, 16)).paint(Terrain::Solid, 0..16, 0..16).paint(Terrain::Empty, 1..15, 1..15);
        for _ in 0..14 {
            let kinds = [
                Terrain::Solid,
                Terrain::OneWay,
                Terrain::Ladder,
                Terrain::Ice,
                Terrain::SlopeLeft,
                Terrain::SlopeRight,
            ];
            let (column, row) = (dice.i32(1..14), dice.i32(1..14));
            whole =
                whole.paint(dice.choice(kinds).unwrap(), column..column + dice.i32(1..3), row..row + dice.i32(1..3));
        }
        let whole = whole.paint(Terrain::Empty, 6..10, 6..10).rule(&rules::WALL_JUMP, true).rule(&rules::DASH, true);
        let quarter = |(left, top)| {
            let mut level =
                Level { place: Some(Cell::new(left, top)), rules: whole.0.rules.clone(), ..Level::new("Room", 8, 8) };
            for cell in CellRect::sized(8, 8).iter() {
                level.terrain.fill(cell.rect().cells(), whole.0.terrain.get(cell.offset(left, top)));
            }
            if (left, top) == (0, 0) { Scene(level).with(entity(Kind::Start, 7, 7)) } else { Scene(level) }
        };
        let mut cut = Game::of(&pack([(0, 0), (8, 0), (0, 8), (8, 8)].map(quarter)));
        let mut uncut = whole.with(entity(Kind::Start, 7, 7)).play();
        let mut last = Cell::default();
        for input in random::inputs(seed).take(1_500) {
            cut.0.step(input.alone(), &mut Vec::new());
            let before = uncut.state.hero.feet;
            uncut.input(input);
            let place = cut.0.stage().level().place.unwrap();
            let mut own = cut.state().hero;
            own.feet += Vec2::from(place.corner());
            crossings += u32::from(last != place);
            let is_near = |feet: Vec2| (feet.x - Fx::TILE * 8).abs() < Fx::TILE / 2;
            if std::mem::replace(&mut last, place) != place
                || is_near(before) && is_near(own.feet) && own.feet != uncut.state.hero.feet
            {
                // He begins a room at its very edge, which costs him a part of one tick's move.
                assert!((own.feet.x - uncut.state.hero.feet.x).abs() < Fx::TILE / 2, "seed {seed}");
                uncut.state.hero = own;
            }
            let other = &uncut.state.hero;
            assert_eq!(
                (own.feet, own.velocity),
                (other.feet, other.velocity),
                "seed {seed}, tick {}",
                uncut.state.tick()
            );
        }
        assert_replays(&cut.0);
    }
    assert!(crossings > 200, "{crossings}");
}

#[test]
fn an_edge_that_meets_a_wall_or_nothing_holds_him_and_a_room_needs_no_start_or_portal() {
    let [west, east] = two_rooms(".P..", "....");
    let mut game = Game::of(&pack([west.clone(), east.clone()]));
    game.go_to(RIGHT, "East").hold(RIGHT, 120);
    assert_near(game.feet().x, 3.6, 0.2);
    let mut game = Game::of(&pack([west, east.paint(Terrain::Solid, 0..1, 1..4)]));
    assert_eq!(game.hold(RIGHT, 120).room(), "West");
}

#[test]
fn a_passage_takes_him_with_up_or_by_touch_and_not_straight_back() {
    let rooms = |needs_up| {
        let end = |twin, column| passage_to(twin, column, 2).with(&passage::NEEDS_UP, needs_up);
        pack([
            level("Hall", "..... ..... P.... #####").with(end(2, 4)),
            level("Cellar", "..... ..... ..... #####").with(end(1, 2)),
        ])
    };
    let mut game = Game::of(&rooms(true));
    assert_eq!(game.hold(RIGHT, 120).room(), "Hall");
    assert_eq!(game.hold(UP, 60).room(), "Cellar");
    assert_near(game.feet().x, 2.5, 0.1);
    assert_eq!(game.hold(NOTHING, 2).hold(UP, 2).room(), "Hall");

    let mut game = Game::of(&rooms(false));
    assert_eq!(game.go_to(RIGHT, "Cellar").hold(NOTHING, 60).room(), "Cellar");
    game.hold(RIGHT, 60).go_to(LEFT, "Hall");
    assert_replays(&game.0);
}

#[test]
fn a_portal_may_ask_for_up() {
    let mut play = field(6).with(entity(Kind::Portal, 5, 10).with(&portal::NEEDS_UP, true)).play();
    assert!(!play.hold(RIGHT, 120).has_won());
    assert!(play.hold(UP, 2).has_won());
}

#[test]
fn rooms_remember_and_keys_travel() {
    let [west, east] = two_rooms("Pok..", "..D...");
    let mut game = Game::of(&pack([west, east.paint(Terrain::Solid, 2..3, 0..3)]));
    let keys = |game: &Game| game.state().keys.iter().map(|(_, held)| held).sum::<u16>();
    assert_eq!(keys(game.go_to(RIGHT, "East")), 1);
    game.until(RIGHT | DOWN, |game| game.feet().x > 5.0).go_to(LEFT | DOWN, "West").hold(LEFT, 120);
    assert_eq!((game.state().coins, keys(&game)), (1, 0));
    game.go_to(RIGHT, "East").until(RIGHT | DOWN, |game| game.feet().x > 5.0);
    let seen = Exploration::of(&game.0).unwrap();
    assert_eq!((seen.seen.len(), seen.percent_found()), (2, Some(100)));
}

#[test]
fn a_switch_works_a_door_in_another_room() {
    let [west, east] = two_rooms("..P..", ".....");
    let lever = entity(Kind::Switch, 0, 3).with(&switch::WORKS, [link(2, 1)].into());
    let mut game = Game::of(&pack([west.with(lever), east.with(numbered(1, entity(Kind::Door, 2, 3)))]));
    assert!(game.go_to(RIGHT, "East").hold(RIGHT, 90).feet().x < 2.0);
    game.go_to(LEFT, "West").hold(LEFT, 90).go_to(RIGHT, "East").until(RIGHT, |game| game.feet().x > 4.0);
}

#[test]
fn enemies_return_only_where_the_rule_says_so() {
    for returns in [false, true] {
        let mut pack = pack(two_rooms("P.....", "..........E."));
        pack.rules.set(&rules::ENEMIES_RETURN, returns);
        let mut game = Game::of(&pack);
        game.go_to(RIGHT, "East").hold(RIGHT, 5);
        for tick in 0..600 {
            let fire = if tick % 2 == 0 { foothold_runtime::sim::platformer::buttons::HEAVY } else { NOTHING };
            game.0.step(Input::of(fire).alone(), &mut Vec::new());
        }
        assert_eq!(game.state().foes_down, 1);
        game.go_to(LEFT, "West").go_to(RIGHT, "East").hold(NOTHING, 2);
        assert_eq!(game.state().actors.len(), usize::from(returns));
    }
}

#[test]
fn death_and_restart_go_back_to_the_way_in_and_undo_nothing() {
    let [west, east] = two_rooms("P....", "...o....");
    let mut game = Game::of(&pack([west, east.paint(Terrain::Empty, 6..8, 4..5)]));
    game.until(RIGHT, |game| game.state().deaths == 1).until(NOTHING, |game| game.state().hero.is_alive());
    assert_eq!((game.room(), game.state().coins), ("East", 1));
    assert!(game.feet().x < 1.0);
    game.hold(RIGHT, 25).0.restart(9);
    assert_eq!((game.room(), game.state().coins), ("East", 1));
    assert!(game.feet().x < 1.0);
    assert_replays(&game.0);
}

#[test]
fn a_fall_through_a_room_without_a_floor_takes_him_back_to_the_room_before() {
    let mut game =
        Game::of(&pack([room("Ledge", 0, 0, "..... ..... P.... ###.."), room("Shaft", 0, 4, "##... ##... ##...")]));
    game.go_to(RIGHT, "Shaft").until(NOTHING, |game| game.state().deaths == 1).go_to(NOTHING, "Ledge");
    assert_eq!(game.hold(NOTHING, 300).state().deaths, 1);
}

fn highest_jump(game: &mut Game) -> f32 {
    let floor = game.hold(NOTHING, 90).feet().y;
    let heights = (0..70).map(|tick| floor - game.hold(if tick == 20 { NOTHING } else { JUMP }, 1).feet().y);
    heights.fold(0.0, f32::max)
}

#[test]
fn an_ability_and_a_heart_last_through_death_and_into_the_next_level_and_a_heart_counts_once() {
    let first = field(12).with(pick_up(Ability::DoubleJump, 4, 10)).with(entity(Kind::Heart, 6, 10));
    let back = entity(Kind::Portal, 8, 10).with(&portal::LEADS_TO, Some(foothold_shared::LevelId(1)));
    let mut game = Game::of(&pack([first.with(entity(Kind::Portal, 10, 10)), field(12).with(back)]));
    assert!(highest_jump(&mut game) < 3.6);
    for _ in 0..3 {
        game.until(RIGHT, |game| game.0.has_won());
        assert!(game.0.go_on(1));
        assert!(highest_jump(&mut game) > 5.0);
        assert_eq!(game.state().hero.health, 125);
    }
    game.0.restart(1);
    assert!(highest_jump(&mut game) > 5.0);
    assert_replays(&game.0);
}

#[test]
fn a_closed_top_keeps_him_from_jumping_over_a_wall_that_reaches_it() {
    for is_closed in [false, true] {
        let mut play =
            crate::scene::scene("...#... ...#... .P.#... #######").rule(&rules::CLOSED_TOP, is_closed).play();
        play.hold(RIGHT | JUMP, 20).hold(RIGHT, 1).hold(RIGHT | JUMP, 90);
        assert_eq!(play.x() < 3.0, is_closed);
    }
}

#[test]
fn what_a_checkpoint_saves_resumes_even_after_its_room_was_edited() {
    let rooms = |east: Scene| -> Pack { pack([two_rooms("Po...", "..........")[0].clone(), east]) };
    let east = two_rooms("Po...", "..........")[1].clone().with(entity(Kind::Checkpoint, 4, 3));
    let mut game = Game::of(&rooms(east.clone()));
    game.go_to(RIGHT, "East").hold(RIGHT, 120);
    let saved = game.0.saved().unwrap();
    let mut longer = east.clone();
    longer.0.splice(Axis::Columns, 1, 6, &[]).unwrap();
    for (east, column) in [(east, 4.5), (longer, 10.5)] {
        let mut again = Game(Game::of(&rooms(east)).0.resumed_from(&saved).unwrap());
        assert_eq!(again.room(), "East");
        assert_near(again.feet().x, column, 0.1);
        assert_eq!(again.go_to(LEFT, "West").hold(LEFT, 90).state().coins, 1);
    }
}

#[test]
fn a_wide_door_holds_him_in_a_room_two_rooms_away() {
    let [west, middle] = two_rooms("P....", "k.");
    let door = entity(Kind::Door, 2, 3).with(&door::WIDTH, 148).with(&door::HEIGHT, 160);
    let east = room("East", 7, 0, "..... ..... ..... ..... #####").with(door);
    assert_eq!(Game::of(&pack([west, middle, east])).hold(RIGHT, 200).room(), "West");
}

#[test]
fn the_closed_top_of_a_room_below_does_not_reach_into_the_rooms_above_it() {
    let mut pack = pack([
        room("West", 0, 0, "..... ..... P.... ###.#"),
        room("East", 5, 0, "..... ..... ..... #####"),
        room("Cellar", 0, 4, "..... ..... #####"),
        room("Vault", 5, 5, "..... #####"),
    ]);
    pack.rules.set(&rules::CLOSED_TOP, true);
    pack.rules.set(&rules::BODY_HEIGHT, 30);
    let mut game = Game::of(&pack);
    game.hold(RIGHT, 14).hold(RIGHT | JUMP, 6).go_to(RIGHT, "East");
}
