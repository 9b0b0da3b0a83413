//! Other files into one new pack.

use foothold_runtime::{bundled, opening};
use foothold_shared::{FileError, Problem, Project, Stem};
use std::collections::BTreeMap;
use std::path::Path;

/// What had to be guessed or added, for each level.
pub type Notes = BTreeMap<Stem, Vec<Problem>>;

/// Adds the levels in `path` to `project`, with their rules and art.
pub fn add_to(project: &mut Project, path: &Path, notes: &mut Notes) -> Result<Vec<Stem>, FileError> {
    let opened = opening::open(path)?;
    if project.pack.levels.is_empty() {
        project.pack.genre = opened.project.pack.genre;
        project.pack.presentation = opened.project.pack.presentation.clone();
    }
    let stems = project
        .add_levels_of(&opened.project, bundled::art())
        .map_err(|message| FileError::new(path.display(), message))?;
    notes.extend(stems.first().map(|stem| (stem.clone(), opened.notes)));
    Ok(stems)
}
