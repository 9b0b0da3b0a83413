//! All that the hero might come to do in a world: a tour in which what he finds opens more of it.

use super::model::Model;
use super::room_model::{Feature, RoomModel};
use super::situation::Situation;
use super::tour::Tour;
use crate::game::Exits;
use crate::sim::platformer::ThingId;
use crate::solver::Budget;
use crate::solver::generous::NoChart;
use foothold_shared::kinds::{KeyColour, PerColour};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Address, LevelId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locks {
    /// Any key that he holds or can reach opens every door of its colour.
    AsEarned,
    /// Each stays shut until [`Closure::unlock`] spends a key on it.
    Counted,
}

#[derive(Clone, Debug)]
pub struct Closure<'a> {
    pub tour: Tour<'a>,
    locks: Locks,
    /// The abilities that he picks up if he finds them.
    takes: AbilitySet,
    /// Those found, which he has from the next round on.
    pending: AbilitySet,
    /// What he has in each round. With each new ability the tour begins again.
    pub rounds: Vec<AbilitySet>,
    /// The tours of the rounds before this one.
    pub earlier: Vec<Arc<Tour<'a>>>,
    /// The first round in which he might be in each room.
    pub first_round: FxHashMap<LevelId, usize>,
    /// The keys, switches, fragments and abilities that he might touch.
    pub found: FxHashSet<Address>,
    /// Those that he held or has found, less those spent.
    pub keys: PerColour<u32>,
    pub fragments: u32,
    /// The shut doors that he might touch, with their locks, in the order found.
    pub doors: Vec<(Address, Option<KeyColour>)>,
    /// Those that keys were spent on, in order.
    pub unlocked: Vec<Address>,
    /// The rooms in which he might win, and where each win leads.
    pub ends: Vec<(Arc<RoomModel>, Option<LevelId>)>,
}

impl<'a> Closure<'a> {
    pub fn new(
        model: &mut Model,
        situation: &'a Situation,
        locks: Locks,
        takes: AbilitySet,
        budget: &mut Budget,
    ) -> Result<Self, NoChart> {
        let mut keys = PerColour::default();
        for (colour, held) in situation.keys.iter() {
            keys[colour] = held.into();
        }
        Ok(Self {
            tour: Tour::new(model, situation, situation.abilities, FxHashSet::default(), budget)?,
            locks,
            takes,
            pending: AbilitySet::NONE,
            rounds: vec![situation.abilities],
            earlier: Vec::new(),
            first_round: FxHashMap::default(),
            found: FxHashSet::default(),
            keys,
            fragments: situation.fragments(),
            doors: Vec::new(),
            unlocked: Vec::new(),
            ends: Vec::new(),
        })
    }

    /// All that he might do, with any key opening any door of its colour.
    pub fn whole(
        model: &mut Model,
        situation: &'a Situation,
        takes: AbilitySet,
        budget: &mut Budget,
    ) -> Result<Self, NoChart> {
        let mut closure = Self::new(model, situation, Locks::AsEarned, takes, budget)?;
        closure.spread(model, budget, |_| false)?;
        Ok(closure)
    }

    /// As [`Self::whole`], for a world that may not have been modelled yet.
    pub async fn whole_in_slices(
        model: &mut Model,
        situation: &'a Situation,
        takes: AbilitySet,
        budget: &mut Budget<'_>,
    ) -> Result<Self, NoChart> {
        let mut closure = Self::new(model, situation, Locks::AsEarned, takes, budget)?;
        while closure.advance(model, budget)? {
            budget.allow_pause().await;
        }
        Ok(closure)
    }

