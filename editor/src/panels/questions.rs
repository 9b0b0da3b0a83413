//! Everything that waits for an answer. Questions are asked in the window, so no frame is ever blocked.

use crate::app::file_dialog::Asking;
use crate::app::{Editor, Next, Question};
use egui::{Context, Id, Key, Modal, Ui};
use foothold_shared::Genre;

/// Returns the index of the button that was pressed. Esc presses the last.
fn ask(context: &Context, heading: &str, body: impl FnOnce(&mut Ui), buttons: &[&str]) -> Option<usize> {
    let modal = Modal::new(Id::unique("question")).show(context, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading(heading);
        egui::ScrollArea::vertical().max_height(280.0).show(ui, body);
        let row = ui.horizontal(|ui| {
            buttons.iter().enumerate().fold(None, |pressed, (index, label)| {
                ui.add(egui::Button::new(*label).selected(index == 0)).clicked().then_some(index).or(pressed)
            })
        });
        row.inner
    });
    modal.inner.or(context.input(|input| input.key_pressed(Key::Escape)).then(|| buttons.len() - 1))
}

fn text(words: impl Into<String>) -> impl FnOnce(&mut Ui) {
    move |ui| drop(ui.label(words.into()))
}

pub fn show(context: &Context, editor: &mut Editor) {
    if let Some(question) = editor.question.take() {
        if !answer(context, editor, &question) {
            editor.question = Some(question);
        }
    } else if let Some(saving) = &editor.saving {
        let is_cancelled = ask(context, "Saving", |ui| drop(ui.spinner()), &["Cancel"]).is_some();
        saving.is_cancelled.fetch_or(is_cancelled, std::sync::atomic::Ordering::Relaxed);
    } else if editor.dialog.is_open() {
        path(context, editor);
    } else if let Some(leftover) = editor.leftovers.last() {
        let words =
            format!("Foothold did not close properly, and kept your unsaved work on:\n\n{}", leftover.description());
        match ask(context, "Recover your work?", text(words), &["Recover", "Discard it", "Not now"])
            .and_then(|pressed| Some((pressed, editor.leftovers.pop()?)))
        {
            Some((0, leftover)) => {
                // One pack is open at a time; any other copies are offered at the next start.
                editor.leftovers.clear();
                editor.recover(leftover);
            }
            Some((1, leftover)) => leftover.discard(),
            _ => {}
        }
    }
}

/// False while it has no answer.
fn answer(context: &Context, editor: &mut Editor, question: &Question) -> bool {
    let pressed = match question {
        Question::Genre => {
            let genres = || Genre::ALL.iter().map(|genre| genre.declaration());
            let lines: Vec<_> = genres().map(|genre| format!("{}: {}", genre.label, genre.help)).collect();
            let buttons: Vec<_> = genres().map(|genre| genre.label).chain(["Cancel"]).collect();
            ask(context, "What kind of game?", text(lines.join("\n")), &buttons)
        }
        Question::Unsaved(_) => ask(
            context,
            "Save your changes?",
            text(format!("{} has changes that are not saved.", editor.document().pack().title)),
            &["Save", "Don't save", "Cancel"],
        ),
        Question::Exporting(_) => {
            ask(context, "Abandon the export?", text("Its file is not written yet."), &["Abandon it", "Cancel"])
        }
        Question::Overwrite { hazards, .. } => {
            let lines: Vec<_> = hazards.iter().take(20).map(|hazard| format!("{hazard}.")).collect();
            ask(
                context,
                "Saving would lose something",
                text(lines.join("\n")),
                &["Save elsewhere…", "Save anyway", "Cancel"],
            )
        }
        Question::Dropped(paths) => {
            let names: Vec<_> = paths.iter().take(20).map(|path| path.display().to_string()).collect();
            ask(
                context,
                "Open this, or add its levels?",
                text(names.join("\n")),
                &["Open", "Add to this pack", "Cancel"],
            )
        }
        Question::Failed { heading, detail } => ask(context, heading, text(detail), &["OK"]),
    };
    match (question, pressed) {
        (Question::Genre, Some(index)) => {
            Genre::ALL.get(index).into_iter().for_each(|genre| editor.go(Next::New(*genre)))
        }
        (Question::Unsaved(next), Some(0)) => editor.save(Some(next.clone())),
        (Question::Unsaved(next), Some(1)) => editor.go_regardless(next.clone()),
        (Question::Exporting(next), Some(0)) => {
            editor.shipping.abandon();
            editor.go(next.clone());
        }
        (Question::Overwrite { next, .. }, Some(0)) => editor.save_as(next.clone()),
        (Question::Overwrite { place, hazards, next }, Some(1)) => editor.save_to(place.clone(), next.clone(), hazards),
        (Question::Dropped(paths), Some(0)) => editor.go(Next::Open(paths.clone())),
        (Question::Dropped(paths), Some(1)) => editor.add_levels(paths),
        _ => {}
    }
    pressed.is_some()
}

fn path(context: &Context, editor: &mut Editor) {
    let dialog = &mut editor.dialog;
    let Some((purpose, asking)) = &dialog.open else { return };
    if let Asking::System { .. } = asking {
        if ask(context, purpose.title(), text("Choose in the system's dialog."), &["Cancel"]).is_some() {
            dialog.open = None;
        }
        return;
    }
    let field = |ui: &mut Ui| {
        ui.add(egui::TextEdit::singleline(&mut dialog.text).desired_width(f32::INFINITY))
            .accessible_name("Path")
            .request_focus();
        ui.weak("This system shows no file dialog. On Linux, zenity or a desktop portal gives one.");
    };
    match ask(context, purpose.title(), field, &["OK", "Cancel"])
        .or(context.input(|input| input.key_pressed(Key::Enter)).then_some(0))
    {
        Some(0) => dialog.answer = dialog.open.take().map(|(purpose, _)| (purpose, dialog.text.trim().into())),
        Some(_) => dialog.open = None,
        None => return,
    }
    context.request_repaint();
}
