//! The parts of LDtk's JSON that an import uses. What older versions lack has a default.

use serde::Deserialize;
use std::collections::BTreeSet;

fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub iid: Option<String>,
    #[serde(default)]
    pub default_grid_size: u16,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

impl World {
    /// In the linear layouts a level's position means nothing.
    pub fn is_laid_out(&self) -> bool {
        matches!(self.world_layout.as_deref(), Some("Free" | "GridVania"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<ValueName>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
}

#[derive(Deserialize)]
pub struct ValueName {
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub tile_render_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u16,
    pub px_hei: u16,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: BTreeSet<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default, rename = "__bgColor")]
    pub bg_color: String,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackdropPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// Nearest first.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackdropPlace {
    pub top_left_px: [i16; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity", default = "one")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i16,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i16,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_def_uid: Option<i64>,
    #[serde(default)]
    pub layer_def_uid: i64,
    #[serde(default = "yes")]
    pub visible: bool,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    /// How values were written before version 0.8.
    int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    auto_layer_tiles: Vec<TileInstance>,
    #[serde(default)]
    grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// Lowest first.
    pub fn tiles(&self) -> impl Iterator<Item = &TileInstance> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }

    pub fn has_art(&self) -> bool {
        matches!(&*self.kind, "Tiles" | "AutoLayer") || self.tiles().next().is_some()
    }

    /// Each with its cell's number in reading order.
    pub fn values(&self) -> impl Iterator<Item = (usize, u32)> {
        let old = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_empty());
        self.int_grid_csv.iter().copied().enumerate().chain(old.map(|old| (old.coord_id, old.v.saturating_add(1))))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldValue {
    coord_id: usize,
    v: u32,
}

#[derive(Deserialize)]
pub struct TileInstance {
    pub px: [i32; 2],
    pub src: [u16; 2],
    #[serde(default)]
    pub f: u8,
    #[serde(default = "one")]
    pub a: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "WrittenRect")]
pub struct TileRect {
    pub tileset_uid: i64,
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

/// Before version 1.0 the four numbers were a list.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WrittenRect {
    tileset_uid: i64,
    src_rect: Option<[u16; 4]>,
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

impl From<WrittenRect> for TileRect {
    fn from(written: WrittenRect) -> Self {
        let [x, y, w, h] = written.src_rect.unwrap_or([written.x, written.y, written.w, written.h]);
        Self { tileset_uid: written.tileset_uid, x, y, w, h }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub def_uid: i64,
    pub px: [i32; 2],
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: serde_json::Value,
}
