//! A link from one entity to another, which may be in another level.

use crate::{EntityId, LevelId};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

/// Written as the entity's id, or as `(level, entity)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    /// `None` for the level that the link is in.
    pub level: Option<LevelId>,
    pub entity: EntityId,
}

/// An entity anywhere in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub level: LevelId,
    pub entity: EntityId,
}

impl Link {
    /// From an entity in the level `from`.
    pub fn to(target: Address, from: LevelId) -> Self {
        Self { level: Some(target.level).filter(|level| *level != from), entity: target.entity }
    }

    /// What it points at, when it is in the level `from`.
    pub fn address(self, from: LevelId) -> Address {
        Address { level: self.level.unwrap_or(from), entity: self.entity }
    }
}

impl From<EntityId> for Link {
    fn from(entity: EntityId) -> Self {
        Self { level: None, entity }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Some(level) => write!(f, "({level}, {})", self.entity),
            None => self.entity.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(LinkVisitor)
    }
}

struct LinkVisitor;

impl<'de> Visitor<'de> for LinkVisitor {
    type Value = Link;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an entity's id, or (a level's id, an entity's id)")
    }

    fn visit_u64<E: Error>(self, id: u64) -> Result<Link, E> {
        u32::try_from(id).map(|id| EntityId(id).into()).map_err(|_| E::custom("an id has at most 8 hex digits"))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut ids: S) -> Result<Link, S::Error> {
        let level = ids.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let entity = ids.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        Ok(Link { level: Some(level), entity })
    }
}
