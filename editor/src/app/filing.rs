//! New, Open and Save, and the questions that keep them from losing anything.

use super::Editor;
use super::file_dialog::Purpose;
use crate::document::recovery::Leftover;
use crate::document::{Document, watcher};
use crate::panels::art::{ArtTable, Import};
use crate::ship::check;
use crate::tools::Workbench;
use foothold_runtime::bundled;
use foothold_shared::project::{Hazard, Place};
use foothold_shared::{FileError, Genre, PackPath, Project, disk};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What replaces the open work, once that is saved or dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    New(Genre),
    /// The first, with the levels of the rest added.
    Open(Vec<PathBuf>),
    Bundled(&'static str),
    Quit,
}

#[derive(Debug)]
pub enum Question {
    /// What kind of game a new pack is.
    Genre,
    Unsaved(Next),
    Exporting(Next),
    /// A save that would destroy something.
    Overwrite {
        place: Place,
        hazards: Vec<Hazard>,
        next: Option<Next>,
    },
    /// Files dropped on the window: open, or add their levels?
    Dropped(Vec<PathBuf>),
    Failed {
        heading: &'static str,
        detail: String,
    },
}

impl Editor {
    pub(super) fn take_up(&mut self, document: Document) {
        if let Some(place) = document.project().place() {
            self.preferences.remember(place.path());
        }
        self.watcher.follow(document.project());
        self.bench = Workbench::new(document);
        (self.analysis, self.canvas, self.panels, self.shipping) = Default::default();
        (self.playtest, self.trail, self.followed, self.is_welcoming) = (None, None, None, false);
    }

    pub(crate) fn fail(&mut self, heading: &'static str, error: impl ToString) {
        self.question = Some(Question::Failed { heading, detail: error.to_string() });
    }

    /// Does `next`, asking first if that would drop unsaved work or an export.
    pub fn go(&mut self, next: Next) {
        self.follow_saving(std::time::Duration::MAX);
        if self.shipping.is_unfinished() {
            self.question = Some(Question::Exporting(next))
        } else if self.document().is_unsaved() {
            self.question = Some(Question::Unsaved(next))
        } else {
            self.go_regardless(next)
        }
    }

