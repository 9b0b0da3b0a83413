//! Moving and resizing levels on the world map. Nothing is edited until the pointer lets go.

use super::layout::Layout;
use super::view::MapView;
use crate::document::Document;
use egui::{CursorIcon, Pos2, Vec2};
use foothold_shared::CellRect;
use foothold_shared::atlas::Edge;

/// Points within which an edge can be grabbed, and within which it snaps to another.
const GRAB: f32 = 5.0;
const SNAP: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub enum Drag {
    Pan,
    /// With where it was grabbed, in cells from its corner.
    Move(usize, Vec2),
    Resize(usize, Edge),
}

/// The edge of the level at `area` that `at` is on.
pub fn edge_at(view: MapView, area: CellRect, at: Pos2) -> Option<Edge> {
    let rect = view.rect(area);
    let distances = [at.x - rect.left(), at.x - rect.right(), at.y - rect.top(), at.y - rect.bottom()];
    let can_be_grabbed = rect.expand(GRAB).contains(at) && rect.size().min_elem() > GRAB * 5.0;
    Edge::ALL
        .into_iter()
        .zip(distances)
        .find(|(_, distance)| can_be_grabbed && distance.abs() <= GRAB)
        .map(|(edge, _)| edge)
}

pub fn cursor_for(edge: Edge) -> CursorIcon {
    if edge.is_side() { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical }
}

impl Drag {
    /// What a press at `at` takes hold of.
    pub fn at(view: MapView, layout: &Layout, current: Option<usize>, at: Pos2) -> Self {
        let resize = current.and_then(|index| Some(Self::Resize(index, edge_at(view, layout.area(index)?, at)?)));
        let carry = || {
            let index = layout.at(view.cell_at(at), current)?;
            let area = layout.area(index)?;
            Some(Self::Move(index, view.to_map(at) - egui::vec2(area.left as f32, area.top as f32)))
        };
        resize.or_else(carry).unwrap_or(Self::Pan)
    }

    /// The level that is dragged, and where it would come to rest with the pointer at `at`.
    pub fn ghost(self, view: MapView, layout: &Layout, at: Pos2, snaps: bool) -> Option<(usize, CellRect)> {
        let reach = if snaps { (SNAP / view.zoom).ceil().min(1e6) as i32 } else { 0 };
        let half_a_cell = Vec2::splat(view.zoom / 2.0);
        match self {
            Self::Pan => None,
            Self::Move(index, grip) => {
                let area = layout.area(index)?;
                let corner = view.cell_at(at - grip * view.zoom + half_a_cell);
                Some((
                    index,
                    layout.snapped(index, area.moved(corner.column - area.left, corner.row - area.top), reach),
                ))
            }
            Self::Resize(index, edge) => {
                let cell = view.cell_at(at + half_a_cell);
                let line = if edge.is_side() { cell.column } else { cell.row };
                Some((index, layout.stretched(index, layout.area(index)?, edge, line, reach)))
            }
        }
    }

    pub fn finish(
        self,
        document: &mut Document,
        layout: &Layout,
        (index, to): (usize, CellRect),
    ) -> Result<(), String> {
        let Some(from) = layout.area(index).filter(|from| *from != to) else { return Ok(()) };
        if matches!(self, Self::Resize(..)) {
            return document.reshape(from, to);
        }
        // A level that it is put against comes onto the map with it.
        let touches = |other: &CellRect| other.grown(1, 0).within(to).area() + other.grown(0, 1).within(to).area() > 0;
        for (other, area) in layout.iter().filter(|(other, area)| *other == index || touches(area)) {
            let slot = document.pack().levels[other].clone();
            if other == index || slot.level().is_some_and(|level| level.place.is_none()) {
                document.place_level(&slot.stem, Some(if other == index { to } else { area }.corner()));
            }
        }
        Ok(())
    }
}
