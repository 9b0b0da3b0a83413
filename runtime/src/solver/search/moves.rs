//! The short moves that the search tries from a state. A move decides its inputs tick by tick, as a player would.

use super::{Objective, Style, gunner};
use crate::game::{Brief, Exits};
use crate::sim::platformer::buttons::{DASH, JUMP, SPRINT};
use crate::sim::platformer::{Carried, Stage, Stance, State, Support, step};
use crate::sim::{Buttons, Event, Fx, Input, Outcome};
use crate::solver::generous::{Chart, Flags};
use foothold_shared::{Kind, Terrain};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, Default)]
pub struct Move {
    buttons: Buttons,
    /// Jump is pressed anew, not just kept held.
    jumps: bool,
    /// Steers for the middle of the cell that it begins in, to get through holes.
    centres: bool,
    ticks: u8,
}

/// What a leg's moves have in common.
#[derive(Clone, Copy, Debug)]
pub struct Pilot<'a> {
    pub stage: &'a Stage,
    pub chart: &'a Chart,
    pub style: Style,
    pub shoots_foes: bool,
    pub shoots_chests: bool,
    /// Any other win is a dead end, as is less health than this.
    pub exits: &'a Exits,
    pub least_health: i32,
}

impl Move {
    /// A small price, so that of two equal ways the calmer is taken.
    pub fn effort(self) -> i32 {
        if self.jumps { 3 } else { 0 }
    }
}

impl<'a> Pilot<'a> {
    pub fn new(
        stage: &'a Stage,
        chart: &'a Chart,
        style: Style,
        objective: &Objective,
        here: &State,
        brief: &'a Brief<Carried>,
    ) -> Self {
        let wants_coins = objective.wants_coins(stage, here);
        let shoots_foes = style.clears_the_way || wants_coins || stage.goal.foes_left(here) > 0;
        let shoots_chests = wants_coins && objective.things.iter().any(|thing| stage.thing(*thing).kind == Kind::Chest);
        Self { stage, chart, style, shoots_foes, shoots_chests, exits: &brief.exits, least_health: brief.least_health }
    }

    /// Whether time changes what he can do here.
    pub fn is_busy(&self, state: &State) -> bool {
        let near = state.hero.area(&self.stage.tuning).grown(Fx::TILE * 4, Fx::TILE * 4);
        self.chart.flags(state.hero.feet.standing_cell()).contains(Flags::BUSY)
            || !state.shots.is_empty()
            || state
                .actors
                .iter()
                .any(|actor| near.contains(actor.feet) || self.stage.thing(actor.thing).kind == Kind::Spawner)
    }

