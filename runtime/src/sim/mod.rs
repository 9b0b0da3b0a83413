//! The one simulation. Given a [`Stage`], a [`State`] and inputs, [`Simulation::step`] gives the same next state on every machine:
//! there are no floats, clocks or hash orders in here.
//!
//! ```
//! use foothold_runtime::sim::{Buttons, Input, Outcome, Simulation, LevelState, Stage};
//! use foothold_shared::{Genre, Pack, files::text_grid};
//!
//! let level = text_grid::draw("example", "Stroll", "P...G\n#####")?;
//! let stage = Stage::new(&Pack::new("Example", Genre::Platformer), &level.into());
//! let mut state = stage.begin(1, None);
//! while state.outcome() == Outcome::Playing {
//!     stage.step(&mut state, Input::of(Buttons::RIGHT).alone(), &mut Vec::new());
//! }
//! assert_eq!(state.outcome(), Outcome::Won);
//! # Ok::<(), foothold_shared::FileError>(())
//! ```

pub mod arena;
mod checksum;
mod event;
mod fixed;
mod genres;
mod input;
pub mod platformer;
mod replay;
mod rng;
pub mod shooter;
mod simulation;

pub use checksum::Checksum;
pub use event::{Event, EventKind};
pub use fixed::{Area, Fx, TICKS_PER_SECOND, Ticks, Vec2, ticks};
pub use genres::{Stage, State};
pub use input::{Aim, Buttons, Input, Inputs};
pub use replay::{Proof, Replay};
pub use rng::Rng;
pub use simulation::{LevelState, Simulation};

use serde::{Deserialize, Serialize};

/// Raised whenever a saved state could not be played on from fairly. That restarts the level of every quick save.
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Playing,
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Loss {
    Died,
    OutOfTime,
    /// The level has no start, or there is no room at it.
    NoStart,
    /// A formation has reached the ship's row.
    Invaded,
}
