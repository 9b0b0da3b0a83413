//! Quads to egui meshes.

use crate::view::{Assets, Painter, PointF, Quad, RectF, Rgba, Sheet};
use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, Mesh, Pos2, Rect, TextureHandle, TextureId, TextureOptions, pos2};
use image::imageops;
use rustc_hash::FxHashMap;

/// Textures that have gone unused for this many frames are freed.
const KEPT_FOR: u64 = 3_600;
/// Keeps sampling just inside a sprite's own pixels, so that its neighbours on the sheet never show as seams.
const INSET: f32 = 0.02;

/// Where the level's pixels fall on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The place in the level that lies at `corner`.
    pub origin: PointF,
    pub corner: Pos2,
    /// Points to one pixel of the level.
    pub scale: f32,
    pub pixels_per_point: f32,
}

impl Projection {
    /// `view` in the middle of `room`, as large as a whole number of the screen's pixels to each of its own allows.
    pub fn fitting(view: RectF, room: Rect, pixels_per_point: f32) -> Self {
        let most = (room.width() / view.size.x).min(room.height() / view.size.y) * pixels_per_point + 0.001;
        let scale = if most >= 1.0 { most.floor() } else { most } / pixels_per_point;
        let corner = room.center() - egui::vec2(view.size.x, view.size.y) * scale / 2.0;
        Self {
            origin: view.corner,
            corner: (corner * pixels_per_point).round() / pixels_per_point,
            scale,
            pixels_per_point,
        }
    }

    /// On a whole pixel of the screen, so that quads that meet in the level meet on the screen.
    pub fn to_screen(self, spot: PointF) -> Pos2 {
        // Doubles keep far cells of the largest level from landing a pixel apart.
        let snap = |level: f32, origin: f32, corner: f32| {
            let pixels = ((f64::from(level) - f64::from(origin)) * f64::from(self.scale) + f64::from(corner))
                * f64::from(self.pixels_per_point);
            (pixels + 0.501).floor() as f32 / self.pixels_per_point
        };
        pos2(snap(spot.x, self.origin.x, self.corner.x), snap(spot.y, self.origin.y, self.corner.y))
    }

    pub fn to_level(self, point: Pos2) -> PointF {
        self.origin + PointF::new(point.x - self.corner.x, point.y - self.corner.y) * (1.0 / self.scale)
    }

    pub fn rect(self, span: impl Into<RectF>) -> Rect {
        let span = span.into();
        Rect::from_min_max(self.to_screen(span.corner), self.to_screen(span.end()))
    }

    pub fn span(self, rect: Rect) -> RectF {
        RectF { corner: self.to_level(rect.min), size: PointF::new(rect.width(), rect.height()) * (1.0 / self.scale) }
    }
}

/// A texture for each sheet that has been drawn, and for its grey copy.
#[derive(Default)]
pub struct Textures(FxHashMap<(u64, bool), (TextureHandle, u64)>);

impl Textures {
    /// A sprite round `centre`, at `scale` points to each of its pixels.
    pub fn icon(
        &mut self,
        painter: &egui::Painter,
        assets: &Assets,
        name: &str,
        centre: egui::Pos2,
        scale: f32,
        tint: Color32,
    ) {
        let seconds = painter.ctx().input(|input| input.time % 3_600.0) as f32;
        let mut scene = Painter::new(assets, RectF::new(-1e5, -1e5, 2e5, 2e5), seconds);
        scene.centred(name, seconds, PointF::default(), Rgba(tint.to_srgba_unmultiplied()));
        let projection = Projection {
            origin: PointF::default(),
            corner: centre,
            scale,
            pixels_per_point: painter.pixels_per_point(),
        };
        self.draw(painter, assets, &scene.quads, projection);
    }

    pub fn of(&mut self, context: &Context, sheet: &Sheet, grey: bool) -> TextureId {
        let frame = context.cumulative_frame_nr();
        if !self.0.contains_key(&(sheet.key, grey)) {
            self.0.retain(|_, (_, used)| frame.saturating_sub(*used) < KEPT_FOR);
        }
        let (texture, used) = self.0.entry((sheet.key, grey)).or_insert_with(|| {
            let pixels = sheet.pixels();
            let most = context.input(|input| input.max_texture_side) as u32;
            let too_large = pixels.width().max(pixels.height()) > most;
            let shrunk = too_large.then(|| {
                imageops::resize(pixels, pixels.width().min(most), pixels.height().min(most), imageops::Nearest)
            });
            let pixels = shrunk.as_ref().unwrap_or(pixels);
            let colours =
                pixels.pixels().map(|pixel| colour_of(if grey { Rgba(pixel.0).grey() } else { Rgba(pixel.0) }));
            let image = ColorImage::new([pixels.width() as usize, pixels.height() as usize], colours.collect());
            (context.load_texture("sheet", image, TextureOptions::NEAREST), frame)
        });
        *used = frame;
        texture.id()
    }

    pub fn draw(&mut self, painter: &egui::Painter, assets: &Assets, quads: &[Quad], projection: Projection) {
        self.draw_saturated(painter, assets, quads, projection, 1.0);
    }

    /// Below a `saturation` of 1, each sheet's grey copy is drawn and its true colours are faded in over it.
    pub fn draw_saturated(
        &mut self,
        painter: &egui::Painter,
        assets: &Assets,
        quads: &[Quad],
        projection: Projection,
        saturation: f32,
    ) {
        for run in quads.chunk_by(|a, b| a.sheet == b.sheet) {
            let sheet = assets.sheet(run[0].sheet);
            for grey in [true, false].into_iter().filter(|grey| if *grey { saturation < 1.0 } else { saturation > 0.0 })
            {
                let mut mesh = Mesh::with_texture(self.of(painter.ctx(), sheet, grey));
                mesh.reserve_vertices(run.len() * 4);
                mesh.reserve_triangles(run.len() * 2);
                for quad in run {
                    let tint = if grey { quad.tint.grey() } else { quad.tint.faded(saturation) };
                    add_quad(&mut mesh, quad, sheet.size.into(), projection, colour_of(tint));
                }
                painter.add(mesh);
            }
        }
    }
}

fn colour_of(Rgba([red, green, blue, alpha]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn add_quad(mesh: &mut Mesh, quad: &Quad, sheet: PointF, projection: Projection, color: Color32) {
    let target = projection.rect(quad.target);
    let source = quad.source.grown(-INSET);
    let first = mesh.vertices.len() as u32;
    for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
        let (across, down) = (right != quad.flip.horizontal, bottom != quad.flip.vertical);
        let (across, down) = if quad.flip.diagonal { (down, across) } else { (across, down) };
        let uv = pos2(
            if across { source.end().x } else { source.corner.x } / sheet.x,
            if down { source.end().y } else { source.corner.y } / sheet.y,
        );
        let pos =
            pos2(if right { target.max.x } else { target.min.x }, if bottom { target.max.y } else { target.min.y });
        let pos = if quad.turn == 0.0 {
            pos
        } else {
            target.center() + Rot2::from_angle(quad.turn) * (pos - target.center())
        };
        mesh.vertices.push(Vertex { pos, uv, color });
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
}