    /// Goes on until nothing changes, or until it `is_enough`, and then returns true.
    pub fn spread(
        &mut self,
        model: &mut Model,
        budget: &mut Budget,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<bool, NoChart> {
        let mut known = None;
        loop {
            let now = Some((self.found.len(), self.ends.len()));
            if std::mem::replace(&mut known, now) != now && is_enough(self) {
                return Ok(true);
            }
            if !self.advance(model, budget)? {
                return Ok(false);
            }
        }
    }

    /// Makes one visit, or begins the next round. False if there is nothing left to do.
    fn advance(&mut self, model: &mut Model, budget: &mut Budget) -> Result<bool, NoChart> {
        let Some((number, outing)) = self.tour.next(model, budget)? else {
            if self.pending.is_empty() {
                return Ok(false);
            }
            let abilities = self.tour.abilities | std::mem::take(&mut self.pending);
            let next = Tour::new(model, self.tour.situation, abilities, std::mem::take(&mut self.tour.opened), budget)?;
            self.earlier.push(Arc::new(std::mem::replace(&mut self.tour, next)));
            self.rounds.push(abilities);
            self.doors.clear();
            return Ok(true);
        };
        let room = self.tour.visits[number].room.clone();
        if outing.cells.iter().next().is_some() {
            self.first_round.entry(room.id()).or_insert(self.rounds.len() - 1);
            if room.stage.goal.exists() && !room.stage.goal.portal {
                self.note_end(&room, None);
            }
        }
        for thing in &outing.touched {
            self.touch(&room, *thing);
        }
        self.tour.leave(model, number, |_| true, |_| {}, budget)?;
        Ok(true)
    }

    fn note_end(&mut self, room: &Arc<RoomModel>, exit: Option<LevelId>) {
        if !self.ends.iter().any(|(known, own)| known.id() == room.id() && *own == exit) {
            self.ends.push((room.clone(), exit));
        }
    }

    fn touch(&mut self, room: &Arc<RoomModel>, thing: ThingId) {
        let address = room.stage.address_of(thing);
        let is_spent = self.tour.situation.is_spent(address);
        match room.feature(thing) {
            Some(Feature::Key(colour)) if !is_spent && self.found.insert(address) => {
                self.keys[*colour] += 1;
                if self.locks == Locks::AsEarned {
                    for (door, _) in self.doors.extract_if(.., |(_, lock)| *lock == Some(*colour)) {
                        self.tour.open(door);
                    }
                }
            }
            Some(Feature::Switch { works, once }) if !(*once && is_spent) && self.found.insert(address) => {
                for door in works {
                    self.tour.open(*door);
                }
            }
            Some(Feature::Fragment) if !is_spent && self.found.insert(address) => self.fragments += 1,
            Some(Feature::Ability(ability)) => {
                self.found.insert(address);
                self.pending = self.pending | ((AbilitySet::from(*ability) & self.takes) - self.tour.abilities);
            }
            Some(Feature::Exit(leads_to)) => self.note_end(room, *leads_to),
            Some(Feature::Door(number)) if self.tour.is_shut(address) => match room.chart.doors[*number].lock {
                Some(colour) if self.locks == Locks::AsEarned && self.keys[colour] > 0 => self.tour.open(address),
                lock if !self.doors.contains(&(address, lock)) => self.doors.push((address, lock)),
                _ => {}
            },
            _ => {}
        }
    }

    /// The doors that he might touch and has a key for.
    pub fn unlockable(&self) -> impl Iterator<Item = (Address, KeyColour)> {
        let locked = self.doors.iter().filter_map(|(door, lock)| Some((*door, (*lock)?)));
        locked.filter(|(door, colour)| self.keys[*colour] > 0 && self.tour.is_shut(*door))
    }

    pub fn unlock(&mut self, (door, colour): (Address, KeyColour)) {
        self.keys[colour] -= 1;
        self.unlocked.push(door);
        self.doors.retain(|(own, _)| *own != door);
        self.tour.open(door);
    }

    /// The wins that he might come to. It takes for granted the coins and the enemies that a goal asks for.
    pub fn wins<'c>(&'c self, exits: &'c Exits) -> impl Iterator<Item = &'c (Arc<RoomModel>, Option<LevelId>)> {
        let has_fragments = |room: &RoomModel| room.stage.goal.fragments.is_none_or(|all| self.fragments >= all);
        self.ends.iter().filter(move |(room, exit)| exits.counts(*exit) && has_fragments(room))
    }

    pub fn might_win(&self, exits: &Exits) -> bool {
        self.wins(exits).next().is_some()
    }
}
