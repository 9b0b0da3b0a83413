//! Problems, verdicts and marks for every level, worked out by a job that each edit begins again.

mod findings;
mod question;

pub use findings::Findings;

use crate::document::Document;
use crate::platform::{Job, Jobs};
use foothold_runtime::check::{self, Unproved};
use foothold_runtime::sim::Replay;
use foothold_runtime::view::Assets;
use foothold_shared::project::Renamed;
use foothold_shared::{Design, Pack, Project, Slot, Stem};
use question::{Answer, Question};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Analysis {
    findings: BTreeMap<Stem, Findings>,
    /// One level is analysed at a time, as a search can take much memory.
    running: Option<(Question, Job<(), Answer>)>,
    /// The document's revision and pack when they were last read.
    seen: Option<(u64, Arc<Pack>)>,
    is_done: bool,
    /// Rises whenever any findings change.
    pub revision: u64,
}

impl Analysis {
    pub fn of(&self, stem: &Stem) -> Option<&Findings> {
        self.findings.get(stem)
    }

    /// Inputs that win the level as it is now.
    pub fn winning_replay(&self, stem: &Stem) -> Option<&Replay> {
        let findings = self.of(stem).filter(|findings| findings.is_current)?;
        Some(findings.checked.as_ref()?.verdict.proof()?.replay())
    }

    /// Whether every level's findings are up to date.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// A win from a playtest without aids.
    pub fn note_win(&mut self, stem: &Stem, replay: Replay) {
        let findings = self.findings.entry(stem.clone()).or_default();
        findings.designers_win = Some(replay);
        findings.wins += 1;
        self.seen = None;
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        renamed.follow_in_keys(&mut self.findings);
        let answered = self.findings.values_mut().filter_map(|findings| findings.answers.as_mut());
        for question in answered.chain(self.running.as_mut().map(|(question, _)| question)) {
            renamed.follow(&mut question.slot.stem);
        }
    }

    /// A paused search keeps what it has found, and the time that it has left.
    pub fn set_paused(&self, is_paused: bool) {
        if let Some((_, job)) = &self.running {
            job.set_paused(is_paused);
        }
    }

    /// Call once a frame. It takes in what has been found, and starts on the next level that needs it: the current one first.
    pub fn keep_up(&mut self, document: &Document, assets: &Arc<Assets>, jobs: &Jobs) {
        let pack = self.refresh_pack(document, assets);
        let is_open = |slot: &&Slot| self.of(&slot.stem).is_none_or(|findings| findings.answers.is_none());
        let open = || document.slot().filter(is_open).or_else(|| pack.levels.iter().find(is_open));
        let wanted = if self.is_done { None } else { open().map(|slot| self.question(slot, &pack, assets)) };
        match (&self.running, wanted) {
            (Some((question, job)), wanted) => {
                if wanted.is_none_or(|wanted| !wanted.is_same(question)) {
                    job.cancel();
                }
                self.collect();
                // The next level is chosen in the next frame, from the findings that have just come in.
                if self.running.is_none() {
                    jobs.wake();
                }
            }
            (None, Some(question)) => self.start(question, document.project(), jobs),
            (None, None) => self.is_done = true,
        }
    }

    fn question(&self, slot: &Slot, pack: &Arc<Pack>, assets: &Arc<Assets>) -> Question {
        let wins = self.of(&slot.stem).map_or(0, |findings| findings.wins);
        Question { slot: slot.clone(), pack: pack.clone(), assets: assets.clone(), wins }
    }

    /// Returns the current pack. If it has changed, marks the findings that are now out of date.
    fn refresh_pack(&mut self, document: &Document, assets: &Arc<Assets>) -> Arc<Pack> {
        if let Some((_, pack)) = self.seen.as_ref().filter(|(revision, _)| *revision == document.revision()) {
            return pack.clone();
        }
        let pack = Arc::new(document.pack().clone());
        for slot in &pack.levels {
            let findings = self.findings.entry(slot.stem.clone()).or_default();
            let question =
                Question { slot: slot.clone(), pack: pack.clone(), assets: assets.clone(), wins: findings.wins };
            let is_running = self.running.as_ref().is_some_and(|(running, _)| running.is_same(&question));
            findings.answers.take_if(|answered| !answered.is_same(&question));
            if slot.level().is_none() {
                findings.forget_play();
            }
            findings.is_current &= findings.answers.is_some() || is_running;
        }
        self.seen = Some((document.revision(), pack.clone()));
        self.is_done = false;
        self.revision += 1;
        pack
    }

    fn collect(&mut self) {
        let Some((question, job)) = &mut self.running else { return };
        // Check whether the job has ended before reading its answers, so that a last answer is not missed.
        let ended = job.result(Duration::ZERO);
        if !job.is_cancelled() {
            let findings = self.findings.entry(question.slot.stem.clone()).or_default();
            for answer in job.reports() {
                findings.take_in(answer);
                self.revision += 1;
            }
            if let Some(Err(failure)) = &ended {
                findings.take_in_failure(failure);
                self.revision += 1;
            }
            findings.answers = ended.as_ref().map(|_| question.clone());
        }
        self.running.take_if(|_| ended.is_some());
    }

    fn start(&mut self, question: Question, project: &Project, jobs: &Jobs) {
        let wins = self.of(&question.slot.stem).map(Findings::known_wins).unwrap_or_default();
        let stored = check::stored_proof(&project.pack, &project.files, &question.slot);
        let asked = question.clone();
        let job = jobs.start("analysis", async move |worker| asked.answer(stored, &wins, &worker).await);
        self.running = Some((question, job));
    }

    /// The levels whose stored proof a save may have to replace: those that were edited or play differently now, and
    /// those that the designer has won.
    pub fn changed_or_won(&self, project: &Project) -> Vec<Unproved> {
        let saved = project.origin.as_ref().map(|origin| &origin.pack);
        let saved_slots: BTreeMap<_, _> =
            saved.iter().flat_map(|saved| &saved.levels).map(|slot| (&slot.stem, slot)).collect();
        let is_changed = |slot: &Slot| {
            let plays_differently = |(saved, level)| Design::of(saved, level) != Design::of(&project.pack, level);
            saved_slots.get(&slot.stem) != Some(&slot) || saved.zip(slot.level()).is_some_and(plays_differently)
        };
        let is_won = |slot: &Slot| self.of(&slot.stem).is_some_and(|findings| findings.wins > 0);
        project
            .pack
            .levels
            .iter()
            .filter(|slot| is_changed(slot) || is_won(slot))
            .map(|slot| self.unproved(slot))
            .collect()
    }

    /// The levels for which some win is known.
    pub fn ever_won(&self, project: &Project) -> Vec<Unproved> {
        project.pack.levels.iter().map(|slot| self.unproved(slot)).filter(|level| !level.wins.is_empty()).collect()
    }

    fn unproved(&self, slot: &Slot) -> Unproved {
        let findings = self.of(&slot.stem);
        Unproved {
            slot: slot.clone(),
            checked: findings.filter(|findings| findings.is_current).and_then(|findings| findings.checked.clone()),
            wins: findings.map(Findings::known_wins).unwrap_or_default(),
        }
    }
}
