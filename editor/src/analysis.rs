//! Problems, verdicts and marks for every level, worked out on another thread and begun again by each edit.

use crate::document::Document;
use crate::ship::check::{self, Checked};
use foothold_runtime::sim::{Proof, Replay, Stage};
use foothold_runtime::solver::{Budget, Mark, Solver, Verdict};
use foothold_runtime::view::{Assets, PointF};
use foothold_shared::project::Renamed;
use foothold_shared::{Pack, Problem, Project, Severity, Slot, Stem};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Instant;

/// What a save may spend on an edited level that has no proof yet.
const STEPS_AT_SAVE: u64 = 200_000;

/// All that a level's findings depend on.
#[derive(Clone)]
struct Question {
    slot: Slot,
    shared: Arc<Pack>,
    assets: Arc<Assets>,
    /// How many wins the designer has had in it.
    wins: u32,
}

impl Question {
    fn is_same(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.shared, &other.shared);
        let is_same_pack = Arc::ptr_eq(ours, theirs)
            || ours.rules == theirs.rules
                && ours.variants == theirs.variants
                && ours.levels.len() == theirs.levels.len();
        self.slot == other.slot && self.wins == other.wins && Arc::ptr_eq(&self.assets, &other.assets) && is_same_pack
    }
}

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub checked: Option<Checked>,
    /// The middle of the hero at each tick of the winning route.
    pub route: Vec<PointF>,
    pub marks: Vec<Mark>,
    /// False while `checked` is about an earlier version of the level.
    pub is_current: bool,
    answers: Option<Question>,
    /// The last inputs that won, which are tried first after an edit.
    last_win: Option<Replay>,
    designers_win: Option<Replay>,
    wins: u32,
}

impl Findings {
    /// Everything to list.
    pub fn all_problems(&self) -> impl Iterator<Item = Problem> {
        self.problems.iter().cloned().chain(self.verdict_problems()).chain(self.marks.iter().map(Mark::to_problem))
    }

    pub fn problem_count(&self) -> usize {
        self.verdict_problems().count() + self.problems.len() + self.marks.len()
    }

    /// A failed verdict is worth a row only where no error explains it, and a broken proof only while the verdict is unknown.
    fn verdict_problems(&self) -> impl Iterator<Item = Problem> {
        let has_error = self.problems.first().is_some_and(|problem| problem.severity == Severity::Error);
        self.checked.iter().filter(move |_| !has_error).flat_map(|checked| {
            let broken = checked.proof_problem.clone().filter(|_| matches!(checked.verdict, Verdict::Unknown(_)));
            check::verdict_problem(&checked.verdict).into_iter().chain(broken)
        })
    }

    fn known_wins(&self) -> Vec<Replay> {
        self.last_win.iter().chain(&self.designers_win).cloned().collect()
    }
}

enum Finding {
    Problems(Vec<Problem>),
    Verdict(Box<Checked>, Vec<PointF>),
    Marks(Vec<Mark>),
}

struct Job {
    question: Question,
    cancelled: Arc<AtomicBool>,
    findings: Receiver<Finding>,
}

#[derive(Default)]
pub struct Analysis {
    findings: BTreeMap<Stem, Findings>,
    job: Option<Job>,
    /// The pack as it was last seen, at that revision.
    seen: Option<(u64, Arc<Pack>)>,
    is_done: bool,
    /// Rises whenever any findings change.
    pub revision: u64,
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.job.iter().for_each(|job| job.cancelled.store(true, Ordering::Relaxed));
    }
}

impl Analysis {
    pub fn of(&self, stem: &Stem) -> Option<&Findings> {
        self.findings.get(stem)
    }

    /// Whether every level's findings are up to date.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// A win from a playtest without aids.
    pub fn note_win(&mut self, stem: &Stem, replay: Replay) {
        let findings = self.findings.entry(stem.clone()).or_default();
        (findings.designers_win, findings.wins, self.seen) = (Some(replay), findings.wins + 1, None);
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        renamed.follow_in_keys(&mut self.findings);
        let answered = self.findings.values_mut().filter_map(|findings| findings.answers.as_mut());
        for question in answered.chain(self.job.as_mut().map(|job| &mut job.question)) {
            renamed.follow(&mut question.slot.stem);
        }
    }

    /// Call once a frame. It takes in what has been found, and starts on the next level that needs it: the current one first.
    pub fn keep_up(&mut self, document: &Document, assets: &Arc<Assets>, wake: impl Fn() + Send + 'static) {
        self.seen.take_if(|(revision, _)| *revision != document.revision());
        let is_new = self.seen.is_none();
        let shared =
            self.seen.get_or_insert_with(|| (document.revision(), Arc::new(document.pack().clone()))).1.clone();
        let ask = |slot: &Slot, findings: &Findings| Question {
            slot: slot.clone(),
            shared: shared.clone(),
            assets: assets.clone(),
            wins: findings.wins,
        };
        for slot in shared.levels.iter().filter(|_| is_new) {
            let findings = self.findings.entry(slot.stem.clone()).or_default();
            let question = ask(slot, findings);
            let is_running = self.job.as_ref().is_some_and(|job| job.question.is_same(&question));
            findings.answers = findings.answers.take().filter(|answered| answered.is_same(&question));
            if slot.level().is_none() {
                (findings.checked, findings.route, findings.marks) = Default::default();
            }
            findings.is_current &= findings.answers.is_some() || is_running;
            (self.is_done, self.revision) = (false, self.revision + 1);
        }
        let is_open = |slot: &&Slot| self.findings.get(&slot.stem).is_none_or(|findings| findings.answers.is_none());
        let wanted = (!self.is_done)
            .then(|| document.slot().filter(is_open).or_else(|| shared.levels.iter().find(is_open)))
            .flatten();
        let wanted = wanted.and_then(|slot| Some(ask(slot, self.findings.get(&slot.stem)?)));
        if let Some(job) =
            self.job.as_ref().filter(|job| wanted.as_ref().is_none_or(|wanted| !wanted.is_same(&job.question)))
        {
            job.cancelled.store(true, Ordering::Relaxed);
        }
        let was_busy = self.job.is_some();
        self.collect();
        match wanted {
            _ if self.job.is_some() => {}
            // The next level is chosen in the next frame, from the findings that have just come in.
            _ if was_busy => wake(),
            Some(question) => self.start(question, document, wake),
            None => self.is_done = true,
        }
    }

