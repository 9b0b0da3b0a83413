//! What a genre must say to be played in a window: its controls, its HUD and its instructions.

use super::hud::Hud;
use crate::sim::{Buttons, Simulation};
use crate::view::{Moment, PointF, RectF};
use egui::{PointerButton, Ui};
use foothold_shared::rules::presentation::Action;
use foothold_shared::{Pack, Settings};

pub(super) trait Interface: Simulation {
    const SCHEME: Scheme;

    fn hud(hud: &mut Hud, ui: &Ui, moment: &Moment<Self>);

    /// `None` where the pointer's place means nothing.
    fn pointer_use(&self, _state: &Self::State) -> Option<PointerUse> {
        None
    }

    /// Shown before a level, which then waits for a key.
    fn instructions(&self) -> Option<String> {
        None
    }

    /// What the list of controls should add about this pack.
    fn controls_note(_pack: &Pack) -> Option<&'static str> {
        None
    }
}

#[derive(Debug)]
pub(super) struct Scheme {
    /// Those with a label for touch are laid out in this order, the first under the thumb.
    pub controls: &'static [Control],
    /// Whether Up jumps. If so, a stick needs a firmer push up and down than sideways.
    pub up_jumps: bool,
}

/// One of a seat's buttons, on every device. Sticks and direction pads hold the four directions by themselves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Control {
    /// The action whose key bindings apply.
    pub action: Action,
    pub seat: usize,
    pub button: Buttons,
    pub pad: &'static [gilrs::Button],
    pub mouse: Option<PointerButton>,
    pub touch_label: Option<&'static str>,
    /// It acts once for each press, so play must see it let go between two.
    pub is_tapped: bool,
    /// An aim goes with it.
    pub is_aimed: bool,
    /// Whether a level with these rules has any use for it.
    pub is_useful: fn(Settings) -> bool,
}

impl Control {
    /// The first seat's, by key alone.
    pub const fn new(action: Action, button: Buttons) -> Self {
        Self {
            action,
            seat: 0,
            button,
            pad: &[],
            mouse: None,
            touch_label: None,
            is_tapped: false,
            is_aimed: false,
            is_useful: |_| true,
        }
    }
}

/// What the pointer does for the first seat. Places are in the level's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct PointerUse {
    pub aims_from: PointF,
    pub shows_crosshair: bool,
    /// The body that walks towards it, where the rules say so.
    pub leads: Option<RectF>,
}
