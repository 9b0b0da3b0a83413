//! Starting a playtest, and a frame of one.

use super::workspace::Workspace;
use crate::panels::commands::Commands;
use crate::panels::{playbar, playfield};
use crate::playtest::Playtest;
use egui::Ui;
use foothold_runtime::game::{Aids, Outline, Playthrough, Rooms, Script, Standing, Story};
use foothold_runtime::sim::{Replay, Simulation, Stage};
use foothold_runtime::window::Frontend;
use foothold_shared::Pack;
use foothold_shared::rules::presentation::Action;
use std::sync::Arc;

/// A soft-lock or a skip is watched for this many ticks up to its end.
const LAST_TICKS: usize = 15 * 60;

#[derive(Clone, Debug)]
pub enum Start {
    Beginning,
    Pointer,
    LastRun,
    WinningRoute,
    WholeGame,
    EndOf(Arc<Script>),
}

/// A run is resumed in the room where it stopped, and play from the pointer begins in the room that is under that.
pub fn go_to_its_room(Workspace { bench, canvas, trail, .. }: &mut Workspace, start: &Start) {
    let document = &mut bench.document;
    let stem = match start {
        Start::LastRun => {
            let index = trail.as_ref().and_then(|trail| document.pack().index_of_id(trail.level));
            index.map(|index| document.pack().levels[index].stem.clone())
        }
        Start::Pointer => document.neighbour_at(canvas.navigation.focus()).map(|(slot, corner)| {
            canvas.navigation.step_into(&slot.stem, corner);
            slot.stem.clone()
        }),
        _ => None,
    };
    if let Some(stem) = stem {
        document.go_to(&stem);
    }
}

/// A playtest from the current level, or why there can be none.
pub fn begin(workspace: &Workspace, start: Start) -> Result<Playtest, &'static str> {
    const NO_WIN: &str = "There is no win to watch";
    let Workspace { bench, analysis, .. } = workspace;
    let document = &bench.document;
    let story = document.story().clone();
    match start {
        Start::WholeGame => {
            let script = analysis.game.as_ref().and_then(|game| game.verdict.script()).ok_or(NO_WIN)?;
            return Playtest::watching(story, script, |_, _| true).ok_or(NO_WIN);
        }
        Start::EndOf(script) => return Playtest::watching(story, &script, |_, left| left <= LAST_TICKS).ok_or(NO_WIN),
        _ => {}
    }
    let (slot, level) =
        document.slot().zip(document.level()).ok_or("This level cannot be read, so it cannot be played")?;
    // A level whose id an earlier one has too can only be played alone.
    let story = match story.atlas.index_of(level.id) == document.index() {
        true => story,
        false => Arc::new(Story::of(&Pack { levels: vec![slot.clone()], ..document.pack().without_levels() })),
    };
    let (world, room) = story.atlas.find(level.id).ok_or("This level cannot be played")?;
    let kit = workspace.kit();
    let standing = Standing { carry: kit.carry(), ..Standing::new(level.id, true) };
    let game: Playthrough = Playthrough::new(story.clone(), standing, Aids::NONE, fastrand::u64(..))
        .ok_or("This level cannot be played")?;
    let near = |spot| {
        let mut first = game.stage().begin_near(fastrand::u64(..), spot)?;
        kit.give_to(&mut first, game.stage());
        Some(Playtest::from_state(&game, first))
    };
    match start {
        Start::Beginning if !world.is_lone() && !room.has_start() => {
            let way_in = analysis.arrival(slot).feet.map(|feet| feet.standing_cell().rect().centre());
            near(way_in.unwrap_or(level.bounds().centre())).ok_or("There is no room for the player here")
        }
        Start::Beginning if !game.is_playing() => Err("The level needs a start with room for the player; see Problems"),
        Start::Beginning if kit.keys == Default::default() => Ok(Playtest::from_start(game)),
        Start::Beginning => {
            let mut first = game.state().clone();
            kit.give_to(&mut first, game.stage());
            Ok(Playtest::from_state(&game, first))
        }
        Start::Pointer => {
            near(workspace.canvas.navigation.focus()).ok_or("There is no room for the player near the pointer")
        }
        Start::LastRun => {
            let trail = workspace.trail.as_ref().ok_or("There is no run to resume")?;
            let stage = Rooms::<Stage>::new(&story.pack, world.clone()).stage(trail.stage.whereabouts(&trail.moment));
            let first = stage.and_then(|stage| stage.transplant(&trail.moment, &trail.stage));
            Ok(Playtest::from_state(
                &game,
                first.ok_or("There is no longer room for the player where the last run stopped")?,
            ))
        }
        Start::WinningRoute | Start::WholeGame | Start::EndOf(_) => {
            let win = analysis.win(&slot.stem).ok_or(NO_WIN)?;
            let standing = Standing { carry: win.brought, ..Standing::new(Outline::of(&story).way_in(world), false) };
            let script = Script::new(standing, win.proof.replay());
            Playtest::watching(story.clone(), &script, |game, _| game.stage().level().id == level.id).ok_or(NO_WIN)
        }
    }
}

/// Lets time pass, or with `None` plays one tick. Gives the inputs in the frame in which a step is won without aids.
pub fn advance(
    playtest: &mut Playtest,
    seconds: Option<f32>,
    workspace: &Workspace,
    frontend: &mut Frontend,
) -> Option<Replay> {
    let bots = workspace.bots;
    // With two seats, a person can end any match by giving up, which proves nothing.
    if playtest.run.stage().pack().genre.is_duel() && bots != [true; 2] {
        playtest.run.forgo_score();
    }
    let win = playtest.advance(seconds, |stage, state| frontend.controls.inputs(stage, state, bots));
    frontend.sound(&workspace.assets, &mut playtest.run);
    win
}

/// As [`advance`] and showing it, for one frame. While `is_asking`, play stands still.
pub fn show(
    ui: &mut Ui,
    playtest: &mut Playtest,
    workspace: &mut Workspace,
    frontend: &mut Frontend,
    commands: &mut Commands,
    is_asking: bool,
) -> Option<Replay> {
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
    let is_restarted = playfield::show(ui, playtest, frontend, &workspace.assets, is_live);
    if is_restarted || !is_asking && frontend.controls.actions.contains(&Action::Restart) {
        playtest.restart();
    }
    win
}
