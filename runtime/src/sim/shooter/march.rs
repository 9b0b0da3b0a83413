//! Formations: how they are drawn, march and fire.

use super::state::March;
use super::{Invader, Missile, Shot, Stage, State, Turn};
use crate::sim::shooter::EventKind;
use crate::sim::{Area, Event, Fx, Vec2};
use foothold_shared::kinds;

/// A formation steps down at most this often, in ticks, so that one with no room does not drop like a stone.
const REST: u8 = 45;
const FASTEST: Fx = Fx::pixels(12);
const RECOIL: u8 = 18;
/// Nobody fires in the first second.
const HOLD_FIRE_TICKS: u32 = 60;
const FIRST_WAVE_ROWS: i32 = 2;

/// How hard the current wave is, in percent.
fn hardness(stage: &Stage, state: &State) -> u32 {
    100 + stage.growth * state.waves.min(10_000)
}

/// Puts a wave in its places.
pub(super) fn deploy(stage: &Stage, state: &mut State) {
    state.invaders = Default::default();
    state.marches = Default::default();
    for (number, formation) in (0..).zip(&stage.formations) {
        let mut ranks = formation.ranks.placed.clone();
        if let Some((places, models)) = &formation.ranks.drawn {
            let rows = if stage.is_endless { FIRST_WAVE_ROWS.saturating_add_unsigned(state.waves) } else { i32::MAX };
            for row in 0..rows.min(places.rows) {
                let is_free = |centre: &Vec2| {
                    let place = Area::around(*centre, Fx::TILE - Fx::pixels(3));
                    !formation.ranks.placed.iter().any(|(_, other)| place.contains(*other))
                };
                let mut free: Vec<_> =
                    (0..places.columns).map(|column| places.centre(column, row).into()).filter(is_free).collect();
                for _ in 0..free.len().min(places.per_row as usize) {
                    let centre = free.remove(state.rng.below(free.len() as u32) as usize);
                    ranks.extend(state.rng.pick(models).map(|model| (model, centre)));
                }
            }
        }
        let strength = ranks.len() as u16;
        state.marches.push(March { pace: Fx::ZERO, is_leftwards: formation.starts_left, rest: 0, strength });
        for (model, centre) in ranks {
            let mut invader = Invader { centre, health: 0, flash: 0, recoil: 0, formation: number, model };
            invader.health =
                stage.model(&invader).map_or(1, |model| model.health * hardness(stage, state) as i32 / 100);
            state.invaders.push(invader);
        }
    }
}

pub(super) fn march(turn: &mut Turn) {
    let stage = turn.stage;
    let hardness = i64::from(hardness(turn.stage, turn.state));
    for ranks in turn.state.invaders.chunk_by_mut(|a, b| a.formation == b.formation) {
        let number = usize::from(ranks[0].formation);
        let (Some(formation), Some(march)) = (stage.formations.get(number), turn.state.marches.get_mut(number)) else {
            continue;
        };
        let fallen = (i64::from(march.strength) - ranks.len() as i64).max(0);
        let hurry = 100 + formation.hurry * fallen / (i64::from(march.strength) - 1).max(1);
        let speed = Fx((i64::from(formation.speed.0) * hurry * hardness / 10_000).min(FASTEST.0.into()) as i32);
        let all = ranks.iter().map(|invader| stage.area_of(invader)).reduce(Area::union).unwrap_or_default();
        let room = if march.is_leftwards { all.left } else { stage.size.x - all.right };
        march.pace = speed.min(room).max(Fx::ZERO) * if march.is_leftwards { -1 } else { 1 };
        march.rest = march.rest.saturating_sub(1);
        let mut movement = Vec2::across(march.pace);
        if room <= Fx::ZERO && speed > Fx::ZERO && march.rest == 0 {
            march.is_leftwards = !march.is_leftwards;
            march.rest = REST;
            movement.y = formation.step;
            turn.events.push(Event { what: EventKind::Marched.into(), at: all.feet() });
        }
        for invader in ranks {
            invader.centre += movement;
            invader.flash = invader.flash.saturating_sub(1);
            invader.recoil = invader.recoil.saturating_sub(1);
        }
    }
}

pub(super) fn fire(turn: &mut Turn) {
    let stage = turn.stage;
    let hardness = hardness(turn.stage, turn.state);
    let armed = if turn.state.tick > HOLD_FIRE_TICKS { turn.state.invaders.len() } else { 0 };
    for index in 0..armed {
        let invader = turn.state.invaders[index];
        let (Some(model), Some(formation)) =
            (stage.model(&invader), stage.formations.get(usize::from(invader.formation)))
        else {
            continue;
        };
        if model.fires_every > 0
            && turn.state.rng.below(model.fires_every * 10_000) < formation.fire * hardness
            && turn.state.shots.len() < kinds::formation::MOST_SHOTS
        {
            let missile = match model.sort {
                kinds::Invader::CraftX => Missile::Bolt,
                kinds::Invader::Wall => Missile::Shell,
                kinds::Invader::Mirage => Missile::Mirror,
            };
            let muzzle = stage.area_of(&invader).feet();
            turn.state.shots.push(Shot::new(missile, muzzle, Vec2::down(model.shot_speed), model.damage));
            turn.state.invaders[index].recoil = RECOIL;
            turn.report(EventKind::InvaderShot, muzzle);
        }
    }
}
