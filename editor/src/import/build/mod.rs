//! Building a level from a map and the roles of its parts.
//!
//! Each module uses only those before it:
//! `artwork`, `shapes`, `builder`, `objects`, `cells`, `report`, `picture_colours`, `coverage`, `finish`, `level`.

mod artwork;
mod builder;
mod cells;
mod coverage;
mod finish;
mod level;
mod objects;
mod picture_colours;
mod report;
mod shapes;

pub use artwork::Artwork;
pub use level::level;
