//! What play has to say about the level, drawn on it: the route, what is cut off, marks, the last run and jump arcs.

use super::Pen;
use crate::app::Editor;
use crate::commands::Command;
use crate::theme::overlay::{ARCS, DOUBT, FAULT, REACH, ROUTE, TRAIL};
use egui::{Align2, vec2};
use foothold_runtime::sim::{Simulation, Stage};
use foothold_runtime::solver::arcs::{self, JumpArc};
use foothold_runtime::solver::{Failure, MarkKind, Verdict};
use foothold_runtime::view::{Painter, PointF};
use foothold_shared::{Cell, CellRect, Level, Point, Stem};
use std::sync::Arc;

const MOST_MARKS: usize = 300;

/// The arcs from the last place asked about, and the stage that they were played on.
#[derive(Default)]
pub struct Arcs {
    stage: Option<(u64, Stage)>,
    from: Option<(Point, i32)>,
    arcs: Vec<JumpArc>,
}

pub fn draw(pen: Pen, editor: &mut Editor, stem: &Stem, level: &Arc<Level>) {
    if let Some(findings) = editor.analysis.of(stem) {
        match findings
            .checked
            .as_ref()
            .map(|checked| &checked.verdict)
            .filter(|_| editor.preferences.is_on(Command::ShowRoute))
        {
            Some(Verdict::Unbeatable(failure)) => cut_off(pen, failure, "Gets no nearer", FAULT),
            Some(Verdict::Unknown(failure)) => cut_off(pen, failure, "The search stopped here", DOUBT),
            Some(Verdict::Beatable(_)) => {
                pen.track(&findings.route, 1.5, ROUTE.gamma_multiply(if findings.is_current { 0.9 } else { 0.4 }))
            }
            Some(Verdict::NoGoal) | None => {}
        }
        for mark in findings.marks.iter().filter(|mark| pen.view.overlaps(mark.cells.pixels().into())).take(MOST_MARKS)
        {
            let rect = pen.projection.rect(mark.cells.pixels());
            if mark.kind == MarkKind::OutOfReach {
                pen.ring(rect.center(), rect.size().max_elem() * 0.6, DOUBT);
                pen.cross(rect.right_top(), DOUBT);
            } else {
                pen.painter.rect_filled(rect, 0.0, DOUBT.gamma_multiply(0.3));
                pen.frame(mark.cells.pixels(), DOUBT);
                pen.label(
                    rect.center_top() - vec2(0.0, 3.0),
                    Align2::CENTER_BOTTOM,
                    if mark.kind == MarkKind::Trap { "Trap" } else { "No way on" },
                    DOUBT,
                );
            }
        }
    }
    if let Some(trail) =
        editor.trail.as_ref().filter(|trail| trail.stem == *stem && editor.preferences.is_on(Command::ShowTrail))
    {
        pen.track(&trail.points, 1.5, TRAIL);
        trail.deaths.iter().for_each(|death| pen.cross(pen.at(*death), FAULT));
        let mut ghost = Painter::new(&editor.assets, pen.view, 0.0);
        ghost.ghosts(&trail.stage, &trail.moment);
        editor.frontend.textures.draw(pen.painter, &editor.assets, &ghost.quads, pen.projection);
    }
    if let Some(hover) =
        editor.canvas.hover.filter(|_| editor.preferences.is_on(Command::ShowArcs) && !editor.bench.is_busy())
    {
        jump_arcs(pen, editor, level, hover);
    }
}

fn cut_off(pen: Pen, failure: &Failure, words: &str, colour: egui::Color32) {
    let (cells, mut shade) = (pen.view.cells(), egui::Mesh::default());
    // From afar, one cell stands for a block of them.
    let step = (cells.area() / 30_000).isqrt() as i32 + 1;
    let blocks = |from: i32, to: i32| from.max(0) / step..=to / step;
    for row in blocks(cells.top, cells.bottom) {
        let columns: Vec<_> = blocks(cells.left, cells.right)
            .filter(|column| failure.area.contains(Cell::new(column * step, row * step)))
            .collect();
        for run in columns.chunk_by(|a, b| a + 1 == *b) {
            let area = CellRect::sized(run.len() as i32 * step, step).moved(run[0] * step, row * step);
            shade.add_colored_rect(pen.projection.rect(area.pixels()), REACH.gamma_multiply(0.3));
        }
    }
    pen.painter.add(shade);
    if let Some(target) = failure.target {
        pen.ring(pen.at(target.rect().centre()), (22.0 * pen.projection.scale).max(9.0), colour);
    }
    if let Some(stopped) = failure.stopped.map(|cell| pen.at(cell.rect().centre())) {
        pen.cross(stopped, colour);
        pen.label(stopped - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, words, egui::Color32::WHITE);
    }
}

fn jump_arcs(pen: Pen, editor: &mut Editor, level: &Arc<Level>, hover: Point) {
    let (document, cache) = (&editor.bench.document, &mut editor.canvas.arcs);
    if cache
        .stage
        .as_ref()
        .is_none_or(|(revision, stage)| *revision != document.revision() || !Arc::ptr_eq(stage.level(), level))
    {
        *cache = Arcs { stage: Some((document.revision(), Stage::new(document.pack(), level))), ..Arcs::default() };
    }
    // Pointing at the ground's top cell means standing on it.
    let feet = hover.cell().offset(0, -i32::from(level.terrain_at(hover.cell()).is_wall())).feet();
    let from = (Point::new(hover.x, feet.y), if editor.canvas.heading < 0 { -1 } else { 1 });
    if let Some((_, stage)) = cache.stage.as_ref().filter(|_| cache.from != Some(from)) {
        (cache.arcs, cache.from) = (arcs::from(stage, from.0, from.1), Some(from));
    }
    let mut labelled: Vec<egui::Pos2> = Vec::new();
    for arc in &cache.arcs {
        let (path, colour): (Vec<PointF>, _) =
            (arc.path.iter().map(|feet| (*feet).into()).collect(), ARCS[arc.jump as usize]);
        pen.track(&path, 1.5, colour);
        if let Some(end) = path.last().map(|end| pen.at(*end)) {
            if arc.lands {
                pen.ring(end, 4.0, colour)
            } else {
                pen.cross(end, colour)
            }
            let crowd = labelled.iter().filter(|other| other.distance(end) < 48.0).count();
            pen.label(end + vec2(0.0, 8.0 + 17.0 * crowd as f32), Align2::CENTER_TOP, arc.jump.label(), colour);
            labelled.push(end);
        }
    }
}
