//! A level's verdict, as the toolbar, its card and the Export window show it.

use crate::analysis::Findings;
use crate::theme;
use egui::{Color32, Response, Ui};
use foothold_runtime::check;
use foothold_runtime::solver::Verdict;
use foothold_runtime::window::clock;
use foothold_shared::Slot;

/// A level's state in a few words.
pub struct Badge {
    pub icon: &'static str,
    pub colour: Color32,
    pub text: String,
}

impl Badge {
    pub fn of(ui: &Ui, slot: &Slot, findings: Option<&Findings>) -> Self {
        let visuals = ui.visuals();
        let has_errors = findings.is_some_and(|findings| check::fault(&findings.problems, None).is_some());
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
