//! One pack being played: its screens, and a frame of whichever is showing.

use super::journey::{Journey, RunId};
use super::menu::MenuState;
use super::progress::Progress;
use super::quick_save::QuickSaves;
use super::records::{Options, Scores};
use super::{backdrop, map};
use crate::game::{Aids, Exploration, Story};
use crate::platform::{self, Store};
use crate::run::Run;
use crate::sim::{LevelState, Outcome, Replay, Simulation, Stage};
use crate::view::{Assets, Cue};
use crate::window::{Bindings, Frontend, Lettering, MenuKey, colour};
use egui::{Align2, Color32, Event, Key, Rect, Ui};
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Action, GameOver, Margin, Menu};
use foothold_shared::{LevelId, Project};
use std::collections::BTreeMap;
use std::sync::Arc;

const LONGEST_NAME: usize = 16;
/// The end of a level is seen for this many seconds before anything covers it.
const END_DELAY_SECONDS: f32 = 0.9;
const OPENING_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    Name,
    Opening,
    /// Before a new game takes the place of a saved one.
    Unfinished,
    /// The saved journeys of several names.
    Journeys,
    /// The quick saves of several names.
    Saves,
    /// The genre's instructions, before a level.
    Briefing,
    Levels,
    Controls,
    Options,
    Scores,
    Credits,
    Ending,
    Playing,
    Paused,
    /// The rooms of a world that he has seen.
    Map,
    Results,
    GameOver,
}

pub struct Game {
    pub project: Project,
    pub(super) story: Arc<Story>,
    pub(super) assets: Arc<Assets>,
    pub has_quit: bool,
    /// In these levels, a replay plays in place of the controls.
    pub autopilot: BTreeMap<LevelId, Replay>,
    pub(super) store: Store,
    pub(super) options: Options,
    pub(super) progress: Progress,
    pub(super) scores: Scores,
    pub(super) saves: QuickSaves,
    pub(super) journey: Journey,
    /// The saved journey that the player has agreed to replace with a new game.
    pub(super) given_up: Option<RunId>,
    pub(super) run: Option<Run>,
    /// The showing screen last, over those that Back returns to.
    pub(super) screens: Vec<(Screen, MenuState)>,
    /// The screens still to come after the last level.
    pub(super) epilogue: Vec<Screen>,
    /// The aids of the current run, or of the next one.
    pub(super) aids: Aids,
    pub(super) rebinding: Option<Action>,
    pub(super) new_score: Option<usize>,
    /// For this window. The option says how the next one opens.
    pub(super) wants_full_screen: bool,
    is_full_screen: bool,
}

impl Game {
    pub fn new(project: Project, store: Store) -> Self {
        let assets = Arc::new(Assets::new(&project.pack.art, &project.files, None));
        Self::with_assets(project, assets, store)
    }

    pub fn with_assets(project: Project, assets: Arc<Assets>, mut store: Store) -> Self {
        let mut game = Self {
            assets,
            story: Arc::new(Story::of(&project.pack)),
            project,
            has_quit: false,
            autopilot: BTreeMap::new(),
            options: store.read(Options::FILE).unwrap_or_default(),
            progress: store.read(Progress::FILE).unwrap_or_default(),
            scores: store.read(Scores::FILE).unwrap_or_default(),
            saves: store.read(QuickSaves::FILE).unwrap_or_default(),
            store,
            given_up: None,
            journey: Journey::default(),
            run: None,
            screens: vec![(Screen::Title, MenuState::default())],
            epilogue: Vec::new(),
            aids: Aids::NONE,
            rebinding: None,
            new_score: None,
            wants_full_screen: false,
            is_full_screen: false,
        };
        game.wants_full_screen = game.options.full_screen;
        // A level that was named, or a toy, has nothing to put on a title screen.
        let pack = &game.project.pack;
        let is_toy =
            matches!(&pack.levels[..], [only] if only.level().is_some_and(|level| !Stage::new(pack, level).has_goal()));
        if let Some(index) = game.project.focus.as_ref().and_then(|stem| pack.index_of(stem)).or(is_toy.then_some(0)) {
            game.pick_level(index);
        }
        game
    }

    pub fn screen(&self) -> Screen {
        self.screens.last().map_or(Screen::Title, |(screen, _)| *screen)
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    fn has_won(&self) -> bool {
        self.run().is_some_and(|run| run.state().outcome() == Outcome::Won)
    }

    pub(super) fn has_menu(&self, menu: Menu) -> bool {
        self.project.pack.shows().get(&shows::MENUS).has(menu)
    }

    pub(super) fn bindings(&self) -> Bindings {
        Bindings::new(&self.project.pack, &self.options.keys)
    }

    pub fn show(&mut self, ui: &mut Ui, room: Rect, frontend: &mut Frontend) {
        frontend.controls.bindings = self.bindings();
        frontend.calm = self.options.calm;
        frontend.audio.set_volumes(self.options.volumes);
        frontend.controls.listen(ui.ctx(), self.screen() == Screen::Name);
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) && self.screen() == Screen::Title {
            self.refresh_records();
        }
        if ui.input(|input| input.key_pressed(Key::F11)) {
            self.wants_full_screen = !self.wants_full_screen;
        }
        if std::mem::replace(&mut self.is_full_screen, self.wants_full_screen) != self.wants_full_screen {
            platform::set_full_screen(ui.ctx(), self.wants_full_screen);
        }
        if self.screen() == Screen::Playing && self.store.notices.is_empty() {
            self.play(ui, frontend);
        } else {
            frontend.controls.forget_presses();
            self.listen_for_text(ui, frontend);
            let works_menu =
                frontend.controls.menu_keys.iter().any(|key| !matches!(key, MenuKey::Left | MenuKey::Right));
            if self.screen() == Screen::Briefing && !works_menu && !frontend.controls.keys_pressed.is_empty() {
                self.screens.pop();
            }
        }
        self.draw(ui, room, frontend);
    }

