//! The one painter. It turns a level, or a moment of play, into textured quads: for the editor's canvas, the playtest,
//! the player and `render` alike. Nothing in here changes play.

mod art_checks;
mod assets;
mod autotile;
mod cue;
mod effects;
mod figures;
mod floor;
mod layers;
mod media;
mod painter;
pub mod picture;
mod play;
mod quad;
mod raster;
mod scenery;
mod scroll;
mod sheet;

pub use art_checks::{art_problems, level_art_problems};
pub use assets::{Animation, Assets, SheetId};
pub use cue::{Cue, Landmark};
pub use effects::Effects;
pub use media::Media;
pub use painter::Painter;
pub use play::{LEAP, Moment, PlayView};
pub use quad::{PointF, Quad, RectF, Rgba};
pub use scenery::is_uncovered;
pub use scroll::Scroll;
pub use sheet::Sheet;
