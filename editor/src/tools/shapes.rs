//! Line, rectangle, ellipse and fill. A shape is really drawn at every move, over the level as it was at the press.

use super::paint::Effect;
use super::{Gesture, Pointer, Tool, Workbench};
use foothold_shared::{Cell, CellRect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Line,
    Rectangle,
    Ellipse,
}

struct Drawing {
    shape: Shape,
    effect: Effect,
    from: Cell,
    /// The far end, and whether it is only an outline.
    drawn: Option<(Cell, bool)>,
}

pub(super) fn begin(bench: &mut Workbench, shape: Shape, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    bench.document.selection = Default::default();
    Some(Box::new(Drawing { shape, effect: Effect::of(bench, pointer)?, from: pointer.cell(), drawn: None }))
}

pub(super) fn fill(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let (effect, level) = (Effect::of(bench, pointer)?, bench.document.level()?);
    // Art fills what looks alike on its own layer or, where that is bare, the terrain's shape.
    let layer =
        level.layers.get(bench.layer).filter(|layer| effect.is_art() && layer.cells.get(pointer.cell()).is_some());
    let region = layer.map_or_else(|| level.terrain.region(pointer.cell()), |layer| layer.cells.region(pointer.cell()));
    let selection = &bench.document.selection;
    let region = if selection.has_cell(pointer.cell()) { selection.runs() } else { region };
    effect.apply(bench, &region, pointer.cell());
    None
}

/// From one cell to the other, with no gaps.
pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = (i64::from(to.column - from.column), i64::from(to.row - from.row));
    let steps = across.abs().max(down.abs());
    let part = move |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps.max(1)) as i32;
    (0..=steps).map(move |step| from.offset(part(across, step), part(down, step)))
}

/// The cells under a brush of `size`.
pub(super) fn dab(centre: Cell, size: i32) -> CellRect {
    CellRect::sized(size, size).moved(centre.column - (size - 1) / 2, centre.row - (size - 1) / 2)
}

/// The row of the shape that fills `frame`, or an empty one outside it.
fn row_of(shape: Shape, frame: CellRect, row: i32) -> CellRect {
    let from_middle = (f64::from(row - frame.top) + 0.5) / f64::from(frame.rows()) * 2.0 - 1.0;
    let inset = if shape == Shape::Ellipse {
        (f64::from(frame.columns()) * (1.0 - (1.0 - from_middle * from_middle).max(0.0).sqrt()) / 2.0).round() as i32
    } else {
        0
    };
    let inset = inset.min((frame.columns() - 1) / 2);
    CellRect { left: frame.left + inset, top: row, right: frame.right - inset, bottom: row + 1 }.within(frame)
}

fn areas(shape: Shape, from: Cell, to: Cell, thickness: i32, is_outline: bool) -> Vec<CellRect> {
    if shape == Shape::Line {
        return line(from, to).map(|cell| dab(cell, thickness)).collect();
    }
    let frame = CellRect::spanning(from, to);
    if shape == Shape::Rectangle && !is_outline {
        return vec![frame];
    }
    let rows = (frame.top..frame.bottom).flat_map(|row| {
        let whole = row_of(shape, frame, row);
        let hole = [row - thickness, row + thickness].map(|near| CellRect {
            top: row,
            bottom: row + 1,
            ..row_of(shape, frame, near)
        });
        let is_cap = row - thickness < frame.top || row + thickness >= frame.bottom;
        match whole.grown(-thickness, 0).within(hole[0]).within(hole[1]) {
            hole if is_outline && !is_cap && hole.area() > 0 => {
                vec![CellRect { right: hole.left, ..whole }, CellRect { left: hole.right, ..whole }]
            }
            _ => vec![whole],
        }
    });
    rows.collect()
}

impl Gesture for Drawing {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let (across, down) = (pointer.cell().column - self.from.column, pointer.cell().row - self.from.row);
        let longest = across.abs().max(down.abs());
        let even = |length: i32| {
            if self.shape == Shape::Line && length.abs() * 2 < longest {
                0
            } else if length < 0 {
                -longest
            } else {
                longest
            }
        };
        let to = if pointer.shift && bench.tool != Tool::Brush {
            self.from.offset(even(across), even(down))
        } else {
            pointer.cell()
        };
        if self.drawn.replace((to, pointer.command)) != Some((to, pointer.command)) {
            bench.document.revert();
            self.effect.apply(bench, &areas(self.shape, self.from, to, bench.brush_size, pointer.command), self.from);
        }
    }

    fn hint(&self) -> String {
        let frame = CellRect::spanning(self.from, self.drawn.map_or(self.from, |(to, _)| to));
        format!("{} × {} cells", frame.columns(), frame.rows())
    }
}
