//! Bringing a pack's stored proofs up to date, before a save or an export.

use super::game::game_within;
use super::problems::fault;
use super::proofs::{store_proof, stored_proof};
use super::verdicts::{self, Checked, Step};
use crate::game::{Outline, Story};
use crate::sim::Replay;
use crate::slices;
use crate::solver::Budget;
use foothold_shared::{PackPath, Project, Stem, checks};
use std::time::Duration;

/// A step whose stored proof may need replacing.
#[derive(Debug)]
pub struct Unproved {
    /// Of its first room, which its proof is named after.
    pub stem: Stem,
    /// Its verdict, if that is known for the step as it is.
    pub checked: Option<Checked>,
    /// Inputs that have won it before.
    pub wins: Vec<Replay>,
}

/// Stores a proof for each step whose stored one no longer wins, where one is known or found within `steps` for them all.
pub fn prove_known(project: &mut Project, unproved: Vec<Unproved>, steps: u64) {
    if unproved.is_empty() {
        return;
    }
    let story = Story::of(&project.pack);
    let outline = Outline::of(&story);
    let mut budget = Budget::of_steps(steps);
    for Unproved { stem, checked, wins } in unproved {
        let search = || {
            let (world, _) = story.atlas.at(story.pack.index_of(&stem)?)?;
            let stored = stored_proof(&story.pack, &project.files, world);
            Some(slices::finish(Step::new(&outline, world, Default::default()).verdict(stored, &wins, &mut budget)))
        };
        if let Some(proof) = checked.or_else(search).as_ref().and_then(Checked::new_proof) {
            store_proof(&mut project.files, &stem, proof);
        }
    }
}

/// Why a game should not be shipped as it is.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// `None` where it is about the game as a whole.
    pub stem: Option<Stem>,
    pub reason: String,
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.stem {
            Some(stem) => write!(f, "{stem}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

/// Replays or finds a proof for each step and for the game, and keeps those that win. Returns what is left in doubt.
/// `each_done` is told the number of levels in each step that is done.
pub fn prove_all(
    project: &mut Project,
    limit: Duration,
    each_done: &(dyn Fn(usize) + Sync),
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Vec<Doubt> {
    let story = Story::of(&project.pack);
    let outline = Outline::of(&story);
    let mut steps = verdicts::of_each(story.atlas.worlds(), |world| {
        let findings = verdicts::within(limit, &outline, world, &project.files, false, is_cancelled);
        each_done(world.rooms().len());
        findings
    });
    let mut doubts = Vec::new();
    for (index, slot) in story.pack.levels.iter().enumerate() {
        let step = story.atlas.world_number(index).map(|number| &steps[number].checked.verdict);
        let is_first = story.atlas.at(index).is_some_and(|(world, _)| world.first().index == index);
        let verdict = step.filter(|_| is_first);
        match verdict.and_then(|verdict| verdict.proof()) {
            Some(proof) => store_proof(&mut project.files, &slot.stem, proof),
            None => drop(project.files.remove(&PackPath::proof(&slot.stem))),
        }
        let reason = fault(&checks::of_slot(&story.pack, &story.atlas, index), verdict);
        doubts.extend(reason.map(|reason| Doubt { stem: Some(slot.stem.clone()), reason }));
    }
    // A game with a step in doubt is in doubt for that reason.
    if doubts.is_empty() && !limit.is_zero() {
        let game = game_within(limit, &story, &mut steps, false, is_cancelled);
        doubts.extend(game.verdict.fault().map(|reason| Doubt { stem: None, reason }));
        doubts.extend(game.fatal_locks().map(|lock| Doubt {
            stem: story.atlas.index_of(lock.level).map(|index| story.pack.levels[index].stem.clone()),
            reason: lock.to_problem().message,
        }));
    }
    doubts
}
