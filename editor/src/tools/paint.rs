//! What the painting tools put down, and what they take away.

use super::{Pointer, Workbench};
use crate::document::{Selection, clip};
use foothold_shared::kinds::Look;
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::{Cell, CellRect, Entity, EntityId, Ground, Level, Pack, Placed, Point, Rect, TILE, limits};
use rustc_hash::FxHashSet;
use std::sync::Arc;
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paint {
    Ground(Ground),
    /// Its fields go to each copy.
    Entity(Entity),
    Art(Arc<Stack>),
    Stamp(Arc<Level>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Snap {
    Cell,
    HalfCell,
    Pixel,
}

impl Snap {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub const fn label(self) -> &'static str {
        match self {
            Self::Cell => "Cell",
            Self::HalfCell => "Half cell",
            Self::Pixel => "Pixel",
        }
    }

    pub const fn pixels(self) -> i32 {
        match self {
            Self::Cell => TILE,
            Self::HalfCell => TILE / 2,
            Self::Pixel => 1,
        }
    }

    pub fn round(self, length: i32) -> i32 {
        (length + self.pixels() / 2).div_euclid(self.pixels()) * self.pixels()
    }

    pub fn round_offset(self, offset: Point) -> Point {
        Point::new(self.round(offset.x), self.round(offset.y))
    }

    /// Where an entity goes when the pointer is at `at`: as its look suggests, in the cell-sized box round the pointer.
    pub fn place(self, placed: Placed, at: Point) -> Point {
        let corner = self.round_offset(at - Point::new(TILE / 2, TILE / 2));
        let size = placed.size();
        // Something a whole number of cells wide has its sides on the grid.
        let x = if size.width % (TILE * 2) == 0 { corner.x } else { corner.x + TILE / 2 };
        let y = match placed.entity.kind.declaration().look {
            Look::Round | Look::Disc => return (self.round_offset(at) + Point::new(0, size.height / 2)).limited(),
            Look::Centred => corner.y + (TILE + size.height) / 2,
            Look::Across => corner.y + size.height,
            _ => corner.y + TILE,
        };
        Point::new(x, y).limited()
    }
}

/// What one gesture does to the cells that it covers.
#[derive(Clone, Debug)]
pub(super) enum Effect {
    Put(Paint),
    /// Art goes on top of what is in the cell.
    Pile(Arc<Stack>),
    EraseTerrainAndEntities,
    EraseEntities,
    EraseArt,
}

impl Effect {
    /// `None`, with a refusal, if it would change a layer that is locked or hidden.
    pub fn of(bench: &mut Workbench, pointer: Pointer) -> Option<Self> {
        let effect = match &bench.paint {
            Paint::Art(_) if pointer.erases => Self::EraseArt,
            _ if pointer.erases => Self::EraseTerrainAndEntities,
            paint => Self::Put(paint.clone()),
        };
        effect.if_allowed(bench)
    }

    /// As [`Effect::of`], but Ctrl piles art up, and erasing that begins on an entity takes only entities.
    pub fn of_stroke(bench: &mut Workbench, pointer: Pointer) -> Option<Self> {
        Some(match Self::of(bench, pointer)? {
            Self::Put(Paint::Art(stack)) if pointer.command => Self::Pile(stack),
            Self::EraseTerrainAndEntities if bench.entity_at(pointer.at).is_some() => Self::EraseEntities,
            effect => effect,
        })
    }

    fn if_allowed(self, bench: &mut Workbench) -> Option<Self> {
        let level = bench.document.level()?;
        bench.layer = bench.layer.min(level.layers.len().saturating_sub(1));
        let blocked = level.layers.get(bench.layer).filter(|layer| self.is_art() && (layer.locked || layer.hidden));
        bench.refusal = blocked
            .map(|layer| format!("The layer \"{}\" is {}", layer.name, if layer.locked { "locked" } else { "hidden" }));
        bench.refusal.is_none().then_some(self)
    }

    pub fn is_art(&self) -> bool {
        matches!(self, Self::Put(Paint::Art(_)) | Self::Pile(_) | Self::EraseArt)
    }

    /// Applies it to `areas`. Stamps repeat from `anchor`. Returns the last entity that it placed.
    pub fn apply(&self, bench: &mut Workbench, areas: &[CellRect], anchor: Cell) -> Option<EntityId> {
        let layer = bench.layer;
        bench.document.edit_level(|level, pack| {
            let (columns, rows) = (level.terrain.columns(), level.terrain.rows());
            if level.layers.is_empty()
                && self.is_art()
                && !matches!(self, Self::EraseArt)
                && limits::check_size(columns as u64, rows as u64, 1).is_ok()
            {
                level.layers.push(Layer::new("Decor", columns, rows));
            }
            let bounds = level.cells();
            let cells = || areas.iter().flat_map(move |area| area.within(bounds).iter());
            match (self, level.layers.get_mut(layer)) {
                (Self::Put(Paint::Ground(ground)), _) => {
                    for area in areas {
                        level.terrain.fill(*area, ground);
                    }
                }
                (Self::Put(Paint::Art(stack)), Some(layer)) => {
                    for area in areas {
                        layer.cells.fill(*area, &Some(stack.clone()));
                    }
                }
                (Self::EraseArt, Some(layer)) => {
                    for area in areas {
                        layer.cells.fill(*area, &None);
                    }
                }
                (Self::Pile(stack), Some(layer)) => {
                    for cell in cells() {
                        layer.cells.set(cell, Some(layer.cells.get(cell).as_ref().unwrap_or(stack).under(stack)));
                    }
                }
                (Self::Put(Paint::Entity(model)), _) => {
                    return place_all(
                        level,
                        pack,
                        model,
                        cells().map(|cell| Snap::Cell.place(pack.place(model), cell.rect().centre())),
                    );
                }
                (Self::Put(Paint::Stamp(stamp)), _) => {
                    let (width, height) = (stamp.terrain.columns(), stamp.terrain.rows());
                    for cell in cells().filter(|cell| {
                        (cell.column - anchor.column) % width == 0 && (cell.row - anchor.row) % height == 0
                    }) {
                        clip::lay(
                            level,
                            &clip::renumbered(stamp, level).0,
                            cell.offset(-width / 2, -height / 2).corner(),
                        );
                    }
                }
                (Self::EraseEntities, _) => erase_entities(level, pack, areas, true),
                (Self::EraseTerrainAndEntities, _) => {
                    for area in areas {
                        level.terrain.fill(*area, &Ground::EMPTY);
                    }
                    erase_entities(level, pack, areas, false);
                }
                (Self::Put(Paint::Art(_)) | Self::Pile(_) | Self::EraseArt, None) => {}
            }
            None
        })?
    }
}

/// Puts a copy of `model` at each of `places` where there is not one of its kind already.
pub(super) fn place_all(
    level: &mut Level,
    pack: &Pack,
    model: &Entity,
    places: impl Iterator<Item = Point>,
) -> Option<EntityId> {
    if model.kind.is_unique() {
        let at = places.last()?;
        let old = level.entities.take(|entity| entity.kind == model.kind);
        let id = old.first().map_or_else(|| level.entities.free_id(), |old| old.id);
        level.entities.insert(Entity { id, at, ..model.clone() });
        return Some(id);
    }
    let size = pack.place(model).size();
    let mut taken: FxHashSet<_> = level.entities.of_kind(model.kind).map(|entity| entity.at).collect();
    let mut last = None;
    let mut last_bounds = Rect::default();
    for at in places.take(limits::ENTITIES.saturating_sub(level.entities.len())) {
        if !last_bounds.overlaps(Rect::standing(at, size)) && taken.insert(at) {
            last = Some(level.entities.add(Entity { at, ..model.clone() }));
            last_bounds = Rect::standing(at, size);
        }
    }
    last
}

/// Removes the entities whose middle is in `areas`, or with `at_a_touch`, all but hollow areas that reach into them.
fn erase_entities(level: &mut Level, pack: &Pack, areas: &[CellRect], at_a_touch: bool) {
    let covered = Selection::of_runs(areas, Default::default());
    let all = covered.cell_bounds().pixels();
    level.entities.remove(|entity| {
        let bounds = pack.place(entity).bounds();
        let is_hollow = entity.kind.declaration().look == Look::Area;
        let touches = |area: &CellRect| {
            area.pixels().overlaps(bounds) && !(is_hollow && bounds.grown(-1).union(area.pixels()) == bounds.grown(-1))
        };
        bounds.overlaps(all)
            && if at_a_touch {
                areas.iter().any(touches)
            } else {
                !is_hollow && covered.has_cell(bounds.centre().cell())
            }
    });
}
