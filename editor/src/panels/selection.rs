//! The inspector's page for what is selected, or for what the brush places.

use super::commands::Commands;
use super::fields::{self, Change};
use super::{rows, swatch, variants};
use crate::commands::Command;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::tools::{Paint, Workbench};
use egui::{Ui, vec2};
use foothold_shared::{Entity, Pack, Point, Shape, limits};
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

/// At most this many selected entities are compared to find which values are mixed.
const MOST_COMPARED: usize = 500;

fn heading(ui: &mut Ui, renderer: &mut Renderer, pack: &Pack, model: &Entity, title: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(48.0, 40.0), egui::Sense::hover());
        swatch::of_paint(ui, renderer, rect, pack, &Paint::Entity(model.clone()));
        ui.add(egui::Label::new(egui::RichText::new(title).heading().strong()).truncate());
    });
    ui.weak(model.kind.declaration().help);
    ui.add_space(4.0);
}

/// Returns the name of a variant that was made.
pub fn brush(ui: &mut Ui, document: &mut Document, model: &mut Entity, renderer: &mut Renderer) -> Option<Arc<str>> {
    let before = model.clone();
    let pack = document.pack();
    let placed = pack.place(&before);
    heading(ui, renderer, pack, &before, placed.label());
    for field in before.kind.fields().filter(|field| !matches!(field.shape, Shape::Links { .. })) {
        let is_set = before.props.value(field).is_some();
        if let Some(change) = fields::row(ui, renderer, pack, field, placed.settings().value(field), is_set, false) {
            change.apply(&mut model.props, placed.settings().inherited, field);
        }
    }
    let name = variants::make_button(ui, document, model)?;
    *model = Entity { variant: Some(name.clone()), ..Entity::new(model.kind, model.at) };
    Some(name)
}

/// Returns the name of a variant that was made.
pub fn show(ui: &mut Ui, bench: &mut Workbench, renderer: &mut Renderer, commands: &mut Commands) -> Option<Arc<str>> {
    let document = &mut bench.document;
    let selection = document.selection.clone();
    let level = document.level()?.clone();
    let count = selection.entity_count();
    let sample: Vec<_> = if count > MOST_COMPARED {
        level.entities.iter().filter(|entity| selection.has(entity.id)).take(MOST_COMPARED).collect()
    } else {
        selection.entities(&level)
    };
    let of_one_kind = sample.first().copied().filter(|first| sample.iter().all(|entity| entity.kind == first.kind));
    let pack = document.pack();
    match of_one_kind {
        Some(only) if count == 1 => heading(ui, renderer, pack, only, pack.place(only).label()),
        Some(first) => heading(ui, renderer, pack, first, &format!("{} × {count}", first.kind.label())),
        None if sample.is_empty() => {}
        None => {
            ui.heading(format!("{count} entities"));
        }
    }
    if selection.has_cells() {
        ui.label(format!("{} × {} cells", selection.cell_bounds().columns(), selection.cell_bounds().rows()));
    }
    let sole = selection.sole(&level);
    if let Some(entity) = sole {
        position(ui, document, entity.at);
    }
    if let Some(first) = of_one_kind {
        variants::chooser(ui, document, first);
    }
    shared_fields(ui, document, &sample, renderer);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        commands.button(ui, Command::Duplicate, "Duplicate");
        commands.button(ui, Command::FlipAcross, "Flip");
        commands.button(ui, Command::SaveStamp, "Save as stamp");
        commands.button(ui, Command::Delete, "Delete");
    });
    let name = variants::make_button(ui, document, sole?)?;
    document.set_variant_in_selection(Some(&name));
    let shared = document.pack().variants.last().map(|variant| variant.props.clone()).unwrap_or_default();
    for (field, _) in shared.iter() {
        document.set_in_selection(field, None);
    }
    if let Paint::Entity(model) = &mut bench.paint
        && model.kind == sole?.kind
    {
        *model = Entity { variant: Some(name.clone()), ..Entity::new(model.kind, model.at) };
    }
    Some(name)
}

fn position(ui: &mut Ui, document: &mut Document, before: Point) {
    let mut at = before;
    rows::labelled(ui, "Position", "Of its bottom centre, in pixels", |ui| {
        for (name, value) in [("X", &mut at.x), ("Y", &mut at.y)] {
            ui.add(rows::drag(value, -limits::COORDINATE..=limits::COORDINATE))
                .accessible_name(name)
                .on_hover_text(format!("{name}, in pixels"));
        }
    });
    if at != before {
        document.move_selection(at - before);
    }
}

/// A row for each key that any of `sample` has.
fn shared_fields(ui: &mut Ui, document: &mut Document, sample: &[&Entity], renderer: &mut Renderer) {
    let kinds: BTreeSet<_> = sample.iter().map(|entity| entity.kind).collect();
    let mut shown = BTreeSet::new();
    for field in kinds.iter().flat_map(|kind| kind.fields()) {
        // A key that is a colour in one kind and a choice in another cannot share a row.
        let mut namesakes = kinds.iter().filter_map(|kind| kind.field(field.key));
        let is_alike = namesakes.all(|own| mem::discriminant(&own.shape) == mem::discriminant(&field.shape));
        let owners = || sample.iter().filter_map(|entity| Some((entity, entity.kind.field(field.key)?)));
        let pack = document.pack();
        let mut values = owners().map(|(entity, own)| pack.place(entity).settings().value(own));
        let Some(value) = values.next().filter(|_| is_alike && shown.insert(field.key)) else { continue };
        let is_mixed = values.any(|other| other != value);
        let is_set = owners().any(|(entity, own)| entity.props.value(own).is_some());
        match fields::row(ui, renderer, pack, field, value, is_set, is_mixed) {
            Some(Change::Set(value)) => document.set_in_selection(field, Some(&value)),
            Some(Change::Reset) => document.set_in_selection(field, None),
            None => {}
        }
    }
}
