//! Reading an LDtk project: its levels, in one world or several, in the project's file or in files of their own.
//!
//! Each module uses only those before it:
//! `schema`, `reader`, `layers`, `level`, `project`.

mod layers;
mod level;
mod project;
mod reader;
mod schema;

pub use project::FORMAT;
