//! Controls on the screen, for those who play by touch. They appear with the first touch, and come from the genre's controls.

use super::Lettering;
use super::interface::Control;
use crate::sim::Buttons;
use egui::{Align2, Color32, Event, Pos2, Rect, TouchPhase, Ui, Vec2, vec2};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    /// The directions of one seat.
    Pad(usize),
    Button(Buttons, &'static str),
    Pause,
}

#[derive(Debug, Default)]
pub struct Touch {
    is_used: bool,
    /// Each with its centre and radius, as last shown.
    layout: Vec<(Target, Pos2, f32)>,
    /// Where each finger is, and the pad that it came down on, which it keeps however far it strays.
    fingers: BTreeMap<u64, (Pos2, Option<usize>)>,
}

impl Touch {
    /// Whether `at` is on a control, and so is no click on the level.
    pub fn covers(&self, at: Pos2) -> bool {
        self.control_at(at).is_some()
    }

    fn control_at(&self, at: Pos2) -> Option<Target> {
        self.layout.iter().find(|(_, centre, radius)| centre.distance(at) < radius * 1.2).map(|(control, ..)| *control)
    }

    /// Follows one event, and says whether it asks for a pause.
    pub(super) fn notice(&mut self, event: &Event) -> bool {
        match *event {
            Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                let control = self.control_at(pos);
                self.is_used = true;
                self.fingers.insert(id.0, (pos, if let Some(Target::Pad(seat)) = control { Some(seat) } else { None }));
                return control == Some(Target::Pause);
            }
            Event::Touch { id, phase: TouchPhase::Move, pos, .. } => {
                if let Some((at, _)) = self.fingers.get_mut(&id.0) {
                    *at = pos;
                }
            }
            Event::Touch { id, .. } => {
                self.fingers.remove(&id.0);
            }
            Event::Key { .. } => self.is_used = false,
            Event::WindowFocused(false) => self.fingers.clear(),
            _ => {}
        }
        false
    }

    pub(super) fn buttons(&self, seat: usize) -> Buttons {
        let of_finger = |(at, pad): &(Pos2, Option<usize>)| match self
            .layout
            .iter()
            .find(|(control, ..)| pad.map(Target::Pad) == Some(*control))
        {
            Some((_, centre, radius)) if *pad == Some(seat) => leaning((*at - *centre) / *radius),
            None if seat == 0
                && let Some(Target::Button(button, _)) = self.control_at(*at) =>
            {
                button
            }
            _ => Buttons::empty(),
        };
        self.fingers.values().map(of_finger).collect()
    }

    /// `controls` are those that the level in play has a use for; with none, nothing is shown.
    pub(super) fn show(&mut self, ui: &Ui, room: Rect, lettering: &Lettering, controls: &[&Control]) {
        self.layout.clear();
        if !self.is_used || controls.is_empty() {
            return;
        }
        let unit = (room.size().min_elem() / 11.0).clamp(22.0, 44.0);
        self.layout.push((Target::Pad(0), room.left_bottom() + vec2(2.4, -2.4) * unit, 1.9 * unit));
        if controls.iter().any(|control| control.seat == 1) {
            self.layout.push((Target::Pad(1), room.right_bottom() - Vec2::splat(2.4 * unit), 1.9 * unit));
        }
        let buttons = controls.iter().filter_map(|control| Some(Target::Button(control.button, control.touch_label?)));
        let places = [vec2(1.5, 1.5), vec2(4.0, 1.3), vec2(1.3, 4.0), vec2(3.7, 3.6), vec2(6.4, 1.2)];
        self.layout
            .extend(buttons.zip(places).map(|(button, place)| (button, room.right_bottom() - place * unit, unit)));
        self.layout.push((Target::Pause, room.center_top() + vec2(0.0, 0.8 * unit), 0.6 * unit));
        let painter = ui.painter();
        let ink = Color32::from_white_alpha(190);
        for (control, centre, radius) in &self.layout {
            let is_held = matches!(control, Target::Button(button, _) if self.buttons(0).contains(*button));
            painter.circle(*centre, *radius, Color32::from_black_alpha(if is_held { 170 } else { 80 }), (2.0, ink));
            match control {
                Target::Pad(seat) => {
                    let held = self.buttons(*seat);
                    painter.circle_filled(
                        *centre + vec2(held.across() as f32, held.downwards() as f32).normalized() * *radius * 0.55,
                        radius * 0.38,
                        ink,
                    );
                }
                Target::Button(_, label) => {
                    lettering.write(painter, label, *centre, Align2::CENTER_CENTER, Color32::WHITE);
                }
                Target::Pause => {
                    for side in [-0.25, 0.25] {
                        painter.rect_filled(
                            Rect::from_center_size(*centre + vec2(side * radius, 0.0), vec2(0.25, 0.9) * *radius),
                            0.0,
                            ink,
                        );
                    }
                }
            }
        }
    }
}

/// One of eight directions, or none near the middle.
fn leaning(lean: Vec2) -> Buttons {
    let leans = [(-lean.x, Buttons::LEFT), (lean.x, Buttons::RIGHT), (-lean.y, Buttons::UP), (lean.y, Buttons::DOWN)];
    leans.into_iter().filter(|(part, _)| *part > (lean.length() * 0.45).max(0.2)).map(|(_, button)| button).collect()
}
