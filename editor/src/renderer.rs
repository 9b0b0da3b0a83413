//! Puts what the level's painter has painted into the window.

use foothold_runtime::view::{Assets, Quad};
use foothold_runtime::window::{Projection, Textures};
use std::sync::Arc;

pub struct Renderer<'a> {
    pub assets: &'a Arc<Assets>,
    pub textures: &'a mut Textures,
}

impl Renderer<'_> {
    pub fn draw(&mut self, painter: &egui::Painter, quads: &[Quad], projection: Projection) {
        self.textures.draw(painter, self.assets, quads, projection);
    }
}