    fn collect(&mut self) {
        while let Some(job) = &self.job {
            let (received, is_wanted) = (job.findings.try_recv(), !job.cancelled.load(Ordering::Relaxed));
            let findings = self.findings.entry(job.question.slot.stem.clone()).or_default();
            match received {
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    findings.answers = self.job.take().filter(|_| is_wanted).map(|job| job.question)
                }
                Ok(_) if !is_wanted => {}
                Ok(Finding::Problems(problems)) => findings.problems = problems,
                Ok(Finding::Marks(marks)) => findings.marks = marks,
                Ok(Finding::Verdict(checked, route)) => {
                    findings.last_win =
                        checked.verdict.proof().map(|proof| proof.replay().clone()).or(findings.last_win.take());
                    (findings.checked, findings.route, findings.is_current) = (Some(*checked), route, true);
                }
            }
            self.revision += 1;
        }
    }

    fn start(&mut self, question: Question, document: &Document, wake: impl Fn() + Send + 'static) {
        let (cancelled, (sender, findings)) = (Arc::new(AtomicBool::new(false)), channel());
        let known = self.of(&question.slot.stem).map(Findings::known_wins).unwrap_or_default();
        let stored = check::stored_proof(&document.project().files, &question.slot);
        self.job = Some(Job { question: question.clone(), cancelled: cancelled.clone(), findings });
        let _ = std::thread::Builder::new().name("analysis".into()).spawn(move || {
            answer(&question, stored, &known, &cancelled, sender, &wake);
            wake();
        });
    }

    /// The levels whose stored proof may need replacing: those that were edited or that the designer has won.
    /// With `everywhere`, as for an export, it is all that have findings, and nothing will be searched for.
    pub fn unproved(&self, project: &Project, everywhere: bool) -> Unproved {
        let saved = project.origin.as_ref().map(|origin| &origin.pack);
        let saved = saved.filter(|saved| saved.rules == project.pack.rules && saved.variants == project.pack.variants);
        let saved: BTreeMap<_, _> =
            saved.iter().flat_map(|saved| &saved.levels).map(|slot| (&slot.stem, slot)).collect();
        let levels = project.pack.levels.iter().filter_map(|slot| {
            let findings = self.of(&slot.stem);
            let known = findings.map(Findings::known_wins).unwrap_or_default();
            let is_edited = !everywhere && saved.get(&slot.stem) != Some(&slot);
            let is_wanted =
                is_edited || findings.is_some_and(|findings| findings.wins > 0) || everywhere && !known.is_empty();
            let checked = findings.filter(|findings| findings.is_current).and_then(|findings| findings.checked.clone());
            is_wanted.then(|| (slot.clone(), checked, known))
        });
        Unproved { levels: levels.collect(), steps: if everywhere { 0 } else { STEPS_AT_SAVE } }
    }
}

/// Levels, each with its current findings or else the inputs that have won it before.
pub struct Unproved {
    levels: Vec<(Slot, Option<Checked>, Vec<Replay>)>,
    steps: u64,
}

impl Unproved {
    /// Stores a proof for each whose stored one no longer wins, where one is known or soon found.
    pub fn prove(self, project: &mut Project) {
        let mut budget = Budget::of_steps(self.steps);
        for (slot, checked, known) in self.levels {
            let search = || {
                let (stage, stored) =
                    (Stage::new(&project.pack, slot.level()?), check::stored_proof(&project.files, &slot));
                Some(check::verdict(&Solver::new(&stage), &stage, stored, &known, &mut budget))
            };
            if let Some(proof) = checked.or_else(search).as_ref().and_then(Checked::new_proof) {
                check::store_proof(&mut project.files, &slot.stem, proof);
            }
        }
    }
}

fn answer(
    question: &Question,
    stored: Option<Result<Proof, Problem>>,
    known: &[Replay],
    cancelled: &AtomicBool,
    sender: Sender<Finding>,
    wake: &dyn Fn(),
) {
    let tell = |finding| {
        let _ = sender.send(finding);
        wake();
        !cancelled.load(Ordering::Relaxed)
    };
    let goes_on = tell(Finding::Problems(check::problems(&question.shared, &question.slot, &question.assets)));
    let Some(level) = question.slot.level().filter(|_| goes_on) else { return };
    let (began, stage) = (Instant::now(), Stage::new(&question.shared, level));
    let (solver, is_cancelled) = (Solver::new(&stage), || cancelled.load(Ordering::Relaxed));
    let checked = check::verdict(
        &solver,
        &stage,
        stored,
        known,
        &mut Budget::until(&|| is_cancelled() || began.elapsed() > check::SEARCH_TIME),
    );
    let replay = checked.verdict.proof().map(|proof| proof.replay().clone());
    let route = replay.as_ref().map(|replay| check::route_of(&stage, replay)).unwrap_or_default();
    if tell(Finding::Verdict(Box::new(checked), route)) {
        tell(Finding::Marks(
            solver.marks(replay.as_ref(), &mut Budget::of_steps(check::MARK_STEPS).or_until(&is_cancelled)),
        ));
    }
}
