//! The shooter's controls, and its HUD: health, the weapons and how ready each is, score, and the wave.

use crate::sim::Buttons;
use crate::sim::shooter::buttons::{FIRE, GATLING, LASER, NEXT_WEAPON, SHIELD, SHOTGUN};
use crate::sim::shooter::{Stage, State};
use crate::view::Moment;
use crate::window::hud::{DANGER, Flow, Hud, SHADE, TRACK};
use crate::window::interface::{Control, Interface, Scheme};
use egui::{Color32, PointerButton, Rect, Ui, vec2};
use foothold_shared::rules::presentation::{Action, HudPart};
use foothold_shared::rules::shooter::WEAPONS;
use gilrs::Button as Pad;

const CONTROLS: &[Control] = &[
    Control::new(Action::Left, Buttons::LEFT),
    Control::new(Action::Right, Buttons::RIGHT),
    Control {
        pad: &[Pad::South, Pad::RightTrigger2],
        mouse: Some(PointerButton::Primary),
        touch_label: Some("Fire"),
        ..Control::new(Action::Fire, FIRE)
    },
    Control { pad: &[Pad::LeftTrigger], ..Control::new(Action::Gatling, GATLING) },
    Control { pad: &[Pad::West], ..Control::new(Action::Shotgun, SHOTGUN) },
    Control { pad: &[Pad::North], ..Control::new(Action::Laser, LASER) },
    Control { pad: &[Pad::East], ..Control::new(Action::Shield, SHIELD) },
    Control {
        pad: &[Pad::RightTrigger],
        touch_label: Some("Next"),
        is_tapped: true,
        is_useful: |set| set.get(&WEAPONS).iter().count() > 1,
        ..Control::new(Action::NextWeapon, NEXT_WEAPON)
    },
];

impl Interface for Stage {
    const SCHEME: Scheme = Scheme { controls: CONTROLS, up_jumps: false };

    fn hud(hud: &mut Hud, _: &Ui, moment: &Moment<Self>) {
        hud.clock(None);
        hud.shooter(moment.stage, moment.now);
    }
}

impl Hud<'_> {
    fn shooter(&mut self, stage: &Stage, state: &State) {
        let unit = self.lettering.unit;
        let ship = state.ship;
        // All in one row, so that the HUD does not cover the invaders.
        let at = self.area.left_top() + vec2(if self.rows > 0 { 62.0 } else { 11.0 }, 11.0) * unit;
        if self.has(HudPart::Health) {
            self.bar("hud/heart", at, ship.health as f32 / stage.most_health as f32, 6.0, DANGER);
            self.caption(&ship.health.to_string(), at + vec2(69.0 * unit, 0.0), self.tint);
        }
        let at = at + vec2(104.0 * unit, 0.0);
        for (place, weapon) in stage.weapons.iter().enumerate().filter(|_| stage.weapons.iter().count() > 1) {
            let plate = Rect::from_center_size(at + vec2(place as f32 * 18.0 * unit, 0.0), vec2(16.0, 16.0) * unit);
            let edge = if weapon == ship.weapon { self.lettering.accent } else { TRACK };
            self.lettering.plate(self.painter, plate, SHADE, edge);
            self.icon(&format!("hud/{}", weapon.name()), plate.center(), Color32::WHITE);
            let waiting = f32::from(ship.reload[weapon as usize]) / f32::from(stage.reload(weapon).max(30));
            let veil = plate.shrink(unit);
            self.painter.rect_filled(
                veil.with_max_y(veil.top() + veil.height() * waiting),
                0.0,
                Color32::from_black_alpha(190),
            );
        }
        let left = self.has(HudPart::Goal).then(|| state.invaders.len().to_string());
        let wave = stage.is_endless.then(|| (state.waves + u32::from(state.lull == 0)).to_string());
        self.counters(Flow::Leftwards, [("hud/invader", left, Color32::WHITE), ("hud/wave", wave, Color32::WHITE)]);
        if state.lull > 0 {
            self.banner(&format!("Wave {} cleared", state.waves), 2.0, self.lettering.accent);
        }
    }
}
