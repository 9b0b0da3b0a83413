//! The roles that the designer has chosen, and the file that holds them.

use super::role::Role;
use super::subject::{Subject, key};
use foothold_shared::FileError;
use foothold_shared::files::{self, FORMAT, Format};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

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

    /// The keys that can name `what` in `layer`, the most particular first.
    pub(super) fn keys_for(layer: &str, what: &str) -> [String; 3] {
        [key(layer, what), key("*", what), layer.into()]
    }

    pub(super) fn of(&self, layer: &str, what: &str) -> Option<Role> {
        Self::keys_for(layer, what).iter().find_map(|key| self.get(key))
    }

    pub fn for_subject(&self, subject: &Subject) -> Role {
        self.of(&subject.layer, &subject.what).unwrap_or(subject.role)
    }

    /// The keys that are not among `known`.
    pub(super) fn keys_except(&self, known: impl Iterator<Item = String>) -> Vec<&str> {
        let known: BTreeSet<_> = known.map(|key| key.trim().to_lowercase()).collect();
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
