//! Facts of play, stated on scenes drawn as text grids, and properties that hold for random levels.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod arena;
mod art;
mod bout;
mod combat;
mod cues;
mod elements;
mod extremes;
mod games;
#[path = "../../benches/solver/generate.rs"]
mod generate;
#[path = "../../benches/solver/worlds.rs"]
mod generated_worlds;
mod jobs;
mod media;
mod movement;
mod playthrough;
mod properties;
mod random;
mod rooms;
mod scene;
mod shooter;
mod soundness;
mod verdicts;
mod worlds;
