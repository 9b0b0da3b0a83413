//! Facts of play, stated on scenes drawn as text grids, and properties that hold for random levels.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod arena;
mod art;
mod bout;
mod combat;
mod cues;
mod elements;
mod extremes;
#[path = "../../benches/solver/generate.rs"]
mod generate;
mod jobs;
mod media;
mod movement;
mod playthrough;
mod properties;
mod random;
mod scene;
mod shooter;
mod soundness;
mod verdicts;
