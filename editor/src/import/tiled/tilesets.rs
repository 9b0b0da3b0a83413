//! A map's tilesets, from which tiles are made as they are first used.

use super::tree::{Fault, Node};
use super::values::{colour, points, properties};
use crate::import::images::{self, Image};
use crate::import::map::{Cut, Outline, Properties, Sheet, Tile, around, property};
use crate::import::own;
use foothold_runtime::view::PointF;
use foothold_shared::art::Tileset as Layout;
use foothold_shared::layer::Flip;
use foothold_shared::{Colour, PackPath, Point, Rect, Size};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a tileset says of one of its tiles.
#[derive(Default)]
struct Details {
    class: String,
    properties: Properties,
    outline: Option<Outline>,
    /// In a collection: its file as the tileset names it, that file's stated size, and the part that is the tile.
    image: Option<(String, Size, Option<Rect>)>,
    frames: Vec<(u32, u32)>,
}

#[derive(Default)]
pub struct Tileset {
    name: String,
    folder: PathBuf,
    /// The image's path as written in the tileset, its stated size, and its transparent colour.
    image: Option<(String, Size, Option<Colour>)>,
    tile: Size,
    margin: u16,
    spacing: u16,
    offset: PointF,
    fills_cell: bool,
    /// From 0 to 1 across and down: the point of a tile object that its position gives.
    pub anchor: PointF,
    properties: Properties,
    details: FxHashMap<u32, Details>,
    sheet: Option<Arc<Sheet>>,
    tiles: FxHashMap<u32, Arc<Tile>>,
}

/// Each tileset's first number and its place in the reader's list, in order.
pub type Numbering = Vec<(u32, usize)>;

