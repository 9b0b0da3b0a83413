//! The art manifest: names for parts of images and for sounds. The built-in art is one of these, and a pack's own
//! is laid over it, so that an entry of the same name replaces the built-in one.

use crate::field::AssetClass;
use crate::{Colour, Ground, Milli, PackPath, Point, Rect, Size, TILE};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Art {
    pub sprites: BTreeMap<String, Sprite>,
    pub materials: BTreeMap<String, Material>,
    pub tilesets: BTreeMap<String, Tileset>,
    pub backgrounds: BTreeMap<String, Background>,
    pub sounds: BTreeMap<String, PackPath>,
    pub music: BTreeMap<String, PackPath>,
    pub fonts: BTreeMap<String, PackPath>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> u16 {
    1
}

fn unscaled() -> Milli {
    Milli::ONE
}

fn is_unscaled(scale: &Milli) -> bool {
    *scale == Milli::ONE
}

fn tile_side() -> u16 {
    TILE as u16
}

/// Frames side by side in an image. `name` is a thing at rest and `name/pose` one of its poses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    pub image: PackPath,
    /// The first frame's top-left corner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: (u16, u16),
    /// One frame.
    pub size: Size,
    #[serde(default = "one")]
    pub frames: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fps: Milli,
    /// Stops on the last frame.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// Level pixels to one pixel of the image.
    #[serde(default = "unscaled", skip_serializing_if = "is_unscaled")]
    pub scale: Milli,
    /// Moves the picture against its hit box, in level pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i16, i16),
    /// The image faces left, where Foothold's own face right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirrored: bool,
}

impl Sprite {
    pub fn still(image: PackPath, size: Size) -> Self {
        Self {
            image,
            at: (0, 0),
            size,
            frames: 1,
            fps: Milli(0),
            once: false,
            scale: Milli::ONE,
            offset: (0, 0),
            mirrored: false,
        }
    }
}

/// Solid ground that picks its tiles from its neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    /// Its character in a terrain row.
    pub symbol: char,
    pub image: PackPath,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: (u16, u16),
    /// Pixels along a tile's side in the image.
    #[serde(default = "tile_side")]
    pub tile: u16,
    pub layout: Layout,
    /// A fifth row under a 47-tile layout holds variants and slopes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extras: bool,
}

impl Material {
    pub fn ground(&self) -> Option<Ground> {
        Ground::from_symbol(self.symbol)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// Corners, edges and middle, 3 by 3.
    Box9,
    /// The 3 by 3 box, with a column to its right and a row below it.
    Sides16,
    /// Every arrangement of eight neighbours, 12 by 4.
    Blob47,
}

impl Layout {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub const fn label(self) -> &'static str {
        match self {
            Self::Box9 => "3×3",
            Self::Sides16 => "16 tiles (4×4)",
            Self::Blob47 => "47 tiles (12×4)",
        }
    }

    /// Columns and rows of tiles.
    pub const fn tiles(self) -> (u16, u16) {
        match self {
            Self::Box9 => (3, 3),
            Self::Sides16 => (4, 4),
            Self::Blob47 => (12, 4),
        }
    }
}

/// An image cut into tiles for art layers, numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
    pub image: PackPath,
    pub tile: Size,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u16,
    /// The pixels of the image that one cell stands for, where that is not one tile. Tiles stand on its bottom left corner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell: Option<Size>,
    /// For a tile that moves, the tiles that it shows in turn, each with its milliseconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animations: BTreeMap<u32, Vec<(u32, u32)>>,
}

impl Tileset {
    pub fn new(image: PackPath, tile: Size) -> Self {
        Self { image, tile, margin: 0, spacing: 0, cell: None, animations: BTreeMap::new() }
    }

    /// Its columns and rows in an image of this size.
    pub fn counts(&self, image: Size) -> (u32, u32) {
        let margin = i32::from(self.margin);
        let spacing = i32::from(self.spacing);
        let count = |room: i32, tile: i32| ((room - margin + spacing) / (tile + spacing).max(1)).max(0) as u32;
        (count(image.width, self.tile.width), count(image.height, self.tile.height))
    }

