//! Which part of the world map shows, and how large.

use egui::{Pos2, Rect, Vec2, vec2};
use foothold_shared::{Cell, CellRect, Point, TILE};

/// Points to a cell.
const ZOOM_RANGE: (f32, f32) = (0.0005, 32.0);

#[derive(Clone, Copy, Debug)]
pub struct MapView {
    pub area: Rect,
    /// In cells.
    centre: Vec2,
    /// Points to a cell; 0 until it is first shown.
    pub zoom: f32,
}

impl Default for MapView {
    fn default() -> Self {
        Self { area: Rect::ZERO, centre: Vec2::ZERO, zoom: 0.0 }
    }
}

impl MapView {
    /// Leaves room round `cells` to add to them.
    pub fn fit(&mut self, cells: CellRect) {
        let size = vec2(cells.columns() as f32, cells.rows() as f32).max(Vec2::splat(1.0));
        let room = (self.area.size() - Vec2::splat(80.0)).max(Vec2::splat(40.0));
        self.zoom = (room / size).min_elem().clamp(ZOOM_RANGE.0, 8.0);
        self.centre = vec2(cells.left as f32, cells.top as f32) + size / 2.0;
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.centre -= points / self.zoom;
    }

    /// What is under `anchor` stays there.
    pub fn zoom_by(&mut self, factor: f32, anchor: Pos2) {
        let before = self.to_map(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        self.centre += before - self.to_map(anchor);
    }

    /// In cells.
    pub fn to_map(self, at: Pos2) -> Vec2 {
        self.centre + (at - self.area.center()) / self.zoom
    }

    pub fn cell_at(self, at: Pos2) -> Cell {
        let at = self.to_map(at).floor().clamp(Vec2::splat(-1e8), Vec2::splat(1e8));
        Cell::new(at.x as i32, at.y as i32)
    }

    fn to_screen(self, cells: Vec2) -> Pos2 {
        self.area.center() + (cells - self.centre) * self.zoom
    }

    pub fn rect(self, cells: CellRect) -> Rect {
        let corner = |column: i32, row: i32| self.to_screen(vec2(column as f32, row as f32)).round();
        Rect::from_min_max(corner(cells.left, cells.top), corner(cells.right, cells.bottom))
    }

    /// A pixel of the level that covers `room`.
    pub fn spot(self, room: CellRect, at: Point) -> Pos2 {
        self.to_screen(vec2(room.left as f32, room.top as f32) + vec2(at.x as f32, at.y as f32) / TILE as f32)
    }
}
