//! Every setting at its least and greatest value, and long runs of random input. Tests are built with overflow checks.

use foothold_runtime::game::{Aids, Playthrough};
use foothold_runtime::run::Run;
use foothold_runtime::sim::{Aim, Buttons, Input, Inputs, LevelState, Outcome, Stage};
use foothold_runtime::solver::{Budget, Solver};
use foothold_runtime::view::Assets;
use foothold_shared::limits::COORDINATE;
use foothold_shared::{Entity, Field, Genre, Kind, Level, Pack, Point, Props, Shape, Value, checks, rules};
use std::sync::Arc;

const TEN_MINUTES: u32 = 36_000;

/// Its least and its greatest value.
fn ends(field: &Field) -> Option<[Value; 2]> {
    Some(match field.shape {
        Shape::Flag { .. } => [false, true].map(Value::Flag),
        Shape::Number { least, most, .. } => [least, most].map(Value::Number),
        Shape::Choice { options, .. } => [0, options.len() as u8 - 1].map(Value::Choice),
        Shape::Set { options, .. } => [0, (1 << options.len()) - 1].map(Value::Set),
        Shape::Path { .. } => [
            vec![],
            [-1, 1].repeat(128).into_iter().map(|side| Point::new(side * COORDINATE, -side * COORDINATE)).collect(),
        ]
        .map(|points| Value::Path(points.into())),
        _ => return None,
    })
}

/// The genre's starter level with one more of each kind, where the players will meet them.
fn stocked(genre: Genre) -> (Pack, Level) {
    let pack = genre.new_pack();
    let mut level = Level { entities: Default::default(), ..Level::clone(pack.levels[0].level().unwrap()) };
    let mut entities: Vec<_> = pack.levels[0].level().unwrap().entities.iter().cloned().collect();
    entities.sort_by_key(|entity| (entity.kind, entity.at.x));
    let is_new = |kind: &&Kind| entities.iter().all(|entity| entity.kind != **kind);
    let row = if genre == Genre::Platformer { 224 } else { 100 };
    let more: Vec<_> = (0..)
        .zip(genre.declaration().kinds.iter().filter(is_new))
        .map(|(place, kind)| {
            Entity::new(*kind, Point::new(if genre == Genre::Platformer { 70 } else { 200 } + place * 15, row))
        })
        .collect();
    for entity in entities.into_iter().chain(more) {
        level.entities.add_repeatably(entity);
    }
    (pack, level)
}

fn mashing(seed: u64) -> impl FnMut() -> Inputs {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut held = Inputs::default();
    move || {
        if dice.u8(..12) == 0 {
            held[dice.usize(..2)] = Input {
                buttons: Buttons::from_bits_truncate(dice.u16(..)),
                aim: dice.bool().then(|| Aim(dice.u8(..))),
            };
        }
        held
    }
}

/// Plays on for `ticks`, from the start again whenever it ends, and returns the most bytes that a saved state took.
fn play(pack: &Pack, level: Level, assets: &Assets, ticks: u32) -> usize {
    checks::of_level(pack, &level);
    let stage = Arc::new(Stage::new(pack, &Arc::new(level)));
    let mut inputs = mashing(ticks.into());
    Solver::new(&stage).verdict([], &mut Budget::of_steps(3_000));
    let mut run = Run::new(Playthrough::of_level(stage.clone(), 1));
    let mut largest = 0;
    for tick in 0..ticks {
        // Half the plays are long ones, in which nothing hurts.
        if run.state().outcome() != Outcome::Playing {
            run = Run::new(Playthrough::of_level(stage.clone(), tick.into()));
            run.set_aids(Aids { is_invulnerable: tick % 2 == 0, ..Aids::NONE });
        }
        run.step_once(|_, _| Some(inputs()));
        if tick % 300 == 0 {
            assert!(run.paint(assets, false).quads.len() < 100_000);
            largest = largest.max(run.state().to_ron().len());
        }
    }
    largest
}

fn assets() -> Assets {
    Assets::new(&Arc::default(), &Default::default(), None)
}

#[test]
fn each_field_of_each_kind_and_each_rule_can_be_played_at_both_its_ends() {
    let assets = assets();
    let mut tried = 0;
    for (pack, level) in Genre::ALL.iter().map(|genre| stocked(*genre)) {
        let of_kinds =
            pack.genre.declaration().kinds.iter().flat_map(|kind| kind.fields().map(|field| (Some(*kind), field)));
        for (kind, field) in of_kinds.chain(rules::fields_of(pack.genre.declaration().rules).map(|field| (None, field)))
        {
            for value in ends(field).into_iter().flatten() {
                let mut level = level.clone();
                match kind {
                    Some(kind) => level
                        .entities
                        .update(|entity| entity.kind == kind, |entity| entity.props.insert(field, value.clone())),
                    None => level.rules.insert(field, value),
                }
                play(&pack, level, &assets, 900);
                tried += 1;
            }
        }
    }
    assert!(tried > 400, "{tried}");
}

#[test]
fn ten_minutes_of_random_input_neither_overflow_nor_grow_the_state() {
    let assets = assets();
    let seeds = std::env::var("FOOTHOLD_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for ((pack, level), seed) in Genre::ALL.iter().flat_map(|genre| (0..seeds).map(|seed| (stocked(*genre), seed))) {
        // As designed; all at their least; all at their greatest; and then mixtures.
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut set = |props: &mut Props, field: &'static Field| {
            let end = [2, 0, 1].get(seed as usize).copied().unwrap_or_else(|| dice.usize(..5));
            if let Some(value) = ends(field).and_then(|ends| ends.get(end).cloned()) {
                props.insert(field, value);
            }
        };
        let mut level = level.clone();
        for field in rules::fields_of(pack.genre.declaration().rules) {
            set(&mut level.rules, field);
        }
        level.entities.update(
            |_| true,
            |entity| {
                for field in entity.kind.fields() {
                    set(&mut entity.props, field);
                }
            },
        );
        // The most that a state holds is 2,000 invaders and their shots.
        let largest = play(&pack, level, &assets, TEN_MINUTES);
        assert!(
            largest < if pack.genre == Genre::Shooter { 300_000 } else { 30_000 },
            "{:?} at seed {seed}: {largest}",
            pack.genre
        );
    }
}
