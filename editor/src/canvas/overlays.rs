//! What the editor draws over a level: grid, paths, ranges, links, the selection and its handles.

use super::neighbours;
use super::pen::Pen;
use crate::document::Selection;
use crate::theme::overlay::{FAULT, HANDLE, LINK, SELECTION, SHADOW};
use crate::tools::handles::{self, Grip};
use crate::tools::{Paint, Sketch, Workbench, WorksWith};
use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::field::Handle;
use foothold_shared::{Cell, Kind, Level, Pack, Placed, Point, Shape, TILE, Value};

/// At most this many entities in view get their paths and frames drawn.
const MOST_ANNOTATED: usize = 1_500;
/// With more selected cells than this in view, only their bounds are drawn.
const MOST_OUTLINED: u64 = 12_000;

pub fn grid(pen: Pen, level: &Level) {
    let cells = pen.view.cells().within(level.cells());
    let side = TILE as f32 * pen.projection.scale;
    let area = pen.projection.rect(level.bounds());
    let width = 1.0 / pen.projection.pixels_per_point;
    let colour = |line: i32| Color32::from_rgba_unmultiplied(24, 20, 40, if line % 10 == 0 { 70 } else { 26 });
    let mut mesh = egui::Mesh::default();
    for column in (cells.left..cells.right).filter(|_| side >= 10.0) {
        mesh.add_colored_rect(
            Rect::from_min_size(
                egui::pos2(pen.at(Cell::new(column, 0).corner()).x, area.top()),
                vec2(width, area.height()),
            ),
            colour(column),
        );
    }
    for row in (cells.top..cells.bottom).filter(|_| side >= 10.0) {
        mesh.add_colored_rect(
            Rect::from_min_size(
                egui::pos2(area.left(), pen.at(Cell::new(0, row).corner()).y),
                vec2(area.width(), width),
            ),
            colour(row),
        );
    }
    pen.painter.add(mesh);
}

pub fn draw(pen: Pen, bench: &Workbench, level: &Level, hover: Option<Point>, is_detailed: bool) {
    let pack = bench.document.pack();
    let selection = &bench.document.selection;
    let near = pen.view.grown(pen.view.size.x.min(600.0)).rect();
    let visible =
        level.entities.iter().take(if is_detailed { usize::MAX } else { 0 }).filter(|entity| near.contains(entity.at));
    for entity in visible.take(MOST_ANNOTATED) {
        let placed = pack.place(entity);
        let is_selected = selection.has(entity.id);
        annotate(pen, pack, level, placed, is_selected && selection.entity_count() <= 8);
        if entity.kind == Kind::Portal || entity.kind.links_travel() {
            neighbours::leads(pen, &bench.document, level, placed, if is_selected { 1.0 } else { 0.55 });
        }
        if is_selected {
            pen.frame(placed.bounds().grown(1), SELECTION);
        }
    }
    selected_cells(pen, selection);
    for handle in selection.sole(level).into_iter().flat_map(|entity| handles::of(pack.place(entity))) {
        let at = pen.at(handle.at);
        let stroke = Stroke::new(1.5, SHADOW);
        match handle.grip {
            Grip::NewPathPoint(_) => pen.painter.circle(at, 3.5, SHADOW, Stroke::new(1.2, SELECTION)),
            Grip::Side { .. } | Grip::Corner | Grip::Rim => pen.painter.rect(
                Rect::from_center_size(at, Vec2::splat(7.0)),
                1.0,
                SELECTION,
                stroke,
                StrokeKind::Outside,
            ),
            Grip::Link => pen.painter.circle(at, 5.5, LINK, stroke),
            Grip::PathPoint(_) | Grip::Span | Grip::Radius => pen.painter.circle(at, 5.5, HANDLE, stroke),
        };
    }
    match bench.sketch() {
        Some(Sketch::Box(area)) => {
            pen.frame(if bench.scope.terrain || bench.scope.art { area.cells().pixels() } else { area }, SELECTION)
        }
        Some(Sketch::Arrow { from, to, is_valid }) => {
            pen.arrow(pen.at(from), pen.at(to), if is_valid { LINK } else { SELECTION })
        }
        None => {}
    }
    if let Some(hover) = hover {
        under_pointer(pen, bench, hover, is_detailed);
    }
}

/// How much the player sees, round `focus`.
pub fn screen_frame(pen: Pen, pack: &Pack, level: &Level, focus: Point) {
    let size = PointF::from(pack.view_of(level));
    let room = PointF::from(level.size());
    let corner = PointF::from(focus) - size * 0.5;
    let screen = RectF {
        corner: PointF::new(corner.x.min(room.x - size.x).max(0.0), corner.y.max(0.0).min(room.y - size.y)),
        size,
    };
    pen.frame(screen, SELECTION);
    pen.label(pen.at(screen.corner) + vec2(3.0, 3.0), Align2::LEFT_TOP, "Player's screen", SELECTION);
}

