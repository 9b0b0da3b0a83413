//! Where the hero may leave a room by an edge. He crosses with his feet, so until then half of him may stand out of it.

use crate::sim::{Area, Fx, Vec2};
use foothold_shared::atlas::{Border, Edge, Room};
use foothold_shared::{Cell, CellRect, LevelId};

/// Those that join another room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Borders {
    room: CellRect,
    joins: Vec<(LevelId, Border)>,
}

/// One opening in an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub edge: Edge,
    /// This room's cells along it.
    pub cells: CellRect,
    pub leads_to: LevelId,
    /// Where that room's top left cell is.
    pub offset: Cell,
}

impl Gate {
    /// The other room's cell that lies across the gate from this room's `cell`.
    pub fn across(self, cell: Cell) -> Cell {
        self.edge.beyond(cell).offset(-self.offset.column, -self.offset.row)
    }
}

impl Borders {
    pub(super) fn of(room: &Room) -> Self {
        let joins = room.joins().map(|(other, border)| (*other, Border { blind: Vec::new(), ..border.clone() }));
        Self { room: room.level.cells(), joins: joins.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.joins.is_empty()
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.joins.iter().any(|(_, border)| border.edge == edge)
    }

    pub fn gates(&self) -> impl Iterator<Item = Gate> {
        self.joins.iter().flat_map(|(other, border)| {
            border.openings.iter().map(|lines| Gate {
                edge: border.edge,
                cells: border.edge.cells(self.room, lines.clone()),
                leads_to: *other,
                offset: border.offset,
            })
        })
    }

    /// The room beyond `edge` at this row or column, and where its top left cell is.
    pub fn beyond(&self, edge: Edge, line: i32) -> Option<(LevelId, Cell)> {
        let (other, border) =
            self.joins.iter().find(|(_, border)| border.edge == edge && border.lines.contains(&line))?;
        Some((*other, border.offset))
    }

    fn column_of(&self, feet: Vec2) -> i32 {
        feet.x.line().clamp(0, self.room.right - 1)
    }

    /// The top or bottom edge, if `feet` are past it.
    fn passed(&self, feet: Vec2) -> Option<Edge> {
        match feet.standing_cell().row {
            ..0 => Some(Edge::Top),
            row => (row >= self.room.bottom).then_some(Edge::Bottom),
        }
    }

    /// The edge that `feet` have crossed into another room, with what [`Self::beyond`] gives there.
    pub fn crossed(&self, feet: Vec2) -> Option<(Edge, LevelId, Cell)> {
        let cell = feet.standing_cell();
        let (edge, line) = match self.passed(feet) {
            Some(edge) => (edge, self.column_of(feet)),
            None if cell.column < 0 => (Edge::Left, cell.row),
            None if cell.column >= self.room.right => (Edge::Right, cell.row),
            None => return None,
        };
        self.beyond(edge, line).map(|(room, offset)| (edge, room, offset))
    }

    /// How far left and right the sides of his box may go, in a room that is `width` wide.
    pub fn limits(&self, area: Area, width: Fx) -> (Fx, Fx) {
        let feet = area.feet();
        let half = area.size().x / 2;
        let Some(edge) = self.passed(feet) else {
            let is_open = |edge| self.beyond(edge, feet.standing_cell().row).is_some();
            let left = if is_open(Edge::Left) { -half - Fx::HAIR } else { Fx::ZERO };
            return (left, if is_open(Edge::Right) { width + half } else { width });
        };
        // From the sky or a pit he cannot come into the room above or below by its side.
        let (mut left, mut right) = (Fx::ZERO, width);
        for (_, border) in self.joins.iter().filter(|(_, border)| border.edge == edge) {
            let (start, end) = (Fx::TILE * border.lines.start, Fx::TILE * border.lines.end);
            if end <= feet.x {
                left = left.max(end - half);
            } else if feet.x < start {
                right = right.min(start - Fx::HAIR + half);
            }
        }
        (left, right)
    }

    /// As much of a move sideways as just takes `feet` across. He so begins each room at its very edge.
    pub fn up_to_threshold(&self, feet: Vec2, by: Fx) -> Fx {
        let is_open = |edge| self.beyond(edge, feet.standing_cell().row).is_some();
        let width = Fx::TILE * self.room.right;
        match feet.x + by {
            to if to < Fx::ZERO && is_open(Edge::Left) => by.max((-Fx::HAIR - feet.x).min(Fx::ZERO)),
            to if to > width && is_open(Edge::Right) => by.min((width - feet.x).max(Fx::ZERO)),
            _ => by,
        }
    }

    /// As much of a move down, or up, as takes `feet` no deeper into another room than its first row.
    pub fn up_to_first_row(&self, feet: Vec2, by: Fx) -> Fx {
        let is_open = |edge| self.beyond(edge, self.column_of(feet)).is_some();
        let (highest, lowest) = (Fx::HAIR - Fx::TILE, Fx::TILE * (self.room.bottom + 1));
        match feet.y + by {
            to if to < highest && is_open(Edge::Top) => by.max((highest - feet.y).min(Fx::ZERO)),
            to if to > lowest && is_open(Edge::Bottom) => by.min((lowest - feet.y).max(Fx::ZERO)),
            _ => by,
        }
    }
}
