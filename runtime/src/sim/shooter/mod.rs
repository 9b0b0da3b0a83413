//! The shooter's rules of play. One tick is: the ship moves and fires, the formations march and fire, and the shots fly.

mod bot;
pub mod buttons;
mod events;
mod march;
mod shots;
mod stage;
mod state;
mod weapons;

pub use events::EventKind;
pub use stage::{Model, Stage};
pub use state::{Invader, Missile, Ship, Shot, State};

use super::{Carry, Event, Input, Inputs, Loss, Outcome, Rng, Simulation, Summary, Vec2};
use foothold_shared::{Level, Pack, Point};
use std::sync::Arc;

/// Between two endless waves, in ticks.
const LULL: u8 = 90;

type Turn<'a> = super::simulation::Turn<'a, Stage>;

impl Turn<'_> {
    fn judge(&mut self) {
        let stage = self.stage;
        let ship = self.stage.ship_area(self.state.ship.x);
        if self.state.ship.health <= 0 {
            self.state.outcome = Outcome::Lost(Loss::Died);
            self.report(EventKind::Explosion, ship.centre());
        } else if self.state.invaders.iter().any(|invader| stage.area_of(invader).bottom > ship.top) {
            self.state.outcome = Outcome::Lost(Loss::OwnRule);
        } else if self.state.invaders.is_empty() && stage.has_goal() {
            self.state.outcome = Outcome::Won;
            self.report(EventKind::Won, ship.centre());
        } else if self.state.invaders.is_empty() && stage.invaders > 0 {
            self.await_wave(ship.centre());
        }
    }

    fn await_wave(&mut self, ship: Vec2) {
        let state = &mut *self.state;
        if state.lull == 0 {
            state.lull = LULL;
            state.waves = state.waves.saturating_add(1);
            state.ship.health = (state.ship.health + self.stage.repair).min(self.stage.most_health);
            return self.report(EventKind::WaveCleared, ship);
        }
        state.lull -= 1;
        if state.lull == 0 {
            march::deploy(self.stage, state);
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
        !self.is_endless && self.invaders > 0
    }

    fn begin(&self, seed: u64, carry: Option<Carry<()>>) -> State {
        let mut state = State::new(self, Rng(seed), carry.map_or(0, |carry| carry.score));
        if self.obstacle.is_some() {
            state.outcome = Outcome::Lost(Loss::NoStart);
        } else {
            march::deploy(self, &mut state);
        }
        state
    }

    fn begin_near(&self, seed: u64, spot: Point) -> Option<State> {
        let mut state = self.begin(seed, None);
        state.ship.x = self.within_sides(Vec2::from(spot).x);
        (state.outcome == Outcome::Playing).then_some(state)
    }

    fn step(&self, state: &mut State, [input, _]: Inputs, events: &mut Vec<Event>) {
        if state.outcome != Outcome::Playing {
            return;
        }
        state.tick += 1;
        let turn = &mut Turn { stage: self, state, events };
        weapons::steer_and_fire(turn, input.buttons);
        march::march(turn);
        march::fire(turn);
        shots::fly(turn);
        turn.judge();
    }

    fn summary(&self, state: &State) -> Summary {
        Summary {
            tallies: vec![("Invaders", state.destroyed)],
            endurance: state.waves,
            own_loss: "The invaders have landed.",
            ..Summary::default()
        }
    }

    fn transplant(&self, state: &State, old: &Self) -> Option<State> {
        let mut new = self.begin_near(state.rng.0, Vec2::across(state.ship.x).point())?;
        let weapon = Some(state.ship.weapon).filter(|weapon| self.weapons.has(*weapon)).unwrap_or(new.ship.weapon);
        new.ship = Ship { x: new.ship.x, weapon, health: state.ship.health.clamp(1, self.most_health), ..state.ship };
        if self.has_same_invaders(old) {
            return Some(State { ship: new.ship, outcome: Outcome::Playing, ..state.clone() });
        }
        new.tick = state.tick;
        new.score = state.score;
        new.waves = state.waves;
        march::deploy(self, &mut new);
        Some(new)
    }

    fn bot(&self, state: &State, _: usize) -> Input {
        Input::of(bot::choose(self, state))
    }
}
