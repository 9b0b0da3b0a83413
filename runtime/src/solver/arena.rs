//! An arena is proved by a match between two bots that one of them wins.

use super::bots::{self, PlayedByBot};
use crate::sim::arena::Stage;

pub type Solver<'a> = bots::Solver<'a, Stage>;

impl PlayedByBot for Stage {
    fn why_unbeatable(&self) -> Option<&'static str> {
        self.obstacle
    }

    fn why_unknown(games: u64) -> String {
        format!("no bot won any of {games} matches")
    }
}
