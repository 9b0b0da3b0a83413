//! All that the solver claims about a world, held against real play.

use crate::claims::{Claim, Lie, hold};
use crate::explore::explore;
use crate::tally::Tally;
use foothold_runtime::game::{Brief, Exits, Playthrough, Proof};
use foothold_runtime::sim::platformer::{EventKind, Stage, State};
use foothold_runtime::sim::{Event, Outcome};
use foothold_runtime::slices::finish;
use foothold_runtime::solver::world::{Memo, Position, SoftLock, Solver, Survey};
use foothold_runtime::solver::{Budget, Verdict};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Atlas, Genre, Kind, LevelId, Pack, Severity};
use std::sync::Arc;

const FORK_EVERY: u64 = 2_500;
const SEARCH_STEPS: u64 = 25_000;
const LOCK_STEPS: u64 = 60_000;
const RANDOM_TICKS: u64 = 15_000;
const TICKS_A_LOCK: u64 = 20_000;
/// It has the start.
const ENTRANCE: LevelId = LevelId(1);

struct Claims<'a> {
    solver: Solver,
    seed: u64,
    wanted: &'a dyn Fn(Claim) -> bool,
}

fn solver_of(pack: &Pack, memo: Memo) -> Solver {
    Solver::new(pack, Atlas::of(pack).worlds()[0].clone(), memo)
}

fn has_respawned(events: &[Event]) -> bool {
    events.iter().any(|event| event.what == EventKind::Respawned.into())
}

/// The solver has worked on `earlier` first, as it does in the editor, and must not take from it what no longer holds.
pub fn test(
    pack: &Pack,
    earlier: &Pack,
    seed: u64,
    wanted: &dyn Fn(Claim) -> bool,
    tally: &mut Tally,
) -> Result<(), Lie> {
    let crowding = 1 + pack.readable_levels().map(|level| level.entities.len() as u64).sum::<u64>() / 32;
    let search = |solver: &mut Solver| {
        finish(solver.search(ENTRANCE, &Brief::default(), &mut Budget::of_steps(SEARCH_STEPS / crowding)))
    };
    let mut solver = solver_of(earlier, Memo::default());
    search(&mut solver);
    let mut solver = solver_of(pack, solver.into_memo());
    let (verdict, route) = search(&mut solver);
    let budget = &mut Budget::of_steps(LOCK_STEPS / crowding);
    let locks = route.map(|route| finish(solver.soft_locks(&route, &Exits::All, budget))).unwrap_or_default();
    let survey =
        finish(solver.survey(&[ENTRANCE], &Brief::default(), AbilitySet::ALL, &mut Budget::of_steps(u64::MAX)))
            .unwrap();
    tally.note_level(&verdict, &survey.rooms.values().flat_map(|room| room.marks.clone()).collect::<Vec<_>>());
    tally.note_locks(&locks);

    let mut claims = Claims { solver, seed, wanted };
    // Play has stages of its own, so that nothing from the solver's memo is part of it.
    let fresh = solver_of(pack, Memo::default()).rooms().clone();
    let begin = |seed| Playthrough::of_world(fresh.clone(), ENTRANCE, None, seed).unwrap();
    if let Some(proof) = verdict.proof() {
        let stored = Proof::read(Genre::Platformer, "proof.ron", proof.to_text().as_bytes()).unwrap();
        let mut game = begin(stored.replay().seed());
        game.play(stored.replay(), |_| {});
        claims.hold(game.has_won(), Claim::Beatable, || "the proof does not win".into())?;
    }
    for lock in &locks {
        claims.test_lock(lock, begin(lock.replay.seed()))?;
    }
    claims.test_play(begin(fresh.entered_with(ENTRANCE, None).unwrap().seed()), &verdict, &survey, tally)
}

fn position_in(game: &Playthrough<Stage>) -> Position {
    Position { stage: game.stage().clone(), state: game.state().clone() }
}

