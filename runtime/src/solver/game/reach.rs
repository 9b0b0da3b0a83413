//! Every step and room that a play might come to, by the generous model, and why the ending is not among them.

use super::GameSolver;
use super::search::blamed;
use crate::game::{Brief, Sequel};
use crate::sim::{Carried, Carry, Simulation, Stage};
use crate::solver::step::{is_roomy, own_part};
use crate::solver::{Budget, Failure, Verdict};
use foothold_shared::LevelId;
use foothold_shared::rules::abilities::AbilitySet;
use rustc_hash::{FxHashMap, FxHashSet};

/// Enough for the model to say why a step cannot be left. No win is looked for.
const STEPS_FOR_A_REASON: u64 = 20_000_000;

#[derive(Debug, Default)]
pub(super) struct GameReach {
    /// Each with all the abilities that he might bring to it.
    pub entrances: FxHashMap<LevelId, AbilitySet>,
    pub rooms: FxHashSet<LevelId>,
    /// All that he might have anywhere.
    pub abilities: AbilitySet,
    pub has_ending: bool,
}

/// What the model allows in one step.
struct Passing {
    rooms: Vec<LevelId>,
    sequels: Vec<Sequel>,
    abilities: AbilitySet,
}

pub(super) fn bringing(abilities: AbilitySet) -> Brief {
    Brief {
        carry: Some(Carry { score: 0, own: Stage::with_abilities(Carried::default(), abilities) }),
        ..Brief::default()
    }
}

