//! What is heard and seen when something happens. Each genre gives one for each of its events.

use smallvec::SmallVec;

/// Some particles, thrown from one point.
#[derive(Clone, Copy, Debug)]
pub struct Spray {
    pub sprite: &'static str,
    pub count: usize,
    /// Pixels a second.
    pub speed: f32,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Outwards,
    AlongTheFloor,
    /// Thrown up to fall again, which lasts longer than its animation.
    Falling,
}

#[derive(Clone, Debug, Default)]
pub struct Cue {
    pub sound: Option<&'static str>,
    pub sprays: SmallVec<[Spray; 2]>,
    /// In pixels.
    pub shake: f32,
    pub landmark: Option<Landmark>,
}

/// An event that the game loop acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The view scrolls to the next room.
    Border,
    /// The world is saved.
    Checkpoint,
}

impl Cue {
    /// These belong to the menus and the game's flow, and to no genre.
    pub const MENU_MOVE: &str = "menu_move";
    pub const MENU_SELECT: &str = "menu_select";
    pub const GAME_OVER: &str = "game_over";

    pub fn silent() -> Self {
        Self::default()
    }

    pub fn sound(name: &'static str) -> Self {
        Self { sound: Some(name), ..Self::default() }
    }

    pub fn spray(mut self, sprite: &'static str, count: usize, speed: f32, motion: Motion) -> Self {
        self.sprays.push(Spray { sprite, count, speed, motion });
        self
    }

    /// One particle, which stays where it is.
    pub fn flash(self, sprite: &'static str) -> Self {
        self.spray(sprite, 1, 0.0, Motion::Outwards)
    }

    pub fn sparkles(self) -> Self {
        self.spray("fx/sparkle", 7, 70.0, Motion::Outwards)
    }

    pub fn at(self, landmark: Landmark) -> Self {
        Self { landmark: Some(landmark), ..self }
    }

    pub fn shake(self, pixels: f32) -> Self {
        Self { shake: pixels, ..self }
    }
}
