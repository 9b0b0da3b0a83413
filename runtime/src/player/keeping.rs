//! What is kept as a game goes on: progress, scores and quick saves. Each is changed in its file as that is now, since
//! another window or tab may be playing the same game.

use super::game::Game;
use super::journey::{Journey, SavedWorld};
use super::progress::Progress;
use super::quick_save::{QuickSave, QuickSaves, Restored};
use super::records::{Options, Score, Scores};
use crate::game;
use crate::sim::Simulation;
use foothold_shared::rules::presentation::{self as shows, Menu};

impl Game {
    pub(super) fn refresh_records(&mut self) {
        self.store.refresh(Options::FILE, &mut self.options);
        self.store.refresh(Progress::FILE, &mut self.progress);
        self.store.refresh(Scores::FILE, &mut self.scores);
        self.store.refresh(QuickSaves::FILE, &mut self.saves);
    }

    pub(super) fn record_journey(&mut self) {
        if self.aids.is_wandering {
            return;
        }
        let has_scores = self.has_menu(Menu::HighScores);
        let has_continue = self.has_menu(Menu::Continue);
        let journey = &self.journey;
        let story = &self.story;
        let given_up = self.given_up.take();
        self.store.update(Progress::FILE, &mut self.progress, |progress| {
            // Where nothing can be continued, nobody is asked about a game that is going.
            let is_given_up =
                |saved: &Journey| !saved.is_same_run(journey) && (!has_continue || Some(saved.run) == given_up);
            progress.forget(|saved| saved.name == journey.name && is_given_up(saved));
            progress.record(journey, story, |saved| has_scores && saved.counts && saved.ticks > 0);
        });
    }

    /// Called when he touches a checkpoint.
    pub(super) fn record_world(&mut self) {
        if let Some(world) = self.run().and_then(|run| SavedWorld::of(run.game())) {
            self.journey.world = Some(world);
            self.record_journey();
        }
    }

    /// Called in the tick of the win, so that quitting afterwards loses nothing.
    pub(super) fn record_win(&mut self) {
        let Some(game) = self.run().map(|run| run.game()).filter(|game| game.has_won()) else { return };
        if !game.is_finished() {
            self.record_journey();
        } else if !self.aids.is_wandering {
            self.record_finish(game.final_score());
        }
    }

    /// Called whenever an endless level is taken farther, so that quitting loses no record.
    pub(super) fn record_endurance(&mut self) {
        let Some(run) = self.run() else { return };
        let Some(game::Score { points, ticks }) = run.game().endless_score() else { return };
        let level = run.stage().level().id;
        let score = Score { name: self.journey.shown_name().into(), points, ticks, run: None };
        self.store.update(Scores::FILE, &mut self.scores, |scores| {
            if scores.endless.get(&level).is_none_or(|record| record.points < score.points) {
                scores.endless.insert(level, score);
            }
        });
    }

    fn record_finish(&mut self, earned: Option<game::Score>) {
        let journey = &self.journey;
        let has_scores = self.has_menu(Menu::HighScores);
        self.store.update(Progress::FILE, &mut self.progress, |progress| {
            progress.finished = true;
            progress.forget(|saved| saved.is_same_run(journey));
        });
        self.new_score = None;
        if let Some(game::Score { points, ticks }) = earned.filter(|_| has_scores) {
            let score = Score { name: journey.shown_name().into(), points, ticks, run: Some(journey.run) };
            let ranking = self.project.pack.shows().get(&shows::RANKING);
            self.store.update(Scores::FILE, &mut self.scores, |scores| self.new_score = scores.enter(score, ranking));
        }
    }

    pub(super) fn quick_save(&mut self) {
        let Some(run) = self.run.as_ref().filter(|run| run.game().is_playing() && !self.aids.is_wandering) else {
            return;
        };
        // If the game changes under the save, he still has all that he had done in the world.
        let mut journey = self.journey.clone();
        journey.world = SavedWorld::of(run.game());
        let save = QuickSave::new(journey, self.aids.bots, run.game());
        if self.store.update(QuickSaves::FILE, &mut self.saves, |saves| saves.keep(save)) {
            self.say("Saved");
        }
    }

    /// Loads the save that was made under `name`.
    pub(super) fn quick_load(&mut self, name: &str) {
        self.store.refresh(QuickSaves::FILE, &mut self.saves);
        let Some(save) = self.saves.of(name).cloned() else { return self.say("There is no saved game") };
        self.journey = save.journey.clone();
        self.journey.is_picked = true;
        self.aids.bots = save.bots;
        self.aids.is_wandering = false;
        match self.playthrough().map(|game| (save.restore(&game, self.project.former_id), game)) {
            Some((Restored::Exactly(state), game)) => {
                self.begin(game.resumed_at(*state));
                return self.say("Loaded");
            }
            Some((Restored::Damaged, _)) => {
                self.store.set_aside(QuickSaves::FILE, "its state is damaged");
                self.saves.remove(name);
                if !self.saves.0.is_empty() {
                    self.store.update(QuickSaves::FILE, &mut self.saves, |_| {});
                }
            }
            Some((Restored::Outdated, _)) if self.journey.world.is_some() => self.store.notices.push(
                "The game has changed since this was saved, so you go on from the last checkpoint or way in.".into(),
            ),
            Some((Restored::Outdated, _)) | None => self.store.notices.push(
                "The game has changed since this was saved, so the level starts again. Your name, score and progress are kept.".into(),
            ),
        }
        if self.journey.world.is_none() {
            self.journey.keep_score(save.score);
        }
        self.resume(self.journey.clone());
    }

    fn say(&mut self, text: &str) {
        if let Some(run) = &mut self.run {
            run.say(text.into());
        }
    }
}
