//! The files that a map refers to. Only what really is an image is ever copied into a pack.

use super::input;
use foothold_runtime::view::Sheet;
use foothold_shared::{Colour, Size};
use image::{ImageFormat, RgbaImage};
use rustc_hash::FxHashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct Image {
    /// Its file's name.
    pub name: String,
    /// A PNG or JPEG; `None` if it is missing or cannot be read.
    pub content: Option<(Arc<[u8]>, Sheet)>,
    /// As found, or else as the map states it.
    pub size: Size,
}

#[derive(Default)]
pub struct Images {
    read: FxHashMap<(PathBuf, Option<Colour>), Arc<Image>>,
    bytes: u64,
    /// Why some could not be used.
    pub notes: Vec<String>,
}

pub fn stem(reference: &str) -> String {
    Path::new(&reference.replace('\\', "/")).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn to_png(pixels: &RgbaImage) -> Arc<[u8]> {
    let mut png = Cursor::new(Vec::new());
    // Writing to memory fails only for an image without pixels, which then is a missing one.
    let _ = pixels.write_to(&mut png, ImageFormat::Png);
    png.into_inner().into()
}

impl Images {
    /// Pixels of the colour `clear` become transparent.
    pub fn get(&mut self, folder: &Path, reference: &str, stated: Size, clear: Option<Colour>) -> Arc<Image> {
        let path = input::locate(folder, reference);
        if let Some(known) = self.read.get(&(path.clone(), clear)) {
            return known.clone();
        }
        let content = self.load(&path, clear);
        let ending = match &content {
            Ok((bytes, _)) if image::guess_format(bytes).ok() == Some(ImageFormat::Jpeg) => "jpg",
            _ => "png",
        };
        if let Err(why) = &content {
            self.notes.push(format!("The image {reference} was left out: {why}"));
        }
        let content = content.ok();
        let size = content.as_ref().map_or(stated, |(_, sheet)| sheet.size);
        let image = Arc::new(Image { name: format!("{}.{ending}", stem(reference)), content, size });
        self.read.insert((path, clear), image.clone());
        image
    }

    fn load(&mut self, path: &Path, clear: Option<Colour>) -> Result<(Arc<[u8]>, Sheet), String> {
        let bytes: Arc<[u8]> = input::read_within_budget(path, self.bytes).map_err(|error| error.message)?.into();
        let sheet = Sheet::new(bytes.clone())?;
        self.bytes += bytes.len() as u64;
        if clear.is_none() && matches!(image::guess_format(&bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg)) {
            return Ok((bytes, sheet));
        }
        let mut pixels = sheet.pixels().clone();
        if let Some(Colour(rgb)) = clear {
            for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[..3] == rgb) {
                pixel.0[3] = 0;
            }
        }
        let png = to_png(&pixels);
        Ok((png.clone(), Sheet::new(png)?))
    }
}
