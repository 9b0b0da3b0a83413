//! Real play from one foothold to the next, along a path through rooms. A leg that leaves its room goes on in the next until
//! he is on his feet, so that none ends in a jump that falls short.

use super::course::Course;
use super::situation::Position;
use super::step::Step;
use crate::game::{Brief, Rooms};
use crate::sim::platformer::{self, Carried, Stage, State};
use crate::sim::{Input, Outcome, Simulation, Whereabouts};
use crate::solver::Budget;
use crate::solver::search::{Optimism, Style};
use foothold_shared::Address;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

/// A fall through more rooms than this is not followed.
const MOST_ROOMS_A_LEG: usize = 48;
const MOST_KNOWN: usize = 100_000;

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
        let asked = (
            self.level,
            self.round,
            self.brief.avoids,
            self.brief.least_health,
            &self.brief.exits,
            here.state.hero.health,
        );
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
