//! A level's rules, turned from tiles and seconds into lengths per tick.

use crate::sim::{Fx, TICKS_PER_SECOND, Ticks, Vec2, ticks};
use foothold_shared::rules::platformer::{self as rules, Toll};
use foothold_shared::{Milli, Settings, Typed};

/// Gravity is halved for this many ticks' worth of speed on either side of a held jump's apex.
const APEX_TICKS: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub body: Vec2,
    /// The same as `body` where he cannot crouch.
    pub crouched: Vec2,
    pub can_crouch: bool,
    pub can_stomp: bool,
    pub can_wall_jump: bool,
    pub walk: Fx,
    pub sprint: Option<Fx>,
    pub crawl: Fx,
    pub climb: Fx,
    pub speed_up: i32,
    pub gravity: Fx,
    /// While rising with jump let go.
    pub cut_gravity: Fx,
    pub fall: Fx,
    pub steady_fall: bool,
    pub jump: Option<Fx>,
    pub double_jump: Option<Fx>,
    pub stomp_bounce: Fx,
    pub spike_bounce: Fx,
    pub knock_up: Fx,
    /// How many ticks a dash lasts.
    pub dash: Option<u8>,
    pub ledge_grace: u8,
    pub jump_buffer: u8,
    pub stamina_drain: i32,
    pub stamina_refill: i32,
    /// Health, or lives.
    pub most_health: i32,
    pub counts_lives: bool,
    pub respawns: bool,
    pub safety: u16,
    pub spike_damage: i32,
    pub tar_damage: i32,
    /// Heavy, then light.
    pub guns: Option<[Gun; 2]>,
    pub drop_chance: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gun {
    pub damage: i32,
    pub speed: Fx,
    pub lifetime: Ticks,
    pub reload: u16,
}

impl Gun {
    pub fn range(self) -> Fx {
        self.speed * self.lifetime as i32
    }
}

impl Tuning {
    pub const FULL_STAMINA: i32 = 1_080_000;
    pub const DASH_SPEED: Fx = Fx::speed(Milli::of(24.0));
    pub const KNOCK_BACK: Fx = Fx::speed(Milli::of(8.0));
    pub const WALL_SLIDE: Fx = Fx::speed(Milli::of(5.0));
    /// How far a jump is shifted to clear the corner of a ceiling, once in each jump.
    pub const NUDGE: Fx = Fx::pixels(4);
    /// The lip that he steps over without a jump, on the ground or in the air.
    pub const STEP: Fx = Fx::pixels(3);
    /// How near a wall must be to jump off it.
    pub const WALL_REACH: Fx = Fx::pixels(2);
    /// Even the shortest tap counts as held for this long.
    pub const TAP_TICKS: u8 = 2;

    pub fn new(set: Settings) -> Self {
        let speed = |field: &Typed<Milli>| Fx::speed(set.get(field));
        let length = |field: &Typed<Milli>| Fx::tiles(set.get(field));
        let time = |field: &Typed<Milli>| ticks(set.get(field));
        let gun = |gun: &rules::Gun| Gun {
            damage: set.get(&gun.damage),
            speed: speed(&gun.speed),
            lifetime: (length(&gun.range).0 / speed(&gun.speed).0).unsigned_abs(),
            reload: time(&gun.reload) as u16,
        };
        let least = rules::least_body(set);
        let counts_lives = set.get(&rules::HITS_COST) == Toll::Lives;

        // A held jump rises for `plain` hundredths of a tick under full gravity, then floats to its apex.
        let plain = i64::from(set.get(&rules::TIME_TO_APEX).times(TICKS_PER_SECOND * 100) - APEX_TICKS * 100);
        let gravity =
            length(&rules::JUMP_HEIGHT).scaled(20_000, plain * plain + i64::from(APEX_TICKS * 100).pow(2)).max(Fx(2));
        let jump = launch_speed(gravity, length(&rules::JUMP_HEIGHT));
        let risen = jump * 2 - gravity;
        let slowed = jump - gravity;
        let rest_of_tap = (length(&rules::TAP_HEIGHT) + Fx::PIXEL - risen).max(Fx::ZERO);
        Self {
            body: Vec2::new(Fx::pixels(least.width), Fx::pixels(set.get(&rules::BODY_HEIGHT))),
            crouched: Vec2::new(Fx::pixels(least.width), Fx::pixels(least.height)),
            can_crouch: set.get(&rules::CROUCH),
            can_stomp: set.get(&rules::STOMP),
            can_wall_jump: set.get(&rules::WALL_JUMP) && set.get(&rules::JUMP),
            walk: speed(&rules::WALK_SPEED),
            sprint: set.get(&rules::SPRINT).then(|| speed(&rules::SPRINT_SPEED)),
            crawl: speed(&rules::CRAWL_SPEED),
            climb: speed(&rules::CLIMB_SPEED),
            speed_up: time(&rules::SPEED_UP).max(1) as i32,
            gravity,
            cut_gravity: slowed.scaled(slowed.0.into(), (rest_of_tap * 2 + slowed).0.max(1).into()).max(gravity),
            fall: speed(&rules::FALL_SPEED),
            steady_fall: set.get(&rules::STEADY_FALL),
            jump: set.get(&rules::JUMP).then_some(jump),
            double_jump: (set.get(&rules::JUMP) && set.get(&rules::DOUBLE_JUMP))
                .then(|| launch_speed(gravity, length(&rules::DOUBLE_JUMP_HEIGHT))),
            stomp_bounce: jump,
            spike_bounce: launch_speed(gravity, Fx::TILE * 2),
            knock_up: launch_speed(gravity, Fx::TILE),
            dash: set.get(&rules::DASH).then(|| (length(&rules::DASH_LENGTH).0 / Self::DASH_SPEED.0) as u8),
            ledge_grace: time(&rules::LEDGE_GRACE) as u8,
            jump_buffer: time(&rules::JUMP_BUFFER) as u8,
            stamina_drain: Self::FULL_STAMINA / time(&rules::STAMINA) as i32,
            stamina_refill: Self::FULL_STAMINA / time(&rules::REST) as i32,
            most_health: set.get(if counts_lives { &rules::LIVES } else { &rules::HEALTH }),
            counts_lives,
            respawns: set.get(&rules::RESPAWN),
            safety: time(&rules::SAFETY) as u16,
            spike_damage: set.get(&rules::SPIKE_DAMAGE),
            tar_damage: set.get(&rules::TAR_DAMAGE),
            guns: set.get(&rules::GUNS).then(|| [gun(&rules::HEAVY_GUN), gun(&rules::LIGHT_GUN)]),
            drop_chance: set.get(&rules::DROP_CHANCE).unsigned_abs(),
        }
    }

