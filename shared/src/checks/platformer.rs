//! What a platformer level needs: a start, a goal that it has the means for, and nothing buried.

use crate::kinds::{Category, Look, PerColour, door, key};
use crate::placement::{Side, is_in_wall, nearest_room, outermost_floor};
use crate::problem::Fix;
use crate::rules::platformer as rules;
use crate::{Entity, Kind, Level, Pack, Placed, Problem, Rect, Terrain};
use rustc_hash::FxHashSet;

pub fn check(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    let mut counts = [0; Kind::ALL.len()];
    for entity in level.entities.iter() {
        counts[entity.kind as usize] += 1;
        problems.extend(buried(level, pack.place(entity)));
    }
    let count = |kind: Kind| counts[kind as usize];
    let add = |kind, side| outermost_floor(level, side).map(|cell| Fix::Add(Entity::new(kind, cell.feet())));
    let in_force = pack.rules_of(level);

    if count(Kind::Start) == 0 {
        problems.push(Problem::error("The level has no start").fixed_by(add(Kind::Start, Side::Left)));
    }
    for (index, start) in level.entities.of_kind(Kind::Start).enumerate() {
        let body = rules::least_body(in_force);
        let area = Rect::standing(start.at, body);
        let mut blocks = level.entities.of_kind(Kind::Block).map(|block| pack.place(block).bounds());
        if index > 0 {
            problems
                .push(Problem::error("The level has more than one start").on(start).fixed_by(Fix::Delete(start.id)));
        } else if is_in_wall(level, area) {
            let fix = nearest_room(level, start.at, body).map(|to| Fix::Move(start.id, to));
            problems.push(Problem::error("The start is inside a wall").on(start).fixed_by(fix));
        } else if blocks.any(|block| block.overlaps(area)) {
            problems.push(Problem::warning("The start overlaps a block, which the player will pass through").on(start));
        }
    }

    if in_force.get(&rules::REACH_PORTAL) && count(Kind::Portal) == 0 {
        problems.push(
            Problem::error("The goal is to reach a portal, but there is none").fixed_by(add(Kind::Portal, Side::Right)),
        );
    }
    if in_force.get(&rules::TAKE_FRAGMENTS) && count(Kind::Fragment) == 0 {
        problems.push(Problem::warning("The goal is to take every fragment, but there are none"));
    }
    if count(Kind::Door) > 0 {
        keyless_doors(pack, level, problems);
    }
}

fn buried(level: &Level, placed: Placed) -> Option<Problem> {
    let entity = placed.entity;
    let declaration = placed.entity.kind.declaration();
    let needs_room =
        matches!(declaration.look, Look::Standing | Look::Centred) && declaration.category != Category::Scenery;
    let low_centre = entity.at.standing_cell();
    if !needs_room || entity.kind == Kind::Start || !level.terrain_at(low_centre).is_wall() || placed.path().is_some() {
        return None;
    }
    // An item in a breakable block is hidden on purpose.
    let hidden = level.terrain_at(low_centre) == Terrain::Breakable && declaration.category == Category::Items;
    let sunk = level.terrain_at(placed.bounds().centre().cell()).is_wall() || declaration.category == Category::Enemies;
    (sunk && !hidden).then(|| {
        let fix = nearest_room(level, entity.at, placed.size()).map(|to| Fix::Move(entity.id, to));
        Problem::warning(format!("The {} is inside a wall", declaration.label.to_lowercase())).on(entity).fixed_by(fix)
    })
}

fn keyless_doors(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    let switched: FxHashSet<_> = level.entities.of_kind(Kind::Switch).flat_map(Entity::links).collect();
    let mut has_key = PerColour::<bool>::default();
    for entity in level.entities.of_kind(Kind::Key) {
        has_key[pack.place(entity).get(&key::COLOUR)] = true;
    }
    for entity in level.entities.of_kind(Kind::Door).filter(|entity| !switched.contains(&entity.id)) {
        let colour = pack.place(entity).get(&key::COLOUR);
        if !has_key[colour] && !pack.place(entity).get(&door::OPEN) {
            problems
                .push(Problem::warning(format!("The {0} door has no {0} key and no switch", colour.name())).on(entity));
        }
    }
}
