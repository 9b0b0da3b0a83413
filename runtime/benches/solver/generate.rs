//! Random levels whose answer is known from how they were built: each can be beaten unless it was broken on purpose.

use fastrand::Rng;
use foothold_shared::kinds::{KeyColour, door, key, route};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, CellRect, Entity, Kind, Level, Point, Settings, TILE, Terrain};
use std::collections::BTreeSet;

type Builder = fn(&mut Rng, bool) -> Level;

pub const FAMILIES: [(&str, Builder); 5] =
    [("course", course), ("tower", tower), ("maze", maze), ("keys", keys), ("fight", fight)];

/// Level number `seed`: its family's name, whether it is broken, and the level.
pub fn level(seed: u64) -> (&'static str, bool, Level) {
    let (family, build) = FAMILIES[(seed % 5) as usize];
    let is_broken = seed.is_multiple_of(3);
    (family, is_broken, build(&mut Rng::with_seed(seed), is_broken))
}

fn fill(level: &mut Level, (left, top): (i32, i32), (columns, rows): (i32, i32), terrain: Terrain) {
    level.terrain.fill(CellRect { left, top, right: left + columns, bottom: top + rows }, &terrain.ground());
}

fn put(level: &mut Level, kind: Kind, column: i32, row: i32) {
    level.entities.add_repeatably(Entity::new(kind, Cell::new(column, row).feet()));
}

/// A room of 3 by 3 cells with walls all round, and `kind` on its floor.
fn seal(level: &mut Level, kind: Kind, column: i32, row: i32) {
    fill(level, (column - 2, row - 3), (5, 5), Terrain::Solid);
    fill(level, (column - 1, row - 2), (3, 3), Terrain::Empty);
    put(level, kind, column, row);
}

fn mirrored(level: Level) -> Level {
    let mut mirror = Level::new("Mirror", level.terrain.columns(), level.terrain.rows());
    let last = level.terrain.columns() - 1;
    for (cell, ground) in level.terrain.filled() {
        mirror.terrain.set(Cell::new(last - cell.column, cell.row), ground.mirrored());
    }
    for entity in level.entities.iter() {
        let mut entity = Entity { at: Point::new(level.size().width - entity.at.x, entity.at.y), ..entity.clone() };
        if entity.kind == Kind::MovingPlatform {
            let path = Settings::of(&entity.props).get(&route::PATH);
            entity.props.set(&route::PATH, path.iter().map(|point| Point::new(-point.x, point.y)).collect());
        }
        mirror.entities.insert(entity);
    }
    mirror
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Gap,
    Wall,
    Sealed,
}

fn course(rng: &mut Rng, is_broken: bool) -> Level {
    let (columns, rows) = (rng.i32(120..=240), rng.i32(26..=60));
    let mut level = Level::new("Course", columns, rows);
    let mut x = 0;
    let mut floor = rows - 3;
    let mut fault =
        is_broken.then(|| (rng.i32(0..columns - 119), [Fault::Gap, Fault::Wall, Fault::Sealed][rng.usize(..3)]));
    let ground = |level: &mut Level, x: &mut i32, floor: i32, length: i32| {
        fill(level, (*x, floor), (length, rows), Terrain::Solid);
        *x += length;
    };
    put(&mut level, Kind::Start, 1, floor - 1);
    ground(&mut level, &mut x, floor, 6);
    while x < columns - 42 {
        if let Some(fault) = fault.take_if(|(from, fault)| x >= *from && *fault != Fault::Sealed) {
            // Bare, level ground on both sides, so that nothing helps him over.
            ground(&mut level, &mut x, floor, 45);
            if fault.1 == Fault::Gap {
                x += 32
            } else {
                fill(&mut level, (x, floor - 9), (2, 9), Terrain::Solid)
            }
            break;
        }
        match rng.u8(..10) {
            0 | 1 => x += rng.i32(2..=11),
            2 => floor = (floor + rng.i32(-5..=5)).clamp(14, rows - 2),
            3 => {
                let length = rng.i32(1..=5);
                fill(&mut level, (x, floor - 1), (length, 1), Terrain::Spikes);
                ground(&mut level, &mut x, floor, length);
            }
            4 => {
                put(&mut level, [Kind::Walker, Kind::Bunny, Kind::Slime][rng.usize(..3)], x + 3, floor - 1);
                ground(&mut level, &mut x, floor, 7);
            }
            5 => {
                let length = rng.i32(2..=8);
                fill(&mut level, (x, 0), (length, floor - 1), Terrain::Solid);
                ground(&mut level, &mut x, floor, length);
            }
            6 if floor > 22 => {
                put(&mut level, Kind::Trampoline, x + 1, floor - 1);
                ground(&mut level, &mut x, floor, 4);
                floor -= 8;
            }
            7 if floor > 22 => {
                fill(&mut level, (x, floor - 8), (1, 8), Terrain::Ladder);
                ground(&mut level, &mut x, floor, 1);
                floor -= 8;
            }
            8 => {
                let gap = rng.i32(20..=28);
                let mover = Entity::new(Kind::MovingPlatform, Cell::new(x + 2, floor).feet());
                level.entities.add_repeatably(
                    mover
                        .with(&route::PATH, [Point::new((gap - 5) * TILE, 0)].into())
                        .with(&route::PHASE, rng.i32(0..100)),
                );
                x += gap;
            }
            _ => {
                for _ in 0..rng.i32(1..=4).min(floor - 14) {
                    fill(&mut level, (x, floor - 1), (1, 1), Terrain::SlopeRight);
                    ground(&mut level, &mut x, floor, 1);
                    floor -= 1;
                }
            }
        }
        let length = rng.i32(3..=7);
        ground(&mut level, &mut x, floor, length);
    }
    ground(&mut level, &mut x, floor, columns);
    if fault.is_some() {
        seal(&mut level, Kind::Portal, columns - 3, floor - 1)
    } else {
        put(&mut level, Kind::Portal, columns - 3, floor - 1)
    }
    if rng.bool() { mirrored(level) } else { level }
}

