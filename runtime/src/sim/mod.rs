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
pub mod migration;
pub mod platformer;
mod replay;
mod rng;
pub mod shooter;
mod simulation;

pub use checksum::Checksum;
pub use event::Event;
pub use fixed::{Area, Fx, TICKS_PER_SECOND, Ticks, Vec2, ticks};
pub(crate) use genres::with_genres;
pub use genres::{Carried, EventKind, Stage, State};
pub use input::{Aim, Buttons, Input, Inputs};
pub use replay::Replay;
pub use rng::Rng;
pub use simulation::{Carry, LevelState, Simulation, Summary, Whereabouts};

use serde::{Deserialize, Serialize};

/// The version of the format in which a state is written. Raising it takes a step in [`migration`], so that old quick
/// saves still resume.
pub const VERSION: u32 = 2;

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
    /// By a rule of the genre's own, which its [`Summary`] names.
    OwnRule,
}
