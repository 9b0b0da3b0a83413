//! The levels round this one on the map, dimmed, and where the links that leave it lead.

use super::pen::Pen;
use crate::document::Document;
use crate::renderer::Renderer;
use crate::theme::overlay::{FAULT, LINK, SELECTION, SHADOW};
use egui::{Align2, Color32, vec2};
use foothold_runtime::view::{Painter, PointF, RectF};
use foothold_shared::kinds::portal;
use foothold_shared::rules::look;
use foothold_shared::{Address, Kind, Level, Placed, Point};

/// Neighbours are drawn in full up to this many cells in view, over all their layers, and as plain boxes after that.
const MOST_CELLS: u64 = 20_000;
const DIMMING: Color32 = Color32::from_rgba_premultiplied(12, 10, 18, 140);

pub fn draw(pen: Pen, renderer: &mut Renderer, document: &Document, hover: Option<Point>) {
    let pack = document.pack();
    let mut cells_left = MOST_CELLS;
    for (slot, corner) in document.neighbours() {
        let Some(level) = slot.level() else { continue };
        let area = level.bounds().moved(corner);
        if !pen.view.overlaps(area.into()) {
            continue;
        }
        let rect = pen.projection.rect(area);
        let shift = PointF::from(corner);
        let view = pen.view.moved(shift * -1.0);
        let cells = view.cells().within(level.cells()).area() * (level.layers.len() as u64 / 2 + 1);
        if let Some(left) = cells_left.checked_sub(cells) {
            cells_left = left;
            let mut scene = Painter::new(renderer.assets, view, 0.0);
            if let Some((sky, _)) = renderer.assets.background(&pack.rules_of(level).get(&look::BACKGROUND)) {
                scene.fill(level.bounds().into(), (*sky).into());
            }
            scene.level(pack, level);
            let quads: Vec<_> = scene.quads.into_iter().map(|quad| quad.moved(shift)).collect();
            renderer.draw(&pen.painter.with_clip_rect(rect), &quads, pen.projection);
        } else {
            pen.painter.rect_filled(rect, 0.0, Color32::from_gray(90));
        }
        let is_pointed_at = hover.is_some_and(|hover| area.contains(hover));
        pen.painter.rect_filled(rect, 0.0, DIMMING.gamma_multiply(if is_pointed_at { 0.6 } else { 1.0 }));
        pen.frame(area, if is_pointed_at { SELECTION } else { SHADOW });
        let shown = rect.intersect(pen.painter.clip_rect());
        if shown.width() > 60.0 {
            let text = if is_pointed_at { format!("{} · click to edit", level.name) } else { level.name.clone() };
            pen.label(shown.center_top() + vec2(0.0, 6.0), Align2::CENTER_TOP, &text, SELECTION);
        }
    }
}

/// Marks the openings that lead into a neighbour's wall.
pub fn blind_openings(pen: Pen, document: &Document, level: &Level) {
    let room = document.index().and_then(|index| document.story().atlas.at(index));
    for cells in
        room.into_iter().flat_map(|(_, room)| room.blind_openings()).map(|(_, cells)| cells.within(level.cells()))
    {
        pen.painter.rect_filled(pen.projection.rect(cells.pixels()), 0.0, FAULT.gamma_multiply(0.35));
    }
}

/// Says where a portal leads, and a link that leaves the level.
pub fn leads(pen: Pen, document: &Document, level: &Level, placed: Placed, strength: f32) {
    let story = document.story();
    let bounds = placed.bounds();
    let above = pen.at(Point::new(bounds.centre().x, bounds.top() - 12));
    let label = |text: &str| pen.label(above, Align2::CENTER_BOTTOM, text, LINK);
    if placed.entity.kind == Kind::Portal {
        let next = story.after(level.id, placed.get(&portal::LEADS_TO));
        return label(&next.map_or("To the ending".into(), |next| format!("To {}", next.name)));
    }
    let targets = document.targets_of(Address { level: level.id, entity: placed.entity.id });
    let mut names = Vec::new();
    for target in targets.into_iter().filter(|target| target.level != level.id) {
        let Some((_, room)) = story.atlas.find(target.level) else { continue };
        names.push(room.level.name.as_str());
        if let Some(((own, theirs), entity)) = level.place.zip(room.level.place).zip(document.entity(target)) {
            let corner = theirs.offset(-own.column, -own.row).corner();
            let end = RectF::from(document.pack().place(entity).bounds().moved(corner)).centre();
            pen.arrow(pen.at(bounds.centre()), pen.at(end), LINK.gamma_multiply(strength));
        }
    }
    names.dedup();
    if !names.is_empty() {
        label(&format!("To {}", names.join(", ")));
    }
}
