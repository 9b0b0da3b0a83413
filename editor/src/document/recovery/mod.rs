//! A copy of unsaved work, kept outside the project by a thread of its own. A copy whose editor is no longer running is
//! offered at the next start.

mod copy;

pub use copy::{Kept, Leftover};

use super::Document;
use foothold_shared::{FileError, Project};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// Edits are gathered for this long, so that a stroke is not written at every cell.
const GATHERING: Duration = Duration::from_millis(500);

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

    /// Follows `document`, which was recovered from `leftover`, and drops that once it is no longer needed.
    pub fn take_over(&mut self, document: &Document, leftover: Leftover) {
        self.send(Order::Replace(Box::new(leftover)));
        self.is_keeping = true;
        self.follow(document);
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

fn serve(root: &Path, orders: &Receiver<Order>, failures: &Sender<FileError>) {
    let (mut kept, mut replaced) = (None, Vec::new());
    while let Ok(first) = orders.recv() {
        let (deadline, mut next, mut latest) = (Instant::now() + GATHERING, Ok(first), None);
        while let Ok(order) = next {
            match order {
                Order::Keep(project) => latest = Some(project),
                Order::Replace(leftover) => replaced.push(*leftover),
                Order::Forget => {
                    latest = None;
                    if let Some(kept) = kept.take() {
                        Kept::discard(kept);
                    }
                    replaced.drain(..).for_each(Leftover::discard);
                }
            }
            next = deadline
                .checked_duration_since(Instant::now())
                .map_or(Err(RecvTimeoutError::Timeout), |left| orders.recv_timeout(left));
        }
        match latest.map(|project| Kept::update(&mut kept, root, *project)) {
            Some(Ok(())) => replaced.drain(..).for_each(Leftover::discard),
            Some(Err(error)) => drop(failures.send(error)),
            None => {}
        }
    }
}
