//! Everything that waits for an answer. Questions are asked in the window, so no frame is ever blocked.

use crate::platform::dialog::PathPrompt;
use crate::request::Request;
use egui::{Context, Id, Key, Modal, Ui};

/// Returns what the button that was pressed stands for. The first is the one suggested, and Esc presses the last.
pub fn ask<T: Clone>(context: &Context, heading: &str, body: impl FnOnce(&mut Ui), buttons: &[(&str, T)]) -> Option<T> {
    let mut pressed = buttons.last().filter(|_| context.input(|input| input.key_pressed(Key::Escape)));
    Modal::new(Id::unique("question")).show(context, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading(heading);
        egui::ScrollArea::vertical().max_height(280.0).show(ui, body);
        ui.horizontal(|ui| {
            for (index, button) in buttons.iter().enumerate() {
                if ui.add(egui::Button::new(button.0).selected(index == 0)).clicked() {
                    pressed = Some(button);
                }
            }
        });
    });
    pressed.map(|(_, meaning)| meaning.clone())
}

pub fn text(words: &str) -> impl FnOnce(&mut Ui) {
    move |ui| {
        ui.label(words);
    }
}

#[derive(Debug)]
pub struct Question {
    pub heading: &'static str,
    pub text: String,
    /// Each button, with what it asks for. The last asks for nothing.
    buttons: Vec<(&'static str, Option<Request>)>,
}

impl Question {
    /// A Cancel button is added after the given answers.
    pub fn new(
        heading: &'static str,
        text: String,
        answers: impl IntoIterator<Item = (&'static str, Request)>,
    ) -> Self {
        let answers = answers.into_iter().map(|(label, request)| (label, Some(request)));
        Self { heading, text, buttons: answers.chain([("Cancel", None)]).collect() }
    }

    pub fn failure(heading: &'static str, detail: impl ToString) -> Self {
        Self { heading, text: detail.to_string(), buttons: vec![("OK", None)] }
    }

    /// `None` while it has no answer.
    pub fn show(&self, context: &Context) -> Option<Option<Request>> {
        ask(context, self.heading, text(&self.text), &self.buttons)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathAnswer {
    Typed,
    Browse,
    Cancel,
}

pub fn path(context: &Context, prompt: &mut PathPrompt) -> Option<PathAnswer> {
    let mut buttons = vec![("OK", PathAnswer::Typed)];
    if prompt.can_browse() && !prompt.is_browsing() {
        buttons.push(("Browse…", PathAnswer::Browse));
    }
    buttons.push(("Cancel", PathAnswer::Cancel));
    let title = prompt.wanted.title;
    let advice = match prompt.is_browsing() {
        true => "Choose in the system's dialog, or type a path here.",
        false => "Type a path. On Linux, browsing needs zenity or a desktop portal.",
    };
    let field = |ui: &mut Ui| {
        let field = egui::TextEdit::singleline(&mut prompt.text).desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Path").request_focus();
        ui.weak(advice);
    };
    let is_entered = context.input(|input| input.key_pressed(Key::Enter));
    ask(context, title, field, &buttons).or(is_entered.then_some(PathAnswer::Typed))
}
