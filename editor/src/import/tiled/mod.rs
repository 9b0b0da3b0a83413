//! Reading a map of Tiled's, as TMX or JSON, or a world of them, with the tilesets, templates and images that it refers to.
//!
//! Each module uses only those before it:
//! `tree`, `json`, `xml`, `parse`, `values`, `data`, `tilesets`, `reader`, `objects`, `layers`, `document`, `world`.

mod data;
mod document;
mod json;
mod layers;
mod objects;
mod parse;
mod reader;
mod tilesets;
mod tree;
mod values;
mod world;
mod xml;

pub use document::FORMAT;
pub use world::FORMAT as WORLD_FORMAT;
