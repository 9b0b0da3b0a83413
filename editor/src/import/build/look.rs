//! Giving an imported level its author's look.

use super::builder::Builder;
use super::coverage;
use crate::import::rounding::rounded;
use foothold_shared::rules::look;
use foothold_shared::{Colour, Kind, Point, Problem, TILE};

/// The background for maps that give no colour.
const SKY: Colour = Colour::hex(0x8f_c7ea);

/// Where the author's art shows the ground, Foothold's own must not cover it.
pub fn set(builder: &mut Builder) {
    let map = builder.map;
    let has_tiles = builder.level.layers.iter().any(|layer| !layer.hidden && layer.cells.filled().next().is_some());
    let has_art = has_tiles || builder.entities.iter().any(|entity| entity.kind == Kind::Picture);
    if has_art {
        coverage::choose_what_is_drawn(builder);
    }
    if let Some(sky) = map.sky.or(has_art.then_some(SKY)) {
        builder.level.rules.set(&look::BACKGROUND, builder.artwork.sky(sky));
    }
    if let Some(size) = map.pixels.map(|pixels| rounded(builder.to_level(pixels))) {
        builder.level.trim =
            Point::new((map.columns * TILE - size.x).clamp(0, TILE - 1), (map.rows * TILE - size.y).clamp(0, TILE - 1));
    }
    if map.cell.width != map.cell.height {
        builder.notes.push(Problem::warning(format!(
            "Tiles of {} by {} pixels were stretched to square cells",
            map.cell.width, map.cell.height
        )));
    }
}
