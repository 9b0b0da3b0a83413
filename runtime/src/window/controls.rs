//! Keyboard, mouse and gamepads as a source of inputs, for one player or two.

use super::touch::Touch;
use super::{Bindings, Projection};
use crate::sim::{Aim, Buttons, Fx, Input, Inputs, Simulation, Stage, State, Vec2, platformer};
use crate::view::PointF;
use egui::{Event, Key, PointerButton, Rect};
use foothold_shared::rules::platformer::{STEERING, Steering};
use foothold_shared::rules::presentation::Action;
use gilrs::{Axis, Button, EventType, Gilrs};
use std::collections::BTreeSet;

const DEAD_ZONE: f32 = 0.45;
/// Pressing one of these is no shortcut yet, and a player may have bound it.
const HELD_KEYS: [Key; 4] = [Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight];

/// Each genre hears only its own buttons.
const PAD: [(Button, Buttons); 11] = [
    (Button::DPadLeft, Buttons::LEFT),
    (Button::DPadRight, Buttons::RIGHT),
    (Button::DPadUp, Buttons::UP),
    (Button::DPadDown, Buttons::DOWN),
    (Button::South, Buttons::JUMP.union(Buttons::FIRE)),
    (Button::West, Buttons::LIGHT.union(Buttons::SHOTGUN)),
    (Button::North, Buttons::HEAVY.union(Buttons::LASER)),
    (Button::East, Buttons::DASH.union(Buttons::SHIELD)),
    (Button::LeftTrigger, Buttons::SPRINT.union(Buttons::GATLING)),
    (Button::RightTrigger, Buttons::LIGHT.union(Buttons::NEXT_WEAPON)),
    (Button::RightTrigger2, Buttons::HEAVY.union(Buttons::FIRE)),
];

