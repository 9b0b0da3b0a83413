//! The one painter. It turns a level, or a moment of play, into textured quads: for the editor's canvas, the playtest,
//! the player and `render` alike. Nothing in here changes play.

mod art_checks;
mod autotile;
mod effects;
mod figures;
mod floor;
mod gallery;
mod layers;
mod media;
mod painter;
pub mod picture;
mod play;
mod quad;
mod raster;
mod scenery;
mod sheet;

pub use art_checks::{art_problems, level_art_problems};
pub use effects::Effects;
pub use gallery::{Animation, Gallery, SheetId};
pub use media::Media;
pub use painter::Painter;
pub use play::{Follower, LEAP, Moment};
pub use quad::{Quad, Rgba, Span, Spot};
pub use scenery::is_uncovered;
pub use sheet::Sheet;
