//! Selects all that is like what is clicked.

use super::{Declaration, Gesture, Pointer, Workbench, WorksWith};
use crate::document::{Scope, Selection};
use foothold_shared::Ground;

pub const TOOL: Declaration = Declaration {
    label: "Wand",
    help: "Selects connected cells, or all entities of a kind.",
    hint: "Click to select connected cells, or all entities of a kind; Shift adds",
    icon: "wand",
    keys: "W",
    tiled_keys: None,
    works_with: WorksWith::Selection { moves_it: false },
    has_size: false,
    press,
};

fn press(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let level = bench.document.level()?;
    let cell = pointer.cell();
    let scope = bench.scope;
    let art = level
        .layers
        .iter()
        .rev()
        .find(|layer| scope.art && !layer.hidden && !layer.locked && layer.cells.get(cell).is_some());
    let found = match (bench.entity_at(pointer.at).filter(|_| scope.entities), art) {
        (Some(hit), _) => Selection::of_entities(
            level.entities.of_kind(hit.kind).filter(|entity| entity.variant == hit.variant).map(|entity| entity.id),
        ),
        (None, Some(layer)) if !scope.terrain || *level.terrain.get(cell) == Ground::EMPTY => {
            Selection::of_runs(&layer.cells.region(cell), Scope { terrain: false, ..scope })
        }
        (None, _) => Selection::of_runs(&level.terrain.region(cell), scope),
    };
    bench.document.selection = if pointer.shift { bench.document.selection.joined(&found) } else { found };
    None
}
