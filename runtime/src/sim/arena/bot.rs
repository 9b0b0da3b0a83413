//! A player for either ball. It charges, goes for items and draws back by turns, with a person's slow eye and shaky aim,
//! and it makes no move from which it could not still stop on the floor.

use super::physics::advance;
use super::{Ball, Phase, Prize, Stage, State};
use crate::sim::{Buttons, Fx, Rng, Vec2};
use foothold_shared::kinds::Power;
use std::collections::VecDeque;

/// How many ticks the bot keeps a plan, and how many it keeps an aiming error.
const PLAN_TICKS: u32 = 100;
const AIM_TICKS: u32 = 20;
/// How far inside the edge it likes to be able to stop.
const EDGE_MARGIN: Fx = Fx::pixels(6);
/// It does not look farther ahead than this many ticks of braking.
const LONGEST_BRAKING: u32 = 900;
const DIRECTIONS: [(i32, i32); 9] = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

fn buttons_for((across, down): (i32, i32)) -> Buttons {
    Buttons::towards(across) | [Buttons::UP, Buttons::empty(), Buttons::DOWN][(down + 1) as usize]
}

/// The directions, with the one whose push comes nearest to `change` first.
fn ranked(change: Vec2, push: Fx) -> [(i32, i32); 9] {
    let mut directions = DIRECTIONS;
    let slant = push.scaled(707, 1000);
    directions.sort_by_key(|(across, down)| {
        let side = if across * down == 0 { push } else { slant };
        (change - Vec2::new(side * *across, side * *down)).length_squared()
    });
    directions
}

fn brake(stage: &Stage, ball: &Ball) -> Buttons {
    buttons_for(ranked(-ball.velocity, stage.push_of(ball))[0])
}

/// For how many ticks the ball keeps `room` from the edge if it holds `buttons` once and then brakes; `None` if it stops first.
fn time_to_edge(stage: &Stage, mut ball: Ball, mut buttons: Buttons, room: Fx) -> Option<u32> {
    for tick in 0..LONGEST_BRAKING {
        advance(stage, &mut ball, buttons);
        if !stage.has_floor_round(ball.centre, room) {
            return Some(tick);
        }
        buttons = brake(stage, &ball);
        if buttons.is_empty() {
            break;
        }
    }
    None
}

pub(super) fn choose(stage: &Stage, state: &State, seat: usize) -> Buttons {
    let ball = state.balls[seat];
    if state.phase != Phase::Rolling || ball.fallen > 0 {
        return Buttons::empty();
    }
    let (target, speed) = plan(stage, state, seat);
    let way = waypoint(stage, &ball, target) - ball.centre;
    let wanted = way.with_length(if way.is_within(Fx::PIXEL * 2) { Fx::ZERO } else { speed });
    let options = ranked(wanted - ball.velocity, stage.push_of(&ball)).map(buttons_for);
    let safe = options.into_iter().find(|buttons| time_to_edge(stage, ball, *buttons, EDGE_MARGIN).is_none());
    safe.unwrap_or_else(|| {
        let lasts = |buttons: &Buttons| time_to_edge(stage, ball, *buttons, Fx::PIXEL).unwrap_or(u32::MAX);
        // Take the best direction from which it can still stop. Failing that, take what keeps it on the floor longest;
        // the brake is last so that it wins ties.
        let on = options.into_iter().find(|buttons| lasts(buttons) == u32::MAX);
        on.or_else(|| options.into_iter().chain([brake(stage, &ball)]).max_by_key(lasts)).unwrap_or_default()
    })
}

