//! Random levels, described as a few pieces that each bring things together that interact. A plan shrinks by losing pieces.

use crate::settings::{Setting, settings};
use foothold_shared::kinds::Category;
use foothold_shared::{Genre, Kind, Point, Size, Terrain};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Plan {
    pub columns: i32,
    pub rows: i32,
    pub trim: Option<(i32, i32)>,
    /// In hundredths of the level's width and height.
    pub start: (i32, i32),
    /// How many cells the start's floor runs to the left and to the right.
    pub floor: (i32, i32),
    pub goal: Goal,
    /// Each of the ability rules, turned from its default or not.
    pub abilities: Vec<bool>,
    pub movement: Vec<Setting>,
    pub rules: Vec<Setting>,
    pub pieces: Vec<Piece>,
    /// Seeds the random play.
    pub dice: u64,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub portal: Option<PointF>,
    pub foes: bool,
    pub fragments: bool,
    pub coins: Option<i32>,
    /// In tenths of a second.
    pub time_limit: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub enum PointF {
    /// On the start's floor, this many cells along.
    Along(i32),
    /// In cells from the start.
    Near(i32, i32),
    /// In hundredths of the level's width and height.
    Anywhere(i32, i32),
    /// A side, hundredths of the way along it, and cells beyond it.
    Edge(Side, i32, i32),
}

#[derive(Clone, Copy, Debug)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub kind: Kind,
    /// Pixels off its cell.
    pub shift: Option<Point>,
    /// Set through a variant.
    pub size: Option<Size>,
    pub path: Vec<Point>,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Thing(PointF, Thing),
    Terrain {
        spot: PointF,
        terrain: Terrain,
        columns: i32,
        rows: i32,
    },
    /// Slopes on solid ground, and a wall of this many cells above the last.
    Ramp {
        spot: PointF,
        direction: i32,
        length: i32,
        wall: i32,
    },
    /// Blocks that each stand a little above the last, after something that may launch him up them.
    Stairs {
        spot: PointF,
        launcher: Thing,
        count: i32,
        step: Point,
    },
    /// Walls round something, with one side of another terrain.
    Room {
        spot: PointF,
        columns: i32,
        rows: i32,
        gap: Option<(Side, Terrain)>,
        content: Vec<Thing>,
    },
    /// A room against the level's edge, with an enemy whose path may leave by that edge.
    Den {
        side: Side,
        along: i32,
        foe: Thing,
        beyond: i32,
    },
    /// A hole in the start's floor.
    Pit {
        along: i32,
        columns: i32,
        rows: i32,
        content: Vec<Thing>,
    },
    /// A wall across the level with a door in it, and a key that may fit.
    Lock {
        along: i32,
        door: Thing,
        key: PointF,
        colours: (u8, u8),
    },
    /// A switch, linked to a door in a wall across the level and to a mover.
    Wired {
        spot: PointF,
        switch: Thing,
        door: Option<(i32, Thing)>,
        mover: Option<(PointF, Thing)>,
    },
    Twins(PointF, PointF),
    /// Something on top of a platform.
    Rider {
        spot: PointF,
        platform: Thing,
        rider: Thing,
    },
    /// Hundreds of the same thing in one place.
    Crowd {
        spot: PointF,
        thing: Thing,
        count: usize,
    },
}

fn side() -> impl Strategy<Value = Side> {
    select(&[Side::Left, Side::Right, Side::Top, Side::Bottom])
}

pub fn spot() -> BoxedStrategy<PointF> {
    prop_oneof![
        4 => (-12..=12).prop_map(PointF::Along),
        4 => (-10..=10, -8..=4).prop_map(|(across, down)| PointF::Near(across, down)),
        2 => (0..100, 0..100).prop_map(|(across, down)| PointF::Anywhere(across, down)),
        2 => (side(), 0..100, -2..5).prop_map(|(side, along, beyond)| PointF::Edge(side, along, beyond)),
    ]
    .boxed()
}

fn point(most: i32) -> impl Strategy<Value = Point> {
    (-most..=most, -most..=most).prop_map(|(x, y)| Point::new(x, y))
}

