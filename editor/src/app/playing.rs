//! Starting, showing and ending a playtest.

use super::Editor;
use crate::panels;
use crate::playtest::Playtest;
use egui::{Align2, Ui};
use foothold_runtime::sim::{Loss, Outcome, Proof, Stage, State};
use foothold_runtime::window::{Bindings, clock};
use foothold_shared::placement::nearest_room;
use foothold_shared::rules::platformer::least_body;
use foothold_shared::rules::presentation::Action;
use std::sync::Arc;

impl Editor {
    /// Plays the current level from the state that `first` gives, or says why it gives none.
    fn play_from(&mut self, first: impl FnOnce(&Self, &Stage) -> Result<State, &'static str>) {
        self.bench.release();
        let document = self.document();
        let Some((slot, level)) = document.slot().zip(document.level()) else {
            return self.notify("This level cannot be read, so it cannot be played");
        };
        let (stem, stage) = (slot.stem.clone(), Stage::new(document.pack(), level));
        match first(self, &stage) {
            Ok(state) => {
                self.theatre.controls.bindings = Bindings::new(stage.pack.shows(), &Default::default());
                self.theatre.controls.begin_afresh();
                self.playtest = Some(Playtest::new(stem, Arc::new(stage), state));
            }
            Err(reason) => self.notify(reason),
        }
    }

    pub(super) fn play(&mut self) {
        self.play_from(|_, stage| {
            Some(stage.start())
                .filter(|state| state.outcome() == Outcome::Playing)
                .ok_or("The level needs a start with room for the player; see Problems")
        });
    }

    pub(super) fn play_from_pointer(&mut self) {
        self.play_from(|editor, stage| {
            let room = nearest_room(&stage.level, editor.canvas.focus().cell().feet(), least_body(stage.rules()));
            room.and_then(|feet| stage.start_at(feet)).ok_or("There is no room for the player near the pointer")
        });
    }

    pub(super) fn resume(&mut self) {
        self.play_from(|editor, stage| {
            let trail = editor.trail.as_ref().ok_or("There is no run to resume")?;
            trail
                .moment
                .transplanted(&trail.stage, stage)
                .ok_or("There is no longer room for the player where the last run stopped")
        });
    }

    pub(super) fn watch(&mut self) {
        if let Some(replay) = self.winning_replay().cloned() {
            self.play();
            self.playtest = self.playtest.take().map(|playtest| playtest.watching(&replay));
        }
    }

    pub(super) fn winning_replay(&self) -> Option<&foothold_runtime::sim::Replay> {
        let findings = self.analysis.of(&self.document().slot()?.stem).filter(|findings| findings.is_current)?;
        Some(findings.checked.as_ref()?.verdict.proof()?.replay())
    }

    pub(super) fn stop(&mut self) {
        self.trail = self.playtest.take().map(Playtest::into_trail);
        self.theatre.audio.stop_music();
    }

    /// Lets time pass in the playtest, or with `None` plays one tick.
    pub(super) fn advance_playtest(&mut self, seconds: Option<f32>) {
        let Some(playtest) = &mut self.playtest else { return };
        let win = playtest.advance(seconds, |stage, state| self.theatre.controls.input(stage, state).alone());
        self.theatre.sound(&self.gallery, &playtest.run);
        if let Some(proof) = win.and_then(|win| Proof::of(&playtest.run.stage, &win)) {
            let stem = playtest.stem.clone();
            self.keep_win(&stem, proof);
        }
    }

    pub(super) fn show_playtest(&mut self, ui: &mut Ui) {
        let is_asking = self.is_asking();
        self.theatre.controls.listen(ui.ctx(), false);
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
        let shown = self.theatre.show(ui, room, &self.gallery, &playtest.run, "", !is_asking && !playtest.is_watched());
        let state = playtest.run.state();
        let verdict = match state.outcome() {
            Outcome::Playing => None,
            Outcome::Won => Some(format!("Won in {} s", clock(state.tick()))),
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
            let again = Bindings::write(self.theatre.controls.bindings.keys(Action::Restart));
            lettering.write_outlined(
                painter,
                &format!("{again} plays again · Esc returns to editing"),
                heading.center_bottom(),
                Align2::CENTER_TOP,
                egui::Color32::WHITE,
            );
        }
        if shown.restart || !is_asking && self.theatre.controls.actions.contains(&Action::Restart) {
            playtest.restart();
        }
    }
}
