//! Keyboard, mouse and gamepad as a source of inputs. Keys are physical, so they stay in place on any layout.

use super::Projection;
use crate::sim::{Aim, Buttons, Fx, Input, Stage, State, Vec2};
use crate::view::Spot;
use egui::{Event, Key, PointerButton, Rect};
use foothold_shared::Settings;
use foothold_shared::rules::platformer::{STEERING, Steering};
use foothold_shared::rules::presentation::Action;
use gilrs::{Axis, Button, EventType, Gilrs};
use std::collections::{BTreeMap, BTreeSet};

const DEAD_ZONE: f32 = 0.45;

const PAD: [(Button, Buttons); 11] = [
    (Button::DPadLeft, Buttons::LEFT),
    (Button::DPadRight, Buttons::RIGHT),
    (Button::DPadUp, Buttons::UP),
    (Button::DPadDown, Buttons::DOWN),
    (Button::South, Buttons::JUMP),
    (Button::West, Buttons::LIGHT),
    (Button::North, Buttons::HEAVY),
    (Button::East, Buttons::DASH),
    (Button::LeftTrigger, Buttons::SPRINT),
    (Button::RightTrigger, Buttons::LIGHT),
    (Button::RightTrigger2, Buttons::HEAVY),
];

/// The keys of each action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    /// A pack's defaults, under a player's own choices.
    pub fn new(presentation: Settings, chosen: &BTreeMap<Action, String>) -> Self {
        let keys =
            |action: &Action| Self::read(chosen.get(action).map_or(&presentation.get(action.keys()), String::as_str));
        Self(Action::ALL.iter().map(|action| (*action, keys(action))).collect())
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

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    fn actions(&self, key: Key) -> impl Iterator<Item = Action> {
        self.0.iter().filter(move |(_, keys)| keys.contains(&key)).map(|(action, _)| *action)
    }

    fn buttons(&self, key: Key) -> Buttons {
        let button = |action| match action {
            Action::Left => Buttons::LEFT,
            Action::Right => Buttons::RIGHT,
            Action::Up => Buttons::UP,
            Action::Down => Buttons::DOWN,
            Action::Jump => Buttons::JUMP,
            Action::Sprint => Buttons::SPRINT,
            Action::Dash => Buttons::DASH,
            Action::Heavy => Buttons::HEAVY,
            Action::Light => Buttons::LIGHT,
            Action::Restart | Action::Save | Action::Load => Buttons::empty(),
        };
        self.actions(key).map(button).collect()
    }
}

/// What works a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// Esc or the gamepad's Start: it pauses play, and in a menu goes back.
    Pause,
}

#[derive(Default)]
pub struct Controls {
    pub bindings: Bindings,
    /// Opened on first use; `Some(None)` if that failed.
    pads: Option<Option<Gilrs>>,
    keys_down: BTreeSet<Key>,
    mouse: Buttons,
    pad: Buttons,
    stick: Buttons,
    stick_aim: Option<Aim>,
    /// Presses that no tick has seen yet, so that a tap between two ticks is never lost.
    unseen: Buttons,
    unseen_click: bool,
    last: Buttons,
    /// The last place in the play area where the pointer was, from the view's corner.
    pointer: Option<Spot>,
    view_corner: Spot,
    /// Pressed in this frame.
    pub actions: Vec<Action>,
    pub menu_keys: Vec<MenuKey>,
    pub keys_pressed: Vec<Key>,
}

