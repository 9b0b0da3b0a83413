//! Reading a map of Tiled's, as TMX or JSON, with the tilesets, templates and images that it refers to.

mod data;
mod json;
mod objects;
mod tilesets;
mod tree;

use super::images::{self, Images};
use super::map::{Cells, Content, Cut, Layer, Map, Object, Piece, Properties, Style, Tile};
use super::own;
use foothold_runtime::view::{PointF, RectF, Rgba};
use foothold_shared::{Cell, CellRect, Colour, FileError, Point, Rect, Size, disk, files, limits};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tilesets::{Numbering, Tileset};
use tree::{Fault, Node};

/// A layer may hold this many different tiles, counting each flip.
const MOST_TILES: usize = 1 << 18;
/// Rows.
const HEADROOM: i32 = 6;
/// Of every sort; far fewer may hold tiles.
const MOST_LAYERS: usize = 10_000;
/// An image that repeats is laid at most this often along each side.
const MOST_REPEATS: f32 = 128.0;

#[derive(Default)]
struct Reader {
    cell: Size,
    /// Where the level's top left lies in the map.
    origin: PointF,
    images: Images,
    tilesets: Vec<Tileset>,
    tileset_files: FxHashMap<PathBuf, usize>,
    templates: FxHashMap<String, objects::Written>,
    /// Cells unpacked, and as much again for what templates multiply.
    spent: u64,
    notes: Vec<String>,
}

/// A layer with all that its groups give it.
struct Leaf<'a> {
    node: &'a Node<'a>,
    name: String,
    style: Style,
}

pub fn read(path: &Path, name: &str, text: &str) -> Result<Map, FileError> {
    let folder = disk::folder_of(path);
    let root = Node::parse(text).map_err(|fault| fault.in_file(path.display(), text))?;
    let mut map = Reader::default().map(&root, name, folder).map_err(|fault| fault.in_file(path.display(), text))?;
    map.own = own::project(path, &properties(&root))?;
    Ok(map)
}

/// `#rrggbb` or `#aarrggbb`, with its opacity.
fn colour(text: &str) -> Option<(Colour, f32)> {
    let digits = text.trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok()?;
    Some((Colour::hex(value), if digits.len() == 8 { (value >> 24) as f32 / 255.0 } else { 1.0 }))
}

/// The members of a property that is itself a class are named `property.member`.
fn properties(owner: &Node) -> Properties {
    let mut all = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let (name, members) = (property.word("name"), properties(property));
        match members.is_empty() {
            true => all.push((
                name.into(),
                property.get("value").map_or_else(|| property.text.replace("\r\n", "\n"), Into::into),
            )),
            false => all.extend(members.into_iter().map(|(member, value)| (format!("{name}.{member}"), value))),
        }
    }
    all
}

fn points(shape: &Node) -> Result<Vec<PointF>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.abs() < 1e9);
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(PointF::new(number(x)?, number(y)?)));
    let pairs = shape.word("points").split_whitespace();
    pairs.map(|pair| point(pair).ok_or_else(|| shape.fault(format!("\"{pair}\" is not a point")))).collect()
}

fn flatten<'a>(group: &'a Node, prefix: &str, outer: Style, leaves: &mut Vec<Leaf<'a>>) -> Result<(), Fault> {
    for node in
        group.children.iter().filter(|node| matches!(node.tag, "layer" | "objectgroup" | "imagelayer" | "group"))
    {
        let (tint, alpha) = colour(node.word("tintcolor")).unwrap_or((Colour::WHITE, 1.0));
        let Rgba([red, green, blue, _]) = Rgba::from(outer.tint).times(tint.into());
        // Before Tiled 0.15, an image layer had a position and no offset.
        let old = |name| if node.tag == "imagelayer" { node.number(name, 0.0) } else { Ok(0.0) };
        let style = Style {
            visible: outer.visible && node.flag("visible", true),
            locked: outer.locked || node.flag("locked", false),
            opacity: outer.opacity * alpha * node.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: Colour([red, green, blue]),
            offset: outer.offset + PointF::new(node.number("offsetx", old("x")?)?, node.number("offsety", old("y")?)?),
            parallax: PointF::new(
                outer.parallax.x * node.number("parallaxx", 1.0)?,
                outer.parallax.y * node.number("parallaxy", 1.0)?,
            ),
        };
        let name: String = prefix.chars().chain(node.word("name").chars()).take(1_000).collect();
        match node.tag {
            "group" => flatten(node, &format!("{name}/"), style, leaves)?,
            _ if leaves.len() == MOST_LAYERS => return Err(node.fault("the map is over the limit of 10,000 layers")),
            _ => leaves.push(Leaf { node, name, style }),
        }
    }
    Ok(())
}

