//! A world's rooms, modelled as they are needed. What is learned of a room holds for as long as its plan stays the same, so
//! after an edit only the edited room, and the edges of its neighbours, are worked out again.

use super::legs::KnownLegs;
use super::room_model::{RoomModel, middle_of};
use super::survey::{Survey, SurveyKey};
use crate::game::Rooms;
use crate::sim::Whereabouts;
use crate::sim::platformer::{RoomPlan, Stage};
use crate::solver::Budget;
use crate::solver::generous::{NoChart, Origin, Outing, Reach, ShutDoors};
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{CellRect, LevelId, Pack, Props, Variant};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::Arc;

/// A model costs about 12 bytes a cell. Past this many cells, all are dropped and made again as they are needed.
const MOST_CELLS: u64 = 24 << 20;
/// What a small room costs anyway, in cells.
const CELLS_A_ROOM: u64 = 1_000;
/// Outings cost a bit a cell each, and are dropped in the same way.
const MOST_OUTING_CELLS: u64 = 1 << 30;

const KEPT_FLOODS: usize = 128;
const MOST_CELLS_OF_A_KEPT_FLOOD: u64 = 16_384;

/// What one solver hands to the next, for a later version of the same world. It changes no verdict but `unknown`.
#[derive(Debug, Default)]
pub struct Memo {
    /// The pack's rules, presentation and variants, which every stage holds.
    shared: (Props, Props, Arc<Vec<Variant>>),
    /// As the last solver had it.
    world: Option<Arc<World>>,
    /// Of that world, and what it was asked for. The verdict, the marks and the game all want the same one.
    pub(super) survey: Option<(SurveyKey, Arc<Survey>)>,
    rooms: FxHashMap<LevelId, Learned>,
    serial: u64,
    cells: u64,
    outing_cells: u64,
    pub(super) legs: KnownLegs,
}

#[derive(Debug)]
struct Learned {
    plan: Arc<RoomPlan>,
    /// The plan has been compared with the world as it is now.
    is_current: bool,
    models: Vec<Modelled>,
}

#[derive(Debug)]
struct Modelled {
    model: Arc<RoomModel>,
    /// The stage has been handed to this solver's `Rooms`.
    is_kept: bool,
    outings: FxHashMap<ShutDoors, FxHashMap<Origin, Arc<Outing>>>,
}

#[derive(Debug)]
pub struct Model {
    pub rooms: Arc<Rooms<Stage>>,
    pub memo: Memo,
    /// A gate is often crossed again soon with a little more slack, and its flood then only has to go on.
    latest: VecDeque<(Arc<Outing>, Reach)>,
}

impl Model {
    pub fn new(pack: &Pack, world: Arc<World>, mut memo: Memo) -> Self {
        let shared = (pack.rules.clone(), pack.presentation.clone(), pack.variants.clone());
        if std::mem::replace(&mut memo.shared, shared) != memo.shared {
            memo.forget_rooms();
            memo.world = None;
        }
        let is_same = memo.world.replace(world.clone()).is_some_and(|old| Arc::ptr_eq(&old, &world));
        memo.survey.take_if(|_| !is_same);
        memo.rooms.retain(|id, _| world.room(*id).is_some());
        for learned in memo.rooms.values_mut() {
            learned.is_current &= is_same;
            for modelled in &mut learned.models {
                modelled.is_kept = false;
            }
        }
        Self { rooms: Arc::new(Rooms::new(pack, world)), memo, latest: VecDeque::new() }
    }

    pub fn world(&self) -> &Arc<World> {
        self.rooms.world()
    }

    /// `id` must be one of the world's rooms.
    pub fn room(&mut self, id: LevelId, abilities: AbilitySet, budget: &mut Budget) -> Result<Arc<RoomModel>, NoChart> {
        if self.memo.cells > MOST_CELLS {
            self.memo.forget_rooms();
        }
        let Self { rooms, memo, .. } = self;
        let learned = learned(&mut memo.rooms, rooms, id).ok_or(NoChart::TooIntricate)?;
        let known = learned.models.iter().position(|own| own.model.stage.abilities == abilities);
        if known.is_none() {
            let stage = Arc::new(Stage::of_room(rooms.pack(), learned.plan.clone(), abilities));
            memo.serial += 1;
            memo.cells += stage.level.cells().area() + CELLS_A_ROOM;
            let model = Arc::new(RoomModel::new(memo.serial, stage, budget)?);
            learned.models.push(Modelled { model, is_kept: false, outings: FxHashMap::default() });
        }
        let last = learned.models.len() - 1;
        let modelled = &mut learned.models[known.unwrap_or(last)];
        if !std::mem::replace(&mut modelled.is_kept, true) {
            rooms.keep(Whereabouts { room: id, abilities }, modelled.model.stage.clone());
        }
        Ok(modelled.model.clone())
    }

