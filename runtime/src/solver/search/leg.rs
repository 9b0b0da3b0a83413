//! A best-first search over moves. It goes where the heuristic points, and penalises places where it has been, which is
//! how it gets out of the dead ends that the heuristic does not know of.

use super::Style;
use super::heuristic::{Distance, Heuristic};
use super::moves::{Move, Pilot};
use super::objective::{Objective, Purpose};
use crate::game::Exits;
use crate::sim::platformer::{Actor, Stage, Stance, State, Support, ThingId};
use crate::sim::{Fx, Input, Outcome, TICKS_PER_SECOND};
use crate::solver::generous::{Chart, Flags};
use crate::solver::{Budget, CellSet};
use foothold_shared::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// A leg gives up when its states would take more than this. It is counted, not measured, so that machines agree.
const MOST_BYTES: usize = 100 << 20;
const NODE_BYTES: usize = 520;
/// How much farther than its parent a state may be before the heuristic is no longer asked.
const DETOUR: Distance = 160;
const DEATH: Distance = 900;
/// Ahead of every state that has not yet done the objective.
const DONE: Distance = -2_000;

pub enum Ending {
    /// The level is won, or the objective is done and he is on his feet.
    Arrived { state: Box<State>, inputs: Vec<Input>, got: Option<ThingId> },
    /// The nearest that he came.
    GaveUp(Cell),
}

/// What a leg through a world has that one in a lone level has not.
pub trait Onward {
    /// `state` has left the leg's stage. This gives where he is on his feet again and the inputs to there, if that is wanted.
    fn follow(&mut self, state: &State, budget: &mut Budget) -> Option<(State, Vec<Input>)>;

    /// Whether the leg ends wherever he stands with a way to the objective, as after he has flown into a room.
    fn is_landing(&self) -> bool;
}

/// For a level that he cannot leave.
pub struct Stay;

impl Onward for Stay {
    fn follow(&mut self, _: &State, _: &mut Budget) -> Option<(State, Vec<Input>)> {
        None
    }

    fn is_landing(&self) -> bool {
        false
    }
}

struct Node {
    /// Dropped once its moves have been tried.
    state: Option<Box<State>>,
    parent: u32,
    came_by: Move,
    distance: Distance,
    effort: i32,
}

/// The states that have been seen, and those waiting to be gone on from.
struct Frontier<'a> {
    pilot: Pilot<'a>,
    nodes: Vec<Node>,
    /// Lowest price first, and of equals the newest.
    waiting: BinaryHeap<(Reverse<i32>, u32)>,
    seen: FxHashSet<u64>,
    visits: FxHashMap<u64, i32>,
    bytes: usize,
}

fn wounds(state: &State) -> i32 {
    state.actors.iter().map(|actor| i32::from(actor.wounds)).sum()
}

