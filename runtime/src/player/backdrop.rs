//! What lies behind the menus and round the play area.

use crate::view::{Assets, Painter, RectF};
use crate::window::{Frontend, Lettering, Projection, colour};
use egui::ecolor::Hsva;
use egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use foothold_shared::Pack;
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Margin};

fn seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.time % 3_600.0) as f32
}

/// A background that drifts by, filling `area`.
pub fn scenery(ui: &Ui, area: Rect, frontend: &mut Frontend, assets: &Assets, name: &str, saturation: f32) {
    let tallest = assets
        .background(name)
        .and_then(|(_, layers)| layers.iter().map(|(sheet, _)| assets.sheet(*sheet).size.height).max());
    let pixels_per_point = ui.pixels_per_point();
    let scale = (area.height() * pixels_per_point / tallest.unwrap_or(270).max(135) as f32 - 0.02).ceil().max(1.0)
        / pixels_per_point;
    let view = RectF::new(seconds(ui) * 24.0, 0.0, area.width() / scale, area.height() / scale);
    let mut scene = Painter::new(assets, view, seconds(ui));
    scene.background(name, view.end().y, 0.0);
    let projection = Projection { origin: view.corner, corner: area.min, scale, pixels_per_point };
    frontend.textures.draw_saturated(&ui.painter_at(area), assets, &scene.quads, projection, saturation);
}

/// The title's letters and the tagline. Returns the room left under them.
pub fn title(ui: &Ui, area: Rect, lettering: &Lettering, title: &str, tagline: &str, is_rainbow: bool) -> Rect {
    let painter = ui.painter_at(area);
    let plain_width = lettering.set(&painter, title, 1.0, f32::INFINITY).size().x;
    let size =
        (area.width() * 0.9 / plain_width.max(1.0)).min(area.height() / lettering.unit / 64.0).floor().clamp(1.0, 4.0);
    let whole = lettering.set(&painter, title, size, area.width());
    let top = area.center_top() + vec2(0.0, area.height() * 0.05);
    let rect = lettering.put_outlined(&painter, whole.clone(), top, Align2::CENTER_TOP, lettering.accent);
    // The rainbow is the same letters again, seen through a row of narrow slits.
    for slit in (0..48).filter(|_| is_rainbow).map(|slit| slit as f32 / 48.0) {
        let strip = Rect::from_x_y_ranges(
            rect.left() + rect.width() * slit..=rect.left() + rect.width() * (slit + 1.0 / 47.0),
            rect.y_range(),
        );
        lettering.put(
            &ui.painter_at(strip),
            whole.clone(),
            top,
            Align2::CENTER_TOP,
            Hsva::new((slit - seconds(ui) * 0.25).rem_euclid(1.0), 0.8, 1.0, 1.0).into(),
        );
    }
    under(ui, area.with_min_y(rect.bottom()), lettering, tagline)
}

/// As [`title`], with a sprite in place of the letters.
pub fn logo(
    ui: &Ui,
    area: Rect,
    lettering: &Lettering,
    frontend: &mut Frontend,
    assets: &Assets,
    sprite: &str,
    tagline: &str,
) -> Rect {
    let size = assets.sprite(sprite).size;
    let pixels_per_point = ui.pixels_per_point();
    let most = (area.width() * 0.9 / size.x).min(area.height() * 0.31 / size.y) * pixels_per_point;
    let scale = if most >= 1.0 { most.floor() } else { most } / pixels_per_point;
    let centre = pos2(area.center().x, area.top() + area.height() * 0.03 + size.y * scale / 2.0);
    frontend.textures.icon(&ui.painter_at(area), assets, sprite, centre, scale, Color32::WHITE);
    under(ui, area.with_min_y(centre.y + size.y * scale / 2.0), lettering, tagline)
}

fn under(ui: &Ui, area: Rect, lettering: &Lettering, tagline: &str) -> Rect {
    let line = lettering.set(ui.painter(), tagline, 1.0, area.width() * 0.95);
    let bottom = lettering
        .put_outlined(
            ui.painter(),
            line,
            area.center_top() + vec2(0.0, lettering.unit * 2.0),
            Align2::CENTER_TOP,
            lettering.ink,
        )
        .bottom();
    if tagline.is_empty() { area } else { area.with_min_y(bottom.min(area.bottom())) }
}

pub fn margin(ui: &Ui, room: Rect, pack: &Pack, calm: bool) {
    ui.painter().rect_filled(room, 0.0, colour(pack.shows().get(&shows::PANEL)));
    if pack.shows().get(&shows::MARGIN) == Margin::Twinkling {
        let mut rng = fastrand::Rng::with_seed(7);
        let tints = pack
            .readable_levels()
            .take(64)
            .map(|level| colour(pack.rules_of(level).get(&look::TINT)))
            .collect::<Vec<_>>();
        for tint in tints.iter().cycle().take((room.area() / 900.0) as usize) {
            let at = room.lerp_inside([rng.f32(), rng.f32()]);
            let size = rng.u8(2..5);
            let glow = (seconds(ui) * (0.6 + rng.f32() * 1.6) * f32::from(!calm) + rng.f32() * 7.0).sin() * 0.45 + 0.55;
            ui.painter().rect_filled(
                Rect::from_center_size(at.round(), egui::Vec2::splat(size.into())),
                0.0,
                tint.gamma_multiply(glow),
            );
        }
    }
}
