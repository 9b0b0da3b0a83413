//! What only a platformer's game has.

mod exploration;
mod kit;

pub use exploration::Exploration;
pub use kit::Kit;