    /// Hands over every stage that still holds, so that a replay need not build them again.
    pub fn keep_stages(&mut self) {
        let Self { rooms, memo, .. } = self;
        for id in memo.rooms.keys().copied().collect::<Vec<_>>() {
            for modelled in learned(&mut memo.rooms, rooms, id).into_iter().flat_map(|learned| &mut learned.models) {
                let stage = &modelled.model.stage;
                if !std::mem::replace(&mut modelled.is_kept, true) {
                    rooms.keep(Whereabouts { room: id, abilities: stage.abilities }, stage.clone());
                }
            }
        }
    }

    fn known_outings(&mut self, room: &RoomModel, shut: &ShutDoors) -> Option<&mut FxHashMap<Origin, Arc<Outing>>> {
        let models = &mut self.memo.rooms.get_mut(&room.id())?.models;
        let outings = &mut models.iter_mut().find(|own| own.model.serial == room.serial)?.outings;
        if !outings.contains_key(shut) {
            outings.insert(shut.clone(), FxHashMap::default());
        }
        outings.get_mut(shut)
    }

    /// `narrower` is one of this room from an origin that `origin` covers.
    pub fn outing(
        &mut self,
        room: &RoomModel,
        shut: &ShutDoors,
        origin: &Origin,
        narrower: Option<&Arc<Outing>>,
        budget: &mut Budget,
    ) -> Result<Arc<Outing>, NoChart> {
        budget.spend_cells(16)?;
        if let Some(outing) = self.known_outings(room, shut).and_then(|known| known.get(origin)) {
            return Ok(outing.clone());
        }
        let RoomModel { chart, stage, gates, .. } = room;
        let is_narrower = |(outing, reach): &(Arc<Outing>, Reach)| {
            narrower.is_some_and(|narrower| Arc::ptr_eq(outing, narrower)) && reach.is_with(shut)
        };
        let begun = self.latest.iter().rposition(is_narrower).and_then(|place| self.latest.remove(place));
        let mut reach = begun.map_or_else(|| Reach::before(chart, gates, shut, origin), |(_, reach)| reach);
        let outing = Arc::new(Outing::new(chart, stage, gates, origin, &mut reach, budget)?);
        if chart.bounds.area() <= MOST_CELLS_OF_A_KEPT_FLOOD {
            self.latest.drain(..self.latest.len().saturating_sub(KEPT_FLOODS - 1));
            self.latest.push_back((outing.clone(), reach));
        }
        self.memo.outing_cells += room.chart.bounds.area() + CELLS_A_ROOM * 2;
        if self.memo.outing_cells > MOST_OUTING_CELLS {
            self.memo.forget_rooms();
        }
        self.known_outings(room, shut).map(|known| known.insert(origin.clone(), outing.clone()));
        Ok(outing)
    }

    /// The outing from `floor`, which `from` gets to. Most floors lead back to one that is known, and so share its outing.
    pub fn outing_from_floor(
        &mut self,
        room: &RoomModel,
        shut: &ShutDoors,
        floor: CellRect,
        from: Option<(CellRect, &Arc<Outing>)>,
        budget: &mut Budget,
    ) -> Result<Arc<Outing>, NoChart> {
        let origin = Origin::standing(middle_of(floor));
        let is_known = self.known_outings(room, shut).is_some_and(|known| known.contains_key(&origin));
        if let Some((other, outing)) = from.filter(|_| !is_known)
            && Outing::gets_to(&room.chart, shut, middle_of(floor), other, budget)?
        {
            self.known_outings(room, shut).map(|known| known.insert(origin, outing.clone()));
            return Ok(outing.clone());
        }
        self.outing(room, shut, &origin, None, budget)
    }
}

impl Memo {
    fn forget_rooms(&mut self) {
        self.rooms.clear();
        self.cells = 0;
        self.outing_cells = 0;
    }
}

/// What is known of a room as it is now.
fn learned<'a>(all: &'a mut FxHashMap<LevelId, Learned>, rooms: &Rooms<Stage>, id: LevelId) -> Option<&'a mut Learned> {
    if !all.get(&id).is_some_and(|learned| learned.is_current) {
        let plan = RoomPlan::new(rooms.pack(), rooms.world(), rooms.world().room(id)?);
        let learned = all.remove(&id).filter(|learned| *learned.plan == plan);
        let learned = learned.unwrap_or_else(|| Learned { plan: Arc::new(plan), is_current: true, models: Vec::new() });
        all.insert(id, Learned { is_current: true, ..learned });
    }
    all.get_mut(&id)
}
