//! A ball is steered by the four directions alone.

use crate::sim::Buttons;

pub const LETTERS: &[(char, Buttons)] = &[];