/// Without its flips; 0 for an empty cell.
pub fn number_of(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

pub fn flip_of(gid: u32) -> Flip {
    Flip { horizontal: gid & 1 << 31 != 0, vertical: gid & 1 << 30 != 0, diagonal: gid & 1 << 29 != 0 }
}

fn size(node: &Node, width: &str, height: &str) -> Result<Size, Fault> {
    Ok(Size::from((node.whole::<u16>(width)?.unwrap_or(0), node.whole::<u16>(height)?.unwrap_or(0))))
}

/// A lone triangle that fills half its box is a slope.
fn outline(shapes: &Node) -> Result<Option<Outline>, Fault> {
    let [only] = &shapes.all("object").collect::<Vec<_>>()[..] else {
        return Ok(shapes.child("object").map(|_| Outline::Block));
    };
    let corners = only.child("polygon").map(points).transpose()?.unwrap_or_default();
    let area = around(&corners);
    let has = |x: f32, y: f32| corners.iter().any(|at| (*at - PointF::new(x, y)).length() < area.size.x / 4.0);
    Ok(Some(match [area.corner.y, area.end().y].map(|y| [area.corner.x, area.end().x].map(|x| has(x, y))) {
        [[false, true], [true, true]] => Outline::RisesRight,
        [[true, false], [true, true]] => Outline::RisesLeft,
        _ => Outline::Block,
    }))
}

impl Tileset {
    /// Stands in for a tileset whose file cannot be read, with the image that such a file usually has.
    pub fn missing(name: String, folder: &Path, tile: Size) -> Self {
        Self {
            image: Some((format!("{name}.png"), Size::default(), None)),
            name,
            folder: folder.into(),
            tile,
            anchor: PointF::new(0.0, 1.0),
            ..Self::default()
        }
    }

    pub fn read(node: &Node, folder: &Path) -> Result<Self, Fault> {
        let alignment = node.get("objectalignment").filter(|name| *name != "unspecified").unwrap_or("bottomleft");
        let share = |near, far| {
            if alignment.contains(near) {
                0.0
            } else if alignment.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let image = node.child("image").map(|image| {
            Ok((
                image.word("source").into(),
                size(image, "width", "height")?,
                colour(image.word("trans")).map(|(colour, _)| colour),
            ))
        });
        let offset =
            node.child("tileoffset").map(|offset| Ok(PointF::new(offset.number("x", 0.0)?, offset.number("y", 0.0)?)));
        let mut tileset = Self {
            name: node.word("name").into(),
            folder: folder.into(),
            image: image.transpose()?,
            tile: size(node, "tilewidth", "tileheight")?,
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
            offset: offset.transpose()?.unwrap_or_default(),
            fills_cell: node.word("tilerendersize") == "grid",
            anchor: PointF::new(share("left", "right"), share("top", "bottom")),
            properties: properties(node),
            ..Self::default()
        };
        for tile in node.all("tile") {
            let details = tileset.details.entry(tile.whole("id")?.unwrap_or(0)).or_default();
            details.class += tile.class();
            details.properties.extend(properties(tile));
            details.outline = details.outline.or(tile.child("objectgroup").map(outline).transpose()?.flatten());
            if let Some(image) = tile.child("image") {
                let corner = size(tile, "x", "y")?;
                let part = Rect::at(Point::new(corner.width, corner.height), size(tile, "width", "height")?);
                details.image = Some((
                    image.word("source").into(),
                    size(image, "width", "height")?,
                    tile.get("width").map(|_| part),
                ));
            }
            for frame in tile.child("animation").into_iter().flat_map(|animation| animation.all("frame")) {
                details.frames.push((frame.whole("tileid")?.unwrap_or(0), frame.whole("duration")?.unwrap_or(100)));
            }
        }
        Ok(tileset)
    }

    fn sheet(&mut self, images: &mut images::Images, cell: Size) -> Option<Arc<Sheet>> {
        if let (None, Some((source, stated, clear))) = (&self.sheet, &self.image) {
            let animated = self.details.iter().filter(|(_, details)| !details.frames.is_empty());
            let layout = Layout {
                margin: self.margin,
                spacing: self.spacing,
                cell: Some(cell).filter(|cell| *cell != self.tile && !self.fills_cell),
                animations: animated.map(|(number, details)| (*number, details.frames.clone())).collect(),
                ..Layout::new(PackPath::manifest(), self.tile)
            };
            self.sheet = Some(Arc::new(Sheet {
                name: self.name.clone(),
                image: images.get(&self.folder, source, *stated, *clear),
                layout,
            }));
        }
        self.sheet.clone()
    }

    fn cut(&self, number: u32, images: &mut images::Images) -> Option<Cut> {
        if let Some(sheet) = &self.sheet {
            let area = sheet.layout.place(number, sheet.image.size).unwrap_or(Rect::at(Point::default(), self.tile));
            return Some(Cut { image: sheet.image.clone(), area });
        }
        let (source, stated, part) = self.details.get(&number)?.image.as_ref()?;
        let image: Arc<Image> = images.get(&self.folder, source, *stated, None);
        Some(Cut { area: part.unwrap_or(Rect::at(Point::default(), image.size)), image })
    }

    pub fn tile(&mut self, number: u32, images: &mut images::Images, cell: Size) -> Arc<Tile> {
        if let Some(known) = self.tiles.get(&number) {
            return known.clone();
        }
        let sheet = self.sheet(images, cell);
        let plain = Details::default();
        let details = self.details.get(&number).unwrap_or(&plain);
        let shown = if details.frames.is_empty() { &[(number, 0)][..] } else { &details.frames };
        let frames: Vec<_> =
            shown.iter().take(256).filter_map(|(frame, time)| Some((self.cut(*frame, images)?, *time))).collect();

        let mut properties = details.properties.clone();
        if let Some(name) = property(&self.properties, own::TILESET) {
            properties.push((own::CELL.into(), format!("{name}:{number}")));
        }
        let tile = Arc::new(Tile {
            key: format!("{}#{number}", self.name),
            names: Some(details.class.clone()).filter(|class| !class.is_empty()).into_iter().collect(),
            file_name: details.image.as_ref().map(|(source, ..)| images::stem(source)),
            properties,
            outline: details.outline,
            size: frames.first().filter(|_| !self.fills_cell).map_or(cell, |(cut, _)| cut.area.size()).into(),
            offset: self.offset,
            frames,
            sheet: sheet.map(|sheet| (sheet, number)),
        });
        self.tiles.insert(number, tile.clone());
        tile
    }
}
