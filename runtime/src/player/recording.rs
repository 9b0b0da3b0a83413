//! What is kept as a game goes on: progress, scores and the quick save.

use super::game::Game;
use super::records::{Journey, Progress, QuickSave, Restored, Score, Scores};
use crate::run::Run;
use crate::sim::platformer::Carry;
use crate::sim::{Outcome, Simulation, Snapshot};
use foothold_shared::rules::presentation::{self as shows, Menu};
use std::sync::Arc;

impl Game {
    pub(super) fn record_journey(&mut self) {
        if !self.is_wandering {
            self.progress.reached.insert(self.journey.level);
            let place = |journey: &Journey| self.project.pack.index_of_id(journey.level);
            let is_behind = self.journey.is_picked
                && (self.progress.journey.as_ref())
                    .is_some_and(|saved| place(saved) >= place(&self.journey) || self.is_outranked_by(saved));
            if !is_behind {
                self.progress.keep(Journey { is_picked: false, ..self.journey.clone() });
            }
            self.store.write(Progress::FILE, &self.progress);
        }
    }

    /// A run that can still reach the high scores never gives way to one that cannot.
    fn is_outranked_by(&self, saved: &Journey) -> bool {
        saved.counts && saved.ticks > 0 && !self.journey.counts && self.has_menu(Menu::HighScores)
    }

    /// Called in the tick of the win, so that quitting afterwards loses nothing.
    pub(super) fn record_win(&mut self) {
        let Some(run) = &self.run else { return };
        let (state, pack) = (run.state(), &self.project.pack);
        self.journey.carry = Some(Carry::after(&run.stage, state, pack.shows().get(&shows::CARRY)));
        self.journey.ticks = self.journey.ticks.saturating_add(state.tick());
        match self.story_from(self.next_index()) {
            Some(next) => {
                self.journey.level = next;
                self.record_journey();
            }
            None if self.is_wandering => {}
            None => self.record_finish(),
        }
    }

    /// Called as each endless wave is cleared, so that quitting loses no record.
    pub(super) fn record_waves(&mut self) {
        let Some(run) = self.run.as_ref().filter(|_| self.journey.counts) else { return };
        let (level, waves) = (run.stage.level().id, run.state().waves());
        if waves > self.scores.endless.get(&level).map_or(0, |record| record.points) {
            self.scores
                .endless
                .insert(level, Score { name: self.player_name(), points: waves, ticks: run.state().tick() });
            self.store.write(Scores::FILE, &self.scores);
        }
    }

    fn record_finish(&mut self) {
        self.progress.finished = true;
        let is_over = |saved: &Journey| {
            saved.name == self.journey.name
                && (!self.journey.is_picked || saved.level == self.journey.level && !self.is_outranked_by(saved))
        };
        if self.progress.journey.as_ref().is_some_and(is_over) {
            self.progress.journey = None;
        }
        self.store.write(Progress::FILE, &self.progress);
        let score = Score {
            name: self.player_name(),
            points: self.journey.carry.map_or(0, |carry| carry.score),
            ticks: self.journey.ticks,
        };
        let counts = self.journey.counts && self.has_menu(Menu::HighScores);
        self.new_score =
            counts.then(|| self.scores.enter(score, self.project.pack.shows().get(&shows::RANKING))).flatten();
        if self.new_score.is_some() {
            self.store.write(Scores::FILE, &self.scores);
        }
    }

    fn player_name(&self) -> String {
        Some(self.journey.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player").to_owned()
    }

    pub(super) fn quick_save(&mut self) {
        let run = self.run.as_ref().filter(|run| run.state().outcome() == Outcome::Playing && !self.is_wandering);
        if run.is_some_and(|run| {
            self.store.write(QuickSave::FILE, &QuickSave::new(self.journey.clone(), self.bots, &run.stage, run.state()))
        }) {
            self.say("Saved");
        }
    }

    pub(super) fn quick_load(&mut self) {
        let Some(save) = self.store.read::<QuickSave>(QuickSave::FILE) else {
            return self.say("There is no saved game");
        };
        (self.journey, self.bots, self.is_wandering) = (save.journey.clone(), save.bots, false);
        let restored = self.stage().map(|stage| (save.restore(&stage), stage));
        if let Some((Restored::Exactly(state), stage)) = restored {
            self.begin(Run::new(Arc::new(stage), *state));
            return self.say("Loaded");
        }
        match restored {
            Some((Restored::Damaged, _)) => self.store.set_aside(QuickSave::FILE, "its state is damaged"),
            _ => self.store.notices.push("The game has changed since this was saved, so the level starts again. Your name, score and progress are kept.".into()),
        }
        let carry = Carry { score: save.score, ..save.journey.carry.unwrap_or_default() };
        self.resume(Journey { carry: Some(carry), ..save.journey });
    }

    fn say(&mut self, text: &str) {
        self.run.iter_mut().for_each(|run| run.say(text.into()));
    }
}
