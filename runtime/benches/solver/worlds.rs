//! Worlds made from a seed: a maze of rooms, whose corridors are barred by doors and by walls that need an ability.
//! What opens each bar lies in an earlier room, so a sound world can be finished.

use fastrand::Rng;
use foothold_shared::kinds::{PerColour, ability, door, key, passage, switch};
use foothold_shared::rules::abilities::Ability;
use foothold_shared::{Address, Cell, CellRect, Entity, Genre, Kind, Level, LevelId, Link, Pack, TILE, Terrain};

const COLUMNS: i32 = 32;
const ROWS: i32 = 18;
/// The row that he walks in.
const WALK: i32 = ROWS - 3;
const MIDDLE: i32 = COLUMNS / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    None,
    /// The double jump lies behind the wall that needs it, and so does the portal.
    LostAbility,
    /// A pit with a checkpoint in it and no way out, in the last room that has space for it.
    Pit,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub rooms: usize,
    /// Half as many again are worked by switches.
    pub locked_doors: usize,
    pub flaw: Flaw,
}

impl Recipe {
    pub fn usual(rooms: usize) -> Self {
        Self { rooms, locked_doors: rooms.div_ceil(40), flaw: Flaw::None }
    }
}

struct Room {
    /// In rooms.
    place: Cell,
    /// It comes earlier.
    parent: Option<usize>,
    level: Level,
    /// Its middle is taken by a bar, or by something to find.
    is_furnished: bool,
}

pub fn world(seed: u64, recipe: Recipe) -> Pack {
    let mut dice = Rng::with_seed(seed);
    let mut rooms = maze(recipe.rooms, &mut dice);
    for number in 1..rooms.len() {
        join_to_parent(&mut rooms, number);
    }
    let depth = |room: &usize| way_to(&rooms, *room).len();
    let last = (0..rooms.len()).max_by_key(depth).unwrap_or(0);
    furnish(&mut rooms[0], Entity::new(Kind::Start, feet(MIDDLE)));
    furnish(&mut rooms[last], Entity::new(Kind::Portal, feet(MIDDLE)));
    bar(&mut rooms, last, recipe, &mut dice);
    for number in 1..rooms.len() {
        if dice.u8(..25) == 0 {
            add_passage(&mut rooms, number);
        }
    }
    if recipe.flaw == Flaw::Pit
        && let Some(room) = rooms.iter_mut().rfind(|room| !room.is_furnished)
    {
        dig_pit(room);
    }

    let mut pack = Pack::new("Generated", Genre::Platformer);
    pack.withhold(Ability::DoubleJump);
    pack.withhold(Ability::Crouch);
    for mut room in rooms {
        if !room.is_furnished {
            clutter(&mut room.level, &mut dice);
        }
        let _ = pack.add_level(room.level);
    }
    pack
}

fn feet(column: i32) -> foothold_shared::Point {
    Cell::new(column, WALK).feet()
}

fn fill(level: &mut Level, terrain: Terrain, (left, top): (i32, i32), (right, bottom): (i32, i32)) {
    level.terrain.fill(CellRect::spanning(Cell::new(left, top), Cell::new(right, bottom)), &terrain.ground());
}

fn furnish(room: &mut Room, entity: Entity) -> Address {
    room.is_furnished = true;
    Address { level: room.level.id, entity: room.level.entities.add_repeatably(entity) }
}

