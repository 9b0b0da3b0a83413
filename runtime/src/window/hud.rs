//! What is written over the level during play. A part shows only where the pack asks for it and the level gives it a meaning.

use super::{Controls, Lettering, Projection, Textures};
use crate::run::Run;
use crate::sim::{LevelState, Simulation, TICKS_PER_SECOND, Ticks};
use crate::view::Assets;
use egui::{Align2, Color32, Galley, Painter, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use foothold_shared::rules::presentation::{self as shows, HudPart};
use std::sync::Arc;

pub(super) const DANGER: Color32 = Color32::from_rgb(238, 90, 82);
pub(super) const SHADE: Color32 = Color32::from_rgb(27, 21, 40);
pub(super) const TRACK: Color32 = Color32::from_rgb(70, 58, 92);

#[derive(Clone, Copy)]
pub(super) enum Flow {
    Downwards,
    Leftwards,
}

pub(super) struct Hud<'a> {
    pub textures: &'a mut Textures,
    pub painter: &'a Painter,
    pub assets: &'a Assets,
    pub lettering: &'a Lettering,
    pub run: &'a Run,
    pub area: Rect,
    pub projection: Projection,
    pub tint: Color32,
    /// The player's name.
    pub name: &'a str,
    /// How many rows at the top left are taken.
    pub rows: u8,
}

