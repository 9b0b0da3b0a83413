//! What an element tells the solver about itself. Each role is an upper bound: it may promise more than play gives, never less.

use super::ThingId;
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::kinds::KeyColour;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its top can be stood on.
    Floor(Area),
    /// It passes through this area, no faster than `speed`, and may carry or push him anywhere in or against it.
    Mover {
        area: Area,
        speed: Vec2,
    },
    /// Nothing passes through it until it opens.
    Barrier {
        area: Area,
        opening: Opening,
    },
    /// Touching this area may throw him upwards at `speed`.
    Spring {
        area: Area,
        speed: Fx,
        on_purpose: bool,
    },
    /// He may be hurt in this area.
    Danger(Area),
    /// Touching it may put his feet here.
    Sends {
        to: Vec2,
        at_once: bool,
    },
    /// A foe that can be stomped, somewhere in this area.
    Foe(Area),
    /// A foe that starts at `feet` (`None` if it is stuck in a wall), falls, rides movers, and walks up to `leash` from home.
    GroundFoe {
        feet: Option<Vec2>,
        leash: Fx,
        shot_range: Fx,
        can_be_stomped: bool,
    },
    /// Touching it takes it.
    Item,
    Key(KeyColour),
    Fragment,
    /// It may give this many coins to a hero who can touch this area, or with `by_shot`, hit it.
    Coins {
        area: Area,
        most: u32,
        by_shot: bool,
    },
    Switch(Vec<ThingId>),
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Never,
    Key(KeyColour),
    Switch,
}