    /// Draws the showing screen, and acts on its menu.
    pub fn draw(&mut self, ui: &mut Ui, room: Rect, frontend: &mut Frontend) {
        backdrop::margin(ui, room, &self.project.pack, frontend.calm);
        let has_margin = self.project.pack.shows().get(&shows::MARGIN) == Margin::Twinkling;
        let (area, mut lettering) = match &self.run {
            Some(run) => {
                let shown =
                    frontend.show(ui, room, &self.assets, run, &self.journey.name, self.screen() == Screen::Playing);
                let tint =
                    run.stage().rules().given(&look::TINT.field).map(|_| colour(run.stage().rules().get(&look::TINT)));
                let is_legible =
                    |tint: &Color32| Lettering::contrast(*tint) != Lettering::contrast(shown.lettering.panel);
                let accent = tint.filter(is_legible).unwrap_or(shown.lettering.accent);
                if shown.restart && self.screen() == Screen::Playing && !self.has_won() {
                    self.restart();
                }
                (shown.area, Lettering { accent, ..shown.lettering })
            }
            None => self.draw_title(ui, if has_margin { room.shrink(room.height() * 0.04) } else { room }, frontend),
        };
        let has_notice = !self.store.notices.is_empty();
        if self.screen() == Screen::Playing && !has_notice {
            return self.draw_huge_letters(ui, area, &lettering);
        }
        if self.run.is_some() {
            ui.painter().rect_filled(
                area,
                0.0,
                lettering.panel.gamma_multiply(if self.screen() == Screen::Results { 0.15 } else { 0.5 }),
            );
        }
        lettering.accent = if has_notice { lettering.ink } else { lettering.accent };
        let area = if self.screen() == Screen::Map && !has_notice { self.draw_map(ui, area, &lettering) } else { area };
        let page = self.page();
        let chosen = self.screens.last_mut().and_then(|(_, menu)| {
            let mut apart = MenuState::default();
            if has_notice { &mut apart } else { menu }.show(ui, area, &lettering, &page, frontend, &self.assets)
        });
        if let Some((choice, step)) = chosen {
            self.choose(choice, step);
        }
    }

    /// Returns the room left for a menu.
    fn draw_map(&self, ui: &Ui, area: Rect, lettering: &Lettering) -> Rect {
        let (map, menu) = area.split_top_bottom_at_y(area.bottom() - 52.0 * lettering.unit);
        if let Some((run, exploration)) = self.run().and_then(|run| Some((run, Exploration::of(run.game())?))) {
            map::draw(ui, map, lettering, run, &exploration);
        }
        menu
    }

    /// Returns the room left for a menu.
    fn draw_title(&self, ui: &Ui, area: Rect, frontend: &mut Frontend) -> (Rect, Lettering) {
        let pack = &self.project.pack;
        let assets = &*self.assets;
        let finished = self.progress.finished;
        let shown = pack.shows();
        let first = pack.readable_levels().next().map(|level| pack.rules_of(level));
        let or_first = |own: Arc<str>, rule| {
            Some(own).filter(|name| !name.is_empty()).or_else(|| Some(first?.get(rule))).unwrap_or_default()
        };
        let is_grey = first.is_some_and(|rules| rules.get(&look::STARTS_GREY)) && !finished;
        let saturation = if is_grey {
            self.progress.reached.len().saturating_sub(1) as f32 / self.story.atlas.worlds().len() as f32
        } else {
            1.0
        };
        backdrop::scenery(
            ui,
            area,
            frontend,
            assets,
            &or_first(shown.get(&shows::TITLE_BACKGROUND), &look::BACKGROUND),
            saturation,
        );
        frontend.audio.keep_playing(assets, &or_first(shown.get(&shows::TITLE_MUSIC), &look::MUSIC));
        let lettering = Lettering::new(ui.ctx(), assets, shown, area);
        let tagline = Some(shown.get(&shows::FINISHED_TAGLINE))
            .filter(|line| finished && !line.is_empty())
            .unwrap_or_else(|| shown.get(&shows::TAGLINE));
        let logo = shown.get(&shows::LOGO);
        let is_rainbow = finished && shown.get(&shows::RAINBOW);
        let below = match self.screen() {
            Screen::Title if !self.store.notices.is_empty() => area,
            Screen::Title if logo.is_empty() || is_rainbow => {
                backdrop::title(ui, area, &lettering, &pack.title, &tagline, is_rainbow)
            }
            Screen::Title => backdrop::logo(ui, area, &lettering, frontend, assets, &logo, &tagline),
            _ => area,
        };
        (below, lettering)
    }

