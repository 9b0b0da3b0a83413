//! One image file. Its size is read at once, and its pixels only when they are first wanted.

use super::media::why_not_the_file;
use foothold_shared::{Size, limits};
use image::{ImageReader, RgbaImage};
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub struct Sheet {
    /// Unique among all sheets, so that a texture made from one can be kept.
    pub key: u64,
    pub size: Size,
    bytes: Arc<[u8]>,
    pixels: OnceLock<RgbaImage>,
}

fn reader(bytes: &[u8]) -> image::ImageResult<ImageReader<Cursor<&[u8]>>> {
    Ok(ImageReader::new(Cursor::new(bytes)).with_guessed_format()?)
}

impl Sheet {
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        if let Some(why) = why_not_the_file(&bytes) {
            return Err(why.into());
        }
        let (width, height) = reader(&bytes)
            .and_then(ImageReader::into_dimensions)
            .map_err(|error| format!("this is not a PNG or JPEG image that can be read ({error})"))?;
        if width.max(height) > limits::IMAGE_SIDE || width.min(height) == 0 {
            return Err(format!("the image is {width} by {height} pixels; the limit is 8,192 pixels a side"));
        }
        Ok(Self::sized(width, height, bytes))
    }

    fn sized(width: u32, height: u32, bytes: Arc<[u8]>) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        Self {
            key: NEXT_KEY.fetch_add(1, Ordering::Relaxed),
            size: Size::new(width as i32, height as i32),
            bytes,
            pixels: OnceLock::new(),
        }
    }

    pub(super) fn drawn(pixels: RgbaImage) -> Self {
        let blank = Self::sized(pixels.width(), pixels.height(), Arc::default());
        Self { pixels: pixels.into(), ..blank }
    }

    pub(super) fn is_made_from(&self, bytes: &Arc<[u8]>) -> bool {
        Arc::ptr_eq(&self.bytes, bytes)
    }

    /// A file that is damaged past its header shows as the placeholder's pattern.
    pub fn pixels(&self) -> &RgbaImage {
        let (width, height) = (self.size.width as u32, self.size.height as u32);
        self.pixels.get_or_init(|| {
            let decoded = reader(&self.bytes).and_then(ImageReader::decode).map(image::DynamicImage::into_rgba8);
            decoded
                .ok()
                .filter(|pixels| pixels.dimensions() == (width, height))
                .unwrap_or_else(|| checks(width, height))
        })
    }
}

/// The pattern that stands for an image that is missing.
pub(super) fn checks(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        image::Rgba(if (x / 4 + y / 4) % 2 == 0 { [208, 106, 216, 255] } else { [46, 36, 64, 255] })
    })
}
