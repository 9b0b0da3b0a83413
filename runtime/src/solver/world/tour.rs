//! Spreads the generous model through a world: outing by outing, across gates and through passages. Whatever was once reached
//! stays reached, so it covers every respawn but the first.

use super::model::Model;
use super::room_model::{Feature, RoomModel, middle_of};
use super::situation::Situation;
use crate::sim::Vec2;
use crate::sim::platformer::ThingId;
use crate::solver::Budget;
use crate::solver::generous::{NoChart, Origin, Outing, ShutDoors};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Address, CellRect, LevelId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::Arc;

/// A way into a room, or a spot in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Gate(usize),
    Feet(Vec2),
}

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Gate(usize),
    Passage(ThingId),
}

#[derive(Clone, Debug)]
pub struct Visit {
    pub room: Arc<RoomModel>,
    pub place: Place,
    origin: Origin,
    /// `None` until it has been made.
    pub outing: Option<Arc<Outing>>,
    /// The visit that first led to it, and by which way unless that is in the same room.
    pub parent: Option<(usize, Option<Way>)>,
    /// Where it is from the middle of a floor, that floor.
    pub floor: Option<CellRect>,
    is_waiting: bool,
}

#[derive(Clone, Debug)]
pub struct RoomTour {
    pub room: Arc<RoomModel>,
    pub shut: ShutDoors,
    /// By their numbers in the tour.
    pub visits: SmallVec<[usize; 6]>,
}

/// He keeps the same abilities throughout, and no door opens unless [`Tour::open`] is called.
#[derive(Clone, Debug)]
pub struct Tour<'a> {
    pub situation: &'a Situation,
    pub abilities: AbilitySet,
    pub visits: Vec<Visit>,
    pub rooms: FxHashMap<LevelId, RoomTour>,
    pub opened: FxHashSet<Address>,
    /// For each door that is shut, the rooms that have it and its number there.
    shut_in: FxHashMap<Address, SmallVec<[(LevelId, usize); 2]>>,
    waiting: VecDeque<usize>,
}

impl<'a> Tour<'a> {
    pub fn new(
        model: &mut Model,
        situation: &'a Situation,
        abilities: AbilitySet,
        opened: FxHashSet<Address>,
        budget: &mut Budget,
    ) -> Result<Self, NoChart> {
        let mut tour = Self {
            situation,
            abilities,
            visits: Vec::new(),
            rooms: FxHashMap::default(),
            opened,
            shut_in: FxHashMap::default(),
            waiting: VecDeque::new(),
        };
        tour.opened.extend(&situation.open);
        for (room, origin) in &situation.origins {
            let room = tour.enter(model, *room, budget)?;
            tour.offer(&room, origin.clone(), None);
        }
        Ok(tour)
    }

    fn enter(&mut self, model: &mut Model, id: LevelId, budget: &mut Budget) -> Result<Arc<RoomModel>, NoChart> {
        if let Some(known) = self.rooms.get(&id) {
            return Ok(known.room.clone());
        }
        let room = model.room(id, self.abilities, budget)?;
        budget.spend_cells(room.chart.doors.len() as u64)?;
        let mut shut = room.chart.shut(|_| true);
        for (number, door) in room.chart.doors.iter().enumerate() {
            let address = room.stage.address_of(door.thing);
            if self.opened.contains(&address) || room.starts_shut[number] == self.situation.is_spent(address) {
                shut.open(number);
            } else {
                self.shut_in.entry(address).or_default().push((id, number));
            }
        }
        self.rooms.insert(id, RoomTour { room: room.clone(), shut, visits: SmallVec::new() });
        Ok(room)
    }

    /// Returns the number of the visit from there.
    fn offer(&mut self, room: &Arc<RoomModel>, origin: Origin, parent: Option<(usize, Option<Way>)>) -> usize {
        let place = match &origin {
            Origin::Gate(gate, _) => Place::Gate(*gate),
            Origin::Feet { at, .. } => Place::Feet(*at),
        };
        let own = self.rooms.get(&room.id()).map_or(&[][..], |own| &own.visits);
        let Some(number) = own.iter().copied().find(|visit| self.visits[*visit].place == place) else {
            let number = self.visits.len();
            let visit =
                Visit { room: room.clone(), place, origin, outing: None, parent, floor: None, is_waiting: true };
            self.visits.push(visit);
            self.rooms.entry(room.id()).and_modify(|own| own.visits.push(number));
            self.waiting.push_back(number);
            return number;
        };
        let wider = match (&self.visits[number].origin, &origin) {
            (Origin::Gate(gate, known), Origin::Gate(_, more)) => {
                known.widened(more).map(|all| Origin::Gate(*gate, all))
            }
            (Origin::Feet { rising: known, .. }, Origin::Feet { rising, .. }) => (rising > known).then_some(origin),
            _ => None,
        };
        if let Some(wider) = wider {
            self.visits[number].origin = wider;
            self.visit_again(number);
        }
        number
    }

    fn visit_again(&mut self, number: usize) {
        if !std::mem::replace(&mut self.visits[number].is_waiting, true) {
            self.waiting.push_back(number);
        }
    }

