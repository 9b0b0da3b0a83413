//! The tilesets of an exported map. A pack's own tileset stays one. What Tiled cannot show as one tile (terrain,
//! stacks, decorations) is drawn into new sheets, whose tiles say what they stand for.

use super::xml::Xml;
use crate::import::{own, to_png};
use foothold_runtime::view::{Assets, Painter, PointF, Quad, RectF, picture};
use foothold_shared::layer::{Flip, Stack};
use foothold_shared::{Cell, Ground, PackPath, Rect, Size, TILE};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A drawn tile may reach this many pixels beyond its cell, and a sheet is at most this long a side.
const REACH: f32 = 128.0;
const SHEET: i32 = 4_096;

/// A tile's place in the list of all that are used, from 1, with Tiled's flip bits.
pub type Pending = u32;

enum Used {
    Own(Arc<str>, u32),
    /// What it stands for, and how that looks in the first cell.
    Drawn(String, Vec<Quad>),
    Sprite(Quad),
}

pub struct Tiles<'a> {
    assets: &'a Assets,
    /// Of the map's tiles, in pixels.
    side: i32,
    used: Vec<Used>,
    stacks: FxHashMap<Stack, Pending>,
    looks: FxHashMap<(Ground, [u32; 4]), Pending>,
    sprites: FxHashMap<(String, &'static str), Pending>,
    scratch: Painter<'a>,
}

pub fn flipped(tile: Pending, flip: Flip) -> Pending {
    tile | u32::from(flip.horizontal) << 31 | u32::from(flip.vertical) << 30 | u32::from(flip.diagonal) << 29
}

impl<'a> Tiles<'a> {
    pub fn new(assets: &'a Assets, side: i32) -> Self {
        let (used, stacks, looks, sprites) = Default::default();
        Self {
            assets,
            side,
            used,
            stacks,
            looks,
            sprites,
            scratch: Painter::new(assets, RectF::new(-1e6, -1e6, 2e6, 2e6), 0.0),
        }
    }

    fn add(&mut self, used: Used) -> Pending {
        self.used.push(used);
        self.used.len() as Pending
    }

    pub fn stack(&mut self, stack: &Stack) -> Pending {
        if let Some(known) = self.stacks.get(stack) {
            return *known;
        }
        let fits = |name: &str| {
            self.assets
                .art
                .tilesets
                .get(name)
                .is_some_and(|own| own.cell.unwrap_or(own.tile) == Size::new(self.side, self.side))
        };
        let pending = match &stack.0[..] {
            [tile]
                if tile.offset == (0, 0)
                    && tile.opacity == 100
                    && fits(&tile.source)
                    && let Some(index) = tile.index
                    && self.assets.tile(&tile.source, index, 0.0).is_some() =>
            {
                flipped(self.add(Used::Own(tile.source.clone(), index)), tile.flip)
            }
            tiles => {
                tiles.iter().for_each(|tile| self.scratch.tile(tile, RectF::of_cell(Cell::default())));
                let quads = std::mem::take(&mut self.scratch.quads);
                self.add(Used::Drawn(stack.to_string(), quads))
            }
        };
        *self.stacks.entry(stack.clone()).or_insert(pending)
    }

    /// `at` gives the terrain round `cell`.
    pub fn ground(&mut self, cell: Cell, at: impl Fn(Cell) -> Ground) -> Pending {
        let (ground, back) = (at(cell), PointF::from(cell.corner()) * -1.0);
        self.scratch.quads.clear();
        self.scratch.ground(cell, ground, at);
        let look = self.scratch.quads.iter().fold([0u32; 4], |[x, y, flips, count], quad| {
            [
                x.wrapping_mul(31) ^ quad.source.corner.x.to_bits(),
                y.wrapping_mul(31) ^ quad.source.corner.y.to_bits(),
                flipped(flips, quad.flip),
                count + 1,
            ]
        });
        if let Some(known) = self.looks.get(&(ground, look)) {
            self.scratch.quads.clear();
            return *known;
        }
        let quads = self.scratch.quads.drain(..).map(|quad| Quad { target: quad.target.moved(back), ..quad }).collect();
        let pending = self.add(Used::Drawn(ground.symbol().into(), quads));
        *self.looks.entry((ground, look)).or_insert(pending)
    }

    /// A sprite's first frame, at its own resolution.
    pub fn sprite(&mut self, name: &str, pose: &'static str) -> Pending {
        if let Some(known) = self.sprites.get(&(name.into(), pose)) {
            return *known;
        }
        let sprite = self.assets.pose(name, pose);
        let source = sprite.frame(0.0);
        let flip = Flip { horizontal: sprite.mirrored, ..Flip::default() };
        let tint = foothold_runtime::view::Rgba::WHITE;
        let pending = self.add(Used::Sprite(Quad {
            sheet: sprite.sheet,
            source,
            target: RectF { corner: PointF::default(), ..source },
            flip,
            tint,
            turn: 0.0,
        }));
        *self.sprites.entry((name.into(), pose)).or_insert(pending)
    }

