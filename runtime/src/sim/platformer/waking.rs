//! Actors wake at a fixed distance from the hero, beyond any view or shot. It does not depend on the camera.

use super::sectors::SIDE;
use super::{Stage, State};
use crate::sim::Area;

/// Does its work only when the hero has come into another sector. An actor that sleeps goes home, and keeps its wounds.
pub fn wake_and_sleep(stage: &Stage, state: &mut State) {
    let sector = (state.hero.feet.x.0.div_euclid(SIDE.0), state.hero.feet.y.0.div_euclid(SIDE.0));
    if state.woken_at.replace(sector) == Some(sector) {
        return;
    }
    let own = Area {
        left: SIDE * sector.0,
        top: SIDE * sector.1,
        right: SIDE * (sector.0 + 1),
        bottom: SIDE * (sector.1 + 1),
    };
    let awake = own.grown(stage.wake_distance.x, stage.wake_distance.y);
    // Actors sleep farther out than they wake, so a hero on a sector's edge does not keep toggling them.
    let drowsy = awake.grown(SIDE, SIDE);
    let mut actors = std::mem::take(&mut state.actors);
    for actor in actors
        .extract_if(.., |actor| !stage.thing(actor.thing).zone.overlaps(drowsy) && !actor.area(stage).overlaps(drowsy))
    {
        if actor.wounds > 0 {
            state.remember(actor.thing, actor.wounds.into());
        }
    }
    let were_awake = actors.len();
    stage.wakeful.near(awake, |id| {
        if actors[..were_awake].binary_search_by_key(&id, |actor| actor.thing).is_err() && !state.is_spent(id) {
            let thing = stage.thing(id);
            actors.push(thing.element.wake(thing, state));
        }
    });
    actors.sort_by_key(|actor| actor.thing);
    state.actors = actors;
}
