//! The standalone player. A pack's presentation settings decide all that it shows; no code here knows any one pack.

mod backdrop;
mod briefing;
mod choices;
mod flow;
mod game;
mod journey;
mod keeping;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod map;
mod menu;
mod pages;
mod progress;
mod quick_save;
mod records;

pub use game::{Game, Screen};
#[cfg(not(target_family = "wasm"))]
pub use launch::open_window;

use crate::bundled;
use crate::platform::Store;
use crate::view::Assets;
use crate::window::{Frontend, Lettering};
use foothold_shared::rules::presentation as shows;
use foothold_shared::{Project, Props, Settings};
use menu::{Item, MenuState, Page};
use std::cell::LazyCell;
use std::path::PathBuf;

/// The window: one game, or the bundled ones to choose from.
pub struct Player {
    pub frontend: Frontend,
    pub game: Option<Game>,
    /// Empty when a game was named on the command line.
    library: Vec<Project>,
    assets: LazyCell<Assets>,
    menu: MenuState,
    /// Where saves, progress, scores and settings go.
    data_folder: Option<PathBuf>,
}

impl Player {
    pub fn new(project: Option<Project>, data_folder: Option<PathBuf>, frontend: Frontend) -> Self {
        let library =
            if project.is_none() { bundled::pack_names().flat_map(bundled::pack).collect() } else { Vec::new() };
        let assets = LazyCell::new((|| Assets::new(&Default::default(), &Default::default(), None)) as fn() -> _);
        let mut player = Self { frontend, game: None, library, assets, menu: MenuState::default(), data_folder };
        if let Some(project) = project {
            player.open(project);
        }
        player
    }

    fn open(&mut self, project: Project) {
        let store = Store::of_game(self.data_folder.as_deref(), &project);
        self.game = Some(Game::new(project, store));
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        ui.ctx().request_repaint();
        let Some(game) = &mut self.game else { return self.offer_library(ui) };
        game.show(ui, ui.max_rect(), &mut self.frontend);
        if game.has_quit {
            self.game = None;
            self.frontend.audio.stop_music();
            if self.library.is_empty() {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn offer_library(&mut self, ui: &mut egui::Ui) {
        self.frontend.controls.listen(ui.ctx(), false);
        let area = ui.max_rect();
        let lettering = Lettering::new(ui.ctx(), &self.assets, Settings::of(Props::NONE), area);
        backdrop::scenery(ui, area, &mut self.frontend, &self.assets, "meadow", 1.0);
        let below = backdrop::title(ui, area, &lettering, "Foothold", "Choose a game", false);
        let games = self.library.iter().enumerate().map(|(index, project)| Item::new(&project.pack.title, Some(index)));
        let chosen =
            self.library.get(self.menu.selected).map(|project| project.pack.shows().get(&shows::TAGLINE).to_string());
        let page =
            Page { note: chosen.unwrap_or_default(), ..Page::of(games.chain([Item::new("Quit", None)]).collect()) };
        match self.menu.show(ui, below, &lettering, &page, &mut self.frontend, &self.assets).map(|(choice, _)| choice) {
            Some(Some(index)) => self.open(self.library[index].clone()),
            Some(None) => ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close),
            None => {}
        }
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
