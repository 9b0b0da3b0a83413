//! A pack's own versions of kinds: making one, choosing one, and editing them.

use super::fields::{self, Change};
use super::renaming::{self, Named, Renaming};
use super::rows;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::tools::Workbench;
use egui::Ui;
use foothold_shared::field::{self, AssetClass};
use foothold_shared::{Entity, Props, Settings, Shape, Typed, Value, Variant};
use std::sync::Arc;

static SPRITE: Typed<Arc<str>> =
    field::asset(("sprite", "Sprite", "With none, it looks like its kind."), AssetClass::Sprite, "");

/// Returns the new variant's name, when it is clicked.
pub fn make_button(ui: &mut Ui, document: &mut Document, model: &Entity) -> Option<Arc<str>> {
    let help = "Adds one like this to the palette, with a name, sprite and hit box of its own. Changing it later changes every copy.";
    if ui.button("Make a variant").on_hover_text(help).clicked() { document.add_variant(model) } else { None }
}

pub fn chooser(ui: &mut Ui, document: &mut Document, entity: &Entity) {
    let variants = document.pack().variants.clone();
    let mut chosen = entity.variant.clone();
    let help = "One of the pack's own versions of this kind";
    if variants.iter().any(|variant| variant.kind == entity.kind) {
        rows::labelled(ui, "Variant", help, |ui| {
            let combo = egui::ComboBox::from_id_salt("variant")
                .truncate()
                .selected_text(entity.variant.as_deref().unwrap_or("Plain"));
            let shown = combo.show_ui(ui, |ui| {
                ui.selectable_value(&mut chosen, None, "Plain");
                for variant in variants.iter().filter(|variant| variant.kind == entity.kind) {
                    ui.selectable_value(&mut chosen, Some(variant.name.clone()), &*variant.name);
                }
            });
            shown.response.accessible_name("Variant").on_hover_text(help);
        });
    }
    if chosen != entity.variant {
        document.set_variant_in_selection(chosen.as_ref());
    }
}

/// `unfolded` is a variant to show alone.
pub fn show(
    ui: &mut Ui,
    bench: &mut Workbench,
    renderer: &mut Renderer,
    renaming: &mut Renaming,
    unfolded: Option<&str>,
) {
    let variants = bench.document.pack().variants.clone();
    ui.separator();
    ui.weak(if variants.is_empty() { "No variants yet: choose an entity, then Make a variant" } else { "Variants" });
    for (index, variant) in variants.iter().enumerate() {
        let heading =
            egui::CollapsingHeader::new(format!("{} ({})", variant.name, variant.kind.label().to_lowercase()))
                .id_salt(("variant", index));
        heading
            .open(unfolded.map(|name| *name == *variant.name))
            .show_unindented(ui, |ui| edit(ui, bench, renderer, renaming, index, variant));
    }
}

fn edit(
    ui: &mut Ui,
    bench: &mut Workbench,
    renderer: &mut Renderer,
    renaming: &mut Renaming,
    index: usize,
    variant: &Variant,
) {
    let mut edited = variant.clone();
    let label = "Variant name";
    let help = "What the palette calls it";
    rows::labelled(ui, label, help, |ui| {
        let field = renaming.field(ui, bench.document.pack(), Named::Variant(variant.name.clone()), f32::INFINITY);
        field.accessible_name(label).on_hover_text(help)
    });
    match fields::row(
        ui,
        renderer,
        bench.document.pack(),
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
    rows::labelled(ui, "Hit box", "Its width and height in pixels", |ui| {
        for (name, side) in [("Hit box width", &mut size.width), ("Hit box height", &mut size.height)] {
            ui.add(rows::drag(side, 1..=Variant::LARGEST_SIDE)).accessible_name(name).on_hover_text(name);
        }
    });
    edited.size =
        if size == variant.kind.declaration().size { variant.size.filter(|own| *own == size) } else { Some(size) };
    for field in variant.kind.fields().filter(|field| !matches!(field.shape, Shape::Links { .. } | Shape::Level)) {
        let change = fields::row(
            ui,
            renderer,
            bench.document.pack(),
            field,
            Settings::of(&variant.props).value(field),
            variant.props.value(field).is_some(),
            false,
        );
        if let Some(change) = change {
            change.apply(&mut edited.props, Props::NONE, field);
        }
    }
    if edited != *variant {
        bench.document.edit(|project| Arc::make_mut(&mut project.pack.variants)[index] = edited);
    }
    let is_removed = ui
        .button("Remove variant")
        .on_hover_text("Its copies become the plain kind, and keep its field values")
        .clicked();
    if is_removed {
        renaming::rename_variant(bench, &variant.name, None);
    }
}
