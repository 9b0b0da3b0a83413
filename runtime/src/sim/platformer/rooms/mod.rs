//! What makes a stage one room of a world. Only one room is played at a time: the one that the hero's feet are in. It knows
//! enough of its neighbours for him to meet their walls before he crosses, and the state remembers all the others.

mod apron;
mod borders;
mod crossing;
mod plan;
mod remembered;
mod travels;

pub use borders::{Borders, Gate};
pub(super) use crossing::{cross_edge, note_footing, respawn};
pub use plan::{Guest, RoomPlan};
pub use remembered::RoomMemory;
pub use travels::{Gains, Leaving, Travels, Way};
