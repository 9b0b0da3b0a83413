//! A copy of unsaved work, kept outside the project by a job of its own. A copy whose editor is no longer running is
//! offered at the next start.

mod copy;

pub use copy::{Kept, Leftover};

use super::Document;
use crate::platform::{Instant, Job, Jobs, Worker};
use foothold_shared::{FileError, Project};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// Edits are gathered for this long, so that a stroke is not written at every cell.
const WRITE_DELAY: Duration = Duration::from_millis(500);

enum Order {
    Keep(Box<Project>),
    /// Drop this, once the work is safe in our own copy or has been saved.
    Replace(Box<Leftover>),
    Forget,
}

#[derive(Default)]
pub struct Recovery {
    keeper: Option<(Sender<Order>, Job<(), FileError>)>,
    is_keeping: bool,
}

impl Recovery {
    pub fn new(root: PathBuf, jobs: &Jobs) -> Self {
        let (orders, received) = channel();
        let job = jobs.start("recovery", async move |worker| serve(&root, &received, &worker).await);
        Self { keeper: Some((orders, job)), is_keeping: false }
    }

    fn send(&self, order: Order) {
        if let Some((orders, job)) = &self.keeper
            && orders.send(order).is_ok()
        {
            job.nudge();
        }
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
        if mem::take(&mut self.is_keeping) {
            self.send(Order::Forget);
        }
    }

    /// Call once a frame. It gives the reason if a copy could not be kept.
    pub fn keep_up(&mut self) -> Option<String> {
        let (_, job) = self.keeper.as_mut()?;
        if let Some(Err(failure)) = job.result(Duration::ZERO) {
            self.keeper = None;
            return Some(failure.to_string());
        }
        job.reports().last().map(|error| error.to_string())
    }
}

impl Drop for Recovery {
    /// Waits until the last order has been carried out.
    fn drop(&mut self) {
        if let Some((_, job)) = &mut self.keeper {
            job.cancel();
            job.result(Duration::MAX);
        }
    }
}

async fn serve(root: &Path, orders: &Receiver<Order>, worker: &Worker<FileError>) {
    let mut kept = None;
    let mut replaced = Vec::new();
    // The project that is yet to be written, and when.
    let mut waiting: Option<(Box<Project>, Instant)> = None;
    loop {
        let is_ending = worker.is_cancelled();
        for order in orders.try_iter() {
            match order {
                Order::Keep(project) => {
                    waiting = Some((project, waiting.map_or_else(|| Instant::now() + WRITE_DELAY, |(_, due)| due)));
                }
                Order::Replace(leftover) => replaced.push(*leftover),
                Order::Forget => {
                    waiting = None;
                    if let Some(kept) = kept.take() {
                        Kept::discard(kept);
                    }
                    discard_all(&mut replaced);
                }
            }
        }
        if let Some((project, _)) = waiting.take_if(|(_, due)| is_ending || *due <= Instant::now()) {
            match Kept::update(&mut kept, root, *project) {
                Ok(()) => discard_all(&mut replaced),
                Err(error) => worker.report(error),
            }
        }
        if is_ending {
            return;
        }
        worker.rest(waiting.as_ref().map(|(_, due)| *due)).await;
    }
}

fn discard_all(leftovers: &mut Vec<Leftover>) {
    for leftover in leftovers.drain(..) {
        leftover.discard();
    }
}
