//! The Import window: the level as it would come in, and the role of each of its parts.

use super::widgets;
use crate::import::{Loaded, Role, Roles};
use crate::theme;
use egui::{Color32, Context, Id, Key, Modal, RichText, Sense, TextureHandle, TextureOptions, Ui, vec2};
use foothold_runtime::view::{Painter, Rgba};
use foothold_shared::Cell;
use std::collections::BTreeSet;
use std::path::PathBuf;

const ROLES_WIDTH: f32 = 340.0;
const ROW: f32 = 24.0;

#[derive(Default)]
pub struct ImportWindow {
    pub roles: Roles,
    /// The number of the level that the preview shows, among those that come in.
    pub shown: usize,
    /// The preview's texture, made when it is first shown.
    pub texture: Option<TextureHandle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Import,
    LoadRoles,
    SaveRoles,
    Cancel,
    /// A role or the level that is shown has changed.
    Redo,
}

impl ImportWindow {
    /// While `is_working`, `loaded` is out of date. With `had_popup`, Esc only closes that.
    pub fn show(
        &mut self,
        context: &Context,
        paths: &[PathBuf],
        loaded: Option<&Loaded>,
        is_working: bool,
        had_popup: bool,
    ) -> Option<Choice> {
        let names: Vec<_> =
            paths.iter().take(3).map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
        let before = (self.roles.clone(), self.shown);
        let modal = Modal::new(Id::unique("import")).show(context, |ui| {
            ui.heading(format!("{} {}", if loaded.is_some() { "Import" } else { "Reading" }, names.join(", ")));
            if let Some(loaded) = loaded {
                let size = (context.content_rect().size() - vec2(80.0, 150.0)).min(vec2(1_400.0, 760.0));
                ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Min), |ui| {
                    ui.set_min_size(size);
                    let column = egui::Layout::top_down(egui::Align::Min);
                    ui.allocate_ui_with_layout(vec2(ROLES_WIDTH, size.y), column, |ui| roles(ui, self, loaded));
                    ui.separator();
                    ui.vertical(|ui| preview(ui, self, loaded));
                });
                ui.separator();
            }
            ui.horizontal(|ui| buttons(ui, loaded.is_some(), is_working)).inner
        });
        if context.input(|input| input.key_pressed(Key::Escape)) && !had_popup {
            Some(Choice::Cancel)
        } else if (&before.0, before.1) != (&self.roles, self.shown) {
            Some(Choice::Redo)
        } else {
            modal.inner
        }
    }
}

fn buttons(ui: &mut Ui, is_ready: bool, is_working: bool) -> Option<Choice> {
    let mut buttons = Vec::new();
    if is_ready {
        let help = "Writes these roles to a file, for next time or for `foothold import --roles`";
        buttons.extend([
            (ui.add_enabled(!is_working, widgets::primary_button(ui, "plus", "Import")), Choice::Import),
            (ui.button("Load roles…").on_hover_text("Takes the roles from a file"), Choice::LoadRoles),
            (ui.button("Save roles…").on_hover_text(help), Choice::SaveRoles),
        ]);
    }
    buttons.push((ui.button("Cancel"), Choice::Cancel));
    if is_working {
        ui.spinner();
    }
    buttons.into_iter().find(|(button, _)| button.clicked()).map(|(_, choice)| choice)
}

fn roles(ui: &mut Ui, window: &mut ImportWindow, loaded: &Loaded) {
    ui.set_width(ROLES_WIDTH);
    ui.weak(
        "Each part's role was guessed. Change any that is wrong; a click on the preview lists that tile on its own.",
    );
    let subjects = || loaded.sources.iter().flat_map(|source| source.subjects());
    let singles =
        window.roles.iter().filter(|(key, _)| key.contains('#') && subjects().all(|subject| subject.key() != *key));
    let singles = singles.map(|(key, role)| (key.to_owned(), role, "This tile alone".to_owned()));
    let guessed = subjects().map(|subject| {
        let help = format!(
            "{} × {}. The guess is {}: {}.",
            subject.count,
            subject.unit(),
            subject.role.name(),
            subject.reason
        );
        (subject.key(), window.roles.for_subject(subject), help)
    });
    let mut seen = BTreeSet::new();
    let rows: Vec<_> = singles.chain(guessed).filter(|(key, ..)| seen.insert(key.clone())).collect();
    egui::ScrollArea::vertical().id_salt("roles").auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
        for (key, role, help) in &rows[shown] {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), ROW),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    let list = egui::ComboBox::from_id_salt(key)
                        .width(120.0)
                        .height(520.0)
                        .selected_text(role.label())
                        .show_ui(ui, |ui| {
                            for other in Role::all()
                                .filter(|other| ui.selectable_label(other == role, other.label()).clicked())
                                .collect::<Vec<_>>()
                            {
                                window.roles.set(key, other);
                            }
                        });
                    list.response.accessible_name(format!("Role of {key}"));
                    if let Role::Ground(terrain) = role {
                        let Rgba([red, green, blue, _]) = Painter::shade_of(*terrain);
                        let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                        ui.painter().rect_filled(swatch, 2.0, Color32::from_rgb(red, green, blue));
                    }
                    let text =
                        if *role == Role::None { RichText::new(key).weak() } else { RichText::new(key).strong() };
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(egui::Label::new(text).truncate()).on_hover_text(help)
                    });
                },
            );
        }
    });
}

fn preview(ui: &mut Ui, window: &mut ImportWindow, loaded: &Loaded) {
    let name = |index: usize| {
        loaded.stems.get(index).and_then(|(stem, ..)| loaded.project.pack.level(stem)).map_or("", |level| &level.name)
    };
    if loaded.stems.len() > 1 {
        egui::ComboBox::from_label(format!("of {} levels", loaded.stems.len())).show_index(
            ui,
            &mut window.shown,
            loaded.stems.len(),
            name,
        );
    }
    let Some(((stem, source, place), pixels)) = loaded.stems.get(window.shown).zip(loaded.preview.as_ref()) else {
        return;
    };
    let crisp = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    let texture = window.texture.get_or_insert_with(|| theme::texture(ui.ctx(), pixels, crisp));
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), ui.available_height() * 0.7), Sense::hover());
    let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
    let area = egui::Rect::from_center_size(room.center(), size);
    ui.painter().rect_filled(room, 4.0, ui.visuals().extreme_bg_color);
    egui::Image::new((texture.id(), size)).paint_at(ui, area);
    let picture = ui.interact(area, ui.scope_id().with("preview"), Sense::click());
    if let Some((at, level)) =
        picture.interact_pointer_pos().filter(|_| picture.clicked()).zip(loaded.project.pack.level(stem))
    {
        let share = (at - area.min) / size;
        let cell = Cell::new(
            (share.x * level.terrain.columns() as f32) as i32,
            (share.y * level.terrain.rows() as f32) as i32,
        );
        let terrain = Role::all().find(|role| *role == Role::Ground(level.terrain_at(cell)));
        if let Some(key) = loaded.sources[*source].tile_at(*place, cell).filter(|key| window.roles.get(key).is_none()) {
            window.roles.set(&key, terrain.unwrap_or(Role::None));
        }
    }
    egui::ScrollArea::vertical().id_salt("notes").auto_shrink(false).show(ui, |ui| {
        for note in loaded.notes.get(stem).into_iter().flatten() {
            ui.label(&note.message);
        }
    });
}
