//! Every kind of entity, declared once. Palette, inspector, handles, checks, files and the reference page read these.

mod arena;
mod enemies;
mod items;
mod places;
mod platforms;
mod scenery;
mod shooter;

pub use {arena::*, enemies::*, items::*, places::*, platforms::*, scenery::*, shooter::*};

use crate::field::{self, Handle};
use crate::units::Unit;
use crate::{Field, Milli, Point, Shape, Size, Typed};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use strum::{IntoStaticStr, VariantArray};

#[derive(Debug)]
pub struct Declaration {
    pub label: &'static str,
    pub help: &'static str,
    pub category: Category,
    /// Its hit box, unless a field or variant says otherwise.
    pub size: Size,
    pub look: Look,
    pub traits: Traits,
    pub fields: &'static [&'static Field],
}

/// How goals and the editor treat a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// The goal "defeat every enemy" counts it.
    pub is_foe: bool,
    /// A level has only one, so placing another moves it.
    pub is_unique: bool,
    /// The first format that has it.
    pub since: u32,
}

impl Traits {
    pub const NONE: Self = Self { is_foe: false, is_unique: false, since: crate::files::FORMAT };
    pub const FOE: Self = Self { is_foe: true, ..Self::NONE };
    pub const SINCE_FORMAT_2: Self = Self { since: 2, ..Self::NONE };
    pub const UNIQUE: Self = Self { is_unique: true, ..Self::NONE };
}

/// A heading in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Category {
    Places,
    Items,
    Enemies,
    Platforms,
    Scenery,
}

impl Category {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();
}

/// How a kind's sprite meets its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// At its own size, standing on the box's bottom edge.
    Standing,
    /// At its own size, in the middle of the box.
    Centred,
    /// Two ends and a repeating middle, hanging from the box's top edge.
    Across,
    /// Two ends and a repeating middle, from top to bottom.
    Upright,
    /// No sprite: the box in its tint.
    Filled,
    /// Stretched over the box.
    Stretched,
    /// Stretched over the box, of which only the circle inside counts.
    Round,
    /// The circle in the box as a floor seen from above, of the sprite's poses `top`, `rim` and `side`.
    Disc,
    /// Seen only in the editor, as an outline.
    Area,
}

macro_rules! kinds {
    ($($kind:ident => $module:ident),* $(,)?) => {
        /// In drawing order, farthest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case", const_into_str)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const fn declaration(self) -> &'static Declaration {
                match self { $(Self::$kind => &$module::KIND),* }
            }
        }
    };
}

kinds! {
    FloorDisc => floor_disc,
    Picture => picture,
    Block => block,
    Sign => sign,
    Start => start,
    Portal => portal,
    Passage => passage,
    Checkpoint => checkpoint,
    Teleporter => teleporter,
    MovingPlatform => moving_platform,
    CrumblingPlatform => crumbling_platform,
    ExplodingPlatform => exploding_platform,
    Trampoline => trampoline,
    Door => door,
    Switch => switch,
    Coin => coin,
    Melon => melon,
    Chest => chest,
    Key => key,
    Fragment => fragment,
    Ability => ability,
    Heart => heart,
    Walker => walker,
    Bunny => bunny,
    Slime => slime,
    Flyer => flyer,
    Saw => saw,
    Bumper => bumper,
    PowerUp => power_up,
    BallStart => ball_start,
    CraftX => craft_x,
    Wall => wall,
    Mirage => mirage,
    Ship => ship,
    Formation => formation,
    Spawner => spawner,
    CameraZone => camera_zone,
    Marker => marker,
}

impl Kind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in files and reports, and the name of its sprite.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub const fn label(self) -> &'static str {
        self.declaration().label
    }

    pub fn fields(self) -> impl Iterator<Item = &'static Field> {
        self.declaration().fields.iter().copied()
    }

    /// This kind's own field under `key`, for code that treats like-named fields of several kinds as one.
    pub fn field(self, key: &str) -> Option<&'static Field> {
        self.fields().find(|field| field.key == key)
    }

    /// Whether it has this very field, and not just one with the same key.
    pub fn declares(self, field: &Field) -> bool {
        self.fields().any(|own| own == field)
    }

    #[track_caller]
    pub(crate) fn debug_assert_declares(self, field: &Field) {
        debug_assert!(self.declares(field), "this `{}` is not a field of a {}", field.key, self.name());
    }

    pub fn field_shown_as(self, handle: Handle) -> Option<&'static Field> {
        self.fields().find(|field| field.handle == handle)
    }

    /// The field with which this kind can link to an entity of kind `target`.
    pub fn link_field(self, target: Self) -> Option<&'static Field> {
        self.fields().find(|field| matches!(field.shape, Shape::Links { kinds, .. } if kinds.contains(&target)))
    }

    /// Whether its links may lead to another level.
    pub fn links_travel(self) -> bool {
        self.fields().any(|field| matches!(field.shape, Shape::Links { travels: true, .. }))
    }

    pub fn can_link(self) -> bool {
        self.fields().any(|field| matches!(field.shape, Shape::Links { .. }))
    }

    /// Whether a level has only one, so that placing another moves it.
    pub fn is_unique(self) -> bool {
        self.declaration().traits.is_unique
    }

    /// Whether the goal "defeat every enemy" counts it.
    pub fn is_foe(self) -> bool {
        self.declaration().traits.is_foe
    }
}

const LONGEST_SIDE: i32 = 16_384;

const fn width(size: Size) -> Typed<i32> {
    field::whole(("width", "Width", "Drag its sides to change it."), size.width, (1, LONGEST_SIDE), Unit::Pixels)
        .shown_as(Handle::Width)
}

const fn height(size: Size) -> Typed<i32> {
    field::whole(
        ("height", "Height", "Drag its top or bottom to change it."),
        size.height,
        (1, LONGEST_SIDE),
        Unit::Pixels,
    )
    .shown_as(Handle::Height)
}

const fn speed(default: f64) -> Typed<Milli> {
    field::number(("speed", "Speed", "How fast it moves."), default, (0.0, 30.0), Unit::TilesPerSecond)
}

const fn damage(default: i32) -> Typed<i32> {
    field::whole(("damage", "Damage", "Health that a hit takes from the player."), default, (0, 1000), Unit::Count)
}

const fn faces_left(default: bool) -> Typed<bool> {
    field::flag(("faces_left", "Faces left", "Which way it looks at the start."), default).shown_as(Handle::Mirror)
}

/// The fields of everything that follows a drawn path.
pub mod route {
    use super::*;

    pub static PATH: Typed<Arc<[Point]>> = Typed::new(
        (
            "path",
            "Path",
            "Drag a point to move it, drag the middle of a stretch to add one, and right-click one to remove it.",
        ),
        Shape::Path { default: &[Point::new(64, 0)] },
    );
    pub static SPEED: Typed<Milli> = speed(3.0);
    pub static LOOP: Typed<bool> =
        field::flag(("loop", "Loop", "Goes on from the last point to the first, not back the way it came."), false)
            .shown_as(Handle::Loop);
    pub static PAUSE: Typed<Milli> =
        field::number(("pause", "Pause", "How long it rests at each point."), 0.3, (0.0, 60.0), Unit::Seconds);
    pub static PHASE: Typed<i32> = field::whole(
        ("phase", "Head start", "How much of its round it has done when the level starts."),
        0,
        (0, 100),
        Unit::Percent,
    );
}
