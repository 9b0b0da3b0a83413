//! The shooter's ship, formations and invaders.

use super::*;
use crate::choices;
use crate::field::{SetOf, Words};

choices! {
    /// What a formation can draw.
    Invader { CraftX = "craft_x", Wall = "wall", Mirage = "mirage" }
}

impl Invader {
    pub const fn kind(self) -> Kind {
        match self {
            Self::CraftX => Kind::CraftX,
            Self::Wall => Kind::Wall,
            Self::Mirage => Kind::Mirage,
        }
    }

    pub fn of(kind: Kind) -> Option<Self> {
        <Self as field::Choice>::ALL.iter().copied().find(|invader| invader.kind() == kind)
    }

    pub const fn fields(self) -> &'static InvaderFields {
        match self {
            Self::CraftX => &craft_x::FIELDS,
            Self::Wall => &wall::FIELDS,
            Self::Mirage => &mirage::FIELDS,
        }
    }
}

/// What every invader has, each with defaults of its own.
#[derive(Debug)]
pub struct InvaderFields {
    pub health: Typed<i32>,
    pub fires_every: Typed<Milli>,
    pub shot_speed: Typed<Milli>,
    pub damage: Typed<i32>,
    pub points: Typed<i32>,
    /// The formation's field for the health of those that it draws.
    pub drawn_health: Typed<i32>,
}

macro_rules! invader {
    ($module:ident, $label:literal, $help:literal,
     health: $health:literal, every: $every:literal, speed: $speed:literal, damage: $damage:literal, points: $points:literal) => {
        pub mod $module {
            use super::*;
            pub static FIELDS: InvaderFields = InvaderFields {
                health: health(("health", "Health", "The damage that destroys it."), $health),
                fires_every: field::number(
                    ("fires_every", "Fires every", "On average; each shot comes at random. At 0 it never fires."),
                    $every,
                    (0.0, 600.0),
                    Unit::Seconds,
                ),
                shot_speed: field::number(
                    ("shot_speed", "Shot speed", "How fast its shots fall."),
                    $speed,
                    (1.0, 30.0),
                    Unit::TilesPerSecond,
                ),
                damage: damage($damage),
                points: field::whole(("points", "Points", "Added to the score."), $points, (0, 10_000), Unit::Count),
                drawn_health: health(
                    (concat!(stringify!($module), "_health"), concat!($label, " health"), "Of those drawn at random."),
                    $health,
                ),
            };
            pub const KIND: Declaration = Declaration {
                label: $label,
                help: $help,
                category: Category::Enemies,
                size: Size::new(14, 12),
                look: Look::Centred,
                traits: Traits::NONE,
                fields: &[
                    &FIELDS.health.field,
                    &FIELDS.fires_every.field,
                    &FIELDS.shot_speed.field,
                    &FIELDS.damage.field,
                    &FIELDS.points.field,
                ],
            };
        }
    };
}

const fn health(words: Words, default: i32) -> Typed<i32> {
    field::whole(words, default, (1, 1000), Unit::Count)
}

invader!(craft_x, "Craft X", "A light invader that fires often.",
    health: 5, every: 12.0, speed: 8.0, damage: 1, points: 10);
invader!(wall, "Wall", "An armoured invader that fires seldom.",
    health: 25, every: 40.0, speed: 6.0, damage: 2, points: 30);
invader!(mirage, "Mirage", "An invader that fires mirrors, which send the laser back.",
    health: 10, every: 15.0, speed: 3.0, damage: 1, points: 20);

pub mod ship {
    use super::*;
    pub static HEALTH: Typed<i32> = health(("health", "Health", "When it is gone, the stage is lost."), 10);
    pub static SPEED: Typed<Milli> = speed(11.0);
    pub const KIND: Declaration = Declaration {
        label: "Ship",
        help: "The player. It moves along its row, and the stage is lost if an invader gets there. A level has one.",
        category: Category::Places,
        size: Size::new(14, 14),
        look: Look::Centred,
        traits: Traits::UNIQUE,
        fields: &[&HEALTH.field, &SPEED.field],
    };
}

