//! The search for one leg, which follows him out of his room until he is on his feet again.

use super::legs::Effort;
use super::room_model::RoomModel;
use super::situation::Position;
use super::step::Step;
use crate::game::Rooms;
use crate::sim::platformer::{self, Stage, State};
use crate::sim::{Buttons, Input, Outcome};
use crate::slices;
use crate::solver::search::leg::{self, Ending, Onward};
use crate::solver::search::{Distance, Heuristic, Optimism, Pilot, Style};
use crate::solver::{Budget, CellSet};
use std::sync::Arc;

/// Moves tried without getting nearer, before a landing is given up.
const LANDING_PATIENCE: u32 = 48;

/// One search through the first room of a path.
pub struct Course<'a, 'p> {
    pub effort: Effort<'a>,
    pub style: Style,
    pub optimism: Optimism,
    pub path: &'p [Step],
    /// One for each step, made when he first comes to its room.
    pub heuristics: &'a mut [Option<Heuristic<'p>>],
    pub is_landing: bool,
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
    pub async fn run(self, start: &State, budget: &mut Budget<'_>) -> Option<(State, Vec<Input>, usize)> {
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
