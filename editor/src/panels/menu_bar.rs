//! The menus, from the command table.

use super::widgets;
use crate::app::{Editor, Next};
use crate::commands::{Command, Menu};
use egui::{Align, Layout, Ui};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    egui::Panel::top("menus").show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            for menu in Menu::ALL {
                ui.menu_button(format!("{menu:?}"), |ui| {
                    egui::ScrollArea::vertical()
                        .max_height(ui.ctx().content_rect().height() - 50.0)
                        .show(ui, |ui| items(ui, editor, menu))
                });
            }
            if !editor.is_welcoming {
                let place = editor
                    .document()
                    .project()
                    .place()
                    .map_or("Not saved yet".into(), |place| place.path().display().to_string());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::Label::new(foothold_runtime::window::in_visual_order(&editor.heading())).truncate())
                        .on_hover_text(place)
                });
            }
        });
    });
}

fn items(ui: &mut Ui, editor: &mut Editor, menu: Menu) {
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 20.0);
    ui.set_min_width(230.0);
    for (index, command) in
        Command::ALL.iter().copied().filter(|command| command.description().menu == menu).enumerate()
    {
        if index > 0 && command.description().begins_group {
            ui.separator();
        }
        widgets::menu_item(ui, editor, command);
        if command == Command::Open && !editor.preferences.recent.is_empty() {
            ui.menu_button(
                (crate::theme::icon(ui.ctx(), "").fit_to_exact_size(egui::Vec2::splat(14.0)), "Open recent"),
                |ui| recent(ui, editor),
            );
        }
    }
}

pub fn recent(ui: &mut Ui, editor: &mut Editor) {
    for path in editor.preferences.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = egui::RichText::new(foothold_shared::disk::folder_of(&path).display().to_string()).weak();
        if ui
            .add(egui::Button::new((name, folder)).frame_when_inactive(false).truncate())
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            editor.go(Next::Open(vec![path]));
        }
    }
}
