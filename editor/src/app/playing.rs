//! Starting, showing and ending a playtest.

use super::Editor;
use crate::panels;
use crate::playtest::Playtest;
use egui::{Align2, Ui};
use foothold_runtime::sim::{LevelState, Loss, Outcome, Proof, Simulation, Stage};
use foothold_runtime::window::{Bindings, clock};
use foothold_shared::Stem;
use foothold_shared::rules::presentation::Action;
use std::sync::Arc;

impl Editor {
    /// Plays the current level as `begin` sets it up, or says why it cannot.
    fn play_as(&mut self, begin: impl FnOnce(&Self, Stem, Arc<Stage>) -> Result<Playtest, &'static str>) {
        self.bench.release();
        let document = self.document();
        let Some((slot, level)) = document.slot().zip(document.level()) else {
            return self.notify("This level cannot be read, so it cannot be played");
        };
        match begin(self, slot.stem.clone(), Arc::new(Stage::new(document.pack(), level))) {
            Ok(playtest) => {
                self.frontend.controls.bindings = Bindings::new(playtest.run.stage.pack(), &Default::default());
                self.frontend.controls.begin_afresh();
                self.playtest = Some(playtest);
            }
            Err(reason) => self.notify(reason),
        }
    }

    pub(super) fn play(&mut self) {
        self.play_as(|_, stem, stage| {
            Some(Playtest::from_start(stem, stage, fastrand::u64(..)))
                .filter(|playtest| playtest.run.state().outcome() == Outcome::Playing)
                .ok_or("The level needs a start with room for the player; see Problems")
        });
    }

    pub(super) fn play_from_pointer(&mut self) {
        self.play_as(|editor, stem, stage| {
            let first = stage.begin_near(fastrand::u64(..), editor.canvas.focus());
            Ok(Playtest::from_state(stem, stage, first.ok_or("There is no room for the player near the pointer")?))
        });
    }

    pub(super) fn resume(&mut self) {
        self.play_as(|editor, stem, stage| {
            let trail = editor.trail.as_ref().ok_or("There is no run to resume")?;
            let first = stage.transplant(&trail.moment, &trail.stage);
            let first = first.ok_or("There is no longer room for the player where the last run stopped")?;
            Ok(Playtest::from_state(stem, stage, first))
        });
    }

    pub(super) fn watch(&mut self) {
        self.play_as(|editor, stem, stage| {
            Ok(Playtest::watching(stem, stage, editor.winning_replay().ok_or("There is no win to watch")?))
        });
    }

    pub(super) fn winning_replay(&self) -> Option<&foothold_runtime::sim::Replay> {
        let findings = self.analysis.of(&self.document().slot()?.stem).filter(|findings| findings.is_current)?;
        Some(findings.checked.as_ref()?.verdict.proof()?.replay())
    }

    pub(super) fn stop(&mut self) {
        self.trail = self.playtest.take().map(Playtest::into_trail);
        self.frontend.audio.stop_music();
    }

    /// Lets time pass in the playtest, or with `None` plays one tick.
    pub(super) fn advance_playtest(&mut self, seconds: Option<f32>) {
        let Some(playtest) = &mut self.playtest else { return };
        // With two seats, a person can end any match by giving up, which proves nothing.
        if playtest.run.stage.pack().genre.is_duel() && self.bots != [true; 2] {
            playtest.forgo_proof();
        }
        let win = playtest.advance(seconds, |stage, state| self.frontend.controls.inputs(stage, state, self.bots));
        self.frontend.sound(&self.assets, &playtest.run);
        if let Some(proof) = win.and_then(|win| Proof::of(&*playtest.run.stage, &win)) {
            let stem = playtest.stem.clone();
            self.keep_win(&stem, proof);
        }
    }

    pub(super) fn show_playtest(&mut self, ui: &mut Ui) {
        let is_asking = self.is_asking();
        self.frontend.controls.listen(ui.ctx(), false);
        if !is_asking {
            // Space and the arrows belong to the game, not to the last button clicked.
            ui.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
            self.advance_playtest(Some(ui.input(|input| input.stable_dt)));
            ui.ctx().request_repaint();
        }
        panels::playbar::show(ui, self);
        let Some(playtest) = &mut self.playtest else { return };
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 0.0, egui::Color32::from_rgb(16, 14, 22));
        let shown = self.frontend.show(ui, room, &self.assets, &playtest.run, "", !is_asking && !playtest.is_watched());
        let state = playtest.run.state();
        let verdict = match state.outcome() {
            Outcome::Playing => None,
            Outcome::Won => {
                let seats = playtest.run.stage.pack().genre.declaration().seats;
                let champion = state.champion().and_then(|seat| seats.get(seat));
                Some(format!(
                    "{} in {} s",
                    champion.map_or("Won".into(), |name| format!("{name} won")),
                    clock(state.tick())
                ))
            }
            Outcome::Lost(Loss::OutOfTime) => Some("Out of time".into()),
            Outcome::Lost(_) => Some("Game over".into()),
        };
        if let Some(verdict) = verdict {
            let (lettering, painter) = (&shown.lettering, ui.painter());
            let heading = lettering.put_outlined(
                painter,
                lettering.set(painter, &verdict, 3.0, room.width()),
                shown.area.center(),
                Align2::CENTER_BOTTOM,
                egui::Color32::WHITE,
            );
            ui.interact(heading, ui.scope_id().with("verdict"), egui::Sense::hover())
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &verdict));
            let again = Bindings::write(self.frontend.controls.bindings.keys(Action::Restart));
            lettering.write_outlined(
                painter,
                &format!("{again} plays again · Esc returns to editing"),
                heading.center_bottom(),
                Align2::CENTER_TOP,
                egui::Color32::WHITE,
            );
        }
        if shown.restart || !is_asking && self.frontend.controls.actions.contains(&Action::Restart) {
            playtest.restart();
        }
    }
}
