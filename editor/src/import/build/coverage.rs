//! Which terrain the author's art shows.
//! The rest must be drawn with Foothold's own art, or players would meet invisible terrain.

use super::builder::Builder;
use super::picture_colours::PictureColours;
use foothold_runtime::view::is_uncovered;
use foothold_shared::field::{Choice, FieldValue, SetOf};
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::rules::look::{self, Bare};
use foothold_shared::{Cell, Level, Problem, Props, Terrain};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// This many cells of each sort of terrain, and about this many of each art layer, are enough to go by.
const CELLS_JUDGED: usize = 4_000;
const CELLS_SAMPLED: u64 = 100_000;

/// Sets the rules that say which terrain is drawn.
pub fn choose_what_is_drawn(builder: &mut Builder) {
    let level = &builder.level;
    let pictures = PictureColours::new(builder);
    let layers: Vec<_> = level.layers.iter().filter(|layer| layer.can_show_terrain()).collect();
    let backdrops: Vec<_> = layers.iter().map(|layer| backdrop_tiles(level, layer)).collect();
    let is_tiled = |cell: Cell| {
        layers.iter().zip(&backdrops).any(|(layer, backdrop)| {
            let tile = layer.over(cell).map(Arc::as_ptr);
            tile.is_some_and(|tile| !backdrop.contains(&tile) && !builder.blank_tiles.contains(&tile.addr()))
        })
    };

    let mut bare = Vec::new();
    let mut gaps = Vec::new();
    let mut has_shown_sort = false;
    let mut has_gap_under_tiles = false;
    let mut has_sort_in_pictures = false;
    for (sort, judged) in Bare::ALL.iter().copied().zip(samples(level)).filter(|(_, cells)| !cells.is_empty()) {
        let untiled: Vec<_> = judged.iter().copied().filter(|cell| !is_tiled(*cell)).collect();
        let is_in_pictures = pictures.stands_out_in(level, &untiled);
        let is_missing = |cell: &Cell| !(is_tiled(*cell) || is_in_pictures && pictures.covers(*cell));
        if untiled.iter().filter(|cell| is_missing(cell)).count() * 2 > judged.len() {
            bare.push(sort);
            continue;
        }
        has_shown_sort = true;
        has_sort_in_pictures |= is_in_pictures;
        // A shape on a hidden layer that goes beyond the art is an invisible wall on purpose, so only the rest are
        // gaps.
        let unhidden = builder.artless.filled().map(|(cell, _)| cell);
        let mut missing = unhidden
            .filter(|cell| Bare::of(level.terrain_at(*cell)) == Some(sort) && level.is_exposed(*cell))
            .filter(is_missing)
            .peekable();
        if let Some(cell) = missing.peek() {
            gaps.push((sort, *cell));
        }
        has_gap_under_tiles |= missing.any(|cell| !is_uncovered(level, cell));
    }
    if !has_shown_sort && (!bare.is_empty() || layers.is_empty()) {
        return;
    }

    if !bare.is_empty() {
        let names = bare.iter().map(|sort| sort.name()).collect::<Vec<_>>().join(", ");
        let message = format!("The map has no art for this terrain, so Foothold's own is drawn: {names}");
        builder.notes.push(Problem::warning(message));
    }
    let can_fill_just_gaps = !(has_gap_under_tiles || has_sort_in_pictures || builder.has_hidden_ground);
    for (sort, cell) in gaps {
        let (drawn, place) = if can_fill_just_gaps { (Bare::Uncovered, "there") } else { (sort, "for all of it") };
        let message = format!("Some {} terrain has no art over it, so Foothold's own is drawn {place}", sort.name());
        builder.notes.push(Problem::warning(message).at(cell));
        bare.push(drawn);
    }
    builder.level.rules.set(&look::SHOW_TERRAIN, false);
    builder.level.rules.set_over(Props::NONE, &look::STILL_SHOW.field, SetOf::of(&bare).into_value());
}

/// For each sort of terrain, the first cells of it that the hero could meet.
fn samples(level: &Level) -> [Vec<Cell>; Bare::ALL.len()] {
    let mut samples: [Vec<Cell>; Bare::ALL.len()] = Default::default();
    for (cell, ground) in level.terrain.filled() {
        if let Some(sample) = Bare::of(ground.terrain()).map(|sort| &mut samples[sort as usize])
            && sample.len() < CELLS_JUDGED
            && level.is_exposed(cell)
        {
            sample.push(cell);
        }
    }
    samples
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
