//! The arena's rules of play. One tick of a round is: each ball is pushed and rolls, the balls meet bumpers and each
//! other, items are dropped and taken, and the round is judged.

mod bot;
pub mod buttons;
mod events;
mod items;
mod physics;
mod stage;
mod state;

pub use events::EventKind;
pub use stage::{Bumper, Disc, Stage};
pub use state::{Ball, Item, Phase, Prize, State};

use super::{Carry, Event, Input, Inputs, Loss, Outcome, Rng, Simulation, Summary, Vec2};
use foothold_shared::{Level, Pack, Point};
use std::sync::Arc;

/// Ticks from one number of the countdown to the next.
pub const BEAT: u8 = 40;
const COUNTDOWN: u8 = 3 * BEAT;
/// Two falls within this many ticks of each other count as a tie.
const TIE_TICKS: u8 = 10;
/// How long a ball falls before it lands, and how long the end of a round is shown, in ticks.
pub const DROP: u8 = 32;
const ROUND_END_TICKS: u8 = 100;

type Turn<'a> = super::simulation::Turn<'a, Stage>;

impl Turn<'_> {
    fn roll(&mut self, inputs: Inputs) {
        for (seat, input) in inputs.into_iter().enumerate() {
            physics::roll(self, seat, input.buttons);
        }
        physics::collide(self);
        items::spawn(self);
        items::take(self);
        let balls = self.state.balls;
        let needed = self.stage.coins_to_win;
        let has_won = match balls.iter().map(|ball| ball.fallen).max() {
            Some(TIE_TICKS..) => balls.map(|ball| ball.fallen == 0),
            Some(0) if needed > 0 && balls.iter().any(|ball| ball.coins >= needed) => {
                balls.map(|ball| ball.coins >= needed)
            }
            _ => return,
        };
        let winner = (has_won[0] != has_won[1]).then_some(u8::from(has_won[1]));
        self.state.phase = Phase::Decided { winner, left: ROUND_END_TICKS };
        if let Some(seat) = winner.map(usize::from) {
            self.state.rounds[seat] = self.state.rounds[seat].saturating_add(1);
            self.report(EventKind::RoundWon, balls[seat].centre);
        }
    }

    fn close_round(&mut self) {
        match self.state.rounds.iter().position(|rounds| *rounds >= self.stage.rounds_to_win) {
            Some(seat) => {
                self.state.outcome = Outcome::Won;
                self.report(EventKind::Won, self.state.balls[seat].centre);
            }
            None => self.state.line_up(self.stage),
        }
    }
}

impl Simulation for Stage {
    type State = State;
    type Carried = ();

    fn build(pack: &Pack, level: &Arc<Level>) -> Self {
        Self::new(pack, level)
    }

    fn pack(&self) -> &Pack {
        &self.pack
    }

    fn level(&self) -> &Arc<Level> {
        &self.level
    }

    fn has_goal(&self) -> bool {
        true
    }

    fn begin(&self, seed: u64, _: Option<Carry<()>>) -> State {
        let mut state = State::new(self, Rng(seed));
        if self.obstacle.is_some() {
            state.outcome = Outcome::Lost(Loss::NoStart);
        }
        state
    }

    fn begin_near(&self, seed: u64, spot: Point) -> Option<State> {
        let mut state = self.begin(seed, None);
        state.balls[0].centre = spot.into();
        (state.outcome == Outcome::Playing && self.has_floor(spot.into())).then_some(state)
    }

    fn step(&self, state: &mut State, inputs: Inputs, events: &mut Vec<Event>) {
        if state.outcome != Outcome::Playing {
            return;
        }
        state.tick += 1;
        let turn = &mut Turn { stage: self, state, events };
        match turn.state.phase {
            Phase::Countdown(0) => {
                turn.state.phase = Phase::Rolling;
                turn.report(EventKind::Go, Vec2::ZERO);
            }
            Phase::Countdown(left) => {
                turn.state.phase = Phase::Countdown(left - 1);
                if left % BEAT == 0 {
                    turn.report(EventKind::Count, Vec2::ZERO);
                }
            }
            Phase::Rolling => turn.roll(inputs),
            Phase::Decided { left: 0, .. } => turn.close_round(),
            Phase::Decided { winner, left } => {
                turn.state.phase = Phase::Decided { winner, left: left - 1 };
                for seat in 0..2 {
                    physics::come_to_rest(turn, seat);
                }
            }
        }
    }

    fn summary(&self, state: &State) -> Summary {
        let [red, blue] = state.rounds;
        Summary {
            tallies: vec![("Red's rounds", red.into()), ("Blue's rounds", blue.into())],
            winner: (state.outcome == Outcome::Won).then_some(usize::from(blue > red)),
            ..Summary::default()
        }
    }

    fn transplant(&self, state: &State, old: &Self) -> Option<State> {
        let mut state = State { outcome: Outcome::Playing, ..state.clone() };
        state.waits.resize(self.spawners.len(), 1);
        state.items.retain(|item| self.has_floor(item.centre) && (item.source.is_some() || self.items.contains(item)));
        state.items.extend(self.items.iter().filter(|item| !old.items.contains(item)));
        if state.phase == Phase::Rolling && !state.balls.iter().all(|ball| self.has_floor(ball.centre)) {
            state.line_up(self);
        }
        self.obstacle.is_none().then_some(state)
    }

    fn bot(&self, state: &State, seat: usize) -> Input {
        Input::of(bot::choose(self, state, seat.min(1)))
    }
}
