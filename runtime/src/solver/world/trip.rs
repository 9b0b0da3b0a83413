//! Real play through a world to a destination: errand after errand, backing up when one has shut off the rest.

use super::errands::{Chooser, Destination, Lessons, Needs};
use super::keys;
use super::legs::Effort;
use super::model::Model;
use super::situation::{Position, Situation};
use super::step::{Aim, Step};
use super::tour::Place;
use crate::game::{Brief, Exits};
use crate::sim::platformer::Carried;
use crate::sim::{Input, Outcome, Replay};
use crate::solver::generous::NoChart;
use crate::solver::search::Purpose;
use crate::solver::{Budget, Failure};
use foothold_shared::Cell;
use foothold_shared::rules::abilities::AbilitySet;
use std::sync::Arc;

const MOST_SETBACKS: u32 = 64;

/// The end of a leg.
struct Milestone {
    position: Position,
    inputs: Arc<[Input]>,
    /// What the leg was for; `None` for the start.
    step: Option<Step>,
}

pub struct Trip<'a> {
    destination: Destination,
    brief: &'a Brief<Carried>,
    round: u32,
    runs_errands: bool,
    start: Position,
    chain: Vec<Milestone>,
    lessons: Lessons,
    effort: u32,
    setbacks: u32,
    /// The most legs that it has ever had, and what stopped it there.
    farthest: Option<(usize, Failure)>,
}

impl<'a> Trip<'a> {
    pub fn new(start: Position, destination: Destination, brief: &'a Brief<Carried>, round: u32) -> Self {
        Self {
            destination,
            brief,
            round,
            runs_errands: true,
            chain: vec![Milestone { position: start.clone(), inputs: Arc::default(), step: None }],
            start,
            lessons: Lessons::default(),
            effort: 0,
            setbacks: 0,
            farthest: None,
        }
    }

    /// He takes no key, opens no door and throws no switch on purpose, unless that is the destination.
    pub fn directly(self) -> Self {
        Self { runs_errands: false, ..self }
    }

    pub fn here(&self) -> &Position {
        self.chain.last().map_or(&self.start, |milestone| &milestone.position)
    }

    /// Adds its inputs so far to `replay`.
    pub fn record(&self, replay: &mut Replay) {
        for input in self.chain.iter().flat_map(|milestone| milestone.inputs.iter()) {
            replay.push(input.alone(), 1);
        }
    }

    pub fn into_failure(self) -> Option<(usize, Failure)> {
        self.farthest
    }

    fn has_arrived(&self) -> bool {
        let here = self.here();
        match self.destination {
            Destination::Win => here.state.outcome() == Outcome::Won,
            Destination::Floor(room, cells) => {
                here.room() == room && cells.contains(here.state.hero.feet.standing_cell())
            }
            Destination::Use(thing) => {
                let is_spent = |position| Situation::of(position).is_spent(thing);
                let pick_up = here.stage.thing_of(thing.entity).filter(|_| here.room() == thing.level);
                let has_gained = here.stage.abilities != self.start.stage.abilities;
                is_spent(here) != is_spent(&self.start)
                    || has_gained && pick_up.is_some_and(|own| own.is_used_up(&here.state))
            }
            Destination::Harm(_) => {
                here.state.deaths > self.start.state.deaths || here.state.hero.health < self.start.state.hero.health
            }
        }
    }

    /// True if he has got there.
    pub async fn make(&mut self, model: &mut Model, budget: &mut Budget<'_>) -> Result<bool, NoChart> {
        let needs = if self.destination == Destination::Win { Needs::of(&model.rooms) } else { Needs::default() };
        while !self.has_arrived() {
            if !budget.spend(1) {
                return Err(NoChart::OutOfBudget);
            }
            budget.allow_pause().await;
            if self.here().state.tick() > Replay::LONGEST || self.here().state.outcome() != Outcome::Playing {
                return Ok(false);
            }
            let Self { destination, brief, runs_errands, .. } = *self;
            let chooser =
                Chooser { here: self.here(), destination, brief, needs, lessons: &self.lessons, runs_errands };
            match chooser.path(model, budget)? {
                Some(path) => self.follow(model, &path, budget).await,
                None if !self.find_a_way_out(model, budget)? => return Ok(false),
                None => {}
            }
        }
        Ok(true)
    }

