//! Files what a job has found under the levels that it is about.

use super::question::{Answer, StepQuestion};
use super::{Analysis, Findings};
use crate::platform::JobFailure;
use foothold_runtime::check::{Checked, GameFindings};
use foothold_runtime::game::Story;
use foothold_runtime::solver::game::GameVerdict;
use foothold_runtime::solver::{Failure, Verdict};
use foothold_shared::LevelId;
use foothold_shared::atlas::World;
use std::sync::Arc;

impl Analysis {
    fn at(&mut self, story: &Story, index: usize) -> &mut Findings {
        self.findings.entry(story.pack.levels[index].stem.clone()).or_default()
    }

    fn for_each_room(&mut self, story: &Story, world: &World, mut change: impl FnMut(LevelId, &mut Findings)) {
        for room in world.rooms() {
            change(room.level.id, self.at(story, room.index));
        }
    }

    pub(super) fn take_in_step(&mut self, StepQuestion { story, world, .. }: &StepQuestion, answer: Answer) {
        match answer {
            Answer::Problems(all) => {
                for (index, problems) in all {
                    self.at(story, index).problems = problems;
                }
            }
            Answer::Verdict(checked, mut routes) => {
                if let Some(proof) = checked.verdict.proof() {
                    self.at(story, world.first().index).step.last_win = Some(proof.replay().clone());
                }
                let blamed =
                    checked.verdict.failure().and_then(|failure| failure.room).unwrap_or(world.first().level.id);
                self.for_each_room(story, world, |id, findings| {
                    findings.checked = Some(checked.clone());
                    findings.is_to_blame = id == blamed;
                    findings.route = routes.remove(&id).unwrap_or_default();
                    findings.is_current = true;
                });
            }
            Answer::Marks(mut marks, survey, arrivals) => self.for_each_room(story, world, |id, findings| {
                findings.marks = marks.remove(&id).unwrap_or_default();
                findings.survey = survey.clone();
                findings.arrival = arrivals.get(&id).copied().unwrap_or(findings.arrival);
            }),
            Answer::Game(..) | Answer::DeadEnds(..) | Answer::Skips(_) | Answer::Reach(_) => {}
        }
    }

    pub(super) fn take_in_game(&mut self, story: &Story, answer: Answer) {
        match (answer, &mut self.game) {
            // The last soft-locks stay listed until the new ones have been found.
            (Answer::Game(new, arrivals), old) => {
                let (verdict, took) = (new.verdict.clone(), new.took);
                *old = Some(GameFindings { verdict, took, ..old.take().unwrap_or(*new) });
                self.arrivals = arrivals;
                self.is_game_current = true;
            }
            (Answer::DeadEnds(unreached, soft_locks), Some(game)) => {
                (game.unreached, game.soft_locks) = (unreached, soft_locks);
                self.are_soft_locks_current = true;
                let never_entered: Vec<_> = game.unreached.iter().filter_map(|id| story.atlas.index_of(*id)).collect();
                let problems: Vec<_> = game.problems().collect();
                for findings in self.findings.values_mut() {
                    findings.of_the_game.clear();
                    findings.is_never_entered = false;
                }
                for index in never_entered {
                    self.at(story, index).is_never_entered = true;
                }
                for (index, problem) in
                    problems.into_iter().filter_map(|(id, own)| Some((story.atlas.index_of(id)?, own)))
                {
                    self.at(story, index).of_the_game.push(problem);
                }
            }
            (Answer::Skips(skips), Some(game)) => game.skips = skips,
            (Answer::Reach(reach), _) => self.reach = Some(reach),
            _ => {}
        }
    }

    pub(super) fn take_in_failure(&mut self, question: Option<&StepQuestion>, failure: &JobFailure) {
        let failure = Failure { reason: failure.to_string(), ..Failure::default() };
        let Some(question @ StepQuestion { story, world, .. }) = question else {
            if !std::mem::replace(&mut self.is_game_current, true) {
                self.game = Some(GameFindings::of(GameVerdict::Unknown(failure), Default::default()));
            }
            return;
        };
        self.for_each_room(story, world, |_, findings| findings.marks.clear());
        if !self.at(story, world.first().index).is_current {
            let verdict = Verdict::Unknown(failure);
            let checked = Checked { verdict, win: None, proof_problem: None, is_new: true, took: Default::default() };
            self.take_in_step(question, Answer::Verdict(Arc::new(checked), Default::default()));
        }
    }
}
