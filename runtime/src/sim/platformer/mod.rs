//! The platformer's rules of play. One tick is: movers carry and push, the hero moves, touches and fires, then the
//! awake actors and the shots take their turns.

pub mod buttons;
mod carried;
mod drops;
mod elements;
mod events;
mod footing;
mod goal;
mod hazards;
mod hero;
mod memory;
mod movement;
mod riding;
mod rooms;
mod route;
mod sectors;
mod shots;
mod simulation;
mod space;
mod stage;
mod state;
mod terrain_map;
mod tuning;
mod waking;
mod world;

pub use carried::Carried;
pub use drops::Drop;
pub use elements::{Gait, Influence, Opening, Pose, Thing, ThingId};
pub use events::EventKind;
pub use goal::Goal;
pub use hazards::Harm;
pub use hero::{Hero, Stance};
pub use movement::{Allowance, Burst, allowances};
pub use rooms::{Gains, Gate, Leaving, RoomMemory, RoomPlan, Travels, Way};
pub(crate) use sectors::Sectors;
pub use shots::{Shooter, Shot};
pub use space::{Space, Support};
pub use stage::Stage;
pub use state::{Actor, State};
pub use tuning::Tuning;

use super::{Buttons, Event, Inputs, Outcome};
use world::World;

/// Advances `state` by a 60th of a second, and appends what happened to `events`. A finished level stays as it is.
pub fn step(stage: &Stage, state: &mut State, [input, _]: Inputs, events: &mut Vec<Event>) {
    if state.outcome != Outcome::Playing {
        return;
    }
    state.tick += 1;
    state.travels.leaving = None;
    let world = &mut World { stage, state, events };
    if world.state.hero.is_alive() {
        move_or_enter(world, input.buttons);
    } else {
        hazards::await_respawn(world);
    }
    if world.is_leaving() {
        return;
    }
    hazards::touch_terrain(world);
    if world.state.hero.is_alive() {
        if world.state.travels.seeks_footing {
            rooms::note_footing(world);
        }
        world.touch_things();
        if world.is_leaving() {
            return;
        }
        drops::collect(world);
        shots::fire(world, input);
    }
    waking::wake_and_sleep(stage, world.state);
    world.let_actors_act();
    shots::fly(world);
    goal::judge(world);
}

/// In front of a doorway that waits for it, a press of Up goes in and does not jump.
fn move_or_enter(world: &mut World, buttons: Buttons) {
    let presses_up = (buttons - world.state.hero.held).contains(Buttons::UP);
    let doorway = presses_up.then(|| world.stage.doorway_before(&world.state.hero)).flatten();
    movement::move_hero(world, if doorway.is_some() { buttons - Buttons::UP } else { buttons });
    world.state.hero.held = buttons;
    if !world.state.hero.is_alive() {
        return;
    }
    if let Some(doorway) = doorway {
        doorway.element.enter(doorway, world);
    }
    if !world.stage.plan.borders.is_empty() && !world.is_leaving() && world.state.outcome == Outcome::Playing {
        rooms::cross_edge(world);
    }
}
