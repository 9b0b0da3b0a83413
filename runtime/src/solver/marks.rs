//! Faults in a level that do not stop it being beaten. That something is out of reach comes from the generous model, and
//! that a trap can be entered comes from real play, so no mark is ever a guess.

use super::budget::OutOfBudget;
use super::generous::{Chart, Doors, Flags, Flood, Reach, ShutDoors};
use super::{Budget, CellSet, search};
use crate::game::play_out;
use crate::sim::platformer::{Goal, Shot, Stage, Thing};
use crate::sim::{Fx, Outcome, Replay, Vec2};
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
    pub(super) fn on(thing: &Thing, kind: MarkKind, message: String) -> Self {
        Self { kind, cells: thing.home.cells(), entity: Some(thing.entity), message }
    }

    pub fn to_problem(&self) -> Problem {
        let cell = Cell::new((self.cells.left + self.cells.right - 1) / 2, self.cells.bottom - 1);
        Problem { entity: self.entity, ..Problem::warning(&self.message).at(cell) }
    }
}

/// What has been found when the budget runs out still stands.
pub async fn find(
    stage: &Stage,
    chart: &Chart,
    reach: &Reach,
    route: Option<&Replay>,
    budget: &mut Budget<'_>,
) -> Vec<Mark> {
    let mut finder = Finder { stage, chart, reach, marks: Vec::new() };
    if stage.start().outcome() == Outcome::Playing {
        let _ = finder.out_of_reach(&mut budget.without_steps());
        let _ = finder.dead_checkpoints(budget);
        let _ = finder.traps(route, budget).await;
    }
    finder.marks
}

struct Finder<'a> {
    stage: &'a Stage,
    chart: &'a Chart,
    reach: &'a Reach,
    marks: Vec<Mark>,
}

