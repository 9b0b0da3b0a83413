//! The bar over the world map: what its colours show.

use crate::theme::overlay::ROUNDS;
use egui::{Sense, Ui, vec2};
use foothold_runtime::solver::world::Survey;
use foothold_shared::rules::abilities::AbilitySet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    Plain,
    #[default]
    Order,
    Reach,
}

/// `offered` are the abilities that the pack's pick-ups give, and `survey` is of the current level's world.
pub fn show(
    ui: &mut Ui,
    colouring: &mut Colouring,
    chosen: &mut AbilitySet,
    offered: AbilitySet,
    survey: Option<&Survey>,
) {
    ui.selectable_value(colouring, Colouring::Plain, "Rooms");
    ui.selectable_value(colouring, Colouring::Order, "Order")
        .on_hover_text("Colours each room by the abilities that first open it");
    ui.selectable_value(colouring, Colouring::Reach, "Reach")
        .on_hover_text("Shows where he might get with just the abilities that you choose");
    ui.separator();
    match (*colouring, survey) {
        (Colouring::Order, Some(survey)) if survey.rounds.len() > 1 => order(ui, &survey.rounds),
        (Colouring::Order, _) => drop(ui.weak("No ability opens more of this world")),
        (Colouring::Reach, _) => {
            ui.label(if offered.is_empty() { "With what the rules give him" } else { "With" });
            for ability in offered.iter() {
                if ui.add(egui::Button::new(ability.label()).selected(chosen.has(ability))).clicked() {
                    *chosen = if chosen.has(ability) { *chosen - ability.into() } else { *chosen | ability.into() };
                }
            }
        }
        (Colouring::Plain, _) => {}
    }
}

fn order(ui: &mut Ui, rounds: &[AbilitySet]) {
    for (round, abilities) in rounds.iter().enumerate() {
        let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, ROUNDS[round % ROUNDS.len()]);
        let gained = round.checked_sub(1).map(|before| (*abilities - rounds[before]).iter().map(|own| own.noun()));
        ui.label(gained.map_or("At first".into(), |nouns| format!("then {}", nouns.collect::<Vec<_>>().join(", "))));
    }
}
