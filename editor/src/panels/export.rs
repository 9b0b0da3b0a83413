//! The Export window: what to ship, each level's verdict, and how it is going.

use super::badge::Badge;
use super::{rows, widgets};
use crate::analysis::Analysis;
use crate::document::Document;
use crate::export::Target;
use crate::platform::players::PlayerKind;
use crate::theme;
use clap::ValueEnum;
use egui::{Context, Ui};
use foothold_runtime::check::Doubt;
use foothold_shared::{FileError, Problem};
use std::path::{Path, PathBuf};
use strum::VariantArray;

#[derive(Debug, Default)]
pub struct ExportWindow {
    pub is_open: bool,
    pub target: Target,
    /// For an app, the player of another system.
    pub player: Option<PathBuf>,
}

/// How far the export has got.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    Choosing,
    Working { levels_done: usize },
    Doubting(&'a [Doubt]),
    Done(&'a Result<PathBuf, FileError>),
}

/// Why the player that the target needs is not ready.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Build {
    Waiting,
    /// With the last line that it printed.
    Running(String),
    Failed(String),
}

pub struct Shown<'a> {
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    pub pack_problems: &'a [Problem],
    pub progress: Progress<'a>,
    pub build: Option<(PlayerKind, &'a Build)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    ChoosePlayer,
    ChooseFile,
    Cancel,
    ExportAnyway,
    BuildAgain(PlayerKind),
}

impl ExportWindow {
    pub fn chosen_player(&self) -> Option<&Path> {
        self.player.as_deref().filter(|_| self.target == Target::App)
    }

    /// Foothold's own player, if the target needs that.
    pub fn needed_player(&self) -> Option<PlayerKind> {
        self.target.player_kind().filter(|_| self.chosen_player().is_none())
    }

    pub fn show(&mut self, context: &Context, shown: &Shown) -> Option<Choice> {
        let mut is_open = self.is_open;
        let mut choice = None;
        let window = egui::Window::new("Export").open(&mut is_open).collapsible(false).resizable(false);
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
            ui.set_width(440.0);
            ui.add_enabled_ui(matches!(shown.progress, Progress::Choosing | Progress::Done(_)), |ui| {
                choice = self.targets(ui);
                self.levels(ui, shown);
            });
            ui.separator();
            choice = self.progress(ui, shown).or(choice);
        });
        self.is_open = is_open;
        choice
    }

    fn targets(&mut self, ui: &mut Ui) -> Option<Choice> {
        for target in Target::VARIANTS {
            let help =
                target.to_possible_value().and_then(|value| Some(value.get_help()?.to_string())).unwrap_or_default();
            ui.radio_value(&mut self.target, *target, target.label()).on_hover_text(&help);
            ui.indent(target.label(), |ui| ui.weak(help));
        }
        if self.target != Target::App {
            return None;
        }
        let name = self.player.as_ref().and_then(|path| path.file_name()).map(|name| name.display().to_string());
        let row = ui.horizontal(|ui| {
            ui.label(format!("Player: {}", name.as_deref().unwrap_or("this system's")));
            let choose = ui.button("Choose…").on_hover_text("A foothold-player that was built for another system");
            if name.is_some() && ui.button("Reset").clicked() {
                self.player = None;
            }
            choose.clicked().then_some(Choice::ChoosePlayer)
        });
        row.inner
    }

    fn levels(&self, ui: &mut Ui, shown: &Shown) {
        for problem in shown.pack_problems.iter().take(4) {
            ui.colored_label(ui.visuals().warn_fg_color, &problem.message);
        }
        ui.separator();
        let slots: Vec<_> = match self.target.is_game() {
            true => shown.document.pack().levels.iter().collect(),
            false => shown.document.slot().into_iter().collect(),
        };
        if self.target.is_game() {
            ui.horizontal(|ui| Badge::of_game(ui, shown.analysis).show(ui));
        }
        let list = egui::ScrollArea::vertical().max_height(200.0).auto_shrink([false, true]);
        list.show_rows(ui, 22.0, slots.len(), |ui, visible| {
            for slot in &slots[visible] {
                rows::labelled(ui, slot.name(), slot.name(), |ui| {
                    Badge::of(ui, slot, shown.analysis.of(&slot.stem)).show(ui)
                });
            }
        });
    }

    fn progress(&self, ui: &mut Ui, shown: &Shown) -> Option<Choice> {
        match shown.progress {
            Progress::Working { levels_done } => {
                let all = shown.document.pack().levels.len();
                let text = match levels_done < all && self.target.is_game() {
                    true => format!("Proving levels: {levels_done} of {all}"),
                    false => "Writing…".into(),
                };
                ui.add(egui::ProgressBar::new(levels_done as f32 / all as f32).text(text));
                return ui
                    .button("Cancel")
                    .on_hover_text("Stops, and writes nothing")
                    .clicked()
                    .then_some(Choice::Cancel);
            }
            Progress::Doubting(doubts) => return confirm_unproved(ui, doubts),
            Progress::Done(Ok(path)) => {
                ui.colored_label(theme::good(ui), format!("Exported to {}", path.display()));
            }
            Progress::Done(Err(error)) => {
                ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            }
            Progress::Choosing => {}
        }
        if let Some((kind, build)) = shown.build {
            return building(ui, kind, build);
        }
        let button = ui.add(widgets::primary_button(ui, "export", "Choose a file and export…"));
        button.on_hover_text("Each level's proof is replayed or found first").clicked().then_some(Choice::ChooseFile)
    }
}

fn confirm_unproved(ui: &mut Ui, doubts: &[Doubt]) -> Option<Choice> {
    ui.strong("It is not proved that every player can finish this game. Export anyway?");
    for doubt in doubts.iter().take(8) {
        ui.colored_label(ui.visuals().warn_fg_color, doubt.to_string());
    }
    let row = ui.horizontal(|ui| {
        let anyway = ui.button("Export anyway").clicked().then_some(Choice::ExportAnyway);
        let cancel = ui.button("Cancel").on_hover_text("Winning a level in a playtest also proves it");
        anyway.or(cancel.clicked().then_some(Choice::Cancel))
    });
    row.inner
}

fn building(ui: &mut Ui, kind: PlayerKind, build: &Build) -> Option<Choice> {
    let detail = match build {
        Build::Waiting => "It is next in line.",
        Build::Running(line) => line,
        Build::Failed(why) => {
            ui.colored_label(ui.visuals().error_fg_color, format!("The {} could not be built:\n{why}", kind.label()));
            return ui.button("Try again").clicked().then_some(Choice::BuildAgain(kind));
        }
    };
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(format!("The {} is being built. You can go on working meanwhile.", kind.label()));
    });
    ui.add(egui::Label::new(egui::RichText::new(detail).weak()).truncate());
    None
}
