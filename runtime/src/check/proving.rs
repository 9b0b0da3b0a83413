//! Bringing a pack's stored proofs up to date, before a save or an export.

use super::problems::fault;
use super::proofs::{store_proof, stored_proof};
use super::verdicts::{self, Checked};
use crate::sim::{Replay, Stage};
use crate::slices;
use crate::solver::{Budget, Solver};
use foothold_shared::{PackPath, Project, Slot, Stem, checks};
use std::time::Duration;

/// A level whose stored proof may need replacing.
#[derive(Debug)]
pub struct Unproved {
    pub slot: Slot,
    /// Its verdict, if that is known for the level as it is.
    pub checked: Option<Checked>,
    /// Inputs that have won it before.
    pub wins: Vec<Replay>,
}

/// Stores a proof for each level whose stored one no longer wins, where one is known or found within `steps` for them all.
pub fn prove_known(project: &mut Project, levels: Vec<Unproved>, steps: u64) {
    let mut budget = Budget::of_steps(steps);
    for Unproved { slot, checked, wins } in levels {
        let search = || {
            let stage = Stage::new(&project.pack, slot.level()?);
            let stored = stored_proof(&project.pack, &project.files, &slot);
            Some(slices::finish(verdicts::verdict(&Solver::new(&stage), stored, &wins, &mut budget)))
        };
        if let Some(proof) = checked.or_else(search).as_ref().and_then(Checked::new_proof) {
            store_proof(&mut project.files, &slot.stem, proof);
        }
    }
}

/// Why a level should not be shipped as it is.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub stem: Stem,
    pub reason: String,
}

/// Replays or finds a proof for each level, and keeps those that win. Returns the levels left in doubt.
pub fn prove_all(
    project: &mut Project,
    limit: Duration,
    each_done: &(dyn Fn() + Sync),
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Vec<Doubt> {
    let results = verdicts::of_each(&project.pack.levels, |slot| {
        let checked = verdicts::within(limit, &project.pack, slot, &project.files, false, is_cancelled);
        let verdict = checked.map(|(checked, _)| checked.verdict);
        each_done();
        (slot.stem.clone(), fault(&checks::of_slot(&project.pack, slot), verdict.as_ref()), verdict)
    });
    let mut doubts = Vec::new();
    for (stem, reason, verdict) in results {
        if let Some(proof) = verdict.as_ref().and_then(|verdict| verdict.proof()) {
            store_proof(&mut project.files, &stem, proof);
        } else {
            project.files.remove(&PackPath::proof(&stem));
        }
        doubts.extend(reason.map(|reason| Doubt { stem, reason }));
    }
    doubts
}
