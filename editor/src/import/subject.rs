//! The parts of a map that the designer gives roles to, and their names in a roles file.

use super::role::Role;
use super::words::Hint;
use foothold_shared::Kind;

/// How a roles file names something in a layer.
pub fn key(layer: &str, what: &str) -> String {
    format!("{layer}: {what}")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Tiles,
    Values,
    Objects,
}

/// Things in one layer that share a role.
#[derive(Clone, Debug)]
pub struct Subject {
    pub layer: String,
    /// Their class, name or property; or, if they say nothing of themselves, `tiles`, `shapes`, `points` or `texts`.
    pub what: String,
    pub sort: Sort,
    pub count: u64,
    pub role: Role,
    /// Why that role was guessed, for the designer.
    pub reason: &'static str,
    /// Its role was guessed from a word that often means something else.
    pub(super) is_doubtful: bool,
    /// What its own names and properties suggest.
    pub(super) own_hint: Option<Hint>,
    /// What its layer's name and properties suggest.
    pub(super) layer_hint: Option<Hint>,
    /// Its hint comes from a property or a collision shape, which a map's author gives only to what collides.
    pub(super) is_marked: bool,
    /// Points and texts cannot be ground.
    pub(super) has_area: bool,
    /// How many of its cells have room above, or how many of its shapes lie on tiles.
    pub(super) surface: u64,
}

impl Subject {
    /// Its name in a roles file.
    pub fn key(&self) -> String {
        key(&self.layer, &self.what)
    }

    /// The noun for what it counts.
    pub fn unit(&self) -> &'static str {
        if self.sort == Sort::Objects { "object" } else { "cell" }
    }

    pub(super) fn decide(&mut self, role: Role, reason: &'static str) {
        self.role = role;
        self.reason = reason;
    }

    /// The hint that counts: its own, unless its layer's says more.
    pub(super) fn hint(&self) -> Option<Hint> {
        use Hint::*;
        match (self.own_hint, self.layer_hint) {
            (
                Some(Sure(Role::SOLID | Role::ONE_WAY) | Platform),
                Some(layer @ Sure(Role::Entity(Kind::MovingPlatform))),
            ) => Some(layer),
            (Some(Sure(Role::SOLID) | Platform), Some(Sure(role)))
                if role != Role::SOLID && self.sort == Sort::Tiles =>
            {
                self.layer_hint
            }
            // A picture's file name says little where the layer is scenery, or where it is ground: `stoneHill`,
            // `dirtHalf`.
            (Some(Sure(_) | Platform), Some(Scenery))
                if !self.is_marked && self.what != "shapes" && self.sort != Sort::Objects =>
            {
                self.layer_hint
            }
            (Some(Sure(Role::SOLID | Role::ONE_WAY) | Platform), Some(Scenery)) if !self.is_marked => self.layer_hint,
            (Some(Maybe(_) | Scenery) | None, Some(layer)) if self.sort == Sort::Tiles => Some(layer),
            (Some(Maybe(_)) | None, Some(layer @ (Sure(_) | Scenery | Platform))) => Some(layer),
            (own, layer) => own.or(layer),
        }
    }
}
