//! Movers carry what stands on them and push what is in their way.

use super::space::Solid;
use super::{Hero, Space, Stance, Support, Tuning};
use crate::sim::{Area, Fx, Vec2};

/// How far a box on `support` is carried in this tick.
pub fn carry(area: Area, support: Support, space: &mut Space) -> Vec2 {
    let under =
        space.solids.iter().position(|solid| Support::Thing(solid.thing) == support && solid.step != Vec2::ZERO);
    under.map_or(Vec2::ZERO, |index| shift_past(space, index, area, space.solids[index].step))
}

/// A move that everything may stop except the solid that causes it.
fn shift_past(space: &mut Space, index: usize, area: Area, by: Vec2) -> Vec2 {
    let cause = space.solids.remove(index);
    let moved = space.shift(area, by);
    space.solids.insert(index, cause);
    moved
}

/// Carries and pushes the hero. False if he is crushed.
pub fn ride(hero: &mut Hero, tuning: &Tuning, space: &mut Space) -> bool {
    let before = hero.area(tuning);
    hero.feet += carry(before, hero.support, space);
    for index in 0..space.solids.len() {
        let Solid { area: solid, step, one_way, thing } = space.solids[index];
        let was = solid.moved(-step);
        let area = hero.area(tuning);
        if step == Vec2::ZERO || !solid.overlaps(area) {
            continue;
        }
        let push = match () {
            _ if before.bottom <= was.top => Vec2::down(solid.top - area.bottom),
            _ if one_way || was.overlaps(before) => continue,
            _ if before.right <= was.left => Vec2::across(solid.left - area.right),
            _ if before.left >= was.right => Vec2::across(solid.right - area.left),
            _ => Vec2::down(solid.bottom - area.top),
        };
        hero.feet += shift_past(space, index, area, push);
        if solid.overlaps(hero.area(tuning)) && tuning.can_crouch {
            hero.stance = Stance::Crouched;
            let rest = if push.y < Fx::ZERO { Vec2::down(solid.top - hero.feet.y) } else { Vec2::ZERO };
            hero.feet += shift_past(space, index, hero.area(tuning), rest);
        }
        if solid.overlaps(hero.area(tuning)) && !one_way {
            return false;
        }
        if hero.feet.y == solid.top && hero.velocity.y >= Fx::ZERO && hero.is_grounded() {
            hero.support = Support::Thing(thing);
        }
    }
    true
}
