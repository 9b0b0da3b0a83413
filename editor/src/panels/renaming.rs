//! Typing a new name for something that others refer to by name. The name changes when the typing ends, as what is typed
//! on the way may be another thing's name.

use crate::document::ArtTable;
use crate::request::Requests;
use crate::tools::{Paint, Workbench};
use egui::{Context, Id, Key, Response, TextEdit, Ui};
use foothold_shared::Pack;
use foothold_shared::field::label_of;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Art(ArtTable, String),
    Variant(Arc<str>),
}

/// The name that is being typed, if one is.
#[derive(Default)]
pub struct Renaming(Option<Typing>);

struct Typing {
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
            Self::Art(table, _) => table.objection(&pack.art, new),
            Self::Variant(_) => {
                pack.variants.iter().any(|other| *other.name == *new).then_some("another variant has that name")
            }
        }
    }
}

impl Renaming {
    pub fn field(&mut self, ui: &mut Ui, pack: &Pack, named: Named, width: f32) -> Response {
        let own = self.0.as_ref().filter(|typing| typing.named == named);
        let mut typed = own.map_or(named.name(), |typing| &typing.typed).to_owned();
        let objection = named.objection(pack, typed.trim());
        let colour = objection.map(|_| ui.visuals().error_fg_color);
        let response = ui.add(TextEdit::singleline(&mut typed).desired_width(width).text_color_opt(colour));
        if let Some(objection) = objection {
            response.show_tooltip_text(label_of(objection));
        }
        if response.changed() {
            self.0 = Some(Typing { named, typed, field: response.id });
        }
        response
    }

    /// Call before shortcuts are taken, so that Escape gives up the new name and does nothing else.
    pub fn heed_escape(&mut self, context: &Context) {
        self.0.take_if(|_| context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape)));
    }

    /// Call at the end of each frame, as the field may have gone. Gives what was renamed, and its new name.
    pub fn finish(
        &mut self,
        context: &Context,
        bench: &mut Workbench,
        requests: &mut Requests,
    ) -> Option<(Named, String)> {
        let Typing { named, typed, .. } =
            self.0.take_if(|typing| !context.memory(|memory| memory.has_focus(typing.field)))?;
        let new = typed.trim();
        if let Some(objection) = named.objection(bench.document.pack(), new) {
            requests.notify(format!("\"{}\" was not renamed, as {objection}", named.name()));
            return None;
        }
        match &named {
            Named::Art(table, old) => bench.document.edit(|project| table.rename(&mut project.pack, old, new)),
            Named::Variant(old) => rename_variant(bench, old, Some(new.into())),
        }
        context.request_repaint();
        Some((named, new.into()))
    }
}

/// With `None` the variant is removed. The brush follows.
pub fn rename_variant(bench: &mut Workbench, old: &Arc<str>, new: Option<Arc<str>>) {
    let Some(index) = bench.document.pack().variants.iter().position(|variant| variant.name == *old) else { return };
    bench.document.rename_variant(index, new.clone());
    if let Paint::Entity(model) = &mut bench.paint
        && model.variant.as_ref() == Some(old)
    {
        model.variant = new;
    }
}