impl GameSolver<'_> {
    /// Where the budget runs out, all that follows counts as within reach.
    pub(super) async fn reach(
        &mut self,
        first: LevelId,
        abilities: AbilitySet,
        avoids: AbilitySet,
        budget: &mut Budget<'_>,
    ) -> GameReach {
        let mut reach = GameReach { entrances: FxHashMap::from_iter([(first, abilities)]), ..GameReach::default() };
        let mut waiting = vec![first];
        while let Some(entrance) = waiting.pop() {
            let passing = self.pass(entrance, reach.entrances[&entrance], avoids, budget).await;
            reach.rooms.extend(passing.rooms);
            reach.abilities = reach.abilities | passing.abilities;
            reach.has_ending |= self.is_last_toy(entrance) || passing.sequels.iter().any(|sequel| sequel.to.is_none());
            for next in passing.sequels.iter().filter_map(|sequel| sequel.to) {
                let known = reach.entrances.get(&next).copied();
                let more = known.unwrap_or_default() | passing.abilities;
                if known != Some(more) {
                    reach.entrances.insert(next, more);
                    waiting.push(next);
                }
            }
        }
        reach
    }

    async fn pass(
        &mut self,
        entrance: LevelId,
        abilities: AbilitySet,
        avoids: AbilitySet,
        budget: &mut Budget<'_>,
    ) -> Passing {
        let mut passing =
            Passing { rooms: vec![entrance], sequels: self.outline.sequels(entrance).to_vec(), abilities };
        let Some(world) = self.world_of(entrance) else { return passing };
        let known = self.known_of(entrance);
        let has_routes = self.story.pack.genre.declaration().has_routes;
        let kit = self.outline.abilities_before(entrance);
        match known.map(|known| &known.verdict) {
            // That verdict does not allow for what an earlier visit may have given him.
            Some(Verdict::Unbeatable(_)) if (abilities - kit).is_empty() => {
                let onward = self.outline.onward(entrance);
                passing.sequels.retain(|sequel| !onward.counts(sequel.exit));
            }
            Some(Verdict::NoGoal) if !has_routes => passing.sequels.clear(),
            _ => {}
        }
        let own_win = known.and_then(|known| known.win.as_ref()).filter(|_| kit == abilities);
        let is_shown = |sequel: &Sequel| own_win.is_some_and(|win| win.exit == sequel.exit);
        if !is_roomy(world) && passing.sequels.iter().all(is_shown) {
            return passing;
        }
        let takes = AbilitySet::ALL - avoids;
        let Some(solver) = self.solver(entrance).and_then(|solver| solver.of_world()) else { return passing };
        match solver.survey(&[entrance], &own_part(&bringing(abilities)), takes, &mut budget.without_steps()).await {
            Some(survey) => {
                passing.sequels.retain(|sequel| survey.exits.contains(&sequel.exit));
                passing.abilities = survey.rounds.last().copied().unwrap_or(abilities);
                passing.rooms.extend(survey.rooms.keys());
            }
            None => {
                passing.abilities = abilities | (world.contents().abilities & takes);
                passing.rooms.extend(world.rooms().iter().map(|room| room.level.id));
            }
        }
        passing
    }

    pub(super) async fn why_no_ending(&mut self, reach: &GameReach, budget: &mut Budget<'_>) -> Failure {
        let index = |entrance: &LevelId| self.story.atlas.index_of(*entrance);
        let distance = |entrance: &LevelId| {
            self.outline.sequels(*entrance).iter().filter_map(|own| self.outline.distance(*own)).min()
        };
        // The step nearest to the ending, or where no portals lead there, the latest.
        let nearest =
            reach.entrances.keys().min_by_key(|own| (distance(own).unwrap_or(u32::MAX), std::cmp::Reverse(index(own))));
        let Some(&entrance) = nearest else { return Failure::default() };
        let name = self.name_of(entrance);
        let plain = |reason| Failure { reason, room: Some(entrance), ..Failure::default() };
        let Some(world) = self.world_of(entrance) else { return Failure::default() };
        if self.story.is_toy(world) || self.has_no_goal(world) && !self.story.pack.genre.declaration().has_routes {
            return plain(format!("{name} has no goal and no portal, so the game stops there"));
        }
        let abilities = reach.entrances[&entrance];
        if let Some(failure) = self.missing_ability(reach, entrance, budget).await {
            return failure;
        }
        if let Some(Verdict::Unbeatable(failure)) = self.known_of(entrance).map(|known| &known.verdict) {
            return blamed(failure, entrance, name, world.is_lone());
        }
        let brief = Brief { exits: self.outline.onward(entrance), ..bringing(abilities) };
        let Some(solver) = self.solver(entrance) else { return Failure::default() };
        match solver.search(entrance, &brief, &mut budget.part(STEPS_FOR_A_REASON)).await.0 {
            Verdict::Unbeatable(failure) => blamed(&failure, entrance, name, world.is_lone()),
            _ => plain(format!("no portal of {name} leads to the ending")),
        }
    }

    /// An ability of another step that would get him through the step at `entrance`.
    async fn missing_ability(
        &mut self,
        reach: &GameReach,
        entrance: LevelId,
        budget: &mut Budget<'_>,
    ) -> Option<Failure> {
        let (story, own) = (self.story, self.world_of(entrance)?);
        let has = reach.entrances[&entrance];
        let onward = self.outline.onward(entrance);
        for world in story.steps().filter(|world| world.first().index != own.first().index) {
            for ability in (world.contents().abilities - has).iter() {
                let passing = self.pass(entrance, has | ability.into(), AbilitySet::NONE, budget).await;
                if !passing.sequels.iter().any(|sequel| onward.counts(sequel.exit)) {
                    continue;
                }
                let way_in = world.rooms().iter().map(|room| room.level.id).find(|id| reach.entrances.contains_key(id));
                if let Some(way_in) = way_in.filter(|_| !reach.abilities.has(ability)) {
                    let brief = own_part(&bringing(reach.entrances[&way_in]));
                    return self.solver(way_in)?.of_world()?.why_out_of_reach(way_in, &brief, ability, budget);
                }
                let room = world.rooms().iter().find(|room| room.contents.abilities.has(ability))?;
                let (name, noun, home) = (self.name_of(entrance), ability.noun(), &room.level.name);
                let reason = format!("{name} needs the {noun}, which is in {home}, and he cannot bring it from there");
                return Some(Failure { reason, room: Some(entrance), ..Failure::default() });
            }
        }
        None
    }
}
