//! How a match is shown.

use super::genre_view::GenreView;
use super::moment::Moment;
use crate::sim::arena::{DROP, EventKind, Prize, Stage};
use crate::sim::{Fx, LevelState, Simulation, TICKS_PER_SECOND, Vec2};
use crate::view::cue::{Cue, Motion};
use crate::view::{Painter, PointF, RectF, Rgba};
use foothold_shared::Kind;
use foothold_shared::rules::arena::BALL_SPRITES;

/// Slower than this, a ball shows its face.
const ROLLING: Fx = Fx(350);

#[derive(Debug, Default)]
pub struct View;

impl GenreView for View {
    type Stage = Stage;
    type EventKind = EventKind;

    fn cue(what: EventKind) -> Cue {
        use EventKind::*;
        match what {
            Count => Cue::sound("count"),
            Go => Cue::sound("go"),
            Clash => Cue::sound("clash").spray("fx/snow", 6, 60.0, Motion::Outwards).flash("fx/clash").shake(2.0),
            Bumped => Cue::sound("bumper").flash("fx/ring"),
            Spawned => Cue::sound("spawn").flash("fx/sparkle"),
            Coin => Cue::sound("coin").flash("fx/sparkle"),
            PoweredUp => Cue::sound("power_up").sparkles(),
            Fell => Cue::sound("fall").spray("fx/snow", 6, 60.0, Motion::Outwards),
            Splash => Cue::silent().flash("fx/splash").shake(1.5),
            RoundWon => Cue::sound("round").sparkles(),
            Won => Cue::sound("win").sparkles(),
        }
    }

    fn paint(&self, painter: &mut Painter, moment: &Moment<Stage>) {
        painter.arena(moment);
    }

    fn paint_players(painter: &mut Painter, moment: &Moment<Stage>) {
        for seat in 0..2 {
            painter.ball(moment, seat);
        }
    }
}

impl Painter<'_> {
    fn arena(&mut self, moment: &Moment<Stage>) {
        let stage = moment.stage;
        let state = moment.now;
        // A ball that has dropped off the far edge is behind the floor.
        let is_behind = |seat: &usize| state.balls[*seat].fallen > DROP / 5 && state.balls[*seat].velocity.y < Fx::ZERO;
        for seat in (0..2).filter(is_behind) {
            self.ball(moment, seat);
        }
        let floor: Vec<_> =
            stage.level().entities.of_kind(Kind::FloorDisc).map(|disc| stage.pack().place(disc)).collect();
        self.floor(&floor);
        self.pictures(stage);
        for (number, bumper) in (0..).zip(&stage.bumpers) {
            let Some(placed) = stage.level().entities.get(bumper.entity).map(|entity| stage.pack().place(entity))
            else {
                continue;
            };
            let hits = state.balls.iter().filter_map(|ball| ball.bumped).filter(|(own, _)| *own == number);
            let bounce = self.assets.pose(placed.sprite(), "bounce");
            let since = hits.map(|(_, tick)| self.seconds - tick as f32 / TICKS_PER_SECOND as f32).reduce(f32::min);
            let (sprite, seconds) = (since.filter(|since| *since < bounce.seconds()).map(|since| (bounce, since)))
                .unwrap_or((self.assets.sprite(placed.sprite()), self.seconds));
            self.frame(sprite, seconds, placed.bounds().into(), false, Rgba::WHITE);
        }
        for item in &state.items {
            let landing = (1.0 - (state.tick().saturating_sub(item.born) as f32 + moment.between) / 12.0).max(0.0);
            let height = if item.born == 0 { 0.0 } else { landing * landing * 40.0 };
            let (centre, sprite) = match item.prize {
                Prize::Coin => (PointF::from(item.centre), self.assets.sprite(Kind::Coin.name())),
                Prize::Power(power) => (item.centre.into(), self.assets.pose(Kind::PowerUp.name(), power.name())),
            };
            self.shadow(centre, 12.0);
            self.frame(
                sprite,
                self.seconds,
                RectF::centred(centre - PointF::new(0.0, height), sprite.size),
                false,
                Rgba::WHITE,
            );
        }
        let farther = usize::from(state.balls[1].centre.y < state.balls[0].centre.y);
        for seat in [farther, 1 - farther] {
            if !is_behind(&seat) {
                self.ball(moment, seat);
            }
        }
    }

    fn shadow(&mut self, centre: PointF, diameter: f32) {
        let area =
            RectF::centred(centre + PointF::new(1.0, 5.0) * (diameter / 12.0), PointF::new(diameter, diameter / 2.0));
        self.frame(self.assets.sprite("fx/shadow"), 0.0, area, false, Rgba::WHITE);
    }

    fn ball(&mut self, moment: &Moment<Stage>, seat: usize) {
        let ball = moment.now.balls[seat];
        let name = moment.stage.rules().get(&BALL_SPRITES[seat]);
        let fallen = f32::from(ball.fallen) / f32::from(DROP);
        if fallen >= 1.0 {
            return;
        }
        let centre = moment.smooth(moment.before.balls[seat].centre, ball.centre);
        let diameter = PointF::from(Vec2::across(moment.stage.radius_of(&ball) * 2)).x.round();
        let is_rolling = !ball.velocity.is_within(ROLLING);
        let pose = match () {
            _ if ball.fallen > 0 => "fall",
            _ if diameter >= 30.0 => "big",
            _ if diameter <= 19.0 => "small",
            _ if ball.wince > 0 => "hit",
            _ if is_rolling => "roll",
            _ => "",
        };
        let faces_left = if is_rolling { ball.velocity.x < Fx::ZERO } else { seat == 1 };
        let seconds =
            if is_rolling || matches!(pose, "" | "fall" | "hit") { self.seconds + seat as f32 * 0.4 } else { 0.0 };
        if ball.fallen == 0 {
            self.shadow(centre, diameter);
        }
        let area = RectF::centred(
            centre + PointF::new(0.0, fallen * fallen * 14.0),
            PointF::new(diameter, diameter) * (1.0 - fallen * 0.7),
        );
        self.frame(self.assets.pose(&name, pose), seconds, area, faces_left, Rgba::WHITE.shaded(-fallen * 0.5));
    }
}
