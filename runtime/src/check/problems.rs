//! What is wrong with a level or a pack, and whether that keeps it from shipping.

use crate::solver::Verdict;
use crate::view::{self, Assets};
use foothold_shared::{Pack, Problem, Project, Severity, Slot, checks};

/// The problems of a level that can be found without playing it.
pub fn problems(pack: &Pack, slot: &Slot, assets: &Assets) -> Vec<Problem> {
    let mut problems = checks::of_slot(pack, slot);
    problems.extend(slot.level().into_iter().flat_map(|level| view::level_art_problems(pack, level, assets)));
    problems
}

/// The problems that belong to the pack as a whole, not to one level.
pub fn pack_problems(project: &Project, assets: &Assets) -> Vec<Problem> {
    project.unlisted_problems().chain(view::art_problems(&project.pack, assets)).collect()
}

/// Why a level is not fit to ship: its first error, or else a verdict that did not pass.
pub fn fault(problems: &[Problem], verdict: Option<&Verdict>) -> Option<String> {
    match problems.iter().find(|problem| problem.severity == Severity::Error) {
        Some(error) => Some(error.message.clone()),
        None => Some(verdict?.to_problem()?.message),
    }
}
