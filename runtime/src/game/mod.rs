//! A whole playthrough, with no window: which room is played, what is carried, what counts, and the recording of it all.
//! The player, the playtest and the solver step a [`Playthrough`], and menus only watch it.
//!
//! ```
//! use foothold_runtime::game::{Aids, Playthrough, Standing, Story};
//! use foothold_runtime::sim::{Buttons, Input};
//! use foothold_shared::Genre;
//!
//! let story = std::sync::Arc::new(Story::of(&Genre::Platformer.new_pack()));
//! let start = Standing::at(&story, 0).ok_or("the pack has no levels")?;
//! let mut game: Playthrough = Playthrough::new(story, start, Aids::NONE, 1).ok_or("there is no such level")?;
//! while game.is_playing() {
//!     game.step(Input::of(Buttons::RIGHT).alone(), &mut Vec::new());
//! }
//! assert!(game.final_score().is_some());
//! assert_eq!(game.replayed().final_score(), game.final_score());
//! # Ok::<(), &str>(())
//! ```

mod aids;
mod brief;
mod outline;
mod platformer;
mod playthrough;
mod proof;
mod recording;
mod rooms;
mod script;
mod standing;
mod story;

pub use aids::Aids;
pub use brief::{Brief, Exits};
pub use outline::Outline;
pub use platformer::{Exploration, Kit};
pub use playthrough::Playthrough;
pub use proof::{Proof, play_out};
pub use rooms::{Handle, Lent, Rooms};
pub use script::{Act, Script};
pub use standing::{Score, Standing};
pub use story::{Sequel, Story};
