//! The `.world` file, which lays a world's maps out in Tiled.

use foothold_shared::{CellRect, Level};
use serde_json::json;

/// Between rooms that have no place on the map, in cells.
const GAP: i32 = 4;

/// `rooms` come with their maps' file names, and `side` is a cell's in those maps. A room that only passages join to
/// the rest goes in a row beneath them.
pub fn world(rooms: &[(String, &Level)], side: i32) -> String {
    let placed = rooms.iter().filter_map(|(_, level)| level.on_map()).reduce(CellRect::union).unwrap_or_default();
    let mut next_column = placed.left;
    let maps = rooms.iter().map(|(file, level)| {
        let area = level.on_map().unwrap_or_else(|| {
            let area = level.cells().moved(next_column, placed.bottom + GAP);
            next_column = area.right + GAP;
            area
        });
        let [x, y, width, height] =
            [area.left, area.top, area.columns(), area.rows()].map(|cells| i64::from(cells) * i64::from(side));
        json!({"fileName": file, "x": x, "y": y, "width": width, "height": height})
    });
    format!("{:#}\n", json!({"maps": maps.collect::<Vec<_>>(), "onlyShowAdjacentMaps": false, "type": "world"}))
}