/// The pieces of a tile layer: all of it, or in an infinite map its chunks, each with where it lies.
fn parts<'a>(layer: &'a Node, whole: (u32, u32)) -> Result<Vec<(&'a Node<'a>, &'a Node<'a>, CellRect)>, Fault> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let place = |node: &Node, (columns, rows): (u32, u32)| {
        let (columns, rows) = (node.whole("width")?.unwrap_or(columns), node.whole("height")?.unwrap_or(rows));
        limits::check_size(columns.max(1).into(), rows.max(1).into(), 0).map_err(|message| node.fault(message))?;
        Ok(CellRect::sized(columns as i32, rows as i32)
            .moved(node.number("x", 0.0)? as i32, node.number("y", 0.0)? as i32))
    };
    match data.child("chunk") {
        Some(_) => data.all("chunk").map(|chunk| Ok((data, chunk, place(chunk, (16, 16))?))).collect(),
        None if data.text.trim().is_empty() => Ok(Vec::new()),
        None => Ok(vec![(data, data, place(layer, whole)?)]),
    }
}

type Decoded = Vec<(CellRect, Vec<u32>)>;

impl Reader {
    fn spend(&mut self, cells: u64, at: &Node) -> Result<(), Fault> {
        self.spent += cells;
        // The chunks of an infinite map reach a little beyond its cells.
        if self.spent > limits::CELLS * 5 / 4 {
            Err(at.fault("the map is over the limit of 64 million cells"))
        } else {
            Ok(())
        }
    }

    /// Reads a tileset or template. One that cannot be read is a problem, and no reason to refuse the map.
    fn other_file<T>(
        &mut self,
        path: &Path,
        what: &str,
        read: impl FnOnce(&mut Self, &Node, &Path) -> Result<T, Fault>,
    ) -> Option<T> {
        let file = path.file_name().unwrap_or_default().display().to_string();
        let result = disk::read(path).map_err(|error| FileError::new(&file, error.message)).and_then(|bytes| {
            let text = files::decode(&file, &bytes)?;
            let root = Node::parse(&text).ok().filter(|root| root.tag == what);
            let root = root.ok_or_else(|| FileError::new(&file, format!("this is not a {what} of Tiled's")))?;
            read(self, &root, disk::folder_of(path)).map_err(|fault| fault.in_file(&file, &text))
        });
        result.inspect_err(|error| self.notes.push(format!("A {what} is missing or unreadable: {error}"))).ok()
    }

