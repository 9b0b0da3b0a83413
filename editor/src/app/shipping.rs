//! Exporting from the window: proofs are replayed or found, and the file is written, on another thread.

use super::Editor;
use super::file_dialog::Purpose;
use super::task::Task;
use crate::export::{self, Doubt, Target};
use crate::ship::check;
use foothold_shared::{FileError, Project, disk, ids};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

#[derive(Debug, Default)]
pub struct Progress {
    pub levels_done: AtomicUsize,
    pub is_cancelled: AtomicBool,
}

#[derive(Debug)]
pub struct PreparedExport {
    project: Project,
    target: Target,
    player: Vec<u8>,
    out: PathBuf,
    /// The designer agreed to replace `out`, and so what was exported with it.
    replace: bool,
    /// Of the document that it was made from.
    revision: u64,
}

#[derive(Debug, Default)]
pub enum Phase {
    #[default]
    Choosing,
    Working {
        progress: Arc<Progress>,
        next: Task<Phase>,
    },
    /// Nothing is written until the designer has seen these.
    Doubting(Vec<Doubt>, Box<PreparedExport>),
    Done(Result<PathBuf, FileError>),
}

#[derive(Debug, Default)]
pub struct Shipping {
    pub is_open: bool,
    pub target: Target,
    /// For an app, the player of another system.
    pub player: Option<PathBuf>,
    pub phase: Phase,
}

impl Shipping {
    pub fn is_unfinished(&self) -> bool {
        matches!(self.phase, Phase::Working { .. } | Phase::Doubting(..))
    }

    pub fn abandon(&mut self) {
        if let Phase::Working { progress, .. } = std::mem::take(&mut self.phase) {
            progress.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn chosen_player(&self) -> Option<&Path> {
        self.player.as_deref().filter(|_| self.target == Target::App)
    }
}

impl PreparedExport {
    fn write(self) -> Phase {
        Phase::Done(self.target.write(&self.project, self.player, &self.out, self.replace).map(|()| self.out))
    }
}

impl Editor {
    pub(crate) fn choose_export_path(&mut self) {
        let (document, target) = (self.document(), self.shipping.target);
        if let Err(missing) = target.player(self.shipping.chosen_player()) {
            self.shipping.phase = Phase::Done(Err(missing));
            return;
        }
        let name =
            if !target.is_game() { document.slot().map_or("", |slot| slot.name()) } else { &document.pack().title };
        let name = Path::new(&ids::slug(name)).with_extension(target.ending(self.shipping.chosen_player()));
        self.ask_for_path(Purpose::Export(target), &name.to_string_lossy());
    }

    pub(super) fn export_to(&mut self, target: Target, chosen: PathBuf) {
        let ending = target.ending(self.shipping.chosen_player());
        let has_ending = ending.is_empty() || chosen.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let out = if has_ending { chosen } else { chosen.with_added_extension(ending) };
        // The system's dialog asks before it names a file that exists, but it never saw this name.
        if disk::exists(&out) && (!has_ending || !self.dialog.confirms_replacing()) {
            self.shipping.phase =
                Phase::Done(Err(FileError::new(out.display(), "this already exists; choose another name")));
            return;
        }
        self.export(target, disk::exists(&out), out);
    }

    fn export(&mut self, target: Target, replace: bool, out: PathBuf) {
        let (player, revision) = (self.shipping.chosen_player().map(Path::to_owned), self.document().revision());
        let mut project = self.document().project().clone();
        let unproved = self.analysis.unproved(&project, true);
        if let Some(slot) = self.document().slot().filter(|_| !target.is_game()) {
            export::narrow(&mut project.pack, slot.clone());
        }
        self.work_on_export(move |progress| {
            let player = match project.inputs.note(|| target.player(player.as_deref())) {
                Ok(player) => player,
                Err(missing) => return Phase::Done(Err(missing)),
            };
            unproved.prove(&mut project);
            let each_done = || {
                progress.levels_done.fetch_add(1, Ordering::Relaxed);
            };
            let is_cancelled = || progress.is_cancelled.load(Ordering::Relaxed);
            let doubts = if target.is_game() {
                export::prove(&mut project, check::SEARCH_TIME, &each_done, &is_cancelled)
            } else {
                Vec::new()
            };
            let prepared = PreparedExport { project, target, player, out, replace, revision };
            match () {
                _ if is_cancelled() => Phase::Choosing,
                _ if doubts.is_empty() => prepared.write(),
                _ => Phase::Doubting(doubts, Box::new(prepared)),
            }
        });
    }

    pub(crate) fn export_regardless(&mut self) {
        match std::mem::take(&mut self.shipping.phase) {
            Phase::Doubting(_, prepared) if prepared.revision == self.document().revision() => {
                self.work_on_export(move |_| prepared.write())
            }
            // What was edited meanwhile must be in the export, and may have settled the doubts.
            Phase::Doubting(_, prepared) => self.export(prepared.target, prepared.replace, prepared.out),
            other => self.shipping.phase = other,
        }
    }

    fn work_on_export(&mut self, work: impl FnOnce(&Progress) -> Phase + Send + 'static) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let next = Task::start(&self.context, move || work(&shared));
        (self.shipping.phase, self.shipping.is_open) = (Phase::Working { progress, next }, true);
    }

    pub(super) fn follow_export(&mut self) {
        if let Phase::Working { next, .. } = &self.shipping.phase {
            match next.wait(std::time::Duration::ZERO) {
                Some(Ok(phase)) => self.shipping.phase = phase,
                Some(Err(why)) => self.shipping.phase = Phase::Done(Err(FileError::new("The export", why))),
                None => self.context.request_repaint_after_secs(0.1),
            }
        }
    }
}
