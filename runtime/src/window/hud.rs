//! What is written over the level during play. A part shows only where the pack asks for it and the level gives it a meaning.

use super::{Lettering, Projection, Theatre, colour};
use crate::run::Run;
use crate::sim::platformer::Tuning;
use crate::sim::{TICKS_PER_SECOND, Ticks};
use crate::view::{Gallery, Span};
use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use foothold_shared::Kind;
use foothold_shared::field::Choice;
use foothold_shared::kinds::{Category, KeyColour, sign};
use foothold_shared::rules::presentation::{self as shows, HudPart};

/// A sign shows in full within this many pixels, and fades out over half as many more.
const READING_DISTANCE: f32 = 36.0;

pub(super) struct Hud<'a> {
    pub theatre: &'a mut Theatre,
    pub painter: &'a Painter,
    pub gallery: &'a Gallery,
    pub lettering: &'a Lettering,
    pub run: &'a Run,
    pub area: Rect,
    pub projection: Projection,
    pub tint: Color32,
}

/// Seconds and tenths.
pub fn clock(ticks: Ticks) -> String {
    let tenths = u64::from(ticks) * 10 / TICKS_PER_SECOND as u64;
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl Hud<'_> {
    fn has(&self, part: HudPart) -> bool {
        self.run.stage.pack.shows().get(&shows::HUD).has(part)
    }

    fn icon(&mut self, name: &str, centre: Pos2, tint: Color32) {
        // A pack's own sprite may be larger than a row of the HUD.
        let (size, pixel) = (self.gallery.sprite(name).size, 1.0 / self.painter.pixels_per_point());
        let fitting = self.lettering.unit * (16.0 / size.x.max(size.y)).min(1.0);
        let scale = if fitting >= pixel { (fitting / pixel).floor() * pixel } else { fitting };
        self.theatre.icon(self.painter, self.gallery, name, centre, scale, tint);
    }

    fn bar(&mut self, icon: &str, at: Pos2, share: f32, height: f32, fill: Color32) {
        let unit = self.lettering.unit;
        let track = Rect::from_min_size(at + vec2(9.0, -height / 2.0) * unit, vec2(56.0, height) * unit);
        self.painter.rect_filled(track.expand(unit), unit, Color32::from_rgb(27, 21, 40));
        self.painter.rect_filled(track, 0.0, Color32::from_rgb(70, 58, 92));
        let filled = track.with_max_x(track.left() + (56.0 * share.clamp(0.0, 1.0)).ceil() * unit);
        self.painter.rect_filled(filled, 0.0, fill);
        self.painter.rect_filled(filled.with_max_y(filled.top() + unit), 0.0, Color32::from_white_alpha(90));
        self.icon(icon, at, Color32::WHITE);
    }

    pub fn gauges(&mut self, name: &str) {
        let (run, unit) = (self.run, self.lettering.unit);
        let (stage, state, hero) = (&run.stage, run.state(), &run.state().hero);
        let mut row = self.area.left_top() + vec2(11.0, -3.0) * unit;
        let mut next_row = || {
            row.y += 14.0 * unit;
            row
        };
        if self.has(HudPart::Clock) || stage.goal.time_limit.is_some() {
            let at = next_row();
            let left = stage.goal.time_limit.map(|limit| limit.saturating_sub(state.tick()));
            let ink = if left.is_some_and(|left| left < 5 * TICKS_PER_SECOND as Ticks) {
                Color32::from_rgb(238, 90, 82)
            } else {
                self.tint
            };
            self.icon("hud/clock", at, Color32::WHITE);
            self.lettering.write_outlined(
                self.painter,
                &clock(left.unwrap_or(state.tick())),
                at + vec2(9.0 * unit, 0.0),
                Align2::LEFT_CENTER,
                ink,
            );
        }
        let most = stage.tuning.most_health;
        let is_threatened = hero.health < most && hero.is_alive()
            || state
                .actors
                .iter()
                .any(|actor| stage.thing(actor.thing).kind.declaration().category == Category::Enemies);
        if self.has(HudPart::Health) && stage.tuning.counts_lives {
            let at = next_row();
            (0..most).for_each(|life| {
                self.icon(
                    if life < hero.health { "hud/heart" } else { "hud/heart_empty" },
                    at + vec2(life as f32 * 13.0 * unit, 0.0),
                    Color32::WHITE,
                )
            });
        } else if self.has(HudPart::Health) && most > 1 && (stage.tuning.respawns || is_threatened) {
            self.bar("hud/heart", next_row(), hero.health as f32 / most as f32, 6.0, Color32::from_rgb(238, 90, 82));
        }
        if self.has(HudPart::Stamina) && stage.tuning.sprint.is_some() {
            let fill = if hero.winded { Color32::from_rgb(154, 146, 176) } else { Color32::from_rgb(251, 185, 54) };
            self.bar("hud/stamina", next_row(), hero.stamina as f32 / Tuning::FULL_STAMINA as f32, 4.0, fill);
        }
        let (at, shows_keys) = (next_row(), self.has(HudPart::Keys));
        let keys =
            KeyColour::ALL.iter().flat_map(|key| std::iter::repeat_n(*key, state.keys[*key as usize].min(8).into()));
        for (index, key) in keys.enumerate().filter(|_| shows_keys) {
            self.icon("key", at + vec2(index as f32 * 13.0, 2.0) * unit, colour(key.colour()));
        }
        self.counters(name);
        if let Some((text, opacity)) = run.line() {
            self.bubble(
                self.lettering,
                text,
                self.area.center_top() + vec2(0.0, 6.0 * unit),
                Align2::CENTER_TOP,
                self.area.width() - 170.0 * unit,
                opacity,
            );
        }
    }

    fn counters(&mut self, name: &str) {
        let (state, goal, unit) = (self.run.state(), &self.run.stage.goal, self.lettering.unit);
        let asked = |done: u32, all: Option<u32>| {
            all.filter(|all| *all > 0 && self.has(HudPart::Goal)).map(|all| format!("{}/{all}", done.min(all)))
        };
        let rows = [
            ("", (self.has(HudPart::Name) && !name.is_empty()).then(|| name.to_owned()), Color32::WHITE),
            ("hud/star", self.has(HudPart::Score).then(|| state.score.to_string()), Color32::WHITE),
            ("hud/enemy", asked(state.foes_down, goal.foes), Color32::WHITE),
            (
                "fragment",
                asked(state.fragments, goal.fragments),
                if self.tint.intensity() > 0.3 { self.tint } else { Color32::WHITE },
            ),
            ("coin", asked(state.coins, Some(goal.coins)), Color32::WHITE),
        ];
        let mut at = self.area.right_top() + vec2(-11.0, 11.0) * unit;
        for (icon, text, tint) in rows.into_iter().filter_map(|(icon, text, tint)| Some((icon, text?, tint))) {
            if !icon.is_empty() {
                self.icon(icon, at, tint);
            }
            self.lettering.write_outlined(
                self.painter,
                &text,
                at + vec2(if icon.is_empty() { 6.0 } else { -9.0 } * unit, 0.0),
                Align2::RIGHT_CENTER,
                self.tint,
            );
            at.y += 14.0 * unit;
        }
    }

    fn bubble(&self, lettering: &Lettering, text: &str, at: Pos2, anchor: Align2, width: f32, opacity: f32) {
        let unit = lettering.unit;
        let galley = lettering.set(self.painter, text, 1.0, width.max(100.0 * unit));
        let plate = anchor.anchor_size(at, galley.size() + vec2(10.0, 6.0) * unit);
        let room = self.area.shrink(2.0 * unit);
        let plate = plate.translate((room.min - plate.min).max((room.max - plate.max).min(vec2(0.0, 0.0))));
        // It must never hide the hero.
        let hero = self.projection.rect(self.run.state().hero.area(&self.run.stage.tuning));
        let opacity =
            if plate.intersects(hero) && anchor == Align2::CENTER_BOTTOM { opacity.min(0.45) } else { opacity };
        lettering.plate(
            self.painter,
            plate,
            Lettering::contrast(self.tint).gamma_multiply(0.88 * opacity),
            self.tint.gamma_multiply(opacity),
        );
        self.lettering.put(
            self.painter,
            galley,
            plate.center(),
            Align2::CENTER_CENTER,
            self.tint.gamma_multiply(opacity),
        );
    }

    pub fn signs(&self) {
        let projection = self.projection;
        // Signs belong to the level, so they are lettered in its pixels and cover the same part of it in any window.
        let lettering =
            Lettering { unit: projection.scale.max(1.0 / projection.pixels_per_point), ..self.lettering.clone() };
        let (stage, view) = (&self.run.stage, projection.span(self.area));
        let signs =
            stage.things_in(view.rect().into(), self.run.state()).into_iter().filter(|thing| thing.kind == Kind::Sign);
        for placed in signs.filter_map(|thing| stage.placed(thing)).take(32) {
            let (post, text) = (Span::from(placed.bounds()), placed.get(&sign::TEXT));
            let nearness = 3.0 - (post.feet() - self.run.hero_feet()).length() * 2.0 / READING_DISTANCE;
            let (opacity, lift) = if placed.get(&sign::ALWAYS) { (1.0, 3.0) } else { (nearness.min(1.0), 16.0) };
            if opacity > 0.0 && !text.is_empty() {
                let above = projection.rect(post).center_top() - vec2(0.0, lift * projection.scale);
                self.bubble(&lettering, &text, above, Align2::CENTER_BOTTOM, 240.0 * lettering.unit, opacity);
            }
        }
    }

    pub fn restart_button(&self, ui: &mut Ui) -> Option<Response> {
        self.has(HudPart::RestartButton).then(|| {
            let (lettering, unit) = (self.lettering, self.lettering.unit);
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
