//! Everywhere that each foe could ever be: it is a step to stomp on, and a target.

use super::{Chart, Flags};
use crate::sim::platformer::{Role, Stage, ThingId};
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::{Cell, Terrain};
use rustc_hash::FxHashSet;

/// A foe up to this wide has its feet at most one cell from what it stands on.
pub const WIDEST: Fx = Fx::pixels(30);

#[derive(Debug)]
pub struct Foe {
    pub thing: ThingId,
    /// Its box is always inside one of these.
    pub areas: Vec<Area>,
    /// It might defeat itself by falling out of the level.
    pub may_fall_out: bool,
    pub shot_range: Fx,
    /// Under the level's rules.
    pub can_be_stomped: bool,
}

pub fn survey(chart: &Chart, stage: &Stage) -> Vec<Foe> {
    let mut foes: Vec<Foe> = Vec::new();
    for (thing, role) in &chart.roles {
        let home = stage.thing(*thing).home;
        match (role, foes.last_mut().filter(|foe| foe.thing == *thing)) {
            (Role::Foe(area), Some(foe)) => foe.areas.push(*area),
            (Role::Foe(area), None) => foes.push(Foe {
                thing: *thing,
                areas: vec![*area],
                may_fall_out: false,
                shot_range: Fx::ZERO,
                can_be_stomped: stage.tuning.can_stomp,
            }),
            (&Role::GroundFoe { feet, leash, shot_range, can_be_stomped }, _) => {
                let areas = feet.map_or_else(|| vec![home], |feet| range_of(chart, stage, home, feet, leash));
                let may_fall_out = feet.is_some() && areas.iter().any(|area| area.bottom > stage.size.y);
                foes.push(Foe {
                    thing: *thing,
                    areas,
                    may_fall_out,
                    shot_range,
                    can_be_stomped: can_be_stomped && stage.tuning.can_stomp,
                });
            }
            _ => {}
        }
    }
    foes
}

fn range_of(chart: &Chart, stage: &Stage, home: Area, feet: Vec2, leash: Fx) -> Vec<Area> {
    let size = home.size();
    if size.x > WIDEST || !chart.bounds.contains(feet.standing_cell()) {
        let everywhere = Area::from(chart.bounds.pixels()).grown(size.x, size.y).union(home);
        let on_leash = Area::standing(feet, size).union(home.grown(leash, Fx::ZERO));
        return vec![if chart.has_transport {
            everywhere
        } else {
            Area { left: on_leash.left, right: on_leash.right, ..everywhere }
        }];
    }
    let lasts = |cell| stage.terrain(cell).is_lasting();
    let is_floor =
        |cell| stage.terrain(cell).is_wall() || matches!(stage.terrain(cell), Terrain::OneWay | Terrain::Ladder);
    let is_deck = |cell| chart.flags(cell).contains(Flags::DECK);
    // Near slopes and things, its feet may rise and sink as it goes.
    let is_loose =
        |cell: Cell| is_deck(cell) || cell.rect().cells().grown(2, 2).iter().any(|near| stage.terrain(near).is_slope());
    let from_home =
        |cell: Cell| (home.feet().x - Fx::TILE * (cell.column + 1)).max(Fx::TILE * cell.column - home.feet().x);

    let mut cells = vec![feet.standing_cell()];
    let mut seen: FxHashSet<_> = cells.iter().copied().collect();
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        next += 1;
        let loose = is_loose(cell);
        let [left, right, up, down] = cell.sides();
        let walks_to = |to: Cell| {
            let has_footing = loose || is_loose(to) || is_floor(to.offset(0, 1));
            has_footing && (is_deck(cell) || from_home(to) <= leash.max(from_home(cell)))
        };
        let moves = [
            (left, walks_to(left)),
            (right, walks_to(right)),
            (up, loose),
            (down, loose || stage.terrain(down) != Terrain::OneWay),
        ];
        cells.extend(
            moves
                .into_iter()
                .filter(|(to, can)| *can && chart.bounds.contains(*to) && !lasts(*to) && seen.insert(*to))
                .map(|(to, _)| to),
        );
    }
    cells.sort_by_key(|cell| (cell.row, cell.column));
    let runs = cells
        .chunk_by(|a, b| a.offset(1, 0) == *b)
        .filter_map(|run| Some(Area::from(run.first()?.rect().union(run.last()?.rect()))));
    // A foe in the row that stands for the sky could be at any height that a mover reaches.
    let sky = |run: Area| {
        if run.top < Fx::ZERO && chart.has_transport {
            Fx::pixels(-foothold_shared::limits::COORDINATE * 2)
        } else {
            run.top
        }
    };
    runs.map(|run| Area { top: sky(run) - size.y, ..run.grown(size.x / 2, Fx::ZERO) }).collect()
}
