//! Which keys give which command.

use super::table::Command;
use crate::tools::Tool;
use egui::{Key, Modifiers};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// Where Tiled's default keys differ from ours.
const TILED_KEYS: [(Command, &str); 10] = [
    (Command::Duplicate, "Ctrl+J"),
    (Command::SelectKind, "Shift+S"),
    (Command::Deselect, "Escape or Ctrl+Shift+A"),
    (Command::ShowGrid, "Ctrl+G"),
    (Command::ZoomIn, "Ctrl+Equals or Ctrl+Plus or Equals or Plus"),
    (Command::ZoomOut, "Ctrl+Minus or Minus"),
    (Command::ZoomToFit, "Ctrl+Slash"),
    (Command::LargerInterface, ""),
    (Command::SmallerInterface, ""),
    (Command::Export, "Ctrl+E or Ctrl+Shift+E"),
];

/// A logical key with its modifiers. `Ctrl` is Cmd on a Mac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub command: bool,
    pub shift: bool,
    pub alt: bool,
    pub key: Key,
}

impl Shortcut {
    pub fn new(modifiers: Modifiers, key: Key) -> Self {
        // Many layouts need Shift for these, so it does not count.
        let is_shifted_anyway = matches!(key, Key::Plus | Key::Equals | Key::Slash | Key::Num0);
        Self {
            command: modifiers.command || modifiers.ctrl,
            shift: modifiers.shift && !is_shifted_anyway,
            alt: modifiers.alt,
            key,
        }
    }

    fn read(text: &str) -> Option<Self> {
        let has = |name| text.split('+').any(|part| part == name);
        Some(Self {
            command: has("Ctrl"),
            shift: has("Shift"),
            alt: has("Alt"),
            key: Key::from_name(text.rsplit('+').next()?)?,
        })
    }

    fn spell(self, key: &str) -> String {
        let modifiers = [(self.command, "Ctrl+"), (self.shift, "Shift+"), (self.alt, "Alt+")];
        modifiers.into_iter().filter(|(held, _)| *held).map(|(_, name)| name).chain([key]).collect()
    }
}

impl Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = self.key.symbol_or_name();
        f.write_str(&self.spell(if symbol.is_ascii() { symbol } else { self.key.name() }))
    }
}

/// The shortcuts that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<Command, String>);

impl Keymap {
    pub fn tiled() -> Self {
        let tools = Tool::ALL.iter().filter_map(|tool| Some((Command::Tool(*tool), tool.declaration().tiled_keys?)));
        Self(tools.chain(TILED_KEYS).map(|(command, keys)| (command, keys.into())).collect())
    }

    pub fn shortcuts(&self, command: Command) -> Vec<Shortcut> {
        self.0
            .get(&command)
            .map_or(command.description().keys, String::as_str)
            .split(" or ")
            .filter_map(Shortcut::read)
            .collect()
    }

    /// Its first shortcut, as menus show it.
    pub fn label(&self, command: Command) -> String {
        self.shortcuts(command).first().map(ToString::to_string).unwrap_or_default()
    }

    pub fn command(&self, shortcut: Shortcut, is_playing: bool) -> Option<Command> {
        Command::all().find(|command| command.works_when(is_playing) && self.shortcuts(*command).contains(&shortcut))
    }

    /// Gives `shortcut` to `command` alone, and returns the command that had it.
    pub fn bind(&mut self, command: Command, shortcut: Option<Shortcut>) -> Option<Command> {
        let write = |shortcuts: &[Shortcut]| {
            shortcuts.iter().map(|shortcut| shortcut.spell(shortcut.key.name())).collect::<Vec<_>>().join(" or ")
        };
        let modes = [false, true].into_iter().filter(|is_playing| command.works_when(*is_playing));
        let rivals: Vec<_> = modes
            .filter_map(|is_playing| self.command(shortcut?, is_playing))
            .filter(|rival| *rival != command)
            .collect();
        for rival in &rivals {
            let kept: Vec<_> = self.shortcuts(*rival).into_iter().filter(|own| Some(*own) != shortcut).collect();
            self.0.insert(*rival, write(&kept));
        }
        self.0.insert(command, write(shortcut.as_slice()));
        rivals.first().copied()
    }
}
