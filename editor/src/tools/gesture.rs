//! A press begins a gesture, drags feed it, and a release or Esc ends it.

use super::Workbench;
use foothold_shared::{Cell, Point, Rect};

/// The pointer over the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pub at: Point,
    /// The right button.
    pub erases: bool,
    pub shift: bool,
    pub command: bool,
    pub alt: bool,
    /// How many of the level's pixels off a handle still count as on it.
    pub reach: i32,
}

impl Pointer {
    /// The left button, with no keys held.
    pub fn at(at: Point) -> Self {
        Self { at, erases: false, shift: false, command: false, alt: false, reach: 0 }
    }

    pub fn cell(self) -> Cell {
        self.at.cell()
    }
}

/// What a gesture draws over the level while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sketch {
    Box(Rect),
    Arrow { from: Point, to: Point, is_valid: bool },
}

pub(super) trait Gesture {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer);
    fn finish(&mut self, _bench: &mut Workbench) {}
    fn hint(&self) -> String;
    fn sketch(&self) -> Option<Sketch> {
        None
    }
}
