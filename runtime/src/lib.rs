//! How a Foothold level plays: the simulation, the solver, the painter and the player.

pub mod bundled;
pub mod opening;
pub mod sim;
pub mod solver;
pub mod view;
