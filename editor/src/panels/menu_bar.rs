//! The menus, from the command table.

use super::commands::Commands;
use crate::commands::{Command, Menu};
use crate::document::Document;
use crate::request::{Next, Request, Requests};
use crate::theme;
use egui::{Align, Layout, Ui};
use foothold_runtime::window::in_visual_order;
use foothold_shared::paths::folder_of;
use std::path::PathBuf;
use strum::VariantArray;

/// `document` is named at the right.
pub fn show(ui: &mut Ui, document: Option<&Document>, recent_paths: &[PathBuf], commands: &mut Commands) {
    egui::Panel::top("menus").show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            for menu in Menu::VARIANTS {
                ui.menu_button(menu.to_string(), |ui| {
                    let height = ui.ctx().content_rect().height() - 50.0;
                    egui::ScrollArea::vertical()
                        .min_scrolled_height(height)
                        .max_height(height)
                        .show(ui, |ui| items(ui, *menu, recent_paths, commands))
                });
            }
            if let Some(document) = document {
                let place = document.project().place();
                let place = place.map_or("Not saved yet".into(), |place| place.path().display().to_string());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::Label::new(in_visual_order(&document.heading())).truncate()).on_hover_text(place)
                });
            }
        });
    });
}

fn items(ui: &mut Ui, menu: Menu, recent_paths: &[PathBuf], commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.set_min_width(230.0);
    for (index, command) in Command::all().filter(|command| command.description().menu == menu).enumerate() {
        if index > 0 && command.description().begins_group {
            ui.separator();
        }
        commands.menu_item(ui, command);
        if command == Command::Open && !recent_paths.is_empty() {
            let blank = theme::icon(ui.ctx(), "").fit_to_exact_size(egui::Vec2::splat(14.0));
            ui.menu_button((blank, "Open recent"), |ui| recent(ui, recent_paths, commands.requests));
        }
    }
}

pub fn recent(ui: &mut Ui, paths: &[PathBuf], requests: &mut Requests) {
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = egui::RichText::new(folder_of(path).display().to_string()).weak();
        let button = egui::Button::new((name, folder)).frame_when_inactive(false).truncate();
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            requests.push(Request::Go(Next::Open(vec![path.clone()])));
        }
    }
}
