//! All that the solver claims about a level, held against real play.

use crate::explore::explore;
use crate::tally::Tally;
use foothold_runtime::game::{Proof, play_out};
use foothold_runtime::sim::platformer::{EventKind, Shooter, Stage, State};
use foothold_runtime::sim::{Area, Event, Fx, Outcome, Replay};
use foothold_runtime::solver::platformer::{Outlook, Solver};
use foothold_runtime::solver::world::Position;
use foothold_runtime::solver::{Budget, Mark, MarkKind, Verdict};
use foothold_shared::Genre;
use std::sync::Arc;

/// The model is also asked what might follow from a few states in the middle of play, one in this many.
const FORK_EVERY: u64 = 2_500;
const SEARCH_STEPS: u64 = 6_000;
const MARK_STEPS: u64 = 6_000;
const WANDER_STEPS: u64 = 4_000;
const RANDOM_TICKS: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// Every state of real play is inside the model.
    Model,
    Unbeatable,
    Beatable,
    OutOfReach,
    DeadCheckpoint,
    Trap,
    /// No play wins from a soft-lock, unless it is only a warning and he has died or pressed Restart.
    SoftLock,
    /// Play is the same in a crowd: enemies near him are awake, and his guns fire.
    NoSilentLimit,
    /// With no time at all, nothing is worked out.
    Budget,
}

#[derive(Clone, Debug)]
pub struct Lie {
    pub claim: Claim,
    pub detail: String,
    pub replay: Option<Replay>,
}

pub fn hold(is_true: bool, claim: Claim, detail: impl FnOnce() -> String) -> Result<(), Lie> {
    if is_true { Ok(()) } else { Err(Lie { claim, detail: detail(), replay: None }) }
}

/// What a play has been through, that a mark says there is no coming back from.
#[derive(Clone, Default, Hash)]
struct History {
    is_trapped: bool,
    is_at_dead_checkpoint: bool,
    was_dying: bool,
    /// The last state on the way that the model was asked about.
    fork: Option<usize>,
}

struct Claims<'a> {
    stage: &'a Stage,
    outlook: Outlook<'a>,
    verdict: Verdict,
    marks: Vec<Mark>,
    wanted: &'a dyn Fn(Claim) -> bool,
}

/// Tries to catch the solver out on `stage`, in those claims that are `wanted`.
pub fn test(shared: &Arc<Stage>, seed: u64, wanted: &dyn Fn(Claim) -> bool, tally: &mut Tally) -> Result<(), Lie> {
    let stage = &**shared;
    let crowding = 1 + stage.things().len() as u64 / 32;
    let solver = Solver::new(stage);
    let hasty = solver.verdict([], &mut Budget::until(&|| true));
    let is_unfinished = matches!(hasty, Verdict::Unknown(_) | Verdict::NoGoal);
    hold(is_unfinished || !wanted(Claim::Budget), Claim::Budget, || format!("{} in no time", hasty.name()))?;
    let outlook_from = |state: &State| solver.outlook(state, &mut Budget::of_steps(u64::MAX)).unwrap();
    let outlook = outlook_from(&stage.start());
    let verdict = solver.verdict([], &mut Budget::of_steps(SEARCH_STEPS / crowding));
    let marks = solver.marks(verdict.proof().map(Proof::replay), &mut Budget::of_steps(MARK_STEPS / crowding));
    tally.note_level(&verdict, &marks);
    let claims = Claims { stage, outlook, verdict, marks, wanted };

    claims.test_proof()?;
    let mut forks = Vec::new();
    let mut states = 0;
    let start = Position { stage: shared.clone(), state: stage.start() };
    explore(start, None, seed, RANDOM_TICKS, |_, state, events, history: &mut History| {
        tally.note_state(stage, state);
        states += 1;
        if states % FORK_EVERY == 0 {
            history.fork = Some(forks.len());
            forks.push((state.tick(), outlook_from(state)));
        }
        claims.test_state(state)?;
        if let Some((tick, outlook)) = history.fork.map(|fork| &forks[fork]) {
            claims
                .test_model(outlook, state)
                .map_err(|lie| Lie { detail: format!("{}, from tick {tick}", lie.detail), ..lie })?;
        }
        claims.test_limits(state, events)?;
        claims.test_history(state, history)
    })
    .map_err(|(lie, replay)| Lie { replay: Some(replay), ..lie })?;
    // The search comes last, as it gives no inputs for what it finds.
    let mut found = Ok(());
    solver.wander(&mut Budget::of_steps(WANDER_STEPS / crowding), |state| {
        tally.note_state(stage, state);
        if found.is_ok() {
            found = claims.test_state(state);
        }
    });
    found
}

