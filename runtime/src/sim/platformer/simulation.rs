//! The platformer as the rest of Foothold sees it.

use super::{Carried, RoomPlan, Stage, State};
use crate::sim::{Carry, Event, Inputs, LevelState, Loss, Outcome, Simulation, Summary, Ticks, Vec2, Whereabouts};
use foothold_shared::Kind;
use foothold_shared::atlas::{Room, World};
use foothold_shared::placement::nearest_room;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::rules::platformer::least_body;
use foothold_shared::{Level, LevelId, Pack, Point};
use std::sync::Arc;

impl Simulation for Stage {
    type State = State;
    type Carried = Carried;

    fn build(pack: &Pack, level: &Arc<Level>) -> Self {
        Self::new(pack, level)
    }

    fn build_room(pack: &Pack, world: &World, room: &Room, abilities: AbilitySet) -> Self {
        Self::of_room(pack, Arc::new(RoomPlan::new(pack, world, room)), abilities)
    }

    fn abilities_in(carried: &Carried) -> AbilitySet {
        carried.gains.abilities
    }

    fn with_abilities(mut carried: Carried, abilities: AbilitySet) -> Carried {
        carried.gains.abilities = abilities;
        carried
    }

    fn with_hearts(mut carried: Carried, room: &Room) -> Carried {
        for number in (room.hearts_before..).take(room.contents.count(Kind::Heart) as usize) {
            carried.gains.hearts |= 1u64.checked_shl(number).unwrap_or(0);
        }
        carried.gains.health = carried.gains.health.saturating_add(room.contents.health);
        carried
    }

    fn whereabouts(&self, state: &State) -> Whereabouts {
        let travels = &state.travels;
        let room = travels.leaving.map(|leaving| leaving.room).or(travels.room).unwrap_or(self.level.id);
        Whereabouts { room, abilities: travels.gains.abilities }
    }

    fn has_left(&self, state: &State) -> bool {
        state.has_left(self)
    }

    fn receive(&self, state: &mut State, from: &Self, events: &mut Vec<Event>) -> bool {
        self.receive(state, from, events)
    }

    fn go_back(&self, state: &mut State, events: &mut Vec<Event>) -> bool {
        self.go_back(state, events)
    }

    fn saved(&self, state: &State) -> Option<State> {
        self.saved(state)
    }

    fn resume(&self, saved: &State) -> Option<State> {
        self.resume(saved)
    }

    fn pack(&self) -> &Pack {
        &self.pack
    }

    fn level(&self) -> &Arc<Level> {
        &self.level
    }

    fn has_goal(&self) -> bool {
        self.goal.exists()
    }

    fn own_seed(&self) -> Option<u64> {
        Some(self.seed())
    }

    fn begin(&self, _: u64, carry: Option<Carry<Carried>>) -> State {
        self.start_carrying(carry)
    }

    fn begin_near(&self, _: u64, spot: Point) -> Option<State> {
        self.start_at(nearest_room(&self.level, spot.cell().feet(), least_body(self.rules()))?)
    }

    fn step(&self, state: &mut State, inputs: Inputs, events: &mut Vec<Event>) {
        super::step(self, state, inputs, events);
    }

    fn carry(&self, state: &State) -> Carry<Carried> {
        Carry { score: state.score, own: Carried::by(state, self) }
    }

    fn exit(&self, state: &State) -> Option<LevelId> {
        state.exit
    }

    fn summary(&self, state: &State) -> Summary {
        let tallies = [("Coins", state.coins), ("Enemies", state.foes_down)];
        Summary { tallies: tallies.into_iter().filter(|(_, count)| *count > 0).collect(), ..Summary::default() }
    }

    fn has_gravity(&self) -> bool {
        true
    }

    fn with_gravity(mut self, percent: u16) -> Self {
        self.tuning = self.tuning.with_gravity(percent);
        self
    }

    fn transplant(&self, state: &State, old: &Self) -> Option<State> {
        state.transplanted(old, self)
    }

    fn tracked(&self, state: &State) -> Option<Vec2> {
        Some(state.hero.area(&self.tuning).centre())
    }
}

impl LevelState for State {
    fn tick(&self) -> Ticks {
        self.tick
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_dying(&self) -> bool {
        !self.hero.is_alive() || matches!(self.outcome, Outcome::Lost(Loss::Died))
    }

    fn is_safe(&self) -> bool {
        self.hero.is_alive() && self.hero.is_grounded()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.actors) + size_of_val(&*self.shots)
    }

    fn is_invulnerable(&self) -> bool {
        self.hero.invulnerable
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.hero.invulnerable = invulnerable;
    }
}
