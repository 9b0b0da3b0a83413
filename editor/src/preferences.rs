//! What the editor remembers between runs.

use crate::commands::{Command, Keymap};
use crate::platform::{Store, files};
use egui::{Context, Theme};
use foothold_shared::files::Format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::mem;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: Format,
    /// The commands that switch something on and off, and are on.
    pub switched_on: BTreeSet<Command>,
    /// In percent. Until it is chosen, it follows the screen.
    pub scale: Option<u16>,
    pub keymap: Keymap,
    /// Latest first.
    pub recent: Vec<PathBuf>,
    pub window: Window,
    pub palette_width: u16,
    pub inspector_width: u16,
    pub drawer_height: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub width: u16,
    pub height: u16,
    pub is_maximized: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: Format,
            switched_on: [Command::ShowGrid, Command::ShowRoute, Command::ShowTrail, Command::ShowMinimap].into(),
            scale: None,
            keymap: Keymap::default(),
            recent: Vec::new(),
            window: Window { width: 1440, height: 900, is_maximized: false },
            palette_width: 212,
            inspector_width: 264,
            drawer_height: 148,
        }
    }
}

impl Preferences {
    const FILE: &str = "editor";
    const SCALES: RangeInclusive<u16> = 70..=300;

    /// Takes just what has changed from `before` to `now`, so that what another window has stored stays.
    fn take_changes(&mut self, before: &Self, now: &Self) {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, now: &T) {
            if before != now {
                *own = now.clone();
            }
        }
        let Self {
            format: _,
            switched_on,
            scale,
            keymap,
            recent,
            window,
            palette_width,
            inspector_width,
            drawer_height,
        } = self;
        take(switched_on, &before.switched_on, &now.switched_on);
        take(scale, &before.scale, &now.scale);
        take(keymap, &before.keymap, &now.keymap);
        take(window, &before.window, &now.window);
        take(palette_width, &before.palette_width, &now.palette_width);
        take(inspector_width, &before.inspector_width, &now.inspector_width);
        take(drawer_height, &before.drawer_height, &now.drawer_height);
        if before.recent != now.recent {
            let theirs = mem::take(recent)
                .into_iter()
                .filter(|path| !before.recent.contains(path) && !now.recent.contains(path));
            let (latest, rest) = now.recent.split_at(now.recent.len().min(1));
            *recent = latest.iter().cloned().chain(theirs).chain(rest.iter().cloned()).take(MOST_RECENT).collect();
        }
    }

    pub fn is_on(&self, command: Command) -> bool {
        self.switched_on.contains(&command)
    }

    pub fn switch(&mut self, command: Command) {
        if !self.switched_on.remove(&command) {
            self.switched_on.insert(command);
        }
    }

    pub fn remember(&mut self, path: &Path) {
        let path = files::absolute(path);
        self.recent.retain(|other| *other != path);
        // RON cannot spell a path that is not Unicode.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }

    pub fn apply(&self, context: &Context) {
        context.set_theme(if self.is_on(Command::LightTheme) { Theme::Light } else { Theme::Dark });
        context.set_zoom_factor(f32::from(self.scale_in(context)) / 100.0);
    }

    /// A 4K screen whose system does no scaling gets twice the size.
    pub fn scale_in(&self, context: &Context) -> u16 {
        let height = context
            .input(|input| input.viewport().monitor_size)
            .map_or(0.0, |size| size.min_elem() * context.zoom_factor());
        self.scale.unwrap_or(if height > 2_000.0 { 200 } else { 100 }).clamp(*Self::SCALES.start(), *Self::SCALES.end())
    }

    pub fn note_window(&mut self, context: &Context) {
        let (size, is_maximized) =
            context.input(|input| (input.viewport().inner_rect.map(|rect| rect.size()), input.viewport().maximized));
        self.window.is_maximized = is_maximized.unwrap_or(false);
        if let Some(size) =
            size.filter(|_| !self.window.is_maximized).map(|size| (size * context.zoom_factor()).round())
        {
            self.window.width = size.x as u16;
            self.window.height = size.y as u16;
        }
    }
}

/// The preferences' file, and what this window last knew of it.
pub struct PreferencesFile {
    store: Store,
    stored: Preferences,
}

impl PreferencesFile {
    pub fn open(data_folder: Option<PathBuf>) -> (Self, Preferences) {
        let mut store = Store::new(data_folder);
        let stored: Preferences = store.read(Preferences::FILE).unwrap_or_default();
        (Self { store, stored: stored.clone() }, stored)
    }

    pub fn store(&mut self, now: &Preferences) {
        if *now != self.stored {
            let before = mem::replace(&mut self.stored, now.clone());
            self.store.update(Preferences::FILE, &mut before.clone(), |file| file.take_changes(&before, now));
        }
    }

    /// What the designer should be told about the file.
    pub fn take_notice(&mut self) -> Option<String> {
        self.store.notices.pop()
    }
}
