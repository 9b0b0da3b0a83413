//! The commands that take more than one call on the document.

use crate::canvas::Navigation;
use crate::document::{Document, Selection, clip};
use crate::request::Requests;
use crate::tools::{Paint, Tool, Workbench};
use foothold_shared::field::Handle;
use foothold_shared::level::Axis;
use foothold_shared::{Cell, CellRect, Point, TILE, Value};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Points that the view moves for a nudge with nothing selected.
pub const PAN_STEP: f32 = 80.0;

/// The selection as text for the clipboard.
pub fn copy(document: &mut Document, and_delete: bool) -> Option<String> {
    let (clip, _) = document.copy()?;
    let text = clip::to_text(&clip, document.project());
    if and_delete {
        document.note_cut(&clip);
        document.delete_selection();
    }
    Some(text)
}

pub fn paste(bench: &mut Workbench, text: &str, centre: Point) -> Result<(), String> {
    let document = &mut bench.document;
    document.close_step();
    let clip = document.edit(|project| clip::from_text(text, project))?;
    let room = document.level().map(|level| level.cells()).unwrap_or_default();
    let start = |centre: i32, length: i32, room: i32| (centre - length / 2).min(room - length).max(0);
    let corner = Cell::new(
        start(centre.cell().column, clip.terrain.columns(), room.right),
        start(centre.cell().row, clip.terrain.rows(), room.bottom),
    );
    document.paste(&clip, corner);
    bench.tool = Tool::Select;
    Ok(())
}

pub fn save_stamp(bench: &mut Workbench, requests: &mut Requests) {
    if let Some(index) = bench.document.add_stamp() {
        bench.choose(Paint::Stamp(Arc::new(bench.document.pack().stamps[index].clone())));
        requests.notify("The stamp is in the palette, and in your brush");
    }
}

pub fn select_all(bench: &mut Workbench, of_selected_kinds: bool) {
    let Workbench { document, scope, .. } = bench;
    let Some(level) = document.level() else { return };
    let kinds: BTreeSet<_> = document.selection.entities(level).iter().map(|entity| entity.kind).collect();
    let entities = level
        .entities
        .iter()
        .filter(|entity| if of_selected_kinds { kinds.contains(&entity.kind) } else { scope.entities });
    let has_cells = !of_selected_kinds && (scope.terrain || scope.art);
    document.selection = Selection::of_runs(has_cells.then(|| level.cells()).as_slice(), *scope)
        .with_entities(entities.map(|entity| entity.id));
    bench.tool = Tool::Select;
}

pub fn flip(bench: &mut Workbench, horizontally: bool) {
    let Workbench { document, paint, .. } = bench;
    match paint {
        _ if !document.selection.is_empty() => document.flip_selection(horizontally),
        Paint::Ground(ground) => *ground = ground.mirrored(),
        Paint::Art(stack) => *stack = stack.flipped(horizontally),
        Paint::Stamp(stamp) => *stamp = Arc::new(clip::flipped(stamp, document.pack(), horizontally)),
        Paint::Entity(model) => {
            if let Some(field) = model.kind.field_shown_as(Handle::Mirror) {
                let flipped = Value::Flag(!document.pack().place(model).is_mirrored());
                model.props.insert(field, flipped);
            }
        }
    }
}

pub fn nudge(bench: &mut Workbench, navigation: &mut Navigation, across: i32, down: i32) {
    let document = &mut bench.document;
    if document.selection.is_empty() {
        return navigation.pan_by(egui::vec2(across as f32, down as f32) * -PAN_STEP);
    }
    let step = if document.selection.has_cells() { TILE } else { bench.snap.pixels() };
    document.move_selection(Point::new(across * step, down * step));
}

/// At the selected cells, or else at `pointer`.
pub fn splice(document: &mut Document, axis: Axis, pointer: Point, inserts: bool) -> Result<(), String> {
    let selection = &document.selection;
    let cells = if selection.has_cells() {
        selection.cell_bounds()
    } else {
        CellRect::spanning(pointer.cell(), pointer.cell())
    };
    let (at, count) = if axis == Axis::Columns { (cells.left, cells.columns()) } else { (cells.top, cells.rows()) };
    document.splice(axis, at, if inserts { count } else { -count })
}

pub fn go_by(document: &mut Document, places: isize) {
    let wanted = document.index().and_then(|index| document.pack().levels.get(index.checked_add_signed(places)?));
    if let Some(stem) = wanted.map(|slot| slot.stem.clone()) {
        document.go_to(&stem);
    }
}

pub fn move_level_by(document: &mut Document, places: isize) {
    if let Some(index) = document.index() {
        document.move_level(index, index.saturating_add_signed(places));
    }
}
