//! Typing a new name for something that others refer to by name. The name changes when the typing ends, as what is typed
//! on the way may be another thing's name.

use super::art::ArtTable;
use crate::app::Editor;
use crate::tools::Paint;
use egui::{Id, Key, Response, TextEdit, Ui};
use foothold_shared::Pack;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Art(ArtTable, String),
    Variant(Arc<str>),
}

pub struct Renaming {
    named: Named,
    typed: String,
    field: Id,
}

impl Named {
    fn name(&self) -> &str {
        match self {
            Self::Art(_, name) => name,
            Self::Variant(name) => name,
        }
    }

    /// Why it cannot be called `new`.
    fn objection(&self, pack: &Pack, new: &str) -> Option<&'static str> {
        match self {
            _ if new == self.name() => None,
            _ if new.is_empty() => Some("it needs a name"),
            Self::Art(shelf, _) => shelf.objection(&pack.art, new),
            Self::Variant(_) => {
                pack.variants.iter().any(|other| *other.name == *new).then_some("another variant has that name")
            }
        }
    }
}

pub fn field(ui: &mut Ui, editor: &mut Editor, named: Named, width: f32) -> Response {
    let own = editor.panels.renaming.as_ref().filter(|renaming| renaming.named == named);
    let mut typed = own.map_or(named.name(), |renaming| &renaming.typed).to_owned();
    let objection = named.objection(editor.document().pack(), typed.trim());
    let colour = objection.map(|_| ui.visuals().error_fg_color);
    let response = ui.add(TextEdit::singleline(&mut typed).desired_width(width).text_color_opt(colour));
    if let Some(objection) = objection {
        response.show_tooltip_text(foothold_shared::field::label_of(objection));
    }
    if response.changed() {
        editor.panels.renaming = Some(Renaming { named, typed, field: response.id });
    }
    response
}

/// Call before shortcuts are taken, so that Escape gives up the new name and does nothing else.
pub fn heed_escape(editor: &mut Editor) {
    let is_escaped = |input: &mut egui::InputState| input.consume_key(egui::Modifiers::NONE, Key::Escape);
    editor.panels.renaming.take_if(|_| editor.context.input_mut(is_escaped));
}

/// Call at the end of each frame. The field may have gone, as when another entry was clicked.
pub fn follow(editor: &mut Editor) {
    let is_left = |renaming: &mut Renaming| !editor.context.memory(|memory| memory.has_focus(renaming.field));
    if let Some(renaming) = editor.panels.renaming.take_if(is_left) {
        finish(editor, renaming);
    }
}

fn finish(editor: &mut Editor, Renaming { named, typed, .. }: Renaming) {
    let new = typed.trim();
    if let Some(objection) = named.objection(editor.document().pack(), new) {
        return editor.notify(format!("\"{}\" was not renamed, as {objection}", named.name()));
    }
    match named {
        Named::Art(shelf, old) => {
            editor.bench.document.edit(|project| shelf.rename(&mut project.pack, &old, new));
            if editor.panels.art.chosen == old {
                editor.panels.art.chosen = new.into();
            }
        }
        Named::Variant(old) => rename_variant(editor, &old, Some(new.into())),
    }
    editor.context.request_repaint();
}

/// With `None` the variant is removed. The brush follows.
pub fn rename_variant(editor: &mut Editor, old: &Arc<str>, new: Option<Arc<str>>) {
    let Some(index) = editor.document().pack().variants.iter().position(|variant| variant.name == *old) else { return };
    editor.bench.document.rename_variant(index, new.clone());
    if let Paint::Entity(model) = &mut editor.bench.paint
        && model.variant.as_ref() == Some(old)
    {
        model.variant = new;
    }
}
