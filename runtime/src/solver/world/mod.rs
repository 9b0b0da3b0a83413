//! Verdicts, marks and soft-locks of a platformer's world, whose hero changes rooms and gains abilities as he goes.
//!
//! The two kinds of evidence are those of a lone level. The generous model is flooded one room at a time, and the slack that
//! he has left is handed across each gate. The search plans a path through that model, and plays it leg by leg.

mod closure;
mod course;
mod errands;
mod goals;
mod keys;
mod legs;
mod lock_doors;
mod lock_drops;
mod model;
mod reasons;
mod room_model;
mod route;
mod situation;
mod soft_locks;
mod step;
mod survey;
mod tour;
mod trip;

pub use model::Memo;
pub use route::Route;
pub use situation::Position;
pub use soft_locks::SoftLock;
pub use survey::{RoomSurvey, Survey};

use super::generous::NoChart;
use super::{Budget, Failure, Verdict};
use crate::game::{Brief, Exits, Kit, Rooms};
use crate::sim::platformer::{Carried, Stage};
use crate::sim::{Outcome, Replay};
use closure::Closure;
use errands::Destination;
use foothold_shared::atlas::World;
use foothold_shared::kinds::ability::GIVES;
use foothold_shared::rules::abilities::{Ability, AbilitySet};
use foothold_shared::{Address, Kind, LevelId, Pack};
use model::Model;
use reasons::Inquiry;
use situation::Situation;
use std::sync::Arc;
use survey::SurveyKey;
use trip::Trip;

/// Answers questions about one world, and keeps what they share.
#[derive(Debug)]
pub struct Solver {
    model: Model,
}

impl Solver {
    pub fn new(pack: &Pack, world: Arc<World>, memo: Memo) -> Self {
        Self { model: Model::new(pack, world, memo) }
    }

    pub fn into_memo(self) -> Memo {
        self.model.memo
    }

    pub fn rooms(&self) -> &Arc<Rooms<Stage>> {
        &self.model.rooms
    }

    /// Whether its memo holds the legs of a win, so that a search is about as quick as one replay.
    pub fn has_planned(&self) -> bool {
        self.model.memo.legs.doors_of_last_win.is_some()
    }

    /// The route of `replay`, if that wins as `brief` asks.
    pub async fn prove(
        &mut self,
        entrance: LevelId,
        brief: &Brief<Carried>,
        replay: &Replay,
        budget: &mut Budget<'_>,
    ) -> Option<Route> {
        self.model.keep_stages();
        Route::of(&self.model.rooms, entrance, brief, replay, budget).await
    }

    fn start(&mut self, entrance: LevelId, brief: &Brief<Carried>, budget: &mut Budget) -> Result<Position, NoChart> {
        let stage = self.model.room(entrance, abilities_in(brief), budget)?.stage.clone();
        Ok(Position { state: stage.start_carrying(brief.carry), stage })
    }

    /// Never `no_goal`, as a portal leads on even where there is nothing to win. The route comes with `beatable`.
    pub async fn search(
        &mut self,
        entrance: LevelId,
        brief: &Brief<Carried>,
        budget: &mut Budget<'_>,
    ) -> (Verdict, Option<Route>) {
        let mut farthest = None;
        match self.decide(entrance, brief, &mut farthest, budget).await {
            Ok(Ok(route)) => (Verdict::Beatable(route.proof.clone()), Some(route)),
            Ok(Err(failure)) => (Verdict::Unbeatable(failure), None),
            Err(why) => (farthest.map_or(why.into(), |(_, failure)| Verdict::Unknown(failure)), None),
        }
    }

