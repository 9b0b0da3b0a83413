//! Which key does what. Keys are physical, so they stay in place on any layout.

use crate::sim::Buttons;
use egui::Key;
use foothold_shared::rules::presentation::Action;
use foothold_shared::rules::{platformer, shooter};
use foothold_shared::{Pack, Settings};
use std::collections::BTreeMap;

/// The keys of each of a genre's actions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    /// A pack's defaults, under a player's own choices.
    pub fn new(pack: &Pack, chosen: &BTreeMap<Action, String>) -> Self {
        let keys =
            |action: &Action| Self::read(chosen.get(action).map_or(&pack.shows().get(action.keys()), String::as_str));
        Self(pack.genre.declaration().actions.iter().map(|action| (*action, keys(action))).collect())
    }

    /// Whether a level with these rules has any use for `action`.
    pub fn is_useful(action: Action, rules: Settings) -> bool {
        match action {
            Action::Jump => rules.get(&platformer::JUMP),
            Action::Sprint => rules.get(&platformer::SPRINT),
            Action::Dash => rules.get(&platformer::DASH),
            Action::Heavy | Action::Light => rules.get(&platformer::GUNS),
            Action::NextWeapon => rules.get(&shooter::WEAPONS).iter().count() > 1,
            _ => true,
        }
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
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub(super) fn actions(&self, key: Key) -> impl Iterator<Item = Action> {
        self.0.iter().filter(move |(_, keys)| keys.contains(&key)).map(|(action, _)| *action)
    }

    /// The seat that an action belongs to and the button that it holds; `None` for one that play never sees.
    pub fn meaning(action: Action) -> Option<(usize, Buttons)> {
        Some(match action {
            Action::Left | Action::RedLeft => (0, Buttons::LEFT),
            Action::Right | Action::RedRight => (0, Buttons::RIGHT),
            Action::Up | Action::RedUp => (0, Buttons::UP),
            Action::Down | Action::RedDown => (0, Buttons::DOWN),
            Action::BlueLeft => (1, Buttons::LEFT),
            Action::BlueRight => (1, Buttons::RIGHT),
            Action::BlueUp => (1, Buttons::UP),
            Action::BlueDown => (1, Buttons::DOWN),
            Action::Jump => (0, Buttons::JUMP),
            Action::Sprint => (0, Buttons::SPRINT),
            Action::Dash => (0, Buttons::DASH),
            Action::Heavy => (0, Buttons::HEAVY),
            Action::Light => (0, Buttons::LIGHT),
            Action::Fire => (0, Buttons::FIRE),
            Action::Gatling => (0, Buttons::GATLING),
            Action::Shotgun => (0, Buttons::SHOTGUN),
            Action::Laser => (0, Buttons::LASER),
            Action::Shield => (0, Buttons::SHIELD),
            Action::NextWeapon => (0, Buttons::NEXT_WEAPON),
            Action::Restart | Action::Save | Action::Load => return None,
        })
    }

    fn of_seat(actions: impl Iterator<Item = Action>, seat: usize) -> Buttons {
        actions.filter_map(Self::meaning).filter(|(own, _)| *own == seat).map(|(_, button)| button).collect()
    }

    pub(super) fn buttons(&self, key: Key, seat: usize) -> Buttons {
        Self::of_seat(self.actions(key), seat)
    }

    /// All the buttons that the genre gives a seat.
    pub(super) fn all_buttons(&self, seat: usize) -> Buttons {
        Self::of_seat(self.0.keys().copied(), seat)
    }
}
