//! A save under way. A job works on a copy, while the window waits without freezing and lets nothing be edited.

use crate::platform::{Job, Jobs, Worker};
use crate::request::Next;
use foothold_runtime::check::{self, Unproved};
use foothold_shared::paths::{folder_of, has_ending};
use foothold_shared::project::{Hazard, Place, SaveOutcome};
use foothold_shared::{FileError, Pack, PackPath, Project};
use std::path::PathBuf;
use std::time::Duration;

/// What a save may spend on the edited levels that have no proof yet.
const STEPS_FOR_PROOFS: u64 = 200_000;

pub struct Saving {
    pub place: Place,
    pub next: Option<Next>,
    job: Job<Result<(Project, SaveOutcome), FileError>>,
}

impl Saving {
    /// It stops at any hazard that is not among those `accepted`.
    pub fn start(
        mut project: Project,
        unproved: Vec<Unproved>,
        place: Place,
        accepted: Vec<Hazard>,
        next: Option<Next>,
        jobs: &Jobs,
    ) -> Self {
        let to = place.clone();
        let job = jobs.start("save", async move |worker: Worker| {
            check::prove_known(&mut project, unproved, STEPS_FOR_PROOFS);
            let outcome = project.save_to(&to, &accepted, || worker.is_cancelled())?;
            Ok((project, outcome))
        });
        Self { place, next, job }
    }

    /// Heeded until the first file is written.
    pub fn cancel(&self) {
        self.job.cancel();
    }

    /// The copy as it was saved and what came of that, if that is known within `patience`.
    pub fn result(&mut self, patience: Duration) -> Option<Result<(Project, SaveOutcome), String>> {
        Some(match self.job.result(patience)? {
            Ok(saved) => saved.map_err(|error| error.to_string()),
            Err(failure) => Err(failure.to_string()),
        })
    }
}

/// Where the project came from, if that can hold it.
pub fn own_place(project: &Project) -> Option<Place> {
    match project.place()? {
        place @ Place::Folder(_) => Some(place.clone()),
        place @ Place::LevelFile(_) if project.pack.levels.len() == 1 => Some(place.clone()),
        _ => None,
    }
}

/// What a designer means by saving `pack` as `path`.
pub fn place_for(pack: &Pack, path: PathBuf) -> Place {
    match has_ending(&path, "ron") {
        true if path.ends_with(PackPath::manifest().as_str()) => Place::Folder(folder_of(&path).to_owned()),
        true if pack.levels.len() == 1 => Place::LevelFile(path),
        true => Place::Folder(path.with_extension("")),
        false => Place::Folder(path),
    }
}
