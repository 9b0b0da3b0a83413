//! Where the canvas is looking, and where the pointer is on it.

use super::viewport::Viewport;
use egui::{Rect, Vec2};
use foothold_runtime::window::Projection;
use foothold_shared::project::Renamed;
use foothold_shared::{Level, Point, Stem};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Navigation {
    /// Each level keeps its own view.
    viewports: BTreeMap<Stem, Viewport>,
    showing: Option<Stem>,
    /// Where the pointer is in the level, while it is over the canvas.
    pub hover: Option<Point>,
    /// Which way the pointer last moved: -1 or 1.
    pub(super) heading: i32,
    pub(super) is_panning: bool,
    /// Wheel turned since the last step of zoom.
    pub(super) wheel: f32,
    /// When a click last stepped into a neighbour.
    pub(super) stepped_at: Option<f64>,
    pub(super) minimap_area: Option<Rect>,
}

impl Navigation {
    pub(super) fn show_level(&mut self, stem: &Stem, level: &Level, area: Rect, pixels_per_point: f32) {
        self.showing = Some(stem.clone());
        self.viewports.entry(stem.clone()).or_default().place(area, pixels_per_point, level);
    }

    pub(super) fn viewport(&mut self) -> Option<&mut Viewport> {
        self.viewports.get_mut(self.showing.as_ref()?)
    }

    pub fn projection(&self) -> Option<Projection> {
        Some(self.viewports.get(self.showing.as_ref()?)?.projection())
    }

    /// The pointer, or else the middle of the view.
    pub fn focus(&self) -> Point {
        self.hover.or_else(|| Some(self.viewports.get(self.showing.as_ref()?)?.centre.point())).unwrap_or_default()
    }

    pub fn zoom_by_steps(&mut self, steps: i32) {
        let anchor = self.hover.zip(self.projection()).map(|(hover, projection)| projection.to_screen(hover.into()));
        if let Some(viewport) = self.viewport() {
            viewport.zoom_by_steps(steps, anchor.unwrap_or(viewport.area.center()));
        }
    }

    pub fn fit(&mut self) {
        if let Some(viewport) = self.viewport() {
            viewport.fit();
        }
    }

    pub fn pan_by(&mut self, points: Vec2) {
        if let Some(viewport) = self.viewport() {
            viewport.pan_by(points);
        }
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        renamed.follow_in_keys(&mut self.viewports);
        if let Some(showing) = &mut self.showing {
            renamed.follow(showing);
        }
    }

    /// Shows the level whose corner is at `corner` just as it shows from this one, so that nothing moves on the screen.
    pub fn step_into(&mut self, stem: &Stem, corner: Point) {
        self.hover = self.hover.map(|hover| hover - corner);
        if let Some(mut viewport) = self.viewport().copied() {
            viewport.look_at(viewport.centre - corner.into());
            self.viewports.insert(stem.clone(), viewport);
        }
    }

    /// Brings a place in any level to the middle of that level's view.
    pub fn look_at(&mut self, stem: &Stem, at: Point) {
        self.viewports.entry(stem.clone()).or_default().look_at(at.into());
    }
}
