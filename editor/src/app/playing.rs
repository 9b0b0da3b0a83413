//! Starting a playtest, and a frame of one.

use super::workspace::Workspace;
use crate::panels::commands::Commands;
use crate::panels::{playbar, playfield};
use crate::playtest::Playtest;
use egui::Ui;
use foothold_runtime::game::Proof;
use foothold_runtime::sim::{Simulation, Stage};
use foothold_runtime::window::Frontend;
use foothold_shared::rules::presentation::Action;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Beginning,
    Pointer,
    LastRun,
    WinningRoute,
}

/// A playtest of the current level, or why there can be none.
pub fn begin(workspace: &Workspace, start: Start) -> Result<Playtest, &'static str> {
    let document = &workspace.bench.document;
    let (slot, level) =
        document.slot().zip(document.level()).ok_or("This level cannot be read, so it cannot be played")?;
    let stem = slot.stem.clone();
    let stage = Arc::new(Stage::new(document.pack(), level));
    match start {
        Start::Beginning => Some(Playtest::from_start(stem, stage, fastrand::u64(..)))
            .filter(|playtest| playtest.run.game().is_playing())
            .ok_or("The level needs a start with room for the player; see Problems"),
        Start::Pointer => {
            let first = stage.begin_near(fastrand::u64(..), workspace.canvas.navigation.focus());
            Ok(Playtest::from_state(stem, stage, first.ok_or("There is no room for the player near the pointer")?))
        }
        Start::LastRun => {
            let trail = workspace.trail.as_ref().ok_or("There is no run to resume")?;
            let first = stage.transplant(&trail.moment, &trail.stage);
            let first = first.ok_or("There is no longer room for the player where the last run stopped")?;
            Ok(Playtest::from_state(stem, stage, first))
        }
        Start::WinningRoute => {
            let replay = workspace.analysis.winning_replay(&stem).ok_or("There is no win to watch")?;
            Ok(Playtest::watching(stem, stage, replay))
        }
    }
}

/// Lets time pass, or with `None` plays one tick. Gives a proof in the frame in which the level is won without aids.
pub fn advance(
    playtest: &mut Playtest,
    seconds: Option<f32>,
    workspace: &Workspace,
    frontend: &mut Frontend,
) -> Option<Proof> {
    let bots = workspace.bots;
    // With two seats, a person can end any match by giving up, which proves nothing.
    if playtest.run.stage().pack().genre.is_duel() && bots != [true; 2] {
        playtest.run.forgo_score();
    }
    let win = playtest.advance(seconds, |stage, state| frontend.controls.inputs(stage, state, bots));
    frontend.sound(&workspace.assets, &mut playtest.run);
    Proof::of(&**playtest.run.stage(), &win?)
}

/// As [`advance`] and showing it, for one frame. While `is_asking`, play stands still.
pub fn show(
    ui: &mut Ui,
    playtest: &mut Playtest,
    workspace: &mut Workspace,
    frontend: &mut Frontend,
    commands: &mut Commands,
    is_asking: bool,
) -> Option<Proof> {
    frontend.controls.listen(ui.ctx(), false);
    let mut win = None;
    if !is_asking {
        // Space and the arrows belong to the game, not to the last button clicked.
        if let Some(id) = ui.memory(|memory| memory.focused()) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
        win = advance(playtest, Some(ui.input(|input| input.stable_dt)), workspace, frontend);
        ui.ctx().request_repaint();
    }
    playbar::show(ui, playtest, &mut workspace.bots, commands);
    let is_live = !is_asking && !playtest.is_watched();
    let is_restarted = playfield::show(ui, &playtest.run, frontend, &workspace.assets, is_live);
    if is_restarted || !is_asking && frontend.controls.actions.contains(&Action::Restart) {
        playtest.restart();
    }
    win
}
