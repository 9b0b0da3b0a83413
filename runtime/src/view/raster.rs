//! Draws quads into an image, without a window.

use super::{Assets, PointF, Quad, RectF, SheetId};

/// `view` is the part of the level that `canvas` shows. A pixel belongs to the quad that covers its centre.
pub fn draw(canvas: &mut [[u8; 4]], width: usize, view: RectF, quads: &[Quad], assets: &Assets) {
    let height = canvas.len() / width;
    let (across, down) = (width as f32 / view.size.x, height as f32 / view.size.y);
    let mut columns = Vec::new();
    for quad in quads {
        if quad.turn != 0.0 {
            draw_turned(canvas, width, view, quad, assets);
            continue;
        }
        let corner = quad.target.corner - view.corner;
        let size = quad.target.size;
        let left = corner.x * across;
        let top = corner.y * down;
        let right = (corner.x + size.x) * across;
        let bottom = (corner.y + size.y) * down;
        let covered = |from: f32, to: f32, most: usize| {
            ((from - 0.5).ceil() as usize).min(most)..((to - 0.5).ceil() as usize).min(most)
        };
        let pixels = assets.sheet(quad.sheet).pixels();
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
        if xs.is_empty() || covered(top, bottom, height).is_empty() {
            continue;
        }
        columns.clear();
        columns.extend(
            xs.clone()
                .map(|x| offset((x as f32 + 0.5 - left) / (right - left), quad.flip.horizontal, !quad.flip.diagonal)),
        );
        let (sheet, _) = pixels.as_chunks::<4>();
        for y in covered(top, bottom, height) {
            let row = offset((y as f32 + 0.5 - top) / (bottom - top), quad.flip.vertical, quad.flip.diagonal);
            let line = &mut canvas[y * width..][xs.clone()];
            if quad.sheet == SheetId::WHITE && quad.tint.0[3] == 255 {
                line.fill(quad.tint.0);
            } else {
                for (pixel, column) in line.iter_mut().zip(&columns) {
                    blend(pixel, sheet[row + column], quad.tint.0);
                }
            }
        }
    }
}

fn draw_turned(canvas: &mut [[u8; 4]], width: usize, view: RectF, quad: &Quad, assets: &Assets) {
    let height = canvas.len() / width;
    let grain = PointF::new(view.size.x / width as f32, view.size.y / height as f32);
    let centre = quad.target.centre() - view.corner;
    let size = quad.target.size;
    let pixels = assets.sheet(quad.sheet).pixels();
    let around = |centre: f32, grain: f32, most: usize| {
        ((centre - size.length() / 2.0) / grain) as usize
            ..(((centre + size.length() / 2.0) / grain).ceil() as usize).min(most)
    };
    let rightwards = PointF::new(1.0, 0.0).turned(-quad.turn);
    let downwards = PointF::new(0.0, 1.0).turned(-quad.turn);
    for y in around(centre.y, grain.y, height) {
        for x in around(centre.x, grain.x, width) {
            let within = rightwards * ((x as f32 + 0.5) * grain.x - centre.x)
                + downwards * ((y as f32 + 0.5) * grain.y - centre.y);
            let share = |length: f32, whole: f32, flipped: bool| 0.5 + length / if flipped { -whole } else { whole };
            let across = share(within.x, size.x, quad.flip.horizontal);
            let down = share(within.y, size.y, quad.flip.vertical);
            let source = quad.source.corner + PointF::new(quad.source.size.x * across, quad.source.size.y * down);
            if (0.0..1.0).contains(&across)
                && (0.0..1.0).contains(&down)
                && let Some(pixel) = pixels.get_pixel_checked(source.x as u32, source.y as u32)
            {
                blend(&mut canvas[y * width + x], pixel.0, quad.tint.0);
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
