//! How much of the goal might be done from within a reach.

use super::foes::Foe;
use super::inventory::Coins;
use super::{CellSet, Chart, Reach};
use crate::sim::platformer::{Drop, Shot, Stage, ThingId};
use crate::sim::{Area, Fx};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::{Cell, CellRect};

#[derive(Debug)]
pub struct Prospects {
    /// For each of the chart's foes, whether he might shoot or stomp it.
    pub hits: Vec<bool>,
    pub most_coins: u64,
    /// A source of coins that he cannot reach.
    pub missed_coins: Option<Coins>,
}

impl Prospects {
    pub fn of(chart: &Chart, stage: &Stage, reach: &Reach, budget: &mut Budget) -> Result<Self, OutOfBudget> {
        Self::without(chart, stage, reach, |_| false, budget)
    }

    /// What `is_spent` gives no more coins.
    pub fn without(
        chart: &Chart,
        stage: &Stage,
        reach: &Reach,
        is_spent: impl Fn(ThingId) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let shots = if chart.foes.is_empty() { None } else { ShotReach::of(chart, reach, budget)? };
        let mut prospects = Self { hits: Vec::new(), most_coins: 0, missed_coins: None };
        for foe in &chart.foes {
            budget.spend_cells(foe.areas.len() as u64 * 8)?;
            let can_hit = |area: &Area| {
                shots.as_ref().is_some_and(|shots| shots.can_hit(*area))
                    || foe.can_be_stomped && reach.touches(chart, *area)
            };
            let is_hit = foe.areas.iter().any(can_hit);
            if is_hit && !is_spent(foe.thing) && foe.drop_areas().any(|area| reach.touches(chart, area)) {
                prospects.most_coins += if stage.tuning.drop_chance > 0 { 2 } else { 1 };
            }
            prospects.hits.push(is_hit);
        }
        for coins in chart.things.coins.iter().filter(|coins| !is_spent(coins.thing)) {
            budget.spend_cells(8)?;
            if reach.touches(chart, coins.area) {
                prospects.most_coins += u64::from(coins.most);
            } else {
                prospects.missed_coins = Some(*coins);
            }
        }
        Ok(prospects)
    }
}

impl Foe {
    /// Where what it leaves may lie.
    pub fn drop_areas(&self) -> impl Iterator<Item = Area> {
        self.areas.iter().map(|area| area.grown(Drop::RADIUS, Drop::RADIUS * 3))
    }
}

/// The cells that a shot might get to, if shots could turn corners. A shot can leave the level, so there is a column on
/// either side of the chart, and each outermost cell stands for all that lies beyond it.
struct ShotReach {
    bounds: CellRect,
    cells: CellSet,
}

impl ShotReach {
    fn of(chart: &Chart, reach: &Reach, budget: &mut Budget) -> Result<Option<Self>, OutOfBudget> {
        let Some(range) = chart.tuning.longest_shot() else { return Ok(None) };
        let bounds = chart.bounds.grown(1, 0);
        let mut cells = CellSet::new(bounds);
        let mut edge: Vec<_> = reach.cells().filter(|cell| cells.insert(*cell)).collect();
        // A straight shot crosses at most √2 times as many cell edges as its length in cells; it begins at his muzzle.
        for _ in 0..(range * 3 / 2 + chart.tuning.body.y).line() + 3 {
            let mut next = Vec::new();
            for cell in edge {
                budget.spend_cells(1)?;
                let is_new = |side: &Cell| chart.lets_shots_through(*side, &reach.shut) && cells.insert(*side);
                next.extend(cell.sides().into_iter().filter(is_new));
            }
            edge = next;
        }
        Ok(Some(Self { bounds, cells }))
    }

    fn can_hit(&self, area: Area) -> bool {
        // A door or a block stops a shot only after its hop has had the chance to hit.
        let margin = Shot::HOP + Fx::HAIR;
        let cells = area.grown(margin, margin).cells();
        let bounds = self.bounds;
        let nearest = |column: i32, row: i32| {
            Cell::new(column.clamp(bounds.left, bounds.right - 1), row.clamp(bounds.top, bounds.bottom - 1))
        };
        self.cells.meets(CellRect::spanning(nearest(cells.left, cells.top), nearest(cells.right - 1, cells.bottom - 1)))
    }
}
