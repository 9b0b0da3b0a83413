//! Things that change what the player sees, and nothing else.

use super::*;
use crate::choices;
use crate::field::AssetClass;

pub mod sign {
    use super::*;
    pub const TEXT: Typed<Arc<str>> = field::text(("text", "Text", "Shown while the player is near."), true);
    pub const ALWAYS: Typed<bool> = field::flag(("always", "Always shown", "Shows the text at any distance."), false);
    pub const KIND: Declaration = Declaration {
        label: "Sign",
        help: "Shows text.",
        category: Category::Scenery,
        size: Size::new(16, 16),
        look: Look::Standing,
        fields: &[&TEXT.field, &ALWAYS.field],
    };
}

pub mod picture {
    use super::*;
    const SIZE: Size = Size::new(48, 48);
    pub const IMAGE: Typed<Arc<str>> =
        field::asset(("image", "Image", "Any sprite, built in or the pack's own."), AssetClass::Sprite, "")
            .shown_as(Handle::Sprite);
    pub const WIDTH: Typed<i32> = width(SIZE);
    pub const HEIGHT: Typed<i32> = height(SIZE);
    pub const FACES_LEFT: Typed<bool> = faces_left(false);
    pub const KIND: Declaration = Declaration {
        label: "Picture",
        help: "Shows an image at any size, with no effect on play.",
        category: Category::Scenery,
        size: SIZE,
        look: Look::Stretched,
        fields: &[&IMAGE.field, &WIDTH.field, &HEIGHT.field, &FACES_LEFT.field],
    };
}

choices! {
    /// What the camera does inside a zone.
    CameraMode { Room = "keep_to_room", Lock = "lock", Sideways = "follow_sideways", Upright = "follow_up_and_down" }
}

pub mod camera_zone {
    use super::*;
    const SIZE: Size = Size::new(480, 272);
    pub const MODE: Typed<CameraMode> =
        field::choice(("mode", "Camera", "What the camera does while the player is inside."), CameraMode::Room as u8);
    pub const KIND: Declaration = Declaration {
        label: "Camera zone",
        help: "Inside it the camera locks, follows one axis, or keeps to the room.",
        category: Category::Scenery,
        size: SIZE,
        look: Look::Area,
        fields: &[&MODE.field, &width(SIZE).field, &height(SIZE).field],
    };
}
