//! What leads from one screen or level to the next.

use super::game::{Game, Screen, Sliders};
use super::menu::MenuState;
use super::pages::NAME_KEYS;
use super::progress::Journey;
use crate::run::Run;
use crate::sim::{LevelState, Replay, Simulation, Stage};
use foothold_shared::kinds::Category;
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Menu};
use foothold_shared::{Ground, Level, LevelId, Slot, Terrain};
use std::sync::Arc;

/// A level with nothing in it that hurts, in full colour.
fn peaceful(level: &Level) -> Level {
    let mut peaceful = level.clone();
    peaceful.entities.remove(|entity| entity.kind.declaration().category == Category::Enemies);
    level
        .terrain
        .filled()
        .filter(|(_, ground)| ground.terrain() == Terrain::Tar)
        .for_each(|(cell, _)| peaceful.terrain.set(cell, Ground::EMPTY));
    peaceful.rules.set(&look::STARTS_GREY, false);
    peaceful
}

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
        self.is_wandering = false;
        self.sliders = Sliders::PLAIN;
    }

    /// The journey's level, as it is to be played.
    pub(super) fn stage(&self) -> Option<Stage> {
        let pack = &self.project.pack;
        let level = pack.levels[pack.index_of_id(self.journey.level)?].level()?;
        let mut stage =
            if self.is_wandering { Stage::new(pack, &Arc::new(peaceful(level))) } else { Stage::new(pack, level) };
        if let Stage::Platformer(stage) = &mut stage
            && self.sliders.gravity != Sliders::PLAIN.gravity
        {
            stage.tuning = stage.tuning.with_gravity(self.sliders.gravity);
        }
        Some(stage)
    }

    pub(super) fn pick_level(&mut self, index: usize) {
        self.journey = Journey::new(self.progress.name.clone());
        self.journey.counts = index == 0 && !self.is_wandering;
        self.journey.is_picked = true;
        self.given_up = None;
        match self
            .project
            .pack
            .levels
            .get(index)
            .and_then(Slot::level)
            .filter(|level| self.project.pack.is_endless(level))
        {
            Some(endless) => {
                (self.journey.level, self.journey.counts) = (endless.id, true);
                self.restart();
            }
            None => self.enter_level(index),
        }
    }

    /// The first level of the story from `index` on: one that can be read, and is not endless.
    pub(super) fn story_from(&self, index: usize) -> Option<LevelId> {
        let pack = &self.project.pack;
        pack.levels
            .iter()
            .skip(index)
            .filter_map(Slot::level)
            .find(|level| !pack.is_endless(level))
            .map(|level| level.id)
    }

    /// Starts the first level of the story from `index` on, or the ending if there is none.
    pub(super) fn enter_level(&mut self, index: usize) {
        let Some(level) = self.story_from(index) else { return self.finish_game() };
        self.journey.level = level;
        self.record_journey();
        self.restart();
        self.brief();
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
        (self.journey, self.is_wandering) = (journey, false);
        if self.is_endless() { self.restart() } else { self.enter_level(index.or(last_reached).unwrap_or(0)) }
    }

    pub(super) fn is_endless(&self) -> bool {
        let pack = &self.project.pack;
        pack.readable_levels().any(|level| level.id == self.journey.level && pack.is_endless(level))
    }

    /// Plays the journey's level from its start, as designed.
    pub(super) fn restart(&mut self) {
        // After a win the journey has moved on, but a new match is in the same arena.
        if let Some(run) = self.run.as_ref().filter(|run| run.state().champion().is_some()) {
            self.journey.level = run.stage.level().id;
        }
        if let Some(stage) = self.stage() {
            let seed = self.autopilot.get(&self.journey.level).map_or_else(|| fastrand::u64(..), Replay::seed);
            let state = stage.begin(seed, self.journey.carry);
            self.begin(Run::new(Arc::new(stage), state));
        }
    }

    pub(super) fn begin(&mut self, run: Run) {
        self.screens.truncate(1);
        self.open(Screen::Playing);
        self.run = Some(run);
    }

    /// Where the won level leads.
    pub(super) fn next_index(&self) -> usize {
        let (pack, exit) = (&self.project.pack, self.run.as_ref().and_then(|run| run.state().platformer()?.exit));
        let won = self.run.as_ref().and_then(|run| pack.index_of_id(run.stage.level().id));
        exit.and_then(|id| pack.index_of_id(id)).or(won.map(|index| index + 1)).unwrap_or(0)
    }

    pub(super) fn finish_level(&mut self) {
        let has_words = self.run.as_ref().is_some_and(|run| !run.stage.rules().get(&look::CLOSING).trim().is_empty());
        if has_words || self.project.pack.genre.is_duel() || self.has_menu(Menu::Results) {
            self.open(Screen::Results)
        } else {
            self.go_on()
        }
    }

    fn finish_game(&mut self) {
        let has_credits =
            self.has_menu(Menu::Credits) && !self.project.pack.shows().get(&shows::CREDITS).trim().is_empty();
        let screens =
            [(has_credits, Screen::Credits), (self.has_menu(Menu::HighScores), Screen::Scores), (true, Screen::Ending)];
        self.epilogue = screens
            .into_iter()
            .filter(|(is_wanted, _)| *is_wanted && !self.is_wandering)
            .map(|(_, screen)| screen)
            .collect();
        self.run = None;
        self.go_on();
    }

    pub(super) fn go_on(&mut self) {
        if self.run.is_some() {
            let next = self.next_index();
            self.run = None;
            return self.enter_level(next);
        }
        self.go_to_title();
        self.epilogue.pop().into_iter().for_each(|screen| self.open(screen));
    }
}
