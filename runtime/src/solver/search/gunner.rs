//! Aims and fires for the search, so that shooting adds nothing to its branching.

use super::moves::Pilot;
use crate::sim::platformer::buttons::{HEAVY, LIGHT};
use crate::sim::platformer::{Space, State};
use crate::sim::{Aim, Buttons, Fx, Input, Vec2};
use foothold_shared::Terrain;

/// `buttons`, plus aiming and firing if there is a target worth shooting.
pub fn arm(pilot: &Pilot, state: &State, buttons: Buttons) -> Input {
    let stage = pilot.stage;
    let hero = &state.hero;
    let Some(guns) = stage.tuning.guns.filter(|_| hero.reload.iter().any(|ticks| *ticks <= 1)) else {
        return Input::of(buttons);
    };
    let muzzle = hero.muzzle(&stage.tuning);
    let range = guns[0].range().max(guns[1].range());
    let Some(target) = breakable_in_the_way(pilot, state, buttons).or_else(|| quarry(pilot, state, muzzle, range))
    else {
        return Input::of(buttons);
    };
    let in_range =
        guns.iter().zip([HEAVY, LIGHT]).filter(|(gun, _)| (target - muzzle).is_within(gun.range() + Fx::pixels(6)));
    Input {
        buttons: in_range.fold(buttons, |buttons, (_, trigger)| buttons | trigger),
        aim: Some(Aim::along(target - muzzle)),
    }
}

fn breakable_in_the_way(pilot: &Pilot, state: &State, buttons: Buttons) -> Option<Vec2> {
    let cell = state.hero.feet.standing_cell();
    let side = buttons.across();
    let ways: &[(i32, i32)] = match side {
        0 if buttons.contains(Buttons::DOWN) => &[(0, 1)],
        0 => return None,
        _ => &[(side, 0), (side, -1)],
    };
    let mut cells = ways.iter().map(|(columns, rows)| cell.offset(*columns, *rows));
    cells
        .find(|cell| pilot.stage.terrain(*cell) == Terrain::Breakable && !state.is_broken(pilot.stage, *cell))
        .map(|cell| cell.rect().centre().into())
}

/// The nearest foe or chest in plain sight.
fn quarry(pilot: &Pilot, state: &State, muzzle: Vec2, range: Fx) -> Option<Vec2> {
    if !pilot.shoots_foes && !pilot.shoots_chests {
        return None;
    }
    let stage = pilot.stage;
    let foes = state
        .actors
        .iter()
        .filter(|actor| pilot.shoots_foes && stage.thing(actor.thing).kind.is_foe())
        .map(|actor| actor.area(stage).centre());
    let coins = if pilot.shoots_chests { &pilot.chart.things.coins[..] } else { &[] };
    let chests = coins.iter().filter(|coins| coins.by_shot).map(|chest| stage.thing(chest.thing));
    let mut targets: smallvec::SmallVec<[Vec2; 8]> = foes
        .chain(chests.filter(|chest| !chest.is_used_up(state)).map(|chest| chest.home.centre()))
        .filter(|target| (*target - muzzle).is_within(range))
        .collect();
    targets.sort_by_key(|target| (*target - muzzle).length_squared());
    let space = Space::of_terrain(stage, Some(state));
    targets.into_iter().take(3).find(|target| space.is_clear_between(muzzle, *target))
}
