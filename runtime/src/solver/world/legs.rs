//! Real play from one foothold to the next, along a path through rooms. A leg that leaves its room goes on in the next until
//! he is on his feet, so that none ends in a jump that falls short.

use super::room_model::RoomModel;
use super::situation::Position;
use super::tour::{Place, Way};
use crate::game::{Brief, Rooms};
use crate::sim::platformer::{self, Carried, Stage, State, ThingId};
use crate::sim::{Buttons, Input, Outcome, Simulation, Whereabouts};
use crate::slices;
use crate::solver::search::leg::{self, Ending, Onward};
use crate::solver::search::{Distance, Heuristic, Objective, Optimism, Pilot, Purpose, Style};
use crate::solver::{Budget, CellSet};
use foothold_shared::{Address, Cell, CellRect};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

/// Moves tried without getting nearer, before a landing is given up.
const LANDING_PATIENCE: u32 = 48;
/// A fall through more rooms than this is not followed.
const MOST_ROOMS_A_LEG: usize = 48;
const MOST_KNOWN: usize = 100_000;

/// What to do in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    Leave(Way),
    Get(Purpose, ThingId),
    /// Any coin or enemy that the goal asks for.
    Work,
    Stand(CellRect),
    /// Anything that hurts.
    Harm,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub room: Arc<RoomModel>,
    /// Where he comes in.
    pub place: Place,
    pub aim: Aim,
}

pub struct Leg {
    pub end: Position,
    pub inputs: Arc<[Input]>,
    /// How many steps of the path it has done.
    pub steps: usize,
}

/// Legs that were found before, by what they were for. Each is checked by play before it is used.
#[derive(Debug, Default)]
pub struct KnownLegs {
    found: FxHashMap<u64, KnownLeg>,
    failed: FxHashSet<u64>,
    /// The doors that the last win unlocked, if that was found by searching.
    pub doors_of_last_win: Option<FxHashSet<Address>>,
}

#[derive(Debug)]
struct KnownLeg {
    inputs: Arc<[Input]>,
    steps: usize,
    /// What [`outcome_of`] gave for it.
    outcome: u64,
    last_play: Option<Play>,
}

/// From the same state, and through the same stages, a leg ends the same.
#[derive(Debug)]
struct Play {
    start: State,
    stages: Vec<Arc<Stage>>,
    end: Position,
}

impl Play {
    fn of(inputs: &[Input], here: &Position, rooms: &Rooms<Stage>) -> Self {
        let mut play = Self { start: here.state.clone(), stages: vec![here.stage.clone()], end: here.clone() };
        let Position { stage, state } = &mut play.end;
        let mut events = Vec::new();
        for input in inputs {
            events.clear();
            platformer::step(stage, state, input.alone(), &mut events);
            if stage.has_left(state) {
                play.stages.extend(rooms.stage(stage.whereabouts(state)));
                rooms.follow(stage, state, &mut events);
            }
        }
        play
    }

    fn still_holds(&self, here: &Position, rooms: &Rooms<Stage>) -> bool {
        let is_current = |stage: &Arc<Stage>| {
            let at = Whereabouts { room: stage.level.id, abilities: stage.abilities };
            rooms.stage(at).is_some_and(|now| Arc::ptr_eq(&now, stage))
        };
        self.start == here.state && self.stages.iter().all(is_current)
    }
}

/// How hard a leg tries.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub rooms: &'a Rooms<Stage>,
    pub brief: &'a Brief<Carried>,
    /// From 0, for what any player can do, to [`Effort::MOST`].
    pub level: u32,
    pub round: u32,
}

