//! Looks for one real play from step to step, backing up where what he has brought is not enough.

use super::{GameSolver, Stride, abilities_in};
use crate::game::{Brief, Exits};
use crate::sim::{Carry, Stage};
use crate::solver::step::Win;
use crate::solver::{Budget, Failure, Verdict};
use foothold_shared::rules::abilities::{Ability, AbilitySet};
use foothold_shared::{Kind, LevelId};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// What a play is for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quest {
    /// It is done when a step has been left with this. With `None`, at the ending.
    pub fetches: Option<Ability>,
    pub avoids: AbilitySet,
    /// With 0, it tries only the steps' own proofs.
    pub steps_a_search: u64,
}

impl Quest {
    pub const ENDING: Self = Self { fetches: None, avoids: AbilitySet::NONE, steps_a_search: 2_000_000 };
}

#[derive(Debug, Default)]
pub(super) struct Attempt {
    pub is_done: bool,
    /// The play that did it, or else the one that got farthest.
    pub path: Vec<Stride>,
    /// Why that one got no farther.
    pub failure: Failure,
    /// A search ran out of steps, so more might do better.
    was_cut_short: bool,
    /// A step that can be won was not, when he came to it wounded.
    lacks_health: bool,
}

/// One way to try a step.
#[derive(Clone, Copy, Debug)]
enum Plan {
    OwnProof,
    Search { exit: Option<LevelId>, wants: AbilitySet, wants_hearts: bool, least_health: i32 },
}

struct Arrival {
    entrance: LevelId,
    carry: Option<Carry>,
    plans: VecDeque<Plan>,
}

fn health_in(carry: Option<Carry>) -> Option<i32> {
    carry?.own.platformer.vitals.map(|(health, _)| health)
}

