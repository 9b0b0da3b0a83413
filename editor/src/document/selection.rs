//! What is selected: cells of terrain and art, and entities, all at once.

use foothold_shared::{Cell, CellRect, Entity, EntityId, Grid, Level, Pack, Rect};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// What a selection takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub terrain: bool,
    /// Every layer that is neither hidden nor locked.
    pub art: bool,
    pub entities: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Self { terrain: true, art: true, entities: true }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub scope: Scope,
    /// Where `mask` lies in the level. It may hang over the level's edge.
    corner: Cell,
    mask: Grid<bool>,
    entities: Arc<FxHashSet<EntityId>>,
}

impl Selection {
    pub fn of_entities(ids: impl IntoIterator<Item = EntityId>) -> Self {
        Self { entities: Arc::new(ids.into_iter().collect()), ..Self::default() }
    }

    /// The cells that `area` touches, and the entities that it holds the middle of.
    pub fn of_box(pack: &Pack, level: &Level, area: Rect, scope: Scope) -> Self {
        let cells = if scope.terrain || scope.art { area.cells().within(level.cells()) } else { CellRect::default() };
        let reach = if cells.area() > 0 { area.cells().pixels() } else { area };
        let inside = level
            .entities
            .iter()
            .filter(|entity| scope.entities && reach.contains(pack.place(entity).bounds().centre()));
        let mut mask = Grid::new(cells.columns(), cells.rows());
        mask.fill(mask.bounds(), &true);
        Self { scope, corner: cells.corner(), mask, ..Self::of_entities(inside.map(|entity| entity.id)) }
    }

    /// Stretches of rows, in any order.
    pub fn of_runs(runs: &[CellRect], scope: Scope) -> Self {
        let bounds =
            runs.iter().map(|run| run.pixels()).reduce(Rect::union).map(|area| area.cells()).unwrap_or_default();
        let mut mask = Grid::new(bounds.columns(), bounds.rows());
        for run in runs {
            mask.fill(run.moved(-bounds.left, -bounds.top), &true);
        }
        Self { scope, corner: bounds.corner(), mask, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && !self.has_cells()
    }

    pub fn has_cells(&self) -> bool {
        self.mask.bounds().area() > 0
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        *self.mask.get(cell.offset(-self.corner.column, -self.corner.row))
    }

    pub fn cell_bounds(&self) -> CellRect {
        self.mask.bounds().moved(self.corner.column, self.corner.row)
    }

    /// The selected cells, as boxes that do not overlap.
    pub fn runs(&self) -> Vec<CellRect> {
        let mut runs: Vec<_> = self
            .mask
            .runs_where(|selected| *selected)
            .into_iter()
            .map(|run| run.moved(self.corner.column, self.corner.row))
            .collect();
        runs.dedup_by(|run, above| {
            let continues = (run.left, run.right, run.top) == (above.left, above.right, above.bottom);
            above.bottom += i32::from(continues);
            continues
        });
        runs
    }

    pub fn has(&self, id: EntityId) -> bool {
        self.entities.contains(&id)
    }

    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// In order of id.
    pub fn entities<'a>(&'a self, level: &'a Level) -> Vec<&'a Entity> {
        if self.entities.len() * 16 > level.entities.len() {
            return level.entities.iter().filter(|entity| self.has(entity.id)).collect();
        }
        let mut entities: Vec<_> = self.entities.iter().filter_map(|id| level.entities.get(*id)).collect();
        entities.sort_by_key(|entity| entity.id);
        entities
    }

    /// The entity, if just one is selected and no cells are.
    pub fn sole<'a>(&self, level: &'a Level) -> Option<&'a Entity> {
        self.entities
            .iter()
            .next()
            .filter(|_| self.entities.len() == 1 && !self.has_cells())
            .and_then(|id| level.entities.get(*id))
    }

    pub fn bounds(&self, pack: &Pack, level: &Level) -> Option<Rect> {
        let boxes = self.entities(level).into_iter().map(|entity| pack.place(entity).bounds());
        boxes.chain(self.has_cells().then(|| self.cell_bounds().pixels())).reduce(Rect::union)
    }

    pub fn toggle(&mut self, id: EntityId) {
        let entities = Arc::make_mut(&mut self.entities);
        if !entities.remove(&id) {
            entities.insert(id);
        }
    }

    pub fn with_entities(self, ids: impl IntoIterator<Item = EntityId>) -> Self {
        Self { entities: Arc::new(ids.into_iter().collect()), ..self }
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self::of_runs(&[self.runs(), other.runs()].concat(), other.scope)
            .with_entities(self.entities.union(&other.entities).copied())
    }

    pub fn moved(&self, columns: i32, rows: i32) -> Self {
        Self { corner: self.corner.offset(columns, rows), ..self.clone() }
    }
}
