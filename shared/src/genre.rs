//! A genre is data: the kinds, terrain, rules, starter level and checks that the editor offers for it.

use crate::rules::{self, Group, Preset};
use crate::{Cell, CellRect, Entity, Field, Kind, Level, Pack, Problem, Terrain, checks};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    #[default]
    Platformer,
}

#[derive(Debug)]
pub struct Declaration {
    /// Its name in files and reports.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kinds: &'static [Kind],
    pub terrain: &'static [Terrain],
    pub rules: &'static [&'static Group],
    pub presets: &'static [Preset],
    /// A level of this name that can be played at once.
    pub starter: fn(&str) -> Level,
    pub check: fn(&Pack, &Level, &mut Vec<Problem>),
}

impl Genre {
    pub const ALL: &[Self] = &[Self::Platformer];

    pub const fn declaration(self) -> &'static Declaration {
        match self {
            Self::Platformer => &PLATFORMER,
        }
    }

    /// The rules of every genre. A key that two genres share means the same field.
    pub fn every_rule() -> impl Iterator<Item = &'static Field> + Clone {
        Self::ALL.iter().flat_map(|genre| rules::fields_of(genre.declaration().rules))
    }

    /// A new pack with one starter level.
    pub fn new_pack(self) -> Pack {
        Pack {
            id: crate::PackId::random(),
            title: "My game".into(),
            ..Pack::around((self.declaration().starter)("Level 1"), self)
        }
    }
}

const PLATFORMER: Declaration = Declaration {
    name: "platformer",
    label: "Platformer",
    help: "Run, jump and shoot to the exit.",
    kinds: Kind::ALL,
    terrain: &Terrain::ALL,
    rules: rules::platformer::GROUPS,
    presets: rules::platformer::PRESETS,
    starter: platformer_starter,
    check: checks::platformer::check,
};

fn platformer_starter(name: &str) -> Level {
    let mut level = Level::new(name, 30, 17);
    level.terrain.fill(CellRect { top: 14, ..level.cells() }, &Terrain::Solid.ground());
    level.entities.add(Entity::new(Kind::Start, Cell::new(2, 13).feet()));
    level.entities.add(Entity::new(Kind::Portal, Cell::new(27, 13).feet()));
    level
}