    fn map(mut self, root: &Node, name: &str, folder: &Path) -> Result<Map, Fault> {
        match (root.tag, root.get("orientation").unwrap_or("orthogonal")) {
            ("map", "orthogonal") => {}
            ("map", "staggered") => {
                return Err(root.fault("this map is staggered isometric; only orthogonal maps can be imported"));
            }
            ("map", other) => {
                return Err(root.fault(format!("this map is {other}; only orthogonal maps can be imported")));
            }
            (other @ ("tileset" | "template"), _) => {
                return Err(root.fault(format!("this is a {other}; import a map that uses it")));
            }
            _ => return Err(root.fault("this is neither a Tiled map nor an LDtk project")),
        }
        let side = |name| {
            root.whole::<u16>(name)?
                .filter(|side| *side > 0)
                .ok_or_else(|| root.fault(format!("the map has no `{name}`")))
        };
        self.cell = Size::from((side("tilewidth")?, side("tileheight")?));
        let (whole, is_infinite) =
            ((root.whole("width")?.unwrap_or(0), root.whole("height")?.unwrap_or(0)), root.flag("infinite", false));
        let mut leaves = Vec::new();
        flatten(root, "", Style::default(), &mut leaves)?;
        let is_art = |leaf: &&Leaf| leaf.node.tag == "layer" && !own::is_terrain(&properties(leaf.node));
        let check = |columns: u64, rows: u64| {
            limits::check_size(columns, rows, leaves.iter().filter(is_art).count())
                .map_err(|message| root.fault(message))
        };
        if !is_infinite {
            check(u64::from(whole.0), u64::from(whole.1))?;
        }
        let mut decoded: Vec<Decoded> = Vec::new();
        let all_parts = leaves.iter().map(|leaf| parts(leaf.node, whole)).collect::<Result<Vec<_>, _>>()?;
        self.spend(all_parts.iter().flatten().map(|(.., area)| area.area()).sum(), root)?;
        for parts in all_parts {
            decoded.push(
                parts
                    .into_iter()
                    .map(|(data, part, area)| Ok((area, data::gids(data, part, area.area() as usize)?)))
                    .collect::<Result<_, _>>()?,
            );
        }
        let bounds =
            if is_infinite { self.extent(&decoded, &leaves)? } else { CellRect::sized(whole.0 as i32, whole.1 as i32) };
        let span = |from: i32, to: i32| u64::from(to.abs_diff(from));
        check(span(bounds.left, bounds.right), span(bounds.top, bounds.bottom))?;
        self.origin =
            PointF::new(bounds.left as f32 * self.cell.width as f32, bounds.top as f32 * self.cell.height as f32);

        let (numbering, mut layers) = (self.numbering(root, folder)?, Vec::new());
        for (Leaf { node, name, style }, decoded) in leaves.into_iter().zip(decoded) {
            let content = match node.tag {
                "layer" => Content::Tiles(
                    self.cells(decoded, bounds, &numbering)
                        .ok_or_else(|| node.fault("the layer has over 262,144 different tiles"))?,
                ),
                "imagelayer" => Content::Image(self.image_layer(node, folder, bounds, style.offset)?),
                _ => {
                    let mut objects = node
                        .all("object")
                        .map(|object| Ok((object.number("y", 0.0)?, self.object(object, &numbering, folder)?)))
                        .collect::<Result<Vec<_>, _>>()?;
                    if node.word("draworder") != "index" && objects.iter().any(|(_, object)| object.tile.is_some()) {
                        objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
                    }
                    Content::Objects(objects.into_iter().map(|(_, object)| object).collect())
                }
            };
            layers.push(Layer { name, class: node.class().into(), properties: properties(node), style, content });
        }
        self.notes.append(&mut self.images.notes);
        let names: Vec<_> = properties(root)
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| !name.starts_with(own::PREFIX))
            .take(20)
            .collect();
        self.notes.extend(
            (!names.is_empty()).then(|| format!("The map's own properties were left out: {}", names.join(", "))),
        );
        if ["parallaxoriginx", "parallaxoriginy"]
            .iter()
            .any(|name| root.word(name).parse().is_ok_and(|at: f32| at != 0.0))
        {
            self.notes.push("The map's parallax origin was left out, so layers with parallax may lie elsewhere".into());
        }
        let (columns, rows, sky) =
            (bounds.columns(), bounds.rows(), colour(root.word("backgroundcolor")).map(|(sky, _)| sky));
        Ok(Map {
            name: name.into(),
            identity: name.into(),
            columns,
            rows,
            pixels: None,
            cell: self.cell,
            sky,
            layers,
            notes: self.notes,
            own: None,
        })
    }

    /// The cells of an infinite map that hold tiles or objects, with room to jump above them.
    fn extent(&self, decoded: &[Decoded], leaves: &[Leaf]) -> Result<CellRect, Fault> {
        let join = |a: CellRect, b: CellRect| CellRect {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        let filled = decoded
            .iter()
            .flatten()
            .flat_map(|(area, gids)| area.iter().zip(gids).filter(|(_, gid)| tilesets::number_of(**gid) != 0));
        let tiles = filled.map(|(cell, _)| CellRect::spanning(cell, cell)).reduce(join);
        let line = |at: f32, side: i32| ((at / side as f32).floor() as i32).clamp(-1 << 29, 1 << 29);
        let mut all = tiles;
        for (leaf, object) in leaves.iter().flat_map(|leaf| leaf.node.all("object").map(move |object| (leaf, object))) {
            let spot = |x, y| Ok::<_, Fault>(PointF::new(object.number(x, 0.0)?, object.number(y, 0.0)?));
            let (at, size) = (spot("x", "y")? + leaf.style.offset, spot("width", "height")?);
            // A tile object is placed by its bottom.
            let corner = at + PointF::new(0.0, if object.get("gid").is_some() { -size.y } else { 0.0 });
            let outline = object.child("polygon").or(object.child("polyline")).map(points).transpose()?;
            let far = PointF::new((size.x - 1.0).max(0.0), (size.y - 1.0).max(0.0));
            for point in outline.into_iter().flatten().chain([PointF::default(), far]).map(|point| corner + point) {
                let cell = Cell::new(line(point.x, self.cell.width), line(point.y, self.cell.height));
                all = all.into_iter().chain([CellRect::spanning(cell, cell)]).reduce(join);
            }
        }
        let fits = |area: &CellRect| limits::check_size(area.columns() as u64, area.rows() as u64, 1).is_ok();
        // An object that strayed far away is no reason to refuse the map.
        let roomy = all.map(|all| CellRect { top: all.top - HEADROOM, ..all }).filter(fits);
        Ok(roomy.or(tiles).or(all).unwrap_or(CellRect::sized(1, 1)))
    }

    /// `None` if it has too many different tiles.
    fn cells(&mut self, decoded: Decoded, bounds: CellRect, numbering: &Numbering) -> Option<Cells> {
        let (mut cells, mut places, mut last) =
            (Cells::new(bounds.columns(), bounds.rows()), FxHashMap::default(), (0, 0));
        for (area, mut gids) in decoded {
            for gid in &mut gids {
                if *gid != last.0 {
                    let enter = || {
                        let (tile, flip) = (self.tile(numbering, *gid).0, tilesets::flip_of(*gid));
                        cells.enter(vec![Piece { offset: tile.offset, tile, flip, opacity: 1.0 }])
                    };
                    last = (
                        *gid,
                        if tilesets::number_of(*gid) == 0 { 0 } else { *places.entry(*gid).or_insert_with(enter) },
                    );
                    (places.len() <= MOST_TILES).then_some(())?;
                }
                *gid = last.1;
            }
            for (row, places) in (area.top..).zip(gids.chunks(area.columns().max(1) as usize)) {
                cells.write_row(Cell::new(area.left - bounds.left, row - bounds.top), places);
            }
        }
        Some(cells)
    }

    fn image_layer(
        &mut self,
        layer: &Node,
        folder: &Path,
        bounds: CellRect,
        offset: PointF,
    ) -> Result<Vec<Object>, Fault> {
        let Some(node) = layer.child("image").filter(|image| !image.word("source").is_empty()) else {
            return Ok(Vec::new());
        };
        let stated = Size::from((node.whole("width")?.unwrap_or(64u16), node.whole("height")?.unwrap_or(64u16)));
        let image =
            self.images.get(folder, node.word("source"), stated, colour(node.word("trans")).map(|(clear, _)| clear));
        let (name, size) = (images::stem(node.word("source")), PointF::from(image.size));
        let frames = vec![(Cut { area: Rect::at(Point::default(), image.size), image }, 0)];
        let tile = Arc::new(Tile { key: name.clone(), file_name: Some(name), frames, size, ..Tile::default() });
        let starts = |repeats: &str, from: f32, offset: f32, side: f32, room: i32| match layer.flag(repeats, false)
            && side >= 1.0
        {
            true => {
                let first = (from + offset).rem_euclid(side) - side;
                (0..((room as f32 - first) / side).ceil().min(MOST_REPEATS) as u32)
                    .map(|count| first - offset + count as f32 * side)
                    .collect()
            }
            false => vec![from],
        };
        let across: Vec<f32> = starts("repeatx", -self.origin.x, offset.x, size.x, bounds.columns() * self.cell.width);
        let down: Vec<f32> = starts("repeaty", -self.origin.y, offset.y, size.y, bounds.rows() * self.cell.height);
        if across.len().max(down.len()) >= MOST_REPEATS as usize {
            self.notes.push(format!("The image layer \"{}\" ends after {MOST_REPEATS} repeats", layer.word("name")));
        }
        self.spend((across.len() * down.len()) as u64 * 80, layer)?;
        let copy = |x: f32, y: f32| Object {
            area: RectF { corner: PointF::new(x, y), size },
            tile: Some((tile.clone(), Default::default())),
            ..Object::default()
        };
        Ok(down.iter().flat_map(|y| across.iter().map(|x| copy(*x, *y))).collect())
    }
}
