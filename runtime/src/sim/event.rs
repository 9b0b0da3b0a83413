//! What a tick reports. Sound, particles and shake follow these, and nothing flows back.

use super::{EventKind, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub what: EventKind,
    pub at: Vec2,
}
