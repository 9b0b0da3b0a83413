//! What a leg goes for: any one of some things of a kind.

use super::guide::Distance;
use crate::sim::platformer::{Opening, Role, Space, Stage, State, ThingId};
use crate::sim::{Aim, Area, Fx};
use crate::solver::generous::Chart;
use foothold_shared::kinds::Collectible;
use foothold_shared::{Cell, Kind, TILE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Exit,
    /// Foes, fragments and coins that the goal asks for.
    Goal,
    Keys,
    /// Those not yet thrown that start a mover. The guide cannot see that a mover stands still, so they come first.
    Starters,
    Switches,
    Doors,
    /// Switches thrown before, to throw back.
    Again,
}

#[derive(Clone, Debug)]
pub struct Errand {
    pub purpose: Purpose,
    pub things: Vec<ThingId>,
}

impl Errand {
    /// What there is to do for `purpose` in `state`.
    pub fn new(purpose: Purpose, stage: &Stage, chart: &Chart, state: &State) -> Self {
        let goal = &stage.goal;
        let wants_coins = goal.coins_left(state) > 0;
        let wanted = |thing: ThingId, role: &Role| match (purpose, role) {
            (Purpose::Again, Role::Switch(_)) => state.is_spent(thing),
            _ if stage.thing(thing).is_used_up(state) => false,
            (Purpose::Exit, Role::Exit) | (Purpose::Keys, Role::Key(_)) | (Purpose::Switches, Role::Switch(_)) => true,
            (Purpose::Starters, Role::Switch(works)) => {
                works.iter().any(|linked| stage.thing(*linked).kind != Kind::Door)
            }
            (Purpose::Goal, Role::Fragment) => goal.fragments.is_some(),
            (Purpose::Goal, Role::Coins { most, .. }) => wants_coins && *most > 0,
            (Purpose::Goal, Role::Foe(_) | Role::GroundFoe { .. }) => {
                let can_be_stomped =
                    stage.tuning.can_stomp && !matches!(role, Role::GroundFoe { can_be_stomped: false, .. });
                goal.foes.is_some() || wants_coins && (stage.tuning.guns.is_some() || can_be_stomped)
            }
            _ => false,
        };
        let mut things: Vec<_> =
            chart.roles.iter().filter(|(thing, role)| wanted(*thing, role)).map(|(thing, _)| *thing).collect();
        things.dedup();
        if purpose == Purpose::Doors {
            let fits = |opening| matches!(opening, Opening::Key(colour) if state.keys[colour as usize] > 0);
            things.extend(
                chart
                    .doors
                    .iter()
                    .filter(|door| fits(door.opening) && !state.is_spent(door.thing))
                    .map(|door| door.thing),
            );
        }
        Self { purpose, things }
    }

    pub fn wants_coins(&self, stage: &Stage, state: &State) -> bool {
        self.purpose == Purpose::Goal && stage.goal.coins_left(state) > 0
    }

    /// The cells from which it can be done, each with what it costs from there.
    pub fn targets(&self, stage: &Stage, chart: &Chart, state: &State) -> Vec<(Cell, Distance)> {
        let mut targets = Vec::new();
        let mut touch = |area: Area, cost: Distance| {
            let (inside, middle) = (area.cells(), area.centre().cell());
            // He is surest to touch it from its own cells.
            let extra = |cell: Cell| {
                if inside.contains(cell) { 0 } else { TILE + TILE * (cell.column - middle.column).abs().min(2) }
            };
            targets.extend(chart.cells_touching(area).map(|cell| (cell, cost + extra(cell))));
        };
        let mut quarries = Vec::new();
        for thing in self.things.iter().map(|id| stage.thing(*id)) {
            match chart.foes.binary_search_by_key(&thing.id, |foe| foe.thing) {
                Ok(index) => {
                    let area = state.actor(thing.id).map_or(thing.home, |actor| actor.area(stage));
                    chart.foes[index].areas.iter().take(8).for_each(|area| touch(*area, TILE * 3));
                    touch(area, 0);
                    quarries.push(area);
                }
                Err(_) if thing.kind == Kind::Spawner => touch(thing.zone, TILE * 40),
                Err(_) => touch(thing.zone, 0),
            }
        }
        for drop in state.drops().iter().filter(|drop| drop.item == Collectible::Coin && self.wants_coins(stage, state))
        {
            touch(drop.area(), 0);
        }
        if let Some(range) = stage.tuning.longest_shot() {
            quarries.iter().for_each(|quarry| firing_spots(stage, state, *quarry, range, &mut targets));
        }
        targets
    }

    /// The thing that has been got since `from`; `Some(None)` if it was a coin lying about.
    pub fn got(&self, stage: &Stage, from: &State, now: &State) -> Option<Option<ThingId>> {
        let tally = |state: &State| {
            (state.foes_down, state.fragments, state.coins, state.keys, state.workings, state.drops().len())
        };
        if self.purpose == Purpose::Exit || tally(from) == tally(now) {
            return None;
        }
        let thing = self
            .things
            .iter()
            .copied()
            .find(|id| stage.thing(*id).is_used_up(from) != stage.thing(*id).is_used_up(now));
        let found_coins =
            self.wants_coins(stage, from) && (now.coins > from.coins || now.drops().len() > from.drops().len());
        (thing.is_some() || found_coins).then_some(thing)
    }
}

/// Cells with a clear shot at `quarry`, for foes that cannot be walked up to.
fn firing_spots(stage: &Stage, state: &State, quarry: Area, range: Fx, targets: &mut Vec<(Cell, Distance)>) {
    let space = Space::of_terrain(stage, Some(state));
    for aim in (0..=u8::MAX).step_by(8).map(Aim) {
        let spots =
            (2..range.line() * 2 - 2).map(|halves| (halves, quarry.centre() + aim.vector(Fx::TILE * halves / 2)));
        let clear = spots.take_while(|(_, spot)| !space.terrain(spot.cell()).is_wall());
        targets.extend(clear.step_by(2).map(|(halves, spot)| (spot.cell(), TILE * 2 + halves * TILE / 2)));
    }
}
