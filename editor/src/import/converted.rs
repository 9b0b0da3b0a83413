//! The result of an import, and adding it to a pack that is already open.

use super::links::LooseExits;
use foothold_runtime::bundled;
use foothold_shared::{Problem, Project, Stem};
use std::collections::BTreeMap;

/// What had to be guessed, added or left out, for each level.
pub type Notes = BTreeMap<Stem, Vec<Problem>>;

#[derive(Debug)]
pub struct Converted {
    pub project: Project,
    pub notes: Notes,
    pub exits: LooseExits,
}

impl Converted {
    /// Adds the levels to `project`, with their rules and art.
    /// A new, empty pack takes the genre of the first levels that are added.
    pub fn add_to(
        mut self,
        project: &mut Project,
        notes: &mut Notes,
        exits: &mut LooseExits,
    ) -> Result<Vec<Stem>, String> {
        if project.pack.levels.is_empty() && project.origin.is_none() {
            project.pack.genre = self.project.pack.genre;
            project.pack.presentation = self.project.pack.presentation.clone();
        }
        let stems = project.add_levels_of(&self.project, bundled::art())?;
        project.inputs.extend(&self.project.inputs);
        for (old, new) in self.project.slots_in_focus().zip(&stems) {
            let own = self.exits.iter().filter(|(stem, ..)| *stem == old.stem);
            exits.extend(own.map(|(_, exit, name)| (new.clone(), *exit, name.clone())));
            if let Some(of_level) = self.notes.remove(&old.stem) {
                notes.insert(new.clone(), of_level);
            }
        }
        Ok(stems)
    }
}