impl Controls {
    /// Reads this frame's events. While `typing`, letters and Space do not work menus.
    pub fn listen(&mut self, context: &egui::Context, typing: bool) {
        (self.actions, self.menu_keys, self.keys_pressed) = Default::default();
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                    self.press(key, physical_key.unwrap_or(key), repeat, typing)
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    self.keys_down.remove(&physical_key.unwrap_or(key));
                }
                Event::PointerButton { button, pressed: false, .. } => self.mouse.remove(trigger_of(button)),
                Event::WindowFocused(false) => (self.keys_down, self.mouse) = Default::default(),
                _ => {}
            }
        }
        self.listen_to_pads();
    }

    fn press(&mut self, logical: Key, key: Key, is_repeat: bool, typing: bool) {
        if self.keys_down.insert(key) && !is_repeat {
            self.unseen |= self.bindings.buttons(key);
            self.actions.extend(self.bindings.actions(key));
            self.keys_pressed.push(key);
        }
        self.menu_keys.extend(match (logical, (!typing).then_some(key)) {
            (Key::ArrowUp, _) | (_, Some(Key::W)) => Some(MenuKey::Up),
            (Key::ArrowDown, _) | (_, Some(Key::S)) => Some(MenuKey::Down),
            (Key::ArrowLeft, _) | (_, Some(Key::A)) => Some(MenuKey::Left),
            (Key::ArrowRight, _) | (_, Some(Key::D)) => Some(MenuKey::Right),
            (Key::Enter, _) | (_, Some(Key::Space)) if !is_repeat => Some(MenuKey::Confirm),
            (Key::Escape, _) if !is_repeat => Some(MenuKey::Pause),
            _ => None,
        });
    }

    fn listen_to_pads(&mut self) {
        let Some(pads) = self.pads.get_or_insert_with(|| Gilrs::new().ok()) else { return };
        let pressed: Vec<_> = std::iter::from_fn(|| pads.next_event())
            .filter_map(|event| if let EventType::ButtonPressed(button, _) = event.event { Some(button) } else { None })
            .collect();
        let (mut held, mut sticks) = (Vec::new(), [Spot::default(); 2]);
        for (_, pad) in pads.gamepads() {
            held.extend(PAD.iter().map(|(button, _)| *button).filter(|button| pad.is_pressed(*button)));
            sticks[0] = sticks[0] + Spot::new(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
            sticks[1] = sticks[1] + Spot::new(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
        }
        self.take_pad(&pressed, &held, sticks);
    }

    /// The gamepads' part of a frame: the buttons pressed in it, those held, and the left and right sticks.
    pub fn take_pad(&mut self, pressed: &[Button], held: &[Button], [left, right]: [Spot; 2]) {
        let meaning = |buttons: &[Button]| {
            PAD.iter().filter(|(button, _)| buttons.contains(button)).map(|(_, meaning)| *meaning).collect::<Buttons>()
        };
        // Up also jumps, so it needs a firmer push than the rest.
        let leans = [
            (-left.x, Buttons::LEFT),
            (left.x, Buttons::RIGHT),
            (-left.y - 0.35, Buttons::UP),
            (left.y - 0.15, Buttons::DOWN),
        ];
        let stick: Buttons =
            leans.into_iter().filter(|(lean, _)| *lean > DEAD_ZONE).map(|(_, button)| button).collect();
        let new = meaning(pressed) | stick & !self.stick;
        (self.pad, self.stick, self.unseen) = (meaning(held), stick, self.unseen | new);
        self.stick_aim = (right.length() > DEAD_ZONE).then(|| aim_along(right * 64.0));
        let menu = [
            (Buttons::UP, MenuKey::Up),
            (Buttons::DOWN, MenuKey::Down),
            (Buttons::LEFT, MenuKey::Left),
            (Buttons::RIGHT, MenuKey::Right),
            (Buttons::JUMP, MenuKey::Confirm),
            (Buttons::DASH, MenuKey::Back),
        ];
        self.menu_keys.extend(menu.into_iter().filter(|(button, _)| new.contains(*button)).map(|(_, key)| key));
        self.menu_keys.extend(pressed.contains(&Button::Start).then_some(MenuKey::Pause));
        self.actions.extend(pressed.contains(&Button::Select).then_some(Action::Restart));
    }

    /// Follows the pointer while it is over `area`, where the view is shown by `projection`.
    pub fn watch_pointer(&mut self, context: &egui::Context, area: Rect, projection: Projection, takes_clicks: bool) {
        self.view_corner = projection.origin;
        for event in context.input(|input| input.events.clone()) {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event
                && area.contains(pos)
            {
                self.pointer = Some(projection.to_level(pos) - projection.origin);
                if let (Event::PointerButton { button, pressed: true, .. }, true) = (event, takes_clicks) {
                    let is_down = context.input(|input| input.pointer.button_down(button));
                    self.mouse |= if is_down { trigger_of(button) } else { Buttons::empty() };
                    (self.unseen, self.unseen_click) = (self.unseen | trigger_of(button), true);
                }
            }
        }
    }

    /// Drops presses made in a menu or an earlier run.
    pub fn forget_presses(&mut self) {
        (self.unseen, self.unseen_click, self.mouse) = Default::default();
    }

    /// Also forgets the pointer and the keys held, for a run that begins after a time when nobody listened.
    pub fn begin_afresh(&mut self) {
        self.forget_presses();
        (self.pointer, self.keys_down, self.last) = Default::default();
    }

    /// The input for the next tick.
    pub fn input(&mut self, stage: &Stage, state: &State) -> Input {
        let held = self.keys_down.iter().map(|key| self.bindings.buttons(*key)).collect::<Buttons>()
            | self.mouse
            | self.pad
            | self.stick;
        // A jump or dash let go and pressed again between two ticks must be seen to be let go first.
        let again = self.unseen & self.last & (Buttons::JUMP | Buttons::UP | Buttons::DASH);
        let mut buttons = (held | self.unseen) & !again;
        let pointer = self.pointer.map(|pointer| pointer + self.view_corner);
        let by_mouse = std::mem::take(&mut self.unseen_click) || !self.mouse.is_empty();
        let aim = pointer
            .filter(|_| by_mouse)
            .map(|pointer| aim_along(pointer - state.hero.muzzle(&stage.tuning).into()))
            .or(self.stick_aim);
        if stage.rules().get(&STEERING) == Steering::Pointer {
            if buttons.across() != 0 {
                // Whoever steers by key or stick has let go of the pointer.
                self.pointer = None;
            } else if let Some(pointer) = pointer {
                let body = crate::view::Span::from(state.hero.area(&stage.tuning));
                buttons |= Buttons::towards(i32::from(pointer.x > body.end().x) - i32::from(pointer.x < body.corner.x));
            }
        }
        (self.unseen, self.last) = (again, buttons);
        Input { buttons, aim: aim.filter(|_| buttons.intersects(Buttons::HEAVY | Buttons::LIGHT)) }
    }
}

fn trigger_of(button: PointerButton) -> Buttons {
    match button {
        PointerButton::Primary => Buttons::HEAVY,
        PointerButton::Secondary => Buttons::LIGHT,
        _ => Buttons::empty(),
    }
}

fn aim_along(direction: Spot) -> Aim {
    Aim::along(Vec2::new(Fx((direction.x * 64.0) as i32), Fx((direction.y * 64.0) as i32)))
}
