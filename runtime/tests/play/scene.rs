//! A level drawn as text, with helpers that play it.

use foothold_runtime::sim::platformer::{EventKind, Stage, State, step};
use foothold_runtime::sim::{Buttons, Event, Input, Outcome};
use foothold_runtime::view::PointF;
use foothold_shared::field::FieldValue;
use foothold_shared::files::text_grid;
use foothold_shared::{Cell, CellRect, Entity, Genre, Kind, Level, Pack, Terrain, Typed};
use std::ops::Range;
use std::sync::Arc;

pub const NOTHING: Buttons = Buttons::empty();
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub use foothold_runtime::sim::platformer::buttons::JUMP;
pub const DOWN: Buttons = Buttons::DOWN;

#[derive(Clone)]
pub struct Scene(pub Level);

/// Rows are separated by white space.
pub fn scene(rows: &str) -> Scene {
    Scene(text_grid::draw("scene", "Scene", &rows.split_whitespace().collect::<Vec<_>>().join("\n")).unwrap())
}

/// `columns` of floor in row 11, with the start above its second cell.
pub fn field(columns: usize) -> Scene {
    scene(&format!("{} .P {}", ". ".repeat(10), "#".repeat(columns)))
}

pub fn entity(kind: Kind, column: i32, row: i32) -> Entity {
    Entity::new(kind, Cell::new(column, row).feet())
}

impl Scene {
    pub fn with(mut self, entity: Entity) -> Self {
        if entity.id.0 == 0 {
            self.0.entities.add_repeatably(entity);
        } else {
            self.0.entities.insert(entity);
        }
        self
    }

    pub fn rule<T: FieldValue>(mut self, rule: &'static Typed<T>, value: T) -> Self {
        self.0.rules.set(rule, value);
        self
    }

    pub fn paint(mut self, terrain: Terrain, columns: Range<i32>, rows: Range<i32>) -> Self {
        self.0.terrain.fill(
            CellRect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end },
            &terrain.ground(),
        );
        self
    }

    pub fn stage(&self) -> Stage {
        Stage::new(&Pack::new("Test", Genre::Platformer), &Arc::new(self.0.clone()))
    }

    pub fn play(&self) -> Play {
        let stage = Arc::new(self.stage());
        Play { state: stage.start(), stage, events: Vec::new(), highest: f32::MAX }
    }
}

#[derive(Clone)]
pub struct Play {
    pub stage: Arc<Stage>,
    pub state: State,
    pub events: Vec<Event>,
    /// The least y that his feet have had, in tiles.
    pub highest: f32,
}

impl Play {
    pub fn input(&mut self, input: Input) {
        step(&self.stage, &mut self.state, input.alone(), &mut self.events);
        self.highest = self.highest.min(self.y());
    }

    pub fn hold(&mut self, buttons: Buttons, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.input(Input::of(buttons));
        }
        self
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, buttons: Buttons, is_done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 1..=3_000 {
            if is_done(self.hold(buttons, 1)) {
                return ticks;
            }
        }
        panic!("still waiting after 50 seconds, at {}, {}", self.x(), self.y());
    }

    #[track_caller]
    pub fn land(&mut self, buttons: Buttons) -> u32 {
        self.until(buttons, |play| play.state.hero.is_grounded() || !play.state.hero.is_alive())
    }

    /// The position of his feet, in tiles.
    pub fn x(&self) -> f32 {
        PointF::from(self.state.hero.feet).x / 16.0
    }

    pub fn y(&self) -> f32 {
        PointF::from(self.state.hero.feet).y / 16.0
    }

    /// In tiles a second.
    pub fn speed(&self) -> f32 {
        PointF::from(self.state.hero.velocity).x * 60.0 / 16.0
    }

    pub fn health(&self) -> i32 {
        self.state.hero.health
    }

    pub fn count(&self, what: EventKind) -> usize {
        self.events.iter().filter(|event| event.what == what.into()).count()
    }

    pub fn has_won(&self) -> bool {
        self.state.outcome() == Outcome::Won
    }

    /// The box of the first thing of this kind, in tiles; `None` while it is gone.
    pub fn find(&self, kind: Kind) -> Option<PointF> {
        let thing = self.stage.things().iter().find(|thing| thing.kind == kind)?;
        Some(PointF::from(thing.pose(&self.stage, &self.state)?.area.feet()) * (1.0 / 16.0))
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, within: f32) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
