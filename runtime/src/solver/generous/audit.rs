//! Checks the model against states of real play. Verdicts and marks are sound only if it finds no mismatch.

use super::prospects::Prospects;
use super::{Chart, Doors, Reach};
use crate::sim::platformer::{Stage, State};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;

/// All that the model says might follow from one state.
#[derive(Debug)]
pub struct Outlook<'a> {
    chart: &'a Chart,
    stage: &'a Stage,
    from: State,
    reach: Reach,
    prospects: Prospects,
}

impl<'a> Outlook<'a> {
    pub(in crate::solver) fn new(
        chart: &'a Chart,
        stage: &'a Stage,
        from: &State,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let reach = Reach::from(chart, stage, from, Doors::AsEarned, budget)?;
        let prospects = Prospects::of(chart, stage, &reach, budget)?;
        Ok(Self { chart, stage, from: from.clone(), reach, prospects })
    }

    /// Whether the model lets the hero be where he is in `state`, to the pixel.
    pub fn allows_his_place(&self, state: &State) -> bool {
        !state.hero.is_alive() || self.reach.flood.allows(self.chart, state.hero.feet)
    }

    /// Something in `state` that the model says cannot have come about.
    pub fn contradiction(&self, state: &State) -> Option<String> {
        let Self { chart, stage, from, reach, prospects } = self;
        if !self.allows_his_place(state) {
            return Some(format!("he is at {:?}", state.hero.feet.point()));
        }
        let is_newly_spent = |thing| state.is_spent(thing) && !from.is_spent(thing);
        // A shot that was in flight may hit what he no longer could.
        let was_shooting = !from.shots.is_empty();
        for (foe, is_hit) in chart.foes.iter().zip(&prospects.hits) {
            let area = state.actor(foe.thing).map(|actor| actor.area(stage));
            if let Some(area) = area.filter(|area| !foe.areas.iter().any(|range| range.union(*area) == *range)) {
                return Some(format!("an enemy is at {:?}", area.feet().point()));
            }
            if is_newly_spent(foe.thing) && !(*is_hit || foe.may_fall_out || was_shooting) {
                return Some(format!("he has defeated a {}", stage.thing(foe.thing).kind.name()));
            }
        }
        let mut taken = chart.things.items.iter().filter(|item| is_newly_spent(**item)).map(|item| stage.thing(*item));
        if let Some(item) = taken.find(|item| !reach.touches(chart, item.home)) {
            return Some(format!("he has taken a {}", item.kind.name()));
        }
        let mut shut = chart.doors.iter().enumerate().filter(|(index, _)| reach.shut.contains(*index));
        if shut.any(|(_, door)| !stage.thing(door.thing).is_wall(state)) {
            return Some("a door has opened".into());
        }
        let most_coins = u64::from(from.coins) + from.drops().len() as u64 + prospects.most_coins;
        (u64::from(state.coins) > most_coins && !was_shooting).then(|| format!("he has {} coins", state.coins))
    }
}