fn tower(rng: &mut Rng, is_broken: bool) -> Level {
    let (columns, rows) = (rng.i32(16..=60), rng.i32(36..=60));
    let mut level = Level::new("Tower", columns, rows);
    fill(&mut level, (0, rows - 1), (columns, 1), Terrain::Solid);
    put(&mut level, Kind::Start, 1, rows - 2);
    let mut x = rng.i32(4..columns - 5);
    let mut y = rows - 1;
    let mut fault = is_broken.then(|| rng.i32(22..rows - 2));
    while y > 9 {
        let is_fault = fault.take_if(|row| y <= *row).is_some();
        y -= if is_fault { rng.i32(8..=12) } else { rng.i32(3..=5) };
        let length = rng.i32(2..=4);
        let is_ledge = rng.bool();
        let aside = rng.i32(5..=8);
        x = if x + aside > columns - 5 || x - aside >= 0 && rng.bool() { (x - aside).max(0) } else { x + aside };
        fill(&mut level, (x, y), (length, 1), if is_ledge { Terrain::OneWay } else { Terrain::Solid });
    }
    put(&mut level, Kind::Portal, x, y - 1);
    level
}

/// Rooms joined as a tree, in the order in which they were dug, each with the room that it was dug from.
struct Warren {
    level: Level,
    side: i32,
    rooms: Vec<(Cell, usize)>,
}

impl Warren {
    fn dig(rng: &mut Rng, widest: i32, highest: i32) -> Self {
        let side = rng.i32(4..=6);
        let grid = CellRect::sized(rng.i32(40..widest) / side, rng.i32(20..highest) / side);
        let mut level = Level::new("Warren", grid.right * side + 1, grid.bottom * side + 1);
        level.terrain.fill(level.cells(), &Terrain::Solid.ground());
        let mut rooms = vec![(Cell::new(rng.i32(0..grid.right), rng.i32(0..grid.bottom)), 0)];
        let mut trail = vec![0];
        let mut dug = BTreeSet::from([rooms[0].0]);
        while let Some(&from) = trail.last() {
            let free: Vec<_> =
                rooms[from].0.sides().into_iter().filter(|room| grid.contains(*room) && !dug.contains(room)).collect();
            let Some(room) = rng.choice(free) else {
                trail.pop();
                continue;
            };
            dug.insert(room);
            trail.push(rooms.len());
            rooms.push((room, from));
        }
        for (room, _) in &rooms {
            fill(&mut level, (room.column * side + 1, room.row * side + 1), (side - 1, side - 1), Terrain::Empty);
        }
        let mut warren = Self { level, side, rooms };
        for index in 1..warren.rooms.len() {
            warren.join(rng, index);
        }
        warren
    }

    /// The top-left cell of the passage into room `index`, and whether that runs sideways.
    fn passage(&self, index: usize) -> (Cell, bool) {
        let (room, from) = self.rooms[index];
        let later = room.max(self.rooms[from].0);
        let is_level = room.row == self.rooms[from].0.row;
        let corner = Cell::new(later.column * self.side, later.row * self.side);
        (if is_level { corner.offset(0, self.side - 2) } else { corner.offset(2, 0) }, is_level)
    }

