//! The platformer's HUD, and its signs.

use super::{DANGER, Flow, Hud};
use crate::sim::platformer::{Stage, State, Tuning};
use crate::view::RectF;
use crate::window::{Lettering, colour};
use egui::{Align2, Color32, vec2};
use foothold_shared::Kind;
use foothold_shared::kinds::{Category, sign};
use foothold_shared::rules::presentation::HudPart;

/// A sign shows in full within this many pixels, and fades out over half as many more.
const READING_DISTANCE: f32 = 36.0;

impl Hud<'_> {
    pub(super) fn platformer(&mut self, stage: &Stage, state: &State) {
        let (hero, unit, most) = (&state.hero, self.lettering.unit, stage.tuning.most_health);
        let is_threatened = hero.health < most && hero.is_alive()
            || state
                .actors
                .iter()
                .any(|actor| stage.thing(actor.thing).kind.declaration().category == Category::Enemies);
        if self.has(HudPart::Health) && stage.tuning.counts_lives {
            let at = self.next_row();
            for life in 0..most {
                let heart = if life < hero.health { "hud/heart" } else { "hud/heart_empty" };
                self.icon(heart, at + vec2(life as f32 * 13.0 * unit, 0.0), Color32::WHITE);
            }
        } else if self.has(HudPart::Health) && most > 1 && (stage.tuning.respawns || is_threatened) {
            let at = self.next_row();
            self.bar("hud/heart", at, hero.health as f32 / most as f32, 6.0, DANGER);
        }
        if self.has(HudPart::Stamina) && stage.tuning.sprint.is_some() {
            let fill = if hero.winded { Color32::from_rgb(154, 146, 176) } else { Color32::from_rgb(251, 185, 54) };
            let at = self.next_row();
            self.bar("hud/stamina", at, hero.stamina as f32 / Tuning::FULL_STAMINA as f32, 4.0, fill);
        }
        let (at, shows_keys) = (self.next_row(), self.has(HudPart::Keys));
        let keys = state.keys.iter().flat_map(|(colour, held)| std::iter::repeat_n(colour, held.min(8).into()));
        for (index, key) in keys.enumerate().filter(|_| shows_keys) {
            self.icon("key", at + vec2(index as f32 * 13.0, 2.0) * unit, colour(key.colour()));
        }
        let asked = |done: u32, all: Option<u32>| {
            all.filter(|all| *all > 0 && self.has(HudPart::Goal)).map(|all| format!("{}/{all}", done.min(all)))
        };
        let fragment_tint = if self.tint.intensity() > 0.3 { self.tint } else { Color32::WHITE };
        self.counters(
            Flow::Downwards,
            [
                ("hud/enemy", asked(state.foes_down, stage.goal.foes), Color32::WHITE),
                ("fragment", asked(state.fragments, stage.goal.fragments), fragment_tint),
                ("coin", asked(state.coins, Some(stage.goal.coins)), Color32::WHITE),
            ],
        );
    }

    pub(super) fn signs(&self, stage: &Stage, state: &State) {
        let (projection, feet) = (self.projection, self.run.moment().hero_feet().unwrap_or_default());
        // Signs belong to the level, so they are lettered in its pixels and cover the same part of it in any window.
        let lettering =
            Lettering { unit: projection.scale.max(1.0 / projection.pixels_per_point), ..self.lettering.clone() };
        let things = stage.things_in(projection.span(self.area).rect().into(), state);
        for placed in
            things.into_iter().filter(|thing| thing.kind == Kind::Sign).filter_map(|thing| stage.placed(thing)).take(32)
        {
            let (post, text) = (RectF::from(placed.bounds()), placed.get(&sign::TEXT));
            let nearness = 3.0 - (post.feet() - feet).length() * 2.0 / READING_DISTANCE;
            let (opacity, lift) = if placed.get(&sign::ALWAYS) { (1.0, 3.0) } else { (nearness.min(1.0), 16.0) };
            if opacity > 0.0 && !text.is_empty() {
                let above = projection.rect(post).center_top() - vec2(0.0, lift * projection.scale);
                let (galley, plate) =
                    self.lay_out(&lettering, &text, above, Align2::CENTER_BOTTOM, 240.0 * lettering.unit);
                // It must never hide the hero.
                let hides_him = plate.intersects(projection.rect(state.hero.area(&stage.tuning)));
                self.bubble(&lettering, galley, plate, if hides_him { opacity.min(0.45) } else { opacity });
            }
        }
    }
}
