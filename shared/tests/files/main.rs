//! Files as people write them, and saves that go wrong.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod fields;
mod geometry;
mod model;
mod reading;
mod saving;
