//! What an arena is made of.

use super::*;
use crate::choices;

const fn diameter(size: Size, most: i32) -> Typed<i32> {
    field::whole(("diameter", "Diameter", "Drag its edge to change it."), size.width, (8, most), Unit::Pixels)
        .shown_as(Handle::Diameter)
}

pub mod floor_disc {
    use super::*;
    const SIZE: Size = Size::new(96, 96);
    pub static DIAMETER: Typed<i32> = diameter(SIZE, 2_048);
    pub const KIND: Declaration = Declaration {
        label: "Floor disc",
        help: "Floor. Discs that overlap join up, and a ball whose centre leaves them all falls.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Disc,
        traits: Traits::NONE,
        fields: &[&DIAMETER.field],
    };
}

pub mod bumper {
    use super::*;
    const SIZE: Size = Size::new(32, 32);
    pub static DIAMETER: Typed<i32> = diameter(SIZE, 256);
    pub static BOUNCE: Typed<i32> = field::whole(
        ("bounce", "Bounce", "A ball leaves it at this share of the speed at which it came."),
        120,
        (0, 300),
        Unit::Percent,
    );
    pub const KIND: Declaration = Declaration {
        label: "Bumper",
        help: "Stands fast, and throws balls back.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Round,
        traits: Traits::NONE,
        fields: &[&DIAMETER.field, &BOUNCE.field],
    };
}

pub mod ball_start {
    use super::*;
    pub const KIND: Declaration = Declaration {
        label: "Ball start",
        help: "Where a ball begins each round. An arena has two, and the left one is Red's.",
        category: Category::Places,
        size: Size::new(24, 24),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[],
    };
}

choices! {
    /// What a power-up does to the ball that takes it, until the round ends.
    Power { Bigger = "bigger", Smaller = "smaller", Faster = "faster", Slower = "slower" }
}

pub mod power_up {
    use super::*;
    pub static POWER: Typed<Power> =
        field::choice(("power", "Makes it", "What it does to the ball."), Power::Bigger as u8).shown_as(Handle::Pose);
    pub const KIND: Declaration = Declaration {
        label: "Power-up",
        help: "Makes a ball bigger, smaller, faster or slower for the rest of the round.",
        category: Category::Items,
        size: Size::new(14, 14),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[&POWER.field],
    };
}
