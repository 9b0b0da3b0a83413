//! The pack's presentation settings, beside the real player showing them.

use super::fields;
use crate::document::Document;
use crate::platform::Store;
use crate::renderer::Renderer;
use egui::{Context, Ui};
use foothold_runtime::player::{Game, Screen};
use foothold_runtime::view::Assets;
use foothold_runtime::window::Frontend;
use foothold_shared::rules::{look, presentation};
use foothold_shared::{Project, Props, Settings};
use std::sync::Arc;

const SCREENS: [(Screen, &str); 10] = [
    (Screen::Title, "Title"),
    (Screen::Opening, "Opening"),
    (Screen::Levels, "Levels"),
    (Screen::Controls, "Controls"),
    (Screen::Playing, "HUD"),
    (Screen::Paused, "Pause"),
    (Screen::Results, "Results"),
    (Screen::GameOver, "Game over"),
    (Screen::Ending, "Ending"),
    (Screen::Credits, "Credits"),
];

#[derive(Default)]
pub struct PresentationWindow {
    pub is_open: bool,
    screen: Screen,
    preview: Option<Preview>,
    frontend: Option<Frontend>,
}

/// The game at one revision of the pack, showing one screen. It stores nothing and makes no sound.
struct Preview {
    revision: u64,
    screen: Screen,
    game: Game,
}

impl PresentationWindow {
    pub fn show(&mut self, context: &Context, document: &mut Document, renderer: &mut Renderer) {
        let mut is_open = self.is_open;
        let window = egui::Window::new("Presentation")
            .open(&mut is_open)
            .collapsible(false)
            .default_size(egui::vec2(1320.0, 640.0).min(context.content_rect().size() * 0.96));
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
            egui::Panel::left("presentation settings").exact_size(296.0).resizable(false).show(ui, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| settings(ui, document, renderer))
            });
            egui::CentralPanel::default().show(ui, |ui| self.preview(ui, document, renderer.assets));
        });
        self.is_open = is_open;
    }

    fn preview(&mut self, ui: &mut Ui, document: &Document, assets: &Arc<Assets>) {
        ui.horizontal_wrapped(|ui| {
            for (screen, label) in SCREENS {
                ui.selectable_value(&mut self.screen, screen, label)
                    .on_hover_text("Shows this screen as players will see it");
            }
        });
        self.preview.take_if(|preview| (preview.revision, preview.screen) != (document.revision(), self.screen));
        let preview = self.preview.get_or_insert_with(|| {
            let mut game = Game::with_assets(Project::new(document.pack().clone()), assets.clone(), Store::default());
            game.preview(self.screen);
            Preview { revision: document.revision(), screen: self.screen, game }
        });
        let (room, _) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
        preview.game.draw(ui, room, self.frontend.get_or_insert_with(Frontend::silent));
        ui.ctx().request_repaint_after_secs(1.0 / 30.0);
    }
}

fn settings(ui: &mut Ui, document: &mut Document, renderer: &mut Renderer) {
    let pack = document.pack().without_levels();
    if let Some(values) = fields::groups(ui, renderer, &pack, presentation::SCREENS, &[], pack.shows()) {
        document.edit(|project| project.pack.presentation = values);
    }
    egui::CollapsingHeader::new(presentation::KEYS.label).show_unindented(ui, |ui| {
        for field in pack.genre.declaration().actions.iter().map(|action| &action.keys().field) {
            let is_set = pack.presentation.value(field).is_some();
            if let Some(change) = fields::row(ui, renderer, &pack, field, pack.shows().value(field), is_set, false) {
                document.edit(|project| change.apply(&mut project.pack.presentation, Props::NONE, field));
            }
        }
    });
    let view = [&look::VIEW];
    let view = if pack.genre.has_rule(&look::WHOLE_LEVEL.field) { &view[..] } else { &[] };
    if let Some(rules) = fields::groups(ui, renderer, &pack, view, &[], Settings::of(&pack.rules)) {
        document.edit(|project| project.pack.rules = rules);
    }
}
