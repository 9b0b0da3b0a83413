//! Saving. It works on a copy on another thread, while the window waits without freezing and lets nothing be edited.

use super::file_dialog::Purpose;
use super::task::Task;
use super::{Editor, Next, Question};
use foothold_shared::project::{Hazard, Place, SaveOutcome};
use foothold_shared::{FileError, PackPath, Project, disk, ids};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub struct Saving {
    /// Heeded until the first file is written.
    pub is_cancelled: Arc<AtomicBool>,
    place: Place,
    next: Option<Next>,
    task: Task<Result<(Project, SaveOutcome), FileError>>,
}

impl Editor {
    pub(crate) fn save_as(&mut self, next: Option<Next>) {
        self.ask_for_path(Purpose::SaveAs(next), &ids::slug(&self.document().pack().title));
    }

    /// Saves where the project came from, if that can hold it, and then does `next`.
    pub(crate) fn save(&mut self, next: Option<Next>) {
        match self.document().project().place().cloned() {
            Some(place @ Place::Folder(_)) => self.save_to(place, next, &[]),
            Some(place @ Place::LevelFile(_)) if self.document().pack().levels.len() == 1 => {
                self.save_to(place, next, &[])
            }
            _ => self.save_as(next),
        }
    }

    pub(super) fn place_for(&self, path: PathBuf) -> Place {
        match path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            true if path.ends_with(PackPath::manifest().as_str()) => Place::Folder(disk::folder_of(&path).to_owned()),
            true if self.document().pack().levels.len() == 1 => Place::LevelFile(path),
            true => Place::Folder(path.with_extension("")),
            false => Place::Folder(path),
        }
    }

    /// Asks about any hazard that is not among those `accepted`.
    pub(crate) fn save_to(&mut self, place: Place, next: Option<Next>, accepted: &[Hazard]) {
        self.bench.release();
        self.bench.document.prepare_save(&place);
        self.follow_document();
        let (mut project, is_cancelled) = (self.document().project().clone(), Arc::new(AtomicBool::new(false)));
        let (unproved, accepted, to, stops) =
            (self.analysis.unproved(&project, false), accepted.to_vec(), place.clone(), is_cancelled.clone());
        let task = Task::start(&self.context, move || {
            unproved.prove(&mut project);
            let outcome = project.save_to(&to, &accepted, || stops.load(Ordering::Relaxed))?;
            Ok((project, outcome))
        });
        self.saving = Some(Saving { is_cancelled, place, next, task });
        self.follow_saving(self.patience);
    }

    pub(super) fn follow_saving(&mut self, patience: Duration) {
        let Some(result) = self.saving.as_ref().and_then(|saving| saving.task.wait(patience)) else { return };
        let Some(Saving { place, next, .. }) = self.saving.take() else { return };
        match result.map_err(str::to_owned).and_then(|result| result.map_err(|error| error.to_string())) {
            Ok((project, SaveOutcome::Saved(renamed))) => {
                self.bench.document.note_saved(project, renamed);
                self.preferences.remember(place.path());
                self.watcher.follow(self.bench.document.project());
                self.notify(format!("Saved to {}", place.path().display()));
                next.into_iter().for_each(|next| self.go(next));
            }
            Ok((_, SaveOutcome::Hazards(hazards))) => self.question = Some(Question::Overwrite { place, hazards, next }),
            Ok((_, SaveOutcome::Cancelled)) => self.notify("Not saved"),
            Err(error) => self.fail("It could not be saved", format!("{error}\n\nThe files on disk are whole, and your work is still open. Save as… can put it somewhere else.")),
        }
    }
}
