//! The author's images as the pack's own art, at their own resolution: tilesets, sprites and variants.

use crate::import::exported;
use crate::import::images::{self, Image};
use crate::import::map::{Cut, Piece, Sheet, Tile};
use foothold_runtime::bundled;
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::art::{Background, Sprite, Tileset};
use foothold_shared::field::label_of;
use foothold_shared::layer::{self, Stack};
use foothold_shared::{Colour, Kind, Milli, PackPath, Project, Props, Size, TILE, Variant, ids, limits};
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;
use std::ptr;
use std::sync::Arc;

/// Frames of unequal length are shown at this rate, each as often as it needs.
const FINEST_FRAME: u32 = 40;

pub struct Artwork {
    pub project: Project,
    /// These caches are keyed by the address of an image, sheet or tile, which is stable as the map outlives the
    /// import.
    files: FxHashMap<usize, PackPath>,
    tilesets: FxHashMap<usize, String>,
    sprites: FxHashMap<(usize, Milli, (i16, i16)), String>,
    visible: FxHashMap<usize, RectF>,
    blank: FxHashMap<usize, bool>,
    variants: FxHashMap<(Kind, String, Size), Option<Arc<str>>>,
}

fn address<T>(thing: &T) -> usize {
    ptr::from_ref(thing).addr()
}

impl Artwork {
    pub fn new(project: Project) -> Self {
        Self {
            project,
            files: FxHashMap::default(),
            tilesets: FxHashMap::default(),
            sprites: FxHashMap::default(),
            visible: FxHashMap::default(),
            blank: FxHashMap::default(),
            variants: FxHashMap::default(),
        }
    }

    /// An image that is missing keeps a name, so that the editor offers to find it.
    fn file(&mut self, image: &Image) -> PackPath {
        let project = &mut self.project;
        let add = || match &image.content {
            Some((bytes, _)) => project.add_art(&image.name, bytes.clone()),
            None => PackPath::art(&format!("missing-{}", image.name), |path| project.files.contains_key(path)),
        };
        self.files.entry(address(image)).or_insert_with(add).clone()
    }

    fn tileset(&mut self, sheet: &Sheet) -> String {
        if let Some(known) = self.tilesets.get(&address(sheet)) {
            return known.clone();
        }
        let tileset = Tileset { image: self.file(&sheet.image), ..sheet.layout.clone() };
        let tilesets = &mut Arc::make_mut(&mut self.project.pack.art).tilesets;
        let name =
            ids::unique(&ids::slug(&sheet.name), "-", |name| tilesets.get(name).is_some_and(|other| *other != tileset));
        tilesets.insert(name.clone(), tileset);
        self.tilesets.insert(address(sheet), name.clone());
        name
    }

    /// A tile as a sprite drawn at `scale`. A plain one is a decoration, so that it is in the palette.
    pub fn sprite(&mut self, tile: &Tile, scale: Milli, offset: (i16, i16), is_plain: bool) -> Option<String> {
        let (first, _) = tile.frames.first()?;
        let key = (address(tile), scale, offset);
        if let Some(known) = self.sprites.get(&key).filter(|name| name.starts_with("decor/") == is_plain) {
            return Some(known.clone());
        }
        let stem = ids::slug(tile.file_name.as_ref().or(tile.names.first()).unwrap_or(&tile.key));
        let at = (first.area.left() as u16, first.area.top() as u16);
        let still = |image| Sprite { at, ..Sprite::still(image, first.area.size()) };
        let sprite = match strip(&tile.frames) {
            Some((pixels, fps)) => {
                let image = self.project.add_art(&format!("{stem}-frames.png"), images::to_png(&pixels));
                Sprite {
                    at: (0, 0),
                    frames: (pixels.width() / first.area.size().width as u32) as u16,
                    fps,
                    ..still(image)
                }
            }
            None => still(self.file(&first.image)),
        };
        let sprite = Sprite { scale, offset, ..sprite };
        let sprites = &mut Arc::make_mut(&mut self.project.pack.art).sprites;
        let taken =
            |name: &str| sprites.get(name).map_or(bundled::art().sprites.contains_key(name), |other| *other != sprite);
        let name = ids::unique(&if is_plain { format!("decor/{stem}") } else { stem }, "-", taken);
        sprites.insert(name.clone(), sprite);
        self.sprites.insert(key, name.clone());
        Some(name)
    }

    /// `cell` is the size of the map's cells.
    pub fn stack(&mut self, pieces: &[Piece], cell: Size) -> Arc<Stack> {
        let (across, down) = (TILE as f32 / cell.width as f32, TILE as f32 / cell.height as f32);
        let mut tiles = Vec::new();
        for piece in pieces {
            if let Some(stack) = exported::stack(piece) {
                tiles.extend(stack.0.iter().cloned());
                continue;
            }
            let tile = &piece.tile;
            let mut offset = PointF::new(piece.offset.x * across, piece.offset.y * down);
            let plain = match &tile.sheet {
                Some((sheet, number)) => layer::Tile::new(&self.tileset(sheet), Some(*number)),
                None => {
                    // A sprite stands in the middle of its cell, but Tiled's tile at its left.
                    // Rounding up leaves no seam.
                    let natural = tile.frames.first().map_or(1, |(cut, _)| cut.area.size().width.max(1));
                    offset.x +=
                        (if piece.flip.diagonal { tile.size.y } else { tile.size.x } * across - TILE as f32) / 2.0;
                    let name = self.sprite(
                        tile,
                        Milli((tile.size.x * across / natural as f32 * 1000.0).ceil() as i32),
                        (0, 0),
                        true,
                    );
                    name.map_or_else(|| layer::Tile::new("missing", Some(0)), |name| layer::Tile::new(&name, None))
                }
            };
            let offset = (offset.x.round() as i16, offset.y.round() as i16);
            tiles.push(layer::Tile {
                flip: piece.flip,
                offset,
                opacity: (piece.opacity * 100.0).round() as u8,
                ..plain
            });
        }
        // A stack that is too deep loses its lowest tiles, as the others cover them.
        Arc::new(Stack(tiles.drain(tiles.len().saturating_sub(Stack::DEEPEST)..).collect()))
    }

