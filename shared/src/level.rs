//! One level, and the changes of shape that must keep its terrain, art and entities together.

use crate::grid::Content;
use crate::layer::Layer;
use crate::{
    Cell, CellRect, Entities, Grid, Ground, LevelId, Point, Props, Rect, Size, TILE, Terrain, Value, Variant, limits,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub id: LevelId,
    pub name: String,
    /// Where its top left cell lies on the pack's map.
    pub place: Option<Cell>,
    /// What it sets differently from its pack.
    pub rules: Props,
    pub terrain: Grid<Ground>,
    /// Pixels cut from the last column and row, each under 16, where the level's edges are off the grid.
    pub trim: Point,
    /// Each the size of the terrain, farthest first.
    pub layers: Vec<Layer>,
    pub entities: Entities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Columns,
    Rows,
}

impl Level {
    pub fn new(name: impl Into<String>, columns: i32, rows: i32) -> Self {
        Self {
            id: LevelId::random(),
            name: name.into(),
            place: None,
            rules: Props::default(),
            terrain: Grid::new(columns, rows),
            trim: Point::default(),
            layers: Vec::new(),
            entities: Entities::default(),
        }
    }

    pub fn cells(&self) -> CellRect {
        self.terrain.bounds()
    }

    /// The cells of the pack's map that it covers, if it is placed.
    pub fn on_map(&self) -> Option<CellRect> {
        self.place.map(|place| self.cells().moved(place.column, place.row))
    }

    /// The memory that its terrain and art layers take.
    pub fn cell_bytes(&self) -> u64 {
        self.terrain.bytes() + self.layers.iter().map(|layer| layer.cells.bytes()).sum::<u64>()
    }

    pub fn size(&self) -> Size {
        Size::new(self.terrain.columns() * TILE - self.trim.x, self.terrain.rows() * TILE - self.trim.y)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Point::default(), self.size())
    }

    pub fn terrain_at(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell).terrain()
    }

    /// Whether the terrain in `cell` can be met: it is not a wall with walls, or the level's edges, on all four sides.
    pub fn is_exposed(&self, cell: Cell) -> bool {
        let is_open = |side: Cell| self.cells().contains(side) && !self.terrain_at(side).is_wall();
        !self.terrain_at(cell).is_wall() || cell.sides().into_iter().any(is_open)
    }

    /// Inserts `count` columns or rows before `at`, or, if `count` is negative, deletes that many from `at` on.
    /// Terrain that runs across the place goes on through the new cells, as does ground that meets the level's edge.
    /// Entities and the points of their paths move with the cells they are in; entities in deleted cells go too.
    pub fn splice(&mut self, axis: Axis, at: i32, count: i32, variants: &[Variant]) -> Result<(), String> {
        let pick = |point: Point| if axis == Axis::Columns { point.x } else { point.y };
        let along =
            |distance: i32| if axis == Axis::Columns { Point::new(distance, 0) } else { Point::new(0, distance) };
        let old = Point::new(self.terrain.columns(), self.terrain.rows());
        let at = at.clamp(0, pick(old));
        let count = count.max(at - pick(old)).min(limits::CELLS_A_SIDE);
        let new = old + along(count);
        limits::check_size(new.x as u64, new.y as u64, self.layers.len())?;

        let seam = along(at);
        let resume = along(at + (-count).max(0));
        let before =
            if axis == Axis::Columns { CellRect::sized(seam.x, old.y) } else { CellRect::sized(old.x, seam.y) };
        let after = CellRect { left: resume.x, top: resume.y, right: old.x, bottom: old.y };
        let moved = resume + along(count);
        let pieces = [(before, Cell::default()), (after, Cell::new(moved.x, moved.y))];
        self.terrain = rebuilt(&self.terrain, new, pieces);
        self.continue_terrain(axis, at, count);
        for layer in &mut self.layers {
            layer.cells = rebuilt(&layer.cells, new, pieces);
        }

        // Feet rest on a cell's bottom edge, which belongs to the cell above it.
        let line = |feet: Point| pick(feet - Point::new(0, 1)).div_euclid(TILE);
        let shifted =
            |feet: Point| if line(feet) < at { feet } else { feet + along(count.max(at - line(feet)) * TILE) };
        self.entities.remove(|entity| (at..at - count).contains(&line(entity.at)));
        self.entities.update(
            |_| true,
            |entity| {
                let placed = Variant::place(variants, entity);
                let home = shifted(entity.at);
                let path = placed.path();
                let inherited = placed.settings().inherited.clone();
                if let Some((field, points)) = path {
                    let points = points.iter().map(|point| (shifted(entity.at + *point) - home).limited()).collect();
                    entity.props.set_over(&inherited, field, Value::Path(points));
                }
                entity.at = home.limited();
            },
        );
        Ok(())
    }

    /// Fills `count` new lines from `at` on with the terrain that runs into them.
    fn continue_terrain(&mut self, axis: Axis, at: i32, count: i32) {
        let cell = |along: i32, across: i32| {
            if axis == Axis::Columns { Cell::new(along, across) } else { Cell::new(across, along) }
        };
        let breadth = if axis == Axis::Columns { self.terrain.rows() } else { self.terrain.columns() };
        for across in (0..breadth).filter(|_| count > 0) {
            let ends = [at - 1, at + count].map(|end| {
                Some(cell(end, across)).filter(|end| self.cells().contains(*end)).map(|end| *self.terrain.get(end))
            });
            let ground = match ends {
                [Some(one), Some(other)] if one == other && !one.terrain().is_slope() => one,
                [Some(edge), None] | [None, Some(edge)] if edge.terrain().is_wall() => edge,
                _ => continue,
            };
            self.terrain.fill(CellRect::spanning(cell(at, across), cell(at + count - 1, across)), &ground);
        }
    }
}

fn rebuilt<T: Content>(source: &Grid<T>, size: Point, pieces: [(CellRect, Cell); 2]) -> Grid<T> {
    let mut grid = Grid::new(size.x, size.y);
    for (area, to) in pieces {
        grid.copy_from(source, area, to);
    }
    grid
}
