//! The levels on the world map: from near by as the editor draws them, and from afar at a pixel to a cell.

use super::view::MapView;
use crate::canvas::overview;
use crate::renderer::Renderer;
use egui::{Color32, Painter, Rect, TextureHandle, TextureOptions, pos2};
use foothold_runtime::view::{self, Assets, PointF};
use foothold_runtime::window::{Projection, colour};
use foothold_shared::rules::look;
use foothold_shared::{CellRect, Level, LevelId, Pack, TILE};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// From this many points to a cell, a level's own art is drawn.
const NEAR: f32 = 8.0;
/// A picture has at most this many pixels a side.
const LONGEST_SIDE: i32 = 256;
/// At most about this many pixels are drawn anew in a frame; the rest follow in the next ones.
const PIXELS_A_FRAME: i64 = 40_000;

struct Picture {
    level: Arc<Level>,
    sky: Color32,
    texture: TextureHandle,
}

#[derive(Default)]
pub struct Pictures {
    drawn: FxHashMap<LevelId, Picture>,
    /// What they were drawn with.
    assets: Option<Arc<Assets>>,
    pixels_left: i64,
}

impl Pictures {
    pub fn begin_frame(&mut self, assets: &Arc<Assets>) {
        if self.assets.replace(assets.clone()).is_none_or(|old| !Arc::ptr_eq(&old, assets)) {
            self.drawn.clear();
        }
        self.pixels_left = PIXELS_A_FRAME;
    }

    pub fn draw(
        &mut self,
        painter: &Painter,
        renderer: &mut Renderer,
        view: MapView,
        pack: &Pack,
        level: &Arc<Level>,
        area: CellRect,
    ) {
        let rect = view.rect(area);
        let is_stale = self.drawn.get(&level.id).is_none_or(|picture| !Arc::ptr_eq(&picture.level, level));
        if is_stale && self.pixels_left > 0 {
            let step = (area.columns().max(area.rows()) + LONGEST_SIDE - 1) / LONGEST_SIDE;
            let mut image = overview::picture(level, renderer.assets, step);
            self.pixels_left -= image.pixels().len() as i64 + 500;
            let sky =
                renderer.assets.background(&pack.rules_of(level).get(&look::BACKGROUND)).map(|(sky, _)| colour(*sky));
            let sky = sky.unwrap_or(Color32::from_rgb(70, 58, 92));
            for pixel in image.pixels_mut() {
                *pixel = sky.blend(*pixel);
            }
            let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            let texture = painter.ctx().load_texture("room", image, options);
            self.drawn.insert(level.id, Picture { level: level.clone(), sky, texture });
        } else if is_stale {
            painter.ctx().request_repaint();
        }
        let Some(picture) = self.drawn.get(&level.id) else { return };
        if view.zoom < NEAR {
            painter.image(
                picture.texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            return;
        }
        painter.rect_filled(rect, 0.0, picture.sky);
        let scale = view.zoom / TILE as f32;
        let projection = Projection {
            origin: PointF::default(),
            corner: rect.min,
            scale,
            pixels_per_point: painter.pixels_per_point(),
        };
        let mut scene = view::Painter::new(renderer.assets, projection.span(rect.intersect(view.area)), 0.0);
        scene.level(pack, level);
        renderer.draw(&painter.with_clip_rect(rect), &scene.quads, projection);
    }
}
