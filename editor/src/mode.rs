//! What the window is showing.

use crate::playtest::Playtest;

pub enum Mode {
    Welcome,
    Editing,
    Playing(Box<Playtest>),
}

impl Mode {
    pub fn is_playing(&self) -> bool {
        self.playtest().is_some()
    }

    pub fn playtest(&self) -> Option<&Playtest> {
        if let Self::Playing(playtest) = self { Some(playtest) } else { None }
    }
}
