//! The tools and their settings, the Play button, and the level's verdict.

use super::widgets::{self, Badge};
use crate::app::Editor;
use crate::commands::Command;
use crate::tools::{Paint, Snap, Tool, Workbench};
use egui::{Align, ComboBox, DragValue, Layout, Ui};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let views = [Command::ShowGrid, Command::ShowRoute, Command::ShowArcs];
        for group in [&Tool::ALL.map(Command::of_tool)[..], &[Command::Undo, Command::Redo], &views] {
            group.iter().for_each(|command| widgets::command_icon(ui, editor, *command));
            ui.separator();
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.allocate_ui([150.0, 24.0].into(), |ui| {
            ui.set_min_width(150.0);
            settings(ui, &mut editor.bench);
        });
        ui.separator();
        widgets::as_command(ui.add(widgets::primary_button(ui, "play", "Play")), editor, Command::Play);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (command, label) in [(Command::Resume, "Resume"), (Command::Watch, "Watch")] {
                if editor.can(command) {
                    widgets::command_button(ui, editor, command, label);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| verdict(ui, editor));
        });
    });
    ui.add_space(1.0);
}

fn settings(ui: &mut Ui, bench: &mut Workbench) {
    if matches!(bench.tool, Tool::Select | Tool::Wand) {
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
    } else if bench.tool == Tool::Eraser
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
    let shown =
        snap_box.show_ui(ui, |ui| Snap::ALL.map(|snap| ui.selectable_value(&mut bench.snap, snap, snap.label())));
    shown.response.accessible_name("Snap").on_hover_text("What entities and their handles snap to");
}

fn verdict(ui: &mut Ui, editor: &mut Editor) {
    let Some(slot) = editor.document().slot().cloned() else { return };
    let findings = editor.analysis.of(&slot.stem);
    let badge = Badge::of(ui, &slot, findings);
    let checked = findings.and_then(|findings| findings.checked.as_ref());
    let broken = checked
        .and_then(|checked| checked.proof_problem.as_ref())
        .map_or(String::new(), |problem| format!("\n{}.", problem.message));
    let place =
        checked.and_then(|checked| checked.verdict.failure()).and_then(|failure| failure.stopped.or(failure.target));
    let advice =
        if place.is_some() { "Click to see where." } else { "The level is played in the background after each edit." };
    if let (true, Some(cell)) =
        (badge.show(ui).on_hover_text(format!("{}{broken}\n{advice}", badge.text)).clicked(), place)
    {
        editor.canvas.look_at(&slot.stem, cell.feet());
    }
}
