//! Everywhere that each foe could ever be: it is a step to stomp on, and a target.

use super::{Chart, Flags};
use crate::sim::platformer::{Gait, Stage, Thing, ThingId, Tuning};
use crate::sim::{Area, Fx};
use foothold_shared::{Cell, CellRect, Terrain};
use rustc_hash::FxHashSet;

/// Decks are drawn for a foe up to this wide, and a wider one looks farther for them.
pub const ORDINARY_WIDTH: Fx = Fx::pixels(30);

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

impl Foe {
    /// The fastest that meeting a foe sends him upwards.
    pub fn launch(tuning: &Tuning, can_be_stomped: bool) -> Fx {
        tuning.knock_up.max(if can_be_stomped && tuning.can_stomp { tuning.stomp_bounce } else { Fx::ZERO })
    }
}

pub fn flying(stage: &Stage, areas: &[(ThingId, Area)]) -> Vec<Foe> {
    let foe = |own: &[(ThingId, Area)]| Foe {
        thing: own[0].0,
        areas: own.iter().map(|(_, area)| *area).collect(),
        may_fall_out: false,
        shot_range: Fx::ZERO,
        can_be_stomped: stage.tuning.can_stomp,
    };
    areas.chunk_by(|one, other| one.0 == other.0).map(foe).collect()
}

/// A foe never walks off an edge, so it falls only from where it starts, or where its floor can move or vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Motion {
    Walking,
    Falling,
}

/// What foes walk on.
pub struct Ground<'a> {
    stage: &'a Stage,
    has_slopes: bool,
    has_apron: bool,
    /// The highest that a thing could hold up a foe's feet.
    highest_deck: Option<Fx>,
}

impl<'a> Ground<'a> {
    pub fn new(stage: &'a Stage, highest_deck: Option<Fx>) -> Self {
        let has_apron = stage.plan.extent() != stage.level.cells();
        Self { stage, has_apron, has_slopes: stage.terrains().any(Terrain::is_slope), highest_deck }
    }

    /// The cells that its feet may be in, as runs along rows, and how many cells were looked at. `None` if that is over `most`.
    pub fn follow(&self, chart: &Chart, thing: &Thing, gait: Gait, most: u64) -> (Option<Vec<CellRect>>, u64) {
        let Some(feet) = gait.feet else { return (Some(Vec::new()), 0) };
        let stage = self.stage;
        let home = thing.home.feet().x;
        let half = thing.home.size().x / 2;
        let columns = |length: Fx| (length + Fx::TILE - Fx::HAIR).line().max(0);
        let span = columns(half);
        let toe = (half + gait.step - Fx::HAIR).line();
        let near = |cell: Cell, columns, rows| cell.rect().cells().grown(columns, rows).iter();
        let is_on_deck = |cell| {
            self.highest_deck.is_some()
                && near(cell, columns(half - ORDINARY_WIDTH / 2), 1).any(|near| chart.flags(near).contains(Flags::DECK))
        };
        // The chart's first and last rows stand for all of an apron's, which may have any floors and walls.
        let is_in_apron = |cell: Cell| self.has_apron && !stage.level.cells().contains(cell);
        // Near slopes and things, its feet may rise and sink as it goes.
        let is_loose = |cell| {
            is_on_deck(cell)
                || is_in_apron(cell)
                || self.has_slopes && near(cell, span + 1, 2).any(|near| stage.terrain(near).is_slope())
        };
        let is_floor =
            |cell| stage.terrain(cell).is_wall() || matches!(stage.terrain(cell), Terrain::OneWay | Terrain::Ladder);
        let is_free = |cell| is_in_apron(cell) || !stage.terrain(cell).is_lasting();
        let from_home = |cell: Cell| (home - Fx::TILE * (cell.column + 1)).max(Fx::TILE * cell.column - home);

        let cost = 8 * (span as u64 + 1);
        let mut found = vec![(chart.nearest(feet.standing_cell()), Motion::Falling)];
        let mut seen: FxHashSet<_> = found.iter().copied().collect();
        let mut next = 0;
        while let Some(&(cell, going)) = found.get(next) {
            next += 1;
            if next as u64 * cost > most {
                return (None, most);
            }
            let loose = is_loose(cell);
            let [left, right, up, down] = cell.sides();
            let walks_to = |to: Cell| {
                let has_floor_ahead = (0..=toe).any(|ahead| is_floor(to.offset(ahead * (to.column - cell.column), 1)));
                (from_home(to) <= gait.leash.max(from_home(cell)) || is_on_deck(cell))
                    && (loose || has_floor_ahead || is_loose(to))
            };
            let may_lose_its_floor = || near(down, span, 0).any(|below| stage.terrain(below) == Terrain::Breakable);
            let falls =
                loose || (going == Motion::Falling || may_lose_its_floor()) && stage.terrain(down) != Terrain::OneWay;
            // On a loose floor it may be carried off an edge, and then it falls.
            let onward = if loose { Motion::Falling } else { Motion::Walking };
            let moves = [
                (left, onward, walks_to(left)),
                (right, onward, walks_to(right)),
                (up, onward, loose),
                (down, Motion::Falling, falls),
            ];
            for (to, going, can) in moves {
                if can && chart.bounds.contains(to) && is_free(to) && seen.insert((to, going)) {
                    found.push((to, going));
                }
            }
        }
        let mut cells: Vec<_> = found.iter().map(|(cell, _)| *cell).collect();
        cells.sort_by_key(|cell| (cell.row, cell.column));
        cells.dedup();
        let runs = cells.chunk_by(|one, other| one.offset(1, 0) == *other);
        (Some(runs.map(|run| CellRect::spanning(run[0], run[run.len() - 1])).collect()), next as u64 * cost)
    }

    /// A foe whose feet stay in `runs`.
    pub fn foe(&self, chart: &Chart, thing: &Thing, gait: Gait, runs: &[CellRect]) -> Foe {
        let size = thing.home.size();
        let start = gait.feet.unwrap_or(thing.home.feet());
        let area = |run: &CellRect| {
            let mut feet = Area::from(run.pixels());
            // The chart's first and last rows stand for all that is above and below it.
            if run.top == chart.bounds.top {
                feet.top = feet
                    .top
                    .min(Fx::TILE * self.stage.plan.extent().top)
                    .min(start.y)
                    .min(self.highest_deck.unwrap_or_default());
            }
            if run.bottom == chart.bounds.bottom {
                feet.bottom = feet.bottom.max(start.y) + size.y + Fx::TILE;
            }
            Area { top: feet.top - size.y, ..feet.grown(size.x / 2, Fx::ZERO) }
        };
        let stuck = runs.is_empty().then_some(thing.home);
        let areas: Vec<_> = runs.iter().map(area).chain(stuck).collect();
        Foe {
            thing: thing.id,
            may_fall_out: gait.feet.is_some() && areas.iter().any(|area| area.bottom > self.stage.size.y),
            areas,
            shot_range: gait.shot_range,
            can_be_stomped: gait.can_be_stomped && self.stage.tuning.can_stomp,
        }
    }
}
