//! The map in the pause menu: the rooms that he has seen, and where he is.

use crate::game::Exploration;
use crate::run::Run;
use crate::sim::Simulation;
use crate::view::PointF;
use crate::window::Lettering;
use egui::{Align2, Color32, Mesh, Rect, Stroke, StrokeKind, Ui, vec2};
use foothold_shared::atlas::Room;
use foothold_shared::{CellRect, Kind, TILE};

/// Between the rooms that have no place on the map, in cells.
const GAP: i32 = 6;
/// With more rows than this in all, rooms are drawn without their terrain.
const MOST_ROWS: i32 = 12_000;

/// The rooms at their places, and in rows below them those that only passages lead to.
fn lay_out<'a>(seen: &[&'a Room]) -> Vec<(&'a Room, CellRect)> {
    let mut laid: Vec<_> = seen.iter().filter_map(|room| Some((*room, room.level.on_map()?))).collect();
    let placed = laid.iter().map(|(_, area)| *area).reduce(CellRect::union).unwrap_or_default();
    let loose = || seen.iter().filter(|room| room.level.place.is_none());
    let width = (loose().map(|room| room.level.cells().area()).sum::<u64>() * 3).isqrt() as i32;
    let (mut left, mut top, mut bottom) = (placed.left, placed.bottom + GAP, placed.bottom);
    for room in loose() {
        if left > placed.left + placed.columns().max(width) {
            (left, top) = (placed.left, bottom + GAP);
        }
        let area = room.level.cells().moved(left, top);
        left = area.right + GAP;
        bottom = bottom.max(area.bottom);
        laid.push((room, area));
    }
    laid
}

pub(super) fn draw(ui: &Ui, area: Rect, lettering: &Lettering, run: &Run, exploration: &Exploration) {
    let painter = ui.painter_at(area);
    let unit = lettering.unit;
    lettering.plate(&painter, area.shrink(unit), lettering.panel, lettering.accent);
    let here = run.stage().level();
    let heading = lettering.write(
        &painter,
        &here.name,
        area.center_top() + vec2(0.0, 5.0 * unit),
        Align2::CENTER_TOP,
        lettering.accent,
    );
    let inside = area.shrink(8.0 * unit).with_min_y(heading.bottom() + 4.0 * unit);

    let laid = lay_out(&exploration.seen);
    let Some(all) = laid.iter().map(|(_, area)| *area).reduce(CellRect::union) else { return };
    let fitting = (inside.width() / all.columns() as f32).min(inside.height() / all.rows() as f32).min(3.0 * unit);
    let pixel = 1.0 / ui.pixels_per_point();
    let scale = if fitting >= pixel { (fitting / pixel).floor() * pixel } else { fitting };
    let corner =
        ((inside.center() - vec2(all.columns() as f32, all.rows() as f32) * scale / 2.0) / pixel).round() * pixel;
    let at = |column: f32, row: f32| corner + vec2(column - all.left as f32, row - all.top as f32) * scale;
    let rect = |cells: CellRect| {
        Rect::from_min_max(at(cells.left as f32, cells.top as f32), at(cells.right as f32, cells.bottom as f32))
    };
    let spot = |cells: CellRect, point: PointF| {
        at(cells.left as f32 + point.x / TILE as f32, cells.top as f32 + point.y / TILE as f32)
    };
    let is_detailed = laid.iter().map(|(_, area)| area.rows()).sum::<i32>() <= MOST_ROWS && scale >= pixel;

    let mut mesh = Mesh::default();
    for (room, cells) in &laid {
        let ink = if room.level.id == here.id { lettering.accent } else { lettering.ink };
        mesh.add_colored_rect(rect(*cells), lettering.panel.lerp_to_gamma(ink, 0.2));
        let walls = is_detailed.then(|| room.level.terrain.runs_where(|ground| ground.terrain().is_wall()));
        for run in walls.unwrap_or_default() {
            mesh.add_colored_rect(rect(run.moved(cells.left, cells.top)), lettering.panel.lerp_to_gamma(ink, 0.62));
        }
    }
    painter.add(mesh);
    for (room, cells) in &laid {
        if !is_detailed {
            painter.rect_stroke(rect(*cells), 0.0, Stroke::new(pixel, lettering.ink), StrokeKind::Inside);
        }
        for entity in room.level.entities.iter().filter(|_| is_detailed) {
            let colour = match entity.kind {
                Kind::Portal => Color32::from_rgb(208, 106, 216),
                Kind::Passage => Color32::from_rgb(98, 176, 255),
                Kind::Checkpoint => Color32::from_rgb(139, 212, 80),
                _ => continue,
            };
            let size = vec2(1.5, 2.0) * scale.max(1.5 * unit);
            painter.rect_filled(Align2::CENTER_BOTTOM.anchor_size(spot(*cells, entity.at.into()), size), 0.0, colour);
        }
        if let Some(hero) = run.stage().tracked(run.state()).filter(|_| room.level.id == here.id) {
            painter.circle(spot(*cells, hero.into()), 2.5 * unit, Color32::WHITE, Stroke::new(unit, lettering.panel));
        }
    }
}
