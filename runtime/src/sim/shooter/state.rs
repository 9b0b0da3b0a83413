//! Everything that changes while a shooter's stage is played.

use super::Stage;
use crate::sim::{Area, Buttons, Fx, LevelState, Loss, Outcome, Rng, Ticks, Vec2};
use foothold_shared::rules::shooter::Weapon;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub(super) tick: Ticks,
    pub(super) outcome: Outcome,
    pub(super) rng: Rng,
    pub(super) score: u32,
    pub ship: Ship,
    /// In order of formation.
    pub invaders: Vec<Invader>,
    pub shots: Vec<Shot>,
    /// One for each of the stage's formations.
    pub(super) marches: Vec<March>,
    pub destroyed: u32,
    /// How many endless waves have been cleared.
    pub waves: u32,
    /// Ticks until the next wave.
    pub lull: u8,
}

/// Every `u8` and `u16` here is a number of ticks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ship {
    /// The x of the ship's centre.
    pub x: Fx,
    pub health: i32,
    pub weapon: Weapon,
    pub reload: [u16; 4],
    pub shield: u16,
    /// After a hit, nothing hurts for a moment.
    pub safety: u8,
    pub(super) invulnerable: bool,
    /// The buttons of the last tick.
    pub held: Buttons,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Invader {
    pub centre: Vec2,
    pub health: i32,
    /// Ticks left of the flash from a hit, and of the pose in which it fires.
    pub flash: u8,
    pub recoil: u8,
    pub(super) formation: u16,
    pub(super) model: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct March {
    /// Its last move sideways.
    pub pace: Fx,
    pub is_leftwards: bool,
    /// Ticks until it may step down again.
    pub rest: u8,
    /// How many it began with.
    pub strength: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Missile {
    Bullet,
    Pellet,
    Laser,
    /// The laser on its way back from a mirror.
    Backfire,
    Bolt,
    Shell,
    Mirror,
}

impl Missile {
    pub fn is_hostile(self) -> bool {
        !matches!(self, Self::Bullet | Self::Pellet | Self::Laser)
    }

    fn half_size(self) -> (i32, i32) {
        match self {
            Self::Bullet | Self::Bolt => (2, 3),
            Self::Pellet | Self::Shell | Self::Laser | Self::Backfire => (3, 3),
            Self::Mirror => (7, 2),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shot {
    pub missile: Missile,
    pub centre: Vec2,
    pub velocity: Vec2,
    /// The y at which it set out.
    pub from: Fx,
    pub(super) damage: i32,
}

impl Shot {
    pub(super) fn new(missile: Missile, centre: Vec2, velocity: Vec2, damage: i32) -> Self {
        Self { missile, centre, velocity, from: centre.y, damage }
    }

    pub fn area(&self) -> Area {
        let (across, down) = self.missile.half_size();
        Area::around(self.centre, Fx::ZERO).grown(Fx::pixels(across), Fx::pixels(down))
    }
}

impl State {
    pub(super) fn new(stage: &Stage, rng: Rng, score: u32) -> Self {
        let ship = Ship {
            x: stage.within_sides(stage.berth.unwrap_or_default().centre().x),
            health: stage.most_health,
            weapon: stage.weapons.iter().next().unwrap_or_default(),
            reload: [0; 4],
            shield: 0,
            safety: 0,
            invulnerable: false,
            held: Buttons::empty(),
        };
        let (invaders, shots, marches) = Default::default();
        Self {
            tick: 0,
            outcome: Outcome::Playing,
            rng,
            score,
            ship,
            invaders,
            shots,
            marches,
            destroyed: 0,
            waves: 0,
            lull: 0,
        }
    }

    /// How far `invader` moved sideways in the last tick.
    pub fn pace_of(&self, invader: &Invader) -> Fx {
        self.marches.get(usize::from(invader.formation)).map_or(Fx::ZERO, |march| march.pace)
    }
}

impl LevelState for State {
    fn tick(&self) -> Ticks {
        self.tick
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_dying(&self) -> bool {
        self.outcome == Outcome::Lost(Loss::Died)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.invaders) + size_of_val(&*self.shots)
    }

    fn is_invulnerable(&self) -> bool {
        self.ship.invulnerable
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.ship.invulnerable = invulnerable;
    }
}
