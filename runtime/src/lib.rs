//! How a Foothold level plays: the simulation, the solver, the painter and the player.

pub mod attachment;
pub mod bundled;
pub mod check;
pub mod game;
pub mod opening;
pub mod platform;
#[cfg(feature = "window")]
pub mod player;
pub mod run;
pub mod sim;
pub mod slices;
pub mod solver;
pub mod view;
#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;
#[cfg(feature = "window")]
pub mod window;