impl Finder<'_> {
    fn out_of_reach(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Self { stage, chart, reach, .. } = *self;
        let items = chart.things.items.iter().map(|item| (*item, stage.thing(*item).home));
        let chests = chart.things.coins.iter().filter(|coins| coins.by_shot).map(|chest| (chest.thing, chest.area));
        for (thing, area) in items.chain(chests).map(|(thing, area)| (stage.thing(thing), area)) {
            budget.spend_cells(8)?;
            if !reach.touches(chart, area) {
                let message = format!("The {} is out of reach", thing.kind.label().to_lowercase());
                self.marks.push(Mark::on(thing, MarkKind::OutOfReach, message));
            }
        }
        Ok(())
    }

    fn dead_checkpoints(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Self { stage, chart, reach, .. } = *self;
        let can_exit =
            |reach: &Reach| chart.things.exits.iter().any(|exit| reach.touches(chart, stage.thing(exit.thing).home));
        if !stage.goal.portal || !can_exit(reach) {
            return Ok(());
        }
        for (checkpoint, to) in chart.things.checkpoints.iter().map(|(thing, to)| (stage.thing(*thing), to)) {
            if reach.touches(chart, checkpoint.home)
                && let Some(there) = stage.start_at(to.point())
                && !can_exit(&Reach::from(chart, stage, &there, Doors::AllOpen, budget)?)
            {
                let message = "The level cannot be won from this checkpoint".into();
                self.marks.push(Mark::on(checkpoint, MarkKind::DeadCheckpoint, message));
            }
        }
        Ok(())
    }

    /// The cells from which he might leave a place or win in it, short of dying. `None` if he might wherever he is.
    fn ways_out(&self, budget: &mut Budget) -> Result<Option<CellSet>, OutOfBudget> {
        let Self { stage, chart, .. } = *self;
        let Goal { portal, foes, fragments, coins, time_limit } = stage.goal;
        // Under a time limit, every trap kills in the end. A foe that falls out of the level may end it too.
        if time_limit.is_some() || !portal && foes.is_some() && chart.foes.iter().any(|foe| foe.may_fall_out) {
            return Ok(None);
        }
        let mut areas: Vec<_> = chart.things.ways_out().map(|thing| stage.thing(thing).home).collect();
        // Without a portal, the level ends wherever the last of its goal is done.
        if !portal && fragments.is_some() {
            areas.extend(chart.things.fragments.iter().map(|fragment| stage.thing(*fragment).home));
        }
        if !portal && coins > 0 {
            areas.extend(chart.things.coins.iter().map(|coins| coins.area));
            areas.extend(chart.foes.iter().flat_map(|foe| foe.drop_areas()));
        }
        let mut ways_out = CellSet::new(chart.bounds);
        for area in areas {
            chart.mark_touching(&mut ways_out, area, budget)?;
        }
        if let Some(range) = stage.tuning.longest_shot().filter(|_| !portal && foes.is_some()) {
            // Walls are ignored. A foe that he could stomp puts him in danger, which is a way out already.
            let (across, down) = (range + Shot::HOP, range + Shot::HOP + stage.tuning.body.y);
            for cells in
                chart.foes.iter().flat_map(|foe| &foe.areas).map(|area| chart.clip(area.grown(across, down).cells()))
            {
                ways_out.fill(cells);
                budget.spend_cells(cells.area() / 64)?;
            }
        }
        Ok(Some(ways_out))
    }

    async fn traps(&mut self, route: Option<&Replay>, play: &mut Budget<'_>) -> Result<(), OutOfBudget> {
        let Self { stage, chart, reach, .. } = *self;
        let budget = &mut play.without_steps();
        let Some(mut ways_out) = self.ways_out(budget)? else { return Ok(()) };
        let mut starts = vec![stage.start()];
        ways_out.insert(chart.nearest(starts[0].hero.feet.standing_cell()));
        if let Some(route) = route {
            play_out(stage, route, |state| {
                ways_out.insert(state.hero.feet.standing_cell());
                starts.extend(state.tick().is_multiple_of(BRANCH_EVERY).then(|| state.clone()));
            });
        }
        let mut flood = Flood::new(chart);
        // Most levels have no floor at all without a way out, and that is much quicker to see than where he can really get.
        if reach.cells().len() <= MOST_SURVEYED {
            let mut surveyed = ways_out.clone();
            let mut all_escape = true;
            for floor in reach.cells().filter(|cell| chart.is_foothold(*cell)) {
                all_escape = all_escape && escapes(chart, &mut flood, &mut surveyed, floor.feet().into(), budget)?;
            }
            if all_escape {
                return Ok(());
            }
        }
        let mut stood: BTreeMap<Cell, Vec2> = BTreeMap::new();
        search::wander(stage, chart, starts, play, |state| {
            if state.hero.is_grounded() && state.hero.is_alive() {
                stood.insert(state.hero.feet.standing_cell(), state.hero.feet);
            }
        })
        .await;
        let mut trapped = CellSet::new(chart.bounds);
        for (cell, feet) in stood {
            let is_known = trapped.contains(chart.nearest(cell));
            if is_known || !chart.is_foothold(cell) || escapes(chart, &mut flood, &mut ways_out, feet, budget)? {
                continue;
            }
            trapped.extend(flood.cells_from(0));
            // The mark covers only the floor that he stood on, as a box round all of the trap could take in other floors.
            let is_floor = |cell: &Cell| chart.is_foothold(*cell) && flood.has(chart.number_of(*cell));
            let end = |side: i32| (0..).map(|step| cell.offset(step * side, 0)).take_while(is_floor).last();
            self.marks.push(Mark {
                kind: MarkKind::Trap,
                cells: CellRect::spanning(end(-1).unwrap_or(cell), end(1).unwrap_or(cell)),
                entity: None,
                message: "A trap: the player can get in, but can neither leave nor die".into(),
            });
        }
        Ok(())
    }
}

/// Whether he might get from `feet` to one of `ways_out`, which it then joins, or to his death. If not, `flood` holds the trap.
fn escapes(
    chart: &Chart,
    flood: &mut Flood,
    ways_out: &mut CellSet,
    feet: Vec2,
    budget: &mut Budget,
) -> Result<bool, OutOfBudget> {
    let escapes = ways_out.contains(feet.standing_cell()) || {
        flood.clear(chart);
        flood.start(chart, feet, Fx::ZERO);
        let is_way_out = |cell| ways_out.contains(cell) || chart.flags(cell).contains(Flags::DANGER);
        flood.spread(chart, &ShutDoors::default(), budget, is_way_out)?
    };
    if escapes {
        ways_out.insert(feet.standing_cell());
    }
    Ok(escapes)
}
