//! Problems that can be seen without playing. Those here hold for every genre.

pub mod arena;
pub mod platformer;
pub mod shooter;
mod world;

use crate::atlas::{Room, World};
use crate::problem::Fix;
use crate::{Atlas, Kind, Level, Link, Pack, Placed, Problem, Shape, Value, limits};
use std::sync::Arc;
use world::RoomCheck;

/// Something that keeps a level from being played at all.
#[derive(Debug)]
pub struct Obstacle {
    /// As a verdict gives it.
    pub reason: &'static str,
    pub problem: Problem,
}

/// Why `level` cannot be played, if it cannot.
pub fn obstacle(pack: &Pack, level: &Level) -> Option<&'static str> {
    (pack.genre.declaration().obstacles)(pack, level).first().map(|obstacle| obstacle.reason)
}

/// The problems of the level at the pack's place `index`, worst first.
pub fn of_slot(pack: &Pack, atlas: &Atlas, index: usize) -> Vec<Problem> {
    match atlas.at(index) {
        Some((world, room)) => of_room(pack, atlas, world, room),
        None => {
            let unreadable = pack.levels.get(index).and_then(|slot| slot.content.as_ref().err());
            unreadable.map(|unreadable| Problem::error(unreadable.error.to_string())).into_iter().collect()
        }
    }
}

/// The problems of `level`, as if it joined no other.
pub fn of_level(pack: &Pack, level: &Level) -> Vec<Problem> {
    let world = World::alone(pack, &Arc::new(level.clone()));
    of_room(pack, &Atlas::of(pack), &world, world.first())
}

fn of_room(pack: &Pack, atlas: &Atlas, world: &World, room: &Room) -> Vec<Problem> {
    let level = &*room.level;
    let genre = pack.genre.declaration();
    let mut problems: Vec<_> = (genre.obstacles)(pack, level).into_iter().map(|obstacle| obstacle.problem).collect();
    if genre.has_routes {
        RoomCheck { pack, atlas, world, room }.run(&mut problems);
    }
    (genre.check)(pack, level, &mut problems);
    if pack.readable_levels().filter(|other| other.id == level.id).nth(1).is_some() {
        problems.push(
            Problem::error("Another level has the same id, so the player cannot tell them apart")
                .fixed_by(Fix::NewLevelId),
        );
    }
    for (field, _) in pack.rules.iter().chain(level.rules.iter()).filter(|(field, _)| !pack.genre.has_rule(field)) {
        problems.push(Problem::warning(format!("The rule `{}` means nothing in this {}", field.key, genre.name)));
    }
    if let Some((cell, _)) = genre.terrain.is_empty().then(|| level.terrain.filled().next()).flatten() {
        problems.push(Problem::warning(format!("Terrain has no effect in this {}", genre.name)).at(cell));
    }
    for entity in level.entities.iter() {
        check_entity(pack, level, pack.place(entity), &mut problems);
    }
    problems.sort_by_key(|problem| (problem.severity, problem.at));
    problems
}

/// For a genre that shows each level whole.
fn too_large_for_a_screen(level: &Level) -> Option<Obstacle> {
    (level.size().width.max(level.size().height) > limits::SCREEN_SIDE).then(|| Obstacle {
        reason: "it does not fit one screen",
        problem: Problem::error("The level is played on one screen, so it can be at most 256 cells a side"),
    })
}

fn check_screen_edges(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    let screen = level.bounds();
    for entity in level.entities.iter().filter(|entity| !matches!(entity.kind, Kind::Picture | Kind::Marker)) {
        let bounds = pack.place(entity).bounds();
        if bounds.overlaps(screen) && bounds.union(screen) != screen {
            let name = entity.kind.label().to_lowercase();
            problems.push(Problem::warning(format!("The {name} runs off the screen")).on(entity));
        }
    }
}

fn check_entity(pack: &Pack, level: &Level, placed: Placed, problems: &mut Vec<Problem>) {
    let entity = placed.entity;
    let mut report = |problem: Problem, fix: Option<Fix>| problems.push(problem.on(entity).fixed_by(fix));
    let name = || entity.kind.label().to_lowercase();
    let genre = pack.genre.declaration();
    if !genre.kinds.contains(&entity.kind) {
        report(
            Problem::error(format!("A {} has no place in this {}", name(), genre.name)),
            Some(Fix::Delete(entity.id)),
        );
    }
    if !placed.bounds().overlaps(level.bounds()) && !matches!(entity.kind, Kind::Picture | Kind::Marker) {
        report(Problem::warning(format!("The {} is outside the level", name())), Some(Fix::Delete(entity.id)));
    }
    if let (Some(variant), None) = (&entity.variant, placed.variant) {
        report(
            Problem::error(format!("The pack has no {} variant called \"{variant}\"", name())),
            Some(Fix::DropVariant(entity.id)),
        );
    }
    for field in entity.kind.fields().filter(|field| matches!(field.shape, Shape::Links { .. } | Shape::Level)) {
        let fits = |id| level.entities.get(id).is_some_and(|target| entity.kind.link_field(target.kind).is_some());
        // A passage's twin, and all links to other levels, are checked with the world.
        let is_broken = |link: &Link| entity.kind != Kind::Passage && link.level.is_none() && !fits(link.entity);
        match placed.settings().value(field) {
            Value::Links(links) if links.is_empty() => {
                report(Problem::warning(format!("The {} is not linked to anything", name())), None)
            }
            Value::Links(links) if links.iter().any(is_broken) => {
                let problem = Problem::error(format!("The {} is linked to something that is not there", name()));
                report(problem, Some(Fix::DropBrokenLinks(entity.id)));
            }
            Value::Level(Some(id)) if pack.index_of_id(id).is_none() => {
                let problem = Problem::warning(format!(
                    "The {} leads to a level that is not in the pack, so it leads on to the next",
                    name()
                ));
                report(problem, Some(Fix::Reset(entity.id, field)));
            }
            _ => {}
        }
    }
}
