//! Plays that do without an ability, or take one before another that comes earlier in the pack.

use super::search::Quest;
use super::{GameSolver, Skip, abilities_in, script_of, standing_at};
use crate::game::{Brief, Script};
use crate::solver::Budget;
use crate::solver::step::own_part;
use foothold_shared::LevelId;
use foothold_shared::rules::abilities::{Ability, AbilitySet};
use std::sync::Arc;

/// What one play may take: this much, and as much again for each 50 rooms.
const STEPS_A_PLAY: u64 = 1_000_000;

impl GameSolver<'_> {
    /// Call it after [`Self::verdict`] has said `beatable`. A play that is not found is not reported.
    pub async fn skips(&mut self, budget: &mut Budget<'_>) -> Vec<Skip> {
        let Some(first) = self.path.first().map(|stride| stride.entrance) else { return Vec::new() };
        let order = self.abilities_in_order();
        let steps = STEPS_A_PLAY * (1 + self.story.pack.levels.len() as u64 / 50);
        let mut skips = Vec::new();
        let mut is_early = AbilitySet::NONE;
        for (place, ability) in order.iter().copied().enumerate() {
            let avoids = ability.into();
            let reach = self.reach(first, AbilitySet::NONE, avoids, budget).await;
            let quest = Quest { fetches: None, avoids, steps_a_search: steps };
            if reach.has_ending
                && let Some(script) = self.script_for(quest, budget).await
            {
                skips
                    .push(Skip { message: format!("The game can be finished without the {}", ability.noun()), script });
            }
            for later in order[place + 1..].iter().copied().filter(|later| reach.abilities.has(*later)) {
                if !is_early.has(later)
                    && let Some(script) = self.fetch(Quest { fetches: Some(later), ..quest }, budget).await
                {
                    let message = format!("The {} can be taken before the {}", later.noun(), ability.noun());
                    skips.push(Skip { message, script });
                    is_early.insert(later);
                }
            }
        }
        skips
    }

    /// Those that pick-ups give and the rules do not, by the first level that has each.
    fn abilities_in_order(&self) -> Vec<Ability> {
        let mut rooms: Vec<_> = self.story.steps().flat_map(|world| world.rooms()).collect();
        rooms.sort_by_key(|room| room.index);
        let mut order = Vec::new();
        for room in rooms {
            let new = room.contents.abilities - AbilitySet::of_rules(self.story.pack.rules_of(&room.level));
            order.extend((new - order.iter().copied().collect()).iter());
        }
        order
    }

    async fn script_for(&mut self, quest: Quest, budget: &mut Budget<'_>) -> Option<Arc<Script>> {
        let mut part = budget.part(quest.steps_a_search * 2);
        let attempt = self.play(quest, &mut part).await;
        budget.charge(&part);
        script_of(&attempt.path).filter(|_| attempt.is_done).map(Arc::new)
    }

    /// Within one step of the winning play if it can, as that step may have no way out without the earlier ability.
    async fn fetch(&mut self, quest: Quest, budget: &mut Budget<'_>) -> Option<Arc<Script>> {
        let ability = quest.fetches?;
        let has_it =
            |entrance: LevelId| self.world_of(entrance).is_some_and(|world| world.contents().abilities.has(ability));
        let mut before = self.path.iter().filter(|stride| (abilities_in(stride.win.brought) & quest.avoids).is_empty());
        let Some((entrance, carry)) =
            before.find(|stride| has_it(stride.entrance)).map(|own| (own.entrance, own.win.brought))
        else {
            return self.script_for(quest, budget).await;
        };
        let brief = own_part(&Brief { carry, avoids: quest.avoids, ..Brief::default() });
        let mut part = budget.part(quest.steps_a_search);
        let replay = self.solver(entrance)?.of_world()?.fetch(entrance, &brief, ability, &mut part).await;
        budget.charge(&part);
        Some(Arc::new(Script::new(standing_at(entrance, carry), &replay?)))
    }
}
