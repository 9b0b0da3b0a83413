//! Chooses what to go for next in a world, and the path to it, by touring the model from where he really is.

use super::model::Model;
use super::room_model::{Feature, RoomModel};
use super::situation::{Position, Situation, progress_of};
use super::step::{Aim, Step};
use super::tour::{Place, Tour, Visit};
use crate::game::{Brief, Rooms};
use crate::sim::platformer::{Carried, Stage, State, ThingId};
use crate::solver::Budget;
use crate::solver::generous::{NoChart, Outing};
use crate::solver::search::Purpose;
use foothold_shared::rules::platformer as rules;
use foothold_shared::{Address, CellRect, Kind, LevelId};
use rustc_hash::FxHashSet;

/// After something useful has been seen, this many more visits look for something better.
const LOOK_AHEAD: usize = 40;

/// What a trip is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Win,
    Floor(LevelId, CellRect),
    /// Taking, opening or throwing this.
    Use(Address),
    /// Being hurt in this room.
    Harm(LevelId),
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    WantedHeart,
    Destination,
    Useful,
    Door,
    /// One that has led nowhere, or that the last win did without.
    DoubtfulDoor,
    /// Only where all else has failed, as he may not have had the health for it.
    Health,
    ThrowingBack,
}

/// What has been tried in vain.
#[derive(Debug, Default)]
pub struct Lessons {
    /// No leg was found for these, from these places.
    pub failed: FxHashSet<(LevelId, Place, Aim)>,
    /// These were done, and shut off the rest.
    pub shunned: FxHashSet<(LevelId, Aim)>,
    pub doubtful: FxHashSet<Address>,
    /// The switch that was thrown last, which is not thrown straight back.
    pub last_switch: Option<Address>,
    pub throws_back: u32,
}

/// What the goals of a world's rooms ask for, at most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    fragments: bool,
    coins: u32,
    foes: bool,
}

impl Needs {
    pub fn of(rooms: &Rooms<Stage>) -> Self {
        let each_room = || rooms.world().rooms().iter().map(|room| rooms.pack().rules_of(&room.level));
        Self {
            fragments: each_room().any(|set| set.get(&rules::TAKE_FRAGMENTS)),
            coins: each_room().map(|set| set.get(&rules::TAKE_COINS).unsigned_abs()).max().unwrap_or(0),
            foes: each_room().any(|set| set.get(&rules::DEFEAT_ENEMIES)),
        }
    }

    /// All that he has done towards a win.
    pub fn done_in(self, state: &State) -> impl PartialEq + Copy + use<> {
        (progress_of(state), state.coins.min(self.coins), self.foes.then_some(state.foes_down))
    }
}

pub struct Chooser<'a> {
    pub here: &'a Position,
    pub destination: Destination,
    pub brief: &'a Brief<Carried>,
    pub needs: Needs,
    pub lessons: &'a Lessons,
    /// Whether he may take keys, open doors and throw switches to get there.
    pub runs_errands: bool,
}

