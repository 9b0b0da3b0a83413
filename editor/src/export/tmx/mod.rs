//! A level as a map that Tiled opens and shows, and that an import reads back as the same level.
//!
//! Each module uses only those before it: `xml`, `tiles`, `tilesets`, `layers`, `map`, `world`, `writing`.
//! Only `writing` touches the file system.

mod layers;
mod map;
mod tiles;
mod tilesets;
mod world;
mod writing;
mod xml;

pub use writing::{write, write_world};
