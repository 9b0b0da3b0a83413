//! Problems, verdicts and marks for every step of the story, and then for the whole game, worked out by jobs that each edit
//! begins again.

mod answers;
mod findings;
mod question;
mod unproved;

pub use findings::{Arrival, Findings, Reach};

use crate::document::Document;
use crate::platform::{Job, Jobs};
use foothold_runtime::check::{self, GameFindings};
use foothold_runtime::game::Story;
use foothold_runtime::sim::Replay;
use foothold_runtime::solver::Win;
use foothold_runtime::solver::game::Memos;
use foothold_runtime::view::Assets;
use foothold_shared::atlas::World;
use foothold_shared::project::Renamed;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{LevelId, Slot, Stem};
use question::{Answer, StepQuestion};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Analysis {
    findings: BTreeMap<Stem, Findings>,
    /// It may be about an earlier version of the pack.
    pub game: Option<GameFindings>,
    pub is_game_current: bool,
    pub are_soft_locks_current: bool,
    /// Where the game's winning play first comes into each level.
    arrivals: BTreeMap<LevelId, Arrival>,
    pub reach: Option<Reach>,
    /// The world and the abilities that the map wants a reach for.
    wanted_reach: Option<(LevelId, AbilitySet)>,
    /// What has been answered for the pack as it is, besides its steps.
    has_asked_of_game: bool,
    asked_reach: Option<(LevelId, AbilitySet)>,
    /// One job runs at a time, as a search can take much memory. It has the memos while it does.
    running: Option<(Question, Job<Memos, Answer>)>,
    memos: Memos,
    seen: Option<Seen>,
    is_done: bool,
    /// Rises whenever any findings change.
    pub revision: u64,
}

/// The document as it was last read.
#[derive(Clone)]
struct Seen {
    revision: u64,
    story: Arc<Story>,
    shape: u64,
}

#[derive(Clone)]
enum Question {
    Step(StepQuestion),
    Game(Arc<Story>),
    Reach(Arc<Story>, (LevelId, AbilitySet)),
}

impl Question {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Step(one), Self::Step(other)) => one.is_same(other) && one.stem() == other.stem(),
            (Self::Game(one), Self::Game(other)) => one.pack == other.pack,
            (Self::Reach(one, own), Self::Reach(other, theirs)) => own == theirs && one.pack == other.pack,
            _ => false,
        }
    }
}

impl Analysis {
    pub fn of(&self, stem: &Stem) -> Option<&Findings> {
        self.findings.get(stem)
    }

    /// A win of the level, or of its world, as it is now.
    pub fn win(&self, stem: &Stem) -> Option<&Win> {
        self.of(stem).filter(|findings| findings.is_current)?.checked.as_ref()?.win.as_ref()
    }

    pub fn arrival(&self, slot: &Slot) -> Arrival {
        let in_the_game = slot.level().and_then(|level| self.arrivals.get(&level.id));
        in_the_game.or(self.of(&slot.stem).map(|findings| &findings.arrival)).copied().unwrap_or_default()
    }

    /// Whether all findings are up to date.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// A win from a playtest without aids. `stem` is that of its world's first room.
    pub fn note_win(&mut self, stem: &Stem, replay: Replay) {
        let step = &mut self.findings.entry(stem.clone()).or_default().step;
        step.designers_win = Some(replay);
        step.wins += 1;
        self.seen = None;
    }

    /// Asks where he might get with just these abilities, in the world whose first room has this id.
    pub fn want_reach(&mut self, wanted: Option<(LevelId, AbilitySet)>) {
        self.is_done &= std::mem::replace(&mut self.wanted_reach, wanted) == wanted;
    }

    pub fn follow(&mut self, renamed: &Renamed) {
        renamed.follow_in_keys(&mut self.findings);
    }

    /// A paused search keeps what it has found, and the time that it has left.
    pub fn set_paused(&self, is_paused: bool) {
        if let Some((_, job)) = &self.running {
            job.set_paused(is_paused);
        }
    }

    /// Call once a frame. It takes in what has been found, and starts on the next thing that needs it.
    pub fn keep_up(&mut self, document: &Document, assets: &Arc<Assets>, jobs: &Jobs) {
        let seen = self.refresh(document, assets);
        let mut wanted = if self.is_done { None } else { self.next_question(document, &seen, assets) };
        if let Some((question, job)) = &self.running {
            if wanted.as_ref().is_none_or(|wanted| !wanted.is_same(question)) {
                job.cancel();
            }
            self.collect();
            if self.running.is_some() {
                return;
            }
            wanted = self.next_question(document, &seen, assets);
        }
        match wanted {
            Some(question) => self.start(question, document, jobs),
            None => self.is_done = true,
        }
    }

