//! An arena made ready to play.

use super::{Ball, Item, Prize};
use crate::sim::{Area, Fx, Ticks, Vec2, ticks};
use foothold_shared::kinds::{Power, Spawn, bumper, power_up, spawner};
use foothold_shared::rules::arena as rules;
use foothold_shared::{EntityId, Kind, Level, Pack, Placed, checks, limits};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: Fx,
}

impl Disc {
    fn of(placed: Placed) -> Self {
        let area = Area::from(placed.bounds());
        Self { centre: area.centre(), radius: area.size().x / 2 }
    }

    /// Whether `point` is in it, or at most `margin` outside.
    pub(super) fn reaches(self, point: Vec2, margin: Fx) -> bool {
        (point - self.centre).is_within((self.radius + margin).max(Fx::ZERO))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bumper {
    pub entity: EntityId,
    pub disc: Disc,
    /// In percent.
    pub(super) bounce: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Spawner {
    pub area: Area,
    /// It picks one of the lists, and then one of its prizes.
    pub prizes: Vec<Vec<Prize>>,
    /// 0 for only once.
    pub every: Ticks,
    pub most: usize,
}

#[derive(Debug)]
pub struct Stage {
    pub(super) pack: Pack,
    pub(super) level: Arc<Level>,
    /// Why it cannot be played.
    pub obstacle: Option<&'static str>,
    pub rounds_to_win: u8,
    pub coins_to_win: u8,
    pub bumpers: Vec<Bumper>,
    pub(super) floor: Vec<Disc>,
    /// For each disc, those that it overlaps.
    pub(super) neighbours: Vec<Vec<usize>>,
    pub(super) starts: Option<[Vec2; 2]>,
    pub(super) spawners: Vec<Spawner>,
    /// What lies on the floor when a round begins.
    pub(super) items: Vec<Item>,
    radius: Fx,
    top_speed: Fx,
    speed_up: Ticks,
    /// All in percent.
    friction: i64,
    power_step: i64,
    pub(super) bot_skill: u32,
}

impl Stage {
    pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
        let set = pack.rules_of(level);
        let all = |kind| level.entities.of_kind(kind).take(limits::ARENA_ENTITIES).map(|entity| pack.place(entity));
        let floor: Vec<_> = all(Kind::FloorDisc).map(Disc::of).collect();
        let mut starts: Vec<_> = all(Kind::BallStart).take(2).map(|start| Disc::of(start).centre).collect();
        starts.sort_by_key(|start| (start.x, start.y));
        let prizes = |spawn| match spawn {
            Spawn::Coin => vec![Prize::Coin],
            Spawn::PowerUp => set.get(&rules::POWER_UPS).iter().map(Prize::Power).collect(),
            Spawn::Melon => Vec::new(),
        };
        let spawners = all(Kind::Spawner).map(|placed| Spawner {
            area: placed.bounds().into(),
            prizes: placed.get(&spawner::ITEMS).iter().map(prizes).filter(|prizes| !prizes.is_empty()).collect(),
            every: ticks(placed.get(&spawner::EVERY)),
            most: placed.get(&spawner::MOST) as usize,
        });
        let item = |placed: Placed, prize| Item { prize, centre: Disc::of(placed).centre, source: None, born: 0 };
        let items = (all(Kind::Coin).map(|placed| item(placed, Prize::Coin)))
            .chain(all(Kind::PowerUp).map(|placed| item(placed, Prize::Power(placed.get(&power_up::POWER)))));
        let bumpers = all(Kind::Bumper).map(|placed| Bumper {
            entity: placed.entity.id,
            disc: Disc::of(placed),
            bounce: placed.get(&bumper::BOUNCE).into(),
        });
        let overlapping = |disc: &Disc| {
            (0..floor.len()).filter(|other| floor[*other].reaches(disc.centre, disc.radius - Fx::PIXEL)).collect()
        };
        Self {
            pack: pack.without_levels(),
            level: level.clone(),
            obstacle: checks::obstacle(pack, level),
            rounds_to_win: set.get(&rules::ROUNDS_TO_WIN) as u8,
            coins_to_win: set.get(&rules::COINS_TO_WIN) as u8,
            bumpers: bumpers.collect(),
            neighbours: floor.iter().map(overlapping).collect(),
            starts: starts.try_into().ok(),
            spawners: spawners.collect(),
            items: items.collect(),
            radius: Fx::pixels(set.get(&rules::BALL_SIZE)) / 2,
            top_speed: Fx::speed(set.get(&rules::BALL_SPEED)),
            speed_up: ticks(set.get(&rules::BALL_SPEED_UP)),
            friction: set.get(&rules::FRICTION).into(),
            power_step: set.get(&rules::POWER_STEP).into(),
            bot_skill: set.get(&rules::BOT_SKILL).unsigned_abs(),
            floor,
        }
    }

    pub fn has_floor(&self, point: Vec2) -> bool {
        self.has_floor_round(point, Fx::ZERO)
    }

    /// Whether one disc holds everything within `room` of `point`.
    pub(super) fn has_floor_round(&self, point: Vec2, room: Fx) -> bool {
        self.floor.iter().any(|disc| disc.reaches(point, -room))
    }

    /// `length` scaled by a net count of power-ups. A negative count shrinks it.
    fn powered(&self, length: Fx, steps: i8) -> Fx {
        let percent = 100 + self.power_step * i64::from(steps.unsigned_abs());
        if steps < 0 { length.scaled(100, percent) } else { length.scaled(percent, 100) }
    }

    pub fn radius_of(&self, ball: &Ball) -> Fx {
        self.powered(self.radius, ball.size)
    }

    pub fn mass_of(&self, ball: &Ball) -> i64 {
        self.radius_of(ball).squared() / Fx::PIXEL.squared()
    }

    pub fn top_speed_of(&self, ball: &Ball) -> Fx {
        self.powered(self.top_speed, ball.pace)
    }

    /// What its keys add to its speed in a tick. A slower ball keeps its push, so it can still stop where it could before.
    pub(super) fn push_of(&self, ball: &Ball) -> Fx {
        (self.powered(self.top_speed, ball.pace.max(0)) / self.speed_up.max(1) as i32).max(Fx(2))
    }

    pub(super) fn friction_of(&self, ball: &Ball) -> Fx {
        self.push_of(ball).scaled(self.friction, 100)
    }
}

/// At most this many power-ups of one sort stack.
pub(super) const MOST_POWER: i8 = 2;

pub(super) fn apply_power(ball: &mut Ball, power: Power) {
    let (steps, by) = match power {
        Power::Bigger => (&mut ball.size, 1),
        Power::Smaller => (&mut ball.size, -1),
        Power::Faster => (&mut ball.pace, 1),
        Power::Slower => (&mut ball.pace, -1),
    };
    *steps = steps.saturating_add(by).clamp(-MOST_POWER, MOST_POWER);
}
