//! The drawer's page for the whole game: its verdict, its soft-locks, and what can be skipped, each with a play to watch.

use super::badge::Badge;
use super::commands::Commands;
use crate::analysis::Analysis;
use crate::commands::Command;
use crate::document::Document;
use crate::request::{Request, Requests};
use egui::{Label, RichText, Sense, Ui};
use foothold_runtime::game::Script;
use foothold_shared::{Cell, LevelId, Severity};
use std::sync::Arc;

/// More levels that are never entered than this are counted, not named.
const MOST_NAMED: usize = 12;

pub fn show(ui: &mut Ui, document: &mut Document, analysis: &Analysis, commands: &mut Commands) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let failure = analysis.game.as_ref().and_then(|game| game.verdict.failure());
        ui.horizontal(|ui| {
            if commands.states.can(Command::WatchGame) {
                commands.button(ui, Command::WatchGame, "Watch the game");
            }
            if Badge::of_game(ui, analysis).show(ui).clicked()
                && let Some((failure, room)) = failure.and_then(|failure| Some((failure, failure.room?)))
            {
                go_to(document, room, failure.target.or(failure.stopped), commands.requests);
            }
        });
        let Some(game) = &analysis.game else { return };
        let name_of =
            |document: &Document, id| document.story().atlas.find(id).map(|(_, room)| room.level.name.clone());
        for lock in &game.soft_locks {
            let visuals = ui.visuals();
            let colour = if lock.severity == Severity::Error { visuals.error_fg_color } else { visuals.warn_fg_color };
            let text = format!("{} · {}", name_of(document, lock.level).unwrap_or_default(), lock.to_problem().message);
            if row(ui, RichText::new(text).color(colour), &lock.script, commands.requests) {
                go_to(document, lock.level, Some(lock.at), commands.requests);
            }
        }
        for skip in &game.skips {
            row(ui, RichText::new(&skip.message), &skip.script, commands.requests);
        }
        if !game.unreached.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(ui.visuals().warn_fg_color, "No play can enter");
                for level in game.unreached.iter().take(MOST_NAMED) {
                    if ui.link(name_of(document, *level).unwrap_or_default()).clicked() {
                        go_to(document, *level, None, commands.requests);
                    }
                }
                if let Some(more @ 1..) = game.unreached.len().checked_sub(MOST_NAMED) {
                    ui.label(format!("and {more} more"));
                }
            });
        }
    });
}

/// True if its text was clicked.
fn row(ui: &mut Ui, text: RichText, script: &Arc<Script>, requests: &mut Requests) -> bool {
    let row = ui.horizontal(|ui| {
        let name = format!("Watch: {}", text.text());
        if ui
            .button("Watch")
            .accessible_name(name)
            .on_hover_text("Plays the last seconds of a real play that does this")
            .clicked()
        {
            requests.push(Request::Watch(script.clone()));
        }
        ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked()
    });
    row.inner
}

fn go_to(document: &mut Document, level: LevelId, at: Option<Cell>, requests: &mut Requests) {
    let Some(stem) = document.pack().index_of_id(level).map(|index| document.pack().levels[index].stem.clone()) else {
        return;
    };
    document.go_to(&stem);
    if let Some(cell) = at {
        requests.push(Request::LookAt(stem, cell.rect().centre()));
    }
}
