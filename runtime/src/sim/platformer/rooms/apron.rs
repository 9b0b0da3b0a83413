//! The terrain just outside a room, as far as the hero's body can reach while his feet are inside.

use foothold_shared::atlas::{Edge, Room};
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Cell, CellRect, Level, Pack, Settings, TILE, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Apron {
    /// The room with its apron.
    pub extent: CellRect,
    /// Those that are not empty.
    pub cells: Vec<(Cell, Terrain)>,
}

/// Another room of the world, and the cells that it covers, counted from this one's corner.
pub type Neighbour<'a> = (&'a Room, CellRect);

impl Apron {
    pub fn none(level: &Level) -> Self {
        Self { extent: level.cells(), cells: Vec::new() }
    }

    /// How far an apron reaches under these rules.
    pub fn extent(level: &Level, set: Settings) -> CellRect {
        let cells = |pixels: i32| (pixels + TILE - 1) / TILE;
        // A slope lifts him by as much as he moves sideways in one tick.
        let stride = set.get(&rules::WALK_SPEED).max(set.get(&rules::SPRINT_SPEED)).whole() / 60 + 1;
        level
            .cells()
            .grown(cells(set.get(&rules::BODY_WIDTH) / 2) + 1, cells(set.get(&rules::BODY_HEIGHT)) + stride + 1)
    }

    /// Also returns which of `near` show in it.
    pub fn new<'a>(pack: &Pack, room: &Room, extent: CellRect, near: &[Neighbour<'a>]) -> (Self, Vec<Neighbour<'a>>) {
        let own = room.level.cells();
        let joins = |edge: Edge, cell: Cell| {
            room.joins().any(|(_, border)| border.edge == edge && border.lines.contains(&edge.line_of(cell)))
        };
        // Beyond an edge that joins nothing there is nothing, whatever lies there on the map.
        let is_seen = |cell: Cell| match ((0..own.right).contains(&cell.column), (0..own.bottom).contains(&cell.row)) {
            (true, true) => false,
            (true, false) => joins(if cell.row < 0 { Edge::Top } else { Edge::Bottom }, cell),
            (false, true) => joins(if cell.column < 0 { Edge::Left } else { Edge::Right }, cell),
            (false, false) => true,
        };
        let mut cells = Vec::new();
        let mut seen = Vec::new();
        for &(other, area) in near {
            let mut shown = area.within(extent).iter().filter(|cell| is_seen(*cell)).peekable();
            seen.extend(shown.peek().map(|_| (other, area)));
            let terrain = shown.map(|cell| (cell, other.level.terrain_at(cell.offset(-area.left, -area.top))));
            cells.extend(terrain.filter(|(_, terrain)| *terrain != Terrain::Empty));
        }
        for (other, area) in seen.iter().copied().chain([(room, own)]) {
            if pack.rules_of(&other.level).get(&rules::CLOSED_TOP) {
                let is_sky = |cell: &Cell| {
                    let is_covered = other.joins().any(|(_, border)| {
                        border.edge == Edge::Top && border.lines.contains(&(cell.column - area.left))
                    });
                    !is_covered && (other.index == room.index || is_seen(*cell))
                };
                let lid = CellRect { top: extent.top, bottom: area.top, ..area }.within(extent);
                // It reaches up only as far as the next room.
                let above: Vec<_> =
                    near.iter().map(|(_, area)| *area).chain([own]).filter(|other| other.bottom <= area.top).collect();
                let is_under_all = |cell: &Cell| {
                    above
                        .iter()
                        .all(|other| cell.row >= other.bottom || !(other.left..other.right).contains(&cell.column))
                };
                cells.extend(lid.iter().filter(is_sky).filter(is_under_all).map(|cell| (cell, Terrain::Solid)));
            }
        }
        (Self { extent, cells }, seen)
    }
}
