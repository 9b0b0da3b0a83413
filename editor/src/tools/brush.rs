//! Paints wherever the pointer goes.

use super::paint::{Effect, place_all};
use super::shapes::{Drawing, Figure};
use super::{Declaration, Gesture, Paint, Pointer, Workbench, WorksWith, handles, line, shapes};
use crate::document::Selection;
use foothold_shared::field::Handle;
use foothold_shared::{Cell, Entity, Field, Point, Shape, TILE};

pub const TOOL: Declaration = Declaration {
    label: "Brush",
    help: "Paints what is chosen in the palette. With art, Ctrl stacks it on what is there.",
    hint: "Drag to paint, right-drag to erase, Shift for a line, Alt to pick",
    icon: "brush",
    keys: "B",
    tiled_keys: None,
    works_with: WorksWith::AnyPaint,
    has_size: true,
    press,
};

struct Stroke {
    effect: Effect,
    first: Cell,
    last: Option<Cell>,
}

/// Entities placed one after another as the pointer moves, each clear of the one before.
struct Placing {
    model: Entity,
    last: Point,
}

fn press(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    if !pointer.shift {
        return stroke(bench, pointer);
    }
    // Shift is already held to ask for a line, so it must not also straighten that line.
    let effect = Effect::of_stroke(bench, pointer)?;
    Some(Drawing::begin(bench, Figure { straightened: |across, down| (across, down), ..line::LINE }, effect, pointer))
}

pub(super) fn stroke(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let effect = Effect::of_stroke(bench, pointer)?;
    bench.document.selection = Selection::default();
    let Effect::Put(Paint::Entity(model)) = effect else {
        return Some(Box::new(Stroke { effect, first: pointer.cell(), last: None }));
    };
    let snap = bench.snap;
    let is_inside = bench.document.level()?.bounds().contains(pointer.at);
    let id = bench.document.edit_level(|level, pack| {
        place_all(level, pack, &model, is_inside.then(|| snap.place(pack.place(&model), pointer.at)).into_iter())
    })?;
    // One that is likely to be adjusted next is selected, which shows its handles and fields.
    let is_adjustable = |field: &Field| {
        !matches!(field.handle, Handle::None | Handle::Mirror | Handle::Tint | Handle::Pose)
            || matches!(field.shape, Shape::Path { .. } | Shape::Text { .. } | Shape::Links { .. })
    };
    if model.kind.fields().any(is_adjustable) {
        bench.document.selection = Selection::of_entities(id);
    }
    id.and_then(|id| handles::shape_new(bench, id, pointer))
        .or_else(|| Some(Box::new(Placing { model, last: pointer.at })))
}

impl Gesture for Stroke {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let cell = pointer.cell();
        if let Some(from) = self.last.replace(cell).map_or(Some(cell), |last| (last != cell).then_some(last)) {
            let is_stamp = matches!(self.effect, Effect::Put(Paint::Stamp(_)));
            let dabs = shapes::line(from, cell)
                .skip(usize::from(from != cell))
                .map(|cell| shapes::dab(cell, if is_stamp { 1 } else { bench.brush_size }));
            self.effect.apply(bench, &dabs.collect::<Vec<_>>(), self.first);
        }
    }

    fn hint(&self) -> String {
        if matches!(self.effect, Effect::Put(_) | Effect::Pile(_)) { "Painting" } else { "Erasing" }.into()
    }
}

impl Gesture for Placing {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let snap = bench.snap;
        let Some(bounds) = bench.document.level().map(|level| level.bounds()) else { return };
        let pack = bench.document.pack().without_levels();
        let placed = pack.place(&self.model);
        let from = self.last;
        let mut places = Vec::new();
        for step in shapes::line(Cell::new(from.x, from.y), Cell::new(pointer.at.x, pointer.at.y))
            .map(|pixel| Point::new(pixel.column, pixel.row))
        {
            let apart = snap.place(placed, step) - snap.place(placed, self.last);
            let size = placed.size();
            let spacing = |side: i32| if self.model.kind.is_unique() { 1 } else { side.max(TILE) };
            if bounds.contains(step) && (apart.x.abs() >= spacing(size.width) || apart.y.abs() >= spacing(size.height))
            {
                self.last = step;
                places.push(snap.place(placed, step));
            }
        }
        if !places.is_empty() {
            bench.document.edit_level(|level, pack| place_all(level, pack, &self.model, places.into_iter()));
        }
    }

    fn hint(&self) -> String {
        if self.model.kind.is_unique() { "Drag to move it" } else { "Drag to place more" }.into()
    }
}
