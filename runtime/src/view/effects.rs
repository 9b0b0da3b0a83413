//! Dust, sparks and shake. They follow events, with a random stream of their own.

use super::cue::{Cue, Motion, Spray};
use super::{Painter, PointF, RectF, Rgba};

const MOST: usize = 600;

#[derive(Clone, Copy, Debug)]
struct Particle {
    sprite: &'static str,
    at: PointF,
    /// Pixels a second.
    velocity: PointF,
    /// Debris falls, and lasts longer than its animation.
    is_debris: bool,
    age: f32,
}

#[derive(Debug)]
pub struct Effects {
    particles: Vec<Particle>,
    /// In pixels.
    shake: f32,
    seconds: f32,
    rng: fastrand::Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self { particles: Vec::new(), shake: 0.0, seconds: 0.0, rng: fastrand::Rng::with_seed(1) }
    }
}

impl Effects {
    pub fn show(&mut self, cue: &Cue, at: PointF) {
        self.shake = self.shake.max(cue.shake);
        for &Spray { sprite, count, speed, motion } in &cue.sprays {
            for _ in 0..count.min(MOST - self.particles.len()) {
                let angle = self.rng.f32() * std::f32::consts::TAU;
                let velocity = PointF::new(angle.cos(), angle.sin()) * (speed * (0.5 + self.rng.f32()));
                let (at, velocity) = match motion {
                    Motion::Outwards => (at, velocity),
                    Motion::AlongTheFloor => {
                        (at - PointF::new(0.0, 3.0), PointF::new(velocity.x, -velocity.y.abs() * 0.3))
                    }
                    Motion::Falling => (at, velocity - PointF::new(0.0, 90.0)),
                };
                self.particles.push(Particle { sprite, at, velocity, is_debris: motion == Motion::Falling, age: 0.0 });
            }
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.seconds += seconds;
        self.shake = (self.shake - seconds * 16.0).max(0.0);
        self.particles.retain_mut(|particle| {
            particle.velocity.y += if particle.is_debris { 700.0 * seconds } else { 0.0 };
            particle.at = particle.at + particle.velocity * seconds;
            particle.age += seconds;
            particle.age < 1.0
        });
    }

    /// How far the view is thrown at this moment.
    pub fn shake(&self) -> PointF {
        PointF::new((self.seconds * 83.0).sin(), (self.seconds * 67.0).cos()) * self.shake
    }

    pub(super) fn paint(&self, painter: &mut Painter) {
        for particle in &self.particles {
            let sprite = painter.assets.sprite(particle.sprite);
            if particle.is_debris || particle.age < sprite.seconds() {
                painter.frame(sprite, particle.age, RectF::centred(particle.at, sprite.size), false, Rgba::WHITE);
            }
        }
    }
}
