//! Draws findings over the level: the route, unreachable cells, the solver's marks and the last run.

use super::pen::Pen;
use crate::analysis::Findings;
use crate::playtest::Trail;
use crate::renderer::Renderer;
use crate::theme::overlay::{DOUBT, FAULT, REACH, ROUTE, TRAIL};
use egui::{Align2, vec2};
use foothold_runtime::solver::{CellSet, Failure, MarkKind, Verdict};
use foothold_runtime::view::Painter;
use foothold_shared::{Cell, CellRect, LevelId, Severity};

const MOST_MARKS: usize = 300;

pub fn verdict(pen: Pen, findings: &Findings, level: LevelId) {
    let Some(checked) = &findings.checked else { return };
    let in_its_world = findings.survey.as_ref().and_then(|survey| survey.rooms.get(&level)).map(|room| &room.area);
    let (words, colour) = match &checked.verdict {
        Verdict::Unbeatable(_) => ("Gets no nearer", FAULT),
        Verdict::Unknown(_) => ("The search stopped here", DOUBT),
        Verdict::Beatable(_) | Verdict::NoGoal => {
            for stay in &findings.route {
                pen.track(stay, 1.5, ROUTE.gamma_multiply(if findings.is_current { 0.9 } else { 0.4 }));
            }
            return;
        }
    };
    if let Some(area) = in_its_world.or(findings.failure().map(|failure| &failure.area)) {
        shade(pen, area);
    }
    if let Some(failure) = findings.failure() {
        cut_off(pen, failure, words, colour);
    }
}

pub fn marks(pen: Pen, findings: &Findings) {
    for (cell, severity) in findings.of_the_game.iter().filter_map(|lock| Some((lock.at?, lock.severity))) {
        let colour = if severity == Severity::Error { FAULT } else { DOUBT };
        let at = pen.at(cell.rect().centre());
        pen.ring(at, (12.0 * pen.projection.scale).max(7.0), colour);
        pen.label(at + vec2(0.0, (14.0 * pen.projection.scale).max(9.0)), Align2::CENTER_TOP, "Soft-lock", colour);
    }
    for mark in findings.marks.iter().filter(|mark| pen.view.overlaps(mark.cells.pixels().into())).take(MOST_MARKS) {
        let rect = pen.projection.rect(mark.cells.pixels());
        let label = match mark.kind {
            MarkKind::OutOfReach => {
                pen.ring(rect.center(), rect.size().max_elem() * 0.6, DOUBT);
                pen.cross(rect.right_top(), DOUBT);
                continue;
            }
            MarkKind::Trap => "Trap",
            MarkKind::DeadCheckpoint => "No way on",
        };
        pen.painter.rect_filled(rect, 0.0, DOUBT.gamma_multiply(0.3));
        pen.frame(mark.cells.pixels(), DOUBT);
        pen.label(rect.center_top() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, label, DOUBT);
    }
}

pub fn trail(pen: Pen, renderer: &mut Renderer, trail: &Trail) {
    pen.track(&trail.points, 1.5, TRAIL);
    for death in &trail.deaths {
        pen.cross(pen.at(*death), FAULT);
    }
    let mut ghost = Painter::new(renderer.assets, pen.view, 0.0);
    ghost.ghosts(&trail.stage, &trail.moment);
    renderer.draw(pen.painter, &ghost.quads, pen.projection);
}

fn shade(pen: Pen, area: &CellSet) {
    let cells = pen.view.cells();
    let mut shade = egui::Mesh::default();
    // From afar, one cell stands for a block of them.
    let step = (cells.area() / 30_000).isqrt() as i32 + 1;
    let blocks = |from: i32, to: i32| from.max(0) / step..=to / step;
    for row in blocks(cells.top, cells.bottom) {
        let columns: Vec<_> = blocks(cells.left, cells.right)
            .filter(|column| area.contains(Cell::new(column * step, row * step)))
            .collect();
        for run in columns.chunk_by(|a, b| a + 1 == *b) {
            let area = CellRect::sized(run.len() as i32 * step, step).moved(run[0] * step, row * step);
            shade.add_colored_rect(pen.projection.rect(area.pixels()), REACH.gamma_multiply(0.3));
        }
    }
    pen.painter.add(shade);
}

fn cut_off(pen: Pen, failure: &Failure, words: &str, colour: egui::Color32) {
    if let Some(target) = failure.target {
        pen.ring(pen.at(target.rect().centre()), (22.0 * pen.projection.scale).max(9.0), colour);
    }
    if let Some(stopped) = failure.stopped.map(|cell| pen.at(cell.rect().centre())) {
        pen.cross(stopped, colour);
        pen.label(stopped - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, words, egui::Color32::WHITE);
    }
}
