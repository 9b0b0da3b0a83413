//! Paints from where a drag begins to where it ends.

use super::shapes::{self, Figure};
use super::{Declaration, WorksWith};

pub const TOOL: Declaration = Declaration {
    label: "Line",
    help: "Paints a straight line.",
    hint: "Drag a line, or right-drag to erase one. Shift keeps it level, upright or diagonal",
    icon: "line",
    keys: "L",
    tiled_keys: None,
    works_with: WorksWith::AnyPaint,
    has_size: true,
    press: |bench, pointer| shapes::begin(bench, LINE, pointer),
};

pub(super) const LINE: Figure = Figure {
    areas: |drag| shapes::line(drag.from, drag.to).map(|cell| shapes::dab(cell, drag.thickness)).collect(),
    straightened,
};

/// The nearest of level, upright and diagonal.
fn straightened(across: i32, down: i32) -> (i32, i32) {
    let (diagonal_across, diagonal_down) = shapes::squared(across, down);
    let nearest = |length: i32, diagonal: i32| if length.abs() * 2 < diagonal.abs() { 0 } else { diagonal };
    (nearest(across, diagonal_across), nearest(down, diagonal_down))
}
