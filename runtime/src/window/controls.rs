//! Keyboard, mouse and gamepads as a source of inputs, for one player or two.

use super::interface::PointerUse;
use super::touch::Touch;
use super::{Bindings, Projection, genres};
use crate::sim::{Aim, Buttons, Fx, Input, Inputs, Simulation, Stage, State, Vec2};
use crate::view::PointF;
use egui::{Event, Key, PointerButton, Rect};
use foothold_shared::rules::presentation::Action;
use gilrs::{Axis, Button, EventType, Gilrs};
use std::collections::BTreeSet;

const DEAD_ZONE: f32 = 0.45;
/// Pressing one of these is no shortcut yet, and a player may have bound it.
const HELD_KEYS: [Key; 4] = [Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight];

const DIRECTION_PAD: [(Button, Buttons); 4] = [
    (Button::DPadLeft, Buttons::LEFT),
    (Button::DPadRight, Buttons::RIGHT),
    (Button::DPadUp, Buttons::UP),
    (Button::DPadDown, Buttons::DOWN),
];

/// One player's gamepad, and what he has pressed on any device.
#[derive(Clone, Copy, Debug, Default)]
struct SeatInput {
    pad: Buttons,
    stick: Buttons,
    stick_aim: Option<Aim>,
    /// Presses that no tick has seen yet, so that a tap between two ticks is never lost.
    unseen: Buttons,
    last: Buttons,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Default)]
pub struct Controls {
    pub bindings: Bindings,
    /// Opened on first use; `Some(None)` if that failed.
    pads: Option<Option<Gilrs>>,
    keys_down: BTreeSet<Key>,
    mouse: Buttons,
    seat_inputs: [SeatInput; 2],
    pub(super) touch: Touch,
    /// The one that was pressed last.
    pub(super) device: Device,
    unseen_click: bool,
    /// The last place in the play area where the pointer was, from the view's corner.
    pointer: Option<PointF>,
    view_corner: PointF,
    /// Pressed in this frame.
    pub actions: Vec<Action>,
    pub menu_keys: Vec<MenuKey>,
    pub keys_pressed: Vec<Key>,
}

