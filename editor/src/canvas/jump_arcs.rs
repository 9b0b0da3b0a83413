//! Real jumps from the floor under the pointer.

use super::pen::Pen;
use crate::theme::overlay::ARCS;
use egui::{Align2, vec2};
use foothold_runtime::sim::Stage;
use foothold_runtime::solver::arcs::{self, JumpArc};
use foothold_runtime::view::PointF;
use foothold_shared::{Design, Level, Pack, Point};
use std::sync::Arc;

/// The arcs from the last place asked about, and the stage that they were played on.
#[derive(Default)]
pub struct JumpArcs {
    stage: Option<(Design, Stage)>,
    from: Option<(Point, i32)>,
    arcs: Vec<JumpArc>,
}

impl JumpArcs {
    /// The arcs go to the left if `heading` is negative.
    pub fn draw(&mut self, pen: Pen, pack: &Pack, level: &Arc<Level>, hover: Point, heading: i32) {
        let design = Design::of(pack, level);
        if self.stage.as_ref().is_none_or(|(known, _)| *known != design) {
            *self = Self { stage: Some((design, Stage::new(pack, level))), ..Self::default() };
        }
        // Pointing at the ground's top cell means standing on it.
        let feet = hover.cell().offset(0, -i32::from(level.terrain_at(hover.cell()).is_wall())).feet();
        let from = (Point::new(hover.x, feet.y), if heading < 0 { -1 } else { 1 });
        if let Some((_, stage)) = self.stage.as_ref().filter(|_| self.from != Some(from)) {
            self.arcs = arcs::from(stage, from.0, from.1);
            self.from = Some(from);
        }
        let mut labelled: Vec<egui::Pos2> = Vec::new();
        for arc in &self.arcs {
            let path: Vec<PointF> = arc.path.iter().map(|feet| (*feet).into()).collect();
            let colour = ARCS[arc.jump as usize];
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
}
