//! Exporting from the window: proofs are replayed or found, and the file is written, on another thread.

use super::Editor;
use super::file_dialog::Purpose;
use crate::ship::check;
use crate::ship::export::{self, Doubt, Target};
use foothold_shared::{FileError, Project, disk, ids};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

#[derive(Debug, Default)]
pub struct Progress {
    pub levels_done: AtomicUsize,
    pub is_cancelled: AtomicBool,
}

#[derive(Debug)]
pub struct Parcel {
    project: Project,
    target: Target,
    out: PathBuf,
}

#[derive(Debug, Default)]
pub enum Phase {
    #[default]
    Choosing,
    Working {
        progress: Arc<Progress>,
        next: Receiver<Phase>,
    },
    /// Nothing is written until the designer has seen these.
    Doubting(Vec<Doubt>, Box<Parcel>),
    Done(Result<PathBuf, FileError>),
}

#[derive(Debug, Default)]
pub struct Shipping {
    pub is_open: bool,
    pub target: Target,
    pub phase: Phase,
}

impl Parcel {
    fn write(self) -> Phase {
        Phase::Done(self.target.write(&self.project, &self.out, true).map(|()| self.out))
    }
}

impl Editor {
    pub(crate) fn choose_export_path(&mut self) {
        let (document, target) = (self.document(), self.shipping.target);
        let name = if target == Target::Level {
            document.slot().map_or("", |slot| slot.name())
        } else {
            &document.pack().title
        };
        self.ask_for_path(Purpose::Export(target), &format!("{}.{}", ids::slug(name), target.ending()));
    }

    pub(super) fn export_to(&mut self, target: Target, chosen: PathBuf) {
        let has_ending = chosen.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(target.ending()));
        let out = if has_ending { chosen } else { chosen.with_added_extension(target.ending()) };
        // The system's dialog asks before it names a file that exists, but it never saw this name.
        if disk::exists(&out) && (!has_ending || !self.dialog.confirms_replacing()) {
            self.shipping.phase =
                Phase::Done(Err(FileError::new(out.display(), "this already exists; choose another name")));
            return;
        }
        let mut document = crate::document::Document::new(self.document().project().clone());
        self.analysis.store_proofs(&mut document, true);
        let mut project = document.project().clone();
        if let Some(slot) = self.document().slot().filter(|_| target == Target::Level) {
            export::narrow(&mut project.pack, slot.clone());
        }
        self.work_on_export(move |progress| {
            let each_done = || {
                progress.levels_done.fetch_add(1, Ordering::Relaxed);
            };
            let is_cancelled = || progress.is_cancelled.load(Ordering::Relaxed);
            let doubts = if target.needs_proofs() {
                export::prove(&mut project, check::SEARCH_TIME, &each_done, &is_cancelled)
            } else {
                Vec::new()
            };
            let parcel = Parcel { project, target, out };
            match () {
                _ if is_cancelled() => Phase::Choosing,
                _ if doubts.is_empty() => parcel.write(),
                _ => Phase::Doubting(doubts, Box::new(parcel)),
            }
        });
    }

    pub(crate) fn export_regardless(&mut self) {
        if let Phase::Doubting(_, parcel) = std::mem::take(&mut self.shipping.phase) {
            self.work_on_export(move |_| parcel.write());
        }
    }

    fn work_on_export(&mut self, work: impl FnOnce(&Progress) -> Phase + Send + 'static) {
        let (progress, (sender, next), context) = (Arc::new(Progress::default()), channel(), self.context.clone());
        (self.shipping.phase, self.shipping.is_open) = (Phase::Working { progress: progress.clone(), next }, true);
        let _ = std::thread::Builder::new().name("export".into()).spawn(move || {
            let _ = sender.send(work(&progress));
            context.request_repaint();
        });
    }

    pub(super) fn follow_export(&mut self) {
        if let Phase::Working { next, .. } = &self.shipping.phase {
            match next.try_recv() {
                Ok(phase) => self.shipping.phase = phase,
                Err(TryRecvError::Disconnected) => self.shipping.phase = Phase::Choosing,
                Err(TryRecvError::Empty) => self.context.request_repaint_after_secs(0.1),
            }
        }
    }
}