/// It mostly grows from the newest room and sideways, which makes long corridors, and otherwise branches anywhere.
fn maze(count: usize, dice: &mut Rng) -> Vec<Room> {
    let mut rooms: Vec<Room> = Vec::new();
    let mut taken = std::collections::BTreeSet::new();
    while rooms.len() < count {
        let parent =
            rooms.len().checked_sub(1).map(|newest| if dice.u8(..6) > 0 { newest } else { dice.usize(..=newest) });
        let (across, down) = [(1, 0), (-1, 0), (1, 0), (-1, 0), (1, 0), (0, 1), (0, -1)][dice.usize(..7)];
        let place = parent.map_or(Cell::default(), |parent| rooms[parent].place.offset(across, down));
        if taken.insert(place) {
            let mut level = Level::new(format!("Room {}", rooms.len() + 1), COLUMNS, ROWS);
            level.id = LevelId(dice.u32(..));
            level.place = Some(Cell::new(place.column * COLUMNS, place.row * ROWS));
            fill(&mut level, Terrain::Solid, (0, 0), (COLUMNS - 1, ROWS - 1));
            fill(&mut level, Terrain::Empty, (1, 1), (COLUMNS - 2, WALK));
            rooms.push(Room { place, parent, level, is_furnished: false });
        }
    }
    rooms
}

/// By a doorway or a ladder.
fn join_to_parent(rooms: &mut [Room], number: usize) {
    let Some(parent) = rooms[number].parent else { return };
    let mut pair = [number, parent];
    pair.sort_by_key(|room| (rooms[*room].place.row, rooms[*room].place.column));
    let [first, second] = pair;
    if rooms[first].place.row == rooms[second].place.row {
        for (room, column) in [(first, COLUMNS - 1), (second, 0)] {
            fill(&mut rooms[room].level, Terrain::Empty, (column, WALK - 2), (column, WALK));
        }
    } else {
        let column = if rooms[first].place.row % 2 == 0 { 4 } else { COLUMNS - 5 };
        fill(&mut rooms[first].level, Terrain::Ladder, (column, WALK + 1), (column, ROWS - 1));
        fill(&mut rooms[second].level, Terrain::Ladder, (column, 0), (column, WALK));
    }
}

/// The rooms from the first to `room`.
fn way_to(rooms: &[Room], room: usize) -> Vec<usize> {
    let mut way: Vec<_> = std::iter::successors(Some(room), |room| rooms[*room].parent).collect();
    way.reverse();
    way
}

/// It has a doorway at each side, and no ladder.
fn is_corridor(room: &Room) -> bool {
    let is = |terrain, column, row| room.level.terrain_at(Cell::new(column, row)) == terrain;
    let has_ladder =
        [4, COLUMNS - 5].iter().any(|column| is(Terrain::Ladder, *column, 0) || is(Terrain::Ladder, *column, ROWS - 1));
    is(Terrain::Empty, 0, WALK) && is(Terrain::Empty, COLUMNS - 1, WALK) && !has_ladder && !room.is_furnished
}

/// Puts `entity` in a free room before `barred`. False if there is none.
fn hide(rooms: &mut [Room], barred: usize, entity: Entity, dice: &mut Rng) -> bool {
    let free: Vec<_> = (0..barred).filter(|room| !rooms[*room].is_furnished).collect();
    dice.choice(free).map(|room| furnish(&mut rooms[room], entity)).is_some()
}

