//! Pictures of a level as designed: for `render`, thumbnails and previews.

use super::{Gallery, LEAP, Painter, Quad, Rgba, Span, Spot, raster};
use foothold_shared::rules::look;
use foothold_shared::{Level, Pack, limits};
use image::RgbaImage;

/// The whole level at 16 pixels a cell, shrunk to fit the limit on images, with `route` drawn over it.
pub fn whole(pack: &Pack, level: &Level, gallery: &Gallery, route: &[Spot]) -> RgbaImage {
    let view = Span::from(level.bounds());
    part(pack, level, gallery, view, (limits::IMAGE_SIDE as f32 / view.size.x.max(view.size.y)).min(1.0), route)
}

/// The whole level, with its markers and with the terrain that players do not see.
pub fn revealed(pack: &Pack, level: &Level, gallery: &Gallery, scale: f32) -> RgbaImage {
    let painter = Painter { reveals: true, ..Painter::new(gallery, level.bounds().into(), 0.0) };
    draw(painter, pack, level, scale, &[])
}

/// `view` at `scale` pixels of the picture to one of the level.
pub fn part(pack: &Pack, level: &Level, gallery: &Gallery, view: Span, scale: f32, route: &[Spot]) -> RgbaImage {
    draw(Painter::new(gallery, view, 0.0), pack, level, scale, route)
}

/// On a transparent ground.
pub fn of_quads(quads: &[Quad], gallery: &Gallery, view: Span, scale: f32) -> RgbaImage {
    let side = |length: f32| ((length * scale).round() as u32).clamp(1, limits::IMAGE_SIDE);
    let mut canvas = RgbaImage::new(side(view.size.x), side(view.size.y));
    raster::draw(&mut canvas, view, quads, gallery);
    canvas
}

fn draw(mut painter: Painter, pack: &Pack, level: &Level, scale: f32, route: &[Spot]) -> RgbaImage {
    painter.background(&pack.rules_of(level).get(&look::BACKGROUND), painter.view.end().y, 0.0);
    painter.level(pack, level);
    let dot = 1.0 / scale.min(1.0);
    for (size, colour) in [(4.0, Rgba([27, 21, 40, 255])), (2.0, Rgba([255, 232, 117, 255]))] {
        for [from, to] in route.array_windows().filter(|[from, to]| (*to - *from).length() < LEAP) {
            let dots = ((*to - *from).length() / dot).ceil().max(1.0);
            (0..dots as u32).for_each(|count| {
                painter.fill(Span::centred(from.towards(*to, count as f32 / dots), Spot::new(size, size) * dot), colour)
            });
        }
    }
    of_quads(&painter.quads, painter.gallery, painter.view, scale)
}
