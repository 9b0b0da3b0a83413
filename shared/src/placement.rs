//! Finding room in a level for something to stand.

use crate::{Cell, Level, Point, Rect, Size, TILE, Terrain};

/// Whether a box overlaps a wall, or the solid half of a slope by more than standing on it does.
pub fn is_in_wall(level: &Level, area: Rect) -> bool {
    area.cells().within(level.cells()).iter().any(|cell| {
        let terrain = level.terrain_at(cell);
        terrain.is_wall() || terrain.is_slope() && area.bottom() > cell.rect().bottom()
    })
}

/// Whether something standing in `cell` has a floor under it and no hazard round it.
fn is_floor(level: &Level, cell: Cell) -> bool {
    let below = level.terrain_at(cell.offset(0, 1));
    matches!(level.terrain_at(cell), Terrain::Empty | Terrain::Ladder) && (below.is_wall() || below == Terrain::OneWay)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// The lowest floor of the outermost column on `side` that has one.
pub fn outermost_floor(level: &Level, side: Side) -> Option<Cell> {
    let (columns, rows) = (level.terrain.columns(), level.terrain.rows());
    (0..columns)
        .map(|step| if side == Side::Left { step } else { columns - 1 - step })
        .find_map(|column| (0..rows).rev().map(|row| Cell::new(column, row)).find(|cell| is_floor(level, *cell)))
}

/// The nearest place within eight cells of `feet` where a box of `size` is inside the level and clear of walls.
pub fn nearest_room(level: &Level, feet: Point, size: Size) -> Option<Point> {
    let origin = feet.standing_cell();
    let nearby = origin.rect().grown(8 * TILE).cells().within(level.cells());
    let free = nearby.iter().filter(|cell| !is_in_wall(level, Rect::standing(cell.feet(), size)));
    free.min_by_key(|cell| (cell.column - origin.column).pow(2) + (cell.row - origin.row).pow(2)).map(Cell::feet)
}
