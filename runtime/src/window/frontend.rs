//! Everything that showing a [`Run`] needs, kept from frame to frame.

use super::hud::Hud;
use super::{Audio, Controls, Lettering, Projection, Textures, colour, genres};
use crate::run::Run;
use crate::sim::Simulation;
use crate::view::Assets;
use egui::{Color32, CursorIcon, Rect, Sense, Ui};
use foothold_shared::rules::look;

#[derive(Default)]
pub struct Frontend {
    pub textures: Textures,
    pub audio: Audio,
    pub controls: Controls,
    /// Less shake and flashing.
    pub calm: bool,
}

/// What came of showing a run.
#[derive(Clone, Debug)]
pub struct Shown {
    pub area: Rect,
    pub projection: Projection,
    pub lettering: Lettering,
    /// The HUD's Restart button was clicked.
    pub restart: bool,
}

impl Frontend {
    /// One that never opens a sound device.
    pub fn silent() -> Self {
        Self { audio: Audio::silent(), ..Self::default() }
    }

    /// Plays the sounds of what has just happened, and the level's music.
    pub fn sound(&mut self, assets: &Assets, run: &mut Run) {
        for name in run.take_sounds() {
            self.audio.play(assets, name);
        }
        self.audio.keep_playing(assets, &run.stage().rules().get(&look::MUSIC));
    }

    /// Draws the level and its HUD in the middle of `room`. While `is_live`, the pointer aims and fires.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, assets: &Assets, run: &Run, name: &str, is_live: bool) -> Shown {
        let scene = run.paint(assets, self.calm);
        let projection = Projection::fitting(scene.view, room, ui.pixels_per_point());
        let area = projection.rect(scene.view);
        let painter = ui.painter_at(area);
        self.textures.draw_saturated(&painter, assets, &scene.quads, projection, run.saturation());

        let lettering = Lettering::new(ui.ctx(), assets, run.stage().pack().shows(), area);
        let field = ui.interact(area, ui.scope_id().with("play area"), Sense::hover());
        let tint = colour(run.stage().rules().get(&look::TINT));
        let mut hud = Hud {
            textures: &mut self.textures,
            painter: &painter,
            assets,
            lettering: &lettering,
            run,
            area,
            projection,
            tint,
            name,
            rows: 0,
        };
        genres::hud(&mut hud, ui);
        hud.line(&self.controls);
        let button = hud.restart_button(ui);
        let takes_clicks =
            is_live && !button.as_ref().is_some_and(egui::Response::contains_pointer) && field.contains_pointer();
        let aims = genres::pointer_use(run.stage(), run.state()).is_some_and(|pointer| pointer.shows_crosshair);
        if let Some(pointer) = field.hover_pos().filter(|_| takes_clicks && aims) {
            ui.ctx().set_cursor_icon(CursorIcon::None);
            self.textures.icon(&painter, assets, "hud/crosshair", pointer, lettering.unit, Color32::WHITE);
        }
        let controls = genres::scheme(run.stage().pack().genre).controls.iter();
        let useful: Vec<_> = controls.filter(|control| is_live && (control.is_useful)(run.stage().rules())).collect();
        self.controls.touch.show(ui, room, &lettering, &useful);
        self.controls.watch_pointer(ui.ctx(), area, projection, takes_clicks);
        Shown { area, projection, lettering, restart: button.is_some_and(|button| button.clicked()) }
    }
}
