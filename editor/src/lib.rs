//! How a Foothold level is made: the editor and the `foothold` command.

pub mod analysis;
pub mod cli;
pub mod document;
pub mod export;
pub mod import;
pub mod platform;
pub mod playtest;
pub mod tools;

#[cfg(feature = "window")]
pub mod app;
#[cfg(feature = "window")]
pub mod canvas;
#[cfg(feature = "window")]
pub mod commands;
#[cfg(feature = "window")]
pub mod mode;
#[cfg(feature = "window")]
mod panels;
#[cfg(feature = "window")]
pub mod preferences;
#[cfg(feature = "window")]
pub mod reference;
#[cfg(feature = "window")]
mod renderer;
#[cfg(feature = "window")]
pub mod request;
#[cfg(feature = "window")]
mod theme;
