//! What the editor remembers between runs.

use crate::commands::{Command, Keymap};
use egui::{Context, Theme};
use foothold_shared::disk;
use foothold_shared::files::Format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: Format,
    /// The commands that switch something on and off, and are on.
    switched_on: BTreeSet<Command>,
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
    pub const FILE: &str = "editor";
    const SCALES: std::ops::RangeInclusive<u16> = 70..=300;

    pub fn is_on(&self, command: Command) -> bool {
        self.switched_on.contains(&command)
    }

    pub fn switch(&mut self, command: Command) {
        if !self.switched_on.remove(&command) {
            self.switched_on.insert(command);
        }
    }

    pub fn remember(&mut self, path: &Path) {
        let path = disk::absolute(path);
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
            (self.window.width, self.window.height) = (size.x as u16, size.y as u16);
        }
    }
}
