//! Building levels from maps and the roles of their parts.
//!
//! Each module uses only those before it:
//! `artwork`, `shapes`, `builder`, `objects`, `cells`, `report`, `picture_colours`, `coverage`, `look`, `level`,
//! `finish`, `pack`.

mod artwork;
mod builder;
mod cells;
mod coverage;
mod finish;
mod level;
mod look;
mod objects;
mod pack;
mod picture_colours;
mod report;
mod shapes;

pub use pack::pack;
