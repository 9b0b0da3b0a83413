//! Paints all that is connected to a cell.

use super::paint::Effect;
use super::{Declaration, Gesture, Pointer, Workbench, WorksWith};

pub const TOOL: Declaration = Declaration {
    label: "Fill",
    help: "Fills a connected area, or the selection.",
    hint: "Click to fill a connected area, or right-click to erase it",
    icon: "fill",
    keys: "F",
    tiled_keys: None,
    works_with: WorksWith::CellPaint,
    has_size: false,
    press: fill,
};

fn fill(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let effect = Effect::of(bench, pointer)?;
    let level = bench.document.level()?;
    // Art fills what looks alike on its own layer or, where that is bare, the terrain's shape.
    let layer =
        level.layers.get(bench.layer).filter(|layer| effect.is_art() && layer.cells.get(pointer.cell()).is_some());
    let region = layer.map_or_else(|| level.terrain.region(pointer.cell()), |layer| layer.cells.region(pointer.cell()));
    let selection = &bench.document.selection;
    let region = if selection.has_cell(pointer.cell()) { selection.runs() } else { region };
    effect.apply(bench, &region, pointer.cell());
    None
}
