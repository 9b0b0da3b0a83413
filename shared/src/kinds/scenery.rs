//! Things that change what the player sees, and nothing else.

use super::*;
use crate::field::AssetClass;
use crate::{Colour, Placed, Rect, choices};

pub mod sign {
    use super::*;
    pub static TEXT: Typed<Arc<str>> = field::text(("text", "Text", "Shown while the player is near."), true);
    pub static ALWAYS: Typed<bool> = field::flag(("always", "Always shown", "Shows the text at any distance."), false);
    pub const KIND: Declaration = Declaration {
        label: "Sign",
        help: "Shows text.",
        category: Category::Scenery,
        size: Size::new(16, 16),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&TEXT.field, &ALWAYS.field],
    };
}

pub mod picture {
    use super::*;
    const SIZE: Size = Size::new(48, 48);
    pub static IMAGE: Typed<Arc<str>> =
        field::asset(("image", "Image", "Any sprite, built in or the pack's own."), AssetClass::Sprite, "")
            .shown_as(Handle::Sprite);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub static FACES_LEFT: Typed<bool> = faces_left(false);
    pub static UPSIDE_DOWN: Typed<bool> =
        field::flag(("upside_down", "Upside down", "Mirrors it from top to bottom."), false);
    pub static ROTATION: Typed<Milli> =
        field::number(("rotation", "Rotation", "Clockwise, about its middle."), 0.0, (-360.0, 360.0), Unit::Degrees);
    pub static OPACITY: Typed<i32> =
        field::whole(("opacity", "Opacity", "At 0 it cannot be seen."), 100, (0, 100), Unit::Percent);
    pub static TINT: Typed<Colour> =
        field::colour(("tint", "Tint", "Multiplies its colours."), 0xff_ffff).shown_as(Handle::Tint);
    pub static DEPTH: Typed<i32> = field::whole(
        ("depth", "Depth", "How many art layers lie under it. At -1 it lies just behind the terrain."),
        -1,
        (-1, crate::limits::LAYERS as i32),
        Unit::Count,
    );
    pub static PARALLAX: [Typed<Milli>; 2] = [
        field::number(
            ("parallax", "Parallax", "How fast it passes by; at 1, with the terrain."),
            1.0,
            (0.0, 4.0),
            Unit::Factor,
        ),
        field::number(("parallax_down", "Parallax down", "The same for up and down."), 1.0, (0.0, 4.0), Unit::Factor),
    ];
    pub const KIND: Declaration = Declaration {
        label: "Picture",
        help: "Shows an image at any size, with no effect on play.",
        category: Category::Scenery,
        size: SIZE,
        look: Look::Stretched,
        traits: Traits::NONE,
        fields: &[
            &IMAGE.field,
            &WIDTH.field,
            &HEIGHT.field,
            &FACES_LEFT.field,
            &UPSIDE_DOWN.field,
            &ROTATION.field,
            &OPACITY.field,
            &TINT.field,
            &DEPTH.field,
            &PARALLAX[0].field,
            &PARALLAX[1].field,
            &marker::LABEL.field,
            &marker::PROPERTIES.field,
        ],
    };

    /// The area that it may be drawn in: larger than its box if it is rotated, and unbounded if it has parallax.
    pub fn reach(picture: Placed) -> Rect {
        let bounds = picture.bounds();
        if PARALLAX.iter().any(|parallax| picture.get(parallax) != Milli::ONE) {
            Rect::default().grown(crate::limits::COORDINATE)
        } else if picture.get(&ROTATION) != Milli(0) {
            bounds.grown(bounds.size().width.max(bounds.size().height) / 2)
        } else {
            bounds
        }
    }
}

pub mod marker {
    use super::*;
    const SIZE: Size = Size::new(16, 16);
    pub static LABEL: Typed<Arc<str>> =
        field::text(("label", "Name", "What it is called. Players never see it."), false);
    pub static PROPERTIES: Typed<Arc<str>> =
        field::text(("properties", "Properties", "Notes, or lines of `key = value` for your own code."), true)
            .shown_as(Handle::Unseen);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub const KIND: Declaration = Declaration {
        label: "Marker",
        help: "A named place with no effect on play. An imported object that has no role becomes one.",
        category: Category::Scenery,
        size: SIZE,
        look: Look::Area,
        traits: Traits::NONE,
        fields: &[&LABEL.field, &PROPERTIES.field, &WIDTH.field, &HEIGHT.field],
    };
}

choices! {
    /// What the camera does inside a zone.
    CameraMode { Room = "keep_to_room", Lock = "lock", Sideways = "follow_sideways", Upright = "follow_up_and_down" }
}

pub mod camera_zone {
    use super::*;
    const SIZE: Size = Size::new(480, 272);
    pub static MODE: Typed<CameraMode> =
        field::choice(("mode", "Camera", "What the camera does while the player is inside."), CameraMode::Room as u8);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub const KIND: Declaration = Declaration {
        label: "Camera zone",
        help: "Inside it the camera locks, follows one axis, or keeps to the room.",
        category: Category::Scenery,
        size: SIZE,
        look: Look::Area,
        traits: Traits::NONE,
        fields: &[&MODE.field, &WIDTH.field, &HEIGHT.field],
    };
}
