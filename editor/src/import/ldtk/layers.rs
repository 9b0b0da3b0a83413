//! The content of a level's layers: its background image, tiles, entities and IntGrid values.

use super::reader::Reader;
use super::schema::{self, LayerInstance, Level, TileRect};
use crate::import::images;
use crate::import::map::{Cells, Cut, Map, Object, Piece, Reference, Tile};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::layer::Flip;
use foothold_shared::{Cell, Point, Rect, Size};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::slice;
use std::sync::Arc;

impl Reader<'_> {
    pub fn backdrop(&mut self, level: &Level) -> Option<Object> {
        let reference = level.bg_rel_path.as_ref()?;
        let place = level.bg_pos.as_ref()?;
        let [left, top, width, height] = place.crop_rect.map(|length| length.clamp(0.0, 65_535.0));
        let area = Rect::at(Point::new(left as i32, top as i32), Size::new(width as i32, height as i32));
        let frames = vec![(Cut { image: self.images.get(self.folder, reference, area.size(), None), area }, 0)];
        let tile = Tile { key: reference.clone(), file_name: Some(images::stem(reference)), frames, ..Tile::default() };
        let [x, y] = place.top_left_px.map(f32::from);
        let size =
            [(width, place.scale[0]), (height, place.scale[1])].map(|(side, scale)| side * scale.clamp(0.0, 1e4));
        Some(Object {
            area: RectF::new(x, y, size[0], size[1]),
            tile: Some((Arc::new(tile), Flip::default())),
            ..Object::default()
        })
    }

    pub fn cells(&mut self, instance: &LayerInstance, map: &Map) -> Cells {
        let uid = instance.tileset_def_uid.unwrap_or(-1);
        let grid = map.cell.width;
        let side = self.sheet(uid, grid as u16).map_or(instance.grid_size, |sheet| sheet.layout.tile.width as u16);
        let mut stacks: BTreeMap<(i32, i32), Vec<_>> = BTreeMap::new();
        for tile in instance.tiles() {
            let [x, y] = tile.px.map(|at| at.clamp(-1 << 29, 1 << 29));
            let (column, row) =
                (x.div_euclid(grid).clamp(0, map.columns - 1), y.div_euclid(grid).clamp(0, map.rows - 1));
            let offset = (x - column * grid, y + i32::from(side) - (row + 1) * grid);
            stacks.entry((row, column)).or_default().push((
                tile.src,
                tile.f,
                offset,
                (tile.a.clamp(0.0, 1.0) * 100.0).round() as u8,
            ));
        }
        let mut cells = Cells::new(map.columns, map.rows);
        let mut places = FxHashMap::default();
        for ((row, column), stack) in stacks {
            let place = *places.entry(stack).or_insert_with_key(|stack| {
                let pieces = stack.iter().map(|([x, y], flips, offset, percent)| Piece {
                    tile: self
                        .tile(TileRect { tileset_uid: uid, x: *x, y: *y, w: side, h: side }, grid as u16)
                        .unwrap_or_default(),
                    flip: Flip { horizontal: flips & 1 != 0, vertical: flips & 2 != 0, diagonal: false },
                    offset: PointF::new(offset.0 as f32, offset.1 as f32),
                    opacity: f32::from(*percent) / 100.0,
                });
                cells.enter(pieces.collect())
            });
            cells.write_row(Cell::new(column, row), &[place]);
        }
        cells
    }

    pub fn object(&mut self, entity: &schema::Entity, grid: u16) -> Object {
        let size = PointF::new(entity.width as f32, entity.height as f32);
        let [across, down] = entity.pivot.map(|share| share.clamp(0.0, 1.0));
        let sized = |size: PointF| RectF {
            corner: PointF::new(entity.px[0] as f32 - size.x * across, entity.px[1] as f32 - size.y * down),
            size,
        };
        let mode = self
            .definitions
            .entities
            .iter()
            .find(|definition| definition.uid == entity.def_uid)
            .map_or("", |definition| &definition.tile_render_mode);
        let tile = entity.tile.and_then(|part| self.tile(part, grid)).filter(|tile| tile.size.x.min(tile.size.y) > 0.0);
        // The picture of an entity that is a region only marks it in LDtk's own window.
        let is_region = |tile: &Arc<Tile>| matches!(mode, "Repeat" | "NineSlice") && tile.size != size;
        let tile = tile.filter(|tile| !is_region(tile));
        let area = match (&tile, mode) {
            (Some(tile), "FitInside") => sized(tile.size * (size.x / tile.size.x).min(size.y / tile.size.y)),
            (Some(tile), "FullSizeUncropped" | "FullSizeCropped") => sized(tile.size),
            _ => sized(size),
        };
        let text = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let fields = entity.field_instances.iter().filter(|field| !field.value.is_null());
        let reference = |value: &serde_json::Value| {
            Some(Reference {
                map: value["levelIid"].as_str().map(Into::into),
                object: value["entityIid"].as_str()?.into(),
            })
        };
        let values =
            fields.clone().flat_map(|field| field.value.as_array().map_or(slice::from_ref(&field.value), |list| list));
        Object {
            id: entity.iid.clone(),
            references: values.filter_map(reference).collect(),
            class: entity.identifier.clone(),
            other_names: entity.tags.clone(),
            properties: fields.map(|field| (field.identifier.clone(), text(&field.value))).collect(),
            area,
            tile: tile.map(|tile| (tile, Flip::default())),
            ..Object::default()
        }
    }
}

/// Where an IntGrid has a grid of its own, each of the level's cells takes the value at its middle.
pub fn values(instance: &LayerInstance, names: &[schema::ValueName], map: &Map) -> Result<Cells, String> {
    let width = instance.columns as usize;
    let grid = map.cell.width as usize;
    let layer_grid = usize::from(instance.grid_size.max(1));
    if !instance.int_grid_csv.is_empty()
        && instance.int_grid_csv.len() as u64 != u64::from(instance.columns) * u64::from(instance.rows)
    {
        return Err(format!("the layer {} does not hold one value for each of its cells", instance.identifier));
    }
    let mut cells = Cells::new(map.columns, map.rows);
    let mut places = FxHashMap::default();
    let covered = |line: usize, most: i32| {
        (line * layer_grid + grid / 2) / grid..(((line + 1) * layer_grid + grid / 2) / grid).min(most as usize)
    };
    for (index, value) in
        instance.values().filter(|(index, value)| *value != 0 && *index < width * instance.rows as usize)
    {
        let place = *places.entry(value).or_insert_with(|| {
            let name = names
                .iter()
                .find(|name| name.value == Some(value))
                .or(names.get(value as usize - 1).filter(|name| name.value.is_none()));
            let tile = Tile {
                key: value.to_string(),
                names: name.and_then(|name| name.identifier.clone()).into_iter().collect(),
                ..Tile::default()
            };
            cells.enter(vec![Piece {
                tile: Arc::new(tile),
                flip: Flip::default(),
                offset: PointF::default(),
                opacity: 1.0,
            }])
        });
        let columns = covered(index % width, map.columns);
        for row in covered(index / width, map.rows) {
            cells.write_row(Cell::new(columns.start.min(columns.end) as i32, row as i32), &vec![place; columns.len()]);
        }
    }
    Ok(cells)
}
