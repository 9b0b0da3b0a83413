//! Where each level lies on the world map, and where one that is dragged comes to rest.

use foothold_shared::atlas::Edge;
use foothold_shared::{Cell, CellRect, Pack};

/// Between the levels that are not on the map, in cells.
const GAP: i32 = 6;

#[derive(Debug, Default)]
pub struct Layout {
    /// For each place in the pack; `None` for a level that cannot be read.
    pub areas: Vec<Option<CellRect>>,
    /// Round the levels that are not on the map, which lie in rows below the rest.
    pub loose: Option<CellRect>,
}

impl Layout {
    pub fn of(pack: &Pack) -> Self {
        let placed =
            pack.readable_levels().filter_map(|level| level.on_map()).reduce(CellRect::union).unwrap_or_default();
        let loose_cells: u64 = pack
            .readable_levels()
            .filter(|level| level.place.is_none())
            .map(|level| level.cells().grown(GAP, GAP).area())
            .sum();
        let width = placed.columns().max((loose_cells * 2).isqrt() as i32);
        let (mut left, mut top) = (placed.left, placed.bottom + GAP * 3);
        let mut layout = Self::default();
        for slot in &pack.levels {
            let area = slot.level().map(|level| {
                level.on_map().unwrap_or_else(|| {
                    if let Some(loose) = layout.loose.filter(|_| left > placed.left + width) {
                        (left, top) = (placed.left, loose.bottom + GAP);
                    }
                    let area = level.cells().moved(left, top);
                    left = area.right + GAP;
                    layout.loose = Some(layout.loose.map_or(area, |loose| loose.union(area)));
                    area
                })
            });
            layout.areas.push(area);
        }
        layout
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, CellRect)> {
        self.areas.iter().enumerate().filter_map(|(index, area)| Some((index, (*area)?)))
    }

    pub fn area(&self, index: usize) -> Option<CellRect> {
        *self.areas.get(index)?
    }

    pub fn extent(&self) -> CellRect {
        self.iter().map(|(_, area)| area).reduce(CellRect::union).unwrap_or_default()
    }

    /// The level on top at `cell`. The current one is drawn over the rest.
    pub fn at(&self, cell: Cell, current: Option<usize>) -> Option<usize> {
        let covers = |index: &usize| self.area(*index).is_some_and(|area| area.contains(cell));
        current.filter(covers).or_else(|| self.iter().map(|(index, _)| index).rfind(covers))
    }

    fn others_near(&self, index: usize, area: CellRect, reach: i32) -> impl Iterator<Item = CellRect> {
        let near = area.grown(reach + 1, reach + 1);
        self.iter().filter(move |(other, area)| *other != index && area.within(near).area() > 0).map(|(_, area)| area)
    }

    /// `area`, moved by up to `reach` cells each way so that its edges meet or line up with those of the levels near it.
    pub fn snapped(&self, index: usize, area: CellRect, reach: i32) -> CellRect {
        let shift = |edges: fn(CellRect) -> [i32; 2]| {
            let lines = self.others_near(index, area, reach).flat_map(edges);
            nearest(lines.flat_map(|line| edges(area).map(|own| line - own)), reach)
        };
        area.moved(shift(|area| [area.left, area.right]), shift(|area| [area.top, area.bottom]))
    }

    /// `area` with `edge` moved to `line`, or to the edge of another level that is within `reach` of that.
    pub fn stretched(&self, index: usize, area: CellRect, edge: Edge, line: i32, reach: i32) -> CellRect {
        let moved = |line: i32| match edge {
            Edge::Left => CellRect { left: line.min(area.right - 1), ..area },
            Edge::Right => CellRect { right: line.max(area.left + 1), ..area },
            Edge::Top => CellRect { top: line.min(area.bottom - 1), ..area },
            Edge::Bottom => CellRect { bottom: line.max(area.top + 1), ..area },
        };
        let lines =
            |other: CellRect| if edge.is_side() { [other.left, other.right] } else { [other.top, other.bottom] };
        moved(
            line + nearest(
                self.others_near(index, moved(line), reach).flat_map(lines).map(|other| other - line),
                reach,
            ),
        )
    }

    pub fn overlaps(&self, index: usize, area: CellRect) -> bool {
        self.others_near(index, area, 0).any(|other| other.within(area).area() > 0)
    }
}

fn nearest(shifts: impl Iterator<Item = i32>, reach: i32) -> i32 {
    shifts.filter(|shift| shift.abs() <= reach).min_by_key(|shift| shift.abs()).unwrap_or(0)
}
