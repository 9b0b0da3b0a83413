//! Pieces of level. The clipboard, stamps and a selection on the move are all just small levels.

use super::{Scope, Selection};
use foothold_runtime::bundled;
use foothold_shared::files::{self, text_grid};
use foothold_shared::grid::Content;
use foothold_shared::layer::Layer;
use foothold_shared::{
    Cell, CellRect, Entity, EntityId, Grid, Ground, Kind, Level, Link, Pack, Point, Project, Rect, TILE, Value,
    field::Handle, limits,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::iter;
use std::sync::Arc;

const IMAGE_PREFIX: &str = "// image ";
/// Images that would make the clipboard's text longer than this are left out.
const LONGEST_TEXT: usize = 32 << 20;

fn is_editable(layer: &Layer) -> bool {
    !layer.hidden && !layer.locked
}

/// What is selected, and where its corner was.
pub fn copy(pack: &Pack, level: &Level, selection: &Selection) -> Option<(Level, Cell)> {
    let area = selection.bounds(pack, level)?.cells().within(level.cells());
    let mut clip = Level::new("Clip", area.columns().max(1), area.rows().max(1));
    let runs = selection.runs();
    fn cut_out<T: Content>(source: &Grid<T>, runs: &[CellRect], area: CellRect) -> Grid<T> {
        let mut grid = Grid::new(area.columns().max(1), area.rows().max(1));
        for run in runs {
            grid.copy_from(source, *run, run.corner().offset(-area.left, -area.top));
        }
        grid
    }
    if selection.scope.terrain {
        clip.terrain = cut_out(&level.terrain, &runs, area);
    }
    let layers = level.layers.iter().filter(|layer| selection.scope.art && is_editable(layer));
    clip.layers = layers
        .map(|layer| Layer { cells: cut_out(&layer.cells, &runs, area), ..layer.clone() })
        .filter(|layer| layer.cells.filled().next().is_some())
        .collect();
    let entities = selection
        .entities(level)
        .into_iter()
        .map(|entity| Entity { at: entity.at - area.corner().corner(), ..entity.clone() });
    clip.entities = Vec::from_iter(entities).try_into().ok()?;
    Some((clip, area.corner()))
}

/// Empties the selected cells.
pub fn clear_cells(level: &mut Level, selection: &Selection) {
    for run in selection.runs() {
        if selection.scope.terrain {
            level.terrain.fill(run, &Ground::EMPTY);
        }
        for layer in level.layers.iter_mut().filter(|layer| selection.scope.art && is_editable(layer)) {
            layer.cells.fill(run, &None);
        }
    }
}

/// The clip as a copy for `level`: its entities have new ids, and their links follow. A link to something that was not
/// copied is kept where that is in `level` and can take one more. Also returns the new ids by the old.
pub fn renumbered(clip: &Level, level: &Level) -> (Level, FxHashMap<EntityId, EntityId>) {
    let mut copy = Level { entities: Default::default(), ..clip.clone() };
    let mut used = BTreeSet::new();
    let mut free = iter::repeat_with(|| level.entities.free_id()).filter(|id| used.insert(*id));
    let ids: FxHashMap<EntityId, EntityId> = clip.entities.iter().map(|entity| entity.id).zip(&mut free).collect();
    let entities = clip.entities.iter().map(|entity| {
        let mut twin = Entity { id: ids[&entity.id], ..entity.clone() };
        twin.relink(|id| {
            ids.get(&id).copied().or(level.entities.get(id).filter(|other| !other.kind.can_link()).map(|_| id))
        });
        // A passage has only one twin, and the original keeps it.
        twin.change_links(|link| Some(link).filter(|link| link.level.is_none() || entity.kind != Kind::Passage));
        twin.change_links(|link| Some(Link::to(link.address(level.id), level.id)));
        twin
    });
    copy.entities = Vec::from_iter(entities).try_into().unwrap_or_default();
    (copy, ids)
}

/// Draws `clip` into `level` with its corner `offset` pixels from the level's. Its entities keep their ids.
/// Art goes to the layer of the same name, which is made if need be.
pub fn lay(level: &mut Level, clip: &Level, offset: Point) {
    level.terrain.overlay(&clip.terrain, offset.cell());
    let mut used = Vec::new();
    for layer in &clip.layers {
        let (columns, rows) = (level.terrain.columns(), level.terrain.rows());
        let found = level
            .layers
            .iter()
            .enumerate()
            .position(|(index, own)| own.name == layer.name && is_editable(own) && !used.contains(&index));
        if found.is_none() && limits::check_size(columns as u64, rows as u64, level.layers.len() + 1).is_ok() {
            level.layers.push(Layer { cells: Grid::new(columns, rows), ..layer.clone() });
        }
        used.push(found.unwrap_or(level.layers.len().saturating_sub(1)));
        if let Some(own) = used.last().and_then(|index| level.layers.get_mut(*index)) {
            own.cells.overlay(&layer.cells, offset.cell());
        }
    }
    let unique: Vec<_> = clip.entities.iter().map(|entity| entity.kind).filter(|kind| kind.is_unique()).collect();
    if !unique.is_empty() {
        level.entities.remove(|entity| unique.contains(&entity.kind));
    }
    let laid = clip.entities.iter().take(limits::ENTITIES.saturating_sub(level.entities.len()));
    level.entities.extend(laid.map(|entity| Entity { at: (entity.at + offset).limited(), ..entity.clone() }).collect());
}

/// Everything in `clip`, as it lies with its corner at `corner`.
pub fn selection_of(clip: &Level, corner: Cell) -> Selection {
    let mut runs = clip.terrain.runs_where(|ground| *ground != Ground::EMPTY);
    runs.extend(clip.layers.iter().flat_map(|layer| layer.cells.runs_where(Option::is_some)));
    let scope = Scope { terrain: clip.terrain.filled().next().is_some(), art: !clip.layers.is_empty(), entities: true };
    Selection::of_runs(&runs, scope)
        .moved(corner.column, corner.row)
        .with_entities(clip.entities.iter().map(|entity| entity.id))
}

/// The clip in a mirror: left for right, or else top for bottom.
pub fn flipped(clip: &Level, pack: &Pack, horizontally: bool) -> Level {
    let (columns, rows) = (clip.terrain.columns(), clip.terrain.rows());
    let opposite = |cell: Cell| {
        if horizontally {
            Cell::new(columns - 1 - cell.column, cell.row)
        } else {
            Cell::new(cell.column, rows - 1 - cell.row)
        }
    };
    let mut mirror = Level { terrain: Grid::new(columns, rows), ..clip.clone() };
    for (cell, ground) in clip.terrain.filled() {
        mirror.terrain.set(opposite(cell), ground.mirrored());
    }
    for (layer, source) in mirror.layers.iter_mut().zip(&clip.layers) {
        layer.cells = Grid::new(columns, rows);
        for (cell, stack) in source.cells.filled() {
            layer.cells.set(opposite(cell), stack.as_ref().map(|stack| stack.flipped(horizontally)));
        }
    }
    mirror.entities.update(
        |_| true,
        |entity| {
            let placed = pack.place(entity);
            let old = placed.bounds();
            let inherited = placed.settings().inherited.clone();
            let path = placed.path();
            let faces_left = placed.is_mirrored();
            let bounds = if horizontally {
                Rect::at(Point::new(columns * TILE - old.right(), old.top()), old.size)
            } else {
                Rect::at(Point::new(old.left(), rows * TILE - old.bottom()), old.size)
            };
            entity.at = bounds.feet().limited();
            if let Some((field, points)) = path {
                let points = points.iter().map(|point| {
                    if horizontally { Point::new(-point.x, point.y) } else { Point::new(point.x, -point.y) }
                });
                entity.props.set_over(&inherited, field, Value::Path(points.collect()));
            }
            if let Some(field) = entity.kind.field_shown_as(Handle::Mirror).filter(|_| horizontally) {
                entity.props.set_over(&inherited, field, Value::Flag(!faces_left));
            }
        },
    );
    mirror
}

/// A clip for the system clipboard: a level file with the variants and art that it uses. Each image follows it as
/// a comment, in hexadecimal, so that another window needs nothing but the text.
pub fn to_text(clip: &Level, project: &Project) -> String {
    let pack = &project.pack;
    let mut used = Pack { id: pack.id, art: pack.art.clone(), ..Pack::new("Clip", pack.genre) };
    let variants = pack
        .variants
        .iter()
        .filter(|variant| clip.entities.iter().any(|entity| entity.variant.as_ref() == Some(&variant.name)));
    used.variants = Arc::new(variants.cloned().collect());
    let tiles = clip
        .layers
        .iter()
        .flat_map(|layer| layer.cells.filled())
        .flat_map(|(_, stack)| stack.iter().flat_map(|stack| &stack.0));
    let chosen =
        clip.entities.iter().map(|entity| pack.place(entity).sprite()).filter(|name| Kind::named(name).is_none());
    let names: BTreeSet<_> = tiles.map(|tile| &*tile.source).chain(chosen).collect();
    let symbols: BTreeSet<_> = clip.terrain.filled().map(|(_, ground)| ground.symbol()).collect();
    let art = Arc::make_mut(&mut used.art);
    art.sprites.retain(|name, _| {
        names.contains(name.as_str()) || name.split_once('/').is_some_and(|(family, _)| names.contains(family))
    });
    art.tilesets.retain(|name, _| names.contains(name.as_str()));
    art.materials.retain(|_, material| symbols.contains(&material.symbol));
    art.backgrounds = Default::default();
    art.sounds = Default::default();
    art.music = Default::default();
    art.fonts = Default::default();
    let mut text = files::write_lone_level(&used, clip);
    for path in used.art.images().collect::<BTreeSet<_>>() {
        if let Some(bytes) = project.files.get(path).filter(|bytes| text.len() + bytes.len() * 2 < LONGEST_TEXT) {
            text += &format!("{IMAGE_PREFIX}{} {path}\n", hex::encode(bytes));
        }
    }
    text
}

/// Reads a clip or a text grid. Variants and art that the pack lacks come with it.
pub fn from_text(text: &str, project: &mut Project) -> Result<Level, String> {
    if !text.trim_start().starts_with('(') {
        return text_grid::draw("The clipboard", "Clip", text).map_err(|error| error.to_string());
    }
    let files::LevelFile { mut level, pack } =
        files::read_level("The clipboard", "Clip", text.as_bytes()).map_err(|error| error.to_string())?;
    let image = |line: &str| {
        let (digits, path) = line.strip_prefix(IMAGE_PREFIX)?.split_once(' ')?;
        Some((path.to_owned().try_into().ok()?, hex::decode(digits).ok()?.into()))
    };
    // Within one pack, a variant that was changed since the copy is still the same variant.
    let is_known = |theirs: &Pack| {
        let ours = &project.pack;
        let has_variants =
            theirs.variants.iter().all(|variant| ours.variants.iter().any(|own| own.name == variant.name));
        theirs.id == ours.id && has_variants && theirs.art.images().all(|path| ours.art.images().any(|own| own == path))
    };
    if let Some(pack) = pack.filter(|pack| !is_known(pack)) {
        let other = Project { files: text.lines().filter_map(image).collect(), ..Project::new(pack) };
        let mut merged = project.clone();
        merged.adopt_art_and_variants(&other, bundled::art()).apply(
            &mut level,
            &other.pack.art,
            bundled::art(),
            &mut merged.pack.variants,
        );
        limits::check_variants(merged.pack.variants.len())?;
        *project = merged;
    }
    Ok(level)
}
