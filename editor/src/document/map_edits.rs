//! Edits on the pack's map: placing levels, and adding rooms beside them.

use super::Document;
use foothold_shared::atlas::Edge;
use foothold_shared::level::Axis;
use foothold_shared::{Cell, CellRect, Ground, Level, Stem, Terrain, ids, limits};

/// Of a doorway that is cut for a new room, in cells.
const DOORWAY: i32 = 3;
/// Between a level that is put on the map and those that are there.
const GAP: i32 = 8;

impl Document {
    /// With `None`, takes the level off the map.
    pub fn place_level(&mut self, stem: &Stem, place: Option<Cell>) {
        let within = |line: i32| line.clamp(-limits::PLACE, limits::PLACE);
        let place = place.map(|place| Cell::new(within(place.column), within(place.row)));
        self.edit(|project| project.pack.level_mut(stem).map(|level| level.place = place));
    }

    /// Gives the current level the size of `area`, growing or shrinking it at the edges that differ from `from`.
    pub fn reshape(&mut self, from: CellRect, to: CellRect) -> Result<(), String> {
        self.resize(Axis::Columns, to.columns(), to.left != from.left)?;
        self.resize(Axis::Rows, to.rows(), to.top != from.top)
    }

    /// Adds a room of the same size beyond `edge` of the current level, joined to it, and goes there.
    pub fn add_room(&mut self, edge: Edge) -> Result<Stem, String> {
        let level = self.level().ok_or("a level that cannot be read cannot have a room beside it")?.clone();
        let others =
            || self.pack().readable_levels().filter(|other| other.id != level.id).filter_map(|other| other.on_map());
        let apart = |all: CellRect| Cell::new(all.left, all.bottom + level.terrain.rows() + GAP);
        let place = level.place.unwrap_or_else(|| others().reduce(CellRect::union).map(apart).unwrap_or_default());
        let (columns, rows) = (level.terrain.columns(), level.terrain.rows());
        let step = edge.beyond(Cell::default());
        let area = level.cells().moved(place.column + step.column * columns, place.row + step.row * rows);
        if others().any(|other| other.within(area).area() > 0) {
            return Err("another level is in the way; move it on the map first".into());
        }
        limits::check_levels(self.pack().levels.len() + 1)?;
        let name = ids::unique("Room", " ", |name| self.pack().levels.iter().any(|slot| slot.name() == name));
        let room = self.edit_level(|level, _| {
            level.place = Some(place);
            cut_doorway(level, edge);
            Level { name, place: Some(area.corner()), ..room_beside(level, edge) }
        });
        self.insert_level(room.ok_or("there is no level")?)
    }
}

fn along(level: &Level, edge: Edge) -> CellRect {
    edge.cells(level.cells(), 0..if edge.is_side() { level.terrain.rows() } else { level.terrain.columns() })
}

/// Opens `edge` if it is walled all along: a side at the lowest floor beside it, and the top or bottom with a ladder.
fn cut_doorway(level: &mut Level, edge: Edge) {
    let is_wall = |cell| level.terrain_at(cell).is_lasting();
    if !along(level, edge).iter().all(is_wall) {
        return;
    }
    let inwards = |cell: Cell| std::iter::successors(Some(cell), |cell| Some(edge.opposite().beyond(*cell)));
    let cells: Vec<_> = along(level, edge).iter().collect();
    let depth = |cell: &Cell| inwards(*cell).take_while(|cell| is_wall(*cell)).count();
    // A hole goes near the middle, but not under anything.
    let cost = |cell: &&Cell| {
        let near = level
            .entities
            .iter()
            .filter(|entity| (entity.at.standing_cell().column - cell.column).abs() <= DOORWAY / 2 + 1);
        (depth(cell) as i32 >= level.terrain.rows(), near.count(), (cell.column - level.terrain.columns() / 2).abs())
    };
    let outer =
        if edge.is_side() { cells.iter().rev().min_by_key(|cell| depth(cell)) } else { cells.iter().min_by_key(cost) };
    let Some((outer, inner)) = outer.and_then(|outer| Some((*outer, inwards(*outer).take(depth(outer)).last()?)))
    else {
        return;
    };
    let hole = match edge.is_side() {
        true => CellRect::spanning(outer, inner.offset(0, 1 - DOORWAY)),
        false => CellRect::spanning(outer.offset(-DOORWAY / 2, 0), inner.offset(DOORWAY / 2, 0)),
    };
    level.terrain.fill(hole, &Ground::EMPTY);
    if !edge.is_side() {
        level.terrain.fill(CellRect::spanning(outer, inner), &Terrain::Ladder.ground());
    }
}

/// An empty room that meets `edge` of `level` cell for cell. It is walled in if `level` has a ceiling.
fn room_beside(level: &Level, edge: Edge) -> Level {
    let all = level.cells();
    let mut room = Level { rules: level.rules.clone(), ..Level::new("", all.columns(), all.rows()) };
    let ground = level.terrain.filled().map(|(_, ground)| *ground).find(|ground| ground.terrain() == Terrain::Solid);
    let ground = ground.unwrap_or(Terrain::Solid.ground());
    let is_wall = |cell| level.terrain_at(cell).is_lasting();
    let ceiling = along(level, Edge::Top).iter().filter(|cell| is_wall(*cell)).count() as i32;
    if ceiling * 2 > all.columns() || edge == Edge::Bottom {
        for cell in all.rim() {
            room.terrain.set(cell, ground);
        }
    }
    if edge.is_side() {
        let lowest_gap = along(level, edge).iter().filter(|cell| !is_wall(*cell)).last();
        room.terrain.fill(CellRect { top: lowest_gap.map_or(all.bottom, |gap| gap.row + 1), ..all }, &ground);
    }
    for (own, facing) in along(level, edge).iter().zip(along(&room, edge.opposite()).iter()) {
        let is_kept = is_wall(own) || level.terrain_at(own) == Terrain::Ladder;
        room.terrain.set(facing, if is_kept { *level.terrain.get(own) } else { Ground::EMPTY });
    }
    // A room below needs a way back up.
    if edge == Edge::Bottom {
        let gaps =
            || along(level, edge).iter().filter(|cell| !is_wall(*cell) && (1..all.right - 1).contains(&cell.column));
        if let Some(gap) = gaps().find(|cell| level.terrain_at(*cell) == Terrain::Ladder).or(gaps().next()) {
            room.terrain.fill(
                CellRect::spanning(Cell::new(gap.column, 0), Cell::new(gap.column, all.bottom - 2)),
                &Terrain::Ladder.ground(),
            );
        }
    }
    room
}