    fn join(&mut self, rng: &mut Rng, index: usize) {
        let (Cell { column, row }, is_level) = self.passage(index);
        match (is_level, rng.bool()) {
            (true, crawl) => {
                fill(&mut self.level, (column, row + i32::from(crawl && rng.bool())), (1, 2), Terrain::Empty);
            }
            (false, false) if self.side < 6 => fill(&mut self.level, (column, row), (2, 1), Terrain::OneWay),
            (false, _) => fill(&mut self.level, (column, row), (1, self.side), Terrain::Ladder),
        }
        if is_level {
            fill(&mut self.level, (column, row + 2), (1, 1), Terrain::Solid);
        }
    }

    fn floor_of(&self, index: usize) -> Point {
        Cell::new(self.rooms[index].0.column * self.side + 1, (self.rooms[index].0.row + 1) * self.side - 1).feet()
    }

    /// Puts the start in the first room and the portal in the deepest, and returns the rooms on the way, last first.
    fn furnish(&mut self) -> Vec<usize> {
        let way_back = |from: usize| {
            std::iter::successors(Some(from), |index| Some(self.rooms[*index].1))
                .take_while(|index| *index > 0)
                .collect::<Vec<_>>()
        };
        let way = (1..self.rooms.len()).map(way_back).max_by_key(Vec::len).unwrap_or_default();
        for (kind, room) in [(Kind::Start, 0), (Kind::Portal, way[0])] {
            self.level.entities.add_repeatably(Entity::new(kind, self.floor_of(room)));
        }
        way
    }
}

fn maze(rng: &mut Rng, is_broken: bool) -> Level {
    let mut warren = Warren::dig(rng, 240, 60);
    let way = warren.furnish();
    if is_broken {
        let (Cell { column, row }, is_level) = warren.passage(way[rng.usize(..way.len())]);
        fill(&mut warren.level, (column, row), if is_level { (1, 2) } else { (2, 1) }, Terrain::Solid);
    }
    warren.level
}

fn keys(rng: &mut Rng, is_broken: bool) -> Level {
    let mut warren = Warren::dig(rng, 140, 44);
    let mut doorways: Vec<_> =
        warren.furnish().into_iter().filter(|room| *room > 1 && warren.passage(*room).1).collect();
    rng.shuffle(&mut doorways);
    doorways.truncate(rng.usize(1..=4));
    for (number, (&room, colour)) in
        doorways.iter().zip([KeyColour::Gold, KeyColour::Red, KeyColour::Green, KeyColour::Blue]).enumerate()
    {
        let lock = Entity::new(Kind::Door, warren.passage(room).0.offset(0, 1).feet()).with(&door::HEIGHT, 2 * TILE);
        // Rooms dug earlier are never behind this door.
        let hiding_place = if is_broken && number == 0 { room } else { rng.usize(..room) };
        let key = Entity::new(Kind::Key, warren.floor_of(hiding_place) + Point::new(TILE, 0));
        warren.level.entities.add_repeatably(lock.with(&key::COLOUR, colour));
        warren.level.entities.add_repeatably(key.with(&key::COLOUR, colour));
    }
    warren.level
}

fn fight(rng: &mut Rng, is_broken: bool) -> Level {
    let (columns, rows) = (rng.i32(40..=200), rng.i32(18..=40));
    let mut level = Level::new("Fight", columns, rows);
    level.rules.set(&rules::DEFEAT_ENEMIES, true);
    level.rules.set(&rules::RESPAWN, rng.bool());
    fill(&mut level, (0, rows - 1), (columns, 1), Terrain::Solid);
    put(&mut level, Kind::Start, 1, rows - 2);
    put(&mut level, Kind::Portal, rng.i32(2..8), rows - 2);
    for mut x in (14..columns - 22).step_by(18) {
        let mut y = rows - 1;
        for _ in 0..rng.i32(1..=(rows - 4) / 4) {
            put(
                &mut level,
                [Kind::Walker, Kind::Bunny, Kind::Slime, Kind::Flyer, Kind::Melon][rng.usize(..5)],
                x + 2,
                y - 1,
            );
            x += if (rows - y) % 8 == 1 { 7 } else { -7 };
            y -= 4;
            fill(&mut level, (x, y), (5, 1), if rng.bool() { Terrain::OneWay } else { Terrain::Solid });
        }
    }
    if is_broken {
        seal(&mut level, Kind::Slime, columns - 4, rows - 2);
    }
    level
}
