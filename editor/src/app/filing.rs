//! New, Open and Save: the steps from a request to a pack that is open, or on disk.

use super::loading::{self, Arrival, Loading};
use super::prompts::{self, Answer};
use super::saving::{self, Saving};
use super::{Editor, exporting};
use crate::document::recovery::Leftover;
use crate::document::{ArtDestination, ArtTable, Document};
use crate::import::Source;
use crate::mode::Mode;
use crate::panels::import;
use crate::platform::dialog::{self, Chosen, PathPrompt, Wanted};
use crate::platform::files::{self, File};
use crate::request::{Next, Purpose, Request};
use egui::Context;
use foothold_runtime::bundled;
use foothold_shared::paths::folder_of;
use foothold_shared::project::{Hazard, Place, SaveOutcome};
use foothold_shared::{PackId, Project, ids};
use std::path::{Path, PathBuf};
use std::time::Duration;

impl Editor {
    pub(super) fn take_up(&mut self, document: Document) {
        if let Some(place) = document.project().place() {
            self.preferences.remember(place.path());
        }
        self.machine.watcher.follow(document.project());
        self.workspace.replace(document);
        self.mode = Mode::Editing;
    }

    /// Does `next`, asking first if that would drop unsaved work or an export.
    pub(super) fn go(&mut self, next: Next) {
        self.follow_saving(Duration::MAX);
        if self.workspace.exporting.is_unfinished() {
            self.prompts.question = Some(prompts::about_unfinished_export(next));
        } else if self.document().is_unsaved() {
            self.prompts.question = Some(prompts::about_unsaved_work(&self.document().pack().title, next));
        } else {
            self.go_regardless(next);
        }
    }

