//! The pack's presentation settings, beside the real player showing them.

use super::fields;
use crate::app::Editor;
use egui::{Context, Ui};
use foothold_runtime::player::{Game, Screen, Store};
use foothold_runtime::window::{Audio, Frontend};
use foothold_shared::rules::{look, presentation};
use foothold_shared::{Project, Props, Settings};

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
    screen: usize,
    /// The game, as of a revision and at a screen. It stores nothing and makes no sound.
    preview: Option<(u64, usize, Game)>,
    frontend: Option<Frontend>,
}

pub fn show(context: &Context, editor: &mut Editor) {
    let mut is_open = editor.panels.presentation.is_open;
    let window = egui::Window::new("Presentation")
        .open(&mut is_open)
        .collapsible(false)
        .default_size(egui::vec2(1320.0, 640.0).min(context.content_rect().size() * 0.96));
    window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
        egui::Panel::left("presentation settings")
            .exact_size(296.0)
            .resizable(false)
            .show(ui, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| settings(ui, editor)));
        egui::CentralPanel::default().show(ui, |ui| preview(ui, editor));
    });
    editor.panels.presentation.is_open = is_open;
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    let pack = editor.document().pack().without_levels();
    if let Some(values) = fields::groups(ui, editor, presentation::SCREENS, &[], pack.shows()) {
        editor.bench.document.edit(|project| project.pack.presentation = values);
    }
    egui::CollapsingHeader::new(presentation::KEYS.label).show_unindented(ui, |ui| {
        for field in pack.genre.declaration().actions.iter().map(|action| &action.keys().field) {
            let is_set = pack.presentation.value(field).is_some();
            if let Some(change) = fields::row(ui, editor, field, pack.shows().value(field), is_set, false) {
                editor.bench.document.edit(|project| change.apply(&mut project.pack.presentation, Props::NONE, field));
            }
        }
    });
    let view: &[_] = if pack.genre.has_rule(&look::WHOLE_LEVEL.field) { &[&look::VIEW] } else { &[] };
    if let Some(rules) = fields::groups(ui, editor, view, &[], Settings::of(&pack.rules)) {
        editor.bench.document.edit(|project| project.pack.rules = rules);
    }
}

fn preview(ui: &mut Ui, editor: &mut Editor) {
    let (state, document) = (&mut editor.panels.presentation, &editor.bench.document);
    ui.horizontal_wrapped(|ui| {
        for (index, (_, label)) in SCREENS.iter().enumerate() {
            ui.selectable_value(&mut state.screen, index, *label)
                .on_hover_text("Shows this screen as players will see it");
        }
    });
    if state
        .preview
        .as_ref()
        .is_none_or(|(revision, screen, _)| (*revision, *screen) != (document.revision(), state.screen))
    {
        let mut game =
            Game::with_assets(Project::new(document.pack().clone()), editor.assets.clone(), Store::default());
        game.preview(SCREENS[state.screen].0);
        state.preview = Some((document.revision(), state.screen, game));
    }
    let (room, _) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
    let frontend = state.frontend.get_or_insert_with(|| Frontend { audio: Audio::silent(), ..Frontend::default() });
    state.preview.iter_mut().for_each(|(.., game)| game.draw(ui, room, frontend));
    ui.ctx().request_repaint_after_secs(1.0 / 30.0);
}
