//! Things to stand on, and things that bar the way.

use super::*;
use crate::{Colour, Link};

/// The fields that all three kinds of platform have.
pub mod platform {
    use super::*;
    pub(super) const SIZE: Size = Size::new(48, 8);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static ONE_WAY: Typed<bool> =
        field::flag(("one_way", "One-way", "Can be jumped through from below, and never pushes."), false);
}

const fn returns_after(default: f64) -> Typed<Milli> {
    field::number(
        ("returns_after", "Returns after", "How long it stays gone. At 0 it never comes back."),
        default,
        (0.0, 600.0),
        Unit::Seconds,
    )
}

pub mod moving_platform {
    use super::{platform::*, route::*, *};
    pub static WAITS: Typed<bool> = field::flag(
        ("waits", "Waits for switch", "If a switch is linked to it, it stands still until that is worked."),
        true,
    );
    pub const KIND: Declaration = Declaration {
        label: "Moving platform",
        help: "Carries riders along its path, and pushes what is in its way.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Across,
        traits: Traits::NONE,
        fields: &[
            &PATH.field,
            &SPEED.field,
            &LOOP.field,
            &PAUSE.field,
            &PHASE.field,
            &WIDTH.field,
            &ONE_WAY.field,
            &WAITS.field,
        ],
    };
}

pub mod crumbling_platform {
    use super::{platform::*, *};
    pub static LASTS: Typed<Milli> =
        field::number(("lasts", "Lasts", "How long it can be stood on, in all."), 0.6, (0.05, 60.0), Unit::Seconds);
    pub static RETURNS_AFTER: Typed<Milli> = returns_after(3.0);
    pub const KIND: Declaration = Declaration {
        label: "Crumbling platform",
        help: "Wears away while stood on, and may come back.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Across,
        traits: Traits::NONE,
        fields: &[&LASTS.field, &RETURNS_AFTER.field, &WIDTH.field, &ONE_WAY.field],
    };
}

pub mod exploding_platform {
    use super::{platform::*, *};
    pub static FUSE: Typed<Milli> =
        field::number(("fuse", "Fuse", "Time from the touch to the blast."), 1.0, (0.05, 60.0), Unit::Seconds);
    pub static BLAST: Typed<Milli> =
        field::number(("blast", "Blast", "How far from its middle the blast hurts."), 2.5, (0.0, 16.0), Unit::Tiles)
            .shown_as(Handle::Radius);
    pub static DAMAGE: Typed<i32> = damage(30);
    pub static RETURNS_AFTER: Typed<Milli> = returns_after(4.0);
    pub const KIND: Declaration = Declaration {
        label: "Exploding platform",
        help: "Blows up shortly after a touch, and hurts.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Across,
        traits: Traits::NONE,
        fields: &[&FUSE.field, &BLAST.field, &DAMAGE.field, &RETURNS_AFTER.field, &WIDTH.field, &ONE_WAY.field],
    };
}

pub mod trampoline {
    use super::*;
    pub static LEAST: Typed<Milli> =
        field::number(("least", "Least bounce", "The bounce after the shortest fall."), 4.5, (1.0, 40.0), Unit::Tiles);
    pub static GAIN: Typed<Milli> =
        field::number(("gain", "Gain", "How much higher than the fall the bounce is."), 2.0, (0.0, 40.0), Unit::Tiles);
    pub static MOST: Typed<Milli> =
        field::number(("most", "Highest bounce", "The cap."), 10.0, (1.0, 40.0), Unit::Tiles);
    pub const KIND: Declaration = Declaration {
        label: "Trampoline",
        help: "The longer the fall, the higher the bounce, up to a cap.",
        category: Category::Platforms,
        size: Size::new(16, 10),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&LEAST.field, &GAIN.field, &MOST.field],
    };
}

pub mod block {
    use super::*;
    const SIZE: Size = Size::new(48, 16);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub static COLOUR: Typed<Colour> =
        field::colour(("colour", "Colour", "Its colour."), 0x3d_86d6).shown_as(Handle::Tint);
    pub const KIND: Declaration = Declaration {
        label: "Block",
        help: "A solid rectangle of any position, size and colour.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Filled,
        traits: Traits::NONE,
        fields: &[&WIDTH.field, &HEIGHT.field, &COLOUR.field],
    };
}

pub mod door {
    use super::*;
    const SIZE: Size = Size::new(16, 48);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub static OPEN: Typed<bool> = field::flag(("open", "Starts open", "For a door that a switch shuts."), false);
    pub const KIND: Declaration = Declaration {
        label: "Door",
        help: "Solid until a key of its colour opens it. A door that a switch is linked to takes no key.",
        category: Category::Platforms,
        size: SIZE,
        look: Look::Upright,
        traits: Traits::NONE,
        fields: &[&key::COLOUR.field, &WIDTH.field, &HEIGHT.field, &OPEN.field],
    };
}

pub mod switch {
    use super::*;
    pub static WORKS: Typed<Arc<[Link]>> = Typed::new(
        ("works", "Works", "The doors that it opens or shuts, and the movers that it starts or stops."),
        Shape::Links { kinds: &[Kind::Door, Kind::MovingPlatform], mutual: false, travels: true },
    );
    pub static ONCE: Typed<bool> = field::flag(("once", "Only once", "Off, each touch throws it the other way."), true);
    pub const KIND: Declaration = Declaration {
        label: "Switch",
        help: "A touch works the doors and moving platforms linked to it.",
        category: Category::Platforms,
        size: Size::new(14, 12),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&WORKS.field, &ONCE.field],
    };
}