impl Chooser<'_> {
    /// `None` if there is nothing left to try.
    pub fn path(&self, model: &mut Model, budget: &mut Budget) -> Result<Option<Vec<Step>>, NoChart> {
        let situation = Situation::of(self.here);
        let mut tour = Tour::new(model, &situation, situation.abilities, FxHashSet::default(), budget)?;
        let mut best: Option<(Rank, usize, Aim)> = None;
        let mut visits_left = usize::MAX;
        while let Some((number, outing)) = tour.next(model, budget)?.filter(|_| visits_left > 0) {
            visits_left -= 1;
            let (room, place) = (tour.visits[number].room.clone(), tour.visits[number].place);
            let is_allowed = |aim| {
                !self.lessons.failed.contains(&(room.id(), place, aim))
                    && !self.lessons.shunned.contains(&(room.id(), aim))
            };
            let last_win = model.memo.legs.doors_of_last_win.as_ref();
            let rank_of = |thing: &ThingId| self.rank(&tour, &room, *thing, last_win);
            let mut choices: Vec<_> = outing.touched.iter().filter_map(rank_of).collect();
            choices.extend(self.rank_of_room(&situation, &room, &outing));
            choices.extend(self.health_in(&situation, &room, &outing));
            let choice = choices.into_iter().filter(|(_, aim)| is_allowed(*aim)).min_by_key(|(rank, _)| *rank);
            if let Some((rank, aim)) = choice.filter(|(rank, _)| best.is_none_or(|(best, ..)| *rank < best)) {
                best = Some((rank, number, aim));
                visits_left = match rank {
                    Rank::WantedHeart => 0,
                    Rank::Destination if !self.brief.wants_hearts => 0,
                    Rank::Useful | Rank::Door if self.destination == Destination::Win => visits_left.min(LOOK_AHEAD),
                    _ => visits_left,
                };
            }
            tour.leave(model, number, |way| is_allowed(Aim::Leave(way)), |_| {}, budget)?;
        }
        Ok(best.map(|(_, last, aim)| {
            let path = tour.path_to(last);
            let ways = path.iter().skip(1).filter_map(|visit| tour.visits[*visit].parent?.1).map(Aim::Leave);
            let visits = path.iter().map(|visit| &tour.visits[*visit]);
            let step = |(visit, aim): (&Visit, Aim)| Step { room: visit.room.clone(), place: visit.place, aim };
            visits.zip(ways.chain([aim])).map(step).collect()
        }))
    }

    fn rank(
        &self,
        tour: &Tour,
        room: &RoomModel,
        thing: ThingId,
        last_win: Option<&FxHashSet<Address>>,
    ) -> Option<(Rank, Aim)> {
        let situation = tour.situation;
        let address = room.stage.address_of(thing);
        let is_spent = situation.is_spent(address);
        let (rank, purpose) = match room.feature(thing)? {
            Feature::Exit(leads_to) if self.destination == Destination::Win => {
                let may_leave =
                    self.brief.exits.counts(*leads_to) && (self.brief.wants - situation.abilities).is_empty();
                (may_leave && self.opens_portals(situation, room)).then_some((Rank::Destination, Purpose::Exit))?
            }
            Feature::Ability(ability) if !(situation.abilities | self.brief.avoids).has(*ability) => {
                (Rank::Useful, Purpose::Abilities)
            }
            Feature::Key(_) if !is_spent => (Rank::Useful, Purpose::Keys),
            Feature::Fragment if !is_spent && self.needs.fragments => (Rank::Useful, Purpose::Goal),
            Feature::Switch { .. } if self.lessons.last_switch == Some(address) => return None,
            Feature::Switch { .. } if !is_spent => (Rank::Useful, Purpose::Switches),
            Feature::Switch { once: false, .. } if self.lessons.throws_back < 12 => {
                (Rank::ThrowingBack, Purpose::Again)
            }
            Feature::Door(door) if tour.is_shut(address) && situation.keys[room.chart.doors[*door].lock?] > 0 => {
                let is_doubtful =
                    self.lessons.doubtful.contains(&address) || last_win.is_some_and(|doors| !doors.contains(&address));
                (if is_doubtful { Rank::DoubtfulDoor } else { Rank::Door }, Purpose::Doors)
            }
            _ => return None,
        };
        let rank = if self.destination == Destination::Use(address) { Rank::Destination } else { rank };
        (self.runs_errands || rank == Rank::Destination).then_some((rank, Aim::Get(purpose, thing)))
    }

    /// What there is to do in a room that is no one thing.
    fn rank_of_room(&self, situation: &Situation, room: &RoomModel, outing: &Outing) -> Option<(Rank, Aim)> {
        match self.destination {
            Destination::Floor(level, cells) => {
                (level == room.id() && outing.cells.meets(cells)).then_some((Rank::Destination, Aim::Stand(cells)))
            }
            Destination::Harm(level) => (level == room.id()).then_some((Rank::Destination, Aim::Harm)),
            Destination::Use(_) => None,
            Destination::Win => {
                let is_here = room.id() == self.here.room();
                let is_left = |thing: ThingId| match is_here {
                    true => !room.stage.thing(thing).is_used_up(&self.here.state),
                    false => !situation.is_touched(room.stage.address_of(thing)),
                };
                let mut coins = room.chart.things.coins.iter().filter(|_| situation.coins() < self.needs.coins);
                let has_coins =
                    coins.any(|coins| is_left(coins.thing) && outing.cells.meets(coins.area.cells().grown(1, 2)));
                let wants_loot = room.stage.goal.coins > situation.coins();
                let has_loot = is_here && wants_loot && !self.here.state.drops().is_empty();
                let wants_foes = room.stage.goal.foes.is_some() || wants_loot;
                let has_foes = wants_foes && room.chart.foes.iter().any(|foe| is_left(foe.thing));
                let wins_by_itself =
                    room.stage.goal.exists() && !room.stage.goal.portal && self.brief.exits.counts(None);
                if wins_by_itself
                    && (self.brief.wants - situation.abilities).is_empty()
                    && self.opens_portals(situation, room)
                {
                    return Some((Rank::Destination, Aim::Stand(room.stage.level.cells())));
                }
                (has_coins || has_loot || has_foes).then_some((Rank::Useful, Aim::Work))
            }
        }
    }

    /// The hearts that he has not taken, and if he is wounded the melons.
    fn health_in(&self, situation: &Situation, room: &RoomModel, outing: &Outing) -> impl Iterator<Item = (Rank, Aim)> {
        let state = &self.here.state;
        let is_wounded = state.hero.health < state.most_health(&room.stage.tuning);
        let items = room.chart.things.items.iter().filter(|_| self.destination == Destination::Win);
        items.map(|item| room.stage.thing(*item)).filter_map(move |thing| {
            let rank = match thing.kind {
                Kind::Heart if thing.is_used_up(state) => return None,
                Kind::Heart if self.brief.wants_hearts => Rank::WantedHeart,
                Kind::Heart => Rank::Health,
                Kind::Melon if is_wounded && !situation.is_spent(room.stage.address_of(thing.id)) => Rank::Health,
                _ => return None,
            };
            outing.cells.meets(thing.home.cells()).then_some((rank, Aim::Get(Purpose::Health, thing.id)))
        })
    }

    fn opens_portals(&self, situation: &Situation, room: &RoomModel) -> bool {
        let goal = room.stage.goal;
        let is_down = |thing| situation.is_spent(room.stage.address_of(thing));
        let are_foes_down = match room.stage.plan.all_foes {
            Some(_) => goal.foes_left(&self.here.state) == 0,
            None => goal.foes.is_none() || room.chart.foes.iter().all(|foe| is_down(foe.thing)),
        };
        are_foes_down && goal.fragments_left(&self.here.state) == 0 && goal.coins_left(&self.here.state) == 0
    }
}
