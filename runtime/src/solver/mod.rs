//! Whether a level, a world or a game can be beaten. `beatable` comes only from a replay that wins in the real simulation, and `unbeatable`
//! only from what no play can get round. A search that finds nothing proves nothing.

pub mod arcs;
mod arena;
mod bots;
mod budget;
pub mod game;
mod generous;
mod marks;
pub mod platformer;
mod search;
mod shooter;
mod step;
mod verdict;
pub mod world;

pub use budget::Budget;
pub use generous::CellSet;
pub use marks::{Mark, MarkKind};
pub use step::{StepSolver, Win, is_roomy};
pub use verdict::{Failure, Verdict};

use crate::game::Brief;
use crate::sim::{Replay, Stage, with_genres};
use crate::slices;

macro_rules! solvers {
    ($($genre:ident => $module:ident),*) => {
        #[derive(Debug)]
        #[allow(clippy::large_enum_variant, reason = "there is one for each level that is being solved")]
        enum GenreSolver<'a> { $($genre($module::Solver<'a>)),* }

        impl<'a> GenreSolver<'a> {
            fn new(stage: &'a Stage, brief: &Brief) -> Self {
                match stage {$(Stage::$genre(stage) => {
                    Self::$genre($module::Solver::briefed(stage, brief.narrowed(|carried| carried.$module)))
                })*}
            }

            async fn search(&self, budget: &mut Budget<'_>) -> Verdict {
                match self { $(Self::$genre(solver) => solver.search(budget).await),* }
            }

            async fn find_marks(&self, route: Option<&Replay>, budget: &mut Budget<'_>) -> Vec<Mark> {
                match self { $(Self::$genre(solver) => solver.find_marks(route, budget).await),* }
            }
        }
    };
}
with_genres!(solvers);

/// Answers questions about a lone level of any genre, at once or in [slices].
#[derive(Debug)]
pub struct Solver<'a> {
    stage: &'a Stage,
    brief: Brief,
    of_genre: GenreSolver<'a>,
}

impl<'a> Solver<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self::briefed(stage, Brief::default())
    }

    /// `stage` must have been built with the abilities that `brief` carries.
    pub fn briefed(stage: &'a Stage, brief: Brief) -> Self {
        Self { stage, of_genre: GenreSolver::new(stage, &brief), brief }
    }

    /// Looks for a win even where there is no goal, as a portal leads on all the same.
    pub async fn search(&self, budget: &mut Budget<'_>) -> Verdict {
        self.of_genre.search(budget).await
    }

    pub fn stage(&self) -> &'a Stage {
        self.stage
    }

    /// Tries each of `known` first. The same stage and number of steps give the same answer on any machine.
    pub fn verdict<'r>(&self, known: impl IntoIterator<Item = &'r Replay>, budget: &mut Budget) -> Verdict {
        slices::finish(self.verdict_in_slices(known, budget))
    }

    pub async fn verdict_in_slices<'r>(
        &self,
        known: impl IntoIterator<Item = &'r Replay>,
        budget: &mut Budget<'_>,
    ) -> Verdict {
        match Verdict::without_search(self.stage, &self.brief, known) {
            Some(verdict) => verdict,
            None => self.search(budget).await,
        }
    }

    /// Faults that do not stop the level being beaten. Each mark is certain.
    pub async fn marks_in_slices(&self, route: Option<&Replay>, budget: &mut Budget<'_>) -> Vec<Mark> {
        self.of_genre.find_marks(route, budget).await
    }
}
