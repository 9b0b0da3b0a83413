//! Which key does what. Keys are physical, so they stay in place on any layout.

use super::genres;
use super::interface::{Control, Scheme};
use crate::sim::Buttons;
use egui::Key;
use foothold_shared::rules::presentation::Action;
use foothold_shared::{Genre, Pack, Settings};
use std::collections::BTreeMap;

/// The keys of each of a genre's actions.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    genre: Genre,
    keys: BTreeMap<Action, Vec<Key>>,
}

impl Bindings {
    /// A pack's defaults, under a player's own choices.
    pub fn new(pack: &Pack, chosen: &BTreeMap<Action, String>) -> Self {
        let keys =
            |action: &Action| Self::read(chosen.get(action).map_or(&pack.shows().get(action.keys()), String::as_str));
        let actions = pack.genre.declaration().actions.iter();
        Self { genre: pack.genre, keys: actions.map(|action| (*action, keys(action))).collect() }
    }

    pub(super) fn scheme(&self) -> &'static Scheme {
        genres::scheme(self.genre)
    }

    /// Whether a level with these rules has any use for `action`.
    pub fn is_useful(&self, action: Action, rules: Settings) -> bool {
        self.scheme().controls.iter().filter(|own| own.action == action).all(|own| (own.is_useful)(rules))
    }

    /// The first key of each of a seat's controls.
    pub fn keys_of_seat(&self, seat: usize) -> impl Iterator<Item = Key> {
        let own = self.scheme().controls.iter().filter(move |control| control.seat == seat);
        own.filter_map(|control| self.keys(control.action).first().copied())
    }

    /// The keys that a list of names means, in any letter case.
    pub fn read(names: &str) -> Vec<Key> {
        let named = |name: &str| {
            Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name)).or_else(|| Key::from_name(name))
        };
        names.split(',').filter_map(|name| named(name.trim())).collect()
    }

    pub fn write(keys: &[Key]) -> String {
        keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(", ")
    }

    pub fn is_bound(&self, key: Key) -> bool {
        Action::ALL.iter().any(|action| self.keys(*action).contains(&key))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.keys.get(&action).map_or(&[], Vec::as_slice)
    }

    pub(super) fn actions(&self, key: Key) -> impl Iterator<Item = Action> {
        self.keys.iter().filter(move |(_, keys)| keys.contains(&key)).map(|(action, _)| *action)
    }

    /// The buttons of the controls that `is_wanted` picks.
    pub(super) fn buttons_where(&self, is_wanted: impl Fn(&Control) -> bool) -> Buttons {
        self.scheme().controls.iter().filter(|control| is_wanted(control)).map(|control| control.button).collect()
    }

    pub(super) fn buttons(&self, key: Key, seat: usize) -> Buttons {
        self.buttons_where(|control| control.seat == seat && self.keys(control.action).contains(&key))
    }
}
