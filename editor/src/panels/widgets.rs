//! Small pieces that several panels use.

use crate::theme;
use egui::{Button, Color32, Response, Ui, WidgetInfo};

/// A button that shows only an icon, and has `label` for its name and tooltip.
pub fn icon_button(ui: &mut Ui, icon: &str, label: &str, is_on: bool) -> Response {
    let button = Button::selectable(is_on, theme::icon(ui.ctx(), icon)).image_tint_follows_text_color(true);
    let response = ui.scope(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(4.0, 3.0);
        ui.add(button)
    });
    response.inner.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), label));
    response.inner
}

pub fn small_icon_button(ui: &mut Ui, icon: &str, label: &str) -> bool {
    icon_button(ui, icon, label, false).on_hover_text(label).clicked()
}

pub fn primary_button(ui: &Ui, icon: &str, label: &str) -> Button<'static> {
    Button::new((theme::icon(ui.ctx(), icon), egui::RichText::new(label).color(Color32::WHITE))).fill(theme::PLAY)
}

pub fn search_box(ui: &mut Ui, text: &mut String, what: &str, width: f32) -> Response {
    ui.add(egui::TextEdit::singleline(text).hint_text("Search…").desired_width(width))
        .accessible_name(format!("Search {what}"))
        .on_hover_text(format!("Shows only the {what} that match"))
}

/// Whether `text` has every word of `search`, in any letter case.
pub fn matches(search: &str, text: &str) -> bool {
    search.is_empty() || {
        let text = text.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}
