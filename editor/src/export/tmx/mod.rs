//! A level as a map that Tiled opens and shows, and that `import::own` reads back as the same level.

mod tiles;
mod xml;

use crate::import::own;
use foothold_runtime::view::{Assets, PointF, RectF};
use foothold_shared::kinds::{Look, picture};
use foothold_shared::layer::{Flip, Layer};
use foothold_shared::rules::look;
use foothold_shared::{Cell, FileError, Grid, Kind, Level, Milli, Placed, Project, TILE, Value, disk, files};
use rustc_hash::FxHashMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use tiles::{Pending, Tiles, flipped};
use xml::Xml;

/// Writes `level` to `out`, and its images to a folder beside that. Only with `replace` may that destroy a file.
pub fn write(project: &Project, level: &Level, out: &Path, replace: bool) -> Result<(), FileError> {
    let folder = format!("{}-art", out.file_stem().unwrap_or_default().display());
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let (text, images) = map(project, level, &assets, &folder);
    let own_art =
        project.pack.art.paths().filter_map(|path| Some((path.to_string(), project.files.get(path)?.clone())));
    let beside = own_art.chain(images).map(|(name, bytes)| (disk::folder_of(out).join(&folder).join(name), bytes));
    let mut staged = Vec::new();
    for (path, bytes) in beside.collect::<std::collections::BTreeMap<_, _>>() {
        match disk::exists(&path).then(|| disk::read(&path)).transpose()? {
            Some(old) if *old == *bytes => {}
            Some(_) if !replace => return Err(FileError::new(path.display(), "this already exists")),
            _ => {
                project.inputs.protect([path.clone()])?;
                staged.push(disk::stage(&path, &bytes)?);
            }
        }
    }
    staged.push(disk::stage(out, text.as_bytes())?);
    staged.into_iter().try_for_each(disk::Staged::commit)
}

/// The map's tiles are as large as those of the level's own art, so that this keeps its resolution.
fn tile_side(project: &Project) -> i32 {
    let cells = project.pack.art.tilesets.values().map(|tileset| tileset.cell.unwrap_or(tileset.tile));
    cells
        .filter(|cell| cell.width == cell.height)
        .map(|cell| cell.width)
        .find(|side| (4..=256).contains(side))
        .unwrap_or(TILE)
}

struct Writer<'a> {
    level: &'a Level,
    /// The map's pixels to one of the level's.
    scale: f32,
    numbers: Vec<u32>,
    layers: u32,
    objects: u32,
}

/// Image files, by their paths from the map.
type Images = Vec<(String, Arc<[u8]>)>;

/// An entity, with its box in the map's terms and its tile.
struct Object<'a>(Placed<'a>, RectF, Option<Pending>);

fn map(project: &Project, level: &Level, assets: &Assets, folder: &str) -> (String, Images) {
    let (pack, side, bounds) = (&project.pack, tile_side(project), level.cells());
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

    let mut body = Xml::part();
    let bare = Level { terrain: Grid::new(1, 1), layers: Vec::new(), entities: Default::default(), ..level.clone() };
    body.properties(&[(own::LEVEL, "string", &files::write_lone_level(pack, &bare)), (own::ART, "file", &folder)]);
    let (images, numbers) = tiles.write(&mut body, folder);
    let mut writer = Writer { level, scale: side as f32 / TILE as f32, numbers, layers: 0, objects: 0 };
    let at_depth = |wanted| {
        &objects[objects.partition_point(|object| depth(object) < wanted)
            ..objects.partition_point(|object| depth(object) <= wanted)]
    };
    let play = level.layers.iter().position(|layer| layer.front).unwrap_or(art.len());
    for index in 0..=art.len() {
        writer.objects(&mut body, &format!("Pictures {index}"), at_depth(Some(index)));
        if index == play {
            let (pictures, others) =
                at_depth(None).split_at(at_depth(None).partition_point(|object| object.0.entity.kind <= Kind::Picture));
            writer.objects(&mut body, "Pictures", pictures);
            let layer = Layer { hidden: !pack.rules_of(level).get(&look::SHOW_TERRAIN), ..Layer::new("Terrain", 0, 0) };
            writer.tiles(&mut body, &layer, &terrain, (own::TERRAIN, true));
            writer.objects(&mut body, "Entities", others);
        }
        if let Some((layer, cells)) = level.layers.get(index).zip(art.get(index)) {
            writer.tiles(&mut body, layer, cells, (own::FRONT, layer.front));
        }
    }
    let sky = assets.background(&pack.rules_of(level).get(&look::BACKGROUND)).map(|(sky, _)| *sky).unwrap_or_default();
    let mut xml = Xml::document();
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
            ("nextlayerid", &(writer.layers + 1)),
            ("nextobjectid", &(writer.objects + 1)),
        ],
        |xml| xml.text.push('\0'),
    );
    // The body may be huge, so the root is put round it instead of copying it.
    let (open, close) = xml.text.split_once('\0').unwrap_or_default();
    body.text.insert_str(0, open);
    (body.text + close, images)
}