    pub(super) fn go_regardless(&mut self, next: Next) {
        match next {
            Next::New(genre) => self.take_up(Document::new(Project::new(genre.new_pack()))),
            Next::Open(paths) => self.load(&paths, None, None),
            Next::Bundled(name) => match bundled::pack(name) {
                Ok(mut project) => {
                    // The copy is a game of its own, and must not share saves and scores with the bundled one.
                    project.pack.id = PackId::random();
                    self.take_up(Document::new(project));
                }
                Err(error) => self.prompts.fail("It could not be opened", error),
            },
            Next::Quit => {
                self.machine.recovery.forget();
                self.machine.may_close = true;
                self.machine.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    /// With a `base`, the levels join that. `read` is what `paths` hold, if that is known.
    pub(super) fn load(&mut self, paths: &[PathBuf], base: Option<Project>, read: Option<Vec<Source>>) {
        self.prompts.loading = Some(Loading::start(paths, base, read, &self.machine.jobs));
        self.follow_loading(self.machine.platform.patience);
    }

    fn follow_loading(&mut self, patience: Duration) {
        let Some(loading) = &mut self.prompts.loading else { return };
        match loading.is_ready(patience) {
            Ok(true) => self.accept_loading(),
            Ok(false) => {}
            Err(error) => {
                let heading = loading.heading_of_failure();
                self.prompts.loading = None;
                self.prompts.fail(heading, error);
            }
        }
    }

    fn accept_loading(&mut self) {
        let Some((loaded, arrival)) = self.prompts.loading.take().and_then(Loading::finish) else { return };
        if let Some(notice) = loading::notice(&loaded, arrival) {
            self.requests.notify(notice);
        }
        match arrival {
            Arrival::Opened => self.take_up(Document::new(loaded.project)),
            Arrival::Made => self.take_up(Document::recovered(loaded.project)),
            Arrival::Added => {
                let document = &mut self.workspace.bench.document;
                document.edit(|project| *project = loaded.project);
                if let Some((stem, ..)) = loaded.stems.first() {
                    document.go_to(stem);
                }
            }
        }
    }

    fn recover(&mut self, leftover: Leftover) {
        match leftover.project() {
            Ok(project) => {
                self.take_up(Document::recovered(project));
                self.machine.recovery.take_over(&self.workspace.bench.document, leftover);
            }
            Err(error) => self.prompts.fail("It could not be recovered", error),
        }
    }

    /// Asks about any hazard that is not among those `accepted`.
    pub(super) fn save_to(&mut self, place: Place, next: Option<Next>, accepted: Vec<Hazard>) {
        self.workspace.bench.release();
        self.workspace.bench.document.prepare_save(&place);
        self.follow_document();
        let project = self.document().project().clone();
        let unproved = self.workspace.analysis.changed_or_won(&project);
        self.prompts.saving = Some(Saving::start(project, unproved, place, accepted, next, &self.machine.jobs));
        self.follow_saving(self.machine.platform.patience);
    }

    fn follow_saving(&mut self, patience: Duration) {
        let Some(result) = self.prompts.saving.as_mut().and_then(|saving| saving.result(patience)) else { return };
        let Some(Saving { place, next, .. }) = self.prompts.saving.take() else { return };
        match result {
            Ok((project, SaveOutcome::Saved(renamed))) => {
                let document = &mut self.workspace.bench.document;
                document.note_saved(project, renamed);
                self.preferences.remember(place.path());
                self.machine.watcher.follow(document.project());
                self.status.say_saved(&self.machine.context, place.path());
                if let Some(next) = next {
                    self.go(next);
                }
            }
            Ok((_, SaveOutcome::Hazards(hazards))) => {
                self.prompts.question = Some(prompts::about_hazards(hazards, place, next))
            }
            Ok((_, SaveOutcome::Cancelled)) => self.requests.notify("Not saved"),
            Err(error) => {
                let comfort =
                    "The files on disk are whole, and your work is still open. Save as… can put it somewhere else.";
                self.prompts.fail("It could not be saved", format!("{error}\n\n{comfort}"));
            }
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let document = self.document();
        let export = &self.workspace.panels.export;
        let (title, name) = match &purpose {
            Purpose::Open => ("Open a pack.ron, level, .foothold file, Tiled map or world, or LDtk project", None),
            Purpose::AddLevels => ("Add the levels of", None),
            Purpose::SaveAs(_) => ("Save the pack as a folder named", Some(ids::slug(&document.pack().title))),
            Purpose::Export => {
                ("Export to", Some(exporting::name_for(document, export.target, export.chosen_player())))
            }
            Purpose::Art(_) => ("Choose a file", None),
            Purpose::Find(_) => ("Find the file", None),
            Purpose::Player => ("Choose a player for another system", None),
            Purpose::LoadRoles => ("Load roles from", None),
            Purpose::SaveRoles => ("Save the roles as", Some("roles.ron".into())),
        };
        let filter =
            if let Purpose::Art(art) = &purpose { Some((art.table.label(), art.table.endings())) } else { None };
        let beside =
            document.project().place().map(Place::path).or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder = beside.map(|path| folder_of(&files::absolute(path)).to_owned()).or_else(dialog::documents_folder);
        let wanted = Wanted { title, folder: folder.unwrap_or_default(), name, filter };
        self.prompts.path =
            Some((purpose, PathPrompt::open(wanted, self.machine.platform.system_dialog, &self.machine.jobs)));
    }

    fn use_path(&mut self, purpose: Purpose, chosen: Chosen) {
        let jobs = &self.machine.jobs;
        let workspace = &mut self.workspace;
        let path = chosen.path.clone();
        match purpose {
            Purpose::Open => self.go(Next::Open(vec![path])),
            Purpose::AddLevels => self.requests.push(Request::AddLevels(vec![path])),
            Purpose::SaveAs(next) => {
                self.save_to(saving::place_for(self.document().pack(), files::absolute(&path)), next, Vec::new())
            }
            Purpose::Export => {
                let window = &workspace.panels.export;
                let document = &workspace.bench.document;
                workspace.exporting.begin(
                    window.target,
                    window.chosen_player(),
                    chosen,
                    document,
                    &workspace.analysis,
                    jobs,
                );
            }
            Purpose::Art(destination) => self.add_art(&destination, &path),
            Purpose::Find(missing) => match File::read(&path) {
                Ok(file) => workspace.bench.document.replace_art_file(&missing, file),
                Err(error) => self.prompts.fail("It could not be read", error),
            },
            Purpose::Player => workspace.panels.export.player = Some(path),
            Purpose::LoadRoles => {
                if let Some(Err(error)) = self.prompts.loading.as_mut().map(|loading| loading.load_roles(&path, jobs)) {
                    self.prompts.fail("It could not be read", error);
                }
            }
            Purpose::SaveRoles => {
                if let Some(Err(error)) = self.prompts.loading.as_ref().map(|loading| loading.save_roles(&chosen)) {
                    self.prompts.fail("It could not be saved", error);
                }
            }
        }
    }

    fn add_art(&mut self, destination: &ArtDestination, path: &Path) {
        let workspace = &mut self.workspace;
        let file = File::read(path).map_err(|error| error.to_string());
        match file.and_then(|file| destination.add(file, &mut workspace.bench.document, &workspace.assets)) {
            Ok(name) => workspace.panels.art.open_at(destination.table, name),
            Err(why) => self.prompts.fail("The file could not be used", why),
        }
        // The next file's name must differ from this one's.
        self.follow_document();
    }

    pub(super) fn show_prompts(&mut self, context: &Context) {
        let was_asking = self.prompts.is_asking();
        match self.prompts.show(context, &self.machine.jobs, self.workspace.panels.had_popup) {
            Some(Answer::Request(request)) => self.requests.push(request),
            Some(Answer::Path(purpose, chosen)) => self.use_path(purpose, chosen),
            Some(Answer::Recover(leftover)) => self.recover(*leftover),
            Some(Answer::Import(import::Choice::Import)) => self.accept_loading(),
            Some(Answer::Import(import::Choice::LoadRoles)) => self.ask_for_path(Purpose::LoadRoles),
            Some(Answer::Import(import::Choice::SaveRoles)) => self.ask_for_path(Purpose::SaveRoles),
            Some(Answer::Import(import::Choice::Cancel)) => self.prompts.loading = None,
            Some(Answer::Import(import::Choice::Redo)) => {
                if let Some(loading) = &mut self.prompts.loading {
                    loading.redo(&self.machine.jobs);
                }
                self.follow_loading(self.machine.platform.patience);
            }
            None if was_asking == self.prompts.is_asking() => return,
            None => {}
        }
        context.request_repaint();
    }

    /// Takes in finished jobs, files that were dropped, and files that another program has changed.
    pub(super) fn take_files(&mut self) {
        self.follow_saving(Duration::ZERO);
        self.follow_loading(Duration::ZERO);
        if self.prompts.is_busy() {
            return;
        }
        let dropped = self
            .machine
            .context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.drop_files(dropped);
        let bench = &mut self.workspace.bench;
        if !bench.is_busy() && !self.prompts.is_busy() && self.machine.watcher.has_news(bench.document.project()) {
            self.requests.notify(reload(&mut bench.document));
            self.machine.watcher.follow(bench.document.project());
        }
    }

    pub fn drop_files(&mut self, paths: Vec<PathBuf>) {
        let is_welcoming = matches!(self.mode, Mode::Welcome);
        let mut levels = Vec::new();
        for path in paths {
            match ArtTable::for_file(&path).filter(|_| !is_welcoming) {
                Some(table) => self.add_art(&ArtDestination { table, replaces: None }, &path),
                None => levels.push(path),
            }
        }
        let cards = self.workspace.panels.drawer.levels_area;
        let is_on_cards =
            self.machine.context.pointer_latest_pos().zip(cards).is_some_and(|(at, cards)| cards.contains(at));
        match &levels[..] {
            [] => {}
            _ if is_welcoming => self.go(Next::Open(levels)),
            _ if is_on_cards => self.requests.push(Request::AddLevels(levels)),
            _ => self.prompts.question = Some(prompts::about_dropped_files(levels)),
        }
    }
}

/// Returns what to say about it.
fn reload(document: &mut Document) -> String {
    if let Err(error) = document.reload() {
        return format!("Not reloaded: {error}");
    }
    match document.project().origin.as_ref().is_some_and(|origin| !origin.conflicts.is_empty()) {
        true => "Something changed on disk as well as here; saving will ask before replacing it".into(),
        false => "Reloaded what changed on disk".into(),
    }
}