fn thing_among(wanted: impl Fn(Kind) -> bool) -> BoxedStrategy<Thing> {
    let kinds = Genre::Platformer.declaration().kinds.iter().copied();
    let kinds: Vec<_> = kinds.filter(|kind| wanted(*kind) && !kind.is_unique()).collect();
    let stop = prop_oneof![
        4 => (-200..200).prop_map(|x| Point::new(x, 0)),
        3 => (-200..200).prop_map(|y| Point::new(0, y)),
        3 => point(200),
        1 => point(2_000),
    ];
    let size = (1..90, 1..90).prop_map(|(width, height)| Size::new(width, height));
    (select(kinds), weighted(0.3, point(8)), weighted(0.15, size), vec(stop, 0..4), settings(3))
        .prop_map(|(kind, shift, size, path, settings)| Thing { kind, shift, size, path, settings })
        .boxed()
}

fn one(kind: Kind) -> BoxedStrategy<Thing> {
    thing_among(move |other| other == kind)
}

fn among(category: Category) -> BoxedStrategy<Thing> {
    thing_among(move |kind| kind.declaration().category == category)
}

fn thing() -> BoxedStrategy<Thing> {
    prop_oneof![
        3 => thing_among(|kind| kind.declaration().category != Category::Scenery),
        1 => among(Category::Enemies),
        1 => one(Kind::Trampoline),
    ]
    .boxed()
}

fn terrain() -> impl Strategy<Value = Terrain> {
    prop_oneof![1 => Just(Terrain::Solid), 1 => Just(Terrain::Empty), 4 => select(&Terrain::ALL)]
}

fn piece(spot: fn() -> BoxedStrategy<PointF>) -> impl Strategy<Value = Piece> {
    let extent = prop_oneof![(1..10, 1..3), (1..3, 1..14)];
    let step = (-12..=12, 1..=20i32).prop_map(|(x, rise)| Point::new(x, -rise));
    let colours = prop_oneof![4 => Just((0, 0)), 1 => (0..4u8, 0..4u8)];
    let door = weighted(0.6, (-14..=14, one(Kind::Door)));
    let mover = weighted(0.6, (spot(), one(Kind::MovingPlatform)));
    let platform = prop_oneof![one(Kind::MovingPlatform), among(Category::Platforms)];
    prop_oneof![
        50 => (spot(), thing()).prop_map(|(spot, thing)| Piece::Thing(spot, thing)),
        50 => (spot(), terrain(), extent)
            .prop_map(|(spot, terrain, (columns, rows))| Piece::Terrain { spot, terrain, columns, rows }),
        20 => (spot(), select(&[1, -1]), 1..9, 0..5)
            .prop_map(|(spot, direction, length, wall)| Piece::Ramp { spot, direction, length, wall }),
        8 => (spot(), thing(), 1..30, step)
            .prop_map(|(spot, launcher, count, step)| Piece::Stairs { spot, launcher, count, step }),
        25 => (spot(), 1..7, 1..6, weighted(0.6, (side(), terrain())), vec(thing(), 0..3))
            .prop_map(|(spot, columns, rows, gap, content)| Piece::Room { spot, columns, rows, gap, content }),
        12 => (side(), 0..100, among(Category::Enemies), 0..200)
            .prop_map(|(side, along, foe, beyond)| Piece::Den { side, along, foe, beyond }),
        20 => (-12..=12, 1..7, 2..14, vec(thing(), 0..3))
            .prop_map(|(along, columns, rows, content)| Piece::Pit { along, columns, rows, content }),
        25 => (-14..=14, one(Kind::Door), spot(), colours)
            .prop_map(|(along, door, key, colours)| Piece::Lock { along, door, key, colours }),
        25 => (spot(), one(Kind::Switch), door, mover)
            .prop_map(|(spot, switch, door, mover)| Piece::Wired { spot, switch, door, mover }),
        10 => (spot(), spot()).prop_map(|(one, other)| Piece::Twins(one, other)),
        15 => (spot(), platform, among(Category::Enemies))
            .prop_map(|(spot, platform, rider)| Piece::Rider { spot, platform, rider }),
        1 => (spot(), among(Category::Enemies), 250..700usize)
            .prop_map(|(spot, thing, count)| Piece::Crowd { spot, thing, count }),
    ]
}

fn goal() -> impl Strategy<Value = Goal> {
    let sometimes = || prop::bool::weighted(0.25);
    (weighted(0.7, spot()), sometimes(), sometimes(), weighted(0.3, 1..5), weighted(0.1, 1..40))
        .prop_map(|(portal, foes, fragments, coins, time_limit)| Goal { portal, foes, fragments, coins, time_limit })
}

