//! Everything round the canvas, and the windows over it. A panel shows the document, and edits it only when told to.

pub mod art;
mod art_entries;
mod export;
mod fields;
mod finder;
mod import;
pub mod inspector;
mod layers;
mod level_settings;
mod levels;
pub mod menu_bar;
mod palette;
pub mod playbar;
mod presentation;
mod questions;
pub mod renaming;
mod shortcuts;
mod swatch;
mod tables;
mod toolbar;
mod variants;
pub mod welcome;
mod widgets;

use crate::app::Editor;
use egui::{Panel, Rect, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawer {
    #[default]
    Levels,
    Problems,
    Entities,
}

/// What the panels remember while a pack is open.
#[derive(Default)]
pub struct Panels {
    pub renaming: Option<renaming::Renaming>,
    pub drawer: Drawer,
    pub inspector: inspector::Inspector,
    pub art: art::ArtWindow,
    pub presentation: presentation::PresentationWindow,
    pub shortcuts: shortcuts::ShortcutsWindow,
    pub finder: Option<finder::Finder>,
    /// Where the levels' cards were last drawn.
    pub levels_area: Option<Rect>,
    /// A menu was open in the last frame, so a click on the canvas only closes that.
    pub had_popup: bool,
    palette: palette::Palette,
    thumbnails: levels::Thumbnails,
    covers: Vec<welcome::Cover>,
    problems: tables::Table,
    entities: tables::Table,
}

impl Panels {
    pub fn is_modal(&self) -> bool {
        self.finder.is_some()
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (preferences, room) = (editor.preferences.clone(), ui.available_size());
    Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, editor));
    Panel::bottom("status").show(ui, |ui| status(ui, editor));
    let drawer = Panel::bottom("drawer")
        .resizable(true)
        .default_size(preferences.drawer_height.into())
        .size_range(112.0..=room.y * 0.6);
    editor.preferences.drawer_height = drawer.show(ui, |ui| drawer_contents(ui, editor)).response.rect.height() as u16;
    let palette = Panel::left("palette")
        .resizable(true)
        .default_size(preferences.palette_width.into())
        .size_range(150.0..=room.x * 0.35);
    editor.preferences.palette_width = palette.show(ui, |ui| palette::show(ui, editor)).response.rect.width() as u16;
    let inspector = Panel::right("inspector")
        .resizable(true)
        .default_size(preferences.inspector_width.into())
        .size_range(250.0..=(room.x * 0.4).max(250.0));
    editor.preferences.inspector_width =
        inspector.show(ui, |ui| inspector::show(ui, editor)).response.rect.width() as u16;
}

pub fn show_windows(ui: &mut Ui, editor: &mut Editor) {
    let context = ui.ctx().clone();
    if editor.playtest.is_none() && !editor.is_welcoming {
        art::show(&context, editor);
        presentation::show(&context, editor);
        export::show(&context, editor);
    }
    shortcuts::show(&context, editor);
    finder::show(&context, editor);
    import::show(&context, editor);
    questions::show(&context, editor);
    editor.panels.had_popup = context.any_popup_open();
}

fn drawer_contents(ui: &mut Ui, editor: &mut Editor) {
    ui.take_available_space();
    ui.add_space(2.0);
    let problems = tables::problem_count(editor);
    ui.horizontal(|ui| {
        let tabs = [
            (
                Drawer::Levels,
                "Levels".into(),
                "The pack's levels in order. Drag to reorder; drop files here to add their levels.",
            ),
            (
                Drawer::Problems,
                format!("Problems ({problems})"),
                "What is wrong, in every level. A click jumps to the place.",
            ),
            (Drawer::Entities, "Entities".into(), "Every entity in this level. A click selects it."),
        ];
        for (tab, label, help) in tabs {
            ui.selectable_value(&mut editor.panels.drawer, tab, label).on_hover_text(help);
        }
        ui.separator();
        match editor.panels.drawer {
            Drawer::Levels => levels::buttons(ui, editor),
            Drawer::Problems => editor.panels.problems.search_box(ui),
            Drawer::Entities => editor.panels.entities.search_box(ui),
        }
    });
    editor.panels.levels_area = (editor.panels.drawer == Drawer::Levels).then(|| ui.max_rect());
    match editor.panels.drawer {
        Drawer::Levels => levels::show(ui, editor),
        Drawer::Problems => tables::problems(ui, editor),
        Drawer::Entities => tables::entities(ui, editor),
    }
}

fn status(ui: &mut Ui, editor: &Editor) {
    ui.horizontal(|ui| {
        let cell =
            editor.canvas.hover.map_or("–".into(), |hover| format!("{}, {}", hover.cell().column, hover.cell().row));
        ui.add_sized([64.0, 18.0], egui::Label::new(cell)).on_hover_text("The column and row under the pointer");
        let zoom = editor
            .canvas
            .projection()
            .map_or(100.0, |projection| projection.scale * projection.pixels_per_point * 100.0);
        ui.add_sized([44.0, 18.0], egui::Label::new(format!("{:.*}%", usize::from(zoom < 10.0), zoom)))
            .on_hover_text("Zoom. Ctrl and the wheel change it.");
        ui.separator();
        let text = editor.notice().map_or_else(
            || egui::RichText::new(editor.bench.hint()).weak(),
            |notice| egui::RichText::new(notice).strong(),
        );
        ui.add(egui::Label::new(text).truncate());
    });
}