impl Effort<'_> {
    pub const MOST: u32 = 2;

    /// The first leg of `path`, from `here`. `None` if none was found.
    pub async fn leg(
        self,
        known: &mut KnownLegs,
        path: &[Step],
        here: &Position,
        budget: &mut Budget<'_>,
    ) -> Option<Leg> {
        let cell = here.state.hero.feet.standing_cell();
        let aims: Vec<_> = path.iter().take(2).map(|step| (step.room.id(), step.aim)).collect();
        let purpose = FxBuildHasher.hash_one((here.stage.abilities, cell, aims));
        if let Some(leg) = known.found.get_mut(&purpose).and_then(|known| self.play_again(known, here, budget)) {
            return Some(Leg { steps: leg.steps.min(path.len()), ..leg });
        }
        let serials: Vec<_> = path.iter().take(2).map(|step| step.room.serial).collect();
        let doors = path[0].room.chart.shut(|door| here.stage.thing(door.thing).is_wall(&here.state));
        let asked = (self.level, self.round, self.brief.avoids, self.brief.least_health);
        let failure = FxBuildHasher.hash_one((purpose, serials, doors, asked));
        if known.failed.contains(&failure) {
            return None;
        }
        if known.found.len() + known.failed.len() > MOST_KNOWN {
            *known = KnownLegs::default();
        }
        let Some(leg) = self.search(path, here, budget).await else {
            known.failed.extend(budget.spend(1).then_some(failure));
            return None;
        };
        let outcome = outcome_of(&here.state, &leg.end);
        known
            .found
            .insert(purpose, KnownLeg { inputs: leg.inputs.clone(), steps: leg.steps, outcome, last_play: None });
        Some(leg)
    }

    fn play_again(self, known: &mut KnownLeg, here: &Position, budget: &mut Budget) -> Option<Leg> {
        known.last_play.take_if(|play| !play.still_holds(here, self.rooms));
        let end = known.last_play.get_or_insert_with(|| Play::of(&known.inputs, here, self.rooms)).end.clone();
        let state = &end.state;
        let is_wanted = state.hero.health >= self.brief.least_health
            && ((state.travels.gains.abilities - here.stage.abilities) & self.brief.avoids).is_empty()
            && (state.outcome() != Outcome::Won || self.brief.exits.counts(state.exit));
        let is_same = budget.spend(known.inputs.len() as u64) && outcome_of(&here.state, &end) == known.outcome;
        (is_wanted && is_same).then(|| Leg { end, inputs: known.inputs.clone(), steps: known.steps })
    }

    fn styles(self, stage: &Stage) -> Vec<Style> {
        let is_timed = stage.goal.time_limit.is_some();
        let first = Style::of_round(0, is_timed);
        // Health that is not given back has to last for the whole world.
        let caution = if stage.tuning.respawns && !stage.tuning.counts_lives { first.caution } else { 6_000 };
        let brisk = Style { patience: 500, caution, ..first };
        match (self.level, self.round) {
            (0, 0) if is_timed => vec![brisk],
            // Walking leaves his stamina full, so the legs that follow play the same whatever came before.
            (0, 0) => vec![Style { sprints: false, patience: 60, ..brisk }, brisk],
            (0, round) => vec![Style { patience: 800, ..Style::of_round(round, is_timed) }],
            (level, round) => vec![Style::of_round(round * Self::MOST + level, is_timed)],
        }
    }

    async fn search(self, path: &[Step], here: &Position, budget: &mut Budget<'_>) -> Option<Leg> {
        let path = &path[..path.len().min(MOST_ROOMS_A_LEG)];
        let optimisms = [Optimism::Plain, Optimism::Daring, Optimism::Blind];
        for optimism in optimisms.into_iter().take(self.level as usize + 1) {
            let mut heuristics: Vec<_> = path.iter().map(|_| None).collect();
            for style in self.styles(&here.stage) {
                let course =
                    Course { effort: self, style, optimism, path, heuristics: &mut heuristics, is_landing: false };
                if let Some((state, inputs, steps)) = course.run(&here.state, budget).await {
                    let stage = self.rooms.stage(here.stage.whereabouts(&state))?;
                    return Some(Leg { end: Position { stage, state }, inputs: inputs.into(), steps });
                }
            }
        }
        None
    }
}

