//! A pack's own versions of kinds: making one, choosing one, and editing them.

use super::fields::{self, Change};
use super::inspector::Tab;
use super::renaming::{self, Named};
use crate::app::Editor;
use egui::Ui;
use foothold_shared::field::{self, AssetClass};
use foothold_shared::{Entity, Props, Settings, Shape, Typed, Value, Variant};
use std::sync::Arc;

static SPRITE: Typed<Arc<str>> =
    field::asset(("sprite", "Sprite", "With none, it looks like its kind."), AssetClass::Sprite, "");

/// Returns the new variant's name, when it is clicked.
pub fn make_button(ui: &mut Ui, editor: &mut Editor, model: &Entity) -> Option<Arc<str>> {
    let help = "Adds one like this to the palette, with a name, sprite and hit box of its own. Changing it later changes every copy.";
    let name = ui
        .button("Make a variant")
        .on_hover_text(help)
        .clicked()
        .then(|| editor.bench.document.add_variant(model))??;
    (editor.panels.inspector.tab, editor.panels.inspector.reveals) =
        (Tab::Pack, Some(editor.document().pack().variants.len() - 1));
    Some(name)
}

pub fn chooser(ui: &mut Ui, editor: &mut Editor, entity: &Entity) {
    let variants = editor.document().pack().variants.clone();
    let (mut chosen, help) = (entity.variant.clone(), "One of the pack's own versions of this kind");
    if variants.iter().any(|variant| variant.kind == entity.kind) {
        fields::labelled(ui, "Variant", help, |ui| {
            let combo = egui::ComboBox::from_id_salt("variant")
                .truncate()
                .selected_text(entity.variant.as_deref().unwrap_or("Plain"));
            let shown = combo.show_ui(ui, |ui| {
                ui.selectable_value(&mut chosen, None, "Plain");
                variants.iter().filter(|variant| variant.kind == entity.kind).for_each(|variant| {
                    drop(ui.selectable_value(&mut chosen, Some(variant.name.clone()), &*variant.name))
                });
            });
            shown.response.accessible_name("Variant").on_hover_text(help);
        });
    }
    if chosen != entity.variant {
        editor.bench.document.set_variant_in_selection(chosen.as_ref());
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (variants, reveals) = (editor.document().pack().variants.clone(), editor.panels.inspector.reveals.take());
    ui.separator();
    ui.weak(if variants.is_empty() { "No variants yet: choose an entity, then Make a variant" } else { "Variants" });
    for (index, variant) in variants.iter().enumerate() {
        let heading =
            egui::CollapsingHeader::new(format!("{} ({})", variant.name, variant.kind.label().to_lowercase()))
                .id_salt(("variant", index));
        heading
            .open(reveals.map(|revealed| revealed == index))
            .show_unindented(ui, |ui| edit(ui, editor, index, variant));
    }
}

fn edit(ui: &mut Ui, editor: &mut Editor, index: usize, variant: &Variant) {
    let (mut edited, label, help) = (variant.clone(), "Variant name", "What the palette calls it");
    fields::labelled(ui, label, help, |ui| {
        let field = renaming::field(ui, editor, Named::Variant(variant.name.clone()), f32::INFINITY);
        field.accessible_name(label).on_hover_text(help)
    });
    match fields::row(
        ui,
        editor,
        &SPRITE.field,
        Value::Text(variant.sprite.as_str().into()),
        !variant.sprite.is_empty(),
        false,
    ) {
        Some(Change::Set(Value::Text(sprite))) => edited.sprite = sprite.to_string(),
        Some(_) => edited.sprite.clear(),
        None => {}
    }
    let mut size = variant.size.unwrap_or(variant.kind.declaration().size);
    fields::labelled(ui, "Hit box", "Its width and height in pixels", |ui| {
        for (name, side) in [("Hit box width", &mut size.width), ("Hit box height", &mut size.height)] {
            ui.add(fields::drag(side, 1..=Variant::LARGEST_SIDE)).accessible_name(name).on_hover_text(name);
        }
    });
    edited.size =
        if size == variant.kind.declaration().size { variant.size.filter(|own| *own == size) } else { Some(size) };
    for field in variant.kind.fields().filter(|field| !matches!(field.shape, Shape::Links { .. } | Shape::Level)) {
        let change = fields::row(
            ui,
            editor,
            field,
            Settings::of(&variant.props).value(field),
            variant.props.value(field).is_some(),
            false,
        );
        change.into_iter().for_each(|change| change.apply(&mut edited.props, Props::NONE, field));
    }
    if edited != *variant {
        editor.bench.document.edit(|project| Arc::make_mut(&mut project.pack.variants)[index] = edited);
    }
    let is_removed = ui
        .button("Remove variant")
        .on_hover_text("Its copies become the plain kind, and keep its field values")
        .clicked();
    if is_removed {
        renaming::rename_variant(editor, &variant.name, None);
    }
}
