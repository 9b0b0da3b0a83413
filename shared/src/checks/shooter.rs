//! What a shooter's stage needs: a ship with a gun, and invaders that start above it and have room to march.

use crate::kinds::{Invader, formation};
use crate::problem::Fix;
use crate::rules::shooter::{WEAPONS, is_unarmed};
use crate::{Entity, Kind, Level, Pack, Point, Problem};

pub fn check(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    super::one_screen(pack, level, problems);
    let mut ships = level.entities.of_kind(Kind::Ship);
    let ship = ships.next().map(|ship| pack.place(ship).bounds());
    if ship.is_none() {
        let berth = Point::new(level.size().width / 2, level.size().height - 6);
        problems.push(Problem::error("The stage has no ship").fixed_by(Fix::Add(Entity::new(Kind::Ship, berth))));
    }
    problems.extend(
        ships.map(|extra| Problem::error("The stage has more than one ship").on(extra).fixed_by(Fix::Delete(extra.id))),
    );
    if is_unarmed(pack.rules_of(level).get(&WEAPONS)) {
        problems.push(Problem::error("The ship has no weapon that fires"));
    }

    let mut invaders = 0;
    for placed in level.entities.iter().map(|entity| pack.place(entity)) {
        let (entity, bounds) = (placed.entity, placed.bounds());
        let brings = match entity.kind {
            Kind::Formation => formation::Places::of(placed).most_drawn(),
            kind => usize::from(Invader::of(kind).is_some()),
        };
        invaders += brings;
        if brings > 0 && ship.is_some_and(|ship| bounds.bottom > ship.top) {
            let name = entity.kind.label().to_lowercase();
            problems.push(Problem::error(format!("The {name} starts at the ship's row, or below it")).on(entity));
        }
        if entity.kind == Kind::Formation && bounds.size().width >= level.size().width {
            problems.push(Problem::warning("The formation has no room to march sideways").on(entity));
        }
    }
    if invaders == 0 {
        problems.push(Problem::warning("There are no invaders: place some, or let a formation draw them at random"));
    } else if invaders > formation::MOST_INVADERS {
        problems.push(Problem::error(format!("The stage has {invaders} invaders; the limit is 2,000")));
    }
}
