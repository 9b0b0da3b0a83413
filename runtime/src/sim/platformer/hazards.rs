//! Getting hurt, dying and coming back, and the terrain that does it.

use super::world::World;
use super::{Stage, Stance, Tuning, rooms};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Fx, Loss, Outcome, Vec2};
use foothold_shared::{Cell, Terrain};

const DYING_TICKS: u8 = 45;
pub(super) const STUN_TICKS: u8 = 10;

/// How a hit throws him. A shot gives no height, or a player could climb on a slime's shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knock {
    None,
    Back { from: Fx },
    BackAndUp { from: Fx },
}

/// False if he was safe from it.
pub fn hurt(world: &mut World, damage: i32, knock: Knock) -> bool {
    let hero = &mut world.state.hero;
    let tuning = &world.stage.tuning;
    if hero.safety > 0 || hero.invulnerable || !hero.is_alive() || damage == 0 {
        return false;
    }
    hero.health = (hero.health - if tuning.counts_lives { 1 } else { damage }).max(0);
    hero.safety = tuning.safety;
    if let Knock::Back { from } | Knock::BackAndUp { from } = knock {
        hero.velocity.x = if hero.feet.x < from { -Tuning::KNOCK_BACK } else { Tuning::KNOCK_BACK };
        hero.stun = STUN_TICKS;
        hero.dash = 0;
        hero.drift = Fx::ZERO;
    }
    if let Knock::BackAndUp { .. } = knock {
        hero.launch(tuning.knock_up);
    }
    if hero.health == 0 {
        die(world);
    } else {
        world.report(EventKind::Hurt, world.hero_area().centre());
    }
    true
}

/// A fall or a crushing, which no safety helps against.
pub fn kill(world: &mut World) {
    let hero = &mut world.state.hero;
    if !hero.invulnerable {
        hero.health = if world.stage.tuning.counts_lives { hero.health - 1 } else { 0 };
    }
    die(world);
}

fn die(world: &mut World) {
    let hero = &mut world.state.hero;
    let tuning = &world.stage.tuning;
    hero.dying = DYING_TICKS;
    hero.velocity = Vec2::ZERO;
    let is_over = hero.health == 0 && (tuning.counts_lives || !tuning.respawns);
    if is_over && world.state.outcome == Outcome::Playing {
        world.state.outcome = Outcome::Lost(Loss::Died);
    }
    world.state.deaths = world.state.deaths.saturating_add(1);
    world.report(EventKind::Died, world.hero_area().centre());
}

pub fn await_respawn(world: &mut World) {
    let tuning = &world.stage.tuning;
    let most_health = world.state.most_health(tuning);
    let hero = &mut world.state.hero;
    hero.dying -= 1;
    if hero.is_alive() {
        hero.health = if tuning.counts_lives { hero.health } else { most_health };
        hero.revive(tuning);
        rooms::respawn(world);
    }
}

impl Stage {
    /// Whether spikes in `cell` hang from a ceiling.
    pub fn spikes_hang(terrain: impl Fn(Cell) -> Terrain, cell: Cell) -> bool {
        terrain(cell.offset(0, -1)).is_wall()
            && !terrain(cell.offset(0, 1)).is_wall()
            && terrain(cell.offset(0, 1)) != Terrain::OneWay
    }
}

/// What terrain that hurts tells the solver about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Harm {
    /// It may throw him upwards at this speed.
    pub bounce: Option<Fx>,
}

impl Harm {
    /// All that [`touch_terrain`] can do to him in a cell of `terrain`.
    pub fn of(terrain: Terrain, tuning: &Tuning) -> Option<Self> {
        Hazard::of(terrain).map(|hazard| match hazard {
            Hazard::Spikes => Self { bounce: Some(tuning.spike_bounce) },
            Hazard::Tar => Self { bounce: None },
        })
    }
}

enum Hazard {
    Spikes,
    Tar,
}

impl Hazard {
    fn of(terrain: Terrain) -> Option<Self> {
        use Terrain::*;
        match terrain {
            Spikes => Some(Self::Spikes),
            Tar => Some(Self::Tar),
            Empty | Solid | OneWay | Ladder | SlopeRight | SlopeLeft | Ice | Breakable => None,
        }
    }
}

pub fn touch_terrain(world: &mut World) {
    let stage = world.stage;
    let tuning = &world.stage.tuning;
    if !world.state.hero.is_alive() {
        return;
    }
    if world.hero_area().top >= stage.size.y {
        return kill(world);
    }
    let cells = world.state.hero.hurt_box(tuning).cells();
    for row in cells.top..cells.bottom {
        for cell in (cells.left..cells.right).map(|column| Cell::new(column, row)) {
            match Hazard::of(stage.terrain(cell)) {
                Some(Hazard::Spikes) => touch_spikes(world, cell),
                Some(Hazard::Tar) => {
                    let puddle = Area::from(cell.rect());
                    let puddle = Area { top: puddle.bottom - Fx::pixels(4), ..puddle };
                    if world.can_hurt_in(puddle) && hurt(world, tuning.tar_damage, Knock::None) {
                        world.report(EventKind::Splat, world.state.hero.feet);
                    }
                }
                None => {}
            }
        }
    }
}

fn touch_spikes(world: &mut World, cell: Cell) {
    let stage = world.stage;
    let whole = Area::from(cell.rect());
    // They are drawn from their own room's terrain alone.
    let is_own = |cell| stage.level.cells().contains(cell);
    let hang = Stage::spikes_hang(
        |near| if is_own(near) == is_own(cell) { stage.terrain(near) } else { Terrain::Empty },
        cell,
    );
    let points =
        if hang { Area { bottom: whole.centre().y, ..whole } } else { Area { top: whole.centre().y, ..whole } };
    if !world.can_hurt_in(points) {
        return;
    }
    let hero = &mut world.state.hero;
    if hang {
        hero.velocity.y = hero.velocity.y.max(Fx::ZERO);
    } else if hero.velocity.y >= Fx::ZERO || hero.stance == Stance::Climbing {
        hero.launch(stage.tuning.spike_bounce);
        hero.refresh();
    }
    hurt(world, stage.tuning.spike_damage, Knock::None);
}
