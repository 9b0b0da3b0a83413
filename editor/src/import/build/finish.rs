//! Making an imported world playable: one start, an exit, and a hero of the author's size. A lone level is a world too.

use super::builder::Draft;
use foothold_shared::placement::{Side, is_in_wall, nearest_room, outermost_floor};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Entity, Kind, Milli, Pack, Point, Problem, Props, Rect, Settings, TILE, Value};
use std::mem;

/// `rooms` are in the pack's order. `farthest_first` gives their numbers by how far they lie from the room with a given number.
/// What Foothold exported is complete, so nothing is added to it.
pub fn world(rooms: &mut [&mut Draft], pack: &Pack, farthest_first: impl Fn(usize) -> Vec<usize>) {
    let is_exported = rooms.iter().any(|room| room.is_exported);
    let has_sure_start = rooms.iter().any(|room| room.has_sure_start());
    let mut starts: Vec<_> = rooms.iter_mut().map(|room| choose_start(room, has_sure_start)).collect();
    if !is_exported && starts.iter().all(Option::is_none) {
        for (room, start) in rooms.iter_mut().zip(&mut starts) {
            *start = add(room, Kind::Start, Side::Left);
            if start.is_some() {
                break;
            }
        }
    }

    let entrance = starts.iter().position(Option::is_some).unwrap_or(0);
    let order = farthest_first(entrance);
    let mut has_exit = rooms.iter().any(|room| room.has_exit());
    for number in &order {
        let start = starts[*number].as_ref().map_or(Point::default(), |start| start.at);
        choose_exit(rooms[*number], start, has_exit);
        has_exit |= rooms[*number].has_exit();
    }
    for number in order.into_iter().filter(|_| !has_exit && !is_exported) {
        if let Some(portal) = add(rooms[number], Kind::Portal, Side::Right) {
            rooms[number].entities.push(portal);
            break;
        }
    }

    let hero = starts[entrance].as_ref().map(|start| hero_rules(rooms[entrance], pack, start)).unwrap_or_default();
    for (room, start) in rooms.iter_mut().zip(starts) {
        for (field, value) in hero.iter() {
            room.level.rules.insert(field, value.clone());
        }
        let start = start.map(|start| out_of_walls(room, start));
        room.entities.extend(start);
    }
}

/// A doubtful start is none where the world has a sure one.
fn choose_start(room: &mut Draft, has_sure_start: bool) -> Option<Entity> {
    let mut starts = mem::take(&mut room.starts);
    let best =
        (0..starts.len()).min_by_key(|index| starts[*index].1).filter(|best| !(has_sure_start && starts[*best].1));
    let start = best.map(|best| starts.remove(best).0);
    if let Some(start) = start.as_ref().filter(|_| !starts.is_empty()) {
        let note = format!("A level has one start, so {} more were left without a role", starts.len());
        room.notes.push(Problem::warning(note).on(start));
    }
    room.entities.extend(starts.into_iter().map(|(.., otherwise)| otherwise));
    start
}

/// Doors are often decoration, so one becomes the exit only if the world has no other: the farthest from the start.
fn choose_exit(room: &mut Draft, start: Point, has_exit: bool) {
    let mut doors = mem::take(&mut room.doors);
    let farthest = (0..doors.len())
        .max_by_key(|index| (doors[*index].0.at.x - start.x).abs() + (doors[*index].0.at.y - start.y).abs());
    if !has_exit && let Some(index) = farthest {
        room.entities.push(doors.remove(index).0);
    }
    if !doors.is_empty() {
        room.notes.push(Problem::warning(format!("{} other doors or flags were not taken for the exit", doors.len())));
    }
    room.entities.extend(doors.into_iter().map(|(_, otherwise)| otherwise));
}

fn add(room: &mut Draft, kind: Kind, side: Side) -> Option<Entity> {
    let entity = Entity::new(kind, outermost_floor(&room.level, side)?.feet());
    room.notes.push(Problem::warning(format!("The map has no {}, so one was added", kind.name())).on(&entity));
    Some(entity)
}

/// The author's own figure becomes the hero, and a large one gets movement to match.
fn hero_rules(room: &mut Draft, pack: &Pack, start: &Entity) -> Props {
    let mut hero = Props::default();
    let placed = pack.place(start);
    let Some(variant) = placed.variant else { return hero };
    let size = placed.size();
    let mut set = |field, value| hero.set_over(Props::NONE, field, value);
    set(&rules::HERO.field, Value::Text(variant.sprite.as_str().into()));
    let body = [
        (&rules::BODY_WIDTH, (size.width * 3 / 4).min(size.height * 3 / 4)),
        (&rules::BODY_HEIGHT, size.height * 9 / 10),
        (&rules::CROUCH_HEIGHT, size.height / 2),
    ];
    for (side, pixels) in body {
        set(&side.field, side.field.nearest(Milli::from_whole(pixels)));
    }
    let growth = f64::from(size.height) / f64::from(TILE * 2);
    let is_large = growth > 1.25;
    if is_large {
        for rule in [
            &rules::WALK_SPEED,
            &rules::SPRINT_SPEED,
            &rules::FALL_SPEED,
            &rules::JUMP_HEIGHT,
            &rules::DOUBLE_JUMP_HEIGHT,
        ] {
            let grown = (Settings::of(Props::NONE).get(rule).to_f64() * growth * 10.0).round() / 10.0;
            set(&rule.field, rule.field.nearest(Milli::of(grown)));
        }
    }
    let scaled = if is_large { ", with speeds and jumps to match" } else { "" };
    room.notes
        .push(Problem::warning(format!("The start's picture became the hero, at its own size{scaled}")).on(start));
    hero
}

fn out_of_walls(room: &mut Draft, mut start: Entity) -> Entity {
    let level = &room.level;
    let body = rules::least_body(Settings::of(&level.rules));
    if is_in_wall(level, Rect::standing(start.at, body))
        && let Some(free) = nearest_room(level, start.at, body)
    {
        let moved = free - start.at;
        start.at = free;
        let note = format!("The start was moved by {}, {} pixels, out of a wall", moved.x, moved.y);
        room.notes.push(Problem::warning(note).on(&start));
    }
    start
}
