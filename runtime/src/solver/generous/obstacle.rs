//! Why a level cannot be beaten, if the generous model can tell.

use super::foes::Foe;
use super::{CellSet, Chart, Doors, Flags, Flood, Reach, ShutDoors};
use crate::sim::platformer::{Drop, Opening, Role, Stage, Thing, ThingId, Tuning};
use crate::sim::{Area, Fx, Outcome, TICKS_PER_SECOND};
use crate::solver::{Budget, Failure};
use foothold_shared::{Cell, Kind, TILE};
use std::collections::BTreeSet;

/// More ways to spend keys than this are not tried.
const MOST_SPENDINGS: usize = 48;

/// What is cut off, and the thing that it concerns.
type Cause<'a> = (String, Option<&'a Thing>);

pub fn obstacle(chart: &Chart, stage: &Stage, reach: &Reach) -> Option<Failure> {
    if stage.start().outcome() != Outcome::Playing {
        let start = stage.things().iter().find(|thing| thing.kind == Kind::Start);
        let reason = if start.is_some() { "the start is inside a wall" } else { "the level has no start" };
        return Some(Failure { reason: reason.into(), target: start.map(cell_of), ..Failure::default() });
    }
    let cause = unmet(chart, stage, reach)
        .or_else(|| (!reaches_exit(chart, stage, reach)).then(|| why_no_exit(chart, stage, reach)));
    cause.or_else(|| too_far(chart, stage)).map(|cause| failure(chart, reach, cause))
}

/// Proves that a key or fragment which the goal needs lies where he could neither bring it back from, nor die.
pub fn one_way_trip(chart: &Chart, stage: &Stage, reach: &Reach, budget: &mut Budget) -> Option<Failure> {
    let mut ways_on = CellSet::new(chart.bounds);
    let uses = with_role(chart, stage, |role| matches!(role, Role::Exit | Role::Sends { at_once: true, .. }));
    uses.chain(chart.doors.iter().map(|door| stage.thing(door.thing)))
        .for_each(|thing| ways_on.extend(chart.cells_touching(thing.zone)));
    let mut flood = Flood::new(chart);
    let mut is_stranded = |thing: &&Thing| {
        flood.clear();
        chart
            .cells_touching(thing.home)
            .filter(|cell| reach.has(chart, *cell))
            .for_each(|cell| flood.pass_through(chart, cell));
        let gets_on = flood.spread(chart, &ShutDoors::default(), |cell| {
            ways_on.contains(cell) || chart.flags(cell).contains(Flags::DANGER)
        });
        budget.spend(flood.cells(chart).len() as u64) && !gets_on && flood.cells(chart).len() > 0
    };
    let is_needed = |role: &Role| {
        matches!(role, Role::Key(_)) || *role == Role::Fragment && stage.goal.fragments.is_some() && stage.goal.portal
    };
    let stranded: Vec<_> = with_role(chart, stage, is_needed).take(MOST_SPENDINGS).filter(&mut is_stranded).collect();
    let thing = *stranded.iter().find(|thing| thing.kind == Kind::Fragment).or(stranded.first())?;
    let without = Reach::from(
        chart,
        stage,
        &stage.start(),
        Doors::Without(&stranded.iter().map(|thing| thing.id).collect::<Vec<_>>()),
    );
    let is_hopeless = thing.kind == Kind::Fragment
        || unmet(chart, stage, &without).is_some()
        || !reaches_exit(chart, stage, &without);
    is_hopeless.then(|| {
        failure(
            chart,
            &without,
            (format!("there is no way back from the {}", thing.kind.label().to_lowercase()), Some(thing)),
        )
    })
}

