//! The shooter's own buttons. Their numbers are part of a state's checksum.

use crate::sim::Buttons;

pub const FIRE: Buttons = Buttons::own(5);
pub const GATLING: Buttons = Buttons::own(6);
pub const SHOTGUN: Buttons = Buttons::own(7);
pub const LASER: Buttons = Buttons::own(8);
pub const SHIELD: Buttons = Buttons::own(9);
pub const NEXT_WEAPON: Buttons = Buttons::own(10);

/// How a proof spells each.
pub const LETTERS: &[(char, Buttons)] =
    &[('F', FIRE), ('M', GATLING), ('B', SHOTGUN), ('Z', LASER), ('V', SHIELD), ('N', NEXT_WEAPON)];
