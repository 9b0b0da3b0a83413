//! Faults in a level that do not stop it being beaten. That something is out of reach comes from the generous model, and
//! that a trap can be entered comes from real play, so no mark is ever a guess.

use super::generous::{Chart, Doors, Flags, Flood, Reach, ShutDoors};
use super::{Budget, CellSet, search};
use crate::sim::platformer::{Role, Stage, Thing};
use crate::sim::{Replay, Vec2};
use foothold_shared::{Cell, CellRect, EntityId, Problem};
use std::collections::BTreeMap;

/// The route is branched from this often, in ticks.
const BRANCH_EVERY: u32 = 30;
/// Where more cells than this are in reach, trying every floor would take longer than wandering.
const MOST_SURVEYED: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    OutOfReach,
    /// A checkpoint from which no portal can be reached.
    DeadCheckpoint,
    /// A place that he can enter, but neither leave nor die in.
    Trap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub kind: MarkKind,
    pub cells: CellRect,
    pub entity: Option<EntityId>,
    pub message: String,
}

impl Mark {
    fn on(thing: &Thing, kind: MarkKind, message: String) -> Self {
        Self { kind, cells: thing.home.cells(), entity: Some(thing.entity), message }
    }

    pub fn to_problem(&self) -> Problem {
        let cell = Cell::new((self.cells.left + self.cells.right - 1) / 2, self.cells.bottom - 1);
        Problem { entity: self.entity, ..Problem::warning(&self.message).at(cell) }
    }
}

pub fn find(stage: &Stage, chart: &Chart, reach: &Reach, route: Option<&Replay>, budget: &mut Budget) -> Vec<Mark> {
    let mut marks = Vec::new();
    if stage.start().outcome() != crate::sim::Outcome::Playing {
        return marks;
    }
    let exits =
        || chart.roles.iter().filter(|(_, role)| *role == Role::Exit).map(|(thing, _)| stage.thing(*thing).home);
    let can_exit = |reach: &Reach| exits().any(|exit| reach.touches(chart, exit));
    for (thing, role) in chart.roles.iter().map(|(thing, role)| (stage.thing(*thing), role)) {
        let is_cut_off = match *role {
            Role::Item => !reach.touches(chart, thing.home),
            Role::Coins { area, by_shot: true, .. } => !reach.touches(chart, area),
            _ => false,
        };
        if is_cut_off {
            marks.push(Mark::on(
                thing,
                MarkKind::OutOfReach,
                format!("The {} is out of reach", thing.kind.label().to_lowercase()),
            ));
        }
        if let Role::Sends { to, at_once: false } = *role
            && (stage.goal.portal && can_exit(reach) && reach.touches(chart, thing.home))
            && budget.spend(reach.cells(chart).len() as u64 / 8)
            && stage
                .start_at(to.point())
                .is_some_and(|there| !can_exit(&Reach::from(chart, stage, &there, Doors::AllOpen)))
        {
            marks.push(Mark::on(
                thing,
                MarkKind::DeadCheckpoint,
                "The level cannot be won from this checkpoint".into(),
            ));
        }
    }
    // Under a time limit, every trap kills in the end.
    if stage.goal.time_limit.is_none() {
        traps(stage, chart, reach, route, budget, &mut marks);
    }
    marks
}

/// Whether he might get from `feet` to one of `ways_out`, which it then joins, or to his death. If not, `flood` holds the trap.
fn escapes(chart: &Chart, flood: &mut Flood, ways_out: &mut CellSet, feet: Vec2) -> bool {
    let escapes = ways_out.contains(feet.standing_cell()) || {
        flood.clear();
        flood.start(chart, feet);
        flood.spread(chart, &ShutDoors::default(), |cell| {
            ways_out.contains(cell) || chart.flags(cell).contains(Flags::DANGER)
        })
    };
    if escapes {
        ways_out.insert(feet.standing_cell());
    }
    escapes
}

fn traps(
    stage: &Stage,
    chart: &Chart,
    reach: &Reach,
    route: Option<&Replay>,
    budget: &mut Budget,
    marks: &mut Vec<Mark>,
) {
    let mut ways_out = CellSet::new(chart.bounds);
    for (thing, _) in
        chart.roles.iter().filter(|(_, role)| matches!(role, Role::Exit | Role::Sends { at_once: true, .. }))
    {
        ways_out.extend(chart.cells_touching(stage.thing(*thing).home));
    }
    let mut starts = vec![stage.start()];
    ways_out.insert(chart.nearest(starts[0].hero.feet.standing_cell()));
    if let Some(route) = route {
        route.run(stage, |state| {
            ways_out.insert(state.hero.feet.standing_cell());
            starts.extend(state.tick().is_multiple_of(BRANCH_EVERY).then(|| state.clone()));
        });
    }
    let (mut flood, mut trapped) = (Flood::new(chart), CellSet::new(chart.bounds));
    // Most levels have no floor at all without a way out, and that is much quicker to see than where he can really get.
    let cells = reach.cells(chart);
    let floors: Vec<_> = cells
        .take(if reach.cells(chart).len() <= MOST_SURVEYED { usize::MAX } else { 0 })
        .filter(|cell| chart.lift(chart.number_of(*cell), false) > 0)
        .collect();
    let mut surveyed = ways_out.clone();
    if !floors.is_empty() && floors.iter().all(|cell| escapes(chart, &mut flood, &mut surveyed, cell.feet().into())) {
        return;
    }
    let mut stood: BTreeMap<Cell, Vec2> = BTreeMap::new();
    search::wander(stage, chart, starts, budget, |state| {
        if state.hero.is_grounded() && state.hero.is_alive() {
            stood.insert(state.hero.feet.standing_cell(), state.hero.feet);
        }
    });
    for (cell, feet) in stood {
        if trapped.contains(cell) || escapes(chart, &mut flood, &mut ways_out, feet) {
            continue;
        }
        trapped.extend(flood.cells(chart));
        let floors = flood.cells(chart).filter(|cell| chart.lift(chart.number_of(*cell), false) > 0);
        let cells = floors.fold(cell.rect(), |all, cell| all.union(cell.rect())).cells();
        marks.push(Mark {
            kind: MarkKind::Trap,
            cells,
            entity: None,
            message: "A trap: the player can get in, but can neither leave nor die".into(),
        });
    }
}
