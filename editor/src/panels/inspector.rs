//! The right-hand panel: the selection or the brush, the level, its art layers, and the pack.

use super::fields::{self, Change};
use super::{layers, level_settings, swatch, variants, widgets};
use crate::app::Editor;
use crate::commands::Command;
use crate::tools::Paint;
use egui::{Ui, vec2};
use foothold_shared::{Entity, Point, Shape, limits};

/// Of a larger selection, this many entities are looked at to see which values are mixed.
const MOST_COMPARED: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    Item,
    #[default]
    Level,
    Layers,
    Pack,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    /// The level's name is to take the keyboard.
    pub wants_name: bool,
    /// Resizing adds and removes at the left, and at the bottom.
    pub(super) resizes_left: bool,
    pub(super) resizes_bottom: bool,
    /// The variant to unfold.
    pub(super) reveals: Option<usize>,
    /// How many entities were selected in the last frame, and the one, if it was one.
    last_selected: (usize, Option<foothold_shared::EntityId>),
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.take_available_space();
    let (document, state) = (&editor.bench.document, &mut editor.panels.inspector);
    let selected = (
        document.selection.entity_count(),
        document.level().and_then(|level| document.selection.sole(level)).map(|entity| entity.id),
    );
    let has_brush = editor.bench.tool.paints() && matches!(editor.bench.paint, Paint::Entity(_));
    if std::mem::replace(&mut state.last_selected, selected) != selected && selected.0 > 0 {
        state.tab = Tab::Item;
    } else if state.tab == Tab::Item && document.selection.is_empty() && !has_brush {
        state.tab = Tab::Level;
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let item = if document.selection.is_empty() && has_brush { "Brush" } else { "Selection" };
        ui.add_enabled_ui(!document.selection.is_empty() || has_brush, |ui| {
            ui.selectable_value(&mut state.tab, Tab::Item, item)
                .on_hover_text("The fields of what is selected, or of what the brush places")
        });
        ui.selectable_value(&mut state.tab, Tab::Level, "Level")
            .on_hover_text("This level's name, size, goal and rules");
        ui.selectable_value(&mut state.tab, Tab::Layers, "Layers").on_hover_text("This level's art layers");
        ui.selectable_value(&mut state.tab, Tab::Pack, "Pack")
            .on_hover_text("The title, variants and rules that all levels share");
    });
    ui.separator();
    egui::ScrollArea::vertical().id_salt(state.tab as u8).auto_shrink(false).show(ui, |ui| {
        match (editor.panels.inspector.tab, editor.bench.paint.clone()) {
            (Tab::Item, Paint::Entity(model)) if editor.document().selection.is_empty() => brush(ui, editor, model),
            (Tab::Item, _) => selection(ui, editor),
            (Tab::Level, _) => level_settings::level(ui, editor),
            (Tab::Layers, _) => layers::show(ui, editor),
            (Tab::Pack, _) => level_settings::pack(ui, editor),
        }
    });
}

fn heading(ui: &mut Ui, editor: &mut Editor, model: &Entity, title: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(48.0, 40.0), egui::Sense::hover());
        swatch::of_paint(ui, editor, rect, &Paint::Entity(model.clone()));
        ui.add(egui::Label::new(egui::RichText::new(title).heading().strong()).truncate());
    });
    ui.weak(model.kind.declaration().help);
    ui.add_space(4.0);
}

fn brush(ui: &mut Ui, editor: &mut Editor, mut model: Entity) {
    let (pack, before) = (editor.document().pack().without_levels(), model.clone());
    let placed = pack.place(&before);
    heading(ui, editor, &before, placed.label());
    for field in model.kind.fields().filter(|field| !matches!(field.shape, Shape::Links { .. })) {
        let change =
            fields::row(ui, editor, field, placed.settings().value(field), before.props.value(field).is_some(), false);
        change.into_iter().for_each(|change| change.apply(&mut model.props, placed.settings().inherited, field));
    }
    if let Some(name) = variants::make_button(ui, editor, &model) {
        model = Entity { variant: Some(name), ..Entity::new(model.kind, model.at) };
    }
    editor.bench.paint = Paint::Entity(model);
}