/// Proves that no way of spending the keys, one to a door, gets to the goal.
pub fn key_shortage(chart: &Chart, stage: &Stage, budget: &mut Budget) -> Option<Failure> {
    let locks = || {
        chart
            .doors
            .iter()
            .filter_map(|door| if let Opening::Key(colour) = door.opening { Some((door.thing, colour)) } else { None })
    };
    locks().nth(1)?;
    let (start, mut waiting, mut seen) = (stage.start(), vec![Vec::new()], BTreeSet::new());
    let mut farthest = None;
    while let Some(open) = waiting.pop() {
        let reach = Reach::from(chart, stage, &start, Doors::Unlocked(&open));
        let might_win = unmet(chart, stage, &reach).is_none() && reaches_exit(chart, stage, &reach);
        if might_win || seen.len() > MOST_SPENDINGS || !budget.spend(reach.cells(chart).len() as u64) {
            return None;
        }
        let mut lacking = None;
        for (door, colour) in
            locks().filter(|(door, _)| !open.contains(door) && reach.touches(chart, stage.thing(*door).zone))
        {
            let spent = locks().filter(|(door, own)| *own == colour && open.contains(door)).count();
            if spent < reach.keys[colour as usize] as usize {
                let more: BTreeSet<ThingId> = open.iter().copied().chain([door]).collect();
                waiting.extend(seen.insert(more.clone()).then(|| more.into_iter().collect()));
            } else {
                lacking = Some((
                    format!("there are too few {} keys for the doors on the way", colour.name()),
                    Some(stage.thing(door)),
                ));
            }
        }
        if farthest.as_ref().is_none_or(|(most, _)| open.len() > *most) {
            farthest = Some((
                open.len(),
                failure(chart, &reach, lacking.unwrap_or(("the keys do not open the way".into(), None))),
            ));
        }
    }
    farthest.map(|(_, failure)| failure)
}

fn cell_of(thing: &Thing) -> Cell {
    thing.home.feet().standing_cell()
}

fn failure(chart: &Chart, reach: &Reach, (reason, thing): Cause) -> Failure {
    let mut area = CellSet::new(chart.bounds);
    area.extend(reach.cells(chart));
    let target = thing.map(cell_of);
    let footholds = reach.cells(chart).filter(|cell| chart.lift(chart.number_of(*cell), false) > 0);
    let stopped = target.and_then(|target| {
        footholds.min_by_key(|cell| (cell.column - target.column).abs() + (cell.row - target.row).abs())
    });
    Failure { reason, target, stopped, area }
}

fn with_role<'a>(
    chart: &'a Chart,
    stage: &'a Stage,
    wanted: impl Fn(&Role) -> bool,
) -> impl Iterator<Item = &'a Thing> {
    chart.roles.iter().filter(move |(_, role)| wanted(role)).map(|(thing, _)| stage.thing(*thing))
}

fn reaches_exit(chart: &Chart, stage: &Stage, reach: &Reach) -> bool {
    !stage.goal.portal
        || with_role(chart, stage, |role| *role == Role::Exit).any(|exit| reach.touches(chart, exit.home))
}

/// A part of the goal, other than the portal, that cannot be done.
fn unmet<'a>(chart: &'a Chart, stage: &'a Stage, reach: &Reach) -> Option<Cause<'a>> {
    let goal = stage.goal;
    let cut_off = |thing: &'a Thing| {
        let Cell { column, row } = cell_of(thing);
        (format!("nothing reaches the {} at {column}, {row}", thing.kind.label().to_lowercase()), Some(thing))
    };
    let mut fragments = with_role(chart, stage, |role| *role == Role::Fragment).filter(|_| goal.fragments.is_some());
    if let Some(fragment) = fragments.find(|fragment| !reach.touches(chart, fragment.home)) {
        return Some(cut_off(fragment));
    }
    if goal.foes.is_none() && goal.coins == 0 {
        return None;
    }
    let shot_cells = reach.shot_cells(chart);
    let can_hit = |foe: &&Foe| {
        foe.areas.iter().any(|area| {
            Reach::can_shoot(chart, &shot_cells, *area) || foe.can_be_stomped && reach.touches(chart, *area)
        })
    };
    if let Some(foe) = chart.foes.iter().filter(|_| goal.foes.is_some()).find(|foe| !foe.may_fall_out && !can_hit(foe))
    {
        let thing = stage.thing(foe.thing);
        let is_invincible = stage.tuning.guns.is_none() && !foe.can_be_stomped;
        return Some(if is_invincible {
            (format!("without guns, nothing can defeat a {}", thing.kind.label().to_lowercase()), Some(thing))
        } else {
            cut_off(thing)
        });
    }
    let leaves_coins =
        |foe: &&Foe| foe.areas.iter().any(|area| reach.touches(chart, area.grown(Drop::RADIUS, Drop::RADIUS * 3)));
    let from_foes = chart.foes.iter().filter(can_hit).filter(leaves_coins).count() as u64
        * if stage.tuning.drop_chance > 0 { 2 } else { 1 };
    let (mut coins, mut missed) = (from_foes, None);
    for (thing, role) in &chart.roles {
        match *role {
            Role::Coins { area, most, .. } if reach.touches(chart, area) => coins += u64::from(most),
            Role::Coins { .. } => missed = Some(stage.thing(*thing)),
            _ => {}
        }
    }
    (coins < goal.coins.into())
        .then(|| (format!("the goal asks for {} of the coins, but at most {coins} can be taken", goal.coins), missed))
}

