//! A level while it is being built: the state that the steps share.

use super::artwork::Artwork;
use crate::import::links::Links;
use crate::import::map::Map;
use foothold_runtime::view::PointF;
use foothold_shared::{Entity, EntityId, Grid, Ground, Kind, Level, Problem, TILE};
use rustc_hash::FxHashSet;

pub struct Builder<'a> {
    pub map: &'a Map,
    /// The map's, among those of its file.
    pub number: usize,
    pub links: &'a Links,
    pub artwork: &'a mut Artwork,
    pub level: Level,
    /// In drawing order, still without ids unless they came with one.
    pub entities: Vec<Entity>,
    /// Candidates for the start: the entity, whether its role is doubtful, and the marker or picture that replaces it
    /// if another is chosen.
    pub starts: Vec<(Entity, bool, Entity)>,
    /// Candidates for the exit, each with the marker or picture that replaces it if another is chosen.
    pub doors: Vec<(Entity, Entity)>,
    /// The exits that name a map in another file, with that name.
    pub loose_exits: Vec<(EntityId, String)>,
    /// Some terrain comes from a layer or an object that the author has hidden.
    pub has_hidden_ground: bool,
    /// Terrain that the author has not hidden, and that brings no tile of its own: shapes, IntGrid values and blank
    /// tiles.
    pub artless: Grid<Ground>,
    /// The addresses of the stacks in which nothing can be seen.
    pub blank_tiles: FxHashSet<usize>,
    /// How many objects lost their properties by taking a role.
    pub stripped: usize,
    pub notes: Vec<Problem>,
    /// Cells looked at while painting shapes.
    pub painted: u64,
    /// Cells and shapes of ground that lie outside the map.
    pub clipped: usize,
}

/// A level that is built but for its start and exit, which depend on the other rooms of its world. Its fields are the builder's.
pub struct Draft {
    pub level: Level,
    pub entities: Vec<Entity>,
    pub starts: Vec<(Entity, bool, Entity)>,
    pub doors: Vec<(Entity, Entity)>,
    pub loose_exits: Vec<(EntityId, String)>,
    pub notes: Vec<Problem>,
    pub is_exported: bool,
}

impl Draft {
    pub fn has_sure_start(&self) -> bool {
        self.starts.iter().any(|(_, is_doubtful, _)| !is_doubtful)
    }

    pub fn has_exit(&self) -> bool {
        self.entities.iter().any(|entity| entity.kind == Kind::Portal)
    }
}

impl<'a> Builder<'a> {
    pub fn new(number: usize, map: &'a Map, links: &'a Links, artwork: &'a mut Artwork, level: Level) -> Self {
        Self {
            map,
            number,
            links,
            loose_exits: Vec::new(),
            artwork,
            level,
            entities: Vec::new(),
            starts: Vec::new(),
            doors: Vec::new(),
            has_hidden_ground: false,
            artless: Grid::new(map.columns, map.rows),
            blank_tiles: FxHashSet::default(),
            stripped: 0,
            notes: map.notes.iter().map(Problem::warning).collect(),
            painted: 0,
            clipped: 0,
        }
    }

    pub fn into_draft(self) -> Draft {
        let Self { level, entities, starts, doors, loose_exits, notes, .. } = self;
        Draft { level, entities, starts, doors, loose_exits, notes, is_exported: self.map.exported.is_some() }
    }

    pub fn to_level(&self, at: PointF) -> PointF {
        PointF::new(at.x * TILE as f32 / self.map.cell.width as f32, at.y * TILE as f32 / self.map.cell.height as f32)
    }
}
