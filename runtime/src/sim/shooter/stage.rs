//! A shooter's level made ready to play.

use super::Invader;
use crate::sim::{Area, Fx, Ticks, Vec2, ticks};
use foothold_shared::field::SetOf;
use foothold_shared::kinds::formation::{self, Places};
use foothold_shared::kinds::{self, ship};
use foothold_shared::rules::shooter::{self as rules, Weapon};
use foothold_shared::{Entity, Kind, Level, Pack, Placed, Point, Props, Settings, checks};
use std::sync::Arc;

/// One sort of invader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub sprite: String,
    pub sort: kinds::Invader,
    pub size: Vec2,
    pub health: i32,
    /// On average; 0 for never.
    pub fires_every: Ticks,
    pub shot_speed: Fx,
    pub damage: i32,
    pub points: u32,
}

impl Model {
    fn of(placed: Placed, sort: kinds::Invader) -> Self {
        let fields = sort.fields();
        Self {
            sprite: placed.sprite().into(),
            sort,
            size: Area::from(placed.bounds()).size(),
            health: placed.get(&fields.health),
            fires_every: ticks(placed.get(&fields.fires_every)),
            shot_speed: Fx::speed(placed.get(&fields.shot_speed)),
            damage: placed.get(&fields.damage),
            points: placed.get(&fields.points).unsigned_abs(),
        }
    }
}