    /// The part of a tile that is not transparent, from 0 to 1.
    pub fn visible_part(&mut self, tile: &Tile) -> RectF {
        *self.visible.entry(address(tile)).or_insert_with(|| {
            let opaque = tile.frames.first().and_then(|(cut, _)| crop(cut)).and_then(|pixels| {
                let (width, height) = (pixels.width() as f32, pixels.height() as f32);
                let corners = pixels
                    .enumerate_pixels()
                    .filter(|(.., pixel)| pixel[3] > 127)
                    .map(|(x, y, _)| [x, y, x + 1, y + 1]);
                let [left, top, right, bottom] = corners
                    .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?
                    .map(|at| at as f32);
                Some(RectF::new(left / width, top / height, (right - left) / width, (bottom - top) / height))
            });
            opaque.unwrap_or(RectF::new(0.0, 0.0, 1.0, 1.0))
        })
    }

    /// Whether its image is there, and none of its frames has a pixel that can be seen.
    pub fn is_blank(&mut self, tile: &Tile) -> bool {
        let is_clear = |cut: &Cut| {
            let Some((_, sheet)) = &cut.image.content else { return false };
            let pixels = sheet.pixels();
            let area = cut.area;
            let places = (area.top()..area.bottom())
                .flat_map(|y| (area.left()..area.right()).map(move |x| (x as u32, y as u32)));
            places.filter_map(|(x, y)| pixels.get_pixel_checked(x, y)).all(|pixel| pixel[3] == 0)
        };
        *self.blank.entry(address(tile)).or_insert_with(|| tile.frames.iter().all(|(cut, _)| is_clear(cut)))
    }

    /// `None` once the pack has as many as it can hold.
    pub fn variant(&mut self, kind: Kind, sprite: String, size: Size) -> Option<Arc<str>> {
        let variants = Arc::make_mut(&mut self.project.pack.variants);
        let add = |(kind, sprite, size): &(Kind, String, Size)| {
            limits::check_variants(variants.len() + 1).ok()?;
            let taken = |name: &str| variants.iter().any(|other| *other.name == *name);
            let name: Arc<str> = ids::unique(&label_of(sprite), " ", taken).into();
            variants.push(Variant {
                name: name.clone(),
                kind: *kind,
                sprite: sprite.clone(),
                size: Some(*size),
                props: Props::default(),
            });
            Some(name)
        };
        self.variants.entry((kind, sprite, size)).or_insert_with_key(add).clone()
    }

    /// A background of one plain colour.
    pub fn sky(&mut self, sky: Colour) -> Arc<str> {
        let name = format!("plain-{}", sky.to_string().trim_start_matches('#'));
        Arc::make_mut(&mut self.project.pack.art)
            .backgrounds
            .insert(name.clone(), Background { sky, layers: Vec::new() });
        name.into()
    }
}

fn crop(cut: &Cut) -> Option<RgbaImage> {
    let (_, sheet) = cut.image.content.as_ref()?;
    let area = cut.area;
    Some(
        imageops::crop_imm(
            sheet.pixels(),
            area.left() as u32,
            area.top() as u32,
            area.size().width as u32,
            area.size().height as u32,
        )
        .to_image(),
    )
}

/// An animation's frames side by side, and their rate. `None` for a still tile, or one too long for an image.
fn strip(frames: &[(Cut, u32)]) -> Option<(RgbaImage, Milli)> {
    let size = frames.get(1).and(frames.first())?.0.area.size();
    let shortest = frames.iter().map(|(_, time)| *time).min()?.max(1);
    let step = if frames.iter().all(|(_, time)| time % shortest == 0) { shortest } else { FINEST_FRAME };
    let repeats = |time: u32| (time.saturating_add(step / 2) / step).clamp(1, 256);
    let (width, height) = (size.width as u32, size.height as u32);
    let length = frames.iter().map(|(_, time)| repeats(*time)).sum::<u32>() * width;
    let mut pixels = ((1..=limits::IMAGE_SIDE).contains(&length) && u64::from(length) * u64::from(height) < 1 << 22)
        .then(|| RgbaImage::new(length, height))?;
    let mut left = 0;
    for (cut, time) in frames {
        let frame = crop(cut)?;
        for _ in 0..repeats(*time) {
            imageops::replace(&mut pixels, &frame, left, i64::from(height) - i64::from(frame.height()));
            left += i64::from(width);
        }
    }
    Some((pixels, Milli((1_000_000 / step) as i32)))
}
