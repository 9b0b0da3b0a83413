//! Paints the box of a drag, or its outline.

use super::shapes::{self, Figure};
use super::{Declaration, WorksWith};
use foothold_shared::CellRect;

pub const TOOL: Declaration = Declaration {
    label: "Rectangle",
    help: "Paints a rectangle.",
    hint: "Drag a rectangle, or right-drag to erase one. Shift for a square, Ctrl for an outline",
    icon: "rectangle",
    keys: "P",
    tiled_keys: None,
    works_with: WorksWith::CellPaint,
    has_size: false,
    press: |bench, pointer| shapes::begin(bench, RECTANGLE, pointer),
};

const RECTANGLE: Figure = Figure {
    areas: |drag| if drag.is_outline { drag.rows(|_, _| 0) } else { vec![CellRect::spanning(drag.from, drag.to)] },
    straightened: shapes::squared,
};
