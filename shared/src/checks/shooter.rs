//! What a shooter's stage needs: a ship with a gun, and invaders that start above it and have room to march.

use super::{Obstacle, check_screen_edges, too_large_for_a_screen};
use crate::kinds::{Invader, formation};
use crate::problem::Fix;
use crate::rules::shooter::{WEAPONS, is_unarmed};
use crate::{Entity, Kind, Level, Pack, Placed, Point, Problem, TILE};

pub fn obstacles(pack: &Pack, level: &Level) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    if level.entities.of_kind(Kind::Ship).next().is_none() {
        let berth = Point::new(level.size().width / 2, level.size().height - 6);
        let problem = Problem::error("The stage has no ship").fixed_by(Fix::Add(Entity::new(Kind::Ship, berth)));
        obstacles.push(Obstacle { reason: "there is no ship", problem });
    }
    let formations = level.entities.of_kind(Kind::Formation).count();
    for (count, what) in [(invader_count(pack, level), "invaders"), (formations, "formations")] {
        if count > formation::MOST_INVADERS {
            let problem = Problem::error(format!("The stage has {count} {what}; the limit is 2,000"));
            obstacles.push(Obstacle { reason: "there are over 2,000 invaders or formations", problem });
        }
    }
    obstacles.extend(too_large_for_a_screen(level));
    obstacles
}

/// The most that a wave can have.
pub fn invader_count(pack: &Pack, level: &Level) -> usize {
    level.entities.iter().map(|entity| invaders_from(pack.place(entity))).sum()
}

fn invaders_from(placed: Placed) -> usize {
    match placed.entity.kind {
        Kind::Formation => formation::Places::of(placed).most_drawn(),
        kind => usize::from(Invader::of(kind).is_some()),
    }
}

pub fn check(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    check_screen_edges(pack, level, problems);
    let mut ships = level.entities.of_kind(Kind::Ship);
    let ship = ships.next().map(|ship| pack.place(ship).bounds());
    problems.extend(
        ships.map(|extra| Problem::error("The stage has more than one ship").on(extra).fixed_by(Fix::Delete(extra.id))),
    );
    if is_unarmed(pack.rules_of(level).get(&WEAPONS)) {
        problems.push(Problem::error("The ship has no weapon that fires"));
    }

    for placed in level.entities.iter().map(|entity| pack.place(entity)) {
        let entity = placed.entity;
        let bounds = placed.bounds();
        if invaders_from(placed) > 0 && ship.is_some_and(|ship| bounds.bottom() > ship.top()) {
            let name = entity.kind.label().to_lowercase();
            problems.push(Problem::error(format!("The {name} starts at the ship's row, or below it")).on(entity));
        }
        if entity.kind == Kind::Formation && bounds.size().width >= level.size().width {
            problems.push(Problem::warning("The formation has no room to march sideways").on(entity));
        }
    }
    let invaders = invader_count(pack, level);
    if invaders == 0 {
        problems.push(Problem::warning("There are no invaders: place some, or let a formation draw them at random"));
    } else if invaders <= formation::MOST_INVADERS
        && let shots @ formation::MOST_SHOTS.. = shots_in_the_air(pack, level)
    {
        problems.push(Problem::warning(format!(
            "The invaders would keep about {shots} shots in the air, but they hold their fire at {}",
            formation::MOST_SHOTS
        )));
    }
}

/// How many the invaders keep up on average at the start, if each is of the keenest sort that it could be.
fn shots_in_the_air(pack: &Pack, level: &Level) -> usize {
    let own_shots = |invader: Placed, sort: Invader| {
        let every = invader.get(&sort.fields().fires_every);
        let speed = invader.get(&sort.fields().shot_speed);
        let tiles = f64::from((level.size().height - invader.entity.at.y).max(0)) / f64::from(TILE);
        if every.0 == 0 { 0.0 } else { tiles * 1e6 / f64::from(speed.0) / f64::from(every.0) }
    };
    let formations = || level.entities.of_kind(Kind::Formation).map(|entity| pack.place(entity));
    let keenness = |formation: Placed| f64::from(formation.get(&formation::FIRE)) / 100.0;
    let drawn = formations().map(|area| {
        let each = area.get(&formation::DRAWS).iter().map(|sort| {
            let plain = Entity::new(sort.kind(), area.bounds().centre());
            own_shots(pack.place(&plain), sort)
        });
        each.fold(0.0, f64::max) * keenness(area) * formation::Places::of(area).most_drawn() as f64
    });
    let keenest = formations().map(keenness).fold(1.0, f64::max);
    let placed = level
        .entities
        .iter()
        .filter_map(|entity| Some(own_shots(pack.place(entity), Invader::of(entity.kind)?) * keenest));
    drawn.chain(placed).sum::<f64>() as usize
}
