//! Packs whose levels are rooms, with helpers that play and check them.

use crate::playthrough::begin;
use crate::scene::{Scene, entity, scene};
use foothold_runtime::check::{self, GameFindings, StepFindings};
use foothold_runtime::game::{Outline, Playthrough, Story};
use foothold_runtime::sim::platformer::State;
use foothold_runtime::sim::{Buttons, Input, Simulation};
use foothold_runtime::view::PointF;
use foothold_shared::files::Files;
use foothold_shared::kinds::{ability, passage};
use foothold_shared::rules::abilities::Ability;
use foothold_shared::{Cell, Entity, EntityId, Genre, Kind, Level, LevelId, Link, Pack};
use std::time::Duration;

/// A level at a place on the map.
pub fn room(name: &str, column: i32, row: i32, rows: &str) -> Scene {
    Scene(Level { place: Some(Cell::new(column, row)), ..level(name, rows).0 })
}

pub fn level(name: &str, rows: &str) -> Scene {
    Scene(Level { name: name.into(), ..scene(rows).0 })
}

/// The levels' ids count from 1. He lacks the abilities that the levels hold.
pub fn pack(levels: impl IntoIterator<Item = Scene>) -> Pack {
    let mut pack = Pack::new("Test", Genre::Platformer);
    for (number, level) in (1..).zip(levels) {
        pack.add_level(Level { id: LevelId(number), ..level.0 }).unwrap();
    }
    for world in Story::of(&pack).steps() {
        for ability in world.contents().abilities.iter() {
            pack.withhold(ability);
        }
    }
    pack
}

pub fn pick_up(gives: Ability, column: i32, row: i32) -> Entity {
    entity(Kind::Ability, column, row).with(&ability::GIVES, gives)
}

pub fn link(level: u32, entity: u32) -> Link {
    Link { level: Some(LevelId(level)), entity: EntityId(entity) }
}

pub fn numbered(id: u32, entity: Entity) -> Entity {
    Entity { id: EntityId(id), ..entity }
}

/// Its id is 1, as is that of its twin in the level `twin`.
pub fn passage_to(twin: u32, column: i32, row: i32) -> Entity {
    numbered(1, entity(Kind::Passage, column, row).with(&passage::TWIN, [link(twin, 1)].into()))
}

pub struct Game(pub Playthrough);

impl Game {
    pub fn of(pack: &Pack) -> Self {
        Self(begin(pack, 0, 1))
    }

    pub fn hold(&mut self, buttons: Buttons, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.0.step(Input::of(buttons).alone(), &mut Vec::new());
        }
        self
    }

    #[track_caller]
    pub fn until(&mut self, buttons: Buttons, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..3_000).any(|_| is_done(self.hold(buttons, 1))), "still in {} at {:?}", self.room(), self.feet());
        self
    }

    #[track_caller]
    pub fn go_to(&mut self, buttons: Buttons, room: &str) -> &mut Self {
        self.until(buttons, |game| game.room() == room)
    }

    pub fn room(&self) -> &str {
        &self.0.stage().level().name
    }

    pub fn state(&self) -> &State {
        self.0.state().platformer().unwrap()
    }

    /// In tiles.
    pub fn feet(&self) -> PointF {
        PointF::from(self.state().hero.feet) * (1.0 / 16.0)
    }
}

/// It is there only so that a test that goes wrong ends.
pub const LIMIT: Duration = Duration::from_secs(20);

pub fn steps(story: &Story, files: &Files) -> Vec<StepFindings> {
    let outline = Outline::of(story);
    story.atlas.worlds().iter().map(|world| check::within(LIMIT, &outline, world, files, true, &|| false)).collect()
}

/// All that `check` finds, with no stored proof.
pub fn findings(pack: &Pack) -> (GameFindings, Vec<StepFindings>) {
    let story = Story::of(pack);
    let mut steps = steps(&story, &Files::default());
    (check::game_within(LIMIT, &story, &mut steps, true, &|| false), steps)
}