/// One player's gamepad, and what he has pressed on any device.
#[derive(Clone, Copy, Debug, Default)]
struct Hand {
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

#[derive(Default)]
pub struct Controls {
    pub bindings: Bindings,
    /// Opened on first use; `Some(None)` if that failed.
    pads: Option<Option<Gilrs>>,
    keys_down: BTreeSet<Key>,
    mouse: Buttons,
    hands: [Hand; 2],
    pub(super) touch: Touch,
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
        (self.actions, self.menu_keys, self.keys_pressed) = Default::default();
        for event in context.input(|input| input.events.clone()) {
            self.menu_keys.extend(self.touch.notice(&event).then_some(MenuKey::Pause));
            match event {
                Event::Touch { phase: egui::TouchPhase::Start, .. } => self
                    .hands
                    .iter_mut()
                    .enumerate()
                    .for_each(|(seat, hand)| hand.unseen |= self.touch.buttons(seat) & !hand.last),
                Event::Key { key, pressed: true, modifiers, .. }
                    if !HELD_KEYS.contains(&key) && self.is_shortcut(modifiers) => {}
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
            self.hands.iter_mut().enumerate().for_each(|(seat, hand)| hand.unseen |= self.bindings.buttons(key, seat));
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
            .filter_map(|event| {
                if let EventType::ButtonPressed(button, _) = event.event { Some((event.id, button)) } else { None }
            })
            .collect();
        let mut seats = <[(Vec<_>, Vec<_>, [PointF; 2]); 2]>::default();
        for (number, (id, pad)) in pads.gamepads().enumerate() {
            let (new, held, sticks) = &mut seats[number % 2];
            new.extend(pressed.iter().filter(|(own, _)| *own == id).map(|(_, button)| *button));
            held.extend(PAD.iter().map(|(button, _)| *button).filter(|button| pad.is_pressed(*button)));
            sticks[0] = sticks[0] + PointF::new(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
            sticks[1] = sticks[1] + PointF::new(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
        }
        for (seat, (new, held, sticks)) in seats.into_iter().enumerate() {
            self.take_pad(seat, &new, &held, sticks);
        }
    }

    /// One gamepad's part of a frame: the buttons pressed in it, those held, and the left and right sticks.
    pub fn take_pad(&mut self, seat: usize, pressed: &[Button], held: &[Button], [left, right]: [PointF; 2]) {
        // Where Up also jumps, it needs a firmer push than the rest.
        let firmness = f32::from(self.bindings.all_buttons(0).contains(Buttons::JUMP));
        let hand = &mut self.hands[seat % 2];
        let meaning = |buttons: &[Button]| {
            PAD.iter().filter(|(button, _)| buttons.contains(button)).map(|(_, meaning)| *meaning).collect::<Buttons>()
        };
        let leans = [
            (-left.x, Buttons::LEFT),
            (left.x, Buttons::RIGHT),
            (-left.y - 0.35 * firmness, Buttons::UP),
            (left.y - 0.15 * firmness, Buttons::DOWN),
        ];
        let stick: Buttons =
            leans.into_iter().filter(|(lean, _)| *lean > DEAD_ZONE).map(|(_, button)| button).collect();
        let new = meaning(pressed) | stick & !hand.stick;
        (hand.pad, hand.stick, hand.unseen) = (meaning(held), stick, hand.unseen | new);
        hand.stick_aim = (right.length() > DEAD_ZONE).then(|| aim_along(right * 64.0));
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
                && !self.touch.covers(pos)
            {
                self.pointer = Some(projection.to_level(pos) - projection.origin);
                if let (Event::PointerButton { button, pressed: true, .. }, true) = (event, takes_clicks) {
                    let is_down = context.input(|input| input.pointer.button_down(button));
                    self.mouse |= if is_down { trigger_of(button) } else { Buttons::empty() };
                    self.hands[0].unseen |= trigger_of(button);
                    self.unseen_click = true;
                }
            }
        }
    }

    /// Drops presses made in a menu or an earlier run.
    pub fn forget_presses(&mut self) {
        (self.hands[0].unseen, self.hands[1].unseen, self.unseen_click, self.mouse) = Default::default();
    }

    /// Also forgets the pointer and the keys held, for a run that begins after a time when nobody listened.
    pub fn begin_afresh(&mut self) {
        self.forget_presses();
        (self.pointer, self.keys_down, self.hands) = Default::default();
    }

    /// The inputs for the next tick, with the genre's bot in the seats that `bots` marks. One who plays alone has both sets of controls.
    pub fn inputs(&mut self, stage: &Stage, state: &State, bots: [bool; 2]) -> Inputs {
        let (held, seats) = ([0, 1].map(|seat| self.held(seat)), stage.pack().genre.declaration().seats.len());
        let is_alone = seats < 2 || bots != [false; 2];
        let mut inputs = [0, 1].map(|seat| match seat < seats && bots[seat] {
            true => stage.bot(state, seat),
            false => Input::of(if is_alone { held[0] | held[1] } else { held[seat] } & self.bindings.all_buttons(seat)),
        });
        if let Some((stage, state)) = stage.platformer().zip(state.platformer()) {
            inputs[0] = self.with_pointer(inputs[0].buttons, stage, state);
        }
        inputs
    }

    fn held(&mut self, seat: usize) -> Buttons {
        let keys: Buttons = self.keys_down.iter().map(|key| self.bindings.buttons(*key, seat)).collect();
        let (mouse, hand) = (if seat == 0 { self.mouse } else { Buttons::empty() }, &mut self.hands[seat]);
        // A button that acts once for each press, let go and pressed again between two ticks, must be seen to be let go first.
        let again = hand.unseen & hand.last & (Buttons::JUMP | Buttons::UP | Buttons::DASH | Buttons::NEXT_WEAPON);
        (hand.last, hand.unseen) =
            ((keys | self.touch.buttons(seat) | mouse | hand.pad | hand.stick | hand.unseen) & !again, again);
        hand.last
    }

    /// Lets the pointer aim, and where the rules say so, steer.
    fn with_pointer(&mut self, mut buttons: Buttons, stage: &platformer::Stage, state: &platformer::State) -> Input {
        let pointer = self.pointer.map(|pointer| pointer + self.view_corner);
        let by_mouse = std::mem::take(&mut self.unseen_click) || !self.mouse.is_empty();
        let aim = pointer
            .filter(|_| by_mouse)
            .map(|pointer| aim_along(pointer - state.hero.muzzle(&stage.tuning).into()))
            .or(self.hands[0].stick_aim.or(self.hands[1].stick_aim));
        if stage.rules().get(&STEERING) == Steering::Pointer {
            if buttons.across() != 0 {
                // Whoever steers by key or stick has let go of the pointer.
                self.pointer = None;
            } else if let Some(pointer) = pointer {
                let body = crate::view::RectF::from(state.hero.area(&stage.tuning));
                buttons |= Buttons::towards(i32::from(pointer.x > body.end().x) - i32::from(pointer.x < body.corner.x));
            }
        }
        Input { buttons, aim: aim.filter(|_| buttons.intersects(Buttons::HEAVY | Buttons::LIGHT)) }
    }
}

fn trigger_of(button: PointerButton) -> Buttons {
    match button {
        PointerButton::Primary => Buttons::HEAVY | Buttons::FIRE,
        PointerButton::Secondary => Buttons::LIGHT,
        _ => Buttons::empty(),
    }
}

fn aim_along(direction: PointF) -> Aim {
    Aim::along(Vec2::new(Fx((direction.x * 64.0) as i32), Fx((direction.y * 64.0) as i32)))
}
