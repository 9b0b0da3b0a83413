//! Where each panel goes while a pack is edited, and what each is given.

use super::workspace::Workspace;
use crate::canvas::{self, WorldMap};
use crate::panels::commands::Commands;
use crate::panels::{status_bar, toolbar};
use crate::preferences::Preferences;
use crate::renderer::Renderer;
use crate::request::Requests;
use egui::{CentralPanel, Context, Panel, Ui};
use foothold_runtime::window::Frontend;

/// As the designer has dragged them, in points.
pub struct PanelSizes {
    drawer: f32,
    palette: f32,
    inspector: f32,
}

impl PanelSizes {
    pub fn store_in(self, preferences: &mut Preferences) {
        preferences.drawer_height = self.drawer as u16;
        preferences.palette_width = self.palette as u16;
        preferences.inspector_width = self.inspector as u16;
    }
}

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    renderer: &mut Renderer,
    commands: &mut Commands,
    preferences: &Preferences,
    notice: Option<&str>,
    is_asking: bool,
) -> PanelSizes {
    let kit = workspace.kit();
    let Workspace { bench, analysis, canvas, map, kits, trail, pack_problems, panels, .. } = workspace;
    let room = ui.available_size();
    let mut no_kit = None;
    let chosen_kit = bench.document.slot().map_or(&mut no_kit, |slot| kits.entry(slot.stem.clone()).or_default());
    Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, bench, analysis, chosen_kit, commands));
    let hint = if map.is_open { WorldMap::HINT.into() } else { bench.hint() };
    Panel::bottom("status").show(ui, |ui| status_bar::show(ui, &canvas.navigation, notice, &hint));
    let drawer = Panel::bottom("drawer")
        .resizable(true)
        .default_size(preferences.drawer_height.into())
        .size_range(112.0..=room.y * 0.6)
        .show(ui, |ui| panels.drawer.show(ui, bench, analysis, pack_problems, renderer.assets, commands));
    let palette = Panel::left("palette")
        .resizable(true)
        .default_size(preferences.palette_width.into())
        .size_range(150.0..=room.x * 0.35)
        .show(ui, |ui| panels.palette.show(ui, bench, renderer, commands));
    if let Some(tab) = palette.inner {
        // What has been picked up can only be used in a level.
        map.is_open = false;
        panels.inspector.tab = tab;
    }
    let inspector = Panel::right("inspector")
        .resizable(true)
        .default_size(preferences.inspector_width.into())
        .size_range(250.0..=(room.x * 0.4).max(250.0))
        .show(ui, |ui| panels.inspector.show(ui, bench, renderer, &mut panels.renaming, commands));
    CentralPanel::no_frame().show(ui, |ui| {
        if map.is_open {
            return map.show(ui, &mut bench.document, analysis, renderer, commands.requests);
        }
        analysis.want_reach(None);
        let level = bench.document.level().map(|level| level.id);
        let shown = canvas::Shown {
            findings: bench.document.slot().and_then(|slot| analysis.of(&slot.stem)),
            kit,
            trail: trail.as_ref().filter(|trail| Some(trail.level) == level),
            switches: commands.states,
            takes_input: !is_asking && !panels.had_popup,
        };
        canvas.show(ui, bench, renderer, shown);
    });
    PanelSizes {
        drawer: drawer.response.rect.height(),
        palette: palette.response.rect.width(),
        inspector: inspector.response.rect.width(),
    }
}

pub fn show_pack_windows(
    context: &Context,
    workspace: &mut Workspace,
    frontend: &mut Frontend,
    requests: &mut Requests,
) {
    let Workspace { bench, panels, assets, .. } = workspace;
    let renderer = &mut Renderer { assets, textures: &mut frontend.textures };
    panels.art.show(context, &mut bench.document, renderer, &mut frontend.audio, &mut panels.renaming, requests);
    panels.presentation.show(context, &mut bench.document, renderer);
}
