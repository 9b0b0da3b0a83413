//! Notices when another program changes a project's files.

use super::Jobs;
use foothold_shared::{Project, disk};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer_opt,
};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// A program that saves in several steps is given this long to finish.
const SETTLING: Duration = Duration::from_millis(200);

pub struct Watcher {
    /// `None` where the system will not watch. A save still takes in what has changed.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    batches: Receiver<DebounceEventResult>,
    folders: BTreeSet<PathBuf>,
}

fn root_of(project: &Project) -> PathBuf {
    project.place().map(|place| disk::absolute(place.root())).unwrap_or_default()
}

impl Watcher {
    pub fn new(jobs: &Jobs) -> Self {
        let (sender, batches) = channel();
        let jobs = jobs.clone();
        // Our own reading of a file must not count as a change to it.
        let changes = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(SETTLING).with_notify_config(changes);
        let debouncer = new_debouncer_opt(config, move |batch| {
            if sender.send(batch).is_ok() {
                jobs.wake();
            }
        });
        Self { debouncer: debouncer.ok(), batches, folders: BTreeSet::new() }
    }

    /// Watches just the folders that the project's files are in.
    pub fn follow(&mut self, project: &Project) {
        let Some(watcher) = self.debouncer.as_mut().map(Debouncer::watcher) else { return };
        let root = root_of(project);
        let wanted: BTreeSet<_> =
            project.watched_paths().iter().filter_map(|path| Some(root.join(path).parent()?.to_owned())).collect();
        for gone in self.folders.extract_if(.., |folder| !wanted.contains(folder)) {
            // It may have been deleted, and then is not watched anyway.
            let _ = watcher.unwatch(&gone);
        }
        for folder in wanted {
            if !self.folders.contains(&folder) && watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok() {
                self.folders.insert(folder);
            }
        }
    }

    /// Whether any of the project's files now differs from what was last read or saved here.
    pub fn has_news(&mut self, project: &Project) -> bool {
        let mut touched = BTreeSet::new();
        for batch in self.batches.try_iter() {
            match batch {
                Ok(DebouncedEventBatch::Events(events)) => {
                    let settled = events.into_iter().filter(|event| event.kind == DebouncedEventKind::Any);
                    touched.extend(settled.map(|event| event.path));
                }
                // Events were missed, so anything may have changed.
                _ => touched.extend(self.folders.iter().cloned()),
            }
        }
        if touched.is_empty() {
            return false;
        }
        // A folder that was replaced whole, as git does, has to be watched anew.
        self.folders.retain(|folder| !touched.contains(folder));
        self.follow(project);
        let root = root_of(project);
        let is_touched = |path: &PathBuf| root.join(path).ancestors().any(|part| touched.contains(part));
        project.watched_paths().iter().any(|path| is_touched(path) && project.differs_on_disk(path))
            || project.has_other_unlisted_levels()
    }
}
