//! Whether any way of spending the keys, one to a door, might win.

use super::closure::{Closure, Locks};
use super::goals::spread_to_win;
use super::model::Model;
use super::situation::Situation;
use crate::game::Exits;
use crate::solver::Budget;
use crate::solver::generous::NoChart;
use foothold_shared::Address;
use foothold_shared::rules::abilities::AbilitySet;
use rustc_hash::FxHashSet;

/// More ways to spend them than this are not tried, and then nothing is proved.
const MOST_TRIED: usize = 96;

/// False only if no play from `situation` that takes no ability but `takes` can leave by one of `exits`.
pub fn might_win(
    model: &mut Model,
    situation: &Situation,
    exits: &Exits,
    takes: AbilitySet,
    budget: &mut Budget,
) -> Result<bool, NoChart> {
    let mut counted = Closure::new(model, situation, Locks::Counted, takes, budget)?;
    if spread_to_win(model, &mut counted, exits, budget)? {
        return Ok(true);
    }
    if counted.unlockable().next().is_none() {
        return Ok(false);
    }
    // Opening each door as it comes nearly always wins, and needs no copies.
    let mut hasty = counted.clone();
    while let Some(door) = { hasty.unlockable().next() } {
        hasty.unlock(door);
        if spread_to_win(model, &mut hasty, exits, budget)? {
            return Ok(true);
        }
    }
    let mut generous = Closure::new(model, situation, Locks::AsEarned, takes, budget)?;
    if !spread_to_win(model, &mut generous, exits, budget)? {
        return Ok(false);
    }
    try_every_order(model, counted, exits, budget)
}

fn try_every_order(model: &mut Model, first: Closure, exits: &Exits, budget: &mut Budget) -> Result<bool, NoChart> {
    let mut seen = FxHashSet::<Vec<Address>>::default();
    let mut waiting = vec![first];
    while let Some(closure) = waiting.pop() {
        let mut choices = Vec::new();
        for (door, colour) in closure.unlockable() {
            budget.spend_cells(closure.tour.visits.len() as u64 * 2)?;
            let mut further = closure.clone();
            further.unlock((door, colour));
            if spread_to_win(model, &mut further, exits, budget)? {
                return Ok(true);
            }
            // A door with its own key's worth behind it costs him nothing, so no order is better than opening it now.
            if further.keys[colour] >= closure.keys[colour] {
                choices = vec![further];
                break;
            }
            choices.push(further);
            if choices.len() > MOST_TRIED {
                return Ok(true);
            }
        }
        let is_choice = choices.len() > 1;
        for further in choices {
            let mut doors = further.unlocked.clone();
            doors.sort_unstable();
            if !is_choice || seen.insert(doors) {
                waiting.push(further);
            }
        }
        if seen.len() > MOST_TRIED {
            return Ok(true);
        }
    }
    Ok(false)
}
