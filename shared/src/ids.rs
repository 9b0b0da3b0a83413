//! Names for things. Ids are random, not counted, so that two git branches can both add things and still merge.

use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

macro_rules! random_id {
    ($(#[$doc:meta])* $name:ident, $number:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $number);

        impl $name {
            pub fn random() -> Self {
                Self(fastrand::$number(1..))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:#0width$x}", self.0, width = 2 + 2 * size_of::<$number>())
            }
        }
    };
}

random_id!(
    /// Unique within a level.
    EntityId,
    u32
);
random_id!(
    /// What portals and saved games call a level.
    LevelId,
    u32
);
random_id!(
    /// What saved games call a pack.
    PackId,
    u64
);

impl PackId {
    /// One that depends on `named` and on `text`, but not on how that is spaced or its lines end.
    pub fn of_text(named: Self, text: &str) -> Self {
        let mut digest = fnv::FnvHasher::with_key(named.0);
        for word in text.split_ascii_whitespace() {
            std::hash::Hasher::write(&mut digest, word.as_bytes());
        }
        Self(std::hash::Hasher::finish(&digest))
    }
}

const PROVISIONAL: &str = "not saved ";

/// A level's file name without folder or ending. It is fixed when the level is first saved.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "Arc<str>")]
pub struct Stem(Arc<str>);

impl Stem {
    /// A file name like `name` that every system accepts and that `taken` does not claim.
    pub fn for_name(name: &str, taken: impl Fn(&str) -> bool) -> Self {
        Self(unique(&slug(name), "-", taken).into())
    }

    /// As [`Self::for_name`], with four digits of `id` after the name if there is one.
    pub fn for_level(name: &str, id: Option<LevelId>, taken: impl Fn(&str) -> bool) -> Self {
        let digits = id.map_or(String::new(), |id| format!("-{:04x}", id.0 as u16));
        Self(unique(&(slug(name) + &digits), "-", taken).into())
    }

    /// For a level that has no file yet. No name that a level is saved under has a space in it.
    pub fn provisional() -> Self {
        Self(format!("{PROVISIONAL}{:08x}", fastrand::u32(..)).into())
    }

    pub fn is_provisional(&self) -> bool {
        self.0.starts_with(PROVISIONAL)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Stem {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        if text.is_empty() || text.contains(['/', '\\', ':', '\0']) {
            return Err(format!("\"{text}\" is not the name of a file in the levels folder"));
        }
        Ok(Self(text.into()))
    }
}

impl From<Stem> for Arc<str> {
    fn from(stem: Stem) -> Self {
        stem.0
    }
}

impl fmt::Display for Stem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `name` in lower case with dashes between its words: safe in a path and in a row of an art layer.
pub fn slug(name: &str) -> String {
    let lower: String = name.chars().take(48).flat_map(char::to_lowercase).collect();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
    let slug = words.join("-");
    let device =
        matches!(slug.trim_end_matches(|c: char| c.is_ascii_digit()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    match slug.as_str() {
        "" => "untitled".into(),
        // Windows reserves these names for devices.
        _ if device => slug + "_",
        _ => slug,
    }
}

/// `base`, or `base` with the first number from 2 that makes it free.
pub fn unique(base: &str, separator: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2u32..).map(|number| format!("{base}{separator}{number}"));
    std::iter::once(base.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

/// A number that depends only on `name`, for what came without an id.
pub fn digest(name: &str) -> u64 {
    let mut digest = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut digest, name.as_bytes());
    std::hash::Hasher::finish(&digest)
}