/// A spot that he can be at within a moment.
fn spot_at_hand() -> BoxedStrategy<PointF> {
    prop_oneof![
        (-3..=3).prop_map(PointF::Along),
        (-4..=4, -3..=2).prop_map(|(across, down)| PointF::Near(across, down))
    ]
    .boxed()
}

/// Things that launch him or carry him.
fn launcher() -> impl Strategy<Value = Piece> {
    let terrain = select(&[Terrain::Spikes, Terrain::Ladder, Terrain::SlopeLeft, Terrain::SlopeRight, Terrain::Ice]);
    let thing = prop_oneof![one(Kind::MovingPlatform), one(Kind::Trampoline), among(Category::Enemies)];
    prop_oneof![
        2 => (spot_at_hand(), terrain, 1..4, 1..4)
            .prop_map(|(spot, terrain, columns, rows)| Piece::Terrain { spot, terrain, columns, rows }),
        3 => (spot_at_hand(), thing).prop_map(|(spot, thing)| Piece::Thing(spot, thing)),
        2 => piece(spot_at_hand),
    ]
}

/// A little terrain close by. Many of them make every sort of corner.
fn rubble() -> impl Strategy<Value = Piece> {
    let terrain = prop_oneof![3 => Just(Terrain::Solid), 2 => Just(Terrain::Ladder), 2 => select(&Terrain::ALL)];
    let cells = (spot_at_hand(), terrain, 1..3, 1..4);
    prop_oneof![
        12 => cells.prop_map(|(spot, terrain, columns, rows)| Piece::Terrain { spot, terrain, columns, rows }),
        1 => launcher(),
    ]
}

fn plan_of(
    size: impl Strategy<Value = (i32, i32)>,
    floor: impl Strategy<Value = (i32, i32)>,
    movement: usize,
    pieces: impl Strategy<Value = Vec<Piece>>,
) -> impl Strategy<Value = Plan> {
    let ground = (size, weighted(0.15, (0..16, 0..16)), (0..100, 20..95), floor);
    let rules = (vec(prop::bool::weighted(0.35), 8), settings(movement), settings(6));
    (ground, goal(), rules, pieces, any::<u64>().no_shrink()).prop_map(
        |(((columns, rows), trim, start, floor), goal, (abilities, movement, rules), pieces, dice)| Plan {
            columns,
            rows,
            trim,
            start,
            floor,
            goal,
            abilities,
            movement,
            rules,
            pieces,
            dice,
        },
    )
}

/// Half of the levels are crowded. Others are an island of launchers in the open, where he can fly as far as he is able,
/// which is where the model's bounds lie. The rest are a heap of rubble, for what only a corner lets him do.
pub fn plan() -> impl Strategy<Value = Plan> {
    let size = prop_oneof![3 => (8..40, 8..28), 1 => (40..110, 28..70)];
    let floor = prop_oneof![(0..4, 0..4), (0..30, 0..30)];
    prop_oneof![
        2 => plan_of(size, floor, 4, vec(piece(spot), 0..12)),
        1 => plan_of((60..130, 40..70), (0..5, 0..5), 10, vec(launcher(), 1..4)),
        1 => plan_of((12..24, 14..24), (3..9, 3..9), 4, vec(rubble(), 4..16)),
    ]
}

/// A long floor with pits, locks and switches along it, which can often be won and as often goes wrong.
pub fn course() -> impl Strategy<Value = Plan> {
    let along = || (-14..=14).prop_map(PointF::Along);
    let content = vec(prop_oneof![one(Kind::Checkpoint), one(Kind::Key), one(Kind::Ability), thing()], 0..3);
    let pieces = prop_oneof![
        3 => (-12..=12, 1..4, 3..12, content).prop_map(|(along, columns, rows, content)| Piece::Pit { along, columns, rows, content }),
        2 => (-14..=14, one(Kind::Door), along()).prop_map(|(along, door, key)| Piece::Lock { along, door, key, colours: (0, 0) }),
        2 => (along(), one(Kind::Switch), -14..=14, one(Kind::Door))
            .prop_map(|(spot, switch, along, door)| Piece::Wired { spot, switch, door: Some((along, door)), mover: None }),
        1 => (along(), one(Kind::Checkpoint)).prop_map(|(spot, thing)| Piece::Thing(spot, thing)),
        2 => piece(spot),
    ];
    plan_of((32..40, 24..32), Just((30, 30)), 1, vec(pieces, 1..6)).prop_map(|plan| Plan { start: (50, 45), ..plan })
}
