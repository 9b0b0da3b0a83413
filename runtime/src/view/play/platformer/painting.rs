//! The terrain, things, hero and shots of a platformer.

use super::hero_look::HeroLook;
use crate::sim::platformer::{Drop, Shooter, Stage, Thing};
use crate::sim::{Fx, TICKS_PER_SECOND};
use crate::view::figures::OVERHANG;
use crate::view::{Moment, Painter, PointF, RectF, Rgba};
use foothold_shared::Kind;
use foothold_shared::rules::platformer as rules;

impl Painter<'_> {
    pub(super) fn platformer(&mut self, moment: &Moment<Stage>, hero: &HeroLook) {
        let stage = moment.stage;
        let level = &moment.stage.level;
        let view = self.view;
        let things = stage.things_in(view.grown(OVERHANG).rect().into(), moment.now);
        let (behind, before) = things.split_at(things.partition_point(|thing| Self::is_behind_terrain(thing.kind)));
        for thing in behind {
            self.thing(moment, thing);
        }
        self.terrain(level, stage.rules(), |cell| moment.now.is_broken(stage, cell));
        for thing in before.iter().filter(|thing| thing.kind != Kind::Start) {
            self.thing(moment, thing);
        }
        for drop in moment.now.drops() {
            self.drop(moment, drop);
        }
        if !self.hides_players {
            self.hero(moment, hero);
        }
        for shot in &moment.now.shots {
            let name = match shot.shooter {
                Shooter::Heavy => "shot/heavy",
                Shooter::Light => "shot/light",
                Shooter::Enemy => "shot/slime",
            };
            let sprite = self.assets.sprite(name);
            let centre = moment.on_the_way(shot.at, shot.velocity);
            self.frame(
                sprite,
                self.seconds,
                RectF::centred(centre, sprite.size),
                shot.velocity.x < Fx::ZERO,
                Rgba::WHITE,
            );
        }
    }

    fn thing(&mut self, moment: &Moment<Stage>, thing: &Thing) {
        if let (Some(pose), Some(placed)) = (thing.pose(moment.stage, moment.now), moment.stage.placed(thing))
            && !Self::is_among_layers(placed)
        {
            let area = RectF::from(pose.area);
            let earlier = thing.pose(moment.stage, moment.before).unwrap_or(pose);
            self.figure(
                placed,
                RectF { corner: moment.smooth(RectF::from(earlier.area).corner, area.corner), ..area },
                &pose,
            );
        }
    }

    fn drop(&mut self, moment: &Moment<Stage>, drop: &Drop) {
        let age = (moment.now.tick().saturating_sub(drop.born) as f32 + moment.between) / (Drop::SETTLING as f32 * 1.5);
        let hop = (age * (1.0 - age)).max(0.0) * 56.0;
        self.centred(
            drop.item.kind().name(),
            self.seconds,
            PointF::from(drop.centre) - PointF::new(0.0, hop),
            Rgba::WHITE,
        );
    }

    pub(super) fn hero(&mut self, moment: &Moment<Stage>, look: &HeroLook) {
        let hero = &moment.now.hero;
        let is_off_beat = i32::from(hero.safety) % (TICKS_PER_SECOND / 4) >= TICKS_PER_SECOND / 8;
        let blinks = hero.is_alive() && hero.stun == 0 && hero.safety > 0 && (is_off_beat || self.calm);
        let sprite = self.assets.pose(&moment.stage.rules().get(&rules::HERO), look.pose);
        let squash = if look.squash.abs() < 0.03 { 0.0 } else { look.squash };
        let size = PointF::new(sprite.size.x * (1.0 + squash), sprite.size.y * (1.0 - squash));
        let faces_left = if hero.wall == 0 { hero.faces_left } else { hero.wall < 0 };
        let target =
            RectF::standing(moment.smooth(moment.before.hero.feet, hero.feet) + PointF::new(0.0, look.sunk), size);
        self.frame(sprite, look.seconds, target, faces_left, Rgba::WHITE.faded(if blinks { 0.45 } else { 1.0 }));
    }
}
