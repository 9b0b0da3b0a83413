//! Small pieces that several panels use.

use crate::analysis::Findings;
use crate::app::Editor;
use crate::commands::Command;
use crate::theme;
use egui::{Button, Color32, Response, Ui, WidgetInfo};
use foothold_runtime::solver::Verdict;
use foothold_runtime::window::clock;
use foothold_shared::{Severity, Slot};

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

/// Gives `response` the command's tooltip, and runs the command on a click.
pub fn as_command(response: Response, editor: &mut Editor, command: Command) {
    let (description, keys) = (command.description(), editor.preferences.keymap.label(command));
    let keys = if keys.is_empty() { keys } else { format!(" ({keys})") };
    let tip = format!("{}{keys}\n{}", description.label, description.help);
    if response.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
        editor.commands.push(command);
    }
}

pub fn command_icon(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let (description, is_on) = (command.description(), editor.is_on(command) == Some(true));
    let is_usable = editor.can(command) || editor.bench.is_busy();
    let response = ui.add_enabled_ui(is_usable, |ui| icon_button(ui, description.icon, description.label, is_on)).inner;
    as_command(response, editor, command);
}

pub fn command_button(ui: &mut Ui, editor: &mut Editor, command: Command, label: &str) {
    as_command(ui.add_enabled(editor.can(command), Button::new(label)), editor, command);
}

pub fn primary_button(ui: &Ui, icon: &str, label: &str) -> Button<'static> {
    Button::new((theme::icon(ui.ctx(), icon), egui::RichText::new(label).color(Color32::WHITE))).fill(theme::PLAY)
}

pub fn menu_item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let (label, is_on) = (command.description().label, editor.is_on(command));
    let tick = theme::icon(ui.ctx(), if is_on == Some(true) { "check" } else { command.description().icon })
        .fit_to_exact_size(egui::Vec2::splat(14.0));
    let button = Button::new((tick, label))
        .image_tint_follows_text_color(true)
        .shortcut_text(editor.preferences.keymap.label(command));
    let response = ui.add_enabled(editor.can(command), button);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, response.enabled(), label));
    as_command(response, editor, command);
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

/// A level's state in a few words.
pub struct Badge {
    pub icon: &'static str,
    pub colour: Color32,
    pub text: String,
}

impl Badge {
    pub fn of(ui: &Ui, slot: &Slot, findings: Option<&Findings>) -> Self {
        let visuals = ui.visuals();
        let has_errors = findings
            .is_some_and(|findings| findings.problems.iter().any(|problem| problem.severity == Severity::Error));
        let (icon, colour, text) =
            match findings.and_then(|findings| findings.checked.as_ref()).map(|checked| &checked.verdict) {
                _ if slot.content.is_err() => ("warning", visuals.error_fg_color, "Cannot be read".into()),
                _ if findings.is_none_or(|findings| !findings.is_current) => {
                    ("slow", visuals.weak_text_color(), "Checking…".into())
                }
                Some(Verdict::Unbeatable(failure)) => {
                    ("cross", visuals.error_fg_color, format!("Unbeatable: {}", failure.reason))
                }
                Some(Verdict::Beatable(_) | Verdict::NoGoal) if has_errors => {
                    ("warning", visuals.error_fg_color, "Has errors".into())
                }
                Some(Verdict::Beatable(proof)) => {
                    ("check", theme::good(ui), format!("Beatable in {} s", clock(proof.replay().ticks())))
                }
                Some(Verdict::Unknown(failure)) => {
                    ("question", visuals.warn_fg_color, format!("Unknown: {}", failure.reason))
                }
                Some(Verdict::NoGoal) | None => ("toy", visuals.text_color(), "No goal".into()),
            };
        Self { icon, colour, text }
    }

    pub fn show(&self, ui: &mut Ui) -> Response {
        ui.add(theme::icon(ui.ctx(), self.icon).tint(self.colour));
        ui.add(
            egui::Label::new(egui::RichText::new(&self.text).color(self.colour)).truncate().sense(egui::Sense::CLICK),
        )
    }
}
