//! Which part of a level the canvas shows, and how large.

use egui::{Pos2, Rect, Vec2};
use foothold_runtime::view::PointF;
use foothold_runtime::window::Projection;
use foothold_shared::Level;

/// Screen pixels to one of the level's. From 1 up they are whole, so that the art stays crisp.
const ZOOMS: [f32; 19] = [
    0.002,
    0.004,
    1.0 / 128.0,
    1.0 / 64.0,
    1.0 / 32.0,
    0.0625,
    0.125,
    0.25,
    0.375,
    0.5,
    0.75,
    1.0,
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
    12.0,
    16.0,
];

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub centre: PointF,
    /// 0 until it is first shown.
    zoom: f32,
    is_aimed: bool,
    pub area: Rect,
    pixels_per_point: f32,
    level: PointF,
    /// A fit leaves this much free, so that a room's neighbours show.
    margin: PointF,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            centre: PointF::default(),
            zoom: 0.0,
            is_aimed: false,
            area: Rect::ZERO,
            pixels_per_point: 1.0,
            level: PointF::default(),
            margin: PointF::default(),
        }
    }
}

impl Viewport {
    /// Tells it where the canvas is in this frame. At first it looks at the level's start, from near enough to paint.
    pub fn place(&mut self, area: Rect, pixels_per_point: f32, level: &Level) {
        self.area = area;
        self.pixels_per_point = pixels_per_point;
        self.level = level.size().into();
        self.margin = if level.place.is_some() { PointF::new(96.0, 32.0) } else { PointF::default() };
        if self.zoom == 0.0 {
            let room = area.size() * pixels_per_point;
            let snug = self.snug_zoom();
            self.zoom = if snug >= pixels_per_point {
                snug
            } else {
                (room.y / self.level.y.min(300.0)).floor().clamp(1.0, (pixels_per_point * 2.0).round())
            };
            let start = level
                .entities
                .iter()
                .find(|entity| entity.kind.is_unique())
                .map_or(PointF::default(), |start| start.at.into());
            let along = |at: f32, level: f32, room: f32| {
                if level <= room { level / 2.0 } else { at.clamp(room / 2.0 - 8.0, level - room / 2.0 + 8.0) }
            };
            if !self.is_aimed {
                self.centre = PointF::new(
                    along(start.x, self.level.x, room.x / self.zoom),
                    along(start.y, self.level.y, room.y / self.zoom),
                );
            }
        }
        // A room may be looked at from its neighbours, as long as some of it shows.
        let reach = level
            .place
            .map_or(Vec2::ZERO, |_| (area.size() / 2.0 - Vec2::splat(8.0)).max(Vec2::ZERO) / self.projection().scale);
        self.centre = PointF::new(
            self.centre.x.clamp(-reach.x, self.level.x + reach.x),
            self.centre.y.clamp(-reach.y, self.level.y + reach.y),
        );
    }

    fn snug_zoom(&self) -> f32 {
        let room = self.area.size() * self.pixels_per_point;
        ZOOMS
            .into_iter()
            .rfind(|zoom| {
                (self.level.x + self.margin.x) * zoom <= room.x && (self.level.y + self.margin.y) * zoom <= room.y
            })
            .unwrap_or(ZOOMS[0])
    }

    pub fn projection(&self) -> Projection {
        Projection {
            origin: self.centre,
            corner: self.area.center().round(),
            scale: self.zoom.max(ZOOMS[0]) / self.pixels_per_point,
            pixels_per_point: self.pixels_per_point,
        }
    }

    pub fn fit(&mut self) {
        self.zoom = self.snug_zoom();
        self.centre = self.level * 0.5;
    }

    pub fn look_at(&mut self, spot: PointF) {
        self.centre = spot;
        self.is_aimed = true;
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.centre = self.centre - PointF::new(points.x, points.y) * (1.0 / self.projection().scale);
    }

    /// What is under `anchor` stays there.
    pub fn zoom_by(&mut self, factor: f32, anchor: Pos2) {
        let before = self.projection().to_level(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]);
        self.centre = self.centre + before - self.projection().to_level(anchor);
    }

    pub fn zoom_by_steps(&mut self, steps: i32, anchor: Pos2) {
        let next = if steps > 0 {
            ZOOMS.into_iter().find(|zoom| *zoom > self.zoom * 1.01)
        } else {
            ZOOMS.into_iter().rfind(|zoom| *zoom < self.zoom * 0.99)
        };
        if let Some(zoom) = next {
            self.zoom_by(zoom / self.zoom, anchor);
            self.zoom = zoom;
        }
    }
}
