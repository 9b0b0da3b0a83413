//! A map's layers: groups flattened, and the content of tile layers and image layers.

use super::reader::Reader;
use super::tilesets::{self, Numbering};
use super::tree::{Fault, Node};
use super::values::{colour, points};
use crate::import::images;
use crate::import::map::{Cells, Cut, Object, Piece, Style, Tile};
use foothold_runtime::view::{PointF, RectF, Rgba};
use foothold_shared::{Cell, CellRect, Colour, Point, Rect, Size, limits};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

/// A layer may hold this many different tiles, counting each flip.
const MOST_TILES: usize = 1 << 18;

/// Empty rows added above an infinite map, so that there is room to jump.
const HEADROOM: i32 = 6;

/// Layers of every sort. `limits` allows far fewer tile layers.
const MOST_LAYERS: usize = 10_000;

/// An image that repeats is laid at most this often along each side.
const MOST_REPEATS: f32 = 128.0;

/// A layer with all that its groups give it.
pub struct Leaf<'a> {
    pub node: &'a Node<'a>,
    pub name: String,
    pub style: Style,
}

/// The parts of a tile layer, each with where it lies and its tiles' numbers.
pub type Decoded = Vec<(CellRect, Vec<u32>)>;

pub fn flatten<'a>(group: &'a Node, prefix: &str, outer: Style, leaves: &mut Vec<Leaf<'a>>) -> Result<(), Fault> {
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
pub fn parts<'a>(layer: &'a Node, whole: (u32, u32)) -> Result<Vec<(&'a Node<'a>, &'a Node<'a>, CellRect)>, Fault> {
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

impl Reader {
    /// The cells of an infinite map that hold tiles or objects, with room to jump above them.
    pub fn extent(&self, decoded: &[Decoded], leaves: &[Leaf]) -> Result<CellRect, Fault> {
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
            let at = spot("x", "y")? + leaf.style.offset;
            let size = spot("width", "height")?;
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
    pub fn cells(&mut self, decoded: Decoded, bounds: CellRect, numbering: &Numbering) -> Option<Cells> {
        let mut cells = Cells::new(bounds.columns(), bounds.rows());
        let mut places = FxHashMap::default();
        let mut last = (0, 0);
        for (area, mut gids) in decoded {
            for gid in &mut gids {
                if *gid != last.0 {
                    let enter = || {
                        let tile = self.tile(numbering, *gid).0;
                        let flip = tilesets::flip_of(*gid);
                        cells.enter(vec![Piece { offset: tile.offset, tile, flip, opacity: 1.0 }])
                    };
                    last = (
                        *gid,
                        if tilesets::number_of(*gid) == 0 { 0 } else { *places.entry(*gid).or_insert_with(enter) },
                    );
                    if places.len() > MOST_TILES {
                        return None;
                    }
                }
                *gid = last.1;
            }
            for (row, places) in (area.top..).zip(gids.chunks(area.columns().max(1) as usize)) {
                cells.write_row(Cell::new(area.left - bounds.left, row - bounds.top), places);
            }
        }
        Some(cells)
    }

    pub fn image_layer(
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
        let name = images::stem(node.word("source"));
        let size = PointF::from(image.size);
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
