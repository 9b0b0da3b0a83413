//! The level as the player will see it, with the editor's marks on top. It reads the pointer and hands it to the tools.

mod findings;
mod input;
mod minimap;
mod overlays;
mod overview;
mod pen;
mod scene;
mod viewport;

use crate::app::Editor;
use crate::commands::Command;
use egui::{Pos2, Rect, Sense, Ui};
use foothold_runtime::window::Projection;
use foothold_shared::{Point, Stem};
use overview::Overview;
use pen::Pen;
use std::collections::BTreeMap;
use viewport::Viewport;

#[derive(Default)]
pub struct Canvas {
    /// Each level keeps its own view.
    viewports: BTreeMap<Stem, Viewport>,
    showing: Option<Stem>,
    /// Where the pointer is in the level, while it is over the canvas.
    pub hover: Option<Point>,
    /// Which way the pointer last moved: -1 or 1.
    heading: i32,
    is_panning: bool,
    /// Wheel turned since the last step of zoom.
    wheel: f32,
    overview: Overview,
    arcs: findings::Arcs,
    minimap_area: Option<Rect>,
}

impl Canvas {
    fn viewport(&mut self) -> Option<&mut Viewport> {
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
        let anchor: Option<Pos2> =
            self.hover.zip(self.projection()).map(|(hover, projection)| projection.to_screen(hover.into()));
        self.viewport()
            .into_iter()
            .for_each(|viewport| viewport.zoom_by_steps(steps, anchor.unwrap_or(viewport.area.center())));
    }

    pub fn fit(&mut self) {
        self.viewport().into_iter().for_each(Viewport::fit);
    }

    pub fn pan_by(&mut self, points: egui::Vec2) {
        self.viewport().into_iter().for_each(|viewport| viewport.pan_by(points));
    }

    /// Brings a place in any level to the middle of that level's view.
    pub fn follow(&mut self, renamed: &foothold_shared::project::Renamed) {
        renamed.follow_in_keys(&mut self.viewports);
        if let Some(showing) = &mut self.showing {
            renamed.follow(showing);
        }
    }

    pub fn look_at(&mut self, stem: &Stem, at: Point) {
        self.viewports.entry(stem.clone()).or_default().look_at(at.into());
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 0.0, ui.visuals().extreme_bg_color);
    let Some(slot) = editor.document().slot().cloned() else { return };
    let level = match &slot.content {
        Ok(level) => level,
        Err(unreadable) => {
            let text = format!(
                "This level cannot be read. Its file is left as it is, and is read again when you mend it.\n\n{}",
                unreadable.error
            );
            ui.put(
                area.shrink(40.0),
                egui::Label::new(egui::RichText::new(text).color(ui.visuals().error_fg_color)).wrap(),
            );
            return;
        }
    };
    editor.canvas.showing = Some(slot.stem.clone());
    editor.canvas.viewports.entry(slot.stem.clone()).or_default().place(area, ui.pixels_per_point(), level);
    input::handle(ui, &response, editor);

    let (Some(projection), Some(level)) = (editor.canvas.projection(), editor.document().level().cloned()) else {
        return;
    };
    let pen = Pen { painter: &painter, projection, view: projection.span(area) };
    let is_detailed = scene::draw(pen, editor, &level);
    if editor.preferences.is_on(Command::ShowGrid) {
        overlays::grid(pen, &level);
    }
    findings::draw(pen, editor, &slot.stem, &level);
    overlays::draw(pen, editor, &level, is_detailed);
    minimap::show(ui, pen, editor, &level);
}
