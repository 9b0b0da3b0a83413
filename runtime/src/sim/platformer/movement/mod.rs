//! How the hero moves: rules, in the order in which they happen. Each says what it does and what the solver must allow
//! for it, and only a rule that says both can be listed.

mod allowance;
mod jumping;
mod ladders;
mod running;
mod travel;

pub use allowance::{Allowance, Burst};

use super::world::World;
use super::{Hero, Space, Stance, Support, Tuning, hazards, riding};
use crate::sim::platformer::EventKind;
use crate::sim::{Area, Buttons, Event, Fx, Vec2};
use foothold_shared::{CellRect, Terrain};
use jumping::{CountDown, Fall, Jump};
use ladders::{Climb, DuckOffLadder, TakeStance};
use running::{Dash, Run};
use travel::{Settle, Travel};

trait Rule {
    fn apply(turn: &mut Turn);

    /// All that it can do to where the hero can get. The verdict `unbeatable` is only as true as this is complete.
    fn allows(tuning: &Tuning) -> Vec<Allowance>;
}

macro_rules! in_order {
    ($($rule:ident),*) => {
        fn apply_rules(turn: &mut Turn) {
            $($rule::apply(turn);)*
        }

        /// All that the hero can do by himself under `tuning`.
        pub fn allowances(tuning: &Tuning) -> Vec<Allowance> {
            [$($rule::allows(tuning)),*].concat()
        }
    };
}

in_order!(CountDown, TakeStance, Dash, DuckOffLadder, Climb, Run, Fall, Jump, Travel, Settle);

pub fn move_hero(world: &mut World, buttons: Buttons) {
    let stage = world.stage;
    let mut hero = world.state.hero;
    let tuning = &stage.tuning;
    let slack = Fx::pixels(40)
        + tuning.top_speed() * 2
        + tuning.fall.max(tuning.stomp_bounce).max(tuning.double_jump.unwrap_or_default());
    let near = Area::standing(hero.feet, tuning.body).grown(slack, slack + hero.velocity.y.abs());
    let mut space = Space::around(stage, world.state, near);
    space.borders = Some(&stage.plan.borders).filter(|borders| !borders.is_empty());
    let crushed = !riding::ride(&mut hero, tuning, &mut space);
    let was_grounded = hero.is_grounded();

    let pressed = buttons & !hero.held;
    hero.held = buttons;
    let mut turn = Turn {
        hero: &mut hero,
        tuning,
        space: &space,
        events: world.events,
        buttons,
        pressed,
        was_grounded,
        bumped: CellRect::default(),
    };
    apply_rules(&mut turn);

    let bumped = turn.bumped;
    drop(space);
    let fallen = hero.feet.y - hero.peak;
    hero.peak =
        if hero.is_grounded() || hero.stance == Stance::Climbing { hero.feet.y } else { hero.peak.min(hero.feet.y) };
    world.state.hero = hero;
    for cell in bumped.iter() {
        world.smash(cell);
    }
    if crushed {
        hazards::kill(world);
    } else if let Support::Thing(id) = hero.support {
        stage.thing(id).element.stood_on(stage.thing(id), world, (!was_grounded).then_some(fallen));
    }
}

/// What the rules work on.
struct Turn<'a> {
    hero: &'a mut Hero,
    tuning: &'a Tuning,
    space: &'a Space<'a>,
    events: &'a mut Vec<Event>,
    buttons: Buttons,
    pressed: Buttons,
    was_grounded: bool,
    /// The cells that his head struck.
    bumped: CellRect,
}

impl Turn<'_> {
    fn area(&self) -> Area {
        self.hero.area(self.tuning)
    }

    fn report(&mut self, what: EventKind) {
        self.events.push(Event { what: what.into(), at: self.hero.feet });
    }

    fn is_ladder(&self, above_feet: Fx) -> bool {
        self.space.terrain((self.hero.feet - Vec2::down(above_feet)).cell()) == Terrain::Ladder
    }

    fn is_at_ladder(&self) -> bool {
        self.is_ladder(Fx::HAIR) || self.is_ladder(self.tuning.body.y / 2)
    }

    /// Whether he is neither climbing nor dashing, so that running and gravity apply.
    fn moves_freely(&self) -> bool {
        self.hero.stance != Stance::Climbing && self.hero.dash == 0
    }
}