/// All about the end of a leg that the rest of a plan depends on.
fn outcome_of(from: &State, Position { stage, state }: &Position) -> u64 {
    let whereabouts = stage.whereabouts(state);
    let keys: Vec<_> = state.keys.iter().map(|(colour, held)| held.wrapping_sub(from.keys[colour])).collect();
    let since = |count: fn(&State) -> u32| count(state).wrapping_sub(count(from));
    let done = [since(|state| state.workings), since(|state| state.fragments), since(|state| state.deaths)];
    let earned = stage.goal.foes.map(|_| since(|state| state.foes_down));
    let hero = (state.hero.feet.standing_cell(), state.hero.is_on_his_feet());
    FxBuildHasher.hash_one((
        whereabouts,
        state.outcome(),
        hero,
        keys,
        done,
        earned,
        state.coins > from.coins && stage.goal.coins > 0,
    ))
}

/// One search through the first room of a path.
struct Course<'a, 'p> {
    effort: Effort<'a>,
    style: Style,
    optimism: Optimism,
    path: &'p [Step],
    /// One for each step, made when he first comes to its room.
    heuristics: &'a mut [Option<Heuristic<'p>>],
    is_landing: bool,
}

/// The rest of a course, for a state that has left its room.
struct Rest<'a, 'p> {
    course: Course<'a, 'p>,
    from: &'p Step,
    /// How many steps were done by the last state that was followed.
    steps: usize,
}

impl<'p> Course<'_, 'p> {
    /// Where it ends, its inputs, and how many steps it has done.
    async fn run(self, start: &State, budget: &mut Budget<'_>) -> Option<(State, Vec<Input>, usize)> {
        let (step, path) = self.path.split_first()?;
        let (heuristic, heuristics) = self.heuristics.split_first_mut()?;
        let RoomModel { stage, chart, .. } = &*step.room;
        let objective = step.objective(start, self.effort.brief);
        let heuristic = heuristic.get_or_insert_with(|| {
            Heuristic::new(stage, chart, None, start, self.optimism, &objective.targets(stage, chart, start))
        });
        let has_way = self.is_landing || heuristic.distance(start, Distance::MAX, budget).is_some();
        if !budget.spend(std::mem::take(&mut heuristic.work)) || !has_way {
            return None;
        }
        let style = if self.is_landing { Style { patience: LANDING_PATIENCE, ..self.style } } else { self.style };
        let pilot = Pilot::new(stage, chart, style, &objective, start, self.effort.brief);
        let steps = usize::from(!self.is_landing);
        let mut rest = Rest { course: Course { path, heuristics, ..self }, from: step, steps };
        match leg::run(pilot, start, &objective, heuristic, &mut rest, &mut CellSet::default(), budget).await {
            Ending::Arrived { state, inputs, .. } => Some((*state, inputs, rest.steps)),
            Ending::GaveUp(_) => None,
        }
    }
}

impl Onward for Rest<'_, '_> {
    fn is_landing(&self) -> bool {
        self.course.is_landing
    }

    fn follow(&mut self, left: &State, budget: &mut Budget) -> Option<(State, Vec<Input>)> {
        let Effort { rooms, brief, .. } = self.course.effort;
        let old = &self.from.room.stage;
        let gained = left.travels.gains.abilities - old.abilities;
        if !(gained & brief.avoids).is_empty() || left.travels.leaving.is_some() && !self.from.is_left_by(left) {
            return None;
        }
        let mut next = Position { stage: old.clone(), state: left.clone() };
        rooms.follow(&mut next.stage, &mut next.state, &mut Vec::new());
        if gained.is_empty() && Arc::ptr_eq(&next.stage, old) || !budget.spend(8) {
            return None;
        }
        if next.state.hero.is_on_his_feet() || !gained.is_empty() {
            // With a new ability the path is planned again, so all that is left to do is to come down.
            let (state, inputs) = come_down(next, rooms)?;
            self.steps = 1;
            return Some((state, inputs));
        }
        let Course { effort, style, optimism, path, .. } = self.course;
        let landing = Course { effort, style, optimism, path, heuristics: self.course.heuristics, is_landing: true };
        let (state, inputs, steps) = slices::finish(Box::pin(landing.run(&next.state, budget)))?;
        self.steps = 1 + steps;
        Some((state, inputs))
    }
}

