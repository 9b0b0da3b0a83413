//! Reading an LDtk project: its levels, in one world or several, in the project's file or in files of their own.

mod schema;

use super::images::{self, Images};
use super::map::{Cells, Content, Cut, Layer, Map, Object, Piece, Sheet, Style, Tile};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::art::Tileset;
use foothold_shared::layer::Flip;
use foothold_shared::{Cell, FileError, PackPath, Point, Rect, Size, disk, files, limits};
use rustc_hash::FxHashMap;
use schema::{Definitions, LayerInstance, Level, Project, TileRect};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub fn is_ldtk(text: &str) -> bool {
    text.trim_start().starts_with('{') && text[..text.floor_char_boundary(2_000)].contains("\"jsonVersion\"")
}

fn parse<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let message = super::json_message("LDtk", &error);
        FileError { position: Some((error.line().max(1), error.column().max(1))), ..FileError::new(file, message) }
    })
}

/// Its levels, and the id that LDtk gave the project if it has one.
pub fn read(path: &Path, text: &str) -> Result<(Vec<Map>, Option<String>), FileError> {
    let (file, folder) = (path.display().to_string(), disk::folder_of(path));
    let project: Project = parse(&file, text)?;
    let levels: Vec<_> =
        project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|world| world.levels)).collect();
    if !(1..=limits::LEVELS).contains(&levels.len()) {
        return Err(FileError::new(
            &file,
            format!("the project has {} levels; a pack holds from 1 to 2,000", levels.len()),
        ));
    }
    let mut reader = Reader {
        folder,
        definitions: &project.defs,
        images: Images::default(),
        tiles: FxHashMap::default(),
        sheets: FxHashMap::default(),
    };
    let mut bytes_left = limits::PACK_BYTES;
    let mut read_apart = |reference: &str| -> Result<Level, FileError> {
        let bytes = disk::read_at_most(&images::locate(folder, reference), bytes_left)
            .map_err(|error| FileError::new(reference, error.message))?;
        bytes_left -= bytes.len() as u64;
        parse(reference, &files::decode(reference, &bytes)?)
    };
    let map = |level: Level| {
        let apart = level
            .external_rel_path
            .as_deref()
            .filter(|_| level.layer_instances.is_none())
            .map(&mut read_apart)
            .transpose();
        let lack = apart
            .as_ref()
            .err()
            .map(|error| format!("The level is empty, as its file is missing or unreadable: {error}"));
        let level = apart.ok().flatten().unwrap_or(level);
        let mut map = reader
            .map(&level, project.default_grid_size)
            .map_err(|message| FileError::new(&file, format!("{}: {message}", level.identifier)))?;
        map.notes.extend(lack);
        Ok(map)
    };
    Ok((levels.into_iter().map(map).collect::<Result<_, _>>()?, project.iid))
}

struct Reader<'a> {
    folder: &'a Path,
    definitions: &'a Definitions,
    images: Images,
    /// Each by its tileset and the size of the level's cells.
    sheets: FxHashMap<(i64, u16), Option<Arc<Sheet>>>,
    tiles: FxHashMap<(TileRect, u16), Option<Arc<Tile>>>,
}