    pub(crate) fn go_regardless(&mut self, next: Next) {
        match next {
            Next::New(genre) => self.take_up(Document::new(Project::new(genre.new_pack()))),
            Next::Open(paths) => self.open_files(&paths, None),
            Next::Bundled(name) => match bundled::pack(name) {
                Ok(mut project) => {
                    // The copy is a game of its own, and must not share saves and scores with the bundled one.
                    project.pack.id = foothold_shared::PackId::random();
                    self.take_up(Document::new(project));
                }
                Err(error) => self.fail("It could not be opened", error),
            },
            Next::Quit => {
                self.recovery.forget();
                self.may_close = true;
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    pub(crate) fn recover(&mut self, leftover: Leftover) {
        match leftover.project() {
            Ok(project) => {
                self.take_up(Document::recovered(project));
                self.recovery.take_over(&self.bench.document, leftover);
            }
            Err(error) => self.fail("It could not be recovered", error),
        }
    }

    pub(crate) fn ask_for_path(&mut self, purpose: Purpose, name: &str) {
        let beside = self.document().project().place().map(Place::path).or(self
            .preferences
            .recent
            .first()
            .map(PathBuf::as_path));
        let home =
            directories::UserDirs::new().map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).to_owned());
        let folder = beside.map(|path| disk::folder_of(&disk::absolute(path)).to_owned()).or(home).unwrap_or_default();
        self.dialog.ask(&self.context, purpose, &folder, name);
    }

    /// Puts the file at `path` in place of one that the pack's art names.
    fn find_art(&mut self, missing: &PackPath, path: &Path) -> Result<(), FileError> {
        let bytes = disk::read(path)?.into();
        self.bench.document.edit(|project| {
            let found = project.add_art(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
            Arc::make_mut(&mut project.pack.art).replace_paths(&[(missing.clone(), found)].into());
        });
        Ok(())
    }

    /// Acts on paths that were chosen or dropped, and on files that another program has changed.
    pub(super) fn take_files(&mut self) {
        match self.dialog.take_answer() {
            Some((Purpose::Open, path)) => self.go(Next::Open(vec![path])),
            Some((Purpose::AddLevels, path)) => self.add_levels(&[path]),
            Some((Purpose::SaveAs(next), path)) => self.save_to(self.place_for(disk::absolute(&path)), next, &[]),
            Some((Purpose::Export(target), path)) => self.export_to(target, path),
            Some((Purpose::Art(import), path)) => import.carry_out(self, &path),
            Some((Purpose::Find(missing), path)) => {
                self.find_art(&missing, &path).unwrap_or_else(|error| self.fail("It could not be read", error))
            }
            Some((Purpose::Player, path)) => self.shipping.player = Some(path),
            Some((Purpose::LoadRoles, path)) => {
                self.load_roles(&path).unwrap_or_else(|error| self.fail("It could not be read", error))
            }
            Some((Purpose::SaveRoles, path)) => {
                self.save_roles(&path).unwrap_or_else(|error| self.fail("It could not be saved", error))
            }
            None => {}
        }
        let dropped: Vec<PathBuf> =
            self.context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.follow_saving(std::time::Duration::ZERO);
        self.follow_loading(std::time::Duration::ZERO);
        let is_idle = self.loading.is_none() && self.saving.is_none();
        if is_idle {
            self.drop_files(dropped);
        }
        self.follow_export();
        if !self.bench.is_busy() && is_idle && self.watcher.has_news(self.bench.document.project()) {
            self.reload();
        }
        if self.watcher.is_waiting() {
            self.context.request_repaint_after(watcher::SETTLING);
        }
    }

    pub fn drop_files(&mut self, mut paths: Vec<PathBuf>) {
        for path in
            paths.extract_if(.., |path| !self.is_welcoming && ArtTable::for_file(path).is_some()).collect::<Vec<_>>()
        {
            ArtTable::for_file(&path)
                .into_iter()
                .for_each(|shelf| Import { shelf, replaces: None }.carry_out(self, &path));
        }
        let is_on_levels = self
            .context
            .pointer_latest_pos()
            .zip(self.panels.levels_area)
            .is_some_and(|(pointer, area)| area.contains(pointer));
        match &paths[..] {
            [] => {}
            _ if self.is_welcoming => self.go(Next::Open(paths)),
            _ if is_on_levels => self.add_levels(&paths),
            _ => self.question = Some(Question::Dropped(paths)),
        }
    }

    fn reload(&mut self) {
        let reloaded = self.bench.document.reload();
        let has_conflicts =
            self.document().project().origin.as_ref().is_some_and(|origin| !origin.conflicts.is_empty());
        match reloaded {
            Ok(()) if has_conflicts => {
                self.notify("Something changed on disk as well as here; saving will ask before replacing it")
            }
            Ok(()) => self.notify("Reloaded what changed on disk"),
            Err(error) => self.notify(format!("Not reloaded: {error}")),
        }
        self.watcher.follow(self.bench.document.project());
    }

    /// A designer's win in a level that is as it was saved goes to disk at once, as nothing else would ask for a save.
    pub(super) fn keep_win(&mut self, stem: &foothold_shared::Stem, win: foothold_runtime::sim::Proof) {
        let project = self.document().project();
        let is_proved = self
            .analysis
            .of(stem)
            .and_then(|findings| findings.checked.as_ref())
            .is_some_and(|checked| !checked.is_new);
        if !self.document().is_unsaved()
            && self.saving.is_none()
            && !is_proved
            && matches!(project.place(), Some(Place::Folder(_) | Place::LevelFile(_)))
        {
            check::store_proof(self.bench.document.files_mut(), stem, &win);
            if let Ok(Some(plan)) =
                self.document().project().plan_save_of_proofs().map(|plan| plan.filter(|plan| plan.hazards.is_empty()))
            {
                let saved =
                    self.bench.document.save(plan).map_err(|error| format!("your win could not be stored: {error}"));
                self.report(saved);
            }
        }
        self.analysis.note_win(stem, win.replay().clone());
    }
}
