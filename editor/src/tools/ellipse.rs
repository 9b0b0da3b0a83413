//! Paints the ellipse in the box of a drag, or its outline.

use super::shapes::{self, Figure};
use super::{Declaration, WorksWith};
use foothold_shared::CellRect;

pub const TOOL: Declaration = Declaration {
    label: "Ellipse",
    help: "Paints an ellipse.",
    hint: "Drag an ellipse, or right-drag to erase one. Shift for a circle, Ctrl for an outline",
    icon: "ellipse",
    keys: "O",
    tiled_keys: Some("C"),
    works_with: WorksWith::CellPaint,
    has_size: false,
    press: |bench, pointer| shapes::begin(bench, ELLIPSE, pointer),
};

const ELLIPSE: Figure = Figure { areas: |drag| drag.rows(inset), straightened: shapes::squared };

fn inset(frame: CellRect, row: i32) -> i32 {
    let from_middle = (f64::from(row - frame.top) + 0.5) / f64::from(frame.rows()) * 2.0 - 1.0;
    (f64::from(frame.columns()) * (1.0 - (1.0 - from_middle * from_middle).max(0.0).sqrt()) / 2.0).round() as i32
}
