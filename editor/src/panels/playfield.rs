//! A playtest's level, and over it how the play has ended.

use crate::playtest::Playtest;
use egui::{Align2, Color32, Ui};
use foothold_runtime::game::Playthrough;
use foothold_runtime::sim::{LevelState, Loss, Outcome, Simulation};
use foothold_runtime::view::Assets;
use foothold_runtime::window::{Bindings, Frontend, clock};
use foothold_shared::rules::presentation::Action;

/// While `is_live`, the pointer aims and fires. True if the HUD's Restart button was clicked.
pub fn show(ui: &mut Ui, playtest: &Playtest, frontend: &mut Frontend, assets: &Assets, is_live: bool) -> bool {
    let run = &playtest.run;
    let room = ui.available_rect_before_wrap();
    ui.painter().rect_filled(room, 0.0, Color32::from_rgb(16, 14, 22));
    let shown = frontend.show(ui, room, assets, run, "", is_live);
    let has_run_out = playtest.has_run_out().then(|| "The replay ends here".to_owned());
    if let Some(ending) = ending(run.game()).or(has_run_out) {
        let lettering = &shown.lettering;
        let painter = ui.painter();
        let letters = lettering.set(painter, &ending, if playtest.has_run_out() { 2.0 } else { 3.0 }, room.width());
        let heading =
            lettering.put_outlined(painter, letters, shown.area.center(), Align2::CENTER_BOTTOM, Color32::WHITE);
        ui.interact(heading, ui.scope_id().with("verdict"), egui::Sense::hover())
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &ending));
        let again = Bindings::write(frontend.controls.bindings.keys(Action::Restart));
        let advice = match run.game().next_level().filter(|_| playtest.goes_on()) {
            Some(next) => format!("On to {} · Esc returns to editing", next.name),
            None => format!("{again} plays again · Esc returns to editing"),
        };
        lettering.write_outlined(painter, &advice, heading.center_bottom(), Align2::CENTER_TOP, Color32::WHITE);
    }
    shown.restart
}

fn ending(game: &Playthrough) -> Option<String> {
    match game.state().outcome() {
        Outcome::Playing => None,
        Outcome::Won => {
            let seats = game.stage().pack().genre.declaration().seats;
            let winner = game.summary().winner.and_then(|seat| seats.get(seat));
            let who = winner.map_or("Won".into(), |name| format!("{name} won"));
            Some(format!("{who} in {} s", clock(game.state().tick())))
        }
        Outcome::Lost(Loss::OutOfTime) => Some("Out of time".into()),
        Outcome::Lost(_) => Some("Game over".into()),
    }
}
