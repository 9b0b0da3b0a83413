//! Exporting from the window: a job replays or finds the proofs, and writes the file.

use crate::analysis::Analysis;
use crate::document::Document;
use crate::export::{self, Target};
use crate::panels::export::Progress;
use crate::platform::dialog::Chosen;
use crate::platform::{Job, Jobs, Worker, files};
use foothold_runtime::check::{self, Doubt};
use foothold_shared::paths::has_ending;
use foothold_shared::{FileError, Project, ids};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What the designer has asked for.
#[derive(Clone, Debug)]
struct Order {
    target: Target,
    player: Option<PathBuf>,
    out: PathBuf,
    /// The designer agreed to replace `out`, and so what was exported with it.
    replace: bool,
}

/// All that is left to do is to write it.
#[derive(Debug)]
struct Prepared {
    order: Order,
    project: Project,
    player: Vec<u8>,
    /// Of the document that it was made from.
    revision: u64,
}

struct LevelsDone(usize);

/// What a job ends in.
#[derive(Default)]
enum Outcome {
    #[default]
    Nothing,
    /// Nothing is written until the designer has seen these.
    Doubts(Vec<Doubt>, Box<Prepared>),
    Done(Result<PathBuf, FileError>),
}

#[derive(Default)]
pub struct Exporting {
    job: Option<Job<Outcome, LevelsDone>>,
    levels_done: usize,
    outcome: Outcome,
}

impl Prepared {
    fn write(self) -> Outcome {
        let Order { target, out, replace, .. } = self.order;
        Outcome::Done(target.write(&self.project, self.player, &out, replace).map(|()| out))
    }
}

/// The file name to suggest.
pub fn name_for(document: &Document, target: Target, player: Option<&Path>) -> String {
    let name = if target.is_game() { &document.pack().title } else { document.slot().map_or("", |slot| slot.name()) };
    Path::new(&ids::slug(name)).with_extension(target.ending(player)).display().to_string()
}

impl Exporting {
    pub fn progress(&self) -> Progress<'_> {
        match &self.outcome {
            _ if self.is_working() => Progress::Working { levels_done: self.levels_done },
            Outcome::Nothing => Progress::Choosing,
            Outcome::Doubts(doubts, _) => Progress::Doubting(doubts),
            Outcome::Done(result) => Progress::Done(result),
        }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_unfinished(&self) -> bool {
        self.is_working() || matches!(self.outcome, Outcome::Doubts(..))
    }

    pub fn fail(&mut self, error: FileError) {
        self.outcome = Outcome::Done(Err(error));
    }

    /// A job that is already writing goes on, and says so when it is done.
    pub fn cancel(&mut self) {
        if let Some(job) = &self.job {
            job.cancel();
        }
        self.outcome = Outcome::Nothing;
    }

    /// After an edit, what was exported is no longer the pack.
    pub fn forget_result(&mut self) {
        if matches!(self.outcome, Outcome::Done(_)) {
            self.outcome = Outcome::Nothing;
        }
    }

    pub fn begin(
        &mut self,
        target: Target,
        player: Option<&Path>,
        chosen: Chosen,
        document: &Document,
        analysis: &Analysis,
        jobs: &Jobs,
    ) {
        let ending = target.ending(player);
        let is_complete = ending.is_empty() || has_ending(&chosen.path, ending);
        let out = if is_complete { chosen.path } else { chosen.path.with_added_extension(ending) };
        let replace = files::is_taken(&out);
        // A dialog that asks before replacing never saw the name with its ending.
        if replace && !(is_complete && chosen.may_replace) {
            return self.fail(FileError::new(out.display(), "this already exists; choose another name"));
        }
        self.prepare(Order { target, player: player.map(Path::to_owned), out, replace }, document, analysis, jobs);
    }

    fn prepare(&mut self, order: Order, document: &Document, analysis: &Analysis, jobs: &Jobs) {
        let revision = document.revision();
        let mut project = document.project().clone();
        let won = analysis.ever_won(&project);
        let is_game = order.target.is_game();
        let only = document.index().filter(|_| !is_game);
        self.start(jobs, move |worker| {
            let player = match project.inputs.note(|| order.target.player(order.player.as_deref())) {
                Ok(player) => player,
                Err(missing) => return Outcome::Done(Err(missing)),
            };
            check::prove_known(&mut project, won, 0);
            if let Some(index) = only {
                export::narrow(&mut project.pack, index, order.target);
            }
            let doubts = match is_game {
                true => check::prove_all(
                    &mut project,
                    check::SEARCH_TIME,
                    &|count| worker.report(LevelsDone(count)),
                    &|| worker.is_cancelled(),
                ),
                false => Vec::new(),
            };
            let prepared = Prepared { order, project, player, revision };
            if worker.is_cancelled() {
                Outcome::Nothing
            } else if doubts.is_empty() {
                prepared.write()
            } else {
                Outcome::Doubts(doubts, Box::new(prepared))
            }
        });
    }

    /// Exports in spite of the doubts.
    pub fn go_ahead(&mut self, document: &Document, analysis: &Analysis, jobs: &Jobs) {
        match std::mem::take(&mut self.outcome) {
            Outcome::Doubts(_, prepared) if prepared.revision == document.revision() => {
                self.start(jobs, |_| prepared.write())
            }
            // What was edited meanwhile must be in the export, and may have settled the doubts.
            Outcome::Doubts(_, prepared) => self.prepare(prepared.order, document, analysis, jobs),
            other => self.outcome = other,
        }
    }

    fn start(&mut self, jobs: &Jobs, work: impl FnOnce(&Worker<LevelsDone>) -> Outcome + Send + 'static) {
        *self = Self { job: Some(jobs.start("export", async move |worker| work(&worker))), ..Self::default() };
    }

    /// Call once a frame.
    pub fn keep_up(&mut self, jobs: &Jobs) {
        let Some(job) = &mut self.job else { return };
        self.levels_done += job.reports().map(|LevelsDone(count)| count).sum::<usize>();
        if let Some(ended) = job.result(Duration::ZERO) {
            self.job = None;
            self.outcome = ended.unwrap_or_else(|failure| Outcome::Done(Err(FileError::new("The export", failure))));
            jobs.wake();
        }
    }
}
