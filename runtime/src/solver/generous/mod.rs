//! A model of movement that is deliberately more generous than the real one: wherever the hero can get, it can.
//!
//! It follows the cell that his feet are in. Every cell from which anything could launch him is a pad, and a flight from a
//! pad may take any path through open cells that stays under the [`Envelope`] of the level's own tuning. Nothing hurts,
//! no time passes, movers are everywhere on their paths at once, and whatever was ever reached stays reached, which
//! covers respawning with a key.

mod cell_set;
mod chart;
mod envelope;
mod flood;
mod foes;
mod obstacle;
mod reach;

pub use cell_set::CellSet;
pub use chart::{Chart, FUEL_PER_TILE, Flags, ShutDoors};
pub use flood::Flood;
pub use obstacle::{key_shortage, obstacle, one_way_trip};
pub use reach::{Doors, Reach};
