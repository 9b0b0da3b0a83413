//! Which stored proofs a save or an export may have to replace.

use super::Analysis;
use foothold_runtime::check::Unproved;
use foothold_shared::{Atlas, Design, Project, Slot, Stem};
use std::collections::BTreeMap;

impl Analysis {
    /// The steps that were edited or play differently now, and those that the designer has won.
    pub fn changed_or_won(&self, project: &Project) -> Vec<Unproved> {
        let saved = project.origin.as_ref().map(|origin| &origin.pack);
        let saved_slots: BTreeMap<_, _> =
            saved.iter().flat_map(|saved| &saved.levels).map(|slot| (&slot.stem, slot)).collect();
        let is_changed = |slot: &Slot| {
            let plays_differently = |(saved, level)| Design::of(saved, level) != Design::of(&project.pack, level);
            saved_slots.get(&slot.stem) != Some(&slot) || saved.zip(slot.level()).is_some_and(plays_differently)
        };
        let is_won = |slot: &Slot| self.of(&slot.stem).is_some_and(|findings| findings.step.wins > 0);
        let levels = &project.pack.levels;
        (Atlas::of(&project.pack).worlds().iter())
            .filter(|world| {
                world.rooms().iter().map(|room| &levels[room.index]).any(|slot| is_changed(slot) || is_won(slot))
            })
            .map(|world| self.unproved(&levels[world.first().index].stem))
            .collect()
    }

    /// The steps for which some win is known.
    pub fn ever_won(&self, project: &Project) -> Vec<Unproved> {
        let stems = |atlas: Atlas| {
            atlas.worlds().iter().map(|world| &project.pack.levels[world.first().index].stem).collect::<Vec<_>>()
        };
        stems(Atlas::of(&project.pack))
            .into_iter()
            .map(|stem| self.unproved(stem))
            .filter(|step| !step.wins.is_empty())
            .collect()
    }

    fn unproved(&self, stem: &Stem) -> Unproved {
        let findings = self.of(stem);
        let current = findings.filter(|findings| findings.is_current);
        Unproved {
            stem: stem.clone(),
            checked: current.and_then(|findings| findings.checked.as_deref()).cloned(),
            wins: findings.map(|findings| findings.step.known_wins()).unwrap_or_default(),
        }
    }
}