impl Reader<'_> {
    fn map(&mut self, level: &Level, default_grid: u16) -> Result<Map, String> {
        let instances = level.layer_instances.as_deref().unwrap_or_default();
        // Play follows the grid that the walls are drawn on.
        let weight =
            |layer: &&LayerInstance| (layer.values().filter(|(_, value)| *value == 1).count(), layer.tiles().count());
        let grid = instances.iter().max_by_key(weight).map_or(default_grid, |layer| layer.grid_size).max(1);
        let (columns, rows) = (level.px_wid.div_ceil(grid.into()), level.px_hei.div_ceil(grid.into()));
        limits::check_size(columns.into(), rows.into(), instances.iter().filter(|layer| layer.has_art()).count())?;
        if instances.len() > 4 * limits::LAYERS
            || instances.iter().map(|layer| layer.entity_instances.len()).sum::<usize>() > limits::ENTITIES
        {
            return Err("the level is over the limit on layers or entities".into());
        }
        let mut map = Map {
            name: level.identifier.clone(),
            identity: format!("{} {}", level.identifier, level.iid),
            columns: columns as i32,
            rows: rows as i32,
            pixels: Some(PointF::new(level.px_wid as f32, level.px_hei as f32)),
            cell: Size::from((grid, grid)),
            sky: level.bg_color.parse().ok(),
            layers: Vec::new(),
            notes: Vec::new(),
            own: None,
        };
        let layer = |name: &str, style, content| Layer {
            name: name.into(),
            class: String::new(),
            properties: Vec::new(),
            style,
            content,
        };
        map.layers.extend(
            self.backdrop(level)
                .map(|picture| layer("Background image", Style::default(), Content::Image(vec![picture]))),
        );
        for instance in instances.iter().rev() {
            let definition = self.definitions.layers.iter().find(|definition| definition.uid == instance.layer_def_uid);
            let style = Style {
                visible: instance.visible,
                opacity: instance.opacity.clamp(0.0, 1.0),
                offset: PointF::new(instance.offset_x.into(), instance.offset_y.into()),
                // LDtk counts from 0 for a layer that moves with the level to 1 for one that stands still.
                parallax: definition.map_or(PointF::new(1.0, 1.0), |own| {
                    PointF::new(1.0 - own.parallax_factor_x, 1.0 - own.parallax_factor_y)
                }),
                ..Style::default()
            };
            if instance.kind == "IntGrid" {
                let names = definition.map_or(&[][..], |definition| &definition.int_grid_values);
                map.layers.push(layer(&instance.identifier, style, Content::Values(values(instance, names, &map)?)));
            }
            if instance.has_art() {
                let cells = self.cells(instance, &map);
                map.layers.push(layer(&instance.identifier, style, Content::Tiles(cells)));
            }
            if instance.kind == "Entities" {
                let objects = instance.entity_instances.iter().map(|entity| self.object(entity, grid)).collect();
                map.layers.push(layer(&instance.identifier, style, Content::Objects(objects)));
            }
        }
        map.notes.append(&mut self.images.notes);
        let fields: Vec<_> = level.field_instances.iter().map(|field| field.identifier.as_str()).take(20).collect();
        map.notes.extend(
            (!fields.is_empty()).then(|| format!("The level's own fields were left out: {}", fields.join(", "))),
        );
        Ok(map)
    }

    fn backdrop(&mut self, level: &Level) -> Option<Object> {
        let (reference, place) = (level.bg_rel_path.as_ref()?, level.bg_pos.as_ref()?);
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

    fn sheet(&mut self, uid: i64, grid: u16) -> Option<Arc<Sheet>> {
        let make = || {
            let definition = self.definitions.tilesets.iter().find(|tileset| tileset.uid == uid)?;
            let Some(reference) = &definition.rel_path else {
                self.images
                    .notes
                    .push(format!("The tileset {} was left out, as its image is part of LDtk", definition.identifier));
                return None;
            };
            let (tile, cell) =
                (Size::from((definition.tile_grid_size, definition.tile_grid_size)), Size::from((grid, grid)));
            let plain = Tileset::new(PackPath::manifest(), tile);
            Some(Arc::new(Sheet {
                name: definition.identifier.clone(),
                image: self.images.get(
                    self.folder,
                    reference,
                    Size::from((definition.px_wid, definition.px_hei)),
                    None,
                ),
                layout: Tileset {
                    margin: definition.padding,
                    spacing: definition.spacing,
                    cell: (cell != tile).then_some(cell),
                    ..plain
                },
            }))
        };
        self.sheets.entry((uid, grid)).or_insert_with(make).clone()
    }

    /// A part of a tileset, which need not be one of its tiles.
    fn tile(&mut self, part: TileRect, grid: u16) -> Option<Arc<Tile>> {
        if let Some(known) = self.tiles.get(&(part, grid)) {
            return known.clone();
        }
        let tile = self.sheet(part.tileset_uid, grid).map(|sheet| {
            let (area, layout) =
                (Rect::at(Point::new(part.x.into(), part.y.into()), Size::from((part.w, part.h))), &sheet.layout);
            let line = |at: u16| {
                u32::from(at.saturating_sub(layout.margin))
                    / (layout.tile.width as u32 + u32::from(layout.spacing)).max(1)
            };
            let number = line(part.y) * layout.counts(sheet.image.size).0 + line(part.x);
            let is_whole = layout.place(number, sheet.image.size) == Some(area);
            let definition = self.definitions.tilesets.iter().find(|tileset| tileset.uid == part.tileset_uid);
            let tags = definition.iter().flat_map(|tileset| {
                tileset
                    .enum_tags
                    .iter()
                    .filter(|tag| tag.tile_ids.contains(&(line(part.y) * u32::from(tileset.columns) + line(part.x))))
            });
            Arc::new(Tile {
                key: if is_whole {
                    format!("{}#{number}", sheet.name)
                } else {
                    format!("{}#{},{},{},{}", sheet.name, part.x, part.y, part.w, part.h)
                },
                names: tags.map(|tag| tag.enum_value_id.clone()).collect(),
                frames: vec![(Cut { image: sheet.image.clone(), area }, 0)],
                size: area.size().into(),
                sheet: is_whole.then_some((sheet, number)),
                ..Tile::default()
            })
        });
        self.tiles.insert((part, grid), tile.clone());
        tile
    }

    fn cells(&mut self, instance: &LayerInstance, map: &Map) -> Cells {
        let (uid, grid) = (instance.tileset_def_uid.unwrap_or(-1), map.cell.width);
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
        let (mut cells, mut places) = (Cells::new(map.columns, map.rows), FxHashMap::default());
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

    fn object(&mut self, entity: &schema::Entity, grid: u16) -> Object {
        let (size, [across, down]) =
            (PointF::new(entity.width as f32, entity.height as f32), entity.pivot.map(|share| share.clamp(0.0, 1.0)));
        let sized = |size: PointF| RectF {
            corner: PointF::new(entity.px[0] as f32 - size.x * across, entity.px[1] as f32 - size.y * down),
            size,
        };
        let mode = self
            .definitions
            .entities
            .iter()
            .find(|own| own.uid == entity.def_uid)
            .map_or("", |own| &own.tile_render_mode);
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
        Object {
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
fn values(instance: &LayerInstance, names: &[schema::ValueName], map: &Map) -> Result<Cells, String> {
    let (width, grid, own_grid) =
        (instance.columns as usize, map.cell.width as usize, usize::from(instance.grid_size.max(1)));
    if !instance.int_grid_csv.is_empty()
        && instance.int_grid_csv.len() as u64 != u64::from(instance.columns) * u64::from(instance.rows)
    {
        return Err(format!("the layer {} does not hold one value for each of its cells", instance.identifier));
    }
    let (mut cells, mut places) = (Cells::new(map.columns, map.rows), FxHashMap::default());
    let covered = |line: usize, most: i32| {
        (line * own_grid + grid / 2) / grid..(((line + 1) * own_grid + grid / 2) / grid).min(most as usize)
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
