//! The standalone player. A pack's presentation settings decide all that it shows; no code here knows any one pack.

mod backdrop;
mod briefing;
mod flow;
mod game;
mod menu;
mod pages;
mod records;
mod store;

pub use game::{Game, Screen};
pub use store::Store;

use crate::view::Gallery;
use crate::window::{Lettering, Theatre};
use crate::{bundled, opening};
use foothold_shared::rules::{look, presentation as shows};
use foothold_shared::{Project, Props, Settings, Size};
use menu::{Item, MenuState, Page};
use std::path::{Path, PathBuf};

/// The window: one game, or the bundled ones to choose from.
pub struct Player {
    pub theatre: Theatre,
    pub game: Option<Game>,
    /// Empty when a game was named on the command line.
    library: Vec<Project>,
    gallery: Gallery,
    menu: MenuState,
    /// Where saves, progress, scores and settings go.
    data_folder: Option<PathBuf>,
}

impl Player {
    pub fn new(project: Option<Project>, data_folder: Option<PathBuf>, theatre: Theatre) -> Self {
        let library =
            if project.is_none() { bundled::pack_names().flat_map(bundled::pack).collect() } else { Vec::new() };
        let gallery = Gallery::new(&Default::default(), &Default::default(), None);
        let mut player = Self { theatre, game: None, library, gallery, menu: MenuState::default(), data_folder };
        project.into_iter().for_each(|project| player.open(project));
        player
    }

    fn open(&mut self, project: Project) {
        let store = Store::of_pack(self.data_folder.as_deref(), project.pack.id);
        self.game = Some(Game::new(project, store));
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        ui.ctx().request_repaint();
        let Some(game) = &mut self.game else { return self.offer_library(ui) };
        game.show(ui, ui.max_rect(), &mut self.theatre);
        if game.has_quit {
            self.game = None;
            self.theatre.audio.stop_music();
            if self.library.is_empty() {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn offer_library(&mut self, ui: &mut egui::Ui) {
        self.theatre.controls.listen(ui.ctx(), false);
        let area = ui.max_rect();
        let lettering = Lettering::new(ui.ctx(), &self.gallery, Settings::of(Props::NONE), area);
        backdrop::scenery(ui, area, &mut self.theatre, &self.gallery, "meadow", 1.0);
        let below = backdrop::title(ui, area, &lettering, "Foothold", "Choose a game", false);
        let games = self.library.iter().enumerate().map(|(index, project)| Item::new(&project.pack.title, Some(index)));
        let chosen =
            self.library.get(self.menu.selected).map(|project| project.pack.shows().get(&shows::TAGLINE).to_string());
        let page =
            Page { note: chosen.unwrap_or_default(), ..Page::of(games.chain([Item::new("Quit", None)]).collect()) };
        match self.menu.show(ui, below, &lettering, &page, &mut self.theatre, &self.gallery).map(|(choice, _)| choice) {
            Some(Some(index)) => self.open(self.library[index].clone()),
            Some(None) => ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close),
            None => {}
        }
    }

    /// A one-screen level's own size, or else the view at the largest whole scale that suits a small screen.
    fn window_size(&self) -> [f32; 2] {
        let first = self
            .game
            .as_ref()
            .and_then(|game| game.project.pack.readable_levels().next().map(|level| (&game.project.pack, level)));
        let (view, is_whole) = first.map_or((Size::new(480, 270), false), |(pack, level)| {
            (pack.view_of(level), pack.rules_of(level).get(&look::WHOLE_LEVEL))
        });
        let scale = if is_whole { 1 } else { (1280 / view.width).min(720 / view.height).max(1) };
        let twinkles = self
            .game
            .as_ref()
            .is_some_and(|game| game.project.pack.shows().get(&shows::MARGIN) == shows::Margin::Twinkling);
        [view.width, view.height].map(|side| (side * scale + if twinkles { 80 } else { 0 }) as f32)
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Foothold").map(|folders| folders.data_dir().to_owned())
}

pub fn open_window(path: Option<&Path>) -> Result<(), String> {
    let opened = path.map(opening::open).transpose().map_err(|error| error.to_string())?;
    if let Some(pack) = opened.as_ref().map(|opened| &opened.project.pack) {
        let errors: Vec<_> =
            pack.levels.iter().filter_map(|slot| Some(slot.content.as_ref().err()?.error.to_string())).collect();
        if pack.readable_levels().next().is_none() {
            return Err(errors.first().cloned().unwrap_or_else(|| format!("{} has no levels", pack.title)));
        }
        errors.iter().for_each(|error| eprintln!("foothold-player: a level is left out: {error}"));
    }
    let player = Player::new(opened.map(|opened| opened.project), data_folder(), Theatre::default());
    let title = player.game.as_ref().map_or("Foothold", |game| &game.project.pack.title).replace('\0', "");
    let viewport = egui::ViewportBuilder::default()
        .with_title(title)
        .with_inner_size(player.window_size())
        .with_app_id("foothold-player");
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    eframe::run_native("foothold-player", options, Box::new(|_| Ok(Box::new(player))))
        .map_err(|error| format!("cannot open a window: {error}"))
}