    fn draw_huge_letters(&self, ui: &Ui, area: Rect, lettering: &Lettering) {
        let is_lost = self.run.as_ref().is_some_and(|run| matches!(run.state().outcome(), Outcome::Lost(_)));
        if is_lost && self.project.pack.shows().get(&shows::GAME_OVER) == GameOver::HugeLetters {
            let painter = ui.painter();
            let text = "GAME OVER!";
            let size = (area.width() * 0.94 / lettering.set(painter, text, 1.0, f32::INFINITY).size().x)
                .floor()
                .clamp(1.0, 8.0);
            let rect = lettering.put_outlined(
                painter,
                lettering.set(painter, text, size, f32::INFINITY),
                area.center(),
                Align2::CENTER_CENTER,
                Color32::from_rgb(230, 20, 30),
            );
            ui.interact(rect, ui.scope_id().with(text), egui::Sense::hover())
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
        }
    }

    fn play(&mut self, ui: &Ui, frontend: &mut Frontend) {
        let has_quick_save = self.has_menu(Menu::QuickSave);
        // The win is already recorded, so there is nothing left to restart or pause.
        let has_won = self.has_won();
        for action in frontend.controls.actions.clone().into_iter().filter(|_| !has_won) {
            match action {
                Action::Restart => self.restart(),
                Action::Save if has_quick_save => self.quick_save(),
                Action::Load if has_quick_save => self.quick_load(&self.journey.name.clone()),
                _ => {}
            }
        }
        // A window that has just opened is told that it has no focus, before it is given it.
        let lost_focus =
            ui.input(|input| input.time > OPENING_SECONDS && input.events.contains(&Event::WindowFocused(false)));
        if (std::mem::take(&mut frontend.controls.menu_keys).contains(&MenuKey::Pause) || lost_focus) && !has_won {
            return self.open(Screen::Paused);
        }
        let Some(run) = &mut self.run else { return };
        let autopilot = self.autopilot.get(&run.game().entrance().id);
        let was_playing = run.game().is_playing();
        let points = |run: &Run| run.game().endless_score().map(|score| score.points);
        let points_before = points(run);
        run.advance(ui.input(|input| input.stable_dt), |stage, state| match autopilot {
            Some(replay) => replay.iter().nth(state.tick() as usize),
            None => Some(frontend.controls.inputs(stage, state, self.aids.bots)),
        });
        self.journey.set_standing(run.game().standing());
        frontend.sound(&self.assets, run);
        let is_at_checkpoint = run.take_checkpoint();
        let over_for = run.over_for();
        // Wait for the last fragment's line to be read and for the colours to return.
        let is_settled = over_for > END_DELAY_SECONDS && (over_for > 4.0 || run.line().is_none());
        let outcome = run.state().outcome();
        if points(run) > points_before {
            self.record_endurance();
        }
        if is_at_checkpoint && outcome == Outcome::Playing {
            self.record_world();
        }
        match (outcome, self.project.pack.shows().get(&shows::GAME_OVER)) {
            (Outcome::Won, _) if was_playing => self.record_win(),
            (Outcome::Won, _) if is_settled => self.finish_level(),
            (Outcome::Lost(_), _) if was_playing => frontend.audio.play(&self.assets, Cue::GAME_OVER),
            (Outcome::Lost(_), GameOver::Menu) if over_for > END_DELAY_SECONDS => self.open(Screen::GameOver),
            (Outcome::Lost(_), GameOver::Restart) if over_for > END_DELAY_SECONDS => self.restart(),
            _ => {}
        }
    }

    fn listen_for_text(&mut self, ui: &Ui, frontend: &mut Frontend) {
        if let Some(action) = self.rebinding {
            let keys = std::mem::take(&mut frontend.controls.menu_keys);
            if keys.contains(&MenuKey::Pause) || keys.contains(&MenuKey::Back) {
                self.rebinding = None;
            } else if let Some(key) = frontend.controls.keys_pressed.first() {
                self.rebind(action, *key);
            }
        } else if self.screen() == Screen::Name {
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    Event::Text(text) | Event::Paste(text) | Event::Ime(egui::ImeEvent::Commit(text)) => {
                        for letter in text.chars() {
                            self.type_letter(Some(letter));
                        }
                    }
                    Event::Key { key: Key::Backspace, pressed: true, .. } => self.type_letter(None),
                    _ => {}
                }
            }
        }
    }

    /// `None` deletes the last letter.
    pub(super) fn type_letter(&mut self, letter: Option<char>) {
        let name = &mut self.journey.name;
        match letter {
            Some(letter)
                if !letter.is_control()
                    && name.chars().count() < LONGEST_NAME
                    && !(name.is_empty() && letter == ' ') =>
            {
                name.push(letter)
            }
            Some(_) => {}
            None => name.truncate(name.char_indices().last().map_or(0, |(last, _)| last)),
        }
    }
}
