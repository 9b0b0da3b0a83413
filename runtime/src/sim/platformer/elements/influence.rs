//! What an element tells the solver about itself. Each influence is an upper bound: it may promise more than play gives, never less.

use super::ThingId;
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::kinds::KeyColour;
use foothold_shared::rules::abilities::Ability;
use foothold_shared::{Address, LevelId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Influence {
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
    /// Touching it may put his feet here at once.
    Teleporter(Vec2),
    /// Touching it may take him out of its twin in another room, and he may come out of it with his feet here.
    Passage {
        twin: Address,
        feet: Option<Vec2>,
    },
    /// Touching it may put his feet here after a death.
    Checkpoint(Vec2),
    /// A foe that can be stomped, somewhere in this area.
    Foe(Area),
    /// A foe that falls, rides movers, and walks without stepping off an edge.
    GroundFoe(Gait),
    /// Touching it takes it.
    Item,
    Key(KeyColour),
    Fragment,
    Ability(Ability),
    /// It may give this many coins to a hero who can touch this area, or with `by_shot`, hit it.
    Coins {
        area: Area,
        most: u32,
        by_shot: bool,
    },
    /// Touching it may open these doors and start these movers, here and in other rooms.
    Switch {
        works: Vec<ThingId>,
        afar: Vec<Address>,
        once: bool,
    },
    /// Touching it may win, and lead to this level.
    Exit(Option<LevelId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    /// Where it starts; `None` if it is stuck in a wall.
    pub feet: Option<Vec2>,
    /// How far from home it will walk.
    pub leash: Fx,
    /// Its longest step in one tick.
    pub step: Fx,
    pub shot_range: Fx,
    pub can_be_stomped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Never,
    Key(KeyColour),
    Switch,
}
