//! What the world map says of the levels: their names, the ways between them, and what the solver has found.

use super::layout::Layout;
use super::view::MapView;
use crate::analysis::{Analysis, Findings, Reach};
use crate::canvas::pen::Pen;
use crate::renderer::Renderer;
use crate::theme::overlay::{DOUBT, FAULT, LINK, REACH, ROUNDS, ROUTE, SELECTION, SHADOW};
use egui::{Align2, Color32, Mesh, Rect, Stroke, StrokeKind, vec2};
use foothold_runtime::game::Story;
use foothold_shared::atlas::Room;
use foothold_shared::kinds::{ability, portal};
use foothold_shared::{CellRect, Entity, Kind, Severity};

/// A level narrower than this, in points, shows no name.
const NAMED_FROM: f32 = 32.0;

/// What the levels are coloured by.
#[derive(Clone, Copy)]
pub enum Shading<'a> {
    None,
    /// The round of abilities that opens each.
    Order,
    Reach(&'a Reach),
}

#[derive(Clone, Copy)]
pub struct Notes<'a> {
    pub pen: Pen<'a>,
    pub view: MapView,
    pub layout: &'a Layout,
    pub story: &'a Story,
    pub analysis: &'a Analysis,
}

impl<'a> Notes<'a> {
    fn rooms(self) -> impl Iterator<Item = (&'a Room, CellRect)> {
        self.layout.iter().filter_map(move |(index, area)| Some((self.story.atlas.at(index)?.1, area)))
    }

    fn rooms_in_view(self) -> impl Iterator<Item = (&'a Room, CellRect)> {
        self.rooms().filter(move |(_, area)| self.view.rect(*area).intersects(self.view.area))
    }

