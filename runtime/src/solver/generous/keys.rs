//! Proofs that a level cannot be beaten which need more than one flood: keys are used up, and must be brought back.

use super::obstacle::Inquiry;
use super::{CellSet, Doors, Flags, Flood, Reach, ShutDoors};
use crate::sim::platformer::{Thing, ThingId};
use crate::solver::budget::OutOfBudget;
use crate::solver::{Budget, Failure};
use foothold_shared::kinds::PerColour;
use std::collections::BTreeSet;

/// More keys, or ways to spend them, than this are not tried, and then nothing is proved.
const MOST_TRIED: usize = 48;

/// Proves that a key or fragment which the goal needs lies where he could neither bring it back from, nor die.
pub fn one_way_trip(inquiry: Inquiry, reach: &Reach, budget: &mut Budget) -> Result<Option<Failure>, OutOfBudget> {
    let Inquiry { chart, stage, .. } = inquiry;
    let needs_fragments_back = stage.goal.fragments.is_some() && stage.goal.portal;
    let fragments = if needs_fragments_back { &chart.things.fragments[..] } else { &[] };
    if fragments.is_empty() && chart.things.keys.is_empty() {
        return Ok(None);
    }
    let mut ways_on = CellSet::new(chart.bounds);
    for thing in chart.things.ways_out().chain(chart.doors.iter().map(|door| door.thing)) {
        chart.mark_touching(&mut ways_on, stage.thing(thing).zone, budget)?;
    }
    let mut flood = Flood::new(chart);
    let mut is_stranded = |thing: &Thing, budget: &mut Budget| {
        flood.clear(chart);
        for cell in chart.cells_touching(thing.home).filter(|cell| reach.has(chart, *cell)) {
            flood.pass_through(chart, cell);
        }
        let is_way_on = |cell| ways_on.contains(cell) || chart.flags(cell).contains(Flags::DANGER);
        Ok(!flood.spread(chart, &ShutDoors::default(), budget, is_way_on)? && flood.cells_from(0).len() > 0)
    };
    let failure = |reach: &Reach, thing: &Thing| {
        let reason = format!("there is no way back from the {}", thing.kind.label().to_lowercase());
        Some(inquiry.failure(reach, (reason, Some(thing))))
    };
    for fragment in fragments.iter().take(MOST_TRIED).map(|fragment| stage.thing(*fragment)) {
        if is_stranded(fragment, budget)? {
            return Ok(failure(reach, fragment));
        }
    }
    let mut stranded = Vec::new();
    for (key, _) in chart.things.keys.iter().take(MOST_TRIED) {
        if is_stranded(stage.thing(*key), budget)? {
            stranded.push(*key);
        }
    }
    let Some(first) = stranded.first() else { return Ok(None) };
    let without = inquiry.reach(Doors::Without(&stranded), budget)?;
    Ok(if inquiry.might_win(&without, budget)? { None } else { failure(&without, stage.thing(*first)) })
}

/// Proves that no way of spending the keys, one to a door, gets to the goal.
pub fn key_shortage(inquiry: Inquiry, budget: &mut Budget) -> Result<Option<Failure>, OutOfBudget> {
    let Inquiry { chart, stage, .. } = inquiry;
    let locks: Vec<_> = chart.doors.iter().filter_map(|door| Some((door.thing, door.lock?))).collect();
    let mut waiting = vec![Vec::<ThingId>::new()];
    let mut seen = BTreeSet::new();
    let mut farthest = None;
    while let Some(open) = waiting.pop().filter(|_| locks.len() > 1) {
        let reach = inquiry.reach(Doors::Unlocked(&open), budget)?;
        if inquiry.might_win(&reach, budget)? {
            return Ok(None);
        }
        let mut spent = PerColour::<u32>::default();
        for (_, colour) in locks.iter().filter(|(door, _)| open.contains(door)) {
            spent[*colour] += 1;
        }
        let mut cause = ("the keys do not open the way".to_owned(), None);
        for &(door, colour) in &locks {
            budget.spend_cells(8)?;
            if open.contains(&door) || !reach.touches(chart, stage.thing(door).zone) {
                continue;
            }
            if spent[colour] < reach.keys[colour] {
                let more: BTreeSet<ThingId> = open.iter().copied().chain([door]).collect();
                waiting.extend(seen.insert(more.clone()).then(|| more.into_iter().collect()));
                if seen.len() > MOST_TRIED {
                    return Ok(None);
                }
            } else {
                let reason = format!("there are too few {} keys for the doors on the way", colour.name());
                cause = (reason, Some(stage.thing(door)));
            }
        }
        if farthest.as_ref().is_none_or(|(most, _)| open.len() > *most) {
            farthest = Some((open.len(), inquiry.failure(&reach, cause)));
        }
    }
    Ok(farthest.map(|(_, failure)| failure))
}
