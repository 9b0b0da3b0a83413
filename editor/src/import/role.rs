//! What a part of a map is in play.

use foothold_shared::{Kind, Terrain, field};
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};
use std::{fmt, iter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Art, a picture or a marker, with no effect on play.
    None,
    Ground(Terrain),
    Entity(Kind),
}

impl Role {
    pub const SOLID: Self = Self::Ground(Terrain::Solid);
    pub const ONE_WAY: Self = Self::Ground(Terrain::OneWay);
    pub const START: Self = Self::Entity(Kind::Start);
    pub const EXIT: Self = Self::Entity(Kind::Portal);

    /// The roles on offer: terrain and the kinds of entity that work without any field being set, or
    /// that a reference between two objects can link.
    pub fn all() -> impl Iterator<Item = Self> {
        use Kind::*;
        let kinds = [
            Start,
            Portal,
            Passage,
            Teleporter,
            Checkpoint,
            Coin,
            Melon,
            Chest,
            Key,
            Fragment,
            Walker,
            Bunny,
            Slime,
            Flyer,
            Saw,
            Trampoline,
            MovingPlatform,
            CrumblingPlatform,
        ];
        let terrain = Terrain::ALL.into_iter().filter(|terrain| !terrain.is_slope());
        iter::once(Self::None).chain(terrain.map(Self::Ground)).chain(kinds.map(Self::Entity))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Ground(terrain) => terrain.name(),
            Self::Entity(kind) => kind.name(),
        }
    }

    pub fn label(self) -> String {
        field::label_of(self.name())
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(['-', ' '], "_");
        let aliases =
            [("ground", "solid"), ("hazard", "spikes"), ("exit", "portal"), ("enemy", "walker"), ("marker", "none")];
        let name = aliases.iter().find(|(alias, _)| *alias == name).map_or(&*name, |(_, name)| name);
        Self::all().find(|role| role.name() == name)
    }
}

impl<'de> Deserialize<'de> for Role {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Name;
        impl Visitor<'_> for Name {
            type Value = Role;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a role")
            }
            fn visit_str<E: Error>(self, name: &str) -> Result<Role, E> {
                let all = || Role::all().map(Role::name).collect::<Vec<_>>().join(", ");
                Role::named(name).ok_or_else(|| E::custom(format!("unknown role `{name}`; expected one of {}", all())))
            }
        }
        from.deserialize_identifier(Name)
    }
}