impl Claims<'_> {
    fn hold(&self, is_true: bool, claim: Claim, detail: impl FnOnce() -> String) -> Result<(), Lie> {
        hold(is_true || !(self.wanted)(claim), claim, detail)
    }

    fn marks_of(&self, kind: MarkKind) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.kind == kind)
    }

    fn test_proof(&self) -> Result<(), Lie> {
        let Some(proof) = self.verdict.proof() else { return Ok(()) };
        let stored = Proof::read(Genre::Platformer, "proof.ron", proof.to_text().as_bytes()).unwrap();
        let mut found = Ok(());
        let mut history = History::default();
        let game = play_out(self.stage, stored.replay(), |state| {
            if found.is_ok() {
                found = self.test_state(state).and_then(|()| self.test_history(state, &mut history));
            }
        });
        let end = game.state();
        let wins = end.outcome() == Outcome::Won && end.checksum() == proof.checksum();
        found
            .and_then(|()| self.hold(wins, Claim::Beatable, || "the proof does not win".into()))
            .map_err(|lie| Lie { replay: Some(stored.replay().clone()), ..lie })
    }

    fn test_model(&self, outlook: &Outlook, state: &State) -> Result<(), Lie> {
        let contradiction = outlook.contradiction(state);
        self.hold(contradiction.is_none(), Claim::Model, || contradiction.unwrap_or_default())
    }

    fn test_state(&self, state: &State) -> Result<(), Lie> {
        self.test_model(&self.outlook, state)?;
        if let Verdict::Unbeatable(failure) = &self.verdict {
            self.hold(state.outcome() != Outcome::Won, Claim::Unbeatable, || {
                format!("he won, though {}", failure.reason)
            })?;
        }
        for mark in self.marks_of(MarkKind::OutOfReach) {
            let thing = self.stage.thing_of(mark.entity.unwrap()).unwrap();
            self.hold(!state.is_spent(thing.id), Claim::OutOfReach, || format!("{}, but he took it", mark.message))?;
        }
        Ok(())
    }

    fn test_limits(&self, state: &State, events: &[Event]) -> Result<(), Lie> {
        let stage = self.stage;
        let hero = &state.hero;
        // Looking now and then is enough, as one that fails to wake stays asleep for as long as he is near.
        if state.tick().is_multiple_of(16) {
            let near = Area::around(hero.feet, Fx::TILE * 4);
            let mut foes = stage.things().iter().filter(|thing| thing.kind.is_foe() && thing.home.overlaps(near));
            let are_awake = foes.all(|foe| state.is_spent(foe.id) || state.actor(foe.id).is_some());
            self.hold(are_awake, Claim::NoSilentLimit, || "an enemy beside him is asleep".into())?;
        }
        let has_just_fired = stage.tuning.guns.is_some_and(|[heavy, _]| hero.reload[0] == heavy.reload);
        let is_missing =
            has_just_fired && hero.is_alive() && !events.iter().any(|event| event.what == EventKind::HeavyShot.into());
        self.hold(!is_missing, Claim::NoSilentLimit, || "his gun did not fire".into())
    }

    fn test_history(&self, state: &State, history: &mut History) -> Result<(), Lie> {
        let hero = &state.hero;
        let has_won = state.outcome() == Outcome::Won;
        if history.is_trapped {
            let is_back = hero.feet.standing_cell() == self.stage.start().hero.feet.standing_cell();
            self.hold(!has_won, Claim::Trap, || "he won from a trap".into())?;
            self.hold(hero.is_alive(), Claim::Trap, || "he died in a trap".into())?;
            self.hold(!is_back, Claim::Trap, || "he got back from a trap".into())?;
        }
        self.hold(!(history.is_at_dead_checkpoint && has_won), Claim::DeadCheckpoint, || "he won from it".into())?;

        let has_shots_flying = state.shots.iter().any(|shot| shot.shooter != Shooter::Enemy);
        history.is_trapped |= hero.is_grounded()
            && hero.is_alive()
            && !has_shots_flying
            && self.marks_of(MarkKind::Trap).any(|mark| mark.cells.contains(hero.feet.standing_cell()));
        if history.was_dying && hero.is_alive() {
            history.is_at_dead_checkpoint |= self.marks_of(MarkKind::DeadCheckpoint).any(|mark| {
                let checkpoint = self.stage.thing_of(mark.entity.unwrap()).unwrap();
                checkpoint.home.feet() == hero.respawn
            });
        }
        history.was_dying = !hero.is_alive();
        Ok(())
    }
}
