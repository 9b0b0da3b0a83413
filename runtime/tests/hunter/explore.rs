//! Plays a level at random, again and again from the most unusual states so far. It shares nothing with the solver's own
//! search, so the two do not share blind spots.

use fastrand::Rng;
use foothold_runtime::game::Rooms;
use foothold_runtime::sim::platformer::buttons::{DASH, JUMP, LETTERS, SPRINT};
use foothold_runtime::sim::platformer::{Stage, State, step};
use foothold_runtime::sim::{Aim, Buttons, Event, Fx, Input, Outcome, Replay};
use foothold_runtime::solver::world::Position;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A state, and what the watcher has noted on the way to it.
struct Visit<T> {
    stage: Arc<Stage>,
    state: State,
    notes: T,
    last_move: Option<usize>,
    tries: u32,
}

struct Move {
    before: Option<usize>,
    input: Input,
    ticks: u32,
}

/// How he plays for a while.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Loose,
    /// He keeps going this way, as the longest flights need.
    Heading(i32),
    /// Every direction is as likely, for a tick or two: some moves need just the right keys in just the right place.
    Fidgeting,
}

/// States in the same niche count as alike, and only the best is kept.
fn niche(state: &State, notes: &impl Hash) -> u64 {
    let hero = &state.hero;
    let motion = (hero.has_air_jump, hero.has_dash, hero.is_grounded(), hero.velocity.x.sign(), hero.velocity.y.sign());
    let progress = (state.keys, state.workings % 4, state.foes_down.min(4), state.coins.min(6), state.fragments);
    let travels = (state.travels.room, state.travels.gains);
    let mut hasher = fnv::FnvHasher::default();
    (hero.feet.standing_cell(), motion, progress, hero.respawn, hero.is_alive(), travels, notes).hash(&mut hasher);
    hasher.finish()
}

/// The highest and fastest states are those nearest to the model's bounds.
fn promise(stage: &Stage, state: &State) -> Fx {
    let hero = &state.hero;
    stage.tuning.rise_at((-hero.velocity.y).max(Fx::ZERO)) - hero.feet.y + hero.velocity.x.abs()
}

fn choose_input(stage: &Stage, state: &State, style: Style, dice: &mut Rng) -> Input {
    let hero = &state.hero;
    let keeps_going = hero.velocity.x != Fx::ZERO && dice.u8(..4) > 0;
    let mut buttons = Buttons::towards(if keeps_going { hero.velocity.x.sign() } else { dice.i32(-1..=1) });
    let chances = [(JUMP, 60), (SPRINT, 80), (DASH, 15), (Buttons::UP, 12), (Buttons::DOWN, 12)];
    // Any other button of his is pressed too, so a new one is hunted without being listed here.
    let others = LETTERS.iter().filter(|(_, button)| chances.iter().all(|(listed, _)| listed != button));
    for (button, percent) in chances.into_iter().chain(others.map(|&(_, button)| (button, 40))) {
        buttons.set(button, dice.u8(..100) < percent);
    }
    if style == Style::Fidgeting {
        buttons.remove(Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN);
        buttons |= Buttons::towards(dice.i32(-1..=1));
        buttons |= dice.choice([Buttons::UP, Buttons::DOWN, Buttons::empty()]).unwrap();
    }
    if let Style::Heading(heading) = style {
        buttons.remove(Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN);
        buttons |= Buttons::towards(heading) | SPRINT;
        // He holds a jump while it rises, and lets go only so as to press again.
        buttons.set(JUMP, hero.velocity.y < Fx::ZERO || !hero.held.contains(JUMP) && dice.bool());
    }
    let at_foe =
        dice.choice(&state.actors).map(|foe| Aim::along(foe.area(stage).centre() - hero.muzzle(&stage.tuning)));
    Input { buttons, aim: at_foe.filter(|_| dice.u8(..3) > 0).or_else(|| dice.bool().then(|| Aim(dice.u8(..)))) }
}

/// Plays `ticks` in all, and shows `watch` each state with what has just happened. The first error comes back with its replay.
/// Without `rooms` he stays in the stage that he begins in.
pub fn explore<T: Clone + Default + Hash, E>(
    start: Position,
    rooms: Option<&Rooms<Stage>>,
    seed: u64,
    ticks: u64,
    mut watch: impl FnMut(&Arc<Stage>, &State, &[Event], &mut T) -> Result<(), E>,
) -> Result<(), (E, Replay)> {
    let mut dice = Rng::with_seed(seed);
    let mut visits =
        vec![Visit { stage: start.stage, state: start.state, notes: T::default(), last_move: None, tries: 0 }];
    let mut niches = HashMap::new();
    let mut moves = Vec::<Move>::new();
    let mut events = Vec::new();
    let mut played = 0;
    while played < ticks && visits[0].state.outcome() == Outcome::Playing {
        let chosen = (0..4).map(|_| dice.usize(..visits.len())).min_by_key(|index| visits[*index].tries).unwrap();
        let visit = &mut visits[chosen];
        visit.tries += 1;
        let mut stage = visit.stage.clone();
        let mut state = visit.state.clone();
        let mut notes = visit.notes.clone();
        let mut last_move = visit.last_move;
        let onward = Style::Heading(if state.hero.faces_left { -1 } else { 1 });
        let style = dice.choice([onward, Style::Loose, Style::Fidgeting]).unwrap();
        for _ in 0..dice.u8(2..12) {
            let input = choose_input(&stage, &state, style, &mut dice);
            let longest = if style == Style::Fidgeting { 3 } else { dice.choice([1, 4, 12, 12, 40]).unwrap() };
            let longest = longest + u32::from(state.hero.dying);
            moves.push(Move { before: last_move, input, ticks: 0 });
            last_move = Some(moves.len() - 1);
            for _ in 0..dice.u32(1..=longest) {
                if state.outcome() != Outcome::Playing {
                    break;
                }
                events.clear();
                step(&stage, &mut state, input.alone(), &mut events);
                if let Some(rooms) = rooms {
                    rooms.follow(&mut stage, &mut state, &mut events);
                }
                moves.last_mut().unwrap().ticks += 1;
                // Ticks cost more when many actors are awake.
                played += 1 + (state.actors.len() + state.shots.len()) as u64 / 16;
                watch(&stage, &state, &events, &mut notes).map_err(|error| (error, replay_of(&moves)))?;
            }
            if state.outcome() != Outcome::Playing {
                break;
            }
            let visit =
                || Visit { stage: stage.clone(), state: state.clone(), notes: notes.clone(), last_move, tries: 0 };
            match niches.entry(niche(&state, &notes)) {
                Entry::Vacant(niche) => {
                    niche.insert(visits.len());
                    visits.push(visit());
                }
                Entry::Occupied(niche) if promise(&stage, &state) > promise(&stage, &visits[*niche.get()].state) => {
                    visits[*niche.get()] = visit();
                }
                Entry::Occupied(_) => {}
            }
        }
    }
    Ok(())
}

/// The inputs up to the end of the last move.
fn replay_of(moves: &[Move]) -> Replay {
    let backwards: Vec<_> =
        std::iter::successors(moves.last(), |last| last.before.map(|index| &moves[index])).collect();
    let mut replay = Replay::default();
    for chosen in backwards.iter().rev() {
        replay.push(chosen.input.alone(), chosen.ticks);
    }
    replay
}
