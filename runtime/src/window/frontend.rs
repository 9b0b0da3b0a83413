//! Everything that showing a [`Run`] needs, kept from frame to frame.

use super::hud::Hud;
use super::{Audio, Bindings, Controls, Lettering, Projection, Textures, colour};
use crate::run::Run;
use crate::sim::Simulation;
use crate::view::{Assets, Painter, PointF, RectF, Rgba};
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
    /// Plays the sounds of what has just happened, and the level's music.
    pub fn sound(&mut self, assets: &Assets, run: &Run) {
        let mut names: Vec<_> = run.events.iter().filter_map(|event| Audio::sound_of(event.what)).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().for_each(|name| self.audio.play(assets, name));
        self.audio.keep_playing(assets, &run.stage.rules().get(&look::MUSIC));
    }

    /// Draws the level and its HUD in the middle of `room`. While `is_live`, the pointer aims and fires.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, assets: &Assets, run: &Run, name: &str, is_live: bool) -> Shown {
        let scene = run.paint(assets, self.calm);
        let projection = Projection::fitting(scene.view, room, ui.pixels_per_point());
        let area = projection.rect(scene.view);
        let painter = ui.painter_at(area);
        self.textures.draw_saturated(&painter, assets, &scene.quads, projection, run.saturation());

        let lettering = Lettering::new(ui.ctx(), assets, run.stage.pack().shows(), area);
        let field = ui.interact(area, ui.scope_id().with("play area"), Sense::hover());
        let tint = colour(run.stage.rules().get(&look::TINT));
        let mut hud = Hud {
            frontend: self,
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
        hud.show(ui);
        let button = hud.restart_button(ui);
        let takes_clicks =
            is_live && !button.as_ref().is_some_and(egui::Response::contains_pointer) && field.contains_pointer();
        if let Some(pointer) = field
            .hover_pos()
            .filter(|_| takes_clicks && run.stage.platformer().is_some_and(|stage| stage.tuning.guns.is_some()))
        {
            ui.ctx().set_cursor_icon(CursorIcon::None);
            self.icon(&painter, assets, "hud/crosshair", pointer, lettering.unit, Color32::WHITE);
        }
        let actions = run.stage.pack().genre.declaration().actions.iter().copied();
        let useful: Vec<_> =
            actions.filter(|action| is_live && Bindings::is_useful(*action, run.stage.rules())).collect();
        self.controls.touch.show(ui, room, &lettering, &useful);
        self.controls.watch_pointer(ui.ctx(), area, projection, takes_clicks);
        Shown { area, projection, lettering, restart: button.is_some_and(|button| button.clicked()) }
    }

    /// A sprite round `centre`, at `scale` points to each of its pixels.
    pub fn icon(
        &mut self,
        painter: &egui::Painter,
        assets: &Assets,
        name: &str,
        centre: egui::Pos2,
        scale: f32,
        tint: Color32,
    ) {
        let seconds = painter.ctx().input(|input| input.time % 3_600.0) as f32;
        let mut scene = Painter::new(assets, RectF::new(-1e5, -1e5, 2e5, 2e5), seconds);
        scene.centred(name, seconds, PointF::default(), Rgba(tint.to_srgba_unmultiplied()));
        let projection = Projection {
            origin: PointF::default(),
            corner: centre,
            scale,
            pixels_per_point: painter.pixels_per_point(),
        };
        self.textures.draw(painter, assets, &scene.quads, projection);
    }
}