fn selection(ui: &mut Ui, editor: &mut Editor) {
    let (pack, selection) = (editor.document().pack().without_levels(), editor.document().selection.clone());
    let Some(level) = editor.document().level().cloned() else { return };
    let sample: Vec<_> = if selection.entity_count() > MOST_COMPARED {
        level.entities.iter().filter(|entity| selection.has(entity.id)).take(MOST_COMPARED).collect()
    } else {
        selection.entities(&level)
    };
    let (count, first) = (selection.entity_count(), sample.first().copied());
    let is_one_kind = sample.iter().all(|entity| Some(entity.kind) == first.map(|first| first.kind));
    match first {
        Some(first) if count == 1 => heading(ui, editor, first, pack.place(first).label()),
        Some(first) if is_one_kind => heading(ui, editor, first, &format!("{} × {count}", first.kind.label())),
        Some(_) => drop(ui.heading(format!("{count} entities"))),
        None => {}
    }
    if selection.has_cells() {
        ui.label(format!("{} × {} cells", selection.cell_bounds().columns(), selection.cell_bounds().rows()));
    }
    if let Some(entity) = selection.sole(&level) {
        let mut at = entity.at;
        fields::labelled(ui, "Position", "Of its bottom centre, in pixels", |ui| {
            for (name, value) in [("X", &mut at.x), ("Y", &mut at.y)] {
                ui.add(fields::drag(value, -limits::COORDINATE..=limits::COORDINATE))
                    .accessible_name(name)
                    .on_hover_text(format!("{name}, in pixels"));
            }
        });
        if at != entity.at {
            editor.bench.document.move_selection(Point::new(at.x - entity.at.x, at.y - entity.at.y));
        }
    }
    if let Some(first) = first.filter(|_| is_one_kind) {
        variants::chooser(ui, editor, first);
    }
    let mut shown: Vec<&str> = Vec::new();
    let kinds: std::collections::BTreeSet<_> = sample.iter().map(|entity| entity.kind).collect();
    for field in kinds.iter().flat_map(|kind| kind.fields()) {
        let owners = || sample.iter().filter_map(|entity| Some((entity, entity.kind.field(field.key)?)));
        // A key that means a colour in one kind and a choice in another cannot be edited as one.
        let is_alike = kinds
            .iter()
            .filter_map(|kind| kind.field(field.key))
            .all(|own| std::mem::discriminant(&own.shape) == std::mem::discriminant(&field.shape));
        let mut values = owners().map(|(entity, own)| {
            pack.place(entity).settings().given(own).cloned().unwrap_or_else(|| field.default_value())
        });
        let Some(value) = values.next().filter(|_| is_alike && !shown.contains(&field.key)) else { continue };
        shown.push(field.key);
        let (is_mixed, is_set) =
            (values.any(|other| other != value), owners().any(|(entity, own)| entity.props.value(own).is_some()));
        match fields::row(ui, editor, field, value, is_set, is_mixed) {
            Some(Change::Set(value)) => editor.bench.document.set_in_selection(field, Some(&value)),
            Some(Change::Reset) => editor.bench.document.set_in_selection(field, None),
            None => {}
        }
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for (command, label) in [
            (Command::Duplicate, "Duplicate"),
            (Command::FlipAcross, "Flip"),
            (Command::SaveStamp, "Save as stamp"),
            (Command::Delete, "Delete"),
        ] {
            widgets::command_button(ui, editor, command, label);
        }
    });
    if let Some(name) = selection.sole(&level).and_then(|entity| variants::make_button(ui, editor, entity)) {
        editor.bench.document.set_variant_in_selection(Some(&name));
        if let Paint::Entity(model) = &mut editor.bench.paint
            && Some(model.kind) == first.map(|first| first.kind)
        {
            *model = Entity { variant: Some(name), ..Entity::new(model.kind, model.at) };
        }
        let shared = editor.document().pack().variants.last().map(|variant| variant.props.clone()).unwrap_or_default();
        shared.iter().for_each(|(field, _)| editor.bench.document.set_in_selection(field, None));
    }
}
