//! Other people's files into packs. Each format is read into one model (`map`), the roles of its parts are guessed
//! (`guess`) or given (`roles`), and levels are built from both (`build`).
//!
//! The modules form a ladder, and each uses only those before it:
//!
//! 1. `input`, the only one that calls `disk`; `own`, `rounding`, `role`
//! 2. `images`, `map`, `layout`, `links`, `converted`, `exported`, `format`
//! 3. the readers: `tiled`, `ldtk`
//! 4. `words`, `subject`, `sorting`, `guess`, `roles`
//! 5. `build`, then `source`, then `loaded`
//!
//! A new format is a folder that exports a `Format`, listed in `FORMATS` in `source`.

mod build;
mod converted;
mod exported;
mod format;
mod guess;
mod images;
mod input;
mod layout;
mod ldtk;
mod links;
mod loaded;
mod map;
pub mod own;
mod role;
mod roles;
mod rounding;
mod sorting;
mod source;
mod subject;
mod tiled;
mod words;

pub use converted::{Converted, Notes};
pub use images::to_png;
pub use links::{LooseExits, tie};
pub use loaded::Loaded;
pub use role::Role;
pub use roles::Roles;
pub use source::{Maps, Source, open};
pub use subject::Subject;
