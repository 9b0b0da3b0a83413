//! Things to take, and things that give them.

use super::*;
use crate::field::{Choice, SetOf};
use crate::{Colour, choices};

choices! {
    /// What enemies, chests and spawners can leave.
    Collectible { Coin = "coin", Melon = "melon" }
}

impl Collectible {
    pub const fn kind(self) -> Kind {
        match self {
            Self::Coin => Kind::Coin,
            Self::Melon => Kind::Melon,
        }
    }
}

choices! {
    /// Which doors a key fits.
    KeyColour { Gold = "gold", Red = "red", Green = "green", Blue = "blue" }
}

impl KeyColour {
    pub const fn colour(self) -> Colour {
        Colour::hex(match self {
            Self::Gold => 0xff_c83c,
            Self::Red => 0xff_6058,
            Self::Green => 0x8b_d450,
            Self::Blue => 0x62_b0ff,
        })
    }
}

/// One `T` for each colour of key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerColour<T>([T; KeyColour::ALL.len()]);

impl<T> std::ops::Index<KeyColour> for PerColour<T> {
    type Output = T;
    fn index(&self, colour: KeyColour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> std::ops::IndexMut<KeyColour> for PerColour<T> {
    fn index_mut(&mut self, colour: KeyColour) -> &mut T {
        &mut self.0[colour as usize]
    }
}

impl<T: Copy> PerColour<T> {
    pub fn iter(&self) -> impl Iterator<Item = (KeyColour, T)> {
        KeyColour::ALL.iter().copied().zip(self.0)
    }
}

choices! {
    /// What a spawner can drop. It drops only those that its genre has.
    Spawn { Coin = "coin", Melon = "melon", PowerUp = "power_up" }
}

impl Spawn {
    pub const fn collectible(self) -> Option<Collectible> {
        match self {
            Self::Coin => Some(Collectible::Coin),
            Self::Melon => Some(Collectible::Melon),
            Self::PowerUp => None,
        }
    }
}

pub mod coin {
    use super::*;
    pub static POINTS: Typed<i32> =
        field::whole(("points", "Points", "Added to the score."), 5, (0, 10_000), Unit::Count);
    pub const KIND: Declaration = Declaration {
        label: "Coin",
        help: "Adds to the score, and counts towards a goal of coins.",
        category: Category::Items,
        size: Size::new(12, 12),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[&POINTS.field],
    };
}

pub mod melon {
    use super::*;
    pub static HEALS: Typed<i32> = field::whole(
        ("heals", "Heals", "Health given back, up to the maximum. With lives, it gives one back."),
        15,
        (0, 1000),
        Unit::Count,
    );
    pub const KIND: Declaration = Declaration {
        label: "Melon",
        help: "Gives health back.",
        category: Category::Items,
        size: Size::new(14, 12),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&HEALS.field],
    };
}

pub mod chest {
    use super::*;
    pub static HITS: Typed<i32> =
        field::whole(("hits", "Hits", "Shots, or landings on its lid, that open it."), 3, (1, 100), Unit::Count);
    pub static GIVES: Typed<SetOf<Collectible>> = field::set(
        ("gives", "Gives", "It gives one of these, each as likely as the others."),
        Collectible::Coin.bit() | Collectible::Melon.bit(),
    );
    pub const KIND: Declaration = Declaration {
        label: "Chest",
        help: "Opens on the third hit and gives a collectible.",
        category: Category::Items,
        size: Size::new(20, 16),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&HITS.field, &GIVES.field],
    };
}

pub mod key {
    use super::*;
    pub static COLOUR: Typed<KeyColour> =
        field::choice(("colour", "Colour", "A key opens a door of the same colour."), KeyColour::Gold as u8)
            .shown_as(Handle::Tint);
    pub const KIND: Declaration = Declaration {
        label: "Key",
        help: "Opens one door of its colour, and is used up.",
        category: Category::Items,
        size: Size::new(12, 12),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[&COLOUR.field],
    };
}

pub mod fragment {
    use super::*;
    pub static TEXT: Typed<Arc<str>> = field::text(("text", "Text", "A line shown when it is taken."), true);
    pub static COLOUR: Typed<Colour> =
        field::colour(("colour", "Colour", "Its colour and its glow's."), 0xd0_6ad8).shown_as(Handle::Tint);
    pub const KIND: Declaration = Declaration {
        label: "Fragment",
        help: "A glowing shard with a line of text. A goal can ask for all of them.",
        category: Category::Items,
        size: Size::new(12, 14),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[&TEXT.field, &COLOUR.field],
    };
}

pub mod ability {
    use super::*;
    use crate::rules::abilities::Ability;
    pub static GIVES: Typed<Ability> = field::choice(
        ("gives", "Gives", "Switch this rule off, so that he starts without it."),
        Ability::DoubleJump as u8,
    )
    .shown_as(Handle::Pose);
    pub const KIND: Declaration = Declaration {
        label: "Ability",
        help: "Gives the player an ability for the rest of the game, and tells him its key.",
        category: Category::Items,
        size: Size::new(14, 14),
        look: Look::Centred,
        traits: Traits::SINCE_FORMAT_2,
        fields: &[&GIVES.field],
    };
}

pub mod heart {
    use super::*;
    pub static ADDS: Typed<i32> = field::whole(
        ("adds", "Adds", "To the most health that he can have. With lives, it adds one."),
        25,
        (1, 1000),
        Unit::Count,
    );
    pub const KIND: Declaration = Declaration {
        label: "Heart",
        help: "Raises the player's health for the rest of the game, and fills it.",
        category: Category::Items,
        size: Size::new(14, 14),
        look: Look::Centred,
        traits: Traits::SINCE_FORMAT_2,
        fields: &[&ADDS.field],
    };
}

pub mod spawner {
    use super::*;
    const SIZE: Size = Size::new(80, 48);
    pub static ITEMS: Typed<SetOf<Spawn>> = field::set(
        ("items", "Items", "It picks one of these each time, if the genre has it."),
        Spawn::Coin.bit() | Spawn::Melon.bit() | Spawn::PowerUp.bit(),
    );
    pub static EVERY: Typed<Milli> = field::number(
        ("every", "Every", "Time between items. At 0 it gives only one."),
        10.0,
        (0.0, 600.0),
        Unit::Seconds,
    );
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub static MOST: Typed<i32> = field::whole(
        ("most", "At most", "It waits while this many of its items lie untaken."),
        3,
        (1, 50),
        Unit::Count,
    );
    pub const KIND: Declaration = Declaration {
        label: "Spawner",
        help: "Puts a random item at a random free spot in its area, once or on a timer.",
        category: Category::Items,
        size: SIZE,
        look: Look::Area,
        traits: Traits::NONE,
        fields: &[&ITEMS.field, &EVERY.field, &MOST.field, &WIDTH.field, &HEIGHT.field],
    };
}