/// Where it wants to go, and how fast.
fn plan(stage: &Stage, state: &State, seat: usize) -> (Vec2, Fx) {
    let ball = state.balls[seat];
    let rival = state.balls[1 - seat];
    let skill = stage.bot_skill;
    let rng_for_period = |period: u32| {
        let mut dice = Rng(state.seed
            ^ u64::from((state.tick + seat as u32 * period / 2) / period) << 20
            ^ u64::from(period) << 8
            ^ seat as u64);
        Rng(dice.below(u32::MAX).into())
    };
    let mut plan_rng = rng_for_period(PLAN_TICKS);
    let mut aim_rng = rng_for_period(AIM_TICKS);
    let top_speed = stage.top_speed_of(&ball);
    let distance = |from: &Ball, to: Vec2| (to - from.centre).length();
    let is_wanted = |prize| match prize {
        Prize::Coin => stage.coins_to_win > 0,
        Prize::Power(power) => matches!(power, Power::Bigger | Power::Faster),
    };
    // The less skilled it is, the longer it takes to notice an item.
    let noticed = state.items.iter().filter(|item| is_wanted(item.prize) && state.tick > item.born + 120 - skill);
    let item = noticed.map(|item| item.centre).min_by_key(|item| distance(&ball, *item));
    let item = item.filter(|item| distance(&ball, *item) < distance(&rival, *item) * 2);
    let mut error = || Fx::pixels(aim_rng.below(111 - skill) as i32 - (110 - skill as i32) / 2);
    let error = Vec2::new(error(), error());
    match (plan_rng.below(100), item) {
        (roll, _) if roll >= 60 + skill * 3 / 10 => {
            let disc =
                stage.floor.iter().filter(|disc| disc.reaches(ball.centre, Fx::ZERO)).max_by_key(|disc| disc.radius);
            let aside =
                |plan_rng: &mut Rng, radius: Fx| Fx(plan_rng.below(radius.0.unsigned_abs()) as i32) - radius / 2;
            let refuge = disc.map(|disc| {
                disc.centre + Vec2::new(aside(&mut plan_rng, disc.radius), aside(&mut plan_rng, disc.radius))
            });
            let refuge = refuge.unwrap_or(ball.centre);
            (refuge, (distance(&ball, refuge) / 30).min(top_speed))
        }
        (_, Some(item)) => (item, (distance(&ball, item) / 30 + top_speed / 4).min(top_speed)),
        // Without skill it goes for where the rival was; with it, for where he will be.
        _ => (rival.centre + rival.velocity * (skill as i32 / 4 - 12) + error, top_speed),
    }
}

/// The next place to make for on the way to `target`: from disc to disc, and round bumpers.
fn waypoint(stage: &Stage, ball: &Ball, target: Vec2) -> Vec2 {
    let next = next_disc(stage, ball.centre, target).unwrap_or(target);
    let way = next - ball.centre;
    let radius = stage.radius_of(ball);
    let in_the_way = stage.bumpers.iter().filter_map(|bumper| {
        let apart = bumper.disc.centre - ball.centre;
        let abreast = ball.centre + way.with_length(apart.length());
        (apart.is_within(way.length()) && bumper.disc.reaches(abreast, radius)).then_some((bumper.disc, abreast))
    });
    match in_the_way.min_by_key(|(disc, _)| (disc.centre - ball.centre).length_squared()) {
        Some((disc, abreast)) => {
            let side = Vec2::new(-way.y, way.x).with_length(disc.radius + radius * 2);
            let sides = [disc.centre + side, disc.centre - side];
            sides
                .into_iter()
                .min_by_key(|side| (!stage.has_floor(*side), (*side - abreast).length_squared()))
                .unwrap_or(next)
        }
        None => next,
    }
}

/// The middle of the overlap that leads on towards `to`; `None` if one disc holds both, or no way joins them.
fn next_disc(stage: &Stage, from: Vec2, to: Vec2) -> Option<Vec2> {
    let holding = |point| (0..stage.floor.len()).filter(move |disc| stage.floor[*disc].reaches(point, Fx::ZERO));
    let mut leads_to: Vec<Option<usize>> = vec![None; stage.floor.len()];
    let mut queue: VecDeque<_> = holding(to).inspect(|disc| leads_to[*disc] = Some(*disc)).collect();
    while let Some(disc) = queue.pop_front() {
        let here = stage.floor[disc];
        let next = leads_to[disc]?;
        if here.reaches(from, Fx::ZERO) {
            let line = stage.floor[next].centre - here.centre;
            let to_overlap = (line.length() + here.radius - stage.floor[next].radius) / 2;
            return (next != disc).then(|| here.centre + line.with_length(to_overlap));
        }
        for other in
            stage.neighbours[disc].iter().filter(|other| leads_to[**other].is_none()).copied().collect::<Vec<_>>()
        {
            leads_to[other] = Some(disc);
            queue.push_back(other);
        }
    }
    None
}
