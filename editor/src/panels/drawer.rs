//! The panel under the canvas: the levels, the problems, the game or the entities.

use super::commands::Commands;
use super::levels::LevelCards;
use super::table::Table;
use super::{game, tables};
use crate::analysis::Analysis;
use crate::commands::Command;
use crate::tools::Workbench;
use egui::{Rect, Ui};
use foothold_runtime::view::Assets;
use foothold_shared::Problem;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Levels,
    Problems,
    Game,
    Entities,
}

#[derive(Default)]
pub struct Drawer {
    tab: Tab,
    /// Where the levels' cards were last drawn.
    pub levels_area: Option<Rect>,
    cards: LevelCards,
    problems: Table,
    entities: Table,
}

impl Drawer {
    pub fn show_game(&mut self) {
        self.tab = Tab::Game;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        analysis: &Analysis,
        pack_problems: &[Problem],
        assets: &Arc<Assets>,
        commands: &mut Commands,
    ) {
        ui.take_available_space();
        ui.add_space(2.0);
        let of_levels = bench.document.pack().levels.iter().filter_map(|slot| analysis.of(&slot.stem));
        let problem_count = pack_problems.len() + of_levels.map(|findings| findings.problem_count()).sum::<usize>();
        ui.horizontal(|ui| self.header(ui, problem_count, commands));
        self.levels_area = (self.tab == Tab::Levels).then(|| ui.max_rect());
        match self.tab {
            Tab::Levels => self.cards.show(ui, bench, analysis, assets, commands),
            Tab::Problems => {
                tables::problems(ui, &mut self.problems, bench, analysis, pack_problems, commands.requests)
            }
            Tab::Game => game::show(ui, &mut bench.document, analysis, commands),
            Tab::Entities => tables::entities(ui, &mut self.entities, bench, commands.requests),
        }
    }

    fn header(&mut self, ui: &mut Ui, problem_count: usize, commands: &mut Commands) {
        ui.selectable_value(&mut self.tab, Tab::Levels, "Levels")
            .on_hover_text("The pack's levels in order. Drag to reorder; drop files here to add their levels.");
        ui.selectable_value(&mut self.tab, Tab::Problems, format!("Problems ({problem_count})"))
            .on_hover_text("What is wrong, in every level. A click jumps to the place.");
        ui.selectable_value(&mut self.tab, Tab::Game, "Game")
            .on_hover_text("Whether the whole game can be finished, its soft-locks, and what can be skipped.");
        ui.selectable_value(&mut self.tab, Tab::Entities, "Entities")
            .on_hover_text("Every entity in this level. A click selects it.");
        ui.separator();
        match self.tab {
            Tab::Levels => {
                for command in [Command::AddLevel, Command::DuplicateLevel, Command::RemoveLevel] {
                    commands.icon(ui, command);
                }
            }
            Tab::Problems => self.problems.search_box(ui),
            Tab::Game => {}
            Tab::Entities => self.entities.search_box(ui),
        }
    }
}
