//! The Export window: what to ship, each level's verdict, and how it is going.

use super::widgets::{self, Badge};
use crate::app::file_dialog::Purpose;
use crate::app::{Editor, Phase};
use crate::export::Target;
use clap::ValueEnum;
use egui::{Context, Ui};
use std::sync::atomic::Ordering;

pub fn show(context: &Context, editor: &mut Editor) {
    let mut is_open = editor.shipping.is_open;
    let window = egui::Window::new("Export")
        .open(&mut is_open)
        .collapsible(false)
        .resizable(false)
        .pivot(egui::Align2::CENTER_CENTER);
    window.default_pos(context.content_rect().center()).show(context, |ui| {
        ui.set_width(440.0);
        ui.add_enabled_ui(matches!(editor.shipping.phase, Phase::Choosing | Phase::Done(_)), |ui| choices(ui, editor));
        ui.separator();
        progress(ui, editor);
    });
    editor.shipping.is_open = is_open;
}

fn choices(ui: &mut Ui, editor: &mut Editor) {
    for target in Target::ALL {
        let help = target.to_possible_value().and_then(|value| Some(value.get_help()?.to_string())).unwrap_or_default();
        ui.radio_value(&mut editor.shipping.target, target, target.label()).on_hover_text(&help);
        ui.indent(target.label(), |ui| ui.weak(help));
    }
    if editor.shipping.target == Target::App {
        ui.horizontal(|ui| {
            let name = editor
                .shipping
                .player
                .as_ref()
                .and_then(|path| path.file_name())
                .map(|name| name.display().to_string());
            ui.label(format!("Player: {}", name.as_deref().unwrap_or("this system's")));
            if ui.button("Choose…").on_hover_text("A foothold-player that was built for another system").clicked() {
                editor.ask_for_path(Purpose::Player, "");
            }
            if name.is_some() && ui.button("Reset").clicked() {
                editor.shipping.player = None;
            }
        });
    }
    for problem in editor.pack_problems.iter().take(4) {
        ui.colored_label(ui.visuals().warn_fg_color, &problem.message);
    }
    ui.separator();
    let document = editor.document();
    let slots: Vec<_> = if !editor.shipping.target.is_game() {
        document.slot().into_iter().collect()
    } else {
        document.pack().levels.iter().collect()
    };
    egui::ScrollArea::vertical().max_height(200.0).auto_shrink([false, true]).show_rows(
        ui,
        22.0,
        slots.len(),
        |ui, rows| {
            for slot in &slots[rows] {
                super::fields::labelled(ui, slot.name(), slot.name(), |ui| {
                    Badge::of(ui, slot, editor.analysis.of(&slot.stem)).show(ui)
                });
            }
        },
    );
}

fn progress(ui: &mut Ui, editor: &mut Editor) {
    match &editor.shipping.phase {
        Phase::Working { progress, .. } => {
            let (done, all) = (progress.levels_done.load(Ordering::Relaxed), editor.document().pack().levels.len());
            ui.add(egui::ProgressBar::new(done as f32 / all as f32).text(
                if done < all && editor.shipping.target.is_game() {
                    format!("Proving levels: {done} of {all}")
                } else {
                    "Writing…".into()
                },
            ));
            progress
                .is_cancelled
                .fetch_or(ui.button("Cancel").on_hover_text("Stops, and writes nothing").clicked(), Ordering::Relaxed);
            return;
        }
        Phase::Doubting(doubts, _) => {
            ui.strong("Not every level has a proof that it can be won. Export anyway?");
            doubts.iter().take(8).for_each(|doubt| {
                drop(ui.colored_label(ui.visuals().warn_fg_color, format!("{}: {}", doubt.stem, doubt.reason)))
            });
            let (anyway, cancel) = ui
                .horizontal(|ui| {
                    (
                        ui.button("Export anyway").clicked(),
                        ui.button("Cancel").on_hover_text("Winning a level in a playtest also proves it").clicked(),
                    )
                })
                .inner;
            if anyway {
                editor.export_regardless();
            } else if cancel {
                editor.shipping.phase = Phase::Choosing;
            }
            return;
        }
        Phase::Done(Ok(path)) => {
            drop(ui.colored_label(crate::theme::good(ui), format!("Exported to {}", path.display())))
        }
        Phase::Done(Err(error)) => drop(ui.colored_label(ui.visuals().error_fg_color, error.to_string())),
        Phase::Choosing => {}
    }
    if ui
        .add(widgets::primary_button(ui, "export", "Choose a file and export…"))
        .on_hover_text("Each level's proof is replayed or found first")
        .clicked()
    {
        editor.choose_export_path();
    }
}
