//! Reading a level file.

use super::read_pack::RawPack;
use super::read_props::{self, Position, at_most};
use super::rows::{self, ArtReader, RowError};
use super::{FileError, Format, decode, from_ron};
use crate::layer::Layer;
use crate::{Cell, Colour, Entity, EntityId, Level, LevelId, Milli, Pack, Point, Props, TILE, limits};
use serde::Deserialize;
use std::borrow::Cow;

const MOST_ROWS: usize = limits::CELLS_A_SIDE as usize;

#[derive(Debug)]
pub struct LevelFile {
    pub level: Level,
    /// Genre, rules and art, in a file that stands alone.
    pub pack: Option<Pack>,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Level")]
pub(super) struct RawLevel<'a> {
    format: Option<Format>,
    id: Option<LevelId>,
    name: Option<String>,
    #[serde(borrow)]
    pack: Option<Box<RawPack<'a>>>,
    place: Option<(i32, i32)>,
    pixels: Option<(i32, i32)>,
    #[serde(default, deserialize_with = "read_props::rules")]
    rules: Props,
    #[serde(borrow, deserialize_with = "at_most::<MOST_ROWS, _, _>")]
    terrain: Vec<Text<'a>>,
    #[serde(default, borrow, deserialize_with = "at_most::<{ limits::LAYERS }, _, _>")]
    layers: Vec<RawLayer<'a>>,
    #[serde(default, deserialize_with = "at_most::<{ limits::ENTITIES }, _, _>")]
    entities: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Layer")]
struct RawLayer<'a> {
    name: String,
    #[serde(default)]
    front: bool,
    parallax: Option<Milli>,
    parallax_down: Option<Milli>,
    offset: Option<Position>,
    opacity: Option<u8>,
    tint: Option<Colour>,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    locked: bool,
    #[serde(borrow, deserialize_with = "at_most::<MOST_ROWS, _, _>")]
    rows: Vec<Text<'a>>,
}

/// `stem` names the level, and gives it an id, where the file does not.
pub fn read_level(file: &str, stem: &str, bytes: &[u8]) -> Result<LevelFile, FileError> {
    let text = decode(file, bytes)?;
    let source = Source { file, text: &text };
    let mut raw: RawLevel = from_ron(file, &text)?;
    source.require_format(raw.format)?;
    let pack = raw.pack.take().map(|pack| pack.build(source, stem)).transpose()?.map(|file| file.pack);
    let mut cells_left = limits::CELLS;
    Ok(LevelFile { level: raw.build(source, stem, &mut cells_left)?, pack })
}

/// The file being read, for errors found after ron has finished.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn error_at(self, spelling: &str, message: impl std::fmt::Display) -> FileError {
        FileError::new(self.file, message).at(self.text, self.text.rfind(spelling).unwrap_or(0))
    }

    pub fn require_format(self, format: Option<Format>) -> Result<Format, FileError> {
        format.ok_or_else(|| {
            FileError::new(self.file, "the file does not state its format; add `format: 1,`").at(self.text, 0)
        })
    }

    fn in_row(self, row: &str, error: RowError) -> FileError {
        let find = |row: &str| self.text.find(&format!("\"{row}\""));
        let start = find(row).or_else(|| find(&row.replace('\\', "\\\\"))).unwrap_or(0);
        FileError::new(self.file, error.message).at(self.text, start + 1 + error.offset)
    }
}

impl RawLevel<'_> {
    /// `cells_left` is shared by all the levels in one file.
    pub(super) fn build(self, source: Source, stem: &str, cells_left: &mut u64) -> Result<Level, FileError> {
        if self.pack.is_some() {
            return Err(source.error_at("pack:", "a stamp cannot hold a pack"));
        }
        let columns = self.terrain.iter().map(|row| row.0.chars().count()).max().unwrap_or(0) as u64;
        let rows = self.terrain.len() as u64;
        limits::check_size(columns, rows, self.layers.len()).map_err(|message| source.error_at("terrain:", message))?;
        *cells_left = (cells_left.checked_sub(columns * rows * (self.layers.len() as u64 + 1)))
            .ok_or_else(|| source.error_at("terrain:", "the stamps are over the limit of 64 million cells"))?;

        let mut level = Level::new(self.name.unwrap_or_else(|| stem.to_owned()), columns as i32, rows as i32);
        level.id = self.id.unwrap_or(LevelId(crate::ids::digest(stem) as u32));
        level.place = self.place.map(|(column, row)| Cell::new(column, row));
        if self.place.is_some_and(|(column, row)| column.unsigned_abs().max(row.unsigned_abs()) > limits::PLACE as u32)
        {
            return Err(source.error_at("place:", "`place` must be within a million cells of the map's origin"));
        }
        level.rules = self.rules;
        if let Some((width, height)) = self.pixels {
            level.trim =
                Point::new(level.size().width.saturating_sub(width), level.size().height.saturating_sub(height));
            if !(0..TILE).contains(&level.trim.x) || !(0..TILE).contains(&level.trim.y) {
                return Err(source.error_at("pixels:", "`pixels` must end inside the terrain's last column and row"));
            }
        }
        let mut scratch = Vec::new();
        for (row, Text(text)) in (0..).zip(&self.terrain) {
            rows::read_terrain(text, row, &mut level.terrain, &mut scratch)
                .map_err(|error| source.in_row(text, error))?;
        }
        for raw in &self.layers {
            level.layers.push(raw.build(source, level.terrain.columns(), level.terrain.rows())?);
        }
        let mut with_id = self.entities;
        let without: Vec<_> = with_id.extract_if(.., |entity| entity.id == EntityId::default()).collect();
        level.entities = with_id
            .try_into()
            .map_err(|id: EntityId| source.error_at(&id.to_string(), format!("two entities have the id {id}")))?;
        for entity in without {
            level.entities.add_repeatably(entity);
        }
        Ok(level)
    }
}

impl RawLayer<'_> {
    fn build(&self, source: Source, columns: i32, rows: i32) -> Result<Layer, FileError> {
        let parallax = self.parallax.unwrap_or(Milli::ONE);
        let (least, most) = Layer::PARALLAX_RANGE;
        for (key, value) in [("parallax", parallax), ("parallax_down", self.parallax_down.unwrap_or(parallax))] {
            if !(least..=most).contains(&value) {
                return Err(
                    source.error_at(&format!("{key}: {value}"), format!("`{key}` must be from {least} to {most}"))
                );
            }
        }
        if let Some(opacity @ 101..) = self.opacity {
            return Err(source.error_at(&format!("opacity: {opacity}"), "`opacity` must be from 0 to 100"));
        }
        let mut layer = Layer {
            front: self.front,
            parallax,
            parallax_down: self.parallax_down,
            offset: self.offset.as_ref().map_or_else(Point::default, |offset| offset.0),
            opacity: self.opacity.unwrap_or(100),
            tint: self.tint.unwrap_or(Colour::WHITE),
            hidden: self.hidden,
            locked: self.locked,
            ..Layer::new(&self.name, columns, rows)
        };
        let mut reader = ArtReader::default();
        for (row, Text(text)) in (0..).zip(&self.rows) {
            if row >= rows && !text.trim().is_empty() {
                return Err(source.in_row(
                    text,
                    RowError { offset: 0, message: format!("this row is below the level's {rows} rows") },
                ));
            }
            reader.read(text, row, &mut layer.cells).map_err(|error| source.in_row(text, error))?;
        }
        Ok(layer)
    }
}
