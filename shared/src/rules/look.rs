//! How a level looks and sounds, in any genre.

use super::Group;
use crate::field::{AssetClass, SetOf, asset, colour, flag, set, text, whole};
use crate::units::Unit;
use crate::{Colour, Terrain, Typed, choices};
use std::sync::Arc;

pub static BACKGROUND: Typed<Arc<str>> =
    asset(("background", "Background", "The scenery behind the level."), AssetClass::Background, "meadow");
pub static MUSIC: Typed<Arc<str>> =
    asset(("music", "Music", "Loops while the level is played."), AssetClass::Music, "city");
pub static TINT: Typed<Colour> =
    colour(("tint", "Colour", "Tints the level's HUD, lines of text and overlays."), 0xf7_f4ef);
pub static STARTS_GREY: Typed<bool> = flag(
    ("starts_grey", "Starts grey", "The world starts grey, and each fragment brings back a share of its colours."),
    false,
);
pub static SHOW_TERRAIN: Typed<bool> = flag(
    (
        "show_terrain",
        "Show terrain",
        "Turn it off where art layers or pictures show the ground. The editor then shades it.",
    ),
    true,
);
choices! {
    /// Terrain that a level's own art does not show.
    Bare {
        Solid = "solid", OneWay = "one_way", Ladder = "ladder", Ice = "ice", Breakable = "breakable", Spikes = "spikes",
        Tar = "tar", Uncovered = "uncovered",
    }
}

impl Bare {
    /// The sort that `terrain` is of. Slopes go with the ground that they lie on.
    pub const fn of(terrain: Terrain) -> Option<Self> {
        Some(match terrain {
            Terrain::Empty => return None,
            Terrain::Solid | Terrain::SlopeLeft | Terrain::SlopeRight => Self::Solid,
            Terrain::OneWay => Self::OneWay,
            Terrain::Ladder => Self::Ladder,
            Terrain::Ice => Self::Ice,
            Terrain::Breakable => Self::Breakable,
            Terrain::Spikes => Self::Spikes,
            Terrain::Tar => Self::Tar,
        })
    }
}

pub static STILL_SHOW: Typed<SetOf<Bare>> = set(
    (
        "still_show",
        "Still show",
        "The terrain that is drawn even with Show terrain off. `uncovered` is any that he can touch and no art layer lies over.",
    ),
    0,
)
.since(2)
.idle_while(&SHOW_TERRAIN);
pub static CLOSING: Typed<Arc<str>> = text(("closing", "Closing words", "Shown when the level is won."), true);
pub const LOOK: Group = Group {
    label: "Look and sound",
    fields: &[
        &BACKGROUND.field,
        &MUSIC.field,
        &TINT.field,
        &STARTS_GREY.field,
        &SHOW_TERRAIN.field,
        &STILL_SHOW.field,
        &CLOSING.field,
    ],
};

/// [`LOOK`] for a genre that has no fragments or terrain.
pub const SCENE: Group =
    Group { label: "Look and sound", fields: &[&BACKGROUND.field, &MUSIC.field, &TINT.field, &CLOSING.field] };

pub static VIEW_WIDTH: Typed<i32> =
    whole(("view_width", "View width", "How much of the level the player sees."), 480, (160, 1920), Unit::Pixels);
pub static VIEW_HEIGHT: Typed<i32> =
    whole(("view_height", "View height", "How much of the level the player sees."), 270, (120, 1200), Unit::Pixels);
pub static WHOLE_LEVEL: Typed<bool> =
    flag(("whole_level", "Show whole level", "The view is the level's own size, up to 4,096 pixels a side."), false);
pub const VIEW: Group = Group { label: "View", fields: &[&VIEW_WIDTH.field, &VIEW_HEIGHT.field, &WHOLE_LEVEL.field] };
