//! How a shooter is shown.

use super::genre_view::GenreView;
use super::moment::Moment;
use crate::sim::shooter::{EventKind, Missile, Shot, Stage};
use crate::sim::{LevelState, TICKS_PER_SECOND, Vec2};
use crate::view::cue::{Cue, Motion};
use crate::view::{Painter, PointF, RectF, Rgba};
use foothold_shared::rules::shooter::Weapon;

/// The laser trails this many pixels behind its head.
const BEAM: f32 = 160.0;

#[derive(Debug, Default)]
pub struct View;

impl GenreView for View {
    type Stage = Stage;
    type EventKind = EventKind;

    fn cue(what: EventKind) -> Cue {
        use EventKind::*;
        match what {
            WeaponPicked => Cue::sound("weapon"),
            Used(Weapon::Gatling) => Cue::sound("gatling").flash("fx/muzzle"),
            Used(Weapon::Shotgun) => Cue::sound("shotgun").flash("fx/muzzle").shake(1.5),
            Used(Weapon::Laser) => Cue::sound("laser").flash("fx/muzzle").shake(1.5),
            Used(Weapon::Shield) => Cue::sound("shield").flash("fx/ring"),
            Hit => Cue::sound("hit").flash("fx/hit").shake(0.8),
            InvaderShot => Cue::sound("invader_shoot"),
            InvaderDown => Cue::sound("invader_down").flash("fx/burst").shake(0.8),
            Marched => Cue::sound("march"),
            Reflected => Cue::sound("reflect").flash("fx/glint"),
            Blocked => Cue::sound("blocked").flash("fx/glint"),
            Hurt => Cue::sound("hurt").spray("fx/hit", 3, 45.0, Motion::Outwards).shake(3.5),
            Explosion => Cue::sound("explosion").flash("fx/explosion").shake(6.0),
            WaveCleared => Cue::sound("wave").sparkles(),
            Won => Cue::sound("win").sparkles(),
        }
    }

    fn paint(&self, painter: &mut Painter, moment: &Moment<Stage>) {
        painter.shooter(moment);
    }

    fn paint_players(painter: &mut Painter, moment: &Moment<Stage>) {
        painter.ship(moment);
    }
}

impl Painter<'_> {
    fn shooter(&mut self, moment: &Moment<Stage>) {
        let stage = moment.stage;
        let state = moment.now;
        self.pictures(stage);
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
        for shot in &state.shots {
            self.missile(moment, shot);
        }
    }

    fn ship(&mut self, moment: &Moment<Stage>) {
        let stage = moment.stage;
        let ship = moment.now.ship;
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
            let behind = PointF::from(Vec2::down(shot.from)).y - head.y;
            let link = self.assets.sprite(name).size.y.max(4.0);
            for back in (1..=(behind.abs().min(BEAM) / link) as u32).map(|count| count as f32 * link) {
                let tint = Rgba::WHITE.faded(1.0 - back / BEAM * 0.8);
                self.centred(name, self.seconds, head + PointF::new(0.0, back.copysign(behind)), tint);
            }
        }
    }
}
