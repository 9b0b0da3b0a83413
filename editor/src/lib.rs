//! How a Foothold level is made: the editor and the `foothold` command.

pub mod app;
pub mod cli;
pub mod ship;
