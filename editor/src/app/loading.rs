//! Files on their way in. A job reads them, and a map then waits for its roles to be approved.

use crate::import::{Loaded, Roles, Source};
use crate::panels::import::{Choice, ImportWindow};
use crate::platform::dialog::Chosen;
use crate::platform::files::{self, File};
use crate::platform::{Job, Jobs, Worker};
use foothold_shared::{FileError, Project};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub struct Loading {
    /// The open project, if the levels are to join it.
    base: Option<Project>,
    paths: Vec<PathBuf>,
    window: ImportWindow,
    /// The last result. While `job` runs, it is out of date.
    loaded: Option<Loaded>,
    job: Option<Job<Result<Loaded, FileError>>>,
}

/// How the levels came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Added,
    /// With chosen roles, or put together: work that exists nowhere else.
    Made,
    Opened,
}

impl Loading {
    /// `read` is what `paths` hold, if that is known.
    pub fn start(paths: &[PathBuf], base: Option<Project>, read: Option<Vec<Source>>, jobs: &Jobs) -> Self {
        let paths = paths.iter().map(|path| files::absolute(path)).collect();
        let mut loading = Self { base, paths, window: ImportWindow::default(), loaded: None, job: None };
        loading.work(read.map(Arc::new), jobs);
        loading
    }

    /// Makes the levels again, after a change of roles or of the level shown.
    pub fn redo(&mut self, jobs: &Jobs) {
        self.work(self.loaded.as_ref().map(|loaded| loaded.sources.clone()), jobs);
    }

    fn work(&mut self, sources: Option<Arc<Vec<Source>>>, jobs: &Jobs) {
        let paths = self.paths.clone();
        let base = self.base.clone();
        let roles = self.window.roles.clone();
        let shown = self.window.shown;
        self.job = Some(jobs.start("load", async move |_: Worker| {
            let read = || paths.iter().map(|path| Source::read(path)).collect::<Result<_, _>>().map(Arc::new);
            Loaded::of(&paths, sources.map_or_else(read, Ok)?, base, &roles, shown)
        }));
    }

    /// Takes in the job's result, if that comes within `patience`. True if the levels need nobody's approval.
    pub fn is_ready(&mut self, patience: Duration) -> Result<bool, String> {
        let Some(result) = self.job.as_mut().and_then(|job| job.result(patience)) else { return Ok(false) };
        self.job = None;
        self.window.texture = None;
        let loaded = result.map_err(|failure| failure.to_string())?.map_err(|error| error.to_string())?;
        Ok(self.loaded.insert(loaded).preview.is_none())
    }

    pub fn heading_of_failure(&self) -> &'static str {
        if self.base.is_some() { "The levels could not be added" } else { "It could not be opened" }
    }

    pub fn show(&mut self, context: &egui::Context, had_popup: bool) -> Option<Choice> {
        self.window.show(context, &self.paths, self.loaded.as_ref(), self.job.is_some(), had_popup)
    }

    pub fn finish(self) -> Option<(Loaded, Arrival)> {
        let loaded = self.loaded?;
        let arrival = match self.base {
            Some(_) => Arrival::Added,
            None if loaded.preview.is_some() || self.paths.len() > 1 => Arrival::Made,
            None => Arrival::Opened,
        };
        Some((loaded, arrival))
    }

    pub fn load_roles(&mut self, path: &Path, jobs: &Jobs) -> Result<(), FileError> {
        let file = File::read(path)?;
        self.window.roles = Roles::read(&file.path, &file.bytes)?;
        self.redo(jobs);
        Ok(())
    }

    pub fn save_roles(&self, Chosen { path, may_replace }: &Chosen) -> Result<(), FileError> {
        let Some(loaded) = &self.loaded else { return Ok(()) };
        if files::is_taken(path) && !may_replace {
            return Err(FileError::new(path.display(), "this already exists; choose another name"));
        }
        loaded.project.protect(path)?;
        files::write(path, self.window.roles.with_guesses(&loaded.sources).to_text().as_bytes())
    }
}

/// What the status bar should say. Notes that the Import window has shown are left out.
pub fn notice(loaded: &Loaded, arrival: Arrival) -> Option<String> {
    let notes = loaded.notes.values().flatten().take(2).filter(|_| loaded.preview.is_none());
    let added =
        (arrival == Arrival::Added).then(|| format!("Added {}", foothold_shared::counted(loaded.stems.len(), "level")));
    let sentences: Vec<_> = added.into_iter().chain(notes.map(|note| note.message.clone())).collect();
    (!sentences.is_empty()).then(|| sentences.join(". "))
}
