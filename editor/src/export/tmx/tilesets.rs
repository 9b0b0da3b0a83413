//! Writing the tilesets of an exported map, and drawing the sheets that the pack does not have.

use super::tiles::{Tiles, UsedTile};
use super::xml::Xml;
use crate::import::{own, to_png};
use foothold_runtime::view::{PointF, Quad, RectF, picture};
use foothold_shared::{Rect, Size, TILE};
use image::{RgbaImage, imageops};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A drawn tile may reach this many pixels beyond its cell.
const REACH: f32 = 128.0;

/// The longest side of a sheet, in pixels.
const SHEET: i32 = 4_096;

/// Image files, by their paths from the map.
pub type Images = Vec<(String, Arc<[u8]>)>;

impl Tiles<'_> {
    /// Writes the tilesets, with their images under `folder`.
    /// Returns the new images, and each used tile's number in the map.
    pub fn write(self, xml: &mut Xml, folder: &str, prefix: &str) -> (Images, Vec<u32>) {
        let mut numbers = vec![0; self.used.len() + 1];
        let mut images = Vec::new();
        let mut first = 1;
        let mut pack_sets = BTreeMap::<_, Vec<_>>::new();
        let mut drawn = BTreeMap::<_, Vec<_>>::new();
        let mut sprites = Vec::new();
        for (place, used) in (1..).zip(&self.used) {
            match used {
                UsedTile::FromPack(name, index) => pack_sets.entry(name).or_default().push((place, *index)),
                UsedTile::Drawn(meaning, quads) => {
                    drawn.entry(extent(quads)).or_default().push((place, meaning, quads))
                }
                UsedTile::Sprite(quad) => sprites.push((place, quad)),
            }
        }
        for (name, tiles) in pack_sets {
            for (place, index) in tiles {
                numbers[place] = first + index;
            }
            first += self.pack_tileset(xml, name, first, folder);
        }
        let scale = self.side as f32 / TILE as f32;
        for ([left, top, right, bottom], tiles) in drawn {
            let view = RectF::from(Rect::from_edges(left * TILE, top * TILE, right * TILE, bottom * TILE));
            let size = Size::new((right - left) * self.side, (bottom - top) * self.side);
            for tiles in tiles.chunks(((SHEET / size.width).max(1) * (SHEET / size.height).max(1)) as usize) {
                let columns = (tiles.len() as i32).min((SHEET / size.width).max(1)) as u32;
                let mut sheet = RgbaImage::new(
                    columns * size.width as u32,
                    (tiles.len() as u32).div_ceil(columns) * size.height as u32,
                );
                for (index, (place, _, quads)) in (0..).zip(tiles) {
                    let (x, y) = (index % columns * size.width as u32, index / columns * size.height as u32);
                    imageops::replace(
                        &mut sheet,
                        &picture::of_quads(quads, self.assets, view, scale),
                        x.into(),
                        y.into(),
                    );
                    numbers[*place] = first + index;
                }
                let name = format!("{prefix}drawn-{}", images.len() + 1);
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
                    let name = format!("{prefix}sprite-{}.png", index + 1);
                    let pixels = picture::of_quads(&[*quad], self.assets, quad.target, 1.0);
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
    fn pack_tileset(&self, xml: &mut Xml, name: &str, first: u32, folder: &str) -> u32 {
        let (Some(tileset), Some((columns, rows))) =
            (self.assets.art.tilesets.get(name), self.assets.tile_counts(name))
        else {
            return 0;
        };
        let path = &tileset.image;
        let tile = tileset.tile;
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
                            for (tile, time) in frames {
                                xml.leaf("frame", &[("tileid", tile), ("duration", time)]);
                            }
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
