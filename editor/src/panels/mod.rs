//! Everything round the canvas, and the windows over it. Each is given what it shows. It edits through the document, and
//! asks for all else by a [`Request`](crate::request::Request) or by what it returns. None sees the application.

pub mod art;
mod art_entries;
mod badge;
pub mod commands;
pub mod drawer;
pub mod export;
mod fields;
pub mod finder;
mod game;
pub mod import;
pub mod inspector;
mod kit;
mod layers;
mod level_settings;
mod levels;
pub mod menu_bar;
pub mod palette;
pub mod playbar;
pub mod playfield;
pub mod presentation;
pub mod questions;
pub mod renaming;
mod rows;
mod selection;
pub mod shortcuts;
pub mod status_bar;
mod swatch;
mod table;
mod tables;
mod thumbnails;
mod tile_picker;
pub mod toolbar;
mod variants;
pub mod welcome;
mod widgets;
