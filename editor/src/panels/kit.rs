//! The toolbar's menu of what the hero has in a playtest of this level.

use super::rows;
use egui::Ui;
use foothold_runtime::game::{Kit, Story};
use foothold_shared::field::label_of;
use foothold_shared::rules::abilities::AbilitySet;

/// `arrival` is what he first comes here with, and `chosen` what the designer wants instead.
pub fn show(ui: &mut Ui, story: &Story, index: usize, arrival: Kit, chosen: &mut Option<Kit>) {
    let offered = story.atlas.worlds().iter().fold(AbilitySet::NONE, |all, world| all | world.contents().abilities);
    let has_key =
        story.atlas.at(index).filter(|(world, _)| !world.is_lone()).map(|(world, _)| world.contents().has_key);
    let colours: Vec<_> = has_key.iter().flat_map(|has_key| has_key.iter()).filter(|(_, has_key)| *has_key).collect();
    if offered.is_empty() && colours.is_empty() {
        return;
    }
    let mut kit = chosen.unwrap_or(arrival);
    let label = if chosen.is_some() { "With… *" } else { "With…" };
    let config =
        egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = egui::containers::menu::MenuButton::new(label).config(config).ui(ui, |ui| {
        for ability in offered.iter() {
            let mut has_it = kit.gains.abilities.has(ability);
            ui.checkbox(&mut has_it, ability.label());
            kit.gains.abilities =
                if has_it { kit.gains.abilities | ability.into() } else { kit.gains.abilities - ability.into() };
        }
        for (colour, _) in colours {
            let name = format!("{} keys", label_of(colour.name()));
            ui.horizontal(|ui| {
                ui.add(rows::drag(&mut kit.keys[colour], 0..=99)).accessible_name(&name);
                ui.label(&name);
            });
        }
        if ui.add_enabled(chosen.is_some(), egui::Button::new("As he first arrives")).clicked() {
            kit = arrival;
        }
    });
    button.on_hover_text("What he has when you play from here, and in the jump arcs. At first, what he arrives with.");
    if kit != chosen.unwrap_or(arrival) {
        *chosen = Some(kit).filter(|kit| *kit != arrival);
    }
}
