//! What the rules work on during one tick.

use super::{Stage, State, ThingId};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Event, Outcome, Vec2};
use foothold_shared::{Cell, Terrain};
use smallvec::SmallVec;

#[derive(Debug)]
pub struct World<'a> {
    pub stage: &'a Stage,
    pub state: &'a mut State,
    pub events: &'a mut Vec<Event>,
}

impl World<'_> {
    pub fn report(&mut self, what: EventKind, at: Vec2) {
        self.events.push(Event { what: what.into(), at });
    }

    pub fn hero_area(&self) -> Area {
        self.state.hero.area(&self.stage.tuning)
    }

    /// Whether the hero is alive, and his hurt box overlaps `area`.
    pub fn can_hurt_in(&self, area: Area) -> bool {
        self.state.hero.is_alive() && self.state.hero.hurt_box(&self.stage.tuning).overlaps(area)
    }

    pub fn is_leaving(&self) -> bool {
        self.state.travels.leaving.is_some()
    }

    pub fn win(&mut self) {
        if self.state.outcome == Outcome::Playing {
            self.state.outcome = Outcome::Won;
            self.report(EventKind::Won, self.hero_area().centre());
        }
    }

    /// Breaks `cell` if it can be broken.
    pub fn smash(&mut self, cell: Cell) {
        if self.stage.terrain(cell) == Terrain::Breakable && !self.state.is_broken(self.stage, cell) {
            self.state.set_broken(self.stage, cell);
            self.report(EventKind::Broke, cell.rect().centre().into());
        }
    }

    pub fn touch_things(&mut self) {
        let stage = self.stage;
        let area = self.hero_area();
        for inside in &mut self.state.hero.inside {
            *inside = inside.filter(|thing| stage.thing(*thing).home.overlaps(area));
        }
        let mut near = SmallVec::<[ThingId; 8]>::new();
        stage.touchable.near(area, |id| near.push(id));
        for thing in near.into_iter().map(|id| stage.thing(id)) {
            // An earlier touch may have teleported or killed him, and then he no longer touches the rest.
            if self.state.hero.is_alive() && !self.is_leaving() && thing.zone.overlaps(self.hero_area()) {
                thing.element.touch(thing, self);
            }
        }
    }

    pub fn let_actors_act(&mut self) {
        let mut any_spent = false;
        for index in 0..self.state.actors.len() {
            let mut actor = self.state.actors[index];
            let thing = self.stage.thing(actor.thing);
            actor.flash = actor.flash.saturating_sub(1);
            actor.timer = actor.timer.saturating_sub(1);
            let foes_down = self.state.foes_down;
            thing.element.act(thing, &mut actor, self);
            any_spent |= self.state.foes_down != foes_down;
            self.state.actors[index] = actor;
        }
        if any_spent {
            self.clear_spent_actors();
        }
    }

    pub fn clear_spent_actors(&mut self) {
        let mut actors = std::mem::take(&mut self.state.actors);
        actors.retain(|actor| !self.state.is_spent(actor.thing));
        self.state.actors = actors;
    }
}
