//! Where the view is. It moves once a tick and is smoothed between ticks exactly as the hero is, so that he never
//! judders against it, at any refresh rate.

use crate::sim::platformer::{Stage, Stance, State};
use crate::view::{PointF, RectF};
use foothold_shared::Kind;
use foothold_shared::kinds::{CameraMode, camera_zone};

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    size: PointF,
    before: PointF,
    centre: PointF,
    /// How far ahead of the hero it looks.
    lead: f32,
    /// The height that it keeps to while he jumps about.
    level: f32,
    dip: f32,
}

impl Camera {
    pub fn new(stage: &Stage, state: &State) -> Self {
        let size = PointF::from(stage.view_size());
        let lead = state.hero.facing() as f32 * size.x * 0.06;
        let level = PointF::from(state.hero.feet).y;
        let mut camera = Self { size, before: PointF::default(), centre: PointF::default(), lead, level, dip: 0.0 };
        camera.centre = camera.wanted(stage, state);
        Self { before: camera.centre, ..camera }
    }

    pub fn follow(&mut self, stage: &Stage, state: &State) {
        let hero = &state.hero;
        let feet = PointF::from(hero.feet);
        let speed = PointF::from(hero.velocity);
        if speed.x != 0.0 {
            self.lead += (speed.x.clamp(-3.5, 3.5) * self.size.x * 0.05 - self.lead) * 0.03;
        }
        let is_settled = hero.is_grounded() || hero.stance == Stance::Climbing;
        // In a long fall it looks down, to show where he will land.
        self.level = if is_settled { feet.y } else { self.level.clamp(feet.y, feet.y + self.size.y * 0.42) };
        let plunge =
            if !is_settled && feet.y >= self.level { speed.y.clamp(0.0, 6.0) * self.size.y * 0.06 } else { 0.0 };
        self.dip += (plunge - self.dip) * if is_settled { 0.3 } else { 0.08 };
        let wanted = self.wanted(stage, state);
        self.before = self.centre;
        if (wanted.x - self.centre.x).abs() > self.size.x * 1.5 || (wanted.y - self.centre.y).abs() > self.size.y * 1.5
        {
            self.before = wanted;
            self.centre = wanted;
        } else {
            self.centre =
                self.centre + PointF::new((wanted.x - self.centre.x) * 0.16, (wanted.y - self.centre.y) * 0.1);
        }
    }

    fn wanted(&self, stage: &Stage, state: &State) -> PointF {
        let within = |centre: PointF, room: RectF| {
            let along = |value: f32, from: f32, room: f32, view: f32| {
                if room <= view { from + room / 2.0 } else { value.clamp(from + view / 2.0, from + room - view / 2.0) }
            };
            PointF::new(
                along(centre.x, room.corner.x, room.size.x, self.size.x),
                along(centre.y, room.corner.y, room.size.y, self.size.y),
            )
        };
        let mut centre =
            PointF::new(PointF::from(state.hero.feet).x + self.lead, self.level + self.dip - self.size.y * 0.19);
        let body = state.hero.area(&stage.tuning);
        let zones = stage
            .things_in(body, state)
            .into_iter()
            .filter(|thing| thing.kind == Kind::CameraZone && thing.home.contains(body.centre()));
        if let Some(zone) =
            zones.min_by_key(|zone| zone.home.size().length_squared()).and_then(|zone| stage.placed(zone))
        {
            let room = RectF::from(zone.bounds());
            centre = match zone.get(&camera_zone::MODE) {
                CameraMode::Room => within(centre, room),
                CameraMode::Lock => room.centre(),
                CameraMode::Sideways => PointF::new(centre.x, room.centre().y),
                CameraMode::Upright => PointF::new(room.centre().x, centre.y),
            };
        }
        // A level lower than the view stands on its bottom edge, under more sky.
        let level = PointF::from(stage.level.size());
        within(centre, RectF::new(0.0, (level.y - self.size.y).min(0.0), level.x, level.y.max(self.size.y)))
    }

    /// `between` runs from 0 at the last tick to 1 at this one.
    pub fn view(&self, between: f32) -> RectF {
        RectF::centred(self.before.towards(self.centre, between), self.size)
    }
}
