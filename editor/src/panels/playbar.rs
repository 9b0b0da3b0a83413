//! The playtest's controls and its timeline.

use super::commands::Commands;
use super::widgets;
use crate::commands::Command;
use crate::playtest::Playtest;
use egui::Ui;
use foothold_runtime::sim::{LevelState, Simulation};
use foothold_runtime::window::clock;

/// `bots` are the seats that the genre's bot takes.
pub fn show(ui: &mut Ui, playtest: &mut Playtest, bots: &mut [bool; 2], commands: &mut Commands) {
    egui::Panel::top("playbar").show(ui, |ui| {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            commands.attach(ui.add(widgets::primary_button(ui, "stop", "Stop")), Command::Play);
            for command in
                [Command::Pause, Command::StepBack, Command::Step, Command::SlowMotion, Command::Invulnerable]
            {
                commands.icon(ui, command);
            }
            for (name, is_bot) in playtest.run.stage().pack().genre.declaration().seats.iter().zip(bots) {
                ui.checkbox(is_bot, format!("Bot plays {name}")).on_hover_text("It plays by the same buttons as you");
            }
            ui.separator();
            let label =
                ui.add_sized([52.0, 20.0], egui::Label::new(format!("{} s", clock(playtest.run.state().tick()))));
            let (mut tick, last) = playtest.timeline();
            ui.spacing_mut().slider_width = ui.available_width() - 8.0;
            let timeline = ui
                .add(
                    egui::Slider::new(&mut tick, 0..=last.max(1))
                        .show_value(false)
                        .trailing_fill(true)
                        .smart_aim(false),
                )
                .labelled_by(label.id);
            if timeline.on_hover_text("Drag to rewind. Play on from there, or stop, edit and resume.").changed() {
                playtest.seek(tick);
            }
        });
        ui.add_space(1.0);
    });
}
