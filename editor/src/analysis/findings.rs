//! What is known of one level.

use super::question::{Answer, Question};
use crate::platform::JobFailure;
use foothold_runtime::check::Checked;
use foothold_runtime::sim::Replay;
use foothold_runtime::solver::{Failure, Mark, Verdict};
use foothold_runtime::view::PointF;
use foothold_shared::{Problem, Severity};

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub checked: Option<Checked>,
    /// The middle of the hero at each tick of the winning route.
    pub route: Vec<PointF>,
    pub marks: Vec<Mark>,
    /// False while `checked` is about an earlier version of the level.
    pub is_current: bool,
    pub(super) answers: Option<Question>,
    /// The last inputs that won, which are tried first after an edit.
    last_win: Option<Replay>,
    pub(super) designers_win: Option<Replay>,
    pub(super) wins: u32,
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
            checked.verdict.to_problem().into_iter().chain(broken)
        })
    }

    pub(super) fn take_in(&mut self, answer: Answer) {
        match answer {
            Answer::Problems(problems) => self.problems = problems,
            Answer::Marks(marks) => self.marks = marks,
            Answer::Verdict(checked, route) => {
                if let Some(proof) = checked.verdict.proof() {
                    self.last_win = Some(proof.replay().clone());
                }
                self.checked = Some(*checked);
                self.route = route;
                self.is_current = true;
            }
        }
    }

    pub(super) fn take_in_failure(&mut self, failure: &JobFailure) {
        self.marks.clear();
        if !self.is_current {
            let verdict = Verdict::Unknown(Failure { reason: failure.to_string(), ..Failure::default() });
            let checked = Checked { verdict, proof_problem: None, is_new: true, took: Default::default() };
            self.take_in(Answer::Verdict(Box::new(checked), Vec::new()));
        }
    }

    /// For a level that can no longer be read.
    pub(super) fn forget_play(&mut self) {
        self.checked = None;
        self.route.clear();
        self.marks.clear();
    }

    pub(super) fn known_wins(&self) -> Vec<Replay> {
        self.last_win.iter().chain(&self.designers_win).cloned().collect()
    }
}
