//! Commands as buttons and menu items.

use super::widgets;
use crate::commands::{Command, CommandStates, Keymap};
use crate::request::Requests;
use crate::theme;
use egui::{Button, Response, Ui, WidgetInfo};

/// A panel's way to ask for things, with what it must know to offer a command.
pub struct Commands<'a> {
    pub keymap: &'a Keymap,
    pub states: &'a CommandStates,
    pub requests: &'a mut Requests,
}

impl Commands<'_> {
    /// Gives `response` the command's tooltip, and asks for the command on a click.
    pub fn attach(&mut self, response: Response, command: Command) {
        let description = command.description();
        let keys = self.keymap.label(command);
        let keys = if keys.is_empty() { keys } else { format!(" ({keys})") };
        let tip = format!("{}{keys}\n{}", description.label, description.help);
        if response.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
            self.requests.run(command);
        }
    }

    pub fn icon(&mut self, ui: &mut Ui, command: Command) {
        let description = command.description();
        let is_on = self.states.is_on(command);
        // Disabling the buttons during a stroke would make the toolbar flicker.
        let is_usable = self.states.can(command) || self.states.is_busy;
        let shown =
            ui.add_enabled_ui(is_usable, |ui| widgets::icon_button(ui, description.icon, description.label, is_on));
        self.attach(shown.inner, command);
    }

    pub fn button(&mut self, ui: &mut Ui, command: Command, label: &str) {
        self.attach(ui.add_enabled(self.states.can(command), Button::new(label)), command);
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let description = command.description();
        let icon = if self.states.is_on(command) { "check" } else { description.icon };
        let icon = theme::icon(ui.ctx(), icon).fit_to_exact_size(egui::Vec2::splat(14.0));
        let button = Button::new((icon, description.label))
            .image_tint_follows_text_color(true)
            .shortcut_text(self.keymap.label(command));
        let response = ui.add_enabled(self.states.can(command), button);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, response.enabled(), description.label));
        self.attach(response, command);
    }
}
