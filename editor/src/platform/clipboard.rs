//! The system's clipboard.

use egui::{Context, ViewportCommand};

pub fn copy(context: &Context, text: String) {
    context.copy_text(text);
}

/// Its text comes in a later frame, as [`egui::Event::Paste`].
pub fn ask_for_text(context: &Context) {
    context.send_viewport_cmd(ViewportCommand::RequestPaste);
}