    /// The upward speed of a bounce that rises by `height`. Unlike a jump, it meets gravity before it first moves.
    pub fn speed_to_rise(&self, height: Fx) -> Fx {
        Fx::root(2 * i64::from(self.gravity.0) * i64::from(height.0) + self.gravity.squared() / 4) + self.gravity / 2
    }

    /// About how far a jump at `speed` rises.
    pub fn rise_at(&self, speed: Fx) -> Fx {
        let float = (self.gravity * (APEX_TICKS * APEX_TICKS / 2)).min(speed * 2);
        Fx((speed.squared() / i64::from(self.gravity.0 * 2)).min(1 << 28) as i32) + speed / 2 + float
    }

    /// The downward speed one tick after `speed`. `cut` is a jump whose key was let go.
    pub fn fall_after(&self, speed: Fx, held: bool, cut: bool) -> Fx {
        let pull = match speed {
            _ if self.steady_fall && speed >= Fx::ZERO => self.fall,
            _ if cut && speed < Fx::ZERO => self.cut_gravity.min(self.gravity - speed),
            _ if held && speed.abs() < self.gravity * APEX_TICKS => self.gravity / 2,
            _ => self.gravity,
        };
        (speed + pull).min(self.fall)
    }

    /// The least that [`Self::fall_after`] gives for `speed` or any greater one, whatever he holds. Gravity eases all at once
    /// near the apex, so a slightly slower rise can overtake a faster one.
    pub fn slowest_fall_after(&self, speed: Fx) -> Fx {
        let eased = speed.max(Fx::HAIR - self.gravity * APEX_TICKS);
        self.fall_after(speed, true, false).min(self.fall_after(eased, true, false))
    }

    /// The fastest that he moves sideways without a dash or a mover.
    pub fn top_speed(&self) -> Fx {
        self.walk.max(self.sprint.unwrap_or_default()).max(self.crawl).max(self.climb).max(Self::KNOCK_BACK)
    }

    /// Whether a flight that began under `other` goes on the same under this.
    pub fn moves_like(&self, other: &Self) -> bool {
        let Self { safety, spike_damage, tar_damage, guns, drop_chance, can_stomp, .. } = *self;
        *self == Self { safety, spike_damage, tar_damage, guns, drop_chance, can_stomp, ..other.clone() }
    }

    /// `None` without guns.
    pub fn longest_shot(&self) -> Option<Fx> {
        self.guns.iter().flatten().map(|gun| gun.range()).max()
    }

    /// This tuning with gravity and fall speed at `percent` of what they were.
    pub fn with_gravity(&self, percent: u16) -> Self {
        let scaled = |value: Fx| value.scaled(percent.into(), 100).max(Fx(2));
        Self {
            gravity: scaled(self.gravity),
            cut_gravity: scaled(self.cut_gravity),
            fall: scaled(self.fall),
            ..self.clone()
        }
    }
}

fn launch_speed(gravity: Fx, height: Fx) -> Fx {
    let float = (gravity * (APEX_TICKS * APEX_TICKS / 2)).min(height / 2);
    Fx::root(2 * i64::from(gravity.0) * i64::from((height - float).0) + gravity.squared() / 4) - gravity / 2
}