/// Seconds and tenths.
pub fn clock(ticks: Ticks) -> String {
    let tenths = u64::from(ticks) * 10 / TICKS_PER_SECOND as u64;
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl Hud<'_> {
    pub fn has(&self, part: HudPart) -> bool {
        self.run.stage().pack().shows().get(&shows::HUD).has(part)
    }

    pub fn icon(&mut self, name: &str, centre: Pos2, tint: Color32) {
        // A pack's own sprite may be larger than a row of the HUD.
        let size = self.assets.sprite(name).size;
        let pixel = 1.0 / self.painter.pixels_per_point();
        let fitting = self.lettering.unit * (16.0 / size.x.max(size.y)).min(1.0);
        let scale = if fitting >= pixel { (fitting / pixel).floor() * pixel } else { fitting };
        self.textures.icon(self.painter, self.assets, name, centre, scale, tint);
    }

    pub fn bar(&mut self, icon: &str, at: Pos2, share: f32, height: f32, fill: Color32) {
        let unit = self.lettering.unit;
        let track = Rect::from_min_size(at + vec2(9.0, -height / 2.0) * unit, vec2(56.0, height) * unit);
        self.painter.rect_filled(track.expand(unit), unit, SHADE);
        self.painter.rect_filled(track, 0.0, TRACK);
        let filled = track.with_max_x(track.left() + (56.0 * share.clamp(0.0, 1.0)).ceil() * unit);
        self.painter.rect_filled(filled, 0.0, fill);
        self.painter.rect_filled(filled.with_max_y(filled.top() + unit), 0.0, Color32::from_white_alpha(90));
        self.icon(icon, at, Color32::WHITE);
    }

    /// Where the next row at the top left goes.
    pub fn next_row(&mut self) -> Pos2 {
        self.rows += 1;
        self.area.left_top() + vec2(11.0, f32::from(self.rows) * 14.0 - 3.0) * self.lettering.unit
    }

    pub fn caption(&self, text: &str, at: Pos2, ink: Color32) {
        self.lettering.write_outlined(self.painter, text, at, Align2::LEFT_CENTER, ink);
    }

    pub fn banner(&self, text: &str, size: f32, ink: Color32) {
        let galley = self.lettering.set(self.painter, text, size, self.area.width());
        let at = self.area.lerp_inside([0.5, 0.3]);
        self.lettering.put_outlined(self.painter, galley, at, Align2::CENTER_CENTER, ink);
    }

    /// The run's line of text.
    pub fn line(&self, controls: &Controls) {
        let unit = self.lettering.unit;
        if let Some((text, opacity)) = self.run.line() {
            let top = self.area.center_top() + vec2(0.0, 6.0 * unit);
            let (galley, plate) = self.lay_out(
                self.lettering,
                &controls.spell_out(text),
                top,
                Align2::CENTER_TOP,
                self.area.width() - 170.0 * unit,
            );
            self.bubble(self.lettering, galley, plate, opacity);
        }
    }

    pub fn clock(&mut self, limit: Option<Ticks>) {
        if self.has(HudPart::Clock) || limit.is_some() {
            let at = self.next_row();
            let tick = self.run.state().tick();
            let left = limit.map(|limit| limit.saturating_sub(tick));
            let ink = if left.is_some_and(|left| left < 5 * TICKS_PER_SECOND as Ticks) { DANGER } else { self.tint };
            self.icon("hud/clock", at, Color32::WHITE);
            self.caption(&clock(left.unwrap_or(tick)), at + vec2(9.0 * self.lettering.unit, 0.0), ink);
        }
    }

    /// The name and score at the top right, and after them those of `own` that have a text.
    pub fn counters<const N: usize>(&mut self, flow: Flow, own: [(&str, Option<String>, Color32); N]) {
        let unit = self.lettering.unit;
        let common = [
            ("", (self.has(HudPart::Name) && !self.name.is_empty()).then(|| self.name.to_owned()), Color32::WHITE),
            ("hud/star", self.has(HudPart::Score).then(|| self.run.state().score().to_string()), Color32::WHITE),
        ];
        let mut at = self.area.right_top() + vec2(-11.0, 11.0) * unit;
        for (icon, text, tint) in
            common.into_iter().chain(own).filter_map(|(icon, text, tint)| Some((icon, text?, tint)))
        {
            if !icon.is_empty() {
                self.icon(icon, at, tint);
            }
            let end = at + vec2(if icon.is_empty() { 6.0 } else { -9.0 } * unit, 0.0);
            let written = self.lettering.write_outlined(self.painter, &text, end, Align2::RIGHT_CENTER, self.tint);
            match flow {
                Flow::Downwards => at.y += 14.0 * unit,
                Flow::Leftwards => at.x = written.left() - 14.0 * unit,
            }
        }
    }

    /// A text, and a plate for it inside the play area.
    pub fn lay_out(
        &self,
        lettering: &Lettering,
        text: &str,
        at: Pos2,
        anchor: Align2,
        width: f32,
    ) -> (Arc<Galley>, Rect) {
        let galley = lettering.set(self.painter, text, 1.0, width.max(100.0 * lettering.unit));
        let plate = anchor.anchor_size(at, galley.size() + vec2(10.0, 6.0) * lettering.unit);
        let room = self.area.shrink(2.0 * lettering.unit);
        (galley, plate.translate((room.min - plate.min).max((room.max - plate.max).min(vec2(0.0, 0.0)))))
    }

    pub fn bubble(&self, lettering: &Lettering, galley: Arc<Galley>, plate: Rect, opacity: f32) {
        let ink = self.tint.gamma_multiply(opacity);
        lettering.plate(self.painter, plate, Lettering::contrast(self.tint).gamma_multiply(0.88 * opacity), ink);
        self.lettering.put(self.painter, galley, plate.center(), Align2::CENTER_CENTER, ink);
    }

    pub fn restart_button(&self, ui: &mut Ui) -> Option<Response> {
        self.has(HudPart::RestartButton).then(|| {
            let lettering = self.lettering;
            let unit = self.lettering.unit;
            let rect =
                Align2::CENTER_BOTTOM.anchor_size(self.area.center_bottom() - vec2(0.0, unit), vec2(44.0, 14.0) * unit);
            let button = ui.interact(rect, ui.scope_id().with("restart"), Sense::CLICK);
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Restart"));
            let (fill, ink) = if button.hovered() {
                (lettering.accent, Lettering::contrast(lettering.accent))
            } else {
                (lettering.panel, lettering.ink)
            };
            lettering.plate(self.painter, rect, fill, lettering.ink);
            lettering.write(self.painter, "Restart", rect.center(), Align2::CENTER_CENTER, ink);
            button
        })
    }
}