impl Controls {
    /// Reads this frame's events. While `typing`, letters and Space do not work menus.
    pub fn listen(&mut self, context: &egui::Context, typing: bool) {
        self.actions.clear();
        self.menu_keys.clear();
        self.keys_pressed.clear();
        for event in context.input(|input| input.events.clone()) {
            self.menu_keys.extend(self.touch.notice(&event).then_some(MenuKey::Pause));
            match event {
                Event::Touch { phase: egui::TouchPhase::Start, .. } => {
                    self.device = Device::Touch;
                    for (seat, seat_input) in self.seat_inputs.iter_mut().enumerate() {
                        seat_input.unseen |= self.touch.buttons(seat) & !seat_input.last;
                    }
                }
                Event::Key { key, pressed: true, modifiers, .. }
                    if !HELD_KEYS.contains(&key) && self.is_shortcut(modifiers) => {}
                Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                    self.press(key, physical_key.unwrap_or(key), repeat, typing)
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    self.keys_down.remove(&physical_key.unwrap_or(key));
                }
                Event::PointerButton { button, pressed: false, .. } => self.mouse.remove(self.held_by_mouse(button)),
                Event::WindowFocused(false) => {
                    self.keys_down.clear();
                    self.mouse = Buttons::empty();
                }
                _ => {}
            }
        }
        self.listen_to_pads();
    }

    /// Whether a key that is pressed with `modifiers` is meant for the browser or the system. It is not if the game has a
    /// use for the key that is held.
    fn is_shortcut(&self, modifiers: egui::Modifiers) -> bool {
        let is_free =
            |keys: [Key; 2]| !keys.into_iter().any(|key| self.keys_down.contains(&key) && self.bindings.is_bound(key));
        modifiers.mac_cmd
            || modifiers.ctrl && is_free([Key::ControlLeft, Key::ControlRight])
            || modifiers.alt && is_free([Key::AltLeft, Key::AltRight])
    }

    fn press(&mut self, logical: Key, key: Key, is_repeat: bool, typing: bool) {
        if self.keys_down.insert(key) && !is_repeat {
            for (seat, seat_input) in self.seat_inputs.iter_mut().enumerate() {
                seat_input.unseen |= self.bindings.buttons(key, seat);
            }
            self.actions.extend(self.bindings.actions(key));
            self.keys_pressed.push(key);
            self.device = Device::Keyboard;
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
            .filter_map(|event| {
                if let EventType::ButtonPressed(button, _) = event.event { Some((event.id, button)) } else { None }
            })
            .collect();
        let mut seats = <[(Vec<_>, Vec<_>, [PointF; 2]); 2]>::default();
        for (number, (id, pad)) in pads.gamepads().enumerate() {
            let (new, held, sticks) = &mut seats[number % 2];
            new.extend(pressed.iter().filter(|(own, _)| *own == id).map(|(_, button)| *button));
            let own = self.bindings.scheme().controls.iter().flat_map(|control| control.pad);
            let known = DIRECTION_PAD.iter().map(|(button, _)| button).chain(own);
            held.extend(known.copied().filter(|button| pad.is_pressed(*button)));
            sticks[0] = sticks[0] + PointF::new(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
            sticks[1] = sticks[1] + PointF::new(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
        }
        for (seat, (new, held, sticks)) in seats.into_iter().enumerate() {
            self.take_pad(seat, &new, &held, sticks);
        }
    }

    /// One gamepad's part of a frame: the buttons pressed in it, those held, and the left and right sticks.
    pub fn take_pad(&mut self, seat: usize, pressed: &[Button], held: &[Button], [left, right]: [PointF; 2]) {
        let firmness = f32::from(self.bindings.scheme().up_jumps);
        let seat_input = &mut self.seat_inputs[seat % 2];
        let meaning = |buttons: &[Button]| {
            let directions = DIRECTION_PAD.iter().filter(|(button, _)| buttons.contains(button));
            let own = self.bindings.buttons_where(|control| control.pad.iter().any(|button| buttons.contains(button)));
            directions.fold(own, |all, (_, direction)| all | *direction)
        };
        let leans = [
            (-left.x, Buttons::LEFT),
            (left.x, Buttons::RIGHT),
            (-left.y - 0.35 * firmness, Buttons::UP),
            (left.y - 0.15 * firmness, Buttons::DOWN),
        ];
        let stick: Buttons =
            leans.into_iter().filter(|(lean, _)| *lean > DEAD_ZONE).map(|(_, button)| button).collect();
        let new = meaning(pressed) | stick & !seat_input.stick;
        seat_input.pad = meaning(held);
        seat_input.stick = stick;
        seat_input.unseen |= new;
        self.device = if new.is_empty() { self.device } else { Device::Gamepad };
        seat_input.stick_aim = (right.length() > DEAD_ZONE).then(|| aim_along(right * 64.0));
        let menu = [
            (Buttons::UP, MenuKey::Up),
            (Buttons::DOWN, MenuKey::Down),
            (Buttons::LEFT, MenuKey::Left),
            (Buttons::RIGHT, MenuKey::Right),
        ];
        self.menu_keys.extend(menu.into_iter().filter(|(button, _)| new.contains(*button)).map(|(_, key)| key));
        let menu = [(Button::South, MenuKey::Confirm), (Button::East, MenuKey::Back), (Button::Start, MenuKey::Pause)];
        self.menu_keys.extend(menu.into_iter().filter(|(button, _)| pressed.contains(button)).map(|(_, key)| key));
        self.actions.extend(pressed.contains(&Button::Select).then_some(Action::Restart));
    }

    /// Follows the pointer while it is over `area`, where the view is shown by `projection`.
    pub fn watch_pointer(&mut self, context: &egui::Context, area: Rect, projection: Projection, takes_clicks: bool) {
        self.view_corner = projection.origin;
        for event in context.input(|input| input.events.clone()) {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event
                && area.contains(pos)
                && !self.touch.covers(pos)
            {
                self.pointer = Some(projection.to_level(pos) - projection.origin);
                if let (Event::PointerButton { button, pressed: true, .. }, true) = (event, takes_clicks) {
                    let is_down = context.input(|input| input.pointer.button_down(button));
                    let held = self.held_by_mouse(button);
                    self.mouse |= if is_down { held } else { Buttons::empty() };
                    self.seat_inputs[0].unseen |= held;
                    self.unseen_click = true;
                }
            }
        }
    }

    /// Drops presses made in a menu or an earlier run.
    pub fn forget_presses(&mut self) {
        for seat_input in &mut self.seat_inputs {
            seat_input.unseen = Buttons::empty();
        }
        self.unseen_click = false;
        self.mouse = Buttons::empty();
    }

    /// Also forgets the pointer and the keys held, for a run that begins after a time when nobody listened.
    pub fn begin_afresh(&mut self) {
        self.forget_presses();
        self.pointer = None;
        self.keys_down.clear();
        self.seat_inputs = Default::default();
    }

    /// The inputs for the next tick, with the genre's bot in the seats that `bots` marks. One who plays alone has both sets of controls.
    pub fn inputs(&mut self, stage: &Stage, state: &State, bots: [bool; 2]) -> Inputs {
        let held = [0, 1].map(|seat| self.held(seat));
        let seats = stage.pack().genre.declaration().seats.len();
        let is_alone = seats < 2 || bots != [false; 2];
        let mut inputs = [0, 1].map(|seat| {
            if seat < seats && bots[seat] {
                return stage.bot(state, seat);
            }
            let buttons = if is_alone { held[0] | held[1] } else { held[seat] };
            Input::of(buttons & self.bindings.buttons_where(|control| control.seat == seat))
        });
        if let Some(pointer_use) = genres::pointer_use(stage, state) {
            inputs[0] = self.with_pointer(inputs[0].buttons, pointer_use);
        }
        inputs
    }

    fn held_by_mouse(&self, button: PointerButton) -> Buttons {
        self.bindings.buttons_where(|control| control.mouse == Some(button))
    }

    fn held(&mut self, seat: usize) -> Buttons {
        let keys: Buttons = self.keys_down.iter().map(|key| self.bindings.buttons(*key, seat)).collect();
        let mouse = if seat == 0 { self.mouse } else { Buttons::empty() };
        let seat_input = &mut self.seat_inputs[seat];
        // A button that was let go and pressed again between two ticks is seen to be let go first.
        let again = seat_input.unseen & seat_input.last & self.bindings.buttons_where(|control| control.is_tapped);
        seat_input.last =
            (keys | self.touch.buttons(seat) | mouse | seat_input.pad | seat_input.stick | seat_input.unseen) & !again;
        seat_input.unseen = again;
        seat_input.last
    }

    /// Lets the pointer aim, and where the rules say so, steer.
    fn with_pointer(&mut self, mut buttons: Buttons, pointer_use: PointerUse) -> Input {
        let pointer = self.pointer.map(|pointer| pointer + self.view_corner);
        let by_mouse = std::mem::take(&mut self.unseen_click) || !self.mouse.is_empty();
        let aim = pointer
            .filter(|_| by_mouse)
            .map(|pointer| aim_along(pointer - pointer_use.aims_from))
            .or(self.seat_inputs[0].stick_aim.or(self.seat_inputs[1].stick_aim));
        if let Some(body) = pointer_use.leads {
            if buttons.across() != 0 {
                // Whoever steers by key or stick has let go of the pointer.
                self.pointer = None;
            } else if let Some(pointer) = pointer {
                buttons |= Buttons::towards(i32::from(pointer.x > body.end().x) - i32::from(pointer.x < body.corner.x));
            }
        }
        let aimed = self.bindings.buttons_where(|control| control.is_aimed);
        Input { buttons, aim: aim.filter(|_| buttons.intersects(aimed)) }
    }
}

fn aim_along(direction: PointF) -> Aim {
    Aim::along(Vec2::new(Fx((direction.x * 64.0) as i32), Fx((direction.y * 64.0) as i32)))
}
