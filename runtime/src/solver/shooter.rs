//! A shooter's stage is proved by its bot.

use super::bots::{self, PlayedByBot};
use crate::sim::shooter::Stage;
use foothold_shared::rules::shooter::is_unarmed;

pub type Solver<'a> = bots::Solver<'a, Stage>;

impl PlayedByBot for Stage {
    fn why_unbeatable(&self) -> Option<&'static str> {
        self.obstacle.or(is_unarmed(self.weapons).then_some("the ship has no weapon that fires"))
    }

    fn why_unknown(games: u64) -> String {
        format!("the bot won none of {games} games; a win in a playtest also proves it")
    }
}
