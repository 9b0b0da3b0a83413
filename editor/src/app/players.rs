//! Builds the players that exports need, one after the other, behind the open editor.

use crate::panels::export::Build;
use crate::platform::players::{Builder, PlayerKind};
use crate::platform::{Job, Jobs};
use std::collections::BTreeMap;
use std::time::Duration;
use strum::VariantArray;

/// Reports each line of the build's output, and ends with why it failed, if it did.
type BuildJob = Job<Result<(), String>, String>;

pub struct Players {
    /// With `None`, the players came with this program.
    builder: Option<Builder>,
    unready: BTreeMap<PlayerKind, Build>,
    running: Option<(PlayerKind, BuildJob)>,
}

impl Players {
    pub fn new(builder: Option<Builder>) -> Self {
        let wanted = PlayerKind::VARIANTS.iter().filter(|_| builder.is_some());
        Self { unready: wanted.map(|kind| (*kind, Build::Waiting)).collect(), builder, running: None }
    }

    pub fn unready(&self, kind: PlayerKind) -> Option<&Build> {
        self.unready.get(&kind)
    }

    pub fn build_again(&mut self, kind: PlayerKind) {
        self.unready.insert(kind, Build::Waiting);
    }

    /// Call once a frame.
    pub fn keep_up(&mut self, jobs: &Jobs) {
        if let Some((kind, job)) = &mut self.running {
            if let Some(line) = job.reports().last() {
                self.unready.insert(*kind, Build::Running(line));
            }
            let Some(ended) = job.result(Duration::ZERO) else { return };
            match ended.unwrap_or_else(|failure| Err(failure.to_string())) {
                Ok(()) => self.unready.remove(kind),
                Err(why) => self.unready.insert(*kind, Build::Failed(why)),
            };
            self.running = None;
            jobs.wake();
        }
        let next = self.unready.iter_mut().find(|(_, build)| **build == Build::Waiting);
        if let Some(((&kind, build), builder)) = next.zip(self.builder.clone()) {
            *build = Build::Running(String::new());
            let job = jobs
                .start("player build", async move |worker| builder.build(kind, |line| worker.report(line.to_owned())));
            self.running = Some((kind, job));
        }
    }
}
