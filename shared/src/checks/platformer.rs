//! What a platformer level needs by itself: room at its start, and nothing buried.

use crate::kinds::{Category, Look};
use crate::placement::{is_in_wall, nearest_room};
use crate::problem::Fix;
use crate::rules::platformer as rules;
use crate::{Kind, Level, Pack, Placed, Problem, Rect, Terrain};

pub fn check(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    problems.extend(level.entities.iter().filter_map(|entity| buried(level, pack.place(entity))));
    let in_force = pack.rules_of(level);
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
