//! Random levels under random rules. They are made from the declarations, so a kind or field added later is drawn too.

use fastrand::Rng;
use foothold_runtime::sim::platformer::buttons::JUMP;
use foothold_runtime::sim::{Aim, Buttons, Input};
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::limits::COORDINATE;
use foothold_shared::rules::fields_of;
use foothold_shared::{
    Cell, CellRect, Colour, Entity, EntityId, Field, Genre, Kind, Level, Milli, Point, Shape, Terrain, Value,
};
use std::ops::Range;

/// Within `usual` pixels, or now and then as far as a file may say.
fn offset(rng: &mut Rng, usual: i32) -> Point {
    let mut part = || if rng.u8(..60) == 0 { COORDINATE * (rng.i32(0..2) * 2 - 1) } else { rng.i32(-usual..usual) };
    Point::new(part(), part())
}

fn value(rng: &mut Rng, field: &Field, ids: &[EntityId]) -> Value {
    match field.shape {
        Shape::Flag { .. } => Value::Flag(rng.bool()),
        Shape::Number { least, most, default, .. } => field.nearest(match rng.u8(..12) {
            0 => least,
            1 => most,
            _ => Milli(rng.i32(default.0 / 3..=default.0.abs() * 2 + 1_000)),
        }),
        Shape::Choice { options, .. } => Value::Choice(rng.u8(..options.len() as u8)),
        Shape::Set { options, .. } => Value::Set(rng.u32(..1 << options.len())),
        Shape::Text { .. } => Value::Text(rng.choice(["", "a \"b\" \\ // c\n/* d */", "é字🙂"]).unwrap().into()),
        Shape::Colour { .. } => Value::Colour(Colour::hex(rng.u32(..))),
        Shape::Path { .. } => Value::Path((0..rng.u8(..4)).map(|_| offset(rng, 120)).collect()),
        Shape::Links { .. } => Value::Links(rng.choice(ids).copied().into_iter().map(Into::into).collect()),
        Shape::Level | Shape::Asset { .. } | Shape::Keys { .. } => field.default_value(),
    }
}

/// Sparse enough that much of it is out of reach, which is what puts the generous model to the test.
pub fn level(seed: u64) -> Level {
    let rng = &mut Rng::with_seed(seed);
    let (columns, rows) = (rng.i32(12..70), rng.i32(10..36));
    let mut level = Level::new("Random", columns, rows);
    level.trim = if rng.u8(..4) == 0 { Point::new(rng.i32(0..16), rng.i32(0..16)) } else { Point::default() };
    let anywhere = |rng: &mut Rng| Cell::new(rng.i32(0..columns), rng.i32(0..rows));
    for _ in 0..rng.i32(2..=columns * rows / 40) {
        let corner = anywhere(rng);
        let terrain = if rng.bool() { Terrain::Solid } else { rng.choice(Terrain::ALL).unwrap() };
        let far = if rng.u8(..3) == 0 {
            corner.offset(0, rng.i32(0..12))
        } else {
            corner.offset(rng.i32(0..8), rng.i32(0..2))
        };
        level.terrain.fill(CellRect::spanning(corner, far), &terrain.ground());
    }
    let start = Cell::new(rng.i32(1..columns - 1), rng.i32(rows / 2..rows - 1));
    level.terrain.fill(CellRect::spanning(start.offset(-2, -3), start.offset(2, 0)), &Terrain::Empty.ground());
    level.terrain.fill(
        CellRect::spanning(start.offset(-rng.i32(1..20), 1), start.offset(rng.i32(1..20), 1)),
        &Terrain::Solid.ground(),
    );
    level.entities.add_repeatably(Entity::new(Kind::Start, start.feet()));
    level.entities.add_repeatably(Entity::new(Kind::Portal, anywhere(rng).feet()));
    let kinds: Vec<_> = (0..rng.u8(1..5))
        .map(|_| *rng.choice(Genre::Platformer.declaration().kinds).unwrap())
        .filter(|kind| !kind.is_unique())
        .collect();
    let mut ids = Vec::new();
    for kind in kinds.iter().cycle().take(rng.usize(..12)) {
        let cell = if rng.bool() { anywhere(rng) } else { start.offset(rng.i32(-8..=8), rng.i32(-5..=1)) };
        let mut entity = Entity::new(*kind, cell.feet() + if rng.bool() { offset(rng, 8) } else { Point::default() });
        entity.at = entity.at.limited();
        for field in kind.fields() {
            if rng.u8(..3) == 0 || matches!(field.shape, Shape::Links { .. }) {
                entity.props.insert(field, value(rng, field, &ids));
            }
        }
        ids.push(level.entities.add_repeatably(entity));
    }
    let rarity = rng.u8(3..30);
    for field in fields_of(Genre::Platformer.declaration().rules) {
        if rng.u8(..rarity) == 0 {
            level.rules.insert(field, value(rng, field, &[]));
        }
    }
    let mut layer = Layer::new("Art", columns, rows);
    for _ in 0..rng.u8(..30) {
        let stack = Stack::single("decor/tree", rng.bool().then(|| rng.u32(..9)))
            .under(&Stack::single("decor/bush", None).flipped(rng.bool()));
        layer.cells.fill(anywhere(rng).rect().grown(rng.i32(0..20)).cells(), &Some(stack));
    }
    level.layers.push(layer);
    level
}

/// Buttons mashed, each set for a few ticks.
pub fn inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let buttons =
            Buttons::from_bits_truncate(rng.u16(..) & rng.u16(..)) | if rng.bool() { Buttons::RIGHT } else { JUMP };
        std::iter::repeat_n(Input { buttons, aim: rng.bool().then(|| Aim(rng.u8(..))) }, rng.usize(1..25))
    })
    .flatten()
}

/// `FOOTHOLD_SEEDS` asks for more than the usual number.
pub fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("FOOTHOLD_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}
