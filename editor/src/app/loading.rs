//! Opening files and adding their levels. They are read on another thread, and a map waits for its roles to be approved.

use super::Editor;
use super::task::Task;
use crate::document::Document;
use crate::import::{Notes, Roles, Source};
use foothold_runtime::view::{Assets, RectF, picture};
use foothold_shared::{FileError, Project, Stem, disk};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The longest side of a preview, in pixels.
const PREVIEW: f32 = 1_600.0;

pub struct Loading {
    /// The open project, if the levels are to join it.
    base: Option<Project>,
    pub paths: Vec<PathBuf>,
    pub roles: Roles,
    /// The number of the level that the preview shows, among those that come in.
    pub shown: usize,
    /// The last result. While `task` runs, it is out of date.
    pub loaded: Option<Loaded>,
    pub texture: Option<egui::TextureHandle>,
    task: Option<Task<Result<Loaded, FileError>>>,
}

pub struct Loaded {
    pub sources: Arc<Vec<Source>>,
    pub project: Project,
    /// Each with its source's number, and its own among that source's levels.
    pub stems: Vec<(Stem, usize, usize)>,
    pub notes: Notes,
    pub preview: Option<image::RgbaImage>,
}

impl Loaded {
    fn of(
        paths: &[PathBuf],
        sources: Arc<Vec<Source>>,
        mut base: Option<Project>,
        roles: &Roles,
        shown: usize,
    ) -> Result<Self, FileError> {
        let (mut stems, mut notes) = (Vec::new(), Notes::new());
        for (number, (source, path)) in sources.iter().zip(paths).enumerate() {
            let mut converted = source.convert(roles)?;
            let new = match &mut base {
                Some(project) => {
                    converted.add_to(project, &mut notes).map_err(|message| FileError::new(path.display(), message))?
                }
                None => {
                    notes.append(&mut converted.notes);
                    // It is about to become a game of its own, which another that began as the same file is not.
                    if converted.project.origin.is_none() && converted.project.former_id.is_some() {
                        converted.project.pack.id = foothold_shared::PackId::random();
                    }
                    base.insert(converted.project).pack.levels.iter().map(|slot| slot.stem.clone()).collect()
                }
            };
            stems.extend(new.into_iter().enumerate().map(|(place, stem)| (stem, number, place)));
        }
        let project = base.ok_or_else(|| FileError::new("", "no file was named"))?;
        let asks = sources.iter().any(|source| !source.subjects().is_empty());
        let preview = stems.get(shown).filter(|_| asks).and_then(|(stem, ..)| project.pack.level(stem)).map(|level| {
            let (view, assets) = (RectF::from(level.bounds()), Assets::new(&project.pack.art, &project.files, None));
            picture::revealed(&project.pack, level, &assets, (PREVIEW / view.size.x.max(view.size.y)).min(2.0))
        });
        Ok(Self { sources, project, stems, notes, preview })
    }
}

impl Loading {
    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    /// Makes the levels again, after a change of roles or of the level shown.
    pub fn redo(&mut self, context: &egui::Context) {
        let sources = self.loaded.as_ref().map(|loaded| loaded.sources.clone());
        self.work(context, sources);
    }

    fn work(&mut self, context: &egui::Context, sources: Option<Arc<Vec<Source>>>) {
        let (paths, base, roles, shown) = (self.paths.clone(), self.base.clone(), self.roles.clone(), self.shown);
        self.task = Some(Task::start(context, move || {
            let read = || paths.iter().map(|path| Source::read(path)).collect::<Result<_, _>>().map(Arc::new);
            Loaded::of(&paths, sources.map_or_else(read, Ok)?, base, &roles, shown)
        }));
    }
}

impl Editor {
    /// Opens the first of `paths`, with the levels of the rest added. `read` is what they hold, if that is known.
    pub(super) fn open_files(&mut self, paths: &[PathBuf], read: Option<Vec<Source>>) {
        self.load(paths, None, read);
    }

    pub fn add_levels(&mut self, paths: &[PathBuf]) {
        self.load(paths, Some(self.document().project().clone()), None);
    }

    fn load(&mut self, paths: &[PathBuf], base: Option<Project>, read: Option<Vec<Source>>) {
        let paths = paths.iter().map(|path| disk::absolute(path)).collect();
        let mut loading =
            Loading { base, paths, roles: Roles::default(), shown: 0, loaded: None, texture: None, task: None };
        loading.work(&self.context, read.map(Arc::new));
        self.loading = Some(loading);
        self.follow_loading(self.patience);
    }

    pub(crate) fn follow_loading(&mut self, patience: Duration) {
        let Some(loading) = &mut self.loading else { return };
        let Some(result) = loading.task.as_ref().and_then(|task| task.wait(patience)) else { return };
        match result.map_err(str::to_owned).and_then(|result| result.map_err(|error| error.to_string())) {
            Ok(loaded) => {
                let asks = loaded.preview.is_some();
                (loading.loaded, loading.task, loading.texture) = (Some(loaded), None, None);
                if !asks {
                    self.accept_loading();
                }
            }
            Err(error) => {
                let heading =
                    if loading.base.is_some() { "The levels could not be added" } else { "It could not be opened" };
                self.loading = None;
                self.fail(heading, error);
            }
        }
    }

    pub(crate) fn accept_loading(&mut self) {
        let Some(Loading { base, loaded: Some(loaded), paths, .. }) = self.loading.take() else { return };
        let (count, was_asked) = (loaded.stems.len(), loaded.preview.is_some());
        let notes =
            loaded.notes.values().flatten().take(if was_asked { 0 } else { 2 }).map(|note| note.message.clone());
        let added = base.as_ref().map(|_| format!("Added {}", foothold_shared::counted(count, "level")));
        let notice = added.into_iter().chain(notes).collect::<Vec<_>>().join(". ");
        match base {
            Some(_) => {
                self.bench.document.edit(|project| *project = loaded.project);
                loaded.stems.first().into_iter().for_each(|(stem, ..)| self.bench.document.go_to(stem));
            }
            // Chosen roles, and levels put together, are work that exists nowhere else.
            None if was_asked || paths.len() > 1 => self.take_up(Document::recovered(loaded.project)),
            None => self.take_up(Document::new(loaded.project)),
        }
        if !notice.is_empty() {
            self.notify(notice);
        }
    }

    pub(super) fn load_roles(&mut self, path: &Path) -> Result<(), FileError> {
        let roles = Roles::read(&path.display().to_string(), &disk::read(path)?)?;
        if let Some(loading) = &mut self.loading {
            loading.roles = roles;
            loading.redo(&self.context);
        }
        Ok(())
    }

    pub(super) fn save_roles(&self, path: &Path) -> Result<(), FileError> {
        let Some(Loading { loaded: Some(loaded), roles, .. }) = &self.loading else { return Ok(()) };
        if disk::exists(path) && !self.dialog.confirms_replacing() {
            return Err(FileError::new(path.display(), "this already exists; choose another name"));
        }
        loaded.project.protect(path)?;
        disk::write(path, roles.with_guesses(&loaded.sources).to_text().as_bytes())
    }
}
