//! Taking a designer's image, sound or font into the pack, under a new name or an old one.

use super::{ArtTable, Document};
use crate::platform::files::File;
use foothold_runtime::bundled;
use foothold_runtime::view::{Assets, Sheet};
use foothold_shared::art::{Art, Backdrop, Background, Layout, Material, Sprite, Tileset};
use foothold_shared::{Colour, Milli, PackPath, Size, ids};
use std::path::Path;
use std::sync::Arc;

/// Where in the art a file goes.
#[derive(Clone, Debug)]
pub struct ArtDestination {
    pub table: ArtTable,
    /// The entry whose file it becomes. For one of the pack's own backgrounds, it becomes one more layer.
    pub replaces: Option<String>,
}

/// A frame's size from a name such as `Run (32x32).png`.
fn size_in_name(name: &str) -> Option<Size> {
    let word = name
        .split(|letter: char| !letter.is_ascii_digit() && letter != 'x')
        .find_map(|word| word.split_once('x').filter(|(a, b)| !a.is_empty() && !b.is_empty()))?;
    Some((word.0.parse::<u16>().ok()?, word.1.parse::<u16>().ok()?).into())
}

impl Document {
    /// Puts `file` in place of one that the pack's art names.
    pub fn replace_art_file(&mut self, missing: &PackPath, file: File) {
        self.edit(|project| {
            let found = project.add_art(&file.name, file.bytes);
            Arc::make_mut(&mut project.pack.art).replace_paths(&[(missing.clone(), found)].into());
        });
    }
}

impl ArtDestination {
    /// Returns the entry's name.
    pub fn add(&self, file: File, document: &mut Document, assets: &Assets) -> Result<String, String> {
        let size = match self.table.media() {
            Some(media) => media.check(&file.bytes).map(|()| Size::default())?,
            None => Sheet::new(file.bytes.clone())?.size,
        };
        let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
        let base = ids::slug(stem.split('(').next().unwrap_or_default());
        let free_name = || ids::unique(&base, "-", |name| self.table.has(&assets.art, name));
        let name = self.replaces.clone().unwrap_or_else(free_name);
        document.edit(|project| {
            let image = project.add_art(&file.name, file.bytes);
            let art = Arc::make_mut(&mut project.pack.art);
            // An image of the same size is cut as the old one was.
            match self
                .image_in(art, &name)
                .filter(|old| assets.own_sheet(old).is_ok_and(|old| assets.sheet(old).size == size))
            {
                Some(old) => {
                    *old = image;
                    Ok(())
                }
                None => self.add_entry(art, name.clone(), image, size, size_in_name(&file.name)),
            }
        })?;
        Ok(name)
    }

    fn image_in<'a>(&self, art: &'a mut Art, name: &str) -> Option<&'a mut PackPath> {
        match self.table {
            ArtTable::Sprites => art.sprites.get_mut(name).map(|sprite| &mut sprite.image),
            ArtTable::Materials => art.materials.get_mut(name).map(|material| &mut material.image),
            ArtTable::Tilesets => art.tilesets.get_mut(name).map(|tileset| &mut tileset.image),
            _ => None,
        }
    }

    /// Makes the entry, with a first guess at how the image is cut.
    fn add_entry(
        &self,
        art: &mut Art,
        name: String,
        image: PackPath,
        size: Size,
        stated: Option<Size>,
    ) -> Result<(), String> {
        let stated = stated.filter(|frame| frame.width <= size.width && frame.height <= size.height);
        match self.table {
            ArtTable::Sprites => {
                let frame = stated.unwrap_or(if size.width % size.height == 0 {
                    Size::new(size.height, size.height)
                } else {
                    size
                });
                let once = bundled::art().sprites.get(&name).is_some_and(|sprite| sprite.once);
                art.sprites.insert(
                    name,
                    Sprite {
                        frames: (size.width / frame.width) as u16,
                        fps: Milli::from_whole(14),
                        once,
                        ..Sprite::still(image, frame)
                    },
                );
            }
            ArtTable::Materials => {
                let fitting = |layout: &Layout| {
                    size.width * i32::from(layout.tiles().1) == size.height * i32::from(layout.tiles().0)
                        && size.width % i32::from(layout.tiles().0) == 0
                };
                let layout = Layout::ALL.into_iter().find(fitting);
                let tile = stated
                    .map(|tile| tile.width as u16)
                    .or(layout.map(|layout| size.width as u16 / layout.tiles().0))
                    .unwrap_or(16);
                let symbol = art
                    .materials
                    .get(&name)
                    .or(bundled::art().materials.get(&name))
                    .map(|old| old.symbol)
                    .or(art.free_symbol());
                let symbol = symbol.ok_or("a pack has at most 35 materials of its own")?;
                art.materials.insert(
                    name,
                    Material { symbol, image, at: (0, 0), tile, layout: layout.unwrap_or(Layout::Box9), extras: false },
                );
            }
            ArtTable::Tilesets => {
                art.tilesets.insert(name, Tileset::new(image, stated.unwrap_or(Size::new(16, 16))));
            }
            ArtTable::Backgrounds => {
                let layers = &mut art
                    .backgrounds
                    .entry(name)
                    .or_insert(Background { sky: Colour::hex(0x62_c2ee), layers: Vec::new() })
                    .layers;
                layers.push(Backdrop {
                    image,
                    parallax: Milli(100 + 150 * layers.len().min(6) as i32),
                    drift: Milli(0),
                    tiled: size.height <= 128 && layers.is_empty(),
                });
            }
            ArtTable::Sounds => {
                art.sounds.insert(name, image);
            }
            ArtTable::Music => {
                art.music.insert(name, image);
            }
            ArtTable::Fonts => {
                art.fonts.insert(name, image);
            }
        }
        Ok(())
    }
}
