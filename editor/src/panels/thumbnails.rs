//! Small pictures of levels, drawn again only when what they show has changed.

use crate::theme;
use egui::{TextureHandle, TextureOptions};
use foothold_runtime::view::{Assets, PointF, RectF, picture};
use foothold_shared::{Design, Level, Pack, Stem};
use std::collections::BTreeMap;
use std::sync::Arc;

/// So that scrolling through a large pack never stalls a frame.
const MOST_PER_FRAME: u8 = 2;

struct Thumbnail {
    design: Design,
    /// The level and assets are compared too, because a `Design` leaves out the art.
    level: Arc<Level>,
    assets: Arc<Assets>,
    texture: TextureHandle,
}

#[derive(Default)]
pub struct Thumbnails {
    drawn: BTreeMap<Stem, Thumbnail>,
    drawn_this_frame: u8,
}

impl Thumbnails {
    pub fn begin_frame(&mut self) {
        self.drawn_this_frame = 0;
    }

    pub fn of(&self, stem: &Stem) -> Option<&TextureHandle> {
        Some(&self.drawn.get(stem)?.texture)
    }

    pub fn refresh(
        &mut self,
        context: &egui::Context,
        pack: &Pack,
        stem: &Stem,
        level: &Arc<Level>,
        assets: &Arc<Assets>,
    ) {
        let design = Design::of(pack, level);
        let is_fresh = |old: &Thumbnail| {
            Arc::ptr_eq(&old.level, level) && Arc::ptr_eq(&old.assets, assets) && old.design == design
        };
        if self.drawn.get(stem).is_some_and(is_fresh) {
            return;
        }
        if self.drawn_this_frame == MOST_PER_FRAME {
            return context.request_repaint();
        }
        self.drawn_this_frame += 1;
        let texture = first_screen(context, pack, level, assets, 240.0);
        self.drawn.insert(stem.clone(), Thumbnail { design, level: level.clone(), assets: assets.clone(), texture });
    }
}

/// A level's first screen, `width` pixels wide.
pub fn first_screen(context: &egui::Context, pack: &Pack, level: &Level, assets: &Assets, width: f32) -> TextureHandle {
    let room = PointF::from(level.size());
    let view = PointF::from(pack.view_of(level));
    let across = view.x.min(room.x).min(room.y * 16.0 / 9.0).min(1920.0);
    let size = PointF::new(across, across * 9.0 / 16.0);
    let start =
        level.entities.iter().find(|entity| entity.kind.is_unique()).map_or(PointF::default(), |start| start.at.into());
    let corner = PointF::new(
        (start.x - size.x * 0.2).min(room.x - size.x).max(0.0),
        (start.y - size.y * 0.7).min(room.y - size.y).max(0.0),
    );
    let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    theme::texture(context, &picture::part(pack, level, assets, RectF { corner, size }, width / size.x, &[]), smooth)
}
