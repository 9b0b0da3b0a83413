//! A copy of unsaved work, kept outside the project by a thread of its own. A copy whose editor is no longer running is
//! offered at the next start.

use super::Document;
use foothold_shared::files::{self, Format};
use foothold_shared::project::{Fingerprint, Origin, Place};
use foothold_shared::{FileError, PackId, Project, disk};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// Edits are gathered for this long, so that a stroke is not written at every cell.
const GATHERING: Duration = Duration::from_millis(500);

/// Written last, so a folder that has one holds a whole pack.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct About {
    format: Format,
    title: String,
    level: Option<foothold_shared::Stem>,
    place: Option<Place>,
    /// Of the real files when this copy was made, so that a later change to them is still noticed.
    fingerprints: BTreeMap<PathBuf, Fingerprint>,
}

/// A folder that one editor has to itself.
#[derive(Debug)]
struct Locker {
    folder: PathBuf,
    lock: disk::Lock,
}

impl Locker {
    fn take(folder: PathBuf) -> Option<Self> {
        disk::lock(&folder.join("lock")).map(|lock| Self { folder, lock })
    }

    fn empty(self) {
        // Without its note the folder is never offered, however much of the rest is left.
        let _ = disk::remove(&self.folder.join("about.ron"));
        drop(self.lock);
        let _ = disk::remove_folder(&self.folder);
    }
}

/// Unsaved work from an editor that did not close properly.
#[derive(Debug)]
pub struct Leftover {
    locker: Locker,
    about: About,
}

impl Leftover {
    pub fn find_all(root: &Path) -> Vec<Self> {
        let read = |locker: Locker| {
            let note = locker.folder.join("about.ron");
            if !disk::exists(&note) {
                locker.empty();
                return None;
            }
            let about =
                files::from_ron("about.ron", &files::decode("about.ron", &disk::read(&note).ok()?).ok()?).ok()?;
            Some(Self { locker, about })
        };
        disk::list(root)
            .into_iter()
            .filter(|folder| disk::is_folder(folder))
            .filter_map(Locker::take)
            .filter_map(read)
            .collect()
    }

    pub fn description(&self) -> String {
        let place = self.about.place.as_ref().map_or("never saved".into(), |place| place.path().display().to_string());
        format!("{} ({place})", self.about.title)
    }

    /// The work, tied to its real place again if that is still there.
    pub fn open(&self) -> Result<Document, FileError> {
        let copy = Project::open(&self.locker.folder.join("pack"))?;
        let real = self.about.place.as_ref().and_then(|place| Project::open(place.path()).ok()?.origin);
        let origin = real.map(|origin| Origin { fingerprints: self.about.fingerprints.clone(), ..origin });
        Ok(Document::recovered(Project {
            origin,
            focus: self.about.level.clone().filter(|stem| copy.pack.index_of(stem).is_some()),
            ..copy
        }))
    }

    pub fn discard(self) {
        self.locker.empty();
    }
}

enum Order {
    Keep(Box<Project>),
    /// Drop this, once the work is safe in our own copy or has been saved.
    Replace(Box<Leftover>),
    Forget,
}

#[derive(Debug, Default)]
pub struct Recovery {
    worker: Option<(Sender<Order>, JoinHandle<()>)>,
    failures: Option<Receiver<FileError>>,
    is_keeping: bool,
}

impl Recovery {
    pub fn new(root: PathBuf) -> Self {
        let ((orders, received), (report, failures)) = (channel(), channel());
        let worker =
            std::thread::Builder::new().name("recovery".into()).spawn(move || serve(&root, &received, &report));
        Self { worker: worker.ok().map(|thread| (orders, thread)), failures: Some(failures), is_keeping: false }
    }

    fn send(&self, order: Order) {
        let _ = self.worker.as_ref().map(|(orders, _)| orders.send(order));
    }

    /// Call whenever the document may have changed.
    pub fn follow(&mut self, document: &Document) {
        if document.is_unsaved() {
            self.is_keeping = true;
            let focus = document.slot().map(|slot| slot.stem.clone());
            self.send(Order::Keep(Box::new(Project { focus, ..document.project().clone() })));
        } else {
            self.forget();
        }
    }

    pub fn replace(&self, leftover: Leftover) {
        self.send(Order::Replace(Box::new(leftover)));
    }

    /// The work was saved, or the designer chose to drop it.
    pub fn forget(&mut self) {
        if std::mem::take(&mut self.is_keeping) {
            self.send(Order::Forget);
        }
    }

    pub fn failure(&self) -> Option<FileError> {
        self.failures.as_ref()?.try_iter().last()
    }
}

impl Drop for Recovery {
    /// Waits until the last order has been carried out.
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.worker.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

#[derive(Default)]
struct Keeper {
    locker: Option<Locker>,
    /// What the copy holds, so that only changed levels are written again.
    origin: Option<Origin>,
    about: Option<About>,
}

impl Keeper {
    fn keep(&mut self, root: &Path, mut project: Project) -> Result<(), FileError> {
        let folder = || root.join(format!("{:016x}", PackId::random().0));
        self.locker = self.locker.take().or_else(|| Locker::take(folder()));
        let locker =
            self.locker.as_ref().ok_or_else(|| FileError::new(root.display(), "this folder cannot be written"))?;
        let (place, fingerprints) =
            project.origin.take().map_or_else(Default::default, |origin| (Some(origin.place), origin.fingerprints));
        let about = About {
            format: Format,
            title: project.pack.title.clone(),
            level: project.focus.take(),
            place,
            fingerprints,
        };
        project.origin = self.origin.take();
        project.save(project.plan_save(&Place::Folder(locker.folder.join("pack")), false)?)?;
        self.origin = project.origin;
        if self.about.as_ref() != Some(&about) {
            disk::write(&locker.folder.join("about.ron"), files::to_ron(&about).as_bytes())?;
            self.about = Some(about);
        }
        Ok(())
    }
}

fn serve(root: &Path, orders: &Receiver<Order>, failures: &Sender<FileError>) {
    let (mut keeper, mut replaced) = (Keeper::default(), Vec::new());
    while let Ok(first) = orders.recv() {
        let (deadline, mut next, mut latest) = (Instant::now() + GATHERING, Ok(first), None);
        while let Ok(order) = next {
            match order {
                Order::Keep(project) => latest = Some(project),
                Order::Replace(leftover) => replaced.push(*leftover),
                Order::Forget => {
                    latest = None;
                    std::mem::take(&mut keeper).locker.into_iter().for_each(Locker::empty);
                    replaced.drain(..).for_each(Leftover::discard);
                }
            }
            next = deadline
                .checked_duration_since(Instant::now())
                .map_or(Err(RecvTimeoutError::Timeout), |left| orders.recv_timeout(left));
        }
        match latest.map(|project| keeper.keep(root, *project)) {
            Some(Ok(())) => replaced.drain(..).for_each(Leftover::discard),
            Some(Err(error)) => drop(failures.send(error)),
            None => {}
        }
    }
}
