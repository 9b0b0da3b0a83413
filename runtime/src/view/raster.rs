//! Draws quads into an image, without a window.

use super::{Gallery, Quad, SheetId, Span};
use image::RgbaImage;

/// `view` is the part of the level that `canvas` shows. A pixel belongs to the quad that covers its centre.
pub fn draw(canvas: &mut RgbaImage, view: Span, quads: &[Quad], gallery: &Gallery) {
    let (width, height) = (canvas.width() as usize, canvas.height() as usize);
    let (across, down) = (width as f32 / view.size.x, height as f32 / view.size.y);
    let mut columns = Vec::new();
    for quad in quads {
        let (corner, size) = (quad.target.corner - view.corner, quad.target.size);
        let (left, top, right, bottom) =
            (corner.x * across, corner.y * down, (corner.x + size.x) * across, (corner.y + size.y) * down);
        let covered = |from: f32, to: f32, most: usize| {
            ((from - 0.5).ceil() as usize).min(most)..((to - 0.5).ceil() as usize).min(most)
        };
        let pixels = gallery.sheet(quad.sheet).pixels();
        let source = quad.source;
        // The offset into the sheet that a step along one of the target's axes stands for.
        let offset = |share: f32, flipped: bool, along_x: bool| {
            let share = if flipped { 1.0 - share } else { share }.clamp(0.0, 0.9999);
            match along_x {
                true => ((source.corner.x + share * source.size.x) as usize).min(pixels.width() as usize - 1),
                false => {
                    ((source.corner.y + share * source.size.y) as usize).min(pixels.height() as usize - 1)
                        * pixels.width() as usize
                }
            }
        };
        let xs = covered(left, right, width);
        columns.clear();
        columns.extend(
            xs.clone()
                .map(|x| offset((x as f32 + 0.5 - left) / (right - left), quad.flip.horizontal, !quad.flip.diagonal)),
        );
        let (sheet, _) = pixels.as_chunks::<4>();
        for y in covered(top, bottom, height).filter(|_| !xs.is_empty()) {
            let row = offset((y as f32 + 0.5 - top) / (bottom - top), quad.flip.vertical, quad.flip.diagonal);
            let line = &mut canvas.as_chunks_mut::<4>().0[y * width..][xs.clone()];
            if quad.sheet == SheetId::WHITE && quad.tint.0[3] == 255 {
                line.fill(quad.tint.0);
            } else {
                line.iter_mut()
                    .zip(&columns)
                    .for_each(|(pixel, column)| blend(pixel, sheet[row + column], quad.tint.0));
            }
        }
    }
}

fn blend(under: &mut [u8; 4], over: [u8; 4], tint: [u8; 4]) {
    let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
    let over = if tint == [255; 4] { over } else { std::array::from_fn(|part| times(over[part], tint[part])) };
    match over[3] {
        0 => {}
        255 => *under = over,
        alpha => {
            *under = std::array::from_fn(|part| {
                times(if part == 3 { 255 } else { over[part] }, alpha).saturating_add(times(under[part], 255 - alpha))
            })
        }
    }
}
