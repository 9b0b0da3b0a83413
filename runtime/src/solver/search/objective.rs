//! What a leg goes for: any one of some things of a kind.

use super::heuristic::Distance;
use crate::game::Exits;
use crate::sim::platformer::{Space, Stage, State, ThingId};
use crate::sim::{Aim, Area, Fx};
use crate::solver::generous::Chart;
use foothold_shared::kinds::Collectible;
use foothold_shared::{Cell, Kind, TILE};

/// A heuristic leads to at most this many things, so that making one costs little however many there are.
const MOST_TARGETS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Exit,
    /// Foes, fragments and coins that the goal asks for.
    Goal,
    Keys,
    /// Those not yet thrown that start a mover. The heuristic cannot see that a mover stands still, so they come first.
    Starters,
    Switches,
    Doors,
    /// Switches thrown before, to throw back.
    Again,
    Abilities,
    /// Hearts and melons.
    Health,
    /// A gate or a passage to another room. Only leaving does it.
    Way,
    /// Standing in one of the cells.
    Spot,
    /// Being hurt, or dying.
    Harm,
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub purpose: Purpose,
    pub things: Vec<ThingId>,
    pub cells: Vec<Cell>,
}

impl Objective {
    /// What there is to do for `purpose` in `state`.
    pub fn new(purpose: Purpose, stage: &Stage, chart: &Chart, state: &State, exits: &Exits) -> Self {
        let goal = &stage.goal;
        let things = &chart.things;
        let wants_coins = goal.coins_left(state) > 0;
        let switches = things.switches.iter();
        let mut wanted: Vec<_> = match purpose {
            Purpose::Exit => {
                things.exits.iter().filter(|exit| exits.counts(exit.leads_to)).map(|exit| exit.thing).collect()
            }
            Purpose::Abilities => things.abilities.iter().map(|(thing, _)| *thing).collect(),
            Purpose::Health | Purpose::Way | Purpose::Spot | Purpose::Harm => Vec::new(),
            Purpose::Keys => things.keys.iter().map(|(key, _)| *key).collect(),
            Purpose::Switches | Purpose::Again => switches.map(|switch| switch.thing).collect(),
            Purpose::Starters => switches
                .filter(|switch| switch.works.iter().any(|linked| stage.thing(*linked).kind != Kind::Door))
                .map(|switch| switch.thing)
                .collect(),
            Purpose::Doors => (chart.doors.iter())
                .filter(|door| door.lock.is_some_and(|colour| state.keys[colour] > 0))
                .map(|door| door.thing)
                .collect(),
            Purpose::Goal => {
                let fragments = things.fragments.iter().copied().filter(|_| goal.fragments.is_some());
                let coins = things.coins.iter().filter(|coins| wants_coins && coins.most > 0).map(|coins| coins.thing);
                let foes = chart.foes.iter().filter(|foe| {
                    goal.foes.is_some() || wants_coins && (stage.tuning.guns.is_some() || foe.can_be_stomped)
                });
                fragments.chain(coins).chain(foes.map(|foe| foe.thing)).collect()
            }
        };
        wanted.retain(|thing| stage.thing(*thing).is_used_up(state) == (purpose == Purpose::Again));
        wanted.sort();
        Self::of(purpose, wanted)
    }

    pub fn of(purpose: Purpose, things: Vec<ThingId>) -> Self {
        Self { purpose, things, cells: Vec::new() }
    }

    pub fn wants_coins(&self, stage: &Stage, state: &State) -> bool {
        self.purpose == Purpose::Goal && stage.goal.coins_left(state) > 0
    }

    /// The cells from which it can be done, each with what it costs from there. Of very many things, the nearest are taken.
    pub fn targets(&self, stage: &Stage, chart: &Chart, state: &State) -> Vec<(Cell, Distance)> {
        let mut targets: Vec<_> = self.cells.iter().map(|cell| (*cell, 0)).collect();
        let mut touch = |area: Area, cost: Distance| {
            let inside = area.cells();
            let middle = area.centre().cell();
            // He is surest to touch it from its own cells.
            let extra = |cell: Cell| {
                if inside.contains(cell) { 0 } else { TILE + TILE * (cell.column - middle.column).abs().min(2) }
            };
            targets.extend(chart.cells_meeting(area).into_iter().map(|cell| (cell, cost + extra(cell))));
        };
        let mut quarries = Vec::new();
        let mut things: Vec<_> = self.things.iter().map(|id| stage.thing(*id)).collect();
        if things.len() > MOST_TARGETS {
            things.select_nth_unstable_by_key(MOST_TARGETS, |thing| {
                ((thing.home.centre() - state.hero.feet).length_squared(), thing.id)
            });
            things.truncate(MOST_TARGETS);
        }
        for thing in things {
            match chart.foes.binary_search_by_key(&thing.id, |foe| foe.thing) {
                Ok(index) => {
                    let area = state.actor(thing.id).map_or(thing.home, |actor| actor.area(stage));
                    for area in chart.foes[index].areas.iter().take(8) {
                        touch(*area, TILE * 3);
                    }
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
            for quarry in &quarries {
                firing_spots(stage, state, *quarry, range, &mut targets);
            }
        }
        targets
    }

    /// The thing that has been got since `from`; `Some(None)` if it was a coin lying about.
    pub fn got(&self, stage: &Stage, from: &State, now: &State) -> Option<Option<ThingId>> {
        let tally = |state: &State| {
            (state.foes_down, state.fragments, state.coins, state.keys, state.workings, state.drops().len())
        };
        match self.purpose {
            Purpose::Spot => return self.cells.contains(&now.hero.feet.standing_cell()).then_some(None),
            Purpose::Harm => return (now.hero.health < from.hero.health || now.deaths > from.deaths).then_some(None),
            Purpose::Exit | Purpose::Way => return None,
            Purpose::Health => {}
            _ if tally(from) == tally(now) => return None,
            _ => {}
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
