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
mod route;
mod sectors;
mod shots;
mod simulation;
mod space;
mod stage;
mod state;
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
pub(crate) use sectors::Sectors;
pub use shots::{Shooter, Shot};
pub use space::{Space, Support};
pub use stage::Stage;
pub use state::{Actor, State};
pub use tuning::Tuning;

use super::{Event, Inputs, Outcome};
use world::World;

/// Advances `state` by a 60th of a second, and appends what happened to `events`. A finished level stays as it is.
pub fn step(stage: &Stage, state: &mut State, [input, _]: Inputs, events: &mut Vec<Event>) {
    if state.outcome != Outcome::Playing {
        return;
    }
    state.tick += 1;
    let world = &mut World { stage, state, events };
    if world.state.hero.is_alive() {
        movement::move_hero(world, input.buttons);
    } else {
        hazards::await_respawn(world);
    }
    hazards::touch_terrain(world);
    if world.state.hero.is_alive() {
        world.touch_things();
        drops::collect(world);
        shots::fire(world, input);
    }
    waking::wake_and_sleep(stage, world.state);
    world.let_actors_act();
    shots::fly(world);
    goal::judge(world);
}