fn bar(rooms: &mut [Room], last: usize, recipe: Recipe, dice: &mut Rng) {
    let on_the_way: Vec<_> = way_to(rooms, last).into_iter().filter(|room| is_corridor(&rooms[*room])).collect();
    for (gives, third) in [(Ability::DoubleJump, 1), (Ability::Crouch, 2)] {
        let Some(&barred) = on_the_way.get(on_the_way.len() * third / 3).filter(|room| is_corridor(&rooms[**room]))
        else {
            continue;
        };
        let pick_up = |column| Entity::new(Kind::Ability, feet(column)).with(&ability::GIVES, gives);
        if recipe.flaw == Flaw::LostAbility && gives == Ability::DoubleJump {
            furnish(&mut rooms[last], pick_up(MIDDLE + 3));
        } else if !hide(rooms, barred, pick_up(MIDDLE), dice) {
            continue;
        }
        let (top, bottom) = if gives == Ability::Crouch { (1, WALK - 1) } else { (WALK - 4, WALK) };
        fill(&mut rooms[barred].level, Terrain::Solid, (MIDDLE, top), (MIDDLE + 1, bottom));
        rooms[barred].is_furnished = true;
    }

    let mut corridors: Vec<_> = (0..rooms.len()).collect();
    dice.shuffle(&mut corridors);
    let colours: Vec<_> = PerColour::<()>::default().iter().map(|(colour, ())| colour).collect();
    let mut doors = 0;
    for barred in corridors {
        if doors >= recipe.locked_doors * 3 / 2 || !is_corridor(&rooms[barred]) {
            continue;
        }
        let colour = colours[doors % colours.len()];
        let door = Entity::new(Kind::Door, feet(MIDDLE)).with(&door::HEIGHT, 3 * TILE).with(&key::COLOUR, colour);
        let door = furnish(&mut rooms[barred], door);
        let opener = match doors < recipe.locked_doors {
            true => Entity::new(Kind::Key, feet(MIDDLE)).with(&key::COLOUR, colour),
            false => Entity::new(Kind::Switch, feet(MIDDLE)).with(&switch::WORKS, [link_to(door)].into()),
        };
        if hide(rooms, barred, opener, dice) {
            fill(&mut rooms[barred].level, Terrain::Solid, (MIDDLE, 1), (MIDDLE, WALK - 3));
            doors += 1;
        } else {
            rooms[barred].level.entities.remove(|entity| entity.id == door.entity);
        }
    }
}

fn link_to(target: Address) -> Link {
    Link { level: Some(target.level), entity: target.entity }
}

/// A short cut to the room's grandparent, unless that would lead round a bar.
fn add_passage(rooms: &mut [Room], number: usize) {
    let way = way_to(rooms, number);
    let Some(&[one, between, other]) = way.last_chunk() else { return };
    if [one, between, other].iter().any(|room| rooms[*room].is_furnished) {
        return;
    }
    let ends = [one, other].map(|room| furnish(&mut rooms[room], Entity::new(Kind::Passage, feet(MIDDLE))));
    for (room, own, twin) in [(one, ends[0], ends[1]), (other, ends[1], ends[0])] {
        if let Some(passage) = rooms[room].level.entities.get_mut(own.entity) {
            passage.props.set(&passage::TWIN, [link_to(twin)].into());
        }
    }
}

/// A walled yard that is too deep to leave, with steps up to its rim, so that he can jump across it.
fn dig_pit(room: &mut Room) {
    for side in [-1, 1] {
        fill(&mut room.level, Terrain::Solid, (MIDDLE + side * 2, WALK - 8), (MIDDLE + side * 2, WALK));
        for rise in [2, 5] {
            fill(&mut room.level, Terrain::OneWay, (MIDDLE + side * 3, WALK - rise), (MIDDLE + side * 5, WALK - rise));
        }
    }
    furnish(room, Entity::new(Kind::Checkpoint, feet(MIDDLE)));
}

/// Low walls, spikes, ledges, coins and enemies, none of which stops him.
fn clutter(level: &mut Level, dice: &mut Rng) {
    for column in [9, 14, 19] {
        let column = column + dice.i32(0..2);
        match dice.u8(..7) {
            0 | 1 => fill(level, Terrain::Solid, (column, WALK - dice.i32(0..2)), (column + dice.i32(0..2), WALK)),
            2 => fill(level, Terrain::Spikes, (column, WALK), (column, WALK)),
            3 => {
                level.entities.add_repeatably(Entity::new(Kind::Walker, feet(column)));
            }
            4 => fill(level, Terrain::OneWay, (column, WALK - 2), (column + 2, WALK - 2)),
            _ => {}
        }
        level.entities.add_repeatably(Entity::new(Kind::Coin, Cell::new(column, WALK - 3).feet()));
    }
    if dice.u8(..8) == 0 {
        level.entities.add_repeatably(Entity::new(Kind::Checkpoint, feet(7)));
    }
}