impl Claims<'_> {
    fn hold(&self, is_true: bool, claim: Claim, detail: impl FnOnce() -> String) -> Result<(), Lie> {
        hold(is_true || !(self.wanted)(claim), claim, detail)
    }

    fn test_play(
        &mut self,
        mut game: Playthrough<Stage>,
        verdict: &Verdict,
        survey: &Survey,
        tally: &mut Tally,
    ) -> Result<(), Lie> {
        let seed = self.seed;
        let mut forks = Vec::new();
        let mut states = 0;
        let watch = |stage: &Arc<Stage>, state: &State, events: &[Event], fork: &mut Option<usize>| {
            tally.note_state(stage, state);
            states += 1;
            if has_respawned(events) || !state.hero.is_alive() {
                *fork = None;
            } else if states % FORK_EVERY == 0 && state.outcome() == Outcome::Playing {
                let position = Position { stage: stage.clone(), state: state.clone() };
                *fork = Some(forks.len());
                forks
                    .push((state.tick(), self.solver.survey_from(&position, &mut Budget::of_steps(u64::MAX)).unwrap()));
            }
            if let Verdict::Unbeatable(failure) = verdict {
                self.hold(state.outcome() != Outcome::Won, Claim::Unbeatable, || {
                    format!("he won, though {}", failure.reason)
                })?;
            }
            self.test_survey(survey, stage, state, 0)?;
            self.test_marks(survey, stage, state)?;
            fork.map_or(Ok(()), |fork| self.test_survey(&forks[fork].1, stage, state, forks[fork].0))
        };
        explore(position_in(&game), Some(&game.rooms()), seed, RANDOM_TICKS, watch)
            .map_err(|(lie, replay)| Lie { replay: Some(replay), ..lie })
    }

    fn test_survey(&self, survey: &Survey, stage: &Stage, state: &State, since: u32) -> Result<(), Lie> {
        let cell = state.hero.feet.standing_cell();
        let name = &stage.level.name;
        let is_allowed = survey.rooms.get(&stage.level.id).is_some_and(|room| room.area.contains(cell));
        let counts = state.hero.is_alive() && stage.level.cells().contains(cell);
        self.hold(is_allowed || !counts, Claim::Model, || format!("he is at {cell:?} in {name}, from tick {since}"))?;
        let has = state.travels.gains.abilities;
        self.hold(survey.rounds.last().is_some_and(|most| (has - *most).is_empty()), Claim::Model, || {
            format!("he has {has:?}")
        })?;
        let has_won = state.outcome() == Outcome::Won;
        self.hold(!has_won || survey.exits.contains(&state.exit), Claim::Model, || {
            format!("he won in {name}, from tick {since}")
        })
    }

    fn test_marks(&self, survey: &Survey, stage: &Stage, state: &State) -> Result<(), Lie> {
        for mark in survey.rooms.get(&stage.level.id).iter().flat_map(|room| &room.marks) {
            let thing = stage.thing_of(mark.entity.unwrap()).unwrap();
            let is_doorway = matches!(thing.kind, Kind::Portal | Kind::Passage);
            let is_in_it = state.hero.is_alive() && thing.home.overlaps(state.hero.area(&stage.tuning));
            let has_it = if is_doorway { is_in_it } else { state.is_spent(thing.id) };
            self.hold(!has_it, Claim::OutOfReach, || {
                format!("{} in {}, but he got to it", mark.message, stage.level.name)
            })?;
        }
        Ok(())
    }

    fn test_lock(&self, lock: &SoftLock, mut game: Playthrough<Stage>) -> Result<(), Lie> {
        game.play(&lock.replay, |_| {});
        if lock.restarts {
            game.restart(0);
        }
        self.hold(game.is_playing(), Claim::SoftLock, || format!("the replay of `{}` ends the game", lock.reason))?;
        let is_fatal = lock.severity == Severity::Error;
        for has_restarted in [false, true].into_iter().filter(|restarts| is_fatal || !restarts) {
            if has_restarted {
                game.restart(0);
            }
            let watch = |_: &Arc<Stage>, state: &State, events: &[Event], has_died: &mut bool| {
                *has_died |= has_respawned(events);
                let is_cured = state.outcome() == Outcome::Won && (is_fatal || !*has_died);
                self.hold(!is_cured, Claim::SoftLock, || {
                    let first: Vec<_> = lock.replay.words(Genre::Platformer).collect();
                    format!("he won, though {} (after {}; Restart: {has_restarted})", lock.reason, first.join(" "))
                })
            };
            explore(position_in(&game), Some(&game.rooms()), self.seed, TICKS_A_LOCK, watch)
                .map_err(|(lie, replay)| Lie { replay: Some(replay), ..lie })?;
        }
        Ok(())
    }
}
