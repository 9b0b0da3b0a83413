//! Selecting by click and by box, and dragging what is selected.

use super::{Declaration, Gesture, Pointer, Sketch, Snap, Workbench, WorksWith};
use crate::document::Selection;
use foothold_shared::{Point, Rect, Size};
use std::mem;

pub const TOOL: Declaration = Declaration {
    label: "Select",
    help: "Selects and moves terrain, art and entities together.",
    hint: "Click an entity or drag a box; Shift adds. Drag the selection to move it, with Ctrl to copy",
    icon: "select",
    keys: "R",
    tiled_keys: Some("R or S"),
    works_with: WorksWith::Selection { moves_it: true },
    has_size: false,
    press,
};

struct BoxDrag {
    from: Point,
    area: Option<Rect>,
    /// The earlier selection, which the box adds to if Shift is held.
    kept: Selection,
}

struct Moving {
    from: Point,
    moved: Point,
    /// Ctrl was held: the first move leaves a copy behind.
    copies: bool,
}

fn press(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let hit = bench.entity_at(pointer.at).filter(|_| bench.scope.entities).map(|entity| entity.id);
    let selection = &mut bench.document.selection;
    match hit {
        _ if pointer.erases => *selection = Selection::default(),
        Some(id) if pointer.shift => selection.toggle(id),
        Some(id) if !selection.has(id) => *selection = Selection::of_entities([id]),
        None if pointer.shift || !selection.has_cell(pointer.cell()) => {
            let kept = if pointer.shift { selection.clone() } else { Selection::default() };
            return Some(Box::new(BoxDrag { from: pointer.at, area: None, kept }));
        }
        _ => {}
    }
    (!pointer.erases && !pointer.shift)
        .then(|| Box::new(Moving { from: pointer.at, moved: Point::default(), copies: pointer.command }) as _)
}

impl Gesture for BoxDrag {
    fn drag(&mut self, _: &mut Workbench, pointer: Pointer) {
        let apart = pointer.at - self.from;
        if self.area.is_some() || apart.x.abs().max(apart.y.abs()) > pointer.reach / 2 {
            self.area = Some(Rect::at(self.from, Size::new(1, 1)).union(Rect::at(pointer.at, Size::new(1, 1))));
        }
    }

    fn finish(&mut self, bench: &mut Workbench) {
        let document = &mut bench.document;
        let boxed = self
            .area
            .zip(document.level())
            .map(|(area, level)| Selection::of_box(document.pack(), level, area, bench.scope));
        document.selection = match boxed {
            Some(boxed) if self.kept.is_empty() => boxed,
            Some(boxed) => self.kept.joined(&boxed),
            None => self.kept.clone(),
        };
    }

    fn hint(&self) -> String {
        self.area
            .map_or("Drag a box".into(), |area| format!("{} × {} cells", area.cells().columns(), area.cells().rows()))
    }

    fn sketch(&self) -> Option<Sketch> {
        self.area.map(Sketch::Box)
    }
}

impl Gesture for Moving {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let snap = if bench.document.selection.has_cells() { Snap::Cell } else { bench.snap };
        let wanted = snap.round_offset(pointer.at - self.from);
        if wanted == self.moved {
            return;
        }
        if let Some((clip, corner)) = mem::take(&mut self.copies).then(|| bench.document.copy()).flatten() {
            bench.document.paste(&clip, corner);
        }
        bench.document.move_selection(wanted - mem::replace(&mut self.moved, wanted));
    }

    fn hint(&self) -> String {
        format!("Moved by {}, {} pixels", self.moved.x, self.moved.y)
    }
}