fn why_no_exit<'a>(chart: &'a Chart, stage: &'a Stage, reach: &Reach) -> Cause<'a> {
    let Some(exit) = with_role(chart, stage, |role| *role == Role::Exit).next() else {
        return ("the level has no portal".into(), None);
    };
    let door = chart
        .doors
        .iter()
        .find(|door| reach.still_shut.contains(&door.thing) && reach.touches(chart, stage.thing(door.thing).zone));
    if let Some(door) = door {
        let unlocked = Reach::from(chart, stage, &stage.start(), Doors::AllOpen);
        if reaches_exit(chart, stage, &unlocked) {
            let opens = |role: &Role| match (role, door.opening) {
                (Role::Key(colour), Opening::Key(lock)) => *colour == lock,
                (Role::Switch(works), _) => works.contains(&door.thing),
                _ => false,
            };
            let name = if let Opening::Key(colour) = door.opening {
                format!("{} key", colour.name())
            } else {
                "switch".into()
            };
            return match with_role(chart, stage, opens).max_by_key(|opener| unlocked.touches(chart, opener.home)) {
                None => (format!("there is no {name} for the door"), Some(stage.thing(door.thing))),
                Some(opener) if !unlocked.touches(chart, opener.home) => {
                    (format!("nothing reaches the {name}"), Some(opener))
                }
                Some(opener) if reach.still_shut.len() == 1 => {
                    (format!("the {name} is behind its own door"), Some(opener))
                }
                Some(opener) => (format!("the {name} is behind a door that cannot be opened"), Some(opener)),
            };
        }
    }
    let reason = if is_walled_in(chart, reach, exit.home) {
        "the portal is walled off"
    } else {
        "nothing reaches the portal's ledge"
    };
    (reason.into(), Some(exit))
}

/// Whether even a hero who could fly would not get to `area`.
fn is_walled_in(chart: &Chart, reach: &Reach, area: Area) -> bool {
    let mut seen = CellSet::new(chart.bounds);
    let mut waiting: Vec<_> = chart.cells_touching(area).collect();
    while let Some(cell) = waiting.pop() {
        if chart.flags(cell).contains(Flags::OPEN) && seen.insert(cell) {
            if reach.has(chart, cell) {
                return false;
            }
            waiting.extend(cell.sides());
        }
    }
    true
}

/// A time limit that even a straight run at top speed would miss.
fn too_far<'a>(chart: &'a Chart, stage: &'a Stage) -> Option<Cause<'a>> {
    let (limit, tuning) = (stage.goal.time_limit?, &stage.tuning);
    let is_plain =
        |thing: &Thing| !thing.roles(stage).iter().any(|role| matches!(role, Role::Floor(_) | Role::Sends { .. }));
    if !stage.goal.portal || chart.has_transport || !stage.things().iter().all(is_plain) {
        return None;
    }
    let start = stage.start().hero.feet.x;
    let distance = |exit: &Thing| (exit.home.left - start).max(start - exit.home.right) - tuning.body.x - Fx::TILE;
    let exit = with_role(chart, stage, |role| *role == Role::Exit).min_by_key(|exit| distance(exit))?;
    let speed = tuning.top_speed().max(if tuning.dash.is_some() { Tuning::DASH_SPEED } else { Fx::ZERO });
    // A nudge round a corner is free, and there can be a corner at every column.
    let least = distance(exit).scaled((TILE - Tuning::NUDGE.whole_pixels()).into(), TILE.into()).0 / speed.0;
    (i64::from(least) > limit.into()).then(|| {
        (
            format!("the portal is over {} s away, which is more than the time limit", least / TICKS_PER_SECOND),
            Some(exit),
        )
    })
}