/// Holds on or steers until he stands, unhurt and in the same room.
fn come_down(from: Position, rooms: &Rooms<Stage>) -> Option<(State, Vec<Input>)> {
    const LONGEST_FALL: usize = 240;
    let held = from.state.hero.held & platformer::buttons::JUMP;
    let ways = [0, from.state.hero.facing(), -from.state.hero.facing()];
    ways.into_iter().map(|way| Input::of(held | Buttons::towards(way))).find_map(|input| {
        let Position { mut stage, mut state } = from.clone();
        let mut inputs = Vec::new();
        while !state.hero.is_on_his_feet() && state.hero.is_alive() && inputs.len() < LONGEST_FALL {
            platformer::step(&stage, &mut state, input.alone(), &mut Vec::new());
            rooms.follow(&mut stage, &mut state, &mut Vec::new());
            inputs.push(input);
        }
        let is_same = Arc::ptr_eq(&stage, &from.stage) && state.outcome() == Outcome::Playing;
        (state.hero.is_on_his_feet() && is_same).then_some((state, inputs))
    })
}

impl Step {
    fn objective(&self, state: &State, brief: &Brief<Carried>) -> Objective {
        let RoomModel { stage, chart, gates, .. } = &*self.room;
        let at = |purpose, cells: Vec<Cell>| Objective { cells, ..Objective::of(purpose, Vec::new()) };
        match self.aim {
            Aim::Leave(Way::Gate(gate)) => at(Purpose::Way, gates[gate].cells.iter().collect()),
            Aim::Leave(Way::Passage(thing)) => Objective::of(Purpose::Way, vec![thing]),
            Aim::Get(purpose, thing) => Objective::of(purpose, vec![thing]),
            Aim::Stand(cells) => at(Purpose::Spot, cells.iter().collect()),
            Aim::Harm => at(Purpose::Harm, chart.harmful_cells(stage).collect()),
            Aim::Work => {
                let mut objective = Objective::new(Purpose::Goal, stage, chart, state, &brief.exits);
                let coins = chart.things.coins.iter().filter(|coins| coins.most > 0).map(|coins| coins.thing);
                objective.things.extend(coins.filter(|coin| !stage.thing(*coin).is_used_up(state)));
                objective.things.sort_unstable();
                objective.things.dedup();
                objective
            }
        }
    }

    /// What it is for, to follow "no way", and where that is.
    pub fn describe(&self) -> (String, Option<Cell>) {
        let room = &self.room;
        let name = room.name();
        match self.aim {
            Aim::Leave(Way::Gate(gate)) => {
                let edge = format!("{:?}", room.gates[gate].edge).to_lowercase();
                (format!("out of {name} by its {edge} edge"), room.gates[gate].cells.iter().last())
            }
            Aim::Leave(Way::Passage(thing)) | Aim::Get(_, thing) => {
                let kind = room.stage.thing(thing).kind.label().to_lowercase();
                (format!("to the {kind} in {name}"), Some(room.cell_of(thing)))
            }
            Aim::Work | Aim::Stand(_) | Aim::Harm => (format!("to the goal in {name}"), None),
        }
    }

    /// Whether `state` is leaving by the way that this step is for.
    fn is_left_by(&self, state: &State) -> bool {
        let room = &self.room;
        let Some(leaving) = state.travels.leaving else { return false };
        match (self.aim, leaving.way) {
            (Aim::Leave(Way::Gate(gate)), platformer::Way::Edge(edge, _)) => {
                let gate = room.gates[gate];
                (gate.edge, gate.leads_to) == (edge, leaving.room)
                    && gate.cells.grown(1, 1).contains(state.hero.feet.standing_cell())
            }
            (Aim::Leave(Way::Passage(thing)), platformer::Way::Passage(entity)) => {
                let twin = Address { level: leaving.room, entity };
                room.chart.things.passages.iter().any(|passage| passage.thing == thing && passage.twin == twin)
            }
            _ => false,
        }
    }
}
