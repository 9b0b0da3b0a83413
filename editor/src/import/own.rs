//! Foothold's own properties in a Tiled map, which the TMX export writes and an import reads back.

use foothold_shared::{Field, Shape};

pub const PREFIX: &str = "foothold:";
/// Of the map: the level without its cells and entities, with its pack's settings; and the folder of that pack's art.
pub const LEVEL: &str = "foothold:level";
pub const ART: &str = "foothold:art";
/// Of a layer.
pub const TERRAIN: &str = "foothold:terrain";
pub const FRONT: &str = "foothold:front";
/// Of a tileset: its name in the pack.
pub const TILESET: &str = "foothold:tileset";
/// Of a tile: the terrain or art that it stands for, as a row spells it.
pub const CELL: &str = "foothold:cell";
/// Of an object.
pub const ID: &str = "foothold:id";
pub const VARIANT: &str = "foothold:variant";

/// Whether a field's value is written as it is, and not as a level file spells it.
pub fn is_plain_text(field: &Field) -> bool {
    matches!(field.shape, Shape::Text { .. } | Shape::Asset { .. })
}
