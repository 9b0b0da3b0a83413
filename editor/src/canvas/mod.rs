//! The level as the player will see it, with the editor's overlays on top. It passes the pointer to the tools.

mod findings;
mod input;
mod jump_arcs;
mod minimap;
mod navigation;
mod neighbours;
mod overlays;
mod overview;
mod pen;
mod scene;
mod shown;
mod viewport;
mod world_map;

pub use navigation::Navigation;
pub use shown::Shown;
pub use world_map::WorldMap;

use crate::commands::Command;
use crate::renderer::Renderer;
use crate::tools::Workbench;
use egui::{RichText, Sense, Ui};
use jump_arcs::JumpArcs;
use overview::Overview;
use pen::Pen;

#[derive(Default)]
pub struct Canvas {
    pub navigation: Navigation,
    overview: Overview,
    arcs: JumpArcs,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, renderer: &mut Renderer, shown: Shown) {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 0.0, ui.visuals().extreme_bg_color);
        let Some(slot) = bench.document.slot() else { return };
        match &slot.content {
            Ok(level) => self.navigation.show_level(&slot.stem, level, area, ui.pixels_per_point()),
            Err(unreadable) => {
                let text = format!(
                    "This level cannot be read. Its file is left as it is, and is read again when you mend it.\n\n{}",
                    unreadable.error
                );
                ui.put(
                    area.shrink(40.0),
                    egui::Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).wrap(),
                );
                return;
            }
        }
        input::handle(ui, &response, &mut self.navigation, bench, shown.takes_input);

        // A click may have stepped into another level.
        if let Some((slot, level)) = bench.document.slot().zip(bench.document.level()) {
            self.navigation.show_level(&slot.stem, level, area, ui.pixels_per_point());
        }
        let Some(projection) = self.navigation.projection() else { return };
        let Some(level) = bench.document.level() else { return };
        let pen = Pen { painter: &painter, projection, view: projection.span(area) };
        let is_on = |command| shown.switches.is_on(command);
        let hover = self.navigation.hover.filter(|_| !bench.is_busy());
        neighbours::draw(pen, renderer, &bench.document, hover);
        let hover = hover.filter(|hover| bench.document.neighbour_at(*hover).is_none());
        let is_detailed = scene::draw(pen, renderer, &mut self.overview, bench, level, hover, shown.switches);
        if is_on(Command::ShowGrid) {
            overlays::grid(pen, level);
        }
        neighbours::blind_openings(pen, &bench.document, level);
        if let Some(found) = shown.findings {
            if is_on(Command::ShowRoute) {
                findings::verdict(pen, found, level.id);
            }
            findings::marks(pen, found);
        }
        if let Some(trail) = shown.trail.filter(|_| is_on(Command::ShowTrail)) {
            findings::trail(pen, renderer, trail);
        }
        if let Some(hover) = hover.filter(|_| is_on(Command::ShowArcs)) {
            self.arcs.draw(pen, &bench.document, shown.kit.gains.abilities, hover, self.navigation.heading);
        }
        overlays::draw(pen, bench, level, hover, is_detailed);
        if is_on(Command::ShowFrame) {
            overlays::screen_frame(pen, bench.document.pack(), level, self.navigation.focus());
        }
        self.navigation.minimap_area = None;
        if is_on(Command::ShowMinimap) {
            let pack = bench.document.pack();
            minimap::show(ui, pen, &mut self.navigation, &mut self.overview, renderer.assets, pack, level);
        }
    }
}
