//! A level as a map: its tiles, and the order of its layers.

use super::layers::{MapLayer, Object, Writer};
use super::tiles::{PendingGid, Tiles, flipped};
use super::tilesets::Images;
use super::xml::Xml;
use crate::import::own;
use foothold_runtime::view::{Assets, RectF};
use foothold_shared::grid::Content;
use foothold_shared::kinds::{Look, picture};
use foothold_shared::layer::{Flip, Layer};
use foothold_shared::rules::look;
use foothold_shared::{Cell, CellRect, Grid, Kind, Level, Placed, Project, TILE, files};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The map's file, and the images that were drawn for it. Their names begin with `prefix`.
pub fn map(project: &Project, level: &Level, assets: &Assets, folder: &str, prefix: &str) -> (Vec<u8>, Images) {
    let pack = &project.pack;
    let side = tile_side(project);
    let bounds = level.cells();
    let mut tiles = Tiles::new(assets, side);
    let at = |cell: Cell| {
        *level.terrain.get(Cell::new(cell.column.clamp(0, bounds.right - 1), cell.row.clamp(0, bounds.bottom - 1)))
    };
    let terrain = converted(&level.terrain, |cell, _| tiles.ground(cell, at));
    let art = level.layers.iter().map(|layer| {
        let mut known = FxHashMap::default();
        converted(&layer.cells, |_, stack| {
            stack.as_ref().map_or(0, |stack| *known.entry(Arc::as_ptr(stack)).or_insert_with(|| tiles.stack(stack)))
        })
    });
    let art: Vec<_> = art.collect();
    let mut objects: Vec<_> =
        level.entities.iter().map(|entity| object(pack.place(entity), assets, &mut tiles)).collect();
    let depth = |Object(placed, ..): &Object| {
        (placed.entity.kind == Kind::Picture)
            .then(|| placed.get(&picture::DEPTH))
            .and_then(|depth| usize::try_from(depth).ok())
            .map(|depth| depth.min(art.len()))
    };
    objects.sort_by_key(|object| (depth(object), object.0.entity.kind));

    let at_depth = |wanted| {
        &objects[objects.partition_point(|object| depth(object) < wanted)
            ..objects.partition_point(|object| depth(object) <= wanted)]
    };
    let terrain_layer = Layer { hidden: !pack.rules_of(level).get(&look::SHOW_TERRAIN), ..Layer::new("Terrain", 0, 0) };
    let play = level.layers.iter().position(|layer| layer.front).unwrap_or(art.len());
    let mut layers = Vec::new();
    for index in 0..=art.len() {
        layers.push(MapLayer::Objects(format!("Pictures {index}"), at_depth(Some(index))));
        if index == play {
            let (pictures, others) =
                at_depth(None).split_at(at_depth(None).partition_point(|object| object.0.entity.kind <= Kind::Picture));
            layers.push(MapLayer::Objects("Pictures".into(), pictures));
            layers.push(MapLayer::Terrain(&terrain_layer, &terrain));
            layers.push(MapLayer::Objects("Entities".into(), others));
        }
        if let Some((layer, cells)) = level.layers.get(index).zip(art.get(index)) {
            layers.push(MapLayer::Art(layer, cells));
        }
    }
    layers.retain(|layer| !matches!(layer, MapLayer::Objects(_, [])));

    let bare = Level { terrain: Grid::new(1, 1), layers: Vec::new(), entities: Default::default(), ..level.clone() };
    let sky = assets.background(&pack.rules_of(level).get(&look::BACKGROUND)).map(|(sky, _)| *sky).unwrap_or_default();
    let mut xml = Xml::new();
    let mut images = Images::new();
    xml.element(
        "map",
        &[
            ("version", &"1.8"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &bounds.right),
            ("height", &bounds.bottom),
            ("tilewidth", &side),
            ("tileheight", &side),
            ("infinite", &0),
            ("backgroundcolor", &sky),
            ("nextlayerid", &(layers.len() + 1)),
            ("nextobjectid", &(objects.len() + 1)),
        ],
        |xml| {
            xml.properties(&[
                (own::LEVEL, "string", &files::write_lone_level(pack, &bare)),
                (own::ART, "file", &folder),
            ]);
            let (drawn, numbers) = tiles.write(xml, folder, prefix);
            images = drawn;
            let mut writer = Writer::new(level, side, numbers);
            for layer in &layers {
                writer.layer(xml, layer);
            }
        },
    );
    (xml.finish(), images)
}

/// The map's tiles are as large as those of the level's own art, so that this keeps its resolution.
pub fn tile_side(project: &Project) -> i32 {
    let cells = project.pack.art.tilesets.values().map(|tileset| tileset.cell.unwrap_or(tileset.tile));
    cells
        .filter(|cell| cell.width == cell.height)
        .map(|cell| cell.width)
        .find(|side| (4..=256).contains(side))
        .unwrap_or(TILE)
}

fn converted<T: Content>(grid: &Grid<T>, mut tile: impl FnMut(Cell, &T) -> PendingGid) -> Grid<PendingGid> {
    let mut tiles = Grid::new(grid.columns(), grid.rows());
    let mut row = Vec::new();
    for top in 0..grid.rows() {
        row.clear();
        row.resize(grid.columns() as usize, 0);
        for (cell, content) in grid.filled_in(CellRect { top, bottom: top + 1, ..grid.bounds() }) {
            row[cell.column as usize] = tile(cell, content);
        }
        tiles.write_row(Cell::new(0, top), &row);
    }
    tiles
}

fn object<'a>(placed: Placed<'a>, assets: &Assets, tiles: &mut Tiles) -> Object<'a> {
    let bounds = RectF::from(placed.bounds());
    let drawn = assets.pose(placed.sprite(), placed.pose()).size;
    let area = match placed.entity.kind.declaration().look {
        Look::Standing => RectF::standing(bounds.feet(), drawn),
        Look::Centred => RectF::centred(bounds.centre(), drawn),
        Look::Stretched | Look::Round => bounds,
        Look::Across | Look::Upright | Look::Filled | Look::Disc | Look::Area => return Object(placed, bounds, None),
    };
    let vertical = placed.entity.kind == Kind::Picture && placed.get(&picture::UPSIDE_DOWN);
    let flip = Flip { horizontal: placed.is_mirrored(), vertical, diagonal: false };
    Object(placed, area, Some(flipped(tiles.sprite(placed.sprite(), placed.pose()), flip)))
}