fn under_pointer(pen: Pen, bench: &Workbench, hover: Point, is_detailed: bool) {
    match (bench.tool.declaration().works_with, &bench.paint) {
        (WorksWith::Erasing, _) => pen.frame(bench.footprint(hover.cell()).pixels(), FAULT),
        (WorksWith::Selection { .. } | WorksWith::WhatIsPointedAt, _) => {
            if is_detailed && let Some(entity) = bench.entity_at(hover) {
                pen.frame(bench.document.pack().place(entity).bounds().grown(1), HANDLE);
            }
        }
        (_, Paint::Entity(_) | Paint::Stamp(_)) => {}
        _ => pen.frame(bench.footprint(hover.cell()).pixels(), SELECTION.gamma_multiply(0.7)),
    }
}

/// Paths and links always show, faintly; ranges and texts only for an entity that `is_chosen`.
fn annotate(pen: Pen, pack: &Pack, level: &Level, placed: Placed, is_chosen: bool) {
    let bounds = placed.bounds();
    let strength = if is_chosen { 1.0 } else { 0.55 };
    let centre = bounds.centre();
    for field in placed
        .entity
        .kind
        .fields()
        .filter(|field| is_chosen || matches!(field.shape, Shape::Path { .. } | Shape::Links { .. }))
    {
        match (field.handle, placed.settings().value(field)) {
            (_, Value::Path(points)) => {
                let stops = [Point::default()]
                    .into_iter()
                    .chain(points.iter().copied())
                    .chain(placed.loops().then(Point::default));
                pen.line(stops.map(|point| pen.at(centre + point)).collect(), 1.2, HANDLE.gamma_multiply(strength));
                for point in points.iter().filter(|_| is_chosen) {
                    pen.frame(RectF::from(bounds).moved((*point).into()), HANDLE.gamma_multiply(0.6));
                }
                pen.painter.extend(
                    points.iter().map(|point| egui::Shape::circle_filled(pen.at(centre + *point), 2.5, HANDLE)),
                );
            }
            (_, Value::Links(_)) => {
                for target in placed.entity.links().filter_map(|id| level.entities.get(id)) {
                    pen.arrow(
                        pen.at(centre),
                        pen.at(pack.place(target).bounds().centre()),
                        LINK.gamma_multiply(strength),
                    );
                }
            }
            (Handle::Span, _) => pen.line(
                [-1, 1]
                    .map(|side| pen.at(Point::new(centre.x + side * handles::distance(placed, field), bounds.bottom())))
                    .into(),
                2.0,
                HANDLE,
            ),
            (Handle::Radius, _) => pen.ring(
                pen.at(centre),
                handles::distance(placed, field) as f32 * pen.projection.scale,
                HANDLE.gamma_multiply(0.6),
            ),
            (Handle::None, Value::Text(text)) if !text.is_empty() => {
                pen.label(pen.at(Point::new(centre.x, bounds.top() - 4)), Align2::CENTER_BOTTOM, &text, SELECTION)
            }
            _ => {}
        }
    }
}

fn selected_cells(pen: Pen, selection: &Selection) {
    let cells = selection.cell_bounds().within(pen.view.cells());
    if cells.area() > MOST_OUTLINED {
        return pen.frame(selection.cell_bounds().pixels(), SELECTION);
    }
    let mut fill = egui::Mesh::default();
    let mut edges = egui::Mesh::default();
    for cell in cells.iter().filter(|cell| selection.has_cell(*cell)) {
        let is_end = |side: i32| !selection.has_cell(cell.offset(side, 0)) || !cells.contains(cell.offset(side, 0));
        if is_end(-1) {
            let length = (0..cells.right - cell.column)
                .take_while(|step| selection.has_cell(cell.offset(*step, 0)))
                .count() as i32;
            fill.add_colored_rect(
                pen.projection.rect(cell.rect().union(cell.offset(length - 1, 0).rect())),
                HANDLE.gamma_multiply(0.22),
            );
        }
        for (side, _) in cell.sides().into_iter().enumerate().filter(|(_, beside)| !selection.has_cell(*beside)) {
            let rect = pen.projection.rect(cell.rect());
            let edge = [
                rect.with_max_x(rect.left()),
                rect.with_min_x(rect.right()),
                rect.with_max_y(rect.top()),
                rect.with_min_y(rect.bottom()),
            ][side];
            fill.add_colored_rect(edge.expand(1.5), SHADOW);
            edges.add_colored_rect(edge.expand(0.6), SELECTION);
        }
    }
    pen.painter.extend([fill.into(), edges.into()]);
}
