//! What is kept while one project is read, so that its levels share sheets and tiles.

use super::schema::{Definitions, TileRect};
use crate::import::images::Images;
use crate::import::map::{Cut, Sheet, Tile};
use foothold_shared::art::Tileset;
use foothold_shared::{PackPath, Point, Rect, Size};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

pub struct Reader<'a> {
    pub folder: &'a Path,
    pub definitions: &'a Definitions,
    pub images: Images,
    /// Keyed by tileset and by the size of the level's cells.
    sheets: FxHashMap<(i64, u16), Option<Arc<Sheet>>>,
    tiles: FxHashMap<(TileRect, u16), Option<Arc<Tile>>>,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a Path, definitions: &'a Definitions) -> Self {
        Self {
            folder,
            definitions,
            images: Images::default(),
            sheets: FxHashMap::default(),
            tiles: FxHashMap::default(),
        }
    }

    pub fn sheet(&mut self, uid: i64, grid: u16) -> Option<Arc<Sheet>> {
        let make = || {
            let definition = self.definitions.tilesets.iter().find(|tileset| tileset.uid == uid)?;
            let Some(reference) = &definition.rel_path else {
                self.images
                    .notes
                    .push(format!("The tileset {} was left out, as its image is part of LDtk", definition.identifier));
                return None;
            };
            let tile = Size::from((definition.tile_grid_size, definition.tile_grid_size));
            let cell = Size::from((grid, grid));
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
    pub fn tile(&mut self, part: TileRect, grid: u16) -> Option<Arc<Tile>> {
        if let Some(known) = self.tiles.get(&(part, grid)) {
            return known.clone();
        }
        let tile = self.sheet(part.tileset_uid, grid).map(|sheet| {
            let area = Rect::at(Point::new(part.x.into(), part.y.into()), Size::from((part.w, part.h)));
            let layout = &sheet.layout;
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
}
