//! Whether the coins and the enemies that a goal asks for are within his reach.

use super::closure::Closure;
use super::model::Model;
use super::room_model::RoomModel;
use crate::game::Exits;
use crate::solver::generous::{NoChart, Prospects, Reach};
use crate::solver::{Budget, Failure};
use foothold_shared::atlas::World;
use foothold_shared::{Address, LevelId};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

fn counts_things(room: &RoomModel) -> bool {
    room.stage.goal.foes.is_some() || room.stage.goal.coins > 0
}

/// Spreads `closure` until he might leave by one of `exits`. False if he cannot.
pub fn spread_to_win(
    model: &mut Model,
    closure: &mut Closure,
    exits: &Exits,
    budget: &mut Budget,
) -> Result<bool, NoChart> {
    let wins_plainly = |closure: &Closure| closure.wins(exits).any(|(room, _)| !counts_things(room));
    Ok(closure.spread(model, budget, wins_plainly)? || Tally::of(model.world(), closure).might_win(exits, budget)?)
}

/// What he might take and defeat within a closure that has been spread to its end.
pub struct Tally<'a> {
    world: &'a World,
    closure: &'a Closure<'a>,
    prospects: FxHashMap<LevelId, Prospects>,
}

impl<'a> Tally<'a> {
    pub fn of(world: &'a World, closure: &'a Closure<'a>) -> Self {
        Self { world, closure, prospects: FxHashMap::default() }
    }

    pub fn might_win(&mut self, exits: &Exits, budget: &mut Budget) -> Result<bool, NoChart> {
        for (room, _) in self.closure.wins(exits) {
            if self.unmet(room, budget)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What the goal of `room` asks for that he cannot get.
    pub fn unmet(&mut self, room: &RoomModel, budget: &mut Budget) -> Result<Option<Failure>, NoChart> {
        let (tour, goal) = (&self.closure.tour, room.stage.goal);
        let situation = tour.situation;
        if !counts_things(room) || situation.has_shots_flying {
            return Ok(None);
        }
        let mut most_coins = u64::from(situation.coins());
        for other in self.world.rooms() {
            let (id, name) = (other.level.id, &other.level.name);
            let counts_foes = goal.foes.is_some() && (id == room.id() || room.stage.plan.all_foes.is_some());
            if !counts_foes && goal.coins == 0 {
                continue;
            }
            let Some(own) = tour.rooms.get(&id).filter(|_| tour.has_entered(id)) else {
                let mut foes = other.level.entities.iter().filter(|entity| counts_foes && entity.kind.is_foe());
                if foes.any(|foe| !situation.is_spent(Address { level: id, entity: foe.id })) {
                    let reason = format!("nothing leads into {name}, which has enemies to defeat");
                    return Ok(Some(Failure { reason, room: Some(id), ..Failure::default() }));
                }
                continue;
            };
            let RoomModel { chart, stage, .. } = &*own.room;
            let is_spent = |thing| situation.is_spent(stage.address_of(thing));
            let prospects = match self.prospects.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    let reach = Reach::of_outings(chart, own.shut.clone(), tour.outings_in(id));
                    unknown.insert(Prospects::without(chart, stage, &reach, is_spent, budget)?)
                }
            };
            // Enemies that return leave coins again and again.
            let is_endless = stage.enemies_return && prospects.hits.contains(&true);
            most_coins +=
                if is_endless { u32::MAX.into() } else { prospects.most_coins + situation.drops_in(id) as u64 };
            let mut foes = chart.foes.iter().zip(&prospects.hits).filter(|_| counts_foes);
            if let Some((foe, _)) = foes.find(|(foe, is_hit)| !foe.may_fall_out && !**is_hit && !is_spent(foe.thing)) {
                let kind = stage.thing(foe.thing).kind.label().to_lowercase();
                let (reason, target) =
                    (format!("nothing can defeat the {kind} in {name}"), Some(own.room.cell_of(foe.thing)));
                return Ok(Some(Failure { reason, room: Some(id), target, ..Failure::default() }));
            }
        }
        let reason = format!("the goal asks for {} of the coins, but at most {most_coins} can be taken", goal.coins);
        Ok((most_coins < goal.coins.into()).then(|| Failure { reason, room: Some(room.id()), ..Failure::default() }))
    }
}