    pub fn moves(&self, state: &State) -> SmallVec<[Move; 24]> {
        let hero = &state.hero;
        let tuning = &self.stage.tuning;
        let mut moves = SmallVec::new();
        let plain = |buttons| Move { buttons, jumps: false, centres: false, ticks: self.style.stride };
        if !hero.is_alive() {
            moves.push(Move { ticks: hero.dying, ..plain(Buttons::empty()) });
            return moves;
        }
        let cell = hero.feet.standing_cell();
        let terrain = |columns, rows| self.stage.terrain(cell.offset(columns, rows));
        let is_tight = |rows| !terrain(0, rows).is_wall() && terrain(-1, rows).is_wall() && terrain(1, rows).is_wall();
        let sprint = if self.style.sprints { SPRINT } else { Buttons::empty() };
        let mut steer = |with: Move| {
            moves.extend(
                [Buttons::RIGHT | sprint, Buttons::LEFT | sprint]
                    .map(|way| Move { buttons: with.buttons | way, ..with }),
            );
            moves.push(Move { centres: (-4..=3).any(is_tight) || hero.is_grounded() && with.jumps, ..with });
        };
        let is_standing = hero.is_grounded() || hero.stance == Stance::Climbing;
        let is_holding = hero.held.contains(JUMP) && !is_standing;
        steer(plain(if is_holding { JUMP } else { Buttons::empty() }));
        if is_holding && hero.velocity.y < -tuning.gravity * 6 {
            steer(plain(Buttons::empty()));
        }
        let beside_wall =
            tuning.can_wall_jump && self.chart.lift(self.chart.number_of(self.chart.nearest(cell)), false) > 0;
        let can_double = tuning.double_jump.is_some_and(|speed| hero.has_air_jump && hero.velocity.y > -speed / 2);
        if tuning.jump.is_some() && (is_standing || hero.grace > 0 || can_double || beside_wall) {
            steer(Move { jumps: true, ..plain(JUMP) });
        }
        if tuning.dash.is_some() && hero.has_dash {
            moves.extend(
                [Buttons::RIGHT, Buttons::LEFT]
                    .map(|way| Move { ticks: tuning.dash.unwrap_or(1), ..plain(DASH | way) }),
            );
        }
        if (-1..=1).any(|rows| terrain(0, rows) == Terrain::Ladder) {
            moves.extend([Buttons::UP, Buttons::DOWN].map(|way| Move { ticks: self.style.stride * 2, ..plain(way) }));
        }
        if !hero.held.contains(Buttons::UP) && self.stage.doorway_before(hero).is_some() {
            moves.push(Move { ticks: 1, ..plain(Buttons::UP) });
        }
        let tall = (tuning.body.y - Fx::HAIR).line();
        let is_low = |side| {
            (0..=1)
                .any(|rows| !terrain(side, -rows).is_wall() && (1..=tall).any(|up| terrain(side, -rows - up).is_wall()))
        };
        let among_things =
            self.chart.flags(cell).contains(Flags::DECK) || !self.chart.flags(cell.offset(0, -1)).contains(Flags::OPEN);
        for side in [-1, 1].into_iter().filter(|side| {
            tuning.can_crouch
                && (is_low(*side)
                    || among_things
                    || !self.chart.flags(cell.offset(*side, -1)).contains(Flags::OPEN) && hero.velocity.x == Fx::ZERO)
        }) {
            let held = if is_holding { JUMP } else { Buttons::empty() };
            moves.push(Move {
                ticks: self.style.stride * if is_standing { 2 } else { 1 },
                ..plain(Buttons::DOWN | Buttons::towards(side) | held)
            });
        }
        if matches!(hero.support, Support::Ledge | Support::Thing(_)) {
            moves.push(Move { jumps: true, ..plain(Buttons::DOWN | JUMP) });
        }
        if hero.is_grounded() && terrain(0, 1) == Terrain::Breakable {
            moves.push(Move { centres: true, ticks: 12, ..plain(Buttons::DOWN) });
        }
        if is_standing && (self.is_busy(state) || hero.winded) {
            moves.extend([14, 44].map(|ticks| Move { ticks, ..plain(Buttons::empty()) }));
        }
        moves
    }

    /// Plays `chosen` on `state`, and tells `record` each tick's input.
    pub fn play(&self, chosen: Move, state: &mut State, events: &mut Vec<Event>, mut record: impl FnMut(Input)) {
        let middle = Fx::TILE * state.hero.feet.x.line() + Fx::TILE / 2;
        let must_let_go = chosen.jumps && state.hero.held.contains(JUMP);
        for tick in 0..chosen.ticks + u8::from(must_let_go) {
            let mut buttons = chosen.buttons;
            if must_let_go && tick == 0 {
                buttons.remove(JUMP);
            }
            if chosen.centres {
                let stops_at = state.hero.feet.x + state.hero.velocity.x * (self.stage.tuning.speed_up / 2);
                buttons |= Buttons::towards(if (middle - stops_at).abs() > Fx::PIXEL {
                    (middle - stops_at).sign()
                } else {
                    0
                });
            }
            let input = gunner::arm(self, state, buttons);
            record(input);
            events.clear();
            step(self.stage, state, input.alone(), events);
            if state.outcome() != Outcome::Playing || state.has_left(self.stage) {
                return;
            }
        }
    }
}
