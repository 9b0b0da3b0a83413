//! What leads from one screen to the next. What leads from one level to the next is the playthrough's business.

use super::game::{Game, Screen};
use super::journey::Journey;
use super::menu::MenuState;
use super::pages::NAME_KEYS;
use crate::game::{Aids, Playthrough, Standing};
use crate::run::Run;
use crate::sim::{Replay, Simulation};
use crate::window;
use foothold_shared::LevelId;
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Menu};

impl Game {
    pub(super) fn open(&mut self, screen: Screen) {
        let first = if screen == Screen::Name { NAME_KEYS.chars().count() + 1 } else { 0 };
        self.screens.push((screen, MenuState::at(first)));
    }

    /// Shows `screen` as a designer's preview, with the first level under those that need one.
    pub fn preview(&mut self, screen: Screen) {
        self.go_to_title();
        if matches!(screen, Screen::Playing | Screen::Paused | Screen::Results | Screen::GameOver) {
            self.pick_level(0);
        }
        self.journey.name = "Player".into();
        self.open(screen);
    }

    pub(super) fn go_to_title(&mut self) {
        self.screens = vec![(Screen::Title, MenuState::default())];
        self.run = None;
        self.aids = Aids { bots: self.aids.bots, ..Aids::NONE };
    }

    fn seed_for(&self, level: LevelId) -> u64 {
        self.autopilot.get(&level).map_or_else(|| fastrand::u64(..), Replay::seed)
    }

    /// The journey, at the start of its level.
    pub(super) fn playthrough(&self) -> Option<Playthrough> {
        let pack = &self.project.pack;
        let seed = self.seed_for(self.journey.level);
        Playthrough::new(self.story.clone(), self.journey.standing(pack), self.aids, seed)
    }

    pub(super) fn pick_level(&mut self, index: usize) {
        self.journey = Journey::new(self.progress.name.clone());
        self.journey.is_picked = true;
        self.given_up = None;
        match Standing::at(&self.story, index) {
            Some(standing) => {
                self.journey.set_standing(Standing { counts: standing.counts && !self.aids.is_wandering, ..standing });
                self.take_up_journey();
            }
            None => self.finish_game(),
        }
    }

    /// Takes the journey to the first step of the story, or to the level at the pack's place `index`. With none, to the ending.
    pub(super) fn enter_story(&mut self, index: Option<usize>) {
        let level = index.map_or_else(|| self.story.first_from(0), |index| self.story.entrance_at(index));
        let Some(level) = level else { return self.finish_game() };
        self.journey.level = level.id;
        self.take_up_journey();
    }

    /// Begins a playthrough where the journey stands.
    pub(super) fn take_up_journey(&mut self) {
        let Some(game) = self.playthrough() else { return };
        let resumed = self.journey.world.as_ref().map(|world| world.resume(&game));
        if let Some(None) = resumed {
            self.store
                .notices
                .push("The room that you saved in is no longer in the game, so this world begins again.".into());
        }
        self.enter_level(resumed.flatten().unwrap_or(game));
    }

    fn enter_level(&mut self, game: Playthrough) {
        self.begin(game);
        if !self.is_endless() {
            self.record_journey();
            self.brief();
        }
    }

    pub(super) fn resume(&mut self, journey: Journey) {
        let index = self.project.pack.index_of_id(journey.level);
        if index.is_none() {
            self.store
                .notices
                .push("That level is no longer in the game, so you go on from the last one that you reached.".into());
        }
        let last_reached = self
            .project
            .pack
            .levels
            .iter()
            .rposition(|slot| slot.level().is_some_and(|level| self.progress.reached.contains(&level.id)));
        self.journey = journey;
        self.aids.is_wandering = false;
        if self.is_endless() { self.take_up_journey() } else { self.enter_story(index.or(last_reached)) }
    }

    pub(super) fn is_endless(&self) -> bool {
        let pack = &self.project.pack;
        pack.readable_levels().any(|level| level.id == self.journey.level && pack.is_endless(level))
    }

    /// Plays the showing level again from its start, or in a world goes back to the last checkpoint or way in.
    pub(super) fn restart(&mut self) {
        if let Some(mut game) = self.run.take().map(Run::into_game) {
            game.restart(self.seed_for(game.entrance().id));
            self.begin(game);
        }
    }

    pub(super) fn begin(&mut self, game: Playthrough) {
        self.screens.truncate(1);
        self.open(Screen::Playing);
        self.journey.set_standing(game.standing());
        self.run = Some(Run::new(game));
    }

    /// Shows the genre's instructions, if it has any, over a level that is about to begin.
    pub(super) fn brief(&mut self) {
        if self.run().is_some_and(|run| window::instructions(run.stage()).is_some()) {
            self.open(Screen::Briefing);
        }
    }

    pub(super) fn set_aids(&mut self, aids: Aids) {
        self.aids = aids;
        if let Some(run) = &mut self.run {
            run.set_aids(aids);
        }
    }

    pub(super) fn finish_level(&mut self) {
        let has_more_to_say = self.run().is_some_and(|run| {
            !run.stage().rules().get(&look::CLOSING).trim().is_empty() || run.game().summary().winner.is_some()
        });
        if has_more_to_say || self.has_menu(Menu::Results) { self.open(Screen::Results) } else { self.go_on() }
    }

    fn finish_game(&mut self) {
        let has_credits =
            self.has_menu(Menu::Credits) && !self.project.pack.shows().get(&shows::CREDITS).trim().is_empty();
        let screens =
            [(has_credits, Screen::Credits), (self.has_menu(Menu::HighScores), Screen::Scores), (true, Screen::Ending)];
        self.epilogue = screens
            .into_iter()
            .filter(|(is_wanted, _)| *is_wanted && !self.aids.is_wandering)
            .map(|(_, screen)| screen)
            .collect();
        self.run = None;
        self.go_on();
    }

    pub(super) fn go_on(&mut self) {
        if let Some(mut game) = self.run.take().map(Run::into_game) {
            let goes_on = game.go_on(self.seed_for(game.standing().level));
            return if goes_on { self.enter_level(game) } else { self.finish_game() };
        }
        self.go_to_title();
        if let Some(screen) = self.epilogue.pop() {
            self.open(screen);
        }
    }
}
