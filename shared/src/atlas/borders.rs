//! Where placed levels meet on the pack's map.

use crate::{Cell, CellRect, Level};
use std::ops::Range;

/// One of a level's four edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    pub const fn is_side(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The cell next to `cell`, towards this edge.
    pub const fn beyond(self, cell: Cell) -> Cell {
        cell.sides()[self as usize]
    }

    /// The row of `cell` for a side, and otherwise its column.
    pub const fn line_of(self, cell: Cell) -> i32 {
        if self.is_side() { cell.row } else { cell.column }
    }

    /// The cells of `room` that lie along this edge, in the given rows or columns.
    pub fn cells(self, room: CellRect, lines: Range<i32>) -> CellRect {
        match self {
            Self::Left => CellRect { right: room.left + 1, top: lines.start, bottom: lines.end, ..room },
            Self::Right => CellRect { left: room.right - 1, top: lines.start, bottom: lines.end, ..room },
            Self::Top => CellRect { bottom: room.top + 1, left: lines.start, right: lines.end, ..room },
            Self::Bottom => CellRect { top: room.bottom - 1, left: lines.start, right: lines.end, ..room },
        }
    }
}

/// The stretch of a level's edge that another level lies against. Lines are the first level's rows or columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Border {
    pub edge: Edge,
    pub lines: Range<i32>,
    /// Where the other level's top left cell is, counted from this one's.
    pub offset: Cell,
    /// The stretches that are open on both sides. With none, the border joins nothing.
    pub openings: Vec<Range<i32>>,
    /// The stretches that are open on this side, and walled all along on the other.
    pub blind: Vec<Range<i32>>,
}

impl Border {
    /// `None` unless both are placed, and touch along more than a corner.
    pub fn between(own: &Level, other: &Level) -> Option<Self> {
        let place = own.place?;
        let room = own.cells();
        let beside = other.on_map()?.moved(-place.column, -place.row);
        let rows = beside.top.max(0)..beside.bottom.min(room.bottom);
        let columns = beside.left.max(0)..beside.right.min(room.right);
        let (edge, lines) = match () {
            _ if beside.right == 0 => (Edge::Left, rows),
            _ if beside.left == room.right => (Edge::Right, rows),
            _ if beside.bottom == 0 => (Edge::Top, columns),
            _ if beside.top == room.bottom => (Edge::Bottom, columns),
            _ => return None,
        };
        let offset = beside.corner();
        let (mut openings, mut blind) = (Vec::new(), Vec::new());
        let cells = edge.cells(room, lines.clone());
        for gap in runs(cells.iter().map(|cell| (edge.line_of(cell), is_open(own, cell)))) {
            let is_through = |cell| is_open(other, edge.beyond(cell).offset(-offset.column, -offset.row));
            let through = runs(edge.cells(room, gap.clone()).iter().map(|cell| (edge.line_of(cell), is_through(cell))));
            blind.extend(through.is_empty().then_some(gap));
            openings.extend(through);
        }
        (!lines.is_empty()).then_some(Self { edge, lines, offset, openings, blind })
    }

    pub fn joins(&self) -> bool {
        !self.openings.is_empty()
    }
}

/// Breakable ground counts as open, as it may become so.
fn is_open(level: &Level, cell: Cell) -> bool {
    !level.terrain_at(cell).is_lasting()
}

/// The stretches of consecutive lines that are wanted.
fn runs(lines: impl Iterator<Item = (i32, bool)>) -> Vec<Range<i32>> {
    let mut runs: Vec<Range<i32>> = Vec::new();
    for (line, _) in lines.filter(|(_, is_wanted)| *is_wanted) {
        match runs.last_mut() {
            Some(last) if last.end == line => last.end += 1,
            _ => runs.push(line..line + 1),
        }
    }
    runs
}

/// Each pair of `areas` that overlap or are at most `gap` cells apart, by their places in the list.
pub(super) fn near_pairs(areas: &[(usize, CellRect)], gap: i32) -> Vec<(usize, usize)> {
    let mut areas = areas.to_vec();
    areas.sort_by_key(|(_, area)| area.left);
    let mut pairs = Vec::new();
    for (position, (one, area)) in areas.iter().enumerate() {
        let in_reach = areas[position + 1..].iter().take_while(|(_, other)| other.left <= area.right + gap);
        let near = in_reach.filter(|(_, other)| other.top <= area.bottom + gap && area.top <= other.bottom + gap);
        pairs.extend(near.map(|(other, _)| (*one.min(other), *one.max(other))));
    }
    pairs.sort_unstable();
    pairs
}
