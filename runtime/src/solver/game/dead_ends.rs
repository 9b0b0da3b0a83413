//! A game's soft-locks: those within each step that a real play comes to, and the portals that it cannot come back from.

use super::reach::bringing;
use super::{GameSolver, SoftLock, Stride, abilities_in, standing_at};
use crate::game::{Brief, Exits, Script};
use crate::solver::Budget;
use crate::solver::step::{Win, own_part};
use foothold_shared::kinds::portal;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Cell, Kind, LevelId, Severity};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::sync::Arc;

/// What the looking may take for each room, and at least for each step.
const STEPS_A_ROOM: u64 = 40_000;
const STEPS_A_STEP: u64 = 1_500_000;

impl GameSolver<'_> {
    /// Call it after [`Self::verdict`]. What has been found when the budget runs out still stands.
    pub async fn soft_locks(&mut self, budget: &mut Budget<'_>) -> Vec<SoftLock> {
        let mut locks = Vec::new();
        if !self.story.pack.genre.declaration().has_routes {
            return locks;
        }
        let is_finished =
            self.path.last().is_some_and(|last| self.leads_to(last).is_none_or(|to| self.is_last_toy(to)));
        let mut entered = FxHashSet::default();
        let mut waiting: VecDeque<_> =
            self.path.iter().filter(|stride| entered.insert(stride.entrance)).cloned().collect();
        while let Some(stride) = waiting.pop_front().filter(|_| budget.spend(1)) {
            let rooms = self.world_of(stride.entrance).map_or(1, |world| world.rooms().len() as u64);
            let mut part = budget.part(STEPS_A_STEP + rooms * STEPS_A_ROOM);
            locks.extend(self.locks_within(&stride, &mut part).await.unwrap_or_default());
            // In a game that nobody has finished, every portal may be the wrong one.
            if is_finished {
                self.try_other_ways_out(&stride, &mut entered, &mut waiting, &mut locks, &mut part).await;
            }
            budget.charge(&part);
        }
        locks.sort_by_key(|lock| (self.story.atlas.index_of(lock.level), lock.at));
        locks.dedup_by_key(|lock| (lock.level, lock.at));
        locks
    }

    async fn locks_within(
        &mut self,
        Stride { entrance, win }: &Stride,
        budget: &mut Budget<'_>,
    ) -> Option<Vec<SoftLock>> {
        let exits = self.outline.hopeful(*entrance);
        let solver = self.solver(*entrance)?.of_world()?;
        let brief = own_part(&Brief { carry: win.brought, ..Brief::default() });
        let route = match &win.route {
            Some(route) => route.clone(),
            None => Arc::new(solver.prove(*entrance, &brief, win.proof.replay(), budget).await?),
        };
        let locks = solver.soft_locks(&route, &exits, budget).await.into_iter().map(|lock| {
            let mut script = Script::new(standing_at(*entrance, win.brought), &lock.replay);
            if lock.restarts {
                script.restart();
            }
            SoftLock {
                level: lock.room,
                at: lock.at,
                reason: lock.reason,
                severity: lock.severity,
                script: Arc::new(script),
            }
        });
        Some(locks.collect())
    }

    /// Leaves the step by each of its portals, with and without each of its abilities.
    async fn try_other_ways_out(
        &mut self,
        stride: &Stride,
        entered: &mut FxHashSet<LevelId>,
        waiting: &mut VecDeque<Stride>,
        locks: &mut Vec<SoftLock>,
        budget: &mut Budget<'_>,
    ) {
        let Stride { entrance, win } = stride;
        let here = self.world_of(*entrance).map_or(AbilitySet::NONE, |world| world.contents().abilities);
        let offered = here - abilities_in(win.brought);
        let skipped = || std::iter::once(AbilitySet::NONE).chain(offered.iter().map(AbilitySet::from));
        let ways =
            self.outline.sequels(*entrance).iter().flat_map(|sequel| skipped().map(|avoids| (sequel.exit, avoids)));
        let ways: Vec<_> = ways.filter(|way| *way != (win.exit, AbilitySet::NONE)).collect();
        for (exit, avoids) in ways {
            let Some(next) = self.story.after(*entrance, exit).map(|level| level.id) else { continue };
            let brief = Brief { carry: win.brought, exits: Exits::Only(vec![exit]), avoids, ..Brief::default() };
            let mut part = budget.part(STEPS_A_STEP / 3 + u64::from(win.proof.replay().ticks()) * 20);
            let Some(solver) = self.solver(*entrance) else { continue };
            let other = solver.search(*entrance, &brief, &mut part).await.1;
            budget.charge(&part);
            let Some(other) = other else { continue };
            let has = abilities_in(Some(other.carry));
            if !self.might_finish(next, has, budget).await {
                let mut cures = Vec::new();
                for ability in (offered - has).iter() {
                    if self.might_finish(next, has | ability.into(), budget).await {
                        cures.push(ability.noun());
                    }
                }
                let reason = match cures.len() {
                    0 => format!("this portal leads to {}, from where he cannot finish", self.name_of(next)),
                    1 => format!("he can leave here without the {}, and cannot finish without it", cures[0]),
                    _ => format!(
                        "he can leave here with neither the {}, and needs one to finish",
                        cures.join(" nor the ")
                    ),
                };
                let (level, at) = self.portal_of(*entrance, &other);
                let script = Arc::new(Script::new(standing_at(*entrance, win.brought), other.proof.replay()));
                locks.push(SoftLock { level, at, reason, severity: Severity::Error, script });
            } else if entered.insert(next)
                && let Some(win) = self.own_win(next, Some(other.carry), budget).await
            {
                waiting.push_back(Stride { entrance: next, win });
            }
        }
    }

    async fn might_finish(&mut self, entrance: LevelId, abilities: AbilitySet, budget: &mut Budget<'_>) -> bool {
        if self.is_last_toy(entrance) {
            return true;
        }
        let solver = self.solver(entrance).and_then(|solver| solver.of_world());
        let is_dead_end =
            solver.is_some_and(|solver| solver.is_dead_end(entrance, &own_part(&bringing(abilities)), budget));
        !is_dead_end && self.reach(entrance, abilities, AbilitySet::NONE, budget).await.has_ending
    }

    /// Where `win` ends.
    fn portal_of(&self, entrance: LevelId, win: &Win) -> (LevelId, Cell) {
        if let Some(route) = &win.route {
            return (route.end.room(), route.end.state.hero.feet.standing_cell());
        }
        let portals =
            self.story.atlas.find(entrance).into_iter().flat_map(|(_, room)| room.level.entities.of_kind(Kind::Portal));
        let mut own = portals.filter(|entity| self.story.pack.place(entity).get(&portal::LEADS_TO) == win.exit);
        (entrance, own.next().map_or(Cell::default(), |entity| entity.at.standing_cell()))
    }
}
