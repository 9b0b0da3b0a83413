//! The world map: every level at its place, to be arranged, and what joins them.

mod dragging;
mod layout;
mod legend;
mod notes;
mod pictures;
mod view;

use super::pen::Pen;
use crate::analysis::Analysis;
use crate::commands::Command;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::request::Requests;
use crate::theme::overlay::{FAULT, SELECTION, SHADOW};
use dragging::Drag;
use egui::{Align2, Key, PointerButton, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use foothold_runtime::view::{PointF, RectF};
use foothold_runtime::window::Projection;
use foothold_shared::CellRect;
use foothold_shared::atlas::Edge;
use foothold_shared::rules::abilities::AbilitySet;
use layout::Layout;
use legend::Colouring;
use notes::{Notes, Shading};
use pictures::Pictures;
use view::MapView;

#[derive(Default)]
pub struct WorldMap {
    pub is_open: bool,
    view: MapView,
    /// With the revision of the document that it is of.
    layout: (Option<u64>, Layout),
    pictures: Pictures,
    drag: Option<Drag>,
    colouring: Colouring,
    /// For [`Colouring::Reach`].
    chosen: AbilitySet,
}

impl WorldMap {
    pub const HINT: &str =
        "Drag a level to place it, or an edge to resize it · double-click to edit it · Ctrl turns snapping off";

    pub fn zoom_by_steps(&mut self, steps: i32) {
        self.view.zoom_by(1.5f32.powi(steps), self.view.area.center());
    }

    pub fn fit(&mut self) {
        self.view.fit(self.layout.1.extent());
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.view.pan_by(points);
    }

    /// Where the level at the pack's place `index` is on the screen.
    pub fn rect_of(&self, index: usize) -> Option<Rect> {
        Some(self.view.rect(self.layout.1.area(index)?))
    }

    /// Drops the drag that is under way, or else closes the map.
    pub fn escape(&mut self) {
        self.is_open = self.drag.take().is_some();
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        analysis: &mut Analysis,
        renderer: &mut Renderer,
        requests: &mut Requests,
    ) {
        self.bar(ui, document, analysis);
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map"));
        self.view.area = area;
        self.follow(document);
        if self.view.zoom == 0.0 {
            self.fit();
        }
        let ghost = self.handle(ui, &response, document, requests);
        self.follow(document);
        self.draw(ui, document, analysis, renderer, ghost);
        if self.drag.is_none() {
            self.add_buttons(ui, document, requests);
        }
    }

    fn follow(&mut self, document: &Document) {
        if self.layout.0 != Some(document.revision()) {
            self.layout = (Some(document.revision()), Layout::of(document.pack()));
        }
    }

    fn bar(&mut self, ui: &mut Ui, document: &Document, analysis: &mut Analysis) {
        let atlas = &document.story().atlas;
        let offered = atlas.worlds().iter().fold(AbilitySet::NONE, |all, world| all | world.contents().abilities);
        let survey = document.slot().and_then(|slot| analysis.of(&slot.stem)?.survey.as_deref());
        egui::Panel::top("map bar").show(ui, |ui| {
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| legend::show(ui, &mut self.colouring, &mut self.chosen, offered, survey));
        });
        let world = document.index().and_then(|index| atlas.at(index)).map(|(world, _)| world.first().level.id);
        analysis.want_reach(
            world.filter(|_| self.colouring == Colouring::Reach).map(|world| (world, self.chosen & offered)),
        );
    }

    /// Returns the level that is being dragged, and where to.
    fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &mut Document,
        requests: &mut Requests,
    ) -> Option<(usize, CellRect)> {
        let layout = &self.layout.1;
        let current = document.index();
        if let Some(at) = response.hover_pos() {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.view.pan_by(scroll);
            self.view.zoom_by(zoom, at);
            if let Some(edge) = current.and_then(|index| dragging::edge_at(self.view, layout.area(index)?, at)) {
                ui.ctx().set_cursor_icon(dragging::cursor_for(edge));
            }
        }
        let (pressed_at, holds_space, snaps) =
            ui.input(|input| (input.pointer.press_origin(), input.key_down(Key::Space), !input.modifiers.command));
        if response.drag_started() {
            let grabs = response.dragged_by(PointerButton::Primary) && !holds_space;
            self.drag =
                Some(pressed_at.filter(|_| grabs).map_or(Drag::Pan, |at| Drag::at(self.view, layout, current, at)));
        }
        let at = response.interact_pointer_pos();
        let clicked = at
            .filter(|_| response.clicked() || response.secondary_clicked())
            .and_then(|at| layout.at(self.view.cell_at(at), current));
        let ghost = self.drag.zip(at).and_then(|(drag, at)| drag.ghost(self.view, layout, at, snaps));
        if let Some(index) = clicked.or(ghost.map(|(index, _)| index)) {
            document.go_to(&document.pack().levels[index].stem.clone());
        }
        self.is_open &= !(response.double_clicked() && clicked.is_some());
        if matches!(self.drag, Some(Drag::Pan)) {
            self.view.pan_by(response.drag_delta());
        }
        response.context_menu(|ui| {
            if ui.button(Command::TakeOffMap.description().label).clicked() {
                requests.run(Command::TakeOffMap);
            }
        });
        if let Some((drag, ghost)) = self.drag.take_if(|_| !response.dragged()).zip(ghost) {
            requests.report(drag.finish(document, layout, ghost));
            return None;
        }
        ghost
    }

    fn draw(
        &mut self,
        ui: &Ui,
        document: &Document,
        analysis: &Analysis,
        renderer: &mut Renderer,
        ghost: Option<(usize, CellRect)>,
    ) {
        let (view, layout) = (self.view, &self.layout.1);
        let painter = ui.painter_at(view.area);
        painter.rect_filled(view.area, 0.0, ui.visuals().extreme_bg_color);
        // Only its lines and labels are used, which are placed on the screen.
        let projection = Projection {
            origin: PointF::default(),
            corner: view.area.min,
            scale: 1.0,
            pixels_per_point: ui.pixels_per_point(),
        };
        let pen = Pen { painter: &painter, projection, view: RectF::default() };
        if let Some(loose) = layout.loose {
            let rect = view.rect(loose).expand(8.0);
            let rect = rect.with_max_x(rect.right().max(rect.left() + 124.0));
            painter.rect_filled(rect.with_min_y(rect.top() - 42.0), 6.0, ui.visuals().faint_bg_color);
            let font = egui::FontId::proportional(12.0);
            painter.text(
                rect.min + vec2(8.0, -22.0),
                Align2::LEFT_BOTTOM,
                "Not on the map yet",
                font,
                ui.visuals().text_color(),
            );
        }
        self.pictures.begin_frame(renderer.assets);
        let current = document.index().and_then(|index| Some((index, layout.area(index)?)));
        let levels = layout.iter().filter(|own| Some(*own) != current).chain(current);
        let mut draw_level = |index: usize, area: CellRect, renderer: &mut Renderer| {
            if let Some(level) = document.pack().levels[index].level().filter(|_| view.rect(area).intersects(view.area))
            {
                self.pictures.draw(&painter, renderer, view, document.pack(), level, area);
            }
        };
        for (index, area) in levels {
            draw_level(index, area, renderer);
        }
        let notes = Notes { pen, view, layout, story: document.story(), analysis };
        notes.shade(match (self.colouring, &analysis.reach) {
            (Colouring::Order, _) => Shading::Order,
            (Colouring::Reach, Some(reach)) => Shading::Reach(reach),
            _ => Shading::None,
        });
        notes.arrows();
        notes.labels(renderer);
        if let Some((_, area)) = current {
            painter.rect_stroke(view.rect(area), 0.0, Stroke::new(2.0, SELECTION), StrokeKind::Outside);
        }
        if let Some((index, area)) = ghost {
            if matches!(self.drag, Some(Drag::Move(..))) {
                draw_level(index, area, renderer);
            }
            let colour = if layout.overlaps(index, area) { FAULT } else { SELECTION };
            painter.rect(
                view.rect(area),
                0.0,
                SHADOW.gamma_multiply(0.2),
                Stroke::new(2.0, colour),
                StrokeKind::Outside,
            );
            let text = format!("{} × {} at {}, {}", area.columns(), area.rows(), area.left, area.top);
            pen.label(view.rect(area).center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP, &text, colour);
        }
    }

    /// A button beside each edge of the current level that has room for another like it.
    fn add_buttons(&self, ui: &mut Ui, document: &Document, requests: &mut Requests) {
        let layout = &self.layout.1;
        let Some((index, area)) = document.index().and_then(|index| Some((index, layout.area(index)?))) else { return };
        let is_placed = document.level().is_some_and(|level| level.place.is_some());
        let rect = self.view.rect(area);
        for edge in Edge::ALL {
            let step = edge.beyond(Default::default());
            let is_free =
                !is_placed || !layout.overlaps(index, area.moved(step.column * area.columns(), step.row * area.rows()));
            let middle =
                rect.center() + vec2(step.column as f32, step.row as f32) * (rect.size() / 2.0 + Vec2::splat(18.0));
            let button = Rect::from_center_size(middle, Vec2::splat(22.0));
            if is_free && self.view.area.contains_rect(button) {
                let command = Command::add_room(edge);
                let label = command.description().label;
                if ui.place(button, egui::Button::new("+")).accessible_name(label).on_hover_text(label).clicked() {
                    requests.run(command);
                }
            }
        }
    }
}
