//! A level as a map that Tiled opens and shows, and that an import reads back as the same level.
//!
//! Each module uses only those before it: `xml`, `tiles`, `tilesets`, `layers`, `map`, `output`.
//! Only `output` touches the file system.

mod layers;
mod map;
mod output;
mod tiles;
mod tilesets;
mod xml;

pub use output::write;