fn converted<T: foothold_shared::grid::Content>(
    grid: &Grid<T>,
    mut tile: impl FnMut(Cell, &T) -> Pending,
) -> Grid<Pending> {
    let (mut tiles, mut row) = (Grid::new(grid.columns(), grid.rows()), Vec::new());
    for top in 0..grid.rows() {
        row.clear();
        row.resize(grid.columns() as usize, 0);
        for (cell, content) in grid.filled_in(foothold_shared::CellRect { top, bottom: top + 1, ..grid.bounds() }) {
            row[cell.column as usize] = tile(cell, content);
        }
        tiles.write_row(Cell::new(0, top), &row);
    }
    tiles
}

fn object<'a>(placed: Placed<'a>, assets: &Assets, tiles: &mut Tiles) -> Object<'a> {
    let (bounds, drawn) = (RectF::from(placed.bounds()), assets.pose(placed.sprite(), placed.pose()).size);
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

impl Writer<'_> {
    fn gid(&self, tile: Pending) -> u32 {
        self.numbers[(tile & 0x1fff_ffff) as usize] | tile & !0x1fff_ffff
    }

    fn tiles(&mut self, xml: &mut Xml, layer: &Layer, cells: &Grid<Pending>, (mark, is_on): (&str, bool)) {
        self.layers += 1;
        let (offset, down) = (PointF::from(layer.offset) * self.scale, layer.parallax_down.unwrap_or(layer.parallax));
        xml.element(
            "layer",
            &[
                ("id", &self.layers),
                ("name", &layer.name),
                ("width", &cells.columns()),
                ("height", &cells.rows()),
                ("visible", &u8::from(!layer.hidden)),
                ("locked", &u8::from(layer.locked)),
                ("opacity", &(f32::from(layer.opacity) / 100.0)),
                ("tintcolor", &layer.tint),
                ("offsetx", &offset.x),
                ("offsety", &offset.y),
                ("parallaxx", &layer.parallax),
                ("parallaxy", &down),
            ],
            |xml| {
                xml.properties(&[(mark, "bool", &is_on)]);
                xml.element("data", &[("encoding", &"csv")], |xml| {
                    let mut spelled = FxHashMap::default();
                    for row in 0..self.level.terrain.rows() {
                        for (tile, count) in cells.repeats(row) {
                            let word = spelled.entry(tile).or_insert_with(|| format!("{},", self.gid(*tile)));
                            xml.text.extend(std::iter::repeat_n(word.as_str(), count));
                        }
                        xml.text.push('\n');
                    }
                    xml.text.replace_range(xml.text.len() - 2.., "\n");
                });
            },
        );
    }

    fn objects(&mut self, xml: &mut Xml, name: &str, objects: &[Object]) {
        if !objects.is_empty() {
            self.layers += 1;
            let id = self.layers;
            xml.element("objectgroup", &[("id", &id), ("name", &name), ("draworder", &"index")], |xml| {
                objects.iter().for_each(|object| self.object(xml, object))
            });
        }
    }

    fn object(&mut self, xml: &mut Xml, Object(placed, area, tile): &Object) {
        self.objects += 1;
        let (entity, size, scale) = (placed.entity, area.size * self.scale, f64::from(self.scale));
        let turn = if entity.kind == Kind::Picture { placed.get(&picture::ROTATION) } else { Milli(0) };
        // A tile object is placed, and turned, by its bottom left corner.
        let to_corner = PointF::new(-area.size.x / 2.0, if tile.is_some() { area.size.y } else { -area.size.y } / 2.0);
        let corner = area.centre() + to_corner.turned(turn.to_f64().to_radians() as f32);
        let (x, y, gid, kind) = (
            f64::from(corner.x) * scale,
            f64::from(corner.y) * scale,
            tile.map(|tile| self.gid(tile)),
            entity.kind.name(),
        );
        let mut attributes: Vec<(&str, &dyn Display)> =
            vec![("id", &self.objects), ("type", &kind), ("x", &x), ("y", &y), ("width", &size.x), ("height", &size.y)];
        attributes.extend(gid.as_ref().map(|gid| ("gid", gid as &dyn Display)));
        attributes.extend((turn != Milli(0)).then_some(("rotation", &turn as &dyn Display)));
        let variant = entity.variant.as_ref().map(|name| (own::VARIANT.to_owned(), "string", files::to_ron(name)));
        let fields = entity.props.iter().map(|(field, value)| match value {
            Value::Text(text) if own::is_plain_text(field) && xml::can_hold(text) => {
                (field.key.into(), "string", text.to_string())
            }
            Value::Text(_) => (format!("{}{}", own::PREFIX, field.key), "string", files::spell(field, value)),
            Value::Flag(_) => (field.key.into(), "bool", files::spell(field, value)),
            Value::Number(_) => (field.key.into(), "float", files::spell(field, value)),
            _ => (field.key.into(), "string", files::spell(field, value)),
        });
        let properties: Vec<_> = std::iter::once((own::ID.to_owned(), "string", entity.id.to_string()))
            .chain(variant)
            .chain(fields)
            .collect();
        xml.element("object", &attributes, |xml| {
            xml.properties(
                &properties
                    .iter()
                    .map(|(name, kind, value)| (name.as_str(), *kind, value as &dyn Display))
                    .collect::<Vec<_>>(),
            );
            if placed.is_round() && tile.is_none() {
                xml.leaf("ellipse", &[]);
            }
        });
    }
}
