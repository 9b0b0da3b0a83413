//! The list of shortcuts, where any can be changed.

use super::widgets;
use crate::commands::{Command, Keymap, Shortcut};
use crate::request::Requests;
use egui::{Context, Event, Key, Ui};

#[derive(Default)]
pub struct ShortcutsWindow {
    pub is_open: bool,
    search: String,
    /// The next keys pressed go to this command.
    listening: Option<Command>,
}

impl ShortcutsWindow {
    pub fn is_listening(&self) -> bool {
        self.is_open && self.listening.is_some()
    }

    pub fn show(&mut self, context: &Context, keymap: &mut Keymap, requests: &mut Requests) {
        let mut is_open = self.is_open;
        let window = egui::Window::new("Shortcuts").open(&mut is_open).collapsible(false).default_size([420.0, 460.0]);
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
            if let Some(command) = self.listening {
                self.listen(ui, command, keymap, requests);
            }
            self.contents(ui, keymap);
        });
        self.is_open = is_open;
    }

    fn listen(&mut self, ui: &Ui, command: Command, keymap: &mut Keymap, requests: &mut Requests) {
        let pressed = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Key { key, modifiers, pressed: true, .. }
                    if !["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name)) =>
                {
                    Some(Shortcut::new(*modifiers, *key))
                }
                Event::Copy => Some(Shortcut::new(egui::Modifiers::COMMAND, Key::C)),
                Event::Cut => Some(Shortcut::new(egui::Modifiers::COMMAND, Key::X)),
                _ => None,
            })
        });
        if let Some(shortcut) = pressed {
            self.listening = None;
            if shortcut.key != Key::Escape
                && let Some(rival) = keymap.bind(command, Some(shortcut))
            {
                requests.notify(format!("{shortcut} no longer does {}", rival.description().label));
            }
        }
    }

    fn contents(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        ui.horizontal(|ui| {
            widgets::search_box(ui, &mut self.search, "shortcuts", 180.0);
            ui.selectable_value(keymap, Keymap::default(), "Foothold's keys")
                .on_hover_text("Back to the default shortcuts");
            ui.selectable_value(keymap, Keymap::tiled(), "Tiled's keys")
                .on_hover_text("The shortcuts that a Tiled user knows");
        });
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("shortcuts").striped(true).min_col_width(20.0).show(ui, |ui| {
                for command in
                    Command::all().filter(|command| widgets::matches(&self.search, command.description().label))
                {
                    let description = command.description();
                    let keys = keymap.shortcuts(command).iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
                    ui.weak(description.menu.to_string());
                    ui.label(description.label).on_hover_text(description.help);
                    let is_listening = self.listening == Some(command);
                    let button = ui.add_sized(
                        [150.0, 20.0],
                        egui::Button::new(if is_listening { "Press the keys…" } else { &keys })
                            .selected(is_listening)
                            .truncate(),
                    );
                    if button
                        .accessible_name(format!("Shortcut for {}", description.label))
                        .on_hover_text("Click, then press the new keys")
                        .clicked()
                    {
                        self.listening = Some(command);
                    }
                    if !keys.is_empty() && widgets::small_icon_button(ui, "cross", "Remove the shortcut") {
                        keymap.bind(command, None);
                    }
                    ui.end_row();
                }
            });
        });
    }
}
