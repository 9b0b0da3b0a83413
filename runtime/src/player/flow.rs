//! What leads from one screen or level to the next, and what is recorded on the way.

use super::game::{Game, Screen, Sliders};
use super::menu::MenuState;
use super::pages::{Choice, NAME_KEYS};
use super::records::{Journey, Options, Progress, QuickSave, Restored, Score, Scores};
use crate::run::Run;
use crate::sim::platformer::Carry;
use crate::sim::{Outcome, Replay, Simulation, Snapshot, Stage};
use crate::window::Bindings;
use foothold_shared::kinds::Category;
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Action, Menu};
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

    fn go_to_title(&mut self) {
        (self.screens, self.run, self.is_wandering) = (vec![(Screen::Title, MenuState::default())], None, false);
    }

    pub(super) fn choose(&mut self, choice: Choice, step: i32) {
        let slide = |value: u16, by: i32, least: i32, most: i32| {
            (i32::from(value) + by * if step == 0 { 1 } else { step }).clamp(least, most) as u16
        };
        match choice {
            Choice::Open(screen) => self.open(screen),
            Choice::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
            Choice::Dismiss => self.store.notices.clear(),
            Choice::NewGame => {
                self.journey = Journey { name: self.progress.name.clone(), counts: true, ..Journey::default() };
                if self.has_menu(Menu::NameEntry) { self.open(Screen::Name) } else { self.choose(Choice::NameDone, 0) }
            }
            Choice::Letter(letter) => self.type_letter(letter),
            Choice::NameDone if self.project.pack.shows().get(&shows::OPENING).trim().is_empty() => self.enter_level(0),
            Choice::NameDone => self.open(Screen::Opening),
            Choice::Begin => self.enter_level(0),
            Choice::Continue(place) => {
                let journey = self.progress.journeys().nth(place).cloned();
                self.resume(journey.unwrap_or_default());
            }
            Choice::Seat(seat) => self.bots[seat] = !self.bots[seat],
            Choice::Rematch => {
                self.restart();
                self.brief();
            }
            Choice::Level(index) => self.pick_level(index),
            Choice::Wander => {
                self.is_wandering = !self.is_wandering;
            }
            Choice::Restart => self.restart(),
            Choice::Save => {
                self.choose(Choice::Back, 0);
                self.quick_save();
            }
            Choice::Load => self.quick_load(),
            Choice::Onward => self.go_on(),
            Choice::Title => self.go_to_title(),
            Choice::Quit => self.has_quit = true,
            Choice::Rebind(action) => self.rebinding = Some(action),
            Choice::ResetKeys => self.set_options(|options| options.keys.clear()),
            Choice::Effects => self
                .set_options(|options| options.volumes.effects = slide(options.volumes.effects.into(), 1, 0, 10) as u8),
            Choice::Music => {
                self.set_options(|options| options.volumes.music = slide(options.volumes.music.into(), 1, 0, 10) as u8)
            }
            Choice::FullScreen => self.set_options(|options| options.full_screen = !options.full_screen),
            Choice::Calm => self.set_options(|options| options.calm = !options.calm),
            Choice::Speed => {
                self.set_sliders(Sliders { speed: slide(self.sliders.speed, 25, 25, 200), ..self.sliders })
            }
            Choice::Gravity => {
                self.set_sliders(Sliders { gravity: slide(self.sliders.gravity, 25, 25, 200), ..self.sliders })
            }
        }
    }

    fn set_options(&mut self, change: impl FnOnce(&mut Options)) {
        change(&mut self.options);
        self.store.write(Options::FILE, &self.options);
    }

    /// Gives `key` to `action` alone.
    pub(super) fn rebind(&mut self, action: Action, key: egui::Key) {
        let bindings = self.bindings();
        self.rebinding = None;
        self.set_options(|options| {
            for other in Action::ALL.iter().copied().filter(|other| bindings.keys(*other).contains(&key)) {
                options.keys.insert(
                    other,
                    Bindings::write(
                        &bindings.keys(other).iter().copied().filter(|own| *own != key).collect::<Vec<_>>(),
                    ),
                );
            }
            options.keys.insert(action, Bindings::write(&[key]));
        });
    }

    fn set_sliders(&mut self, sliders: Sliders) {
        (self.sliders, self.journey.counts) = (sliders, false);
        if let (Some(stage), Some(run)) = (self.stage(), &mut self.run) {
            run.stage = Arc::new(stage);
        }
    }

    /// The journey's level, as it is to be played.
    fn stage(&self) -> Option<Stage> {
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
        self.journey = Journey {
            name: self.progress.name.clone(),
            counts: index == 0 && !self.is_wandering,
            is_picked: true,
            ..Journey::default()
        };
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
    fn enter_level(&mut self, index: usize) {
        let Some(level) = self.story_from(index) else { return self.finish_game() };
        self.journey.level = level;
        self.record_journey();
        self.restart();
        self.brief();
    }

    fn record_journey(&mut self) {
        if !self.is_wandering {
            self.progress.reached.insert(self.journey.level);
            let place = |journey: &Journey| self.project.pack.index_of_id(journey.level);
            let is_behind = self.journey.is_picked
                && self.progress.journey.as_ref().is_some_and(|saved| place(saved) >= place(&self.journey));
            if !is_behind {
                self.progress.keep(Journey { is_picked: false, ..self.journey.clone() });
            }
            self.store.write(Progress::FILE, &self.progress);
        }
    }

    fn resume(&mut self, journey: Journey) {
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
        self.enter_level(index.or(last_reached).unwrap_or(0));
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

    fn begin(&mut self, run: Run) {
        self.journey.counts &= self.sliders == Sliders::PLAIN;
        self.screens.truncate(1);
        self.open(Screen::Playing);
        self.run = Some(run);
    }

    fn say(&mut self, text: &str) {
        self.run.iter_mut().for_each(|run| run.say(text.into()));
    }

    pub(super) fn quick_save(&mut self) {
        let run = self.run.as_ref().filter(|run| run.state().outcome() == Outcome::Playing && !self.is_wandering);
        if run.is_some_and(|run| {
            self.store.write(QuickSave::FILE, &QuickSave::new(self.journey.clone(), &run.stage, run.state()))
        }) {
            self.say("Saved");
        }
    }

    pub(super) fn quick_load(&mut self) {
        let Some(save) = self.store.read::<QuickSave>(QuickSave::FILE) else {
            return self.say("There is no saved game");
        };
        (self.journey, self.is_wandering) = (save.journey.clone(), false);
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

    /// Where the won level leads.
    pub(super) fn next_index(&self) -> usize {
        let (pack, exit) = (&self.project.pack, self.run.as_ref().and_then(|run| run.state().platformer()?.exit));
        let won = self.run.as_ref().and_then(|run| pack.index_of_id(run.stage.level().id));
        exit.and_then(|id| pack.index_of_id(id)).or(won.map(|index| index + 1)).unwrap_or(0)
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

    fn player_name(&self) -> String {
        Some(self.journey.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player").to_owned()
    }

    pub(super) fn finish_level(&mut self) {
        let has_words = self.run.as_ref().is_some_and(|run| !run.stage.rules().get(&look::CLOSING).trim().is_empty());
        if has_words || self.is_duel() || self.has_menu(Menu::Results) {
            self.open(Screen::Results)
        } else {
            self.go_on()
        }
    }

    fn record_finish(&mut self) {
        self.progress.finished = true;
        self.progress.journey.take_if(|saved| !self.journey.is_picked || saved.level == self.journey.level);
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

    fn go_on(&mut self) {
        if self.run.is_some() {
            let next = self.next_index();
            self.run = None;
            return self.enter_level(next);
        }
        self.go_to_title();
        self.epilogue.pop().into_iter().for_each(|screen| self.open(screen));
    }
}