    fn findings(self, room: &Room) -> Option<&'a Findings> {
        self.analysis.of(&self.story.pack.levels[room.index].stem)
    }

    fn each(room: &'a Room, kind: Kind) -> impl Iterator<Item = &'a Entity> {
        room.level.entities.of_kind(kind).take(room.contents.count(kind).min(64) as usize)
    }

    fn spot(self, area: CellRect, entity: &Entity) -> egui::Pos2 {
        self.view.spot(area, self.story.pack.place(entity).bounds().centre())
    }

    /// Shading, outlines and openings, all in one mesh, as there are thousands.
    pub fn shade(self, shading: Shading) {
        let mut mesh = Mesh::default();
        for (room, area) in self.rooms_in_view() {
            let rect = self.view.rect(area);
            let within = |cells: CellRect| self.view.rect(cells.moved(area.left, area.top).within(area));
            let survey = self.findings(room).and_then(|findings| findings.survey.as_ref());
            match shading {
                Shading::Order if let Some(survey) = survey.filter(|survey| survey.rounds.len() > 1) => {
                    if let Some(own) = survey.rooms.get(&room.level.id) {
                        let colour = |round: usize| ROUNDS[round % ROUNDS.len()];
                        mesh.add_colored_rect(rect, colour(own.round).gamma_multiply(0.45));
                        for (floor, round) in &own.later_floors {
                            mesh.add_colored_rect(within(CellRect { top: floor.top - 1, ..*floor }), colour(*round));
                        }
                    }
                }
                Shading::Reach(reach) => {
                    mesh.add_colored_rect(rect, SHADOW.gamma_multiply(0.7));
                    match reach.rooms.get(&room.level.id) {
                        Some(_) if self.view.zoom < 1.5 => mesh.add_colored_rect(rect, REACH.gamma_multiply(0.5)),
                        runs => {
                            for run in runs.into_iter().flatten() {
                                mesh.add_colored_rect(within(*run), REACH.gamma_multiply(0.6));
                            }
                        }
                    }
                }
                Shading::None | Shading::Order => {}
            }
            for side in [
                rect.with_max_x(rect.left() + 1.0),
                rect.with_max_y(rect.top() + 1.0),
                rect.with_min_x(rect.right() - 1.0),
                rect.with_min_y(rect.bottom() - 1.0),
            ] {
                mesh.add_colored_rect(side, SHADOW);
            }
            let thick = |cells: Rect| Rect::from_center_size(cells.center(), cells.size().max(vec2(3.0, 3.0)));
            for (_, border) in room.joins() {
                for lines in &border.openings {
                    mesh.add_colored_rect(
                        thick(within(border.edge.cells(room.level.cells(), lines.clone()))),
                        REACH.gamma_multiply(0.7),
                    );
                }
            }
            for (_, cells) in room.blind_openings() {
                mesh.add_colored_rect(thick(within(cells)), FAULT);
            }
        }
        self.pen.painter.add(mesh);
    }

    pub fn arrows(self) {
        let area_of = |id| self.layout.area(self.story.atlas.index_of(id)?);
        let shows = |from, to| Rect::from_two_pos(from, to).intersects(self.view.area);
        for (room, area) in self.rooms() {
            for (passage, twin) in &room.twins {
                let other =
                    self.story.atlas.find(twin.level).and_then(|(_, other)| other.level.entities.get(twin.entity));
                if let Some(((own, other), there)) =
                    room.level.entities.get(*passage).zip(other).zip(area_of(twin.level))
                    && shows(self.spot(area, own), self.spot(there, other))
                {
                    self.pen.arrow(self.spot(area, own), self.spot(there, other), LINK);
                }
            }
            for own in Self::each(room, Kind::Portal) {
                let from = self.spot(area, own);
                let Some(next) = self.story.after(room.level.id, self.story.pack.place(own).get(&portal::LEADS_TO))
                else {
                    // Below the portal, as names are at the top of their levels.
                    self.pen.label(from + vec2(0.0, 8.0), Align2::CENTER_TOP, "The end", ROUTE);
                    continue;
                };
                let start = next.entities.of_kind(Kind::Start).next();
                let to = area_of(next.id)
                    .map(|there| start.map_or(self.view.rect(there).center(), |start| self.spot(there, start)));
                if let Some(to) = to.filter(|to| shows(from, *to)) {
                    self.pen.arrow(from, to, ROUTE);
                }
            }
        }
    }

    /// Names, abilities, and what is wrong.
    pub fn labels(self, renderer: &mut Renderer) {
        let pen = self.pen;
        for (room, area) in self.rooms_in_view() {
            let rect = self.view.rect(area);
            let findings = self.findings(room);
            let is_unreached = self.analysis.game.as_ref().is_some_and(|game| game.unreached.contains(&room.level.id));
            let fault = room.overlaps.map(|_| "Overlaps").or(is_unreached.then_some("Never entered"));
            if let Some(fault) = fault {
                let colour = if room.overlaps.is_some() { FAULT } else { DOUBT };
                pen.painter.rect(rect, 0.0, SHADOW.gamma_multiply(0.6), Stroke::new(1.5, colour), StrokeKind::Inside);
                if rect.width() >= NAMED_FROM * 3.0 && rect.height() >= NAMED_FROM * 1.5 {
                    pen.label(rect.center(), Align2::CENTER_CENTER, fault, colour);
                }
            }
            if rect.width() >= NAMED_FROM {
                let corner = rect.min.max(self.view.area.min) + vec2(2.0, 2.0);
                pen.label_within(corner, rect.right() - corner.x - 2.0, &room.level.name, SELECTION);
            }
            for own in Self::each(room, Kind::Ability) {
                let name = format!("ability/{}", self.story.pack.place(own).get(&ability::GIVES).name());
                renderer.textures.icon(pen.painter, renderer.assets, &name, self.spot(area, own), 1.0, Color32::WHITE);
            }
            for mark in findings.iter().flat_map(|findings| &findings.marks).take(64) {
                let kind = mark.entity.and_then(|id| room.level.entities.get(id)).map(|entity| entity.kind);
                if matches!(kind, Some(Kind::Portal | Kind::Passage | Kind::Ability)) {
                    pen.cross(self.view.spot(area, mark.cells.pixels().centre()), DOUBT);
                }
            }
            let locks = findings
                .iter()
                .flat_map(|findings| &findings.of_the_game)
                .filter_map(|lock| Some((lock.at?, lock.severity)));
            let failure = findings.and_then(Findings::failure).and_then(|failure| failure.target.or(failure.stopped));
            for (cell, severity) in locks.chain(failure.map(|cell| (cell, Severity::Error))) {
                pen.ring(
                    self.view.spot(area, cell.rect().centre()),
                    8.0,
                    if severity == Severity::Error { FAULT } else { DOUBT },
                );
            }
        }
    }
}
