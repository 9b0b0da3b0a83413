//! A level's verdict, as the toolbar, its card and the Export window show it.

use crate::analysis::{Analysis, Findings};
use crate::theme;
use egui::{Color32, Response, Ui};
use foothold_runtime::check;
use foothold_runtime::solver::Verdict;
use foothold_runtime::solver::game::GameVerdict;
use foothold_runtime::window::clock;
use foothold_shared::{Slot, counted};

/// A level's state in a few words.
pub struct Badge {
    pub icon: &'static str,
    pub colour: Color32,
    pub text: String,
}

impl Badge {
    pub fn of(ui: &Ui, slot: &Slot, findings: Option<&Findings>) -> Self {
        let visuals = ui.visuals();
        let has_errors = findings.is_some_and(|findings| {
            [&findings.problems, &findings.of_the_game].iter().any(|problems| check::fault(problems, None).is_some())
        });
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
                Some(Verdict::Beatable(_)) if findings.is_some_and(|findings| findings.is_never_entered) => {
                    ("warning", visuals.warn_fg_color, "No play can enter it".into())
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

    /// The whole game's.
    pub fn of_game(ui: &Ui, analysis: &Analysis) -> Self {
        let visuals = ui.visuals();
        let Some(game) = analysis.game.as_ref().filter(|_| analysis.is_game_current) else {
            return Self { icon: "slow", colour: visuals.weak_text_color(), text: "Game: checking…".into() };
        };
        let locks = counted(game.soft_locks.len(), "soft-lock");
        let (icon, colour, text) = match &game.verdict {
            GameVerdict::Unbeatable(failure) => {
                ("cross", visuals.error_fg_color, format!("cannot be finished: {}", failure.reason))
            }
            GameVerdict::Unknown(failure) => {
                ("question", visuals.warn_fg_color, format!("unknown: {}", failure.reason))
            }
            _ if game.fatal_locks().next().is_some() => ("warning", visuals.error_fg_color, locks),
            _ if !game.soft_locks.is_empty() => ("warning", visuals.warn_fg_color, locks),
            GameVerdict::Beatable(_) => ("finish", theme::good(ui), "can be finished".into()),
            GameVerdict::NoGoal => ("toy", visuals.text_color(), "no goal".into()),
        };
        Self { icon, colour, text: format!("Game: {text}") }
    }

    /// Without its reason, for where there is little room.
    pub fn shortened(&self) -> Self {
        Self { text: self.text.splitn(3, ": ").take(2).collect::<Vec<_>>().join(": "), ..*self }
    }

    pub fn show(&self, ui: &mut Ui) -> Response {
        ui.add(theme::icon(ui.ctx(), self.icon).tint(self.colour));
        ui.add(
            egui::Label::new(egui::RichText::new(&self.text).color(self.colour)).truncate().sense(egui::Sense::CLICK),
        )
    }
}
