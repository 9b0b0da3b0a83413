//! The platformer's controls, HUD and signs.

use crate::sim::Buttons;
use crate::sim::platformer::buttons::{DASH, HEAVY, JUMP, LIGHT, SPRINT};
use crate::sim::platformer::{Stage, State, Tuning};
use crate::view::{Moment, RectF};
use crate::window::hud::{DANGER, Flow, Hud};
use crate::window::interface::{Control, Interface, PointerUse, Scheme};
use crate::window::{Lettering, colour};
use egui::{Align2, Color32, PointerButton, Ui, vec2};
use foothold_shared::kinds::{Category, ability, sign};
use foothold_shared::rules::abilities::Ability;
use foothold_shared::rules::platformer::{self as rules, Steering};
use foothold_shared::rules::presentation::{Action, HudPart};
use foothold_shared::{Kind, Pack};
use gilrs::Button as Pad;

/// A sign shows in full within this many pixels, and fades out over half as many more.
const READING_DISTANCE: f32 = 36.0;

const CONTROLS: &[Control] = &[
    Control::new(Action::Left, Buttons::LEFT),
    Control::new(Action::Right, Buttons::RIGHT),
    Control { is_tapped: true, ..Control::new(Action::Up, Buttons::UP) },
    Control::new(Action::Down, Buttons::DOWN),
    Control {
        pad: &[Pad::South],
        touch_label: Some("Jump"),
        is_tapped: true,
        is_useful: |set| set.get(&rules::JUMP),
        ..Control::new(Action::Jump, JUMP)
    },
    Control {
        pad: &[Pad::West, Pad::RightTrigger],
        mouse: Some(PointerButton::Secondary),
        touch_label: Some("Shot"),
        is_aimed: true,
        is_useful: |set| set.get(&rules::GUNS),
        ..Control::new(Action::Light, LIGHT)
    },
    Control {
        pad: &[Pad::North, Pad::RightTrigger2],
        mouse: Some(PointerButton::Primary),
        touch_label: Some("Blast"),
        is_aimed: true,
        is_useful: |set| set.get(&rules::GUNS),
        ..Control::new(Action::Heavy, HEAVY)
    },
    Control {
        pad: &[Pad::East],
        touch_label: Some("Dash"),
        is_tapped: true,
        is_useful: |set| set.get(&rules::DASH),
        ..Control::new(Action::Dash, DASH)
    },
    Control {
        pad: &[Pad::LeftTrigger],
        touch_label: Some("Run"),
        is_useful: |set| set.get(&rules::SPRINT),
        ..Control::new(Action::Sprint, SPRINT)
    },
];

impl Interface for Stage {
    const SCHEME: Scheme = Scheme { controls: CONTROLS, up_jumps: true };

    fn hud(hud: &mut Hud, _: &Ui, moment: &Moment<Self>) {
        hud.signs(moment);
        hud.doorway(moment.stage, moment.now);
        hud.clock(moment.stage.goal.time_limit);
        hud.platformer(moment.stage, moment.now);
    }

    fn pointer_use(&self, state: &State) -> Option<PointerUse> {
        let is_led = self.rules().get(&rules::STEERING) == Steering::Pointer;
        Some(PointerUse {
            aims_from: state.hero.muzzle(&self.tuning).into(),
            shows_crosshair: self.tuning.guns.is_some(),
            leads: is_led.then(|| state.hero.area(&self.tuning).into()),
        })
    }

    fn controls_note(pack: &Pack) -> Option<&'static str> {
        let each_level = || pack.readable_levels().map(|level| pack.rules_of(level));
        let gives_guns = |entity| pack.place(entity).get(&ability::GIVES) == Ability::Guns;
        let has_guns = pack.readable_levels().flat_map(|level| level.entities.of_kind(Kind::Ability)).any(gives_guns);
        if has_guns || each_level().any(|set| set.get(&rules::GUNS)) {
            Some("The mouse aims: left button heavy, right light")
        } else {
            let is_led = each_level().any(|set| set.get(&rules::STEERING) == Steering::Pointer);
            is_led.then_some("In some levels he walks towards the pointer")
        }
    }
}

impl Hud<'_> {
    fn platformer(&mut self, stage: &Stage, state: &State) {
        let hero = &state.hero;
        let unit = self.lettering.unit;
        let most = state.most_health(&stage.tuning);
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
        let at = self.next_row();
        let shows_keys = self.has(HudPart::Keys);
        let keys = state.keys.iter().flat_map(|(colour, held)| std::iter::repeat_n(colour, held.min(8).into()));
        for (index, key) in keys.enumerate().filter(|_| shows_keys) {
            self.icon("key", at + vec2(index as f32 * 13.0, 2.0) * unit, colour(key.colour()));
        }
        let at = if state.keys.iter().any(|(_, held)| held > 0) { self.next_row() } else { at };
        for (index, ability) in state.travels.gains.abilities.iter().enumerate().filter(|_| shows_keys) {
            self.icon(
                &format!("ability/{}", ability.name()),
                at + vec2(index as f32 * 16.0, 3.0) * unit,
                Color32::WHITE,
            );
        }
        let asked = |done: u32, all: Option<u32>| {
            all.filter(|all| *all > 0 && self.has(HudPart::Goal)).map(|all| format!("{}/{all}", done.min(all)))
        };
        let fragment_tint = if self.tint.intensity() > 0.3 { self.tint } else { Color32::WHITE };
        self.counters(
            Flow::Downwards,
            [
                (
                    "hud/enemy",
                    asked(stage.goal.foes.unwrap_or(0) - stage.goal.foes_left(state), stage.goal.foes),
                    Color32::WHITE,
                ),
                ("fragment", asked(state.fragments, stage.goal.fragments), fragment_tint),
                ("coin", asked(state.coins, Some(stage.goal.coins)), Color32::WHITE),
            ],
        );
    }

    /// Shows that Up goes in.
    fn doorway(&mut self, stage: &Stage, state: &State) {
        if let Some(doorway) = stage.doorway_before(&state.hero).filter(|_| state.hero.is_alive()) {
            let scale = self.projection.scale;
            let above = self.projection.rect(doorway.home).center_top() - vec2(0.0, 10.0 * scale);
            self.textures.icon(self.painter, self.assets, "hud/up", above, scale, Color32::WHITE);
        }
    }

    fn signs(&self, moment: &Moment<Stage>) {
        let Moment { stage, now: state, .. } = *moment;
        let projection = self.projection;
        let feet = moment.smooth(moment.before.hero.feet, state.hero.feet);
        // Signs belong to the level, so they are lettered in its pixels and cover the same part of it in any window.
        let lettering =
            Lettering { unit: projection.scale.max(1.0 / projection.pixels_per_point), ..self.lettering.clone() };
        let things = stage.things_in(projection.span(self.area).rect().into(), state);
        for placed in
            things.into_iter().filter(|thing| thing.kind == Kind::Sign).filter_map(|thing| stage.placed(thing)).take(32)
        {
            let post = RectF::from(placed.bounds());
            let text = placed.get(&sign::TEXT);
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
