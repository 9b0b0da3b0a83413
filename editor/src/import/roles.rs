//! What each part of a map is in play, and the file that says so.

use super::{Source, Subject};
use foothold_shared::files::{self, FORMAT, Format};
use foothold_shared::{FileError, Kind, Terrain, field};
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};
use std::collections::{BTreeMap, BTreeSet};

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

    /// The roles on offer: terrain and the kinds of entity that work without any field being set.
    pub fn all() -> impl Iterator<Item = Self> {
        use Kind::*;
        let kinds = [
            Start,
            Portal,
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
        std::iter::once(Self::None).chain(terrain.map(Self::Ground)).chain(kinds.map(Self::Entity))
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
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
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

/// How a roles file names something in a layer.
pub fn key(layer: &str, what: &str) -> String {
    format!("{layer}: {what}")
}

/// The designer's choices, which override the guess.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    /// By key in lower case, with the key as it was written.
    chosen: BTreeMap<String, (String, Role)>,
}

impl Roles {
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename = "Roles")]
        struct Written {
            #[serde(rename = "format")]
            _format: Format,
            roles: BTreeMap<String, Role>,
        }
        let written: Written = files::from_ron(file, &files::decode(file, bytes)?)?;
        Ok(written.roles.into_iter().collect())
    }

    pub fn to_text(&self) -> String {
        let lines: String =
            self.iter().map(|(key, role)| format!("        {}: {},\n", files::to_ron(key), role.name())).collect();
        format!("(\n    format: {FORMAT},\n    roles: {{\n{lines}    }},\n)\n")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Role)> {
        self.chosen.values().map(|(key, role)| (key.as_str(), *role))
    }

    pub fn set(&mut self, key: &str, role: Role) {
        self.chosen.insert(key.trim().to_lowercase(), (key.into(), role));
    }

    /// The choice for exactly this key.
    pub fn get(&self, key: &str) -> Option<Role> {
        self.chosen.get(&key.trim().to_lowercase()).map(|(_, role)| *role)
    }

    /// The keys that speak of `what` in `layer`, the most particular first.
    fn keys_for(layer: &str, what: &str) -> [String; 3] {
        [key(layer, what), key("*", what), layer.into()]
    }

    pub(super) fn of(&self, layer: &str, what: &str) -> Option<Role> {
        Self::keys_for(layer, what).iter().find_map(|key| self.get(key))
    }

    pub fn for_subject(&self, subject: &Subject) -> Role {
        self.of(&subject.layer, &subject.what).unwrap_or(subject.role)
    }

    /// These choices, and the guess for all that they leave open.
    pub fn with_guesses(&self, sources: &[Source]) -> Self {
        let mut all = self.clone();
        for subject in sources.iter().flat_map(Source::subjects) {
            all.set(&subject.key(), self.for_subject(subject));
        }
        all
    }

    /// The keys that speak of nothing in `sources`.
    pub fn unused(&self, sources: &[Source]) -> Vec<&str> {
        let of_subjects =
            sources.iter().flat_map(Source::subjects).flat_map(|subject| Self::keys_for(&subject.layer, &subject.what));
        let known: BTreeSet<_> = of_subjects
            .chain(sources.iter().flat_map(Source::tile_keys))
            .map(|key| key.trim().to_lowercase())
            .collect();
        self.chosen.iter().filter(|(key, _)| !known.contains(*key)).map(|(_, (key, _))| key.as_str()).collect()
    }
}

impl FromIterator<(String, Role)> for Roles {
    fn from_iter<I: IntoIterator<Item = (String, Role)>>(choices: I) -> Self {
        let mut roles = Self::default();
        for (key, role) in choices {
            roles.set(&key, role);
        }
        roles
    }
}