    /// Writes the tilesets, with their images under `folder`. Returns the new images, and each used tile's number in the map.
    pub fn write(self, xml: &mut Xml, folder: &str) -> (super::Images, Vec<u32>) {
        let (mut numbers, mut images, mut first) = (vec![0; self.used.len() + 1], Vec::new(), 1);
        let (mut own_sets, mut drawn, mut sprites) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (place, used) in (1..).zip(&self.used) {
            match used {
                Used::Own(name, index) => own_sets.entry(name).or_default().push((place, *index)),
                Used::Drawn(meaning, quads) => drawn.entry(extent(quads)).or_default().push((place, meaning, quads)),
                Used::Sprite(quad) => sprites.push((place, quad)),
            }
        }
        for (name, tiles) in own_sets {
            tiles.into_iter().for_each(|(place, index)| numbers[place] = first + index);
            first += self.own_tileset(xml, name, first, folder);
        }
        let scale = self.side as f32 / TILE as f32;
        for ([left, top, right, bottom], tiles) in drawn {
            let (view, size) = (
                RectF::from(Rect::from_edges(left * TILE, top * TILE, right * TILE, bottom * TILE)),
                Size::new((right - left) * self.side, (bottom - top) * self.side),
            );
            for tiles in tiles.chunks(((SHEET / size.width).max(1) * (SHEET / size.height).max(1)) as usize) {
                let columns = (tiles.len() as i32).min((SHEET / size.width).max(1)) as u32;
                let mut sheet = RgbaImage::new(
                    columns * size.width as u32,
                    (tiles.len() as u32).div_ceil(columns) * size.height as u32,
                );
                for (index, (place, _, quads)) in (0..).zip(tiles) {
                    let (x, y) = (index % columns * size.width as u32, index / columns * size.height as u32);
                    image::imageops::replace(
                        &mut sheet,
                        &picture::of_quads(quads, self.assets, view, scale),
                        x.into(),
                        y.into(),
                    );
                    numbers[*place] = first + index;
                }
                let name = format!("drawn-{}", images.len() + 1);
                xml.element(
                    "tileset",
                    &[
                        ("firstgid", &first),
                        ("name", &name),
                        ("tilewidth", &size.width),
                        ("tileheight", &size.height),
                        ("tilecount", &tiles.len()),
                        ("columns", &columns),
                    ],
                    |xml| {
                        xml.leaf("tileoffset", &[("x", &(left * self.side)), ("y", &((bottom - 1) * self.side))]);
                        xml.leaf(
                            "image",
                            &[
                                ("source", &format!("{folder}/{name}.png")),
                                ("width", &sheet.width()),
                                ("height", &sheet.height()),
                            ],
                        );
                        for (index, (_, meaning, _)) in tiles.iter().enumerate() {
                            xml.element("tile", &[("id", &index)], |xml| {
                                xml.properties(&[(own::CELL, "string", meaning)])
                            });
                        }
                    },
                );
                first += sheet.width() / size.width as u32 * (sheet.height() / size.height as u32);
                images.push((format!("{name}.png"), to_png(&sheet)));
            }
        }
        xml.element(
            "tileset",
            &[
                ("firstgid", &first),
                ("name", &"sprites"),
                ("tilewidth", &self.side),
                ("tileheight", &self.side),
                ("tilecount", &sprites.len()),
                ("columns", &0),
            ],
            |xml| {
                for (index, (place, quad)) in (0..).zip(sprites) {
                    let (name, pixels) = (
                        format!("sprite-{}.png", index + 1),
                        picture::of_quads(&[*quad], self.assets, quad.target, 1.0),
                    );
                    xml.element("tile", &[("id", &index)], |xml| {
                        xml.leaf(
                            "image",
                            &[
                                ("source", &format!("{folder}/{name}")),
                                ("width", &pixels.width()),
                                ("height", &pixels.height()),
                            ],
                        )
                    });
                    numbers[place] = first + index;
                    images.push((name, to_png(&pixels)));
                }
            },
        );
        (images, numbers)
    }

    /// Returns how many tiles it has.
    fn own_tileset(&self, xml: &mut Xml, name: &str, first: u32, folder: &str) -> u32 {
        let (Some(tileset), Some((columns, rows))) =
            (self.assets.art.tilesets.get(name), self.assets.tile_counts(name))
        else {
            return 0;
        };
        let (path, tile): (&PackPath, _) = (&tileset.image, tileset.tile);
        let size = self.assets.own_sheet(path).map(|sheet| self.assets.sheet(sheet).size).unwrap_or_default();
        xml.element(
            "tileset",
            &[
                ("firstgid", &first),
                ("name", &name),
                ("tilewidth", &tile.width),
                ("tileheight", &tile.height),
                ("spacing", &tileset.spacing),
                ("margin", &tileset.margin),
                ("tilecount", &(columns * rows)),
                ("columns", &columns),
            ],
            |xml| {
                xml.properties(&[(own::TILESET, "string", &name)]);
                xml.leaf(
                    "image",
                    &[("source", &format!("{folder}/{path}")), ("width", &size.width), ("height", &size.height)],
                );
                for (index, frames) in &tileset.animations {
                    xml.element("tile", &[("id", index)], |xml| {
                        xml.element("animation", &[], |xml| {
                            frames
                                .iter()
                                .for_each(|(tile, time)| xml.leaf("frame", &[("tileid", tile), ("duration", time)]))
                        })
                    });
                }
            },
        );
        columns * rows
    }
}

/// The cells that quads cover, as left, top, right and bottom.
fn extent(quads: &[Quad]) -> [i32; 4] {
    let line = |at: f32| at.clamp(-REACH, REACH + TILE as f32) / TILE as f32;
    quads.iter().fold([0, 0, 1, 1], |[left, top, right, bottom], Quad { target, .. }| {
        let (corner, end) = (target.corner + PointF::new(0.1, 0.1), target.end() - PointF::new(0.1, 0.1));
        [
            left.min(line(corner.x).floor() as i32),
            top.min(line(corner.y).floor() as i32),
            right.max(line(end.x).ceil() as i32),
            bottom.max(line(end.y).ceil() as i32),
        ]
    })
}
