//! The platformer's own buttons. Their numbers are part of a state's checksum.

use crate::sim::Buttons;

pub const JUMP: Buttons = Buttons::own(0);
pub const SPRINT: Buttons = Buttons::own(1);
pub const DASH: Buttons = Buttons::own(2);
pub const HEAVY: Buttons = Buttons::own(3);
pub const LIGHT: Buttons = Buttons::own(4);

/// How a proof spells each.
pub const LETTERS: &[(char, Buttons)] = &[('J', JUMP), ('S', SPRINT), ('X', DASH), ('H', HEAVY), ('G', LIGHT)];
