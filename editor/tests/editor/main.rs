//! The editor and the player as their users meet them: gestures, windows worked by label, and the command line.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod browser;
mod command_line;
mod commands;
mod corpus;
mod editing;
mod exporting;
mod frozen;
mod gestures;
mod images;
mod importing;
mod killing;
mod ladders;
mod limits;
mod naming;
mod oversized;
mod platform;
mod player;
mod raster;
mod records;
mod reference;
mod safety;
mod sharing;
mod shell;
mod unseen;
mod web;
mod window;
mod world_files;
mod worlds;
