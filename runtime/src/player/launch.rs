//! The player as a program, in a window of its own.

use super::Player;
use crate::window::Frontend;
use crate::{attachment, opening, platform};
use foothold_shared::Size;
use foothold_shared::rules::{look, presentation as shows};
use std::path::Path;

impl Player {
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

/// Plays `path`, or else the game that is attached to this program, or else offers the bundled ones.
pub fn open_window(path: Option<&Path>) -> Result<(), String> {
    let named = path.map(|path| opening::open(path).map(|opened| opened.project));
    let project = named.or_else(|| attachment::read(&std::env::current_exe().ok()?));
    let project = project.transpose().map_err(|error| error.to_string())?;
    if let Some(pack) = project.as_ref().map(|project| &project.pack) {
        let errors: Vec<_> =
            pack.levels.iter().filter_map(|slot| Some(slot.content.as_ref().err()?.error.to_string())).collect();
        if pack.readable_levels().next().is_none() {
            return Err(errors.first().cloned().unwrap_or_else(|| format!("{} has no levels", pack.title)));
        }
        for error in errors {
            eprintln!("foothold-player: a level is left out: {error}");
        }
    }
    let player = Player::new(project, platform::data_folder(), Frontend::default());
    let title = player.game.as_ref().map_or("Foothold", |game| &game.project.pack.title).replace('\0', "");
    let viewport = egui::ViewportBuilder::default()
        .with_title(title)
        .with_inner_size(player.window_size())
        .with_app_id("foothold-player");
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    eframe::run_native("foothold-player", options, Box::new(|_| Ok(Box::new(player))))
        .map_err(|error| format!("cannot open a window: {error}"))
}
