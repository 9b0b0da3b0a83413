//! The platformer's verdicts and marks: a search for a win, and a model that lets the hero do more than he really can.

use super::budget::OutOfBudget;
use super::generous::{self, Chart, Doors, Inquiry, NoChart, Reach};
use super::search::{self, Planner};
use super::verdict::prove;
use super::{Budget, Mark, Verdict, marks, world};
use crate::game::Brief;
use crate::sim::Replay;
use crate::sim::platformer::{Carried, Stage, State};
use crate::slices;
use foothold_shared::Kind;
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use std::cell::OnceCell;
use std::sync::Arc;

pub use super::generous::Outlook;

/// Answers questions about one stage, and keeps what they share.
#[derive(Debug)]
pub struct Solver<'a> {
    stage: &'a Stage,
    brief: Brief<Carried>,
    model: OnceCell<(Chart, Reach)>,
}

impl<'a> Solver<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self::briefed(stage, Brief::default())
    }

    pub fn briefed(stage: &'a Stage, brief: Brief<Carried>) -> Self {
        Self { stage, brief, model: OnceCell::new() }
    }

    /// A hero who can gain abilities changes stage as he goes, which only the solver of worlds follows.
    fn as_a_world(&self) -> Option<world::Solver> {
        let has_abilities = self.stage.things().iter().any(|thing| thing.kind == Kind::Ability);
        let world = has_abilities.then(|| Arc::new(World::alone(&self.stage.pack, &self.stage.level)))?;
        Some(world::Solver::new(&self.stage.pack, world, world::Memo::default()))
    }

    fn model(&self, budget: &mut Budget) -> Result<&(Chart, Reach), NoChart> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let chart = Chart::new(self.stage, budget)?;
        let reach = Reach::from(&chart, self.stage, &self.stage.start(), Doors::AsEarned, budget)?;
        Ok(self.model.get_or_init(|| (chart, reach)))
    }

    /// As [`super::Solver::verdict`].
    pub fn verdict<'r>(&self, known: impl IntoIterator<Item = &'r Replay>, budget: &mut Budget) -> Verdict {
        Verdict::without_search(self.stage, &self.brief, known).unwrap_or_else(|| slices::finish(self.search(budget)))
    }

    pub(super) async fn search(&self, budget: &mut Budget<'_>) -> Verdict {
        if let Some(mut world) = self.as_a_world() {
            return world.search(self.stage.level.id, &self.brief, budget).await.0;
        }
        self.decide(budget).await.unwrap_or_else(Verdict::from)
    }

    async fn decide(&self, budget: &mut Budget<'_>) -> Result<Verdict, NoChart> {
        let stage = self.stage;
        let (chart, reach) = self.model(budget)?;
        let inquiry = Inquiry { chart, stage, exits: &self.brief.exits };
        if let Some(failure) = generous::obstacle(inquiry, reach, budget)? {
            return Ok(Verdict::Unbeatable(failure));
        }
        let about_keys = |budget: &mut Budget| -> Result<_, OutOfBudget> {
            match generous::one_way_trip(inquiry, reach, budget)? {
                None => generous::key_shortage(inquiry, budget),
                failure => Ok(failure),
            }
        };
        let mut planner = Planner::new(stage, chart, reach, &self.brief);
        for round in 0.. {
            if let Some(proof) =
                planner.attempt(round, budget).await.and_then(|replay| prove(stage, &self.brief, &replay))
            {
                return Ok(Verdict::Beatable(proof));
            }
            // These proofs take many floods, so they wait until the first attempt has failed.
            if let Some(Ok(Some(failure))) = (round == 0).then(|| about_keys(budget)) {
                return Ok(Verdict::Unbeatable(failure));
            }
            if !budget.spend(1) {
                break;
            }
            budget.allow_pause().await;
        }
        Ok(Verdict::Unknown(planner.into_failure()))
    }

    /// Items out of reach, checkpoints from which the level cannot be won, and traps. Each mark is certain.
    /// The budget's steps are for the play that looks for traps; the model heeds only what stops it.
    pub fn marks(&self, route: Option<&Replay>, budget: &mut Budget) -> Vec<Mark> {
        slices::finish(self.find_marks(route, budget))
    }

    pub(super) async fn find_marks(&self, route: Option<&Replay>, budget: &mut Budget<'_>) -> Vec<Mark> {
        if let Some(mut world) = self.as_a_world() {
            let entrances = [self.stage.level.id];
            let survey = world.survey(&entrances, &self.brief, AbilitySet::ALL, &mut budget.without_steps()).await;
            return survey
                .iter()
                .flat_map(|survey| survey.rooms.values())
                .flat_map(|room| room.marks.clone())
                .collect();
        }
        match self.model(&mut budget.without_steps()) {
            Ok((chart, reach)) => marks::find(self.stage, chart, reach, route, budget).await,
            Err(_) => Vec::new(),
        }
    }

    /// What the generous model says might follow from `state`, if the budget is enough to tell.
    pub fn outlook(&self, state: &State, budget: &mut Budget) -> Option<Outlook<'_>> {
        let (chart, _) = self.model(budget).ok()?;
        Outlook::new(chart, self.stage, state, budget).ok()
    }

    /// Lets the search wander for `budget`, and shows `watch` every state that it comes to.
    pub fn wander(&self, budget: &mut Budget, watch: impl FnMut(&State)) {
        if let Ok((chart, _)) = self.model(budget) {
            slices::finish(search::wander(self.stage, chart, vec![self.stage.start()], budget, watch));
        }
    }
}
