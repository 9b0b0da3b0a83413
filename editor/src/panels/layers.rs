//! The level's art layers, nearest first, with the level's play between those in front and those behind.

use super::{rows, widgets};
use crate::request::Requests;
use crate::tools::Workbench;
use egui::Ui;
use foothold_shared::layer::Layer;
use foothold_shared::{ids, limits};

pub fn show(ui: &mut Ui, bench: &mut Workbench, requests: &mut Requests) {
    let Some(level) = bench.document.level().cloned() else { return };
    let mut layers = level.layers.clone();
    let mut active = bench.layer.min(level.layers.len().saturating_sub(1));
    for front in [true, false] {
        for (index, layer) in layers.iter_mut().enumerate().rev().filter(|(_, layer)| layer.front == front) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                layer.hidden ^= widgets::small_icon_button(
                    ui,
                    if layer.hidden { "eye_off" } else { "eye" },
                    &format!("Hide or show {}, here and in play", layer.name),
                );
                layer.locked ^= widgets::small_icon_button(
                    ui,
                    if layer.locked { "lock" } else { "unlock" },
                    &format!("Lock or unlock {}", layer.name),
                );
                let button = egui::Button::selectable(index == active, layer.name.as_str()).truncate().right_text("");
                if ui.add_sized([ui.available_width(), 22.0], button).on_hover_text("Paint art on this layer").clicked()
                {
                    active = index;
                }
            });
        }
        if front {
            ui.vertical_centered(|ui| ui.weak("– terrain and entities –"));
        }
    }
    ui.horizontal(|ui| {
        let (columns, rows) = (level.terrain.columns(), level.terrain.rows());
        if widgets::small_icon_button(ui, "plus", "Add a layer") {
            let allowed = limits::check_size(columns as u64, rows as u64, layers.len() + 1);
            if allowed.is_ok() {
                layers.push(Layer::new(
                    ids::unique("Decor", " ", |name| layers.iter().any(|layer| layer.name == name)),
                    columns,
                    rows,
                ));
                active = layers.len() - 1;
            }
            requests.report(allowed);
        }
        for (icon, label, nearer) in [("up", "Bring the layer nearer", true), ("down", "Send the layer farther", false)]
        {
            if !layers.is_empty() && widgets::small_icon_button(ui, icon, label) {
                active = reorder(&mut layers, active, nearer);
            }
        }
        if !layers.is_empty() && widgets::small_icon_button(ui, "trash", "Remove the layer") {
            layers.remove(active);
        }
    });
    ui.separator();
    match layers.get_mut(active) {
        Some(layer) => settings(ui, layer),
        None => {
            ui.weak(
            "Art layers hold decorations and tiles that play never sees. Painting a decoration makes the first one.");
        }
    }
    bench.layer = active;
    if layers != level.layers {
        bench.document.edit_level(|level, _| level.layers = layers);
    }
}

/// Swaps a layer with the next on its side of play, or takes it across if there is none. Returns where it is now.
fn reorder(layers: &mut Vec<Layer>, index: usize, nearer: bool) -> usize {
    let is_alike = |other: &usize| layers[*other].front == layers[index].front;
    let other = if nearer { (index + 1..layers.len()).find(is_alike) } else { (0..index).rfind(is_alike) };
    let crosses = other.is_none() && layers[index].front != nearer;
    let layer = Layer { front: layers[index].front != crosses, ..layers.remove(index) };
    let place = other.unwrap_or(if !crosses {
        index
    } else if nearer {
        0
    } else {
        layers.len()
    });
    layers.insert(place, layer);
    place
}

fn settings(ui: &mut Ui, layer: &mut Layer) {
    rows::text(ui, "Layer name", "Pasted art goes to the layer of the same name", &mut layer.name);
    rows::flag(ui, "In front", "Drawn over the player, not behind him", &mut layer.front);
    let (least, most) = Layer::PARALLAX_RANGE;
    let help = "At 1 it moves with the terrain; less seems farther away, more seems nearer. View > Parallax shows it.";
    rows::labelled(ui, "Parallax", help, |ui| {
        rows::fraction(ui, "Parallax", help, &mut layer.parallax, least.to_f64()..=most.to_f64());
        let before = layer.parallax_down.unwrap_or(layer.parallax);
        let mut down = before;
        rows::fraction(ui, "Parallax down", "The same for up and down", &mut down, least.to_f64()..=most.to_f64());
        if down != before {
            layer.parallax_down = Some(down).filter(|down| *down != layer.parallax);
        }
    });
    rows::labelled(ui, "Offset", "Moves all of the layer, in pixels", |ui| {
        for (name, length) in [("Offset across", &mut layer.offset.x), ("Offset down", &mut layer.offset.y)] {
            ui.add(rows::drag(length, -limits::COORDINATE..=limits::COORDINATE))
                .accessible_name(name)
                .on_hover_text(name);
        }
    });
    rows::labelled(ui, "Opacity and tint", "The tint multiplies its colours", |ui| {
        ui.add(rows::drag(&mut layer.opacity, 0..=100).suffix("%")).accessible_name("Opacity");
        let mut tint = layer.tint.0;
        if ui.color_edit_button_srgb(&mut tint).accessible_name("Tint").changed() {
            layer.tint.0 = tint;
        }
    });
}