/// Who marches in a formation. Models are named by their place in the stage's list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranks {
    /// Each with its centre.
    pub placed: Vec<(u16, Vec2)>,
    pub drawn: Option<(Places, Vec<u16>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Formation {
    pub ranks: Ranks,
    pub speed: Fx,
    pub step: Fx,
    /// In percent.
    pub hurry: i64,
    pub fire: u32,
    pub starts_left: bool,
}

impl Formation {
    fn new(set: Settings) -> Self {
        Self {
            ranks: Ranks::default(),
            speed: Fx::speed(set.get(&formation::MARCH)),
            step: Fx::pixels(set.get(&formation::STEP)),
            hurry: set.get(&formation::HURRY).into(),
            fire: set.get(&formation::FIRE).unsigned_abs(),
            starts_left: set.get(&formation::FACES_LEFT),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arms {
    pub gatling_damage: i32,
    pub gatling_speed: Fx,
    pub pellet_damage: i32,
    pub pellets: i32,
    pub backfire: i32,
    pub shield: u16,
    /// From using each weapon until it is ready again.
    pub reload: [u16; 4],
}

impl Arms {
    /// Bullets that hit at once would otherwise follow each other in every tick.
    const GATLING_RELOAD: u16 = 8;

    fn new(set: Settings) -> Self {
        let time = |rule| ticks(set.get(rule)) as u16;
        let shield = time(&rules::SHIELD_TIME);
        Self {
            gatling_damage: set.get(&rules::GATLING_DAMAGE),
            gatling_speed: Fx::speed(set.get(&rules::GATLING_SPEED)),
            pellet_damage: set.get(&rules::SHOTGUN_DAMAGE),
            pellets: set.get(&rules::SHOTGUN_PELLETS),
            backfire: set.get(&rules::LASER_BACKFIRE),
            shield,
            reload: [
                Self::GATLING_RELOAD,
                time(&rules::SHOTGUN_RELOAD),
                time(&rules::LASER_RELOAD),
                shield + time(&rules::SHIELD_RECHARGE),
            ],
        }
    }
}

#[derive(Debug)]
pub struct Stage {
    pub(super) pack: Pack,
    pub(super) level: Arc<Level>,
    /// Why it cannot be played.
    pub obstacle: Option<&'static str>,
    pub size: Vec2,
    pub weapons: SetOf<Weapon>,
    pub is_endless: bool,
    pub most_health: i32,
    pub ship_sprite: String,
    /// The ship's box where it was placed.
    pub(super) berth: Option<Area>,
    pub(super) ship_speed: Fx,
    pub(super) arms: Arms,
    pub(super) formations: Vec<Formation>,
    models: Vec<Model>,
    /// The most that a wave can have.
    pub(super) invaders: usize,
    /// Percent added by each endless wave.
    pub(super) growth: u32,
    pub(super) repair: i32,
}

impl Stage {
    pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
        let set = pack.rules_of(level);
        let size = level.size();
        let plain = Entity::new(Kind::Ship, Point::default());
        let own = level.entities.of_kind(Kind::Ship).next();
        let placed = pack.place(own.unwrap_or(&plain));
        let mut stage = Self {
            pack: pack.without_levels(),
            level: level.clone(),
            obstacle: checks::obstacle(pack, level),
            size: Point::new(size.width, size.height).into(),
            weapons: set.get(&rules::WEAPONS),
            is_endless: set.get(&rules::ENDLESS),
            most_health: placed.get(&ship::HEALTH),
            ship_sprite: placed.sprite().into(),
            berth: own.map(|_| placed.bounds().into()),
            ship_speed: Fx::speed(placed.get(&ship::SPEED)),
            arms: Arms::new(set),
            formations: Vec::new(),
            models: Vec::new(),
            invaders: checks::shooter::invader_count(pack, level),
            growth: set.get(&rules::WAVE_GROWTH).unsigned_abs(),
            repair: set.get(&rules::WAVE_REPAIR),
        };
        if stage.obstacle.is_none() {
            stage.add_formations(pack, level);
        }
        stage
    }

    fn add_formations(&mut self, pack: &Pack, level: &Level) {
        let invaders =
            || level.entities.iter().filter_map(|entity| Some((pack.place(entity), kinds::Invader::of(entity.kind)?)));
        let mut areas: Vec<_> = level.entities.of_kind(Kind::Formation).map(|entity| pack.place(entity)).collect();
        // Where formations overlap, an invader belongs to the smallest.
        areas.sort_by_key(|area| area.size().width * area.size().height);
        for area in &areas {
            let drawn = area.get(&formation::DRAWS).iter().map(|sort| {
                let plain = Entity::new(sort.kind(), Point::default());
                self.add_model(Model {
                    health: area.get(&sort.fields().drawn_health),
                    ..Model::of(pack.place(&plain), sort)
                })
            });
            let ranks = Ranks { placed: Vec::new(), drawn: Some((Places::of(*area), drawn.collect())) };
            self.formations.push(Formation { ranks, ..Formation::new(area.settings()) });
        }
        self.formations.push(Formation::new(Settings::of(Props::NONE)));
        for (placed, sort) in invaders() {
            let centre = placed.bounds().centre();
            let home = areas.iter().position(|area| area.bounds().contains(centre)).unwrap_or(areas.len());
            let model = self.add_model(Model::of(placed, sort));
            self.formations[home].ranks.placed.push((model, centre.into()));
        }
    }

    fn add_model(&mut self, model: Model) -> u16 {
        self.models.push(model);
        self.models.len() as u16 - 1
    }

    pub fn model(&self, invader: &Invader) -> Option<&Model> {
        self.models.get(usize::from(invader.model))
    }

    pub fn area_of(&self, invader: &Invader) -> Area {
        let half = self.model(invader).map_or(Vec2::ZERO, |model| model.size / 2);
        Area::around(invader.centre, Fx::ZERO).grown(half.x, half.y)
    }

    /// With its middle at `x`.
    pub fn ship_area(&self, x: Fx) -> Area {
        let berth = self.berth.unwrap_or_default();
        berth.moved(Vec2::across(x - berth.centre().x))
    }

    /// The nearest that the ship's middle gets to `x`.
    pub(super) fn within_sides(&self, x: Fx) -> Fx {
        let half = self.berth.unwrap_or_default().size().x / 2;
        x.min(self.size.x - half).max(half)
    }

    /// How long `weapon` takes to be ready again, in ticks.
    pub fn reload(&self, weapon: Weapon) -> u16 {
        self.arms.reload[weapon as usize]
    }

    pub(super) fn has_same_invaders(&self, other: &Self) -> bool {
        let ranks = |stage: &Self| stage.formations.iter().map(|formation| formation.ranks.clone()).collect::<Vec<_>>();
        let health = |stage: &Self| stage.models.iter().map(|model| model.health).collect::<Vec<_>>();
        health(self) == health(other) && ranks(self) == ranks(other)
    }
}
