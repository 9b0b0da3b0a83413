//! A model of movement that is deliberately more generous than the real one: wherever the hero can get, it can.
//!
//! It follows the cell that his feet are in. Every cell from which anything could launch him is a pad, and a flight from a
//! pad may take any path through open cells that stays under the envelope of the level's own rules. Nothing hurts,
//! no time passes, movers are everywhere on their paths at once, and whatever was ever reached stays reached, which
//! covers respawning with a key.
//!
//! All that it knows of play comes from the things' `Influence`s and the movement rules' `Allowance`s. Each of those enums is
//! read in one match, here in [`inventory`] and [`abilities`], and what they are sorted into is taken apart without `..`
//! wherever an omission would make the model wrong. So the compiler points to each place that a new one concerns.
#![deny(clippy::wildcard_enum_match_arm)]

mod abilities;
mod audit;
mod bound;
mod cell_set;
mod chart;
mod envelope;
mod flights;
mod flood;
mod foes;
mod inventory;
mod keys;
mod obstacle;
mod outing;
mod prospects;
mod reach;

pub use audit::Outlook;
pub use cell_set::CellSet;
pub use chart::{Chart, FUEL_PER_TILE, Flags, NoChart, ShutDoors};
pub use flood::Flood;
use inventory::Things;
pub use keys::{key_shortage, one_way_trip};
pub use obstacle::{Inquiry, obstacle};
pub use outing::{Origin, Outing};
pub use prospects::Prospects;
pub use reach::{Doors, Reach};
