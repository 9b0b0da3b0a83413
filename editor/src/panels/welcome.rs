//! The first screen: a new pack, the bundled ones, and recent files.

use super::commands::Commands;
use super::{menu_bar, thumbnails};
use crate::commands::Command;
use crate::document::Document;
use crate::request::{Next, Request};
use crate::theme;
use egui::{Button, RichText, TextureHandle, Ui, vec2};
use foothold_runtime::bundled;
use foothold_runtime::view::Assets;
use foothold_shared::{Genre, Project};
use std::path::PathBuf;

const CARD: egui::Vec2 = vec2(160.0, 90.0);

#[derive(Default)]
pub struct Welcome {
    /// Drawn when it is first shown.
    covers: Vec<Cover>,
}

struct Cover {
    title: String,
    help: String,
    picture: TextureHandle,
    opens: Next,
}

fn covers(context: &egui::Context) -> Vec<Cover> {
    let cover = |project: &Project, title: String, help: String, opens| {
        let pack = &project.pack;
        let assets = Assets::new(&project.pack.art, &project.files, None);
        Some(Cover {
            title,
            help,
            picture: thumbnails::first_screen(context, pack, pack.readable_levels().next()?, &assets, 480.0),
            opens,
        })
    };
    let new = Genre::ALL.iter().filter_map(|genre| {
        let declared = genre.declaration();
        cover(
            &Project::new(genre.new_pack()),
            format!("New {}", declared.name),
            format!("{} Starts with a level that can be played at once.", declared.help),
            Next::New(*genre),
        )
    });
    let packs = bundled::pack_names().filter_map(|name| {
        let project = bundled::pack(name).ok()?;
        cover(
            &project,
            project.pack.title.clone(),
            format!("{} levels. Opens as a copy, for you to change.", project.pack.levels.len()),
            Next::Bundled(name),
        )
    });
    new.chain(packs).collect()
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, recent: &[PathBuf], commands: &mut Commands) {
        if self.covers.is_empty() {
            self.covers = covers(ui.ctx());
        }
        egui::CentralPanel::default().show(ui, |ui| {
            let width = ((CARD.x + 22.0) * 5.0).min(ui.available_width());
            let column =
                egui::Align2::CENTER_TOP.anchor_size(ui.max_rect().center_top(), vec2(width, ui.available_height()));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                egui::ScrollArea::vertical()
                    .show(ui, |ui| self.contents(ui, column.height(), document, recent, commands))
            });
        });
    }

    fn contents(&self, ui: &mut Ui, height: f32, document: &Document, recent: &[PathBuf], commands: &mut Commands) {
        ui.add_space(((height - 480.0) * 0.4).max(16.0));
        ui.horizontal(|ui| {
            ui.add(theme::icon(ui.ctx(), "app").fit_to_exact_size(vec2(64.0, 64.0)));
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.label(RichText::new("Foothold").size(32.0).strong());
                ui.label(RichText::new("Draw a level, play it at once, and know that it can be beaten.").size(15.0));
            });
        });
        for (heading, is_new) in [("Start a game", true), ("Or take one apart", false)] {
            ui.add_space(14.0);
            ui.heading(heading);
            ui.horizontal_wrapped(|ui| {
                for cover in self.covers.iter().filter(|cover| matches!(cover.opens, Next::New(_)) == is_new) {
                    let (rect, response) = ui.allocate_exact_size(CARD + vec2(12.0, 38.0), egui::Sense::click());
                    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &cover.title));
                    let fill = if response.hovered() {
                        ui.visuals().selection.bg_fill
                    } else {
                        ui.visuals().widgets.inactive.weak_bg_fill
                    };
                    ui.painter().rect_filled(rect, 8.0, fill);
                    egui::Image::new((cover.picture.id(), CARD))
                        .corner_radius(4.0)
                        .paint_at(ui, egui::Rect::from_min_size(rect.min + vec2(6.0, 6.0), CARD));
                    ui.painter().text(
                        rect.center_bottom() - vec2(0.0, 16.0),
                        egui::Align2::CENTER_CENTER,
                        &cover.title,
                        egui::FontId::proportional(15.0),
                        ui.visuals().strong_text_color(),
                    );
                    if response.on_hover_text(&cover.help).clicked() {
                        commands.requests.push(Request::Go(cover.opens.clone()));
                    }
                }
                if is_new {
                    ui.add_space(14.0);
                    ui.allocate_ui_with_layout(
                        vec2(ui.available_size_before_wrap().x.max(260.0), CARD.y + 38.0),
                        egui::Layout::top_down(egui::Align::Min),
                        |ui| own_work(ui, document, recent, commands),
                    );
                }
            });
        }
    }
}

fn own_work(ui: &mut Ui, document: &Document, recent: &[PathBuf], commands: &mut Commands) {
    ui.horizontal(|ui| {
        commands.attach(
            ui.add(Button::new((theme::icon(ui.ctx(), "folder"), "Open…")).image_tint_follows_text_color(true)),
            Command::Open,
        );
        if document.is_unsaved() || document.project().place().is_some() {
            commands.button(ui, Command::Welcome, &format!("Back to {}", document.pack().title));
        }
        ui.weak("or drop a file on this window");
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical()
        .id_salt("recent")
        .max_height(CARD.y + 8.0)
        .show(ui, |ui| menu_bar::recent(ui, recent, commands.requests));
}
