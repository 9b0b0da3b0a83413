//! Which command a key press is, if it is not meant for a text field, a menu or the game.

use crate::commands::{Command, Keymap, Menu, Shortcut};
use egui::{Context, Event, Key, Modifiers};
use foothold_runtime::window::Bindings;

/// Who else is listening to the keyboard.
#[derive(Clone, Copy)]
pub struct Rivals<'a> {
    /// In a playtest.
    pub game: Option<&'a Bindings>,
    pub is_typing: bool,
    pub has_popup: bool,
    pub has_window: bool,
}

pub fn command_of(event: &Event, keymap: &Keymap, rivals: Rivals) -> Option<Command> {
    let (mut shortcut, physical) = match event {
        _ if rivals.has_popup => return None,
        Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
            (Shortcut::new(*modifiers, *key), physical_key.unwrap_or(*key))
        }
        Event::Copy => (Shortcut::new(Modifiers::COMMAND, Key::C), Key::C),
        Event::Cut => (Shortcut::new(Modifiers::COMMAND, Key::X), Key::X),
        _ => return None,
    };
    if let Some(bindings) = rivals.game.filter(|_| !shortcut.command) {
        if bindings.is_bound(physical) {
            return None;
        }
        // Shift is held to sprint, which must not stop the playtest's keys from working.
        shortcut.shift = false;
    }
    let is_function_key = shortcut.key.name().len() > 1 && shortcut.key.name().starts_with('F');
    let is_about_files = shortcut.command && matches!(shortcut.key, Key::S | Key::O | Key::N | Key::P | Key::Q);
    if rivals.is_typing && !is_function_key && !is_about_files {
        return None;
    }
    let command = keymap.command(shortcut, rivals.game.is_some())?;
    // What is selected lies behind an open window, where a stray key must not change it.
    let edits = command.description().menu == Menu::Edit && command != Command::Deselect;
    (!rivals.has_window || shortcut.command || !edits).then_some(command)
}

/// Keeps `event`, and the letter that it types, from every widget.
pub fn consume(context: &Context, event: &Event) {
    context.input_mut(|input| input.events.retain(|own| own != event && !matches!(own, Event::Text(_))));
    context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
}