    /// The current level's step comes first, then the others, then the game.
    fn next_question(&self, document: &Document, seen: &Seen, assets: &Arc<Assets>) -> Option<Question> {
        let story = &seen.story;
        let is_open = |world: &&Arc<World>| {
            self.of(&story.pack.levels[world.first().index].stem).is_none_or(|findings| findings.step.answers.is_none())
        };
        let current = document.index().and_then(|index| story.atlas.at(index)).map(|(world, _)| world);
        if let Some(world) = current.filter(is_open).or_else(|| story.atlas.worlds().iter().find(is_open)) {
            return Some(Question::Step(self.question(world, seen, assets)));
        }
        let reach = self.wanted_reach.filter(|wanted| self.asked_reach != Some(*wanted));
        let game = (!self.has_asked_of_game).then(|| Question::Game(story.clone()));
        reach.map(|wanted| Question::Reach(story.clone(), wanted)).or(game)
    }

    fn question(&self, world: &Arc<World>, Seen { story, shape, .. }: &Seen, assets: &Arc<Assets>) -> StepQuestion {
        let wins = self.of(&story.pack.levels[world.first().index].stem).map_or(0, |findings| findings.step.wins);
        StepQuestion { story: story.clone(), world: world.clone(), shape: *shape, assets: assets.clone(), wins }
    }

    /// If the pack has changed, marks the findings that are now out of date.
    fn refresh(&mut self, document: &Document, assets: &Arc<Assets>) -> Seen {
        if let Some(seen) = self.seen.as_ref().filter(|seen| seen.revision == document.revision()) {
            return seen.clone();
        }
        let story = document.story().clone();
        let seen = Seen { revision: document.revision(), shape: story.shape(), story: story.clone() };
        if self.seen.replace(seen.clone()).is_none_or(|before| before.story.pack != story.pack) {
            self.has_asked_of_game = false;
            self.is_game_current = false;
            self.are_soft_locks_current = false;
            self.asked_reach = None;
        }
        for (index, slot) in story.pack.levels.iter().enumerate().filter(|(_, slot)| slot.level().is_none()) {
            let findings = self.findings.entry(slot.stem.clone()).or_default();
            findings.forget_play();
            findings.problems = check::problems(&story, index, assets);
        }
        for world in story.atlas.worlds() {
            let question = self.question(world, &seen, assets);
            let is_running = matches!(&self.running, Some((Question::Step(running), _)) if running.is_same(&question));
            let step = &mut self.findings.entry(question.stem().clone()).or_default().step;
            step.answers.take_if(|answered| !answered.is_same(&question));
            let holds = step.answers.is_some() || is_running;
            for room in world.rooms() {
                let findings = self.findings.entry(story.pack.levels[room.index].stem.clone()).or_default();
                findings.is_current &= holds;
                findings.step.answers.take_if(|_| room.index != world.first().index);
            }
        }
        self.is_done = false;
        self.revision += 1;
        seen
    }

    fn collect(&mut self) {
        let Some((question, mut job)) = self.running.take() else { return };
        // Check whether the job has ended before reading its answers, so that a last answer is not missed.
        let ended = job.result(Duration::ZERO);
        if !job.is_cancelled() {
            for answer in job.reports() {
                match &question {
                    Question::Step(step) => self.take_in_step(step, answer),
                    Question::Game(story) | Question::Reach(story, _) => self.take_in_game(story, answer),
                }
                self.revision += 1;
            }
            if let Some(Err(failure)) = &ended {
                self.take_in_failure(if let Question::Step(step) = &question { Some(step) } else { None }, failure);
                self.revision += 1;
            }
            match &question {
                _ if ended.is_none() => {}
                Question::Step(step) => {
                    self.findings.entry(step.stem().clone()).or_default().step.answers = Some(step.clone())
                }
                Question::Game(_) => self.has_asked_of_game = true,
                Question::Reach(_, wanted) => self.asked_reach = Some(*wanted),
            }
        }
        match ended {
            Some(memos) => self.memos = memos.unwrap_or_default(),
            None => self.running = Some((question, job)),
        }
    }

    fn start(&mut self, question: Question, document: &Document, jobs: &Jobs) {
        let mut memos = std::mem::take(&mut self.memos);
        let job = match question.clone() {
            Question::Step(step) => {
                let wins = self.of(step.stem()).map(|findings| findings.step.known_wins()).unwrap_or_default();
                let stored = check::stored_proof(&step.story.pack, &document.project().files, &step.world);
                let current = document.index();
                jobs.start("analysis", async move |worker| {
                    step.answer(current, stored, &wins, &mut memos, &worker).await;
                    memos
                })
            }
            Question::Game(story) => {
                let worlds = story.atlas.worlds();
                memos.retain(|id, _| story.atlas.find(*id).is_some_and(|(world, _)| world.first().level.id == *id));
                let checked =
                    |world: &Arc<World>| self.of(&story.pack.levels[world.first().index].stem)?.checked.clone();
                let checked: Vec<_> = worlds.iter().map(checked).collect();
                jobs.start("analysis", async move |worker| {
                    let known: Vec<_> = checked.iter().map(|checked| Some(checked.as_ref()?.known())).collect();
                    question::answer_game(&story, &known, memos, &worker).await
                })
            }
            Question::Reach(story, (id, abilities)) => jobs.start("analysis", async move |worker| {
                if let Some((world, _)) = story.atlas.find(id) {
                    question::answer_reach(&story, world, abilities, &mut memos, &worker).await;
                }
                memos
            }),
        };
        self.running = Some((question, job));
    }
}
