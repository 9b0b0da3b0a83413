//! A genre is data: the kinds, terrain, rules, keys, starter level and checks that the editor offers for it.

mod arena;
mod platformer;
mod shooter;

pub use arena::ArenaKind;
pub use platformer::PlatformerKind;
pub use shooter::ShooterKind;

use crate::checks::Obstacle;
use crate::rules::presentation::Action;
use crate::rules::{self, Group, Preset};
use crate::{Field, Kind, Level, Pack, PackId, Point, Problem, Props, Terrain, Typed};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    #[default]
    Platformer,
    Shooter,
    Arena,
}

#[derive(Debug)]
pub struct Declaration {
    /// Its name in files and reports.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// What players call one of its levels.
    pub level_noun: &'static str,
    pub kinds: &'static [Kind],
    /// The palette's name for each [`Category`](crate::kinds::Category).
    pub headings: [&'static str; 5],
    pub terrain: &'static [Terrain],
    pub rules: &'static [&'static Group],
    pub presets: &'static [Preset],
    /// What its players can do with a key.
    pub actions: &'static [Action],
    /// The names of the player slots that a bot can take. A genre that its bot proves needs at least one.
    pub seats: &'static [&'static str],
    /// Whether a hero travels through its levels, so that there are routes and jumps to draw, and rooms to join.
    pub has_routes: bool,
    pub endless: Option<Endless>,
    /// What a new pack sets differently from the defaults.
    pub first_rules: fn() -> Props,
    pub first_presentation: fn() -> Props,
    /// A level of this name that can be played at once.
    pub starter: fn(&str) -> Level,
    /// What keeps play from beginning at all. The list of problems and the simulation both ask this.
    pub obstacles: fn(&Pack, &Level) -> Vec<Obstacle>,
    /// All its other problems that can be seen without playing.
    pub check: fn(&Pack, &Level, &mut Vec<Problem>),
}

/// How a genre's levels can go on until they are lost.
#[derive(Debug)]
pub struct Endless {
    /// The rule that makes one so.
    pub rule: &'static Typed<bool>,
    /// What a record there counts, and the heading for that count.
    pub unit: &'static str,
    pub heading: &'static str,
}

/// Declares a genre's kinds as an enum of their own, so that its code can match on just those and miss none.
macro_rules! own_kinds {
    ($name:ident { $($kind:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($kind),* }

        impl $name {
            const KINDS: &[Kind] = &[$(Kind::$kind),*];

            /// `None` for a kind of another genre.
            pub const fn of(kind: Kind) -> Option<Self> {
                match kind {
                    $(Kind::$kind => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }
    };
}
use own_kinds;

impl Genre {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub const fn declaration(self) -> &'static Declaration {
        match self {
            Self::Platformer => &platformer::GENRE,
            Self::Shooter => &shooter::GENRE,
            Self::Arena => &arena::GENRE,
        }
    }

    /// Whether two players play against each other.
    pub const fn is_duel(self) -> bool {
        self.declaration().seats.len() == 2
    }

    pub fn has_rule(self, rule: &Field) -> bool {
        rules::fields_of(self.declaration().rules).any(|own| own == rule)
    }

    /// Whether an option of a field applies here. One that names a kind does so only where the genre has that kind.
    pub fn offers(self, option: &str) -> bool {
        Kind::named(option).is_none_or(|kind| self.declaration().kinds.contains(&kind))
    }

    /// The rules of every genre, each once. A key that two genres share means the same field.
    pub fn every_rule() -> impl Iterator<Item = &'static Field> + Clone {
        Self::ALL.iter().enumerate().flat_map(|(index, genre)| {
            rules::fields_of(genre.declaration().rules)
                .filter(move |rule| !Self::ALL[..index].iter().any(|earlier| earlier.has_rule(rule)))
        })
    }

    /// A new pack with one starter level.
    pub fn new_pack(self) -> Pack {
        let declared = self.declaration();
        Pack {
            id: PackId::random(),
            title: "My game".into(),
            rules: (declared.first_rules)(),
            presentation: (declared.first_presentation)(),
            ..Pack::around((declared.starter)("Level 1"), self)
        }
    }
}

/// An empty level of 480 by 270 pixels, which fills a wide screen at a whole scale.
fn one_screen(name: &str) -> Level {
    Level { trim: Point::new(0, 2), ..Level::new(name, 30, 17) }
}