    pub fn open(&mut self, door: Address) {
        self.opened.insert(door);
        for (room, number) in self.shut_in.remove(&door).unwrap_or_default() {
            let Some(own) = self.rooms.get_mut(&room) else { continue };
            own.shut.open(number);
            for visit in own.visits.clone() {
                self.visit_again(visit);
            }
        }
    }

    /// Whether a door that he has come near is still shut.
    pub fn is_shut(&self, door: Address) -> bool {
        self.shut_in.contains_key(&door)
    }

    /// Makes the next visit, nearest first, and returns its number. Go on from it with [`Self::leave`].
    pub fn next(&mut self, model: &mut Model, budget: &mut Budget) -> Result<Option<(usize, Arc<Outing>)>, NoChart> {
        let Some(number) = self.waiting.pop_front() else { return Ok(None) };
        let visit = &self.visits[number];
        let own = &self.rooms[&visit.room.id()];
        let outing = match visit.floor {
            Some(floor) => {
                let others = own.visits.iter().map(|other| &self.visits[*other]);
                let mut known = others.filter_map(|other| Some((other.floor?, other.outing.as_ref()?)));
                let from = known.find(|(_, outing)| outing.cells.meets(floor));
                model.outing_from_floor(&visit.room, &own.shut, floor, from, budget)?
            }
            None => model.outing(&visit.room, &own.shut, &visit.origin, visit.outing.as_ref(), budget)?,
        };
        self.visits[number].is_waiting = false;
        self.visits[number].outing = Some(outing.clone());
        Ok(Some((number, outing)))
    }

    /// Goes on from a visit by each of its ways out that `is_allowed`, and tells `led_to` the visits that they lead to.
    pub fn leave(
        &mut self,
        model: &mut Model,
        number: usize,
        is_allowed: impl Fn(Way) -> bool,
        mut led_to: impl FnMut(usize),
        budget: &mut Budget,
    ) -> Result<(), NoChart> {
        let Visit { room, outing: Some(outing), .. } = &self.visits[number] else { return Ok(()) };
        let (room, outing) = (room.clone(), outing.clone());
        for (gate, crossing) in outing.crossings.iter().filter(|(gate, _)| is_allowed(Way::Gate(*gate))) {
            let next = self.enter(model, room.gates[*gate].leads_to, budget)?;
            let Some(behind) = next.gate_behind(room.id(), room.gates[*gate]) else { continue };
            let crossing = match room.stage.tuning.moves_like(&next.stage.tuning) {
                true => crossing.clone(),
                false => crossing.at_speed(&next.chart, room.stage.strongest_launch()),
            };
            led_to(self.offer(&next, Origin::Gate(behind, crossing), Some((number, Some(Way::Gate(*gate))))));
        }
        for thing in outing.touched.iter().filter(|thing| is_allowed(Way::Passage(**thing))) {
            let Some(Feature::Passage(twin)) = room.feature(*thing) else { continue };
            let next = self.enter(model, twin.level, budget)?;
            let mut passages = next.chart.things.passages.iter();
            let out = passages.find(|passage| next.stage.thing(passage.thing).entity == twin.entity);
            if let Some(feet) = out.and_then(|passage| passage.feet) {
                led_to(self.offer(&next, Origin::standing(feet), Some((number, Some(Way::Passage(*thing))))));
            }
        }
        Ok(())
    }

    /// Adds a visit from each floor that a visit gets to.
    pub fn stand_on_floors(&mut self, number: usize, mut led_to: impl FnMut(usize)) {
        let Visit { room, outing: Some(outing), .. } = &self.visits[number] else { return };
        let (room, outing) = (room.clone(), outing.clone());
        for floor in room.floors().iter().filter(|floor| outing.cells.meets(**floor)) {
            let visit = self.offer(&room, Origin::standing(middle_of(*floor)), Some((number, None)));
            self.visits[visit].floor = Some(*floor);
            led_to(visit);
        }
    }

    /// An earlier visit with the very same outing.
    pub fn first_alike(&self, number: usize) -> Option<usize> {
        let outing = self.visits[number].outing.as_ref()?;
        let mut earlier =
            self.rooms[&self.visits[number].room.id()].visits.iter().copied().filter(|other| *other < number);
        earlier.find(|other| self.visits[*other].outing.as_ref().is_some_and(|own| Arc::ptr_eq(own, outing)))
    }

    pub fn outings_in(&self, room: LevelId) -> impl Iterator<Item = &Outing> {
        let visits = self.rooms.get(&room).into_iter().flat_map(|own| &own.visits);
        visits.filter_map(|visit| self.visits[*visit].outing.as_deref())
    }

    /// Whether he might be anywhere in `room`. A gate can lead straight into a door.
    pub fn has_entered(&self, room: LevelId) -> bool {
        self.outings_in(room).any(|outing| outing.cells.iter().next().is_some())
    }

    /// The visit that `number` began from, and those after it.
    pub fn path_to(&self, number: usize) -> Vec<usize> {
        let mut path: Vec<_> =
            std::iter::successors(Some(number), |visit| Some(self.visits[*visit].parent?.0)).collect();
        path.reverse();
        path
    }
}