    /// Where a tile lies in an image of this size.
    pub fn place(&self, index: u32, image: Size) -> Option<Rect> {
        let (columns, _) = Some(self.counts(image)).filter(|(columns, rows)| index < columns * rows)?;
        let along = |count: u32, tile: i32| i32::from(self.margin) + count as i32 * (tile + i32::from(self.spacing));
        Some(Rect::at(
            Point::new(along(index % columns, self.tile.width), along(index / columns, self.tile.height)),
            self.tile,
        ))
    }

    /// The tile that shows in place of `index` at this time.
    pub fn frame(&self, index: u32, milliseconds: u64) -> u32 {
        let Some(frames) = self.animations.get(&index) else { return index };
        let mut left = milliseconds % frames.iter().map(|(_, time)| u64::from(*time)).sum::<u64>().max(1);
        for (tile, time) in frames {
            let Some(rest) = left.checked_sub((*time).into()) else { return *tile };
            left = rest;
        }
        index
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Background {
    /// Fills whatever the layers leave.
    pub sky: Colour,
    /// Farthest first.
    pub layers: Vec<Backdrop>,
}

/// An image that repeats sideways along the bottom of the view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backdrop {
    pub image: PackPath,
    #[serde(default)]
    pub parallax: Milli,
    /// Pixels a second that it moves by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: Milli,
    /// Repeats upwards too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiled: bool,
}

impl Art {
    /// Every file that the manifest names, some more than once.
    pub fn paths(&self) -> impl Iterator<Item = &PackPath> {
        self.images().chain(self.sounds.values()).chain(self.music.values()).chain(self.fonts.values())
    }

    pub fn images(&self) -> impl Iterator<Item = &PackPath> {
        (self.sprites.values().map(|sprite| &sprite.image))
            .chain(self.materials.values().map(|material| &material.image))
            .chain(self.tilesets.values().map(|tileset| &tileset.image))
            .chain(self.backgrounds.values().flat_map(|background| &background.layers).map(|layer| &layer.image))
    }

    /// Makes every entry that uses one of the keys use its value, all at once.
    pub fn replace_paths(&mut self, new: &BTreeMap<PackPath, PackPath>) {
        for path in (self.sprites.values_mut().map(|sprite| &mut sprite.image))
            .chain(self.materials.values_mut().map(|material| &mut material.image))
            .chain(self.tilesets.values_mut().map(|tileset| &mut tileset.image))
            .chain(
                self.backgrounds
                    .values_mut()
                    .flat_map(|background| &mut background.layers)
                    .map(|layer| &mut layer.image),
            )
            .chain(self.sounds.values_mut())
            .chain(self.music.values_mut())
            .chain(self.fonts.values_mut())
        {
            *path = new.get(path).unwrap_or(path).clone();
        }
    }

    pub fn names(&self, class: AssetClass) -> Vec<&String> {
        match class {
            AssetClass::Sprite => self.sprites.keys().collect(),
            AssetClass::Background => self.backgrounds.keys().collect(),
            AssetClass::Music => self.music.keys().collect(),
            AssetClass::Font => self.fonts.keys().collect(),
        }
    }

    pub fn has(&self, class: AssetClass, name: &str) -> bool {
        match class {
            AssetClass::Sprite => self.sprites.contains_key(name),
            AssetClass::Background => self.backgrounds.contains_key(name),
            AssetClass::Music => self.music.contains_key(name),
            AssetClass::Font => self.fonts.contains_key(name),
        }
    }

    /// Adds `other`'s entries, replacing those of the same name.
    pub fn extend(&mut self, other: Self) {
        self.sprites.extend(other.sprites);
        self.materials.extend(other.materials);
        self.tilesets.extend(other.tilesets);
        self.backgrounds.extend(other.backgrounds);
        self.sounds.extend(other.sounds);
        self.music.extend(other.music);
        self.fonts.extend(other.fonts);
    }

    /// A symbol for one more material, while any is left.
    pub fn free_symbol(&self) -> Option<char> {
        Ground::OWN_SYMBOLS.chars().find(|symbol| self.materials.values().all(|material| material.symbol != *symbol))
    }
}
