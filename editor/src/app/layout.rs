//! Where each panel goes while a pack is edited, and what each is given.

use super::workspace::Workspace;
use crate::canvas;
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
    let Workspace { bench, analysis, canvas, trail, pack_problems, panels, .. } = workspace;
    let room = ui.available_size();
    Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, bench, analysis, commands));
    Panel::bottom("status").show(ui, |ui| status_bar::show(ui, &canvas.navigation, notice, &bench.hint()));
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
        panels.inspector.tab = tab;
    }
    let inspector = Panel::right("inspector")
        .resizable(true)
        .default_size(preferences.inspector_width.into())
        .size_range(250.0..=(room.x * 0.4).max(250.0))
        .show(ui, |ui| panels.inspector.show(ui, bench, renderer, &mut panels.renaming, commands));
    let stem = bench.document.slot().map(|slot| &slot.stem);
    let shown = canvas::Shown {
        findings: stem.and_then(|stem| analysis.of(stem)),
        trail: trail.as_ref().filter(|trail| Some(&trail.stem) == stem),
        switches: commands.states,
        takes_input: !is_asking && !panels.had_popup,
    };
    CentralPanel::no_frame().show(ui, |ui| canvas.show(ui, bench, renderer, shown));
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
