//! Dust, sparks and shake. They follow events, with a random stream of their own.

use super::{Painter, PointF, RectF, Rgba};
use crate::sim::{Event, EventKind};
use foothold_shared::rules::shooter::Weapon;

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
    pub fn notice(&mut self, event: Event) {
        use EventKind::*;
        let at = PointF::from(event.at);
        let (sprite, count, speed, shake) = match event.what {
            Jump | Dash => ("fx/dust", 3, 22.0, 0.0),
            Land => ("fx/dust", 5, 38.0, 0.0),
            DoubleJump | Bounce => ("fx/ring", 1, 0.0, 0.0),
            Ricochet => ("fx/dust", 2, 20.0, 0.0),
            Hit | Stomp => ("fx/hit", 1, 0.0, 0.8),
            Hurt => ("fx/hit", 3, 45.0, 3.5),
            EnemyDown | Died => ("fx/poof", 1, 0.0, 2.5),
            Splat => ("fx/splat", 1, 0.0, 0.0),
            Coin | Melon | Key | Spawned | SwitchThrown => ("fx/sparkle", 1, 0.0, 0.0),
            Fragment(_) | ChestOpened | Checkpoint | Teleported | Respawned | Won => ("fx/sparkle", 7, 70.0, 0.0),
            DoorOpened => ("fx/poof", 2, 30.0, 1.5),
            Broke | Crumbled => ("fx/debris", 6, 90.0, 1.2),
            Explosion => ("fx/explosion", 1, 0.0, 6.0),
            HeavyShot => ("fx/dust", 0, 0.0, 0.7),
            Used(Weapon::Shield) | Bumped => ("fx/ring", 1, 0.0, 0.0),
            Used(Weapon::Gatling) => ("fx/muzzle", 1, 0.0, 0.0),
            Used(_) => ("fx/muzzle", 1, 0.0, 1.5),
            InvaderDown => ("fx/burst", 1, 0.0, 0.8),
            Reflected | Blocked => ("fx/glint", 1, 0.0, 0.0),
            Clash => {
                self.notice(Event { what: Fell, ..event });
                ("fx/clash", 1, 0.0, 2.0)
            }
            Fell => ("fx/snow", 6, 60.0, 0.0),
            Splash => ("fx/splash", 1, 0.0, 1.5),
            PoweredUp | RoundWon | WaveCleared => ("fx/sparkle", 7, 70.0, 0.0),
            LightShot | EnemyShot | FuseLit | PortalShut | WeaponPicked | InvaderShot | Marched | Count | Go => return,
        };
        self.shake = self.shake.max(shake);
        for _ in 0..count.min(MOST - self.particles.len()) {
            let (angle, is_debris) = (self.rng.f32() * std::f32::consts::TAU, sprite == "fx/debris");
            let velocity = PointF::new(angle.cos(), angle.sin()) * (speed * (0.5 + self.rng.f32()));
            let on_floor = matches!(event.what, Jump | Land | Dash | Splat);
            let velocity = if on_floor {
                PointF::new(velocity.x, -velocity.y.abs() * 0.3)
            } else {
                velocity - PointF::new(0.0, if is_debris { 90.0 } else { 0.0 })
            };
            self.particles.push(Particle {
                sprite,
                at: at - PointF::new(0.0, if on_floor { 3.0 } else { 0.0 }),
                velocity,
                is_debris,
                age: 0.0,
            });
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        (self.seconds, self.shake) = (self.seconds + seconds, (self.shake - seconds * 16.0).max(0.0));
        self.particles.retain_mut(|particle| {
            particle.velocity.y += if particle.is_debris { 700.0 * seconds } else { 0.0 };
            (particle.at, particle.age) = (particle.at + particle.velocity * seconds, particle.age + seconds);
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
