//! Asking for a path without holding up a frame. It can always be typed, as a system's dialog that fails gives the same
//! answer as one that was cancelled.

use super::{Job, Jobs, Worker};
use directories::UserDirs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// It may take as long as it likes.
pub type SystemDialog = fn(&Wanted) -> Option<PathBuf>;

#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub title: &'static str,
    pub folder: PathBuf,
    /// Suggested for a file that is to be written. With `None`, it is to be read.
    pub name: Option<String>,
    /// A name for the sort of file, and its endings.
    pub filter: Option<(&'static str, &'static [&'static str])>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    pub path: PathBuf,
    /// It came from a dialog that asks before it names a file that exists.
    pub may_replace: bool,
}

pub fn of_this_system(wanted: &Wanted) -> Option<PathBuf> {
    let mut dialog = rfd::FileDialog::new().set_title(wanted.title).set_directory(&wanted.folder);
    if let Some((name, endings)) = wanted.filter {
        dialog = dialog.add_filter(name, endings);
    }
    match &wanted.name {
        Some(name) => dialog.set_file_name(name).save_file(),
        None => dialog.pick_file(),
    }
}

/// Where a designer who has saved nothing yet would look first.
pub fn documents_folder() -> Option<PathBuf> {
    UserDirs::new().map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).to_owned())
}

/// One question for a path.
pub struct PathPrompt {
    pub wanted: Wanted,
    /// The path as suggested, and then as typed.
    pub text: String,
    system_dialog: Option<SystemDialog>,
    browsing: Option<Job<Option<PathBuf>>>,
}

impl PathPrompt {
    /// Opens the system's dialog too, if there is one.
    pub fn open(wanted: Wanted, system_dialog: Option<SystemDialog>, jobs: &Jobs) -> Self {
        let text = wanted.folder.join(wanted.name.as_deref().unwrap_or_default()).display().to_string();
        let mut prompt = Self { wanted, text, system_dialog, browsing: None };
        prompt.browse(jobs);
        prompt
    }

    pub fn can_browse(&self) -> bool {
        self.system_dialog.is_some()
    }

    pub fn is_browsing(&self) -> bool {
        self.browsing.is_some()
    }

    pub fn browse(&mut self, jobs: &Jobs) {
        if let Some(dialog) = self.system_dialog.filter(|_| !self.is_browsing()) {
            let wanted = self.wanted.clone();
            self.browsing = Some(jobs.start("file dialog", async move |_: Worker| dialog(&wanted)));
        }
    }

    /// What the system's dialog has chosen, once it has.
    pub fn browsed(&mut self) -> Option<Chosen> {
        let answer = self.browsing.as_mut()?.result(Duration::ZERO)?;
        self.browsing = None;
        Some(Chosen { path: answer.ok()??, may_replace: true })
    }

    /// `~` is the home folder, and a path without a root lies in the folder that was suggested.
    pub fn typed(&self) -> Option<Chosen> {
        let typed = Path::new(Some(self.text.trim().trim_matches('"')).filter(|text| !text.is_empty())?);
        let path = match (typed.strip_prefix("~"), UserDirs::new()) {
            (Ok(rest), Some(folders)) => folders.home_dir().join(rest),
            _ => self.wanted.folder.join(typed),
        };
        Some(Chosen { path, may_replace: false })
    }
}
