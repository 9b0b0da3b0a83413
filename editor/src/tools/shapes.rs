//! What the tools that drag out a figure share. It is really drawn at every move, over the level as it was at the press.

use super::paint::Effect;
use super::{Gesture, Pointer, Workbench};
use foothold_shared::{Cell, CellRect};

#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub areas: fn(Drag) -> Vec<CellRect>,
    /// What Shift makes of a drag of so many columns and rows.
    pub straightened: fn(i32, i32) -> (i32, i32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Drag {
    pub from: Cell,
    pub to: Cell,
    pub thickness: i32,
    pub is_outline: bool,
}

pub(super) struct Drawing {
    figure: Figure,
    effect: Effect,
    from: Cell,
    drawn: Option<Drag>,
}

pub(super) fn begin(bench: &mut Workbench, figure: Figure, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let effect = Effect::of(bench, pointer)?;
    Some(Drawing::begin(bench, figure, effect, pointer))
}

impl Drawing {
    pub fn begin(bench: &mut Workbench, figure: Figure, effect: Effect, pointer: Pointer) -> Box<dyn Gesture> {
        bench.document.selection = Default::default();
        Box::new(Self { figure, effect, from: pointer.cell(), drawn: None })
    }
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

/// Both sides as long as the longer.
pub(super) fn squared(across: i32, down: i32) -> (i32, i32) {
    let longest = across.abs().max(down.abs());
    let stretched = |length: i32| if length < 0 { -longest } else { longest };
    (stretched(across), stretched(down))
}

impl Drag {
    /// The figure, or its outline, whose rows stop `inset` cells short of each side of the drag's box.
    pub fn rows(self, inset: fn(CellRect, i32) -> i32) -> Vec<CellRect> {
        let Self { thickness, is_outline, .. } = self;
        let frame = CellRect::spanning(self.from, self.to);
        let row_at = |row: i32| {
            let inset = inset(frame, row).min((frame.columns() - 1) / 2);
            CellRect { left: frame.left + inset, top: row, right: frame.right - inset, bottom: row + 1 }.within(frame)
        };
        let mut areas = Vec::new();
        for row in frame.top..frame.bottom {
            let whole = row_at(row);
            let [above, below] =
                [row - thickness, row + thickness].map(|near| CellRect { top: row, bottom: row + 1, ..row_at(near) });
            let hole = whole.grown(-thickness, 0).within(above).within(below);
            let is_cap = row - thickness < frame.top || row + thickness >= frame.bottom;
            if is_outline && !is_cap && hole.area() > 0 {
                areas.extend([CellRect { right: hole.left, ..whole }, CellRect { left: hole.right, ..whole }]);
            } else {
                areas.push(whole);
            }
        }
        areas
    }
}

impl Gesture for Drawing {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let mut to = pointer.cell();
        if pointer.shift {
            let (across, down) = (self.figure.straightened)(to.column - self.from.column, to.row - self.from.row);
            to = self.from.offset(across, down);
        }
        let drag = Drag { from: self.from, to, thickness: bench.brush_size, is_outline: pointer.command };
        if self.drawn.replace(drag) != Some(drag) {
            bench.document.revert();
            self.effect.apply(bench, &(self.figure.areas)(drag), self.from);
        }
    }

    fn hint(&self) -> String {
        let frame = CellRect::spanning(self.from, self.drawn.map_or(self.from, |drag| drag.to));
        format!("{} × {} cells", frame.columns(), frame.rows())
    }
}
