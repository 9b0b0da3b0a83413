//! Leaving one room and coming into the next: across an edge, through a passage, or back to the way in.
//!
//! Each room's clock and chance begin afresh when he comes in, so play in it depends only on how he enters.

use super::{Leaving, Way};
use crate::sim::platformer::elements::Threshold;
use crate::sim::platformer::world::World;
use crate::sim::platformer::{EventKind, Harm, Hero, Space, Stage, State, Support, footing, waking};
use crate::sim::{Area, Event, Fx, Loss, Outcome, Rng, Vec2};
use foothold_shared::atlas::Edge;
use foothold_shared::placement::nearest_room;
use foothold_shared::rules::platformer::least_body;
use foothold_shared::{Cell, Kind};

pub(in crate::sim) fn cross_edge(world: &mut World) {
    if let Some((edge, room, offset)) = world.stage.plan.borders.crossed(world.state.hero.feet) {
        world.state.travels.leaving = Some(Leaving { room, way: Way::Edge(edge, offset) });
    }
}

/// The way in is the first place in a room where he stands on terrain that does not hurt. Until he has found one, a death
/// takes him back to the room before, so that he never respawns into the fall that killed him.
pub(in crate::sim) fn note_footing(world: &mut World) {
    let stage = world.stage;
    let area = world.hero_area();
    let is_firm = !matches!(world.state.hero.support, Support::Air | Support::Thing(_));
    let is_harmless = || area.cells().iter().all(|cell| Harm::of(stage.terrain(cell), &stage.tuning).is_none());
    let is_inside = || stage.level.cells().contains(world.state.hero.feet.standing_cell());
    if is_firm && is_inside() && is_harmless() {
        world.state.respawn_at(world.state.hero.feet);
    }
}

/// Puts him back at the last checkpoint or way in.
pub(in crate::sim) fn respawn(world: &mut World) {
    let stage = world.stage;
    let feet = world.state.hero.respawn;
    let Some(room) = world.state.travels.respawn_room else {
        footing::arrive(stage, world.state, feet);
        return world.report(EventKind::Respawned, feet);
    };
    world.state.travels.leaving = Some(Leaving { room, way: Way::Respawn });
    if room == stage.level.id {
        stage.receive(world.state, stage, world.events);
    }
}

impl State {
    pub(in crate::sim) fn respawn_at(&mut self, feet: Vec2) {
        self.hero.respawn = feet;
        self.travels.respawn_room = self.travels.room;
        self.travels.seeks_footing = false;
    }

    /// Whether it has to be played on in another stage than this: another room, or this one with more abilities.
    pub fn has_left(&self, stage: &Stage) -> bool {
        self.travels.leaving.is_some() || self.travels.gains.abilities != stage.abilities
    }
}

impl Stage {
    /// Takes over `state` from the stage that it has left. False if he has to stay there, as there is no room for him here.
    pub fn receive(&self, state: &mut State, from: &Self, events: &mut Vec<Event>) -> bool {
        let Some(Leaving { way, .. }) = state.travels.leaving.take() else {
            state.woken_at = None;
            waking::wake_and_sleep(self, state);
            return true;
        };
        let (feet, what) = match way {
            Way::Edge(_, offset) => (Some(state.hero.feet - offset.corner().into()), EventKind::Crossed),
            Way::Passage(twin) => {
                (self.level.entities.get(twin).and_then(|twin| self.room_for_hero(twin.at)), EventKind::Passed)
            }
            Way::Respawn => (Some(state.hero.respawn), EventKind::Respawned),
        };
        let Some(feet) = feet else { return false };
        let mut inside = state.folded(from);
        self.let_in(&mut inside);
        match way {
            Way::Edge(edge, offset) => {
                keep_flying(&mut inside.hero, offset, from, self);
                if self.has_a_wall_round(&inside) {
                    turn_back(&mut state.hero, edge, from);
                    return false;
                }
            }
            Way::Passage(_) | Way::Respawn => self.put_down(&mut inside, feet),
        }
        *state = inside;
        state.travels.seeks_footing = way != Way::Respawn;
        waking::wake_and_sleep(self, state);
        events.push(Event { what: what.into(), at: feet });
        true
    }

    /// A door or a block does not hold what it overlaps, so coming in at one would take him through it.
    fn has_a_wall_round(&self, state: &State) -> bool {
        let body = state.hero.area(&self.tuning);
        Space::around(self, state, body).solids.iter().any(|solid| !solid.one_way && solid.area.overlaps(body))
    }