impl GameSolver<'_> {
    /// Tries again with longer searches for as long as that might help.
    pub(super) async fn play_until_done(&mut self, mut quest: Quest, budget: &mut Budget<'_>) -> Attempt {
        let mut best = self.play(quest, budget).await;
        while !best.is_done && best.was_cut_short && budget.spend(1) {
            quest.steps_a_search = quest.steps_a_search.saturating_mul(4);
            let attempt = self.play(quest, budget).await;
            if attempt.is_done || budget.spend(0) {
                best = attempt;
            }
        }
        best
    }

    pub(super) async fn play(&mut self, quest: Quest, budget: &mut Budget<'_>) -> Attempt {
        let mut attempt = Attempt::default();
        let Some(first) = self.story.first_from(0).map(|level| level.id) else { return attempt };
        let mut path = Vec::new();
        let mut arrivals = vec![self.arrive(first, None, quest)];
        let mut seen = FxHashSet::from_iter([(first, AbilitySet::NONE, 0, None)]);
        let mut farthest = None;
        while let Some(here) = arrivals.last_mut() {
            let (entrance, carry) = (here.entrance, here.carry);
            if quest.fetches.is_none() && self.is_last_toy(entrance) {
                return Attempt { is_done: true, path, ..attempt };
            }
            let Some(plan) = here.plans.pop_front() else {
                arrivals.pop();
                path.pop();
                continue;
            };
            let win = match self.try_plan(entrance, carry, plan, quest, &mut attempt, budget).await {
                Ok(win) => win,
                Err(failure) => {
                    // Of equally long plays, a failed search says more than a proof that did not fit.
                    let how_far = Some((path.len(), matches!(plan, Plan::Search { least_health: 0, .. })));
                    if how_far > farthest {
                        farthest = how_far;
                        attempt.path = path.clone();
                        attempt.failure = failure;
                    }
                    continue;
                }
            };
            let wants = abilities_in(Some(win.carry)) - abilities_in(carry);
            let has_hearts = self.world_of(entrance).is_some_and(|world| world.contents().count(Kind::Heart) > 0);
            let wants_hearts = matches!(plan, Plan::Search { wants_hearts: true, .. });
            if has_hearts && !wants_hearts && quest.steps_a_search > 0 {
                here.plans.push_front(Plan::Search { exit: win.exit, wants, wants_hearts: true, least_health: 0 });
            }
            if let Some(health) = health_in(Some(win.carry)).filter(|_| quest.steps_a_search > 0) {
                here.plans.push_back(Plan::Search { exit: win.exit, wants, wants_hearts, least_health: health + 1 });
            }
            let carry = Some(win.carry);
            path.push(Stride { entrance, win });
            let next = path.last().and_then(|stride| self.leads_to(stride));
            if quest.fetches.map_or(next.is_none(), |ability| abilities_in(carry).has(ability)) {
                return Attempt { is_done: true, path, ..attempt };
            }
            let hearts = carry.map_or(0, |carry| carry.own.platformer.gains.hearts);
            match next.filter(|next| seen.insert((*next, abilities_in(carry), hearts, health_in(carry)))) {
                Some(next) => arrivals.push(self.arrive(next, carry, quest)),
                None => drop(path.pop()),
            }
        }
        if farthest.is_none() {
            attempt.failure.reason = "the search found no way to the ending".into();
        }
        attempt
    }

    fn arrive(&self, entrance: LevelId, carry: Option<Carry>, quest: Quest) -> Arrival {
        let mut sequels = self.outline.sequels(entrance).to_vec();
        sequels.retain(|sequel| quest.fetches.is_some() || self.outline.distance(*sequel).is_some());
        sequels.sort_by_key(|sequel| self.outline.distance(*sequel));
        let here = self.world_of(entrance).map_or(AbilitySet::NONE, |world| world.contents().abilities);
        let lacking = here - abilities_in(carry) - quest.avoids;
        let mut plans = VecDeque::from([Plan::OwnProof]);
        if quest.steps_a_search > 0 {
            let wants = std::iter::once(lacking).chain((!lacking.is_empty()).then_some(AbilitySet::NONE));
            let search = |wants| {
                sequels.iter().map(move |sequel| Plan::Search {
                    exit: sequel.exit,
                    wants,
                    wants_hearts: false,
                    least_health: 0,
                })
            };
            plans.extend(wants.flat_map(search));
        }
        Arrival { entrance, carry, plans }
    }

    async fn try_plan(
        &mut self,
        entrance: LevelId,
        carry: Option<Carry>,
        plan: Plan,
        quest: Quest,
        attempt: &mut Attempt,
        budget: &mut Budget<'_>,
    ) -> Result<Win, Failure> {
        let known = self.known_of(entrance);
        let name = self.name_of(entrance);
        let own_failure = known.and_then(|known| known.verdict.failure());
        let is_lone = self.world_of(entrance).is_some_and(|world| world.is_lone());
        let as_the_game_s = |failure: &Failure| blamed(failure, entrance, name, is_lone);
        let failed = own_failure.map_or_else(
            || Failure {
                reason: format!("the search found no way through {name} in time"),
                room: Some(entrance),
                ..Failure::default()
            },
            as_the_game_s,
        );
        let Plan::Search { exit, wants, wants_hearts, least_health } = plan else {
            let win = self.own_win(entrance, carry, budget).await;
            return win.filter(|win| (abilities_in(Some(win.carry)) & quest.avoids).is_empty()).ok_or(failed);
        };
        // Its own search has had its time, with at least as much as he has now.
        let is_hopeless = own_failure.is_some()
            && self.outline.onward(entrance).counts(exit)
            && !self.may_bring_more(entrance, carry);
        if is_hopeless || least_health > 0 && !attempt.lacks_health {
            return Err(failed);
        }
        let brief =
            Brief { carry, exits: Exits::Only(vec![exit]), wants, avoids: quest.avoids, wants_hearts, least_health };
        let mut part = budget.part(quest.steps_a_search);
        let Some(solver) = self.solver(entrance) else { return Err(failed) };
        let (verdict, win) = solver.search(entrance, &brief, &mut part).await;
        budget.charge(&part);
        let is_unknown = matches!(verdict, Verdict::Unknown(_));
        attempt.was_cut_short |= is_unknown;
        let can_be_won = known.is_some_and(|known| known.win.is_some());
        match (win, health_in(carry).filter(|_| is_unknown && can_be_won)) {
            (Some(win), _) => Ok(win),
            (None, Some(health)) => {
                attempt.lacks_health = true;
                let reason = format!(
                    "{name} can be won with full health, but no way was found when he comes to it with {health}"
                );
                Err(Failure { reason, ..failed })
            }
            (None, None) => Err(verdict.failure().map_or(failed, as_the_game_s)),
        }
    }

    /// Whether `carry` holds something that the step's own verdict did not allow for.
    fn may_bring_more(&self, entrance: LevelId, carry: Option<Carry>) -> bool {
        let hearts = |carry: Option<Carry>| carry.map_or(0, |carry| carry.own.platformer.gains.hearts);
        let assumed = self.outline.brief::<Stage>(entrance).carry;
        hearts(carry) & !hearts(assumed) != 0 || !(abilities_in(carry) - abilities_in(assumed)).is_empty()
    }

    /// The step's own proof, if that still wins with `carry`.
    pub(super) async fn own_win(
        &mut self,
        entrance: LevelId,
        carry: Option<Carry>,
        budget: &mut Budget<'_>,
    ) -> Option<Win> {
        let own = self.known_of(entrance)?.win.as_ref()?;
        if own.brought == carry {
            return Some(own.clone());
        }
        self.solver(entrance)?.prove(entrance, &Brief { carry, ..Brief::default() }, own.proof.replay(), budget).await
    }
}

/// A step's failure as the game's. That of a lone level does not name it.
pub(super) fn blamed(failure: &Failure, entrance: LevelId, name: &str, is_lone: bool) -> Failure {
    let is_named = !is_lone || failure.room.is_some() && failure.reason.contains(name);
    let reason = if is_named { failure.reason.clone() } else { format!("in {name}, {}", failure.reason) };
    Failure { reason, room: failure.room.or(Some(entrance)), ..failure.clone() }
}
