//! How a Foothold level is made: the editor and the `foothold` command.

pub mod analysis;
pub mod app;
mod canvas;
pub mod cli;
pub mod commands;
pub mod document;
pub mod export;
pub mod import;
mod panels;
pub mod playtest;
pub mod reference;
pub mod ship;
mod theme;
pub mod tools;