    fn let_in(&self, state: &mut State) {
        state.travels.room = Some(self.level.id);
        state.travels.entered = state.tick;
        state.rng = Rng(self.seed());
        state.unfold(self);
    }

    /// A passage that he is put down in does not take him until he has stepped out of it.
    fn put_down(&self, state: &mut State, feet: Vec2) {
        footing::arrive(self, state, feet);
        let body = state.hero.area(&self.tuning);
        self.touchable.near(body, |id| {
            if self.thing(id).kind == Kind::Passage {
                state.hero.inside[Threshold::Teleporter as usize] = Some(id);
            }
        });
    }

    /// Restart within a world: back to the last checkpoint or way in, with all that he has done. False in a lone level, and
    /// once the time is up or the world is won, where play has to begin again.
    pub fn go_back(&self, state: &mut State, events: &mut Vec<Event>) -> bool {
        if state.travels.room.is_none() || !matches!(state.outcome, Outcome::Playing | Outcome::Lost(Loss::Died)) {
            return false;
        }
        state.outcome = Outcome::Playing;
        let most = state.most_health(&self.tuning);
        let hero = &mut state.hero;
        // Where health is not given back by dying, it is not given back by asking.
        if hero.health == 0 || self.tuning.respawns && !self.tuning.counts_lives {
            hero.health = most;
        }
        hero.revive(&self.tuning);
        respawn(&mut World { stage: self, state, events });
        true
    }

    /// What a checkpoint saves of `state`. `None` in a lone level.
    pub fn saved(&self, state: &State) -> Option<State> {
        let mut saved = state.folded(self);
        saved.travels.room = Some(state.travels.checkpoint.map_or(state.travels.respawn_room?, |(room, _)| room));
        Some(saved)
    }

    /// Goes on from what [`Self::saved`] gave: at its checkpoint, or without one at the nearest place to his way in.
    pub fn resume(&self, saved: &State) -> Option<State> {
        let size = self.tuning.crouched;
        let fits = |feet: &Vec2| {
            self.level.cells().contains(feet.standing_cell())
                && Space::of_terrain(self, None).is_free(Area::standing(*feet, size))
        };
        let nearest = || nearest_room(&self.level, saved.hero.respawn.point().limited(), least_body(self.rules()));
        let feet = match saved.travels.checkpoint {
            Some((_, checkpoint)) => self.room_for_hero(self.level.entities.get(checkpoint)?.at)?,
            None => Some(saved.hero.respawn).filter(fits).or_else(|| self.room_for_hero(nearest()?))?,
        };
        let mut state = State { outcome: Outcome::Playing, ..saved.clone() };
        // A file can hold anything, and these would refer to things by their numbers.
        state.actors.clear();
        state.woken_at = None;
        let most = state.most_health(&self.tuning);
        let health = if saved.hero.health > 0 { saved.hero.health.min(most) } else { most };
        state.hero = Hero { health, ..Hero::new(&self.tuning, feet, saved.hero.faces_left) };
        self.let_in(&mut state);
        state.respawn_at(feet);
        self.put_down(&mut state, feet);
        waking::wake_and_sleep(self, &mut state);
        Some(state)
    }
}

/// Stops him just inside the edge that he has crossed.
fn turn_back(hero: &mut Hero, edge: Edge, room: &Stage) {
    if edge.is_side() {
        hero.feet.x = hero.feet.x.clamp(Fx::ZERO, room.size.x - Fx::HAIR);
        hero.velocity.x = Fx::ZERO;
    } else {
        hero.feet.y = hero.feet.y.clamp(Fx::HAIR, room.size.y);
        hero.velocity.y = Fx::ZERO;
    }
}

/// He keeps his speed. The model of the next room knows nothing of this one's movers and rules, so what they gave him is cut
/// to what it allows for.
fn keep_flying(hero: &mut Hero, offset: Cell, from: &Stage, next: &Stage) {
    let shift = Vec2::from(offset.corner());
    hero.feet -= shift;
    hero.peak -= shift.y;
    let top = next.tuning.top_speed();
    let moves_alike = from.tuning.moves_like(&next.tuning);
    let fastest = if moves_alike { top.max(hero.velocity.x.abs()) } else { top };
    hero.velocity.x = (hero.velocity.x + hero.drift).clamp(-fastest, fastest);
    hero.drift = Fx::ZERO;
    hero.carried = Vec2::ZERO;
    if !moves_alike {
        hero.dash = 0;
        hero.grace = hero.grace.min(next.tuning.ledge_grace);
        hero.velocity.y = hero.velocity.y.max(-from.strongest_launch());
    }
}
