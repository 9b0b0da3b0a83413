//! States that real play reaches, and from which the model cannot win. The model only suggests where to look: each one is
//! played to, and then judged from the very state that the play ends in, so none is ever a guess.

use super::errands::Destination;
use super::keys;
use super::model::Model;
use super::route::Route;
use super::situation::{Position, Situation};
use super::trip::Trip;
use crate::game::{Brief, Exits};
use crate::sim::platformer::Carried;
use crate::sim::{Outcome, Replay, Whereabouts};
use crate::solver::Budget;
use crate::solver::generous::NoChart;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Address, Cell, LevelId, Severity};

/// What one try at playing into a soft-lock may take, in steps.
const STEPS_A_TRIP: u64 = 400_000;
/// No more than this many are looked for in one world.
pub(super) const MOST_LOCKS: usize = 24;

#[derive(Clone, Debug)]
pub struct SoftLock {
    pub room: LevelId,
    pub at: Cell,
    pub reason: String,
    /// A warning where dying or Restart may get him out of it.
    pub severity: Severity,
    /// From the world's start.
    pub replay: Replay,
    /// After the replay, he presses Restart.
    pub restarts: bool,
}

/// A moment of real play, and how it came about: the route up to a tick, and then more inputs.
#[derive(Clone, Debug)]
pub(super) struct Detour {
    pub end: Position,
    pub branches_at: u32,
    pub inputs: Replay,
}

impl Detour {
    pub fn from_milestone(milestone: &Position) -> Self {
        Self { end: milestone.clone(), branches_at: milestone.state.tick(), inputs: Replay::default() }
    }
}

pub(super) struct Finder<'a, 'b> {
    pub model: &'a mut Model,
    pub route: &'a Route,
    /// Those after which the game can still be finished.
    pub exits: &'a Exits,
    pub budget: &'a mut Budget<'b>,
    pub locks: &'a mut Vec<SoftLock>,
}

impl Finder<'_, '_> {
    /// What has been found when the budget runs out still stands.
    pub async fn find(&mut self) -> Result<(), NoChart> {
        self.wasted_keys().await?;
        self.shut_doors().await?;
        self.doors_without_keys().await?;
        self.drops().await
    }

    pub fn is_full(&self) -> bool {
        self.locks.len() >= MOST_LOCKS
    }

    pub fn might_win(&mut self, situation: &Situation) -> Result<bool, NoChart> {
        keys::might_win(self.model, situation, self.exits, AbilitySet::ALL, self.budget)
    }

    /// Plays on from `from`, taking no ability. `None` if no way was found.
    pub async fn go(&mut self, from: &Detour, to: Destination, runs_errands: bool) -> Option<Detour> {
        self.travel(from, to, AbilitySet::ALL, runs_errands).await
    }

    /// Plays on from `from` to use a thing, with whatever that takes.
    pub async fn go_for(&mut self, from: &Detour, thing: Address) -> Option<Detour> {
        self.travel(from, Destination::Use(thing), AbilitySet::NONE, true).await
    }

    async fn travel(
        &mut self,
        from: &Detour,
        to: Destination,
        avoids: AbilitySet,
        runs_errands: bool,
    ) -> Option<Detour> {
        let brief = Brief::<Carried> { exits: Exits::NONE, avoids, ..Brief::default() };
        let trip = Trip::new(from.end.clone(), to, &brief, 0);
        let mut trip = if runs_errands { trip } else { trip.directly() };
        let mut part = self.budget.part(STEPS_A_TRIP);
        let has_arrived = trip.make(self.model, &mut part).await == Ok(true);
        self.budget.charge(&part);
        let mut inputs = from.inputs.clone();
        trip.record(&mut inputs);
        has_arrived.then(|| Detour { end: trip.here().clone(), branches_at: from.branches_at, inputs })
    }

    /// How bad the state at `position` is; `None` if it is no soft-lock.
    pub fn judge(&mut self, position: &Position) -> Result<Option<Severity>, NoChart> {
        let Position { stage, state } = position;
        let situation = Situation::of(position);
        if !state.hero.is_alive() || state.outcome() != Outcome::Playing || self.might_win(&situation)? {
            return Ok(None);
        }
        // Restart begins a lone level again, and a world too once its time is up.
        let Some(room) = state.travels.respawn_room.filter(|_| stage.goal.time_limit.is_none()) else {
            return Ok(Some(Severity::Warning));
        };
        let respawn = self.model.rooms.stage(Whereabouts { room, abilities: stage.abilities });
        let situation = respawn.iter().fold(situation, |situation, there| situation.or_at(there, state.hero.respawn));
        Ok(Some(if self.might_win(&situation)? { Severity::Warning } else { Severity::Error }))
    }

    pub fn report(
        &mut self,
        detour: &Detour,
        (room, at): (LevelId, Cell),
        reason: String,
        severity: Severity,
        restarts: bool,
    ) {
        let mut replay = self.route.proof.replay().up_to(detour.branches_at);
        for (inputs, ticks) in detour.inputs.runs() {
            replay.push(inputs, ticks);
        }
        if !self.locks.iter().any(|known| (known.room, known.at) == (room, at)) {
            self.locks.push(SoftLock { room, at, reason, severity, replay, restarts });
        }
    }
}
