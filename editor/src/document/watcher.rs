//! Notices when another program changes a project's files.

use foothold_shared::{Project, disk};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A program that saves in several steps is given this long to finish.
pub const SETTLING: Duration = Duration::from_millis(200);

pub struct Watcher {
    watcher: Option<RecommendedWatcher>,
    events: Receiver<Vec<PathBuf>>,
    folders: BTreeSet<PathBuf>,
    touched: BTreeSet<PathBuf>,
    last_event: Instant,
}

impl Watcher {
    /// `wake` is called, from another thread, when there may be something to look at.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access())
                && sender.send(event.paths).is_ok()
            {
                wake();
            }
        });
        Self {
            watcher: watcher.ok(),
            events,
            folders: BTreeSet::new(),
            touched: BTreeSet::new(),
            last_event: Instant::now(),
        }
    }

    /// Watches just the folders that the project's files are in.
    pub fn follow(&mut self, project: &Project) {
        let root = project.place().map(|place| disk::absolute(place.root())).unwrap_or_default();
        let folders: BTreeSet<_> =
            project.watched_paths().iter().filter_map(|path| Some(root.join(path).parent()?.to_owned())).collect();
        let Some(watcher) = &mut self.watcher else { return };
        for gone in self.folders.extract_if(.., |folder| !folders.contains(folder)) {
            let _ = watcher.unwatch(&gone);
        }
        let new: Vec<_> = folders
            .into_iter()
            .filter(|folder| {
                !self.folders.contains(folder) && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
            })
            .collect();
        self.folders.extend(new);
    }

    pub fn is_waiting(&self) -> bool {
        !self.touched.is_empty()
    }

    /// Whether any of the project's files now differs from what was last read or saved here.
    pub fn has_news(&mut self, project: &Project) -> bool {
        for paths in self.events.try_iter() {
            self.touched.extend(paths);
            self.last_event = Instant::now();
        }
        if self.touched.is_empty() || self.last_event.elapsed() < SETTLING {
            return false;
        }
        let (touched, root) = (
            std::mem::take(&mut self.touched),
            project.place().map(|place| disk::absolute(place.root())).unwrap_or_default(),
        );
        // A folder that was replaced whole, as git does, has to be watched anew.
        self.folders.retain(|folder| !touched.contains(folder));
        self.follow(project);
        let is_touched = |path: &PathBuf| root.join(path).ancestors().any(|part| touched.contains(part));
        project.watched_paths().iter().any(|path| is_touched(path) && project.differs_on_disk(path))
            || project.has_other_unlisted_levels()
    }
}
