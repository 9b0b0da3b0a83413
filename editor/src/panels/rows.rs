//! Rows of a form: a label at the left, and a widget at the right.

use egui::emath::Numeric;
use egui::{Align, DragValue, Layout, Response, RichText, TextEdit, Ui, vec2};
use foothold_shared::Milli;
use std::ops::RangeInclusive;

const LABEL_SHARE: f32 = 0.5;

/// A label at the left, and what `contents` adds at its right.
pub fn labelled<R>(ui: &mut Ui, label: impl Into<RichText>, help: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let width = (ui.available_width() * LABEL_SHARE).min(150.0);
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(label.into()).truncate()).on_hover_text(help);
        });
        contents(ui)
    });
    row.inner
}

/// A whole number with a label. True if it was changed.
pub fn number<N: Numeric>(ui: &mut Ui, label: &str, help: &str, value: &mut N, range: RangeInclusive<N>) -> bool {
    labelled(ui, label, help, |ui| ui.add(drag(value, range)).accessible_name(label).on_hover_text(help).changed())
}

pub fn fraction(ui: &mut Ui, label: &str, help: &str, value: &mut Milli, range: RangeInclusive<f64>) {
    let mut shown = value.to_f64();
    let speed = (range.end() - range.start()) / 800.0;
    if ui.add(drag(&mut shown, range).speed(speed).max_decimals(3)).accessible_name(label).on_hover_text(help).changed()
    {
        *value = Milli::of(shown);
    }
}

pub fn flag(ui: &mut Ui, label: &str, help: &str, on: &mut bool) {
    labelled(ui, label, help, |ui| ui.checkbox(on, "").accessible_name(label).on_hover_text(help));
}

/// Showing a value never changes it, and a typed one counts only once it is finished.
pub fn drag<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(0.2)
}

pub fn text(ui: &mut Ui, label: &str, help: &str, text: &mut String) -> Response {
    labelled(ui, label, help, |ui| {
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(label).on_hover_text(help)
    })
}
