//! The tools and their settings, the Play button, and the verdicts of the level and of the game.

use super::badge::Badge;
use super::commands::Commands;
use super::{kit, widgets};
use crate::analysis::{Analysis, Findings};
use crate::commands::Command;
use crate::document::Document;
use crate::request::{Request, Requests};
use crate::theme;
use crate::tools::{Paint, Snap, Tool, Workbench, WorksWith};
use egui::{Align, ComboBox, DragValue, Layout, Ui};
use foothold_runtime::game::Kit;
use foothold_shared::Slot;

pub fn show(
    ui: &mut Ui,
    bench: &mut Workbench,
    analysis: &Analysis,
    chosen_kit: &mut Option<Kit>,
    commands: &mut Commands,
) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let views = [Command::WorldMap, Command::ShowGrid, Command::ShowRoute, Command::ShowArcs];
        let tools: Vec<_> = Tool::ALL.iter().copied().map(Command::Tool).collect();
        for group in [&tools[..], &[Command::Undo, Command::Redo], &views] {
            for command in group {
                commands.icon(ui, *command);
            }
            ui.separator();
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.allocate_ui([150.0, 24.0].into(), |ui| {
            ui.set_min_width(150.0);
            settings(ui, bench);
        });
        ui.separator();
        commands.attach(ui.add(widgets::primary_button(ui, "play", "Play")), Command::Play);
        if let Some((index, slot)) = bench.document.index().zip(bench.document.slot()) {
            kit::show(ui, bench.document.story(), index, analysis.arrival(slot).kit, chosen_kit);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (command, label) in [(Command::Resume, "Resume"), (Command::Watch, "Watch")] {
                if commands.states.can(command) {
                    commands.button(ui, command, label);
                }
            }
            let game = Badge::of_game(ui, analysis);
            let Badge { icon, colour, text } = game.shortened();
            // Where room is short, the level's verdict needs it more.
            let text = if ui.available_width() > 330.0 { text } else { "Game".into() };
            let icon = theme::icon(ui.ctx(), icon).tint(colour);
            let button = ui.add(egui::Button::new((icon, egui::RichText::new(text).color(colour))).frame(false));
            if button.accessible_name(&game.text).on_hover_text(format!("{}\nClick for more.", game.text)).clicked() {
                commands.requests.run(Command::ShowGame);
            }
            if let Some(slot) = bench.document.slot().cloned() {
                let findings = analysis.of(&slot.stem);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    verdict(ui, &mut bench.document, &slot, findings, commands.requests)
                });
            }
        });
    });
    ui.add_space(1.0);
}

fn settings(ui: &mut Ui, bench: &mut Workbench) {
    let works_with = bench.tool.declaration().works_with;
    if matches!(works_with, WorksWith::Selection { .. }) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let scope = &mut bench.scope;
        for (on, icon, name) in [
            (&mut scope.terrain, "layers", "terrain"),
            (&mut scope.art, "image", "art"),
            (&mut scope.entities, "flag", "entities"),
        ] {
            *on ^= widgets::icon_button(ui, icon, &format!("Select {name}"), *on)
                .on_hover_text(format!("Whether a selection takes in {name}"))
                .clicked();
        }
    } else if works_with == WorksWith::Erasing
        || bench.tool.paints() && matches!(bench.paint, Paint::Ground(_) | Paint::Art(_))
    {
        let label = ui.label("Size");
        ui.add(DragValue::new(&mut bench.brush_size).range(1..=Workbench::LARGEST_BRUSH).speed(0.05))
            .labelled_by(label.id)
            .on_hover_text("Of the brush, the eraser and outlines, in cells");
        return;
    } else {
        ui.label("Snap");
    }
    let snap_box = ComboBox::from_id_salt("snap").width(64.0).selected_text(bench.snap.label());
    let shown = snap_box.show_ui(ui, |ui| {
        for &snap in Snap::ALL {
            ui.selectable_value(&mut bench.snap, snap, snap.label());
        }
    });
    shown.response.accessible_name("Snap").on_hover_text("What entities and their handles snap to");
}

fn verdict(ui: &mut Ui, document: &mut Document, slot: &Slot, findings: Option<&Findings>, requests: &mut Requests) {
    let badge = Badge::of(ui, slot, findings);
    let checked = findings.and_then(|findings| findings.checked.as_ref());
    let broken = checked
        .and_then(|checked| checked.proof_problem.as_ref())
        .map_or(String::new(), |problem| format!("\n{}.", problem.message));
    let failure = checked.and_then(|checked| checked.verdict.failure());
    let place = failure.and_then(|failure| failure.stopped.or(failure.target));
    let advice =
        if place.is_some() { "Click to see where." } else { "The level is played in the background after each edit." };
    let is_clicked = badge.show(ui).on_hover_text(format!("{}{broken}\n{advice}", badge.text)).clicked();
    if is_clicked && let Some(cell) = place {
        let room = failure.and_then(|failure| document.pack().index_of_id(failure.room?));
        let stem = room.map_or(&slot.stem, |index| &document.pack().levels[index].stem).clone();
        document.go_to(&stem);
        requests.push(Request::LookAt(stem, cell.feet()));
    }
}
