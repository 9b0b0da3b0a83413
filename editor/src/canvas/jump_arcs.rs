//! Real jumps from the floor under the pointer.

use super::pen::Pen;
use crate::document::Document;
use crate::theme::overlay::ARCS;
use egui::{Align2, vec2};
use foothold_runtime::sim::Whereabouts;
use foothold_runtime::solver::arcs::{self, JumpArc};
use foothold_runtime::view::PointF;
use foothold_shared::Point;
use foothold_shared::rules::abilities::AbilitySet;
use std::sync::Arc;

/// The arcs from the last place asked about, and the world that they were played in.
#[derive(Default)]
pub struct JumpArcs {
    rooms: Option<arcs::Rooms>,
    from: Option<(Whereabouts, Point, i32)>,
    arcs: Vec<JumpArc>,
}

impl JumpArcs {
    /// The arcs go to the left if `heading` is negative.
    pub fn draw(&mut self, pen: Pen, document: &Document, abilities: AbilitySet, hover: Point, heading: i32) {
        let Some((world, room)) = document.index().and_then(|index| document.story().atlas.at(index)) else { return };
        if !document.pack().genre.declaration().has_routes {
            return;
        }
        if self.rooms.as_ref().is_none_or(|rooms| !Arc::ptr_eq(rooms.world(), world)) {
            *self = Self { rooms: Some(arcs::Rooms::new(document.pack(), world.clone())), ..Self::default() };
        }
        // Pointing at the ground's top cell means standing on it.
        let feet = hover.cell().offset(0, -i32::from(room.level.terrain_at(hover.cell()).is_wall())).feet();
        let from = (
            Whereabouts { room: room.level.id, abilities },
            Point::new(hover.x, feet.y),
            if heading < 0 { -1 } else { 1 },
        );
        if let Some(rooms) = self.rooms.as_ref().filter(|_| self.from != Some(from)) {
            self.arcs = arcs::from(rooms, from.0, from.1, from.2);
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
