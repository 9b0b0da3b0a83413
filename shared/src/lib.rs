//! What a Foothold level is: its grid, entities, rules and art, the pack that holds it, and their files.
//!
//! Nothing here draws or plays, so any Rust game can load Foothold's levels with this crate alone:
//!
//! ```no_run
//! use foothold_shared::Project;
//!
//! let project = Project::open("levels/city".as_ref())?;
//! for level in project.pack.readable_levels() {
//!     println!("{}: {} entities", level.name, level.entities.len());
//! }
//! # Ok::<(), foothold_shared::FileError>(())
//! ```

pub mod art;
pub mod atlas;
pub mod checks;
pub mod design;
pub mod disk;
pub mod entity;
pub mod field;
pub mod files;
pub mod genre;
pub mod geometry;
pub mod grid;
pub mod ids;
pub mod kinds;
pub mod layer;
pub mod level;
pub mod limits;
pub mod link;
pub mod pack;
pub mod paths;
pub mod placement;
pub mod problem;
pub mod project;
pub mod props;
pub mod rules;
pub mod terrain;
pub mod units;

pub use atlas::Atlas;
pub use design::Design;
pub use entity::{Entities, Entity, Placed};
pub use field::{Field, Shape, Typed, Value};
pub use files::{FileError, PackPath};
pub use genre::Genre;
pub use geometry::{Cell, CellRect, Point, Rect, Size, TILE};
pub use grid::Grid;
pub use ids::{EntityId, LevelId, PackId, Stem};
pub use kinds::Kind;
pub use level::Level;
pub use link::{Address, Link};
pub use pack::{Pack, Slot, Variant};
pub use problem::{Problem, Severity};
pub use project::Project;
pub use props::{Props, Settings};
pub use terrain::{Ground, Terrain};
pub use units::{Colour, Milli, counted};
