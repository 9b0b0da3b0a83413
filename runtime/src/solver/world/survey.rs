//! Where the hero might get in a world, room by room, and what is certainly out of his reach.

use super::closure::Closure;
use super::goals::Tally;
use super::room_model::Feature;
use crate::game::Exits;
use crate::solver::generous::{NoChart, Reach};
use crate::solver::{Budget, CellSet, Mark, MarkKind};
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{CellRect, LevelId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that a survey depends on, besides the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SurveyKey {
    pub entrances: Vec<LevelId>,
    pub brings: AbilitySet,
    pub takes: AbilitySet,
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What he may have: at first, and after each round of picking up all the abilities within reach.
    pub rounds: Vec<AbilitySet>,
    /// Only those that he might enter.
    pub rooms: BTreeMap<LevelId, RoomSurvey>,
    /// Where the portals that he might get through lead.
    pub exits: Vec<Option<LevelId>>,
}

#[derive(Clone, Debug)]
pub struct RoomSurvey {
    /// The first of the rounds in which he might enter it.
    pub round: usize,
    /// Where his feet might be, in the last round.
    pub area: CellSet,
    /// The floors that he can get to only in a later round than the room, each with that round.
    pub later_floors: Vec<(CellRect, usize)>,
    pub marks: Vec<Mark>,
}

impl Survey {
    pub(super) fn of(world: &World, closure: &Closure, budget: &mut Budget) -> Result<Self, NoChart> {
        let mut tally = Tally::of(world, closure);
        let mut exits = Vec::new();
        for (room, exit) in closure.wins(&Exits::All) {
            if !exits.contains(exit) && tally.unmet(room, budget)?.is_none() {
                exits.push(*exit);
            }
        }
        let tour = &closure.tour;
        let survey = |(id, round): (&LevelId, &usize)| {
            let own = tour.rooms.get(id)?;
            let (chart, stage) = (&own.room.chart, &own.room.stage);
            let mut area = CellSet::new(chart.bounds);
            for outing in tour.outings_in(*id) {
                area.include(&outing.cells);
            }
            let doorways = own
                .room
                .features()
                .into_iter()
                .filter(|(_, feature)| matches!(feature, Feature::Exit(_) | Feature::Passage(_)));
            let things = chart.things.items.iter().copied().chain(doorways.map(|(thing, _)| thing));
            let chests = chart.things.coins.iter().filter(|coins| coins.by_shot).map(|chest| (chest.thing, chest.area));
            // Most things lie in a cell that he gets to, which is much quicker to see than whether he can touch them.
            let mut doubtful: Vec<_> = things.map(|thing| (thing, stage.thing(thing).home)).chain(chests).collect();
            doubtful.retain(|(_, home)| !area.meets(home.cells()));
            if !doubtful.is_empty() {
                let reach = Reach::of_outings(chart, own.shut.clone(), tour.outings_in(*id));
                doubtful.retain(|(_, home)| !reach.touches(chart, *home));
            }
            let tours = || closure.earlier.iter().map(Arc::as_ref).chain([tour]);
            let round_of =
                |floor: CellRect| tours().position(|tour| tour.outings_in(*id).any(|outing| outing.cells.meets(floor)));
            let floors = if *round < closure.earlier.len() { own.room.floors() } else { &[] };
            let later_floors =
                floors.iter().filter_map(|floor| Some((*floor, round_of(*floor).filter(|own| own > round)?))).collect();
            let mark = |(thing, _)| {
                let thing = stage.thing(thing);
                Mark::on(
                    thing,
                    MarkKind::OutOfReach,
                    format!("The {} is out of reach", thing.kind.label().to_lowercase()),
                )
            };
            Some((
                *id,
                RoomSurvey { round: *round, area, later_floors, marks: doubtful.into_iter().map(mark).collect() },
            ))
        };
        Ok(Self {
            rounds: closure.rounds.clone(),
            rooms: closure.first_round.iter().filter_map(survey).collect(),
            exits,
        })
    }
}