    /// `farthest` is where the search has failed after the most legs.
    async fn decide(
        &mut self,
        entrance: LevelId,
        brief: &Brief<Carried>,
        farthest: &mut Option<(usize, Failure)>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Route, Failure>, NoChart> {
        let start = self.start(entrance, brief, budget)?;
        if start.state.outcome() != Outcome::Playing {
            let thing = start.stage.things().iter().find(|thing| thing.kind == Kind::Start);
            let reason = if thing.is_some() { "the start is inside a wall" } else { "no room has a start" };
            let target = thing.map(|thing| thing.home.feet().standing_cell());
            return Ok(Err(Failure { reason: reason.into(), room: Some(entrance), target, ..Failure::default() }));
        }
        let situation = Situation::of(&start);
        let takes = AbilitySet::ALL - brief.avoids;
        let closure = Closure::whole_in_slices(&mut self.model, &situation, takes, budget).await?;
        let key = SurveyKey { entrances: vec![entrance], brings: situation.abilities, takes };
        self.model.memo.survey = Some((key, Arc::new(Survey::of(self.model.world(), &closure, budget)?)));
        let exits = &brief.exits;
        let mut inquiry = Inquiry { model: &mut self.model, situation: &situation, exits, takes, budget };
        if let Some(failure) = inquiry.obstacle(&closure)? {
            return Ok(Err(failure));
        }
        let brief = &Brief { wants: brief.wants & closure.tour.abilities, ..brief.clone() };
        for round in 0.. {
            let mut trip = Trip::new(start.clone(), Destination::Win, brief, round);
            let made = trip.make(&mut self.model, budget).await;
            let mut replay = Replay::seeded(start.stage.seed());
            trip.record(&mut replay);
            if let Some(failed) =
                trip.into_failure().filter(|(legs, _)| farthest.as_ref().is_none_or(|(most, _)| legs > most))
            {
                *farthest = Some(failed);
            }
            if made? && let Some(route) = Route::of(&self.model.rooms, entrance, brief, &replay, budget).await {
                if brief.avoids.is_empty() {
                    let pairs = route.milestones.array_windows();
                    let doors = pairs.flat_map(|[before, after]| lock_doors::changed(Kind::Door, before, after));
                    self.model.memo.legs.doors_of_last_win = Some(doors.collect());
                }
                return Ok(Ok(route));
            }
            let mut inquiry = Inquiry { model: &mut self.model, situation: &situation, exits, takes, budget };
            if round == 0
                && let Some(failure) = inquiry.key_shortage(&closure)?
            {
                return Ok(Err(failure));
            }
        }
        Err(NoChart::OutOfBudget)
    }

    /// Why he cannot get `ability`, which the model has shown.
    pub fn why_out_of_reach(
        &mut self,
        entrance: LevelId,
        brief: &Brief<Carried>,
        ability: Ability,
        budget: &mut Budget,
    ) -> Option<Failure> {
        let situation = Situation::of(&self.start(entrance, brief, budget).ok()?);
        let missing = self.model.world().contents().abilities - situation.abilities;
        let mut inquiry = Inquiry {
            model: &mut self.model,
            situation: &situation,
            exits: &Exits::All,
            takes: AbilitySet::ALL,
            budget,
        };
        inquiry.why_out_of_reach(ability, missing).ok()?
    }

    /// Where he might get from any of `entrances`, picking up only `takes`. `None` if the budget was not enough to tell.
    pub async fn survey(
        &mut self,
        entrances: &[LevelId],
        brief: &Brief<Carried>,
        takes: AbilitySet,
        budget: &mut Budget<'_>,
    ) -> Option<Arc<Survey>> {
        let key = SurveyKey { entrances: entrances.to_vec(), brings: abilities_in(brief), takes };
        if let Some((_, survey)) = self.model.memo.survey.as_ref().filter(|(known, _)| *known == key) {
            return Some(survey.clone());
        }
        let mut situation: Option<Situation> = None;
        for entrance in entrances {
            let start = self.start(*entrance, brief, budget).ok()?;
            if start.state.outcome() == Outcome::Playing {
                situation = Some(match situation {
                    Some(others) => others.or_at(&start.stage, start.state.hero.feet),
                    None => Situation::of(&start),
                });
            }
        }
        let Some(situation) = situation else { return Some(Arc::default()) };
        let closure = Closure::whole_in_slices(&mut self.model, &situation, takes, budget).await.ok()?;
        let survey = Arc::new(Survey::of(self.model.world(), &closure, budget).ok()?);
        self.model.memo.survey = Some((key, survey.clone()));
        Some(survey)
    }

    /// Where he might get if he had `abilities` from the start, and picked up no other.
    pub async fn survey_with_just(
        &mut self,
        abilities: AbilitySet,
        entrances: &[LevelId],
        budget: &mut Budget<'_>,
    ) -> Option<Arc<Survey>> {
        let brief = Brief { carry: Kit::of_abilities(abilities).carry(), ..Brief::default() };
        self.survey(entrances, &super::step::own_part(&brief), AbilitySet::NONE, budget).await
    }

    /// Where he might get from a moment of play, if he does not respawn before he has found a new place to.
    pub fn survey_from(&mut self, position: &Position, budget: &mut Budget) -> Option<Survey> {
        let situation = Situation::of(position);
        let closure = Closure::whole(&mut self.model, &situation, AbilitySet::ALL, budget).ok()?;
        Survey::of(self.model.world(), &closure, budget).ok()
    }

    /// True only if the model, counting keys, shows that he cannot leave by any portal.
    pub fn is_dead_end(&mut self, entrance: LevelId, brief: &Brief<Carried>, budget: &mut Budget) -> bool {
        let Ok(start) = self.start(entrance, brief, budget) else { return false };
        keys::might_win(&mut self.model, &Situation::of(&start), &Exits::All, AbilitySet::ALL, budget) == Ok(false)
    }

    /// Those that branch off `route`. From none of them can he leave by one of `exits`.
    pub async fn soft_locks(&mut self, route: &Route, exits: &Exits, budget: &mut Budget<'_>) -> Vec<SoftLock> {
        let mut locks = Vec::new();
        let _ = soft_locks::Finder { model: &mut self.model, route, exits, budget, locks: &mut locks }.find().await;
        locks
    }

    /// Inputs from the start that take `ability` without having taken any that `brief` avoids.
    pub async fn fetch(
        &mut self,
        entrance: LevelId,
        brief: &Brief<Carried>,
        ability: Ability,
        budget: &mut Budget<'_>,
    ) -> Option<Replay> {
        let start = self.start(entrance, brief, budget).ok()?;
        let situation = Situation::of(&start);
        let closure = Closure::whole(&mut self.model, &situation, AbilitySet::ALL - brief.avoids, budget).ok()?;
        let gives_it = |thing: &&Address| {
            let entity = self.model.world().room(thing.level).and_then(|room| room.level.entities.get(thing.entity));
            let gives = |entity| self.model.rooms.pack().place(entity).get(&GIVES);
            entity.is_some_and(|entity| entity.kind == Kind::Ability && gives(entity) == ability)
        };
        let pick_up = *closure.found.iter().filter(gives_it).min()?;
        let brief = Brief { exits: Exits::NONE, ..brief.clone() };
        let mut replay = Replay::seeded(start.stage.seed());
        let mut trip = Trip::new(start, Destination::Use(pick_up), &brief, 0);
        let has_it = trip.make(&mut self.model, budget).await.ok()? && trip.here().stage.abilities.has(ability);
        trip.record(&mut replay);
        has_it.then_some(replay)
    }
}

fn abilities_in(brief: &Brief<Carried>) -> AbilitySet {
    brief.carry.map_or(AbilitySet::NONE, |carry| carry.own.gains.abilities)
}
