//! What is wrong with a level or a pack, and whether that keeps it from shipping.

use crate::game::Story;
use crate::solver::Verdict;
use crate::view::{self, Assets};
use foothold_shared::{Problem, Project, Severity, checks};

/// The problems of the level at the pack's place `index` that can be found without playing it.
pub fn problems(Story { pack, atlas }: &Story, index: usize, assets: &Assets) -> Vec<Problem> {
    let mut problems = checks::of_slot(pack, atlas, index);
    problems
        .extend(atlas.at(index).into_iter().flat_map(|(_, room)| view::level_art_problems(pack, &room.level, assets)));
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
