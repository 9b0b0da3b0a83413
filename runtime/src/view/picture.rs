//! Pictures of a level as designed: for `render`, thumbnails and previews.

use super::{Assets, LEAP, Painter, PointF, Quad, RectF, Rgba, raster};
use crate::platform;
use foothold_shared::rules::look;
use foothold_shared::{Level, Pack, limits};
use image::RgbaImage;

const CELLS_A_BAND: u64 = 500_000;
const MOST_BANDS_AT_ONCE: usize = 8;
const PIXELS_A_BAND: u64 = 4_000_000;

/// The whole level at 16 pixels a cell, shrunk to fit the limit on images, with `route` drawn over it.
pub fn whole(pack: &Pack, level: &Level, assets: &Assets, route: &[PointF]) -> RgbaImage {
    let view = RectF::from(level.bounds());
    part(pack, level, assets, view, (limits::IMAGE_SIDE as f32 / view.size.x.max(view.size.y)).min(1.0), route)
}

/// The whole level, with its markers and with the terrain that players do not see.
pub fn revealed(pack: &Pack, level: &Level, assets: &Assets, scale: f32) -> RgbaImage {
    let painter = Painter { reveals: true, ..Painter::new(assets, level.bounds().into(), 0.0) };
    draw(painter, pack, level, scale, &[])
}

/// `view` at `scale` pixels of the picture to one of the level.
pub fn part(pack: &Pack, level: &Level, assets: &Assets, view: RectF, scale: f32, route: &[PointF]) -> RgbaImage {
    draw(Painter::new(assets, view, 0.0), pack, level, scale, route)
}

fn canvas_for(view: RectF, scale: f32) -> RgbaImage {
    let side = |length: f32| ((length * scale).round() as u32).clamp(1, limits::IMAGE_SIDE);
    RgbaImage::new(side(view.size.x), side(view.size.y))
}

/// On a transparent ground.
pub fn of_quads(quads: &[Quad], assets: &Assets, view: RectF, scale: f32) -> RgbaImage {
    let mut canvas = canvas_for(view, scale);
    let width = canvas.width() as usize;
    raster::draw(canvas.as_chunks_mut().0, width, view, quads, assets);
    canvas
}

/// In bands, so that the quads of millions of cells are never all in memory, and every core can take some.
fn draw(mut painter: Painter, pack: &Pack, level: &Level, scale: f32, route: &[PointF]) -> RgbaImage {
    let view = painter.view;
    let assets = painter.assets;
    let reveals = painter.reveals;
    painter.background(&pack.rules_of(level).get(&look::BACKGROUND), view.end().y, 0.0);
    let background = std::mem::take(&mut painter.quads);
    draw_route(&mut painter, route, 1.0 / scale.min(1.0));
    let mut canvas = canvas_for(view, scale);
    let (width, height) = (canvas.width() as usize, canvas.height() as usize);
    let cells = view.cells().within(level.cells()).area() * (level.layers.len() as u64 + 1);
    let count = (cells / CELLS_A_BAND).max((width * height) as u64 / PIXELS_A_BAND).clamp(1, height as u64) as usize;
    let rows = height.div_ceil(count);
    let grain = view.size.y / height as f32;
    let bands = canvas.as_chunks_mut().0.chunks_mut(width * rows).enumerate().collect();
    platform::in_parallel(bands, MOST_BANDS_AT_ONCE, |(number, pixels): (usize, &mut [[u8; 4]])| {
        let top = view.corner.y + (number * rows) as f32 * grain;
        let band = RectF::new(view.corner.x, top, view.size.x, (pixels.len() / width) as f32 * grain);
        let mut scene = Painter { reveals, ..Painter::new(assets, band, 0.0) };
        scene.level(pack, level);
        for quads in [&background, &scene.quads, &painter.quads] {
            raster::draw(pixels, width, band, quads, assets);
        }
    });
    canvas
}

/// `pixel` is the level's pixels to one of the picture's.
fn draw_route(painter: &mut Painter, route: &[PointF], pixel: f32) {
    for (size, colour) in [(4.0, Rgba([27, 21, 40, 255])), (2.0, Rgba([255, 232, 117, 255]))] {
        for [from, to] in route.array_windows().filter(|[from, to]| (*to - *from).length() < LEAP) {
            let dots = ((*to - *from).length() / pixel).ceil().max(1.0);
            for count in 0..dots as u32 {
                painter.fill(
                    RectF::centred(from.towards(*to, count as f32 / dots), PointF::new(size, size) * pixel),
                    colour,
                );
            }
        }
    }
}