pub mod formation {
    use super::*;
    use crate::{Placed, Rect, TILE};

    /// Two rows of eleven places.
    const SIZE: Size = Size::new(264, 32);
    /// A level with more invaders than this cannot be played.
    pub const MOST_INVADERS: usize = 2_000;
    /// Invaders hold their fire while this many shots are in the air.
    pub const MOST_SHOTS: usize = 400;

    pub static MARCH: Typed<Milli> =
        field::number(("march", "March", "How fast it moves sideways."), 1.5, (0.0, 30.0), Unit::TilesPerSecond);
    pub static HURRY: Typed<i32> = field::whole(
        ("hurry", "Hurry", "How much faster it marches by the time that one invader is left."),
        150,
        (0, 1000),
        Unit::Percent,
    );
    pub static STEP: Typed<i32> =
        field::whole(("step", "Step down", "How far it drops at each side of the level."), 8, (0, 128), Unit::Pixels);
    pub static FIRE: Typed<i32> =
        field::whole(("fire", "Fire", "Scales how often its invaders fire."), 100, (0, 1000), Unit::Percent);
    pub static FACES_LEFT: Typed<bool> =
        field::flag(("faces_left", "Starts left", "Which way it marches first."), false).shown_as(Handle::Mirror);
    pub static DRAWS: Typed<SetOf<Invader>> = field::set(
        (
            "draws",
            "Draws at random",
            "On each play it fills its free places at random with these kinds. With none, it has only the invaders placed in it.",
        ),
        0,
    );
    pub static PER_ROW: Typed<i32> = field::whole(
        ("per_row", "Drawn per row", "How many of each row's places are drawn. A row is one cell high."),
        9,
        (1, 100),
        Unit::Count,
    );
    pub static SPACING: Typed<i32> =
        field::whole(("spacing", "Spacing", "The width of one drawn place."), 24, (16, 128), Unit::Pixels);
    pub static WIDTH: Typed<i32> = width(SIZE);
    pub static HEIGHT: Typed<i32> = height(SIZE);
    pub const KIND: Declaration = Declaration {
        label: "Formation",
        help: "The invaders inside it march together. Place them one by one, or have it draw them at random. \
               Invaders outside any formation march as one with these defaults.",
        category: Category::Enemies,
        size: SIZE,
        look: Look::Area,
        traits: Traits::NONE,
        fields: &[
            &MARCH.field,
            &HURRY.field,
            &STEP.field,
            &FIRE.field,
            &FACES_LEFT.field,
            &DRAWS.field,
            &PER_ROW.field,
            &SPACING.field,
            &craft_x::FIELDS.drawn_health.field,
            &wall::FIELDS.drawn_health.field,
            &mirage::FIELDS.drawn_health.field,
            &WIDTH.field,
            &HEIGHT.field,
        ],
    };

    /// The places in which a formation draws invaders.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Places {
        area: Rect,
        spacing: i32,
        pub columns: i32,
        /// 0 if it draws nothing.
        pub rows: i32,
        pub per_row: i32,
    }

    impl Places {
        pub fn of(formation: Placed) -> Self {
            let area = formation.bounds();
            let spacing = formation.get(&SPACING);
            let columns = (area.size().width / spacing).max(1);
            let draws = formation.get(&DRAWS).iter().count() > 0;
            let rows = if draws { (area.size().height / TILE).max(1) } else { 0 };
            Self { area, spacing, columns, rows, per_row: formation.get(&PER_ROW).min(columns) }
        }

        pub fn most_drawn(self) -> usize {
            (self.rows * self.per_row) as usize
        }

        pub fn centre(self, column: i32, row: i32) -> Point {
            Point::new(
                self.area.centre().x + (2 * column + 1 - self.columns) * self.spacing / 2,
                self.area.top() + row * TILE + TILE / 2,
            )
        }
    }
}