    /// Goes along `path` until a leg fails, or he has done something that may change the plan.
    async fn follow(&mut self, model: &mut Model, mut path: &[Step], budget: &mut Budget<'_>) {
        let rooms = model.rooms.clone();
        // A portal on the way must not take him while he has something left to fetch.
        let is_for_health = path.last().is_some_and(|step| matches!(step.aim, Aim::Get(Purpose::Health, _)));
        let may_leave =
            (self.brief.wants - self.here().stage.abilities).is_empty() && !(is_for_health && self.brief.wants_hearts);
        let brief =
            &Brief { exits: if may_leave { self.brief.exits.clone() } else { Exits::NONE }, ..self.brief.clone() };
        let effort = Effort { rooms: &rooms, brief, level: self.effort, round: self.round };
        while let Some(step) = path.first().filter(|step| step.room.id() == self.here().room()) {
            let here = self.here();
            let Some(leg) = effort.leg(&mut model.memo.legs, path, here, budget).await else {
                return self.note_failure(step);
            };
            let before = &here.state;
            let after = &leg.end.state;
            let has_changed = leg.end.progress() != here.progress();
            let has_opened = after.workings != before.workings
                || after.travels.gains != before.travels.gains
                || is_for_health && after.hero.health > before.hero.health;
            let is_over = has_changed || after.outcome() != Outcome::Playing;
            if has_opened {
                self.lessons.failed.clear();
            }
            if has_changed {
                self.lessons.shunned.clear();
                self.lessons.last_switch = None;
                self.effort = 0;
            }
            if let Aim::Get(purpose @ (Purpose::Switches | Purpose::Again), switch) = step.aim {
                self.lessons.last_switch = Some(step.room.stage.address_of(switch));
                self.lessons.throws_back += u32::from(purpose == Purpose::Again);
            }
            path = &path[leg.steps.max(1)..];
            self.chain.push(Milestone { position: leg.end, inputs: leg.inputs, step: Some(step.clone()) });
            if self.farthest.as_ref().is_none_or(|(most, _)| self.chain.len() > *most) {
                let reason = format!("the search got no farther than {} in time", self.here().stage.level.name);
                self.note_farthest(reason, None);
            }
            if is_over {
                return;
            }
        }
    }

    fn note_failure(&mut self, step: &Step) {
        let feet = self.here().state.hero.feet;
        let room = &step.room;
        self.lessons.failed.extend([step.place, Place::Feet(feet)].map(|place| (room.id(), place, step.aim)));
        if self.farthest.as_ref().is_none_or(|(most, _)| self.chain.len() >= *most) {
            let (what, target) = step.describe();
            self.note_farthest(format!("the search found no way {what} in time"), target);
        }
    }

    fn note_farthest(&mut self, reason: String, target: Option<Cell>) {
        let here = self.here();
        let (room, stopped) = (Some(here.room()), Some(here.state.hero.feet.standing_cell()));
        self.farthest = Some((self.chain.len(), Failure { reason, room, target, stopped, ..Failure::default() }));
    }

    /// With nothing left to try from here: backs up, or tries harder. False if there is no more to be done.
    fn find_a_way_out(&mut self, model: &mut Model, budget: &mut Budget) -> Result<bool, NoChart> {
        if self.destination != Destination::Win {
            self.effort += 1;
            return Ok(self.effort < Effort::MOST && !std::mem::take(&mut self.lessons.failed).is_empty());
        }
        let mistake = self.first_hopeless(model, budget)?;
        if mistake.is_none() && self.effort < Effort::MOST && !self.lessons.failed.is_empty() {
            self.effort += 1;
            self.lessons.failed.clear();
            return Ok(true);
        }
        // The model sees no mistake, so it is the last door or switch, or else the last way taken.
        let last = |is_it: fn(Aim) -> bool| {
            self.chain.iter().rposition(|milestone| milestone.step.as_ref().is_some_and(|step| is_it(step.aim)))
        };
        let working = last(|aim| matches!(aim, Aim::Get(Purpose::Doors | Purpose::Switches, _)));
        let guess = working.filter(|_| self.setbacks % 2 == 1).or(last(|_| true));
        let Some(mistake) = mistake.or(guess).filter(|_| self.setbacks < MOST_SETBACKS) else { return Ok(false) };
        self.setbacks += 1;
        self.effort = 0;
        self.lessons.failed.clear();
        self.lessons.last_switch = None;
        if let Some(step) = self.chain.drain(mistake..).next().and_then(|milestone| milestone.step) {
            self.lessons.shunned.insert((step.room.id(), step.aim));
            if let Aim::Get(Purpose::Doors, door) = step.aim {
                self.lessons.doubtful.insert(step.room.stage.address_of(door));
            }
        }
        Ok(true)
    }

    /// The first milestone from which even the model cannot win, unless that is the start.
    fn first_hopeless(&self, model: &mut Model, budget: &mut Budget) -> Result<Option<usize>, NoChart> {
        let takes = AbilitySet::ALL - self.brief.avoids;
        let mut has_hope = |index: usize| {
            keys::might_win(model, &Situation::of(&self.chain[index].position), &self.brief.exits, takes, budget)
        };
        let (mut hopeful, mut hopeless) = (0, self.chain.len() - 1);
        if has_hope(hopeless)? || !has_hope(hopeful)? {
            return Ok(None);
        }
        while hopeless - hopeful > 1 {
            let middle = hopeful.midpoint(hopeless);
            *(if has_hope(middle)? { &mut hopeful } else { &mut hopeless }) = middle;
        }
        Ok(Some(hopeless))
    }
}
