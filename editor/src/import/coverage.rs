//! Which terrain the author's art shows. Whatever it does not must be drawn with Foothold's own, or play would be unfair.

use super::build::Builder;
use foothold_runtime::view::is_uncovered;
use foothold_shared::field::{Choice, SetOf};
use foothold_shared::kinds::picture;
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::rules::look::{self, Bare};
use foothold_shared::{Cell, Grid, Kind, Level, Problem, Props, Terrain};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// This many cells of each sort of terrain, and about this many of each art layer, are enough to go by.
const CELLS_JUDGED: u32 = 4_000;
const CELLS_SAMPLED: u64 = 100_000;

/// Sets the rules that say which terrain is drawn.
pub fn choose_what_is_drawn(builder: &mut Builder) {
    let (level, pictured) = (&builder.level, pictured_cells(builder));
    let layers: Vec<_> = level.layers.iter().filter(|layer| layer.can_show_terrain()).collect();
    let backdrops: Vec<_> = layers.iter().map(|layer| backdrop_tiles(level, layer)).collect();
    let is_shown = |cell: Cell| {
        let shows_it = |(layer, backdrop): (&&Layer, &FxHashSet<_>)| {
            layer
                .over(cell)
                .map(Arc::as_ptr)
                .is_some_and(|tile| !backdrop.contains(&tile) && !builder.blank_tiles.contains(&tile.addr()))
        };
        *pictured.get(cell) != Default::default() || layers.iter().zip(&backdrops).any(shows_it)
    };
    // For each sort, how many of its cells were judged, and how many of those the art shows.
    let mut counts = [(0, 0); Bare::ALL.len()];
    let mut has_uncovered = false;
    for (cell, ground) in level.terrain.filled() {
        let Some(sort) = Bare::of(ground.terrain()) else { continue };
        let (judged, shown) = &mut counts[sort as usize];
        if *judged < CELLS_JUDGED && level.is_exposed(cell) {
            *judged += 1;
            *shown += u32::from(is_shown(cell));
        }
        has_uncovered = has_uncovered || is_uncovered(level, cell) && *pictured.get(cell) == Default::default();
    }
    let present = || Bare::ALL.iter().copied().zip(counts).filter(|(_, (judged, _))| *judged > 0);
    let mut bare: Vec<_> = present().filter(|(_, (judged, shown))| shown * 2 < *judged).map(|(sort, _)| sort).collect();
    if bare.len() == present().count() && (!bare.is_empty() || layers.is_empty()) {
        return;
    }
    if !bare.is_empty() {
        let names = bare.iter().map(|sort| sort.name()).collect::<Vec<_>>().join(", ");
        builder.notes.push(Problem::warning(format!(
            "The map has no art for this terrain, so Foothold's own is drawn: {names}"
        )));
    }
    // A shape on a hidden layer that goes beyond the art is an invisible wall on purpose.
    let is_stray = |(cell, ground): (Cell, &foothold_shared::Ground)| {
        Bare::of(ground.terrain()).is_some_and(|sort| !bare.contains(&sort)) && is_uncovered(level, cell)
    };
    let can_be_told = has_uncovered && !builder.has_hidden_ground && pictured.filled().next().is_none();
    if let Some((cell, _)) = can_be_told.then(|| level.terrain.filled().find(|each| is_stray(*each))).flatten() {
        builder
            .notes
            .push(Problem::warning("Some terrain has no art over it, so Foothold's own is drawn there").at(cell));
        bare.push(Bare::Uncovered);
    }
    builder.level.rules.set(&look::SHOW_TERRAIN, false);
    let value = foothold_shared::field::FieldValue::into_value(SetOf::of(&bare));
    builder.level.rules.set_over(Props::NONE, &look::STILL_SHOW.field, value);
}

/// The tiles of `layer` that are often found where there is no terrain, and so say nothing of it.
fn backdrop_tiles(level: &Level, layer: &Layer) -> FxHashSet<*const Stack> {
    let mut counts = FxHashMap::<_, (u32, u32)>::default();
    let rows = (0..level.terrain.rows()).step_by((level.cells().area() / CELLS_SAMPLED) as usize + 1);
    for cell in rows.flat_map(|row| (0..level.terrain.columns()).map(move |column| Cell::new(column, row))) {
        if let Some(tile) = layer.over(cell) {
            let (all, in_the_open) = counts.entry(Arc::as_ptr(tile)).or_default();
            *all += 1;
            *in_the_open += u32::from(level.terrain_at(cell) == Terrain::Empty);
        }
    }
    counts.into_iter().filter(|(_, (all, in_the_open))| in_the_open * 2 > *all).map(|(tile, _)| tile).collect()
}

/// The cells that pictures lie over. A picture of the whole level shows the ground only where shapes were traced over it.
fn pictured_cells(builder: &Builder) -> Grid<foothold_shared::Ground> {
    let (level, pack) = (&builder.level, &builder.artwork.project.pack);
    let mut cells = Grid::new(level.terrain.columns(), level.terrain.rows());
    for placed in builder.entities.iter().filter(|entity| entity.kind == Kind::Picture).map(|entity| pack.place(entity))
    {
        let area = placed.bounds().cells().within(level.cells());
        let stands_still =
            picture::PARALLAX.iter().all(|parallax| placed.get(parallax) == foothold_shared::Milli::of(1.0));
        if placed.get(&picture::OPACITY) > 0
            && stands_still
            && (builder.has_shapes() || area.area() * 2 < level.cells().area())
        {
            cells.fill(area, &Terrain::Solid.ground());
        }
    }
    cells
}
