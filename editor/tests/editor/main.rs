//! The editor and the player as their users meet them: gestures, windows worked by label, and the command line.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod command_line;
mod editing;
mod gestures;
mod player;
mod reference;
mod safety;
mod window;
