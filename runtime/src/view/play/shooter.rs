//! A moment of a shooter.

use super::Moment;
use crate::sim::Simulation;
use crate::sim::shooter::{Missile, Shot, Stage};
use crate::sim::{LevelState, TICKS_PER_SECOND, Vec2};
use crate::view::{Painter, PointF, RectF, Rgba};

/// The laser trails this many pixels behind its head.
const BEAM: f32 = 160.0;

impl Painter<'_> {
    pub(super) fn shooter(&mut self, moment: &Moment<Stage>) {
        let (stage, state) = (moment.stage, moment.now);
        self.pictures(stage, stage.level());
        for (invader, model) in state.invaders.iter().filter_map(|invader| Some((invader, stage.model(invader)?))) {
            let worn = self.assets.find_pose(&model.sprite, "worn").filter(|_| invader.health * 2 <= model.health);
            let attack =
                self.assets.find_pose(&model.sprite, "attack").filter(|_| invader.recoil > 0 && worn.is_none());
            let sprite = worn.or(attack).unwrap_or_else(|| self.assets.sprite(&model.sprite));
            let seconds = if attack.is_some() {
                sprite.seconds() - f32::from(invader.recoil) / TICKS_PER_SECOND as f32
            } else {
                // Each row beats a little after the one above.
                self.seconds + PointF::from(invader.centre).y * 0.01
            };
            let centre = moment.on_the_way(invader.centre, Vec2::across(state.pace_of(invader)));
            self.frame(sprite, seconds, RectF::centred(centre, sprite.size), false, self.flashing(invader.flash > 0));
        }
        self.ship(moment);
        state.shots.iter().for_each(|shot| self.missile(moment, shot));
    }

    pub(super) fn ship(&mut self, moment: &Moment<Stage>) {
        let (stage, ship) = (moment.stage, moment.now.ship);
        let centre = moment.smooth(stage.ship_area(moment.before.ship.x).centre(), stage.ship_area(ship.x).centre());
        let (pose, seconds) = match moment.now.is_dying() {
            true => ("dead", self.seconds - moment.now.tick() as f32 / TICKS_PER_SECOND as f32),
            false => (["left", "", "right"][(ship.held.across() + 1) as usize], self.seconds),
        };
        let sprite = self.assets.pose(&stage.ship_sprite, pose);
        self.frame(
            sprite,
            seconds,
            RectF::centred(centre, sprite.size),
            false,
            self.flashing(ship.safety / 5 % 2 == 1),
        );
        if ship.shield > 0 {
            self.centred(
                "fx/shield",
                self.seconds,
                centre,
                Rgba::WHITE.faded((f32::from(ship.shield) / 20.0).min(1.0)),
            );
        }
    }

    fn missile(&mut self, moment: &Moment<Stage>, shot: &Shot) {
        let head = moment.on_the_way(shot.centre, shot.velocity);
        let name = match shot.missile {
            Missile::Bullet => "shot/gatling",
            Missile::Pellet => "shot/pellet",
            Missile::Laser => "shot/laser",
            Missile::Backfire => "shot/laser_back",
            Missile::Bolt => "shot/invader",
            Missile::Shell => "shot/wall",
            Missile::Mirror => "shot/mirror",
        };
        self.centred(name, self.seconds, head, Rgba::WHITE);
        if matches!(shot.missile, Missile::Laser | Missile::Backfire) {
            let (behind, link) =
                (PointF::from(Vec2::down(shot.from)).y - head.y, self.assets.sprite(name).size.y.max(4.0));
            for back in (1..=(behind.abs().min(BEAM) / link) as u32).map(|count| count as f32 * link) {
                let tint = Rgba::WHITE.faded(1.0 - back / BEAM * 0.8);
                self.centred(name, self.seconds, head + PointF::new(0.0, back.copysign(behind)), tint);
            }
        }
    }
}