impl<'a> Frontier<'a> {
    fn new(pilot: Pilot<'a>) -> Self {
        Self {
            pilot,
            nodes: Vec::new(),
            waiting: BinaryHeap::new(),
            seen: FxHashSet::default(),
            visits: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// What he has done and can do. States that differ in this are never merged.
    fn standing(&self, state: &State) -> u64 {
        let hero = &state.hero;
        let done = (state.workings, state.keys, state.fragments, state.deaths.min(2), hero.is_alive());
        let fight = self.pilot.shoots_foes.then(|| (state.foes_down, wounds(state)));
        let motion = (
            hero.is_grounded(),
            hero.has_air_jump,
            hero.has_dash,
            hero.velocity.y.sign(),
            hero.velocity.x.sign(),
            hero.stance == Stance::Climbing,
        );
        let riding = matches!(hero.support, Support::Thing(_));
        // Beside a mover's path, the same place is a new one once the mover is somewhere else.
        let cell = hero.feet.standing_cell();
        let beat = self.pilot.chart.flags(cell).contains(Flags::BUSY).then(|| state.clock() / 64 % 16);
        FxBuildHasher.hash_one((cell, done, fight, motion, riding, beat))
    }

    /// `None` if a state much like it has been seen; otherwise how often its like has.
    fn novelty(&mut self, state: &State) -> Option<i32> {
        let hero = &state.hero;
        let place = self.standing(state);
        let grain = Fx::PIXEL.0 * i32::from(self.pilot.style.stride);
        let coarse = |value: Fx, grain: i32| value.0.div_euclid(grain);
        let time = (self.pilot.is_busy(state) || hero.winded).then(|| state.clock() / 10);
        let detail = (
            coarse(hero.feet.x, grain),
            coarse(hero.feet.y, grain),
            coarse(hero.velocity.x, grain / 3),
            coarse(hero.velocity.y, grain / 3),
        );
        self.seen.insert(FxBuildHasher.hash_one((place, detail, time, hero.stance, hero.health))).then(|| {
            let visits = self.visits.entry(place).or_default();
            *visits += 1;
            *visits - 1
        })
    }

    fn push(&mut self, node: Node, price: i32) {
        self.bytes += NODE_BYTES
            + node.state.as_ref().map_or(0, |state| (state.actors.len() + state.shots.len()) * size_of::<Actor>());
        self.waiting.push((Reverse(price), self.nodes.len() as u32));
        self.nodes.push(node);
    }

    fn pop(&mut self) -> Option<(u32, Box<State>)> {
        let (_, index) = self.waiting.pop().filter(|_| self.bytes < MOST_BYTES)?;
        Some((index, self.nodes[index as usize].state.take()?))
    }

    /// Plays again the moves that lead to `last` after node `index`, to learn their inputs.
    fn inputs_to(&self, start: &State, index: u32, last: Move) -> Vec<Input> {
        let ancestors = std::iter::successors(Some(index), |index| Some(self.nodes[*index as usize].parent))
            .take_while(|index| *index > 0);
        let moves: Vec<_> =
            std::iter::once(last).chain(ancestors.map(|index| self.nodes[index as usize].came_by)).collect();
        let mut state = start.clone();
        let mut inputs = Vec::new();
        for chosen in moves.into_iter().rev() {
            self.pilot.play(chosen, &mut state, &mut Vec::new(), |input| inputs.push(input));
        }
        inputs
    }
}

pub async fn run(
    pilot: Pilot<'_>,
    start: &State,
    objective: &Objective,
    heuristic: &mut Heuristic<'_>,
    onward: &mut dyn Onward,
    explored: &mut CellSet,
    budget: &mut Budget<'_>,
) -> Ending {
    let stage = pilot.stage;
    let style = pilot.style;
    let distance = heuristic.distance(start, Distance::MAX, budget).unwrap_or_default();
    let mut frontier = Frontier::new(pilot);
    frontier.push(
        Node { state: Some(Box::new(start.clone())), parent: 0, came_by: Move::default(), distance, effort: 0 },
        0,
    );
    let mut nearest = (Distance::MAX, start.hero.feet.standing_cell());
    let mut stalled = 0;
    let mut events = Vec::new();

    while let Some((index, parent)) = frontier.pop().filter(|_| stalled < style.patience) {
        budget.allow_pause().await;
        stalled += 1;
        let Node { distance: before, effort, .. } = frontier.nodes[index as usize];
        for chosen in pilot.moves(&parent) {
            let mut state = State::clone(&parent);
            pilot.play(chosen, &mut state, &mut events, |_| {});
            if !budget.spend(u64::from(state.tick() - parent.tick()) + std::mem::take(&mut heuristic.work)) {
                return Ending::GaveUp(nearest.1);
            }
            let hero = &state.hero;
            if hero.health < pilot.least_health {
                continue;
            }
            if state.has_left(stage) {
                let Some((state, rest)) = onward.follow(&state, budget) else { continue };
                let inputs = [frontier.inputs_to(start, index, chosen), rest].concat();
                return Ending::Arrived { inputs, got: None, state: Box::new(state) };
            }
            let got = objective.got(stage, start, &state);
            let is_safe = hero.is_on_his_feet();
            let has_landed =
                onward.is_landing() && is_safe && heuristic.distance(&state, Distance::MAX, budget).is_some();
            // He need not get up again from a harm that was sought.
            let is_done = has_landed || got.is_some() && (is_safe || objective.purpose == Purpose::Harm);
            match state.outcome() {
                Outcome::Lost(_) => continue,
                Outcome::Won if !pilot.exits.counts(state.exit) => continue,
                Outcome::Playing if !is_done => {}
                _ => {
                    return Ending::Arrived {
                        inputs: frontier.inputs_to(start, index, chosen),
                        got: got.flatten(),
                        state: Box::new(state),
                    };
                }
            }
            let Some(visits) = frontier.novelty(&state) else { continue };
            let cell = hero.feet.standing_cell();
            explored.insert(cell);
            let distance = match got {
                // Any way down will do, so the deepest goes first.
                Some(_) if hero.is_alive() => before.min(DONE) - 8,
                _ if !hero.is_alive() => before.max(0),
                _ => heuristic
                    .distance(&state, before.max(0) + if parent.hero.is_alive() { DETOUR } else { DEATH * 100 }, budget)
                    .unwrap_or(before + DETOUR),
            };
            let fought = if pilot.shoots_foes {
                wounds(&state) - wounds(start) + (state.foes_down - start.foes_down) as i32 * 100
            } else {
                0
            };
            let progress = distance - fought.clamp(0, 400);
            // A step that gets nearer than ever is not penalised as a revisit, even within one cell.
            let visits = if progress < nearest.0 || progress == nearest.0 && is_safe && !pilot.is_busy(&state) {
                0
            } else {
                visits
            };
            if progress < nearest.0 {
                nearest = (progress, cell);
                stalled = 0;
            }
            let harm = (start.hero.health - hero.health).max(0) * style.caution / start.most_health(&stage.tuning)
                + (state.deaths - start.deaths) as i32 * DEATH;
            let time =
                (i64::from(state.tick() - start.tick()) * i64::from(style.haste) / i64::from(TICKS_PER_SECOND)) as i32;
            let effort = effort + chosen.effort();
            let price = progress + harm + time + effort + visits * style.boredom;
            frontier
                .push(Node { state: Some(Box::new(state)), parent: index, came_by: chosen, distance, effort }, price);
        }
    }
    Ending::GaveUp(nearest.1)
}

/// Goes wherever is newest from `starts`, with no objective, and shows `watch` each state that it comes to.
pub async fn wander(
    stage: &Stage,
    chart: &Chart,
    starts: Vec<State>,
    budget: &mut Budget<'_>,
    mut watch: impl FnMut(&State),
) {
    let pilot = Pilot {
        stage,
        chart,
        style: Style { stride: 6, ..Style::of_round(0, false) },
        shoots_foes: false,
        shoots_chests: false,
        exits: &Exits::All,
        least_health: 0,
    };
    let mut frontier = Frontier::new(pilot);
    let node =
        |state| Node { state: Some(Box::new(state)), parent: 0, came_by: Move::default(), distance: 0, effort: 0 };
    for start in starts {
        frontier.push(node(start), 0);
    }
    let mut events = Vec::new();
    let mut visits = FxHashMap::<(Cell, u32), i32>::default();
    while let Some((_, parent)) = frontier.pop() {
        budget.allow_pause().await;
        for chosen in pilot.moves(&parent) {
            let mut state = State::clone(&parent);
            pilot.play(chosen, &mut state, &mut events, |_| {});
            if !budget.spend(u64::from(state.tick() - parent.tick()) + 1) {
                return;
            }
            watch(&state);
            if state.outcome() == Outcome::Playing && frontier.novelty(&state).is_some_and(|alike| alike < 4) {
                let visits = visits.entry((state.hero.feet.standing_cell(), state.workings)).or_default();
                *visits += 1;
                frontier.push(node(state), *visits);
            }
        }
    }
}
