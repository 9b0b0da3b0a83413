//! Things that hurt.

use super::*;

const fn health(default: i32) -> Typed<i32> {
    field::whole(("health", "Health", "Damage that it takes to destroy it."), default, (1, 10_000), Unit::Count)
}

const fn span(words: field::Words, default: f64) -> Typed<Milli> {
    field::number(words, default, (0.0, 64.0), Unit::Tiles).shown_as(Handle::Span)
}

const fn radius(words: field::Words, default: f64) -> Typed<Milli> {
    field::number(words, default, (0.0, 24.0), Unit::Tiles).shown_as(Handle::Radius)
}

pub mod walker {
    use super::*;
    pub static RANGE: Typed<Milli> = span(("range", "Range", "How far it walks to either side."), 4.0);
    pub static SPEED: Typed<Milli> = speed(2.5);
    pub static DAMAGE: Typed<i32> = damage(20);
    pub static HEALTH: Typed<i32> = health(30);
    pub static FACES_LEFT: Typed<bool> = faces_left(true);
    pub const KIND: Declaration = Declaration {
        label: "Walker",
        help: "Walks to and fro, turning at walls and ledges. It hurts on touch and can be stomped.",
        category: Category::Enemies,
        size: Size::new(14, 14),
        look: Look::Standing,
        traits: Traits::FOE,
        fields: &[&RANGE.field, &SPEED.field, &DAMAGE.field, &HEALTH.field, &FACES_LEFT.field],
    };
}

pub mod bunny {
    use super::*;
    pub static PATROL: Typed<Milli> = span(("patrol", "Patrol", "How far it strolls to either side."), 3.0);
    pub static SIGHT: Typed<Milli> =
        radius(("sight", "Sight", "How far it sees, and how far past its patrol it will chase."), 6.0);
    pub static SPEED: Typed<Milli> = speed(2.0);
    pub static CHASE_SPEED: Typed<Milli> = field::number(
        ("chase_speed", "Chase speed", "How fast it runs at the player."),
        5.5,
        (0.0, 30.0),
        Unit::TilesPerSecond,
    );
    pub static DAMAGE: Typed<i32> = damage(5);
    pub static HEALTH: Typed<i32> = health(100);
    pub static FACES_LEFT: Typed<bool> = faces_left(true);
    pub const KIND: Declaration = Declaration {
        label: "Bunny",
        help: "Patrols, chases a player it notices, and bites up close.",
        category: Category::Enemies,
        size: Size::new(14, 22),
        look: Look::Standing,
        traits: Traits::FOE,
        fields: &[
            &PATROL.field,
            &SIGHT.field,
            &SPEED.field,
            &CHASE_SPEED.field,
            &DAMAGE.field,
            &HEALTH.field,
            &FACES_LEFT.field,
        ],
    };
}

pub mod slime {
    use super::*;
    pub static RANGE: Typed<Milli> = radius(("range", "Range", "It shoots while the player is this near."), 8.0);
    pub static RELOAD: Typed<Milli> =
        field::number(("reload", "Shoots every", "Time between shots."), 2.0, (0.2, 60.0), Unit::Seconds);
    pub static SHOT_SPEED: Typed<Milli> =
        field::number(("shot_speed", "Shot speed", "How fast its shots fly."), 7.0, (1.0, 30.0), Unit::TilesPerSecond);
    pub static DAMAGE: Typed<i32> = damage(15);
    pub static HEALTH: Typed<i32> = health(100);
    pub static FACES_LEFT: Typed<bool> = faces_left(true);
    pub const KIND: Declaration = Declaration {
        label: "Slime",
        help: "Stays put, and shoots at the player while he is in range.",
        category: Category::Enemies,
        size: Size::new(16, 14),
        look: Look::Standing,
        traits: Traits::FOE,
        fields: &[&RANGE.field, &RELOAD.field, &SHOT_SPEED.field, &DAMAGE.field, &HEALTH.field, &FACES_LEFT.field],
    };
}

pub mod flyer {
    use super::{route::*, *};
    pub static DAMAGE: Typed<i32> = damage(15);
    pub static HEALTH: Typed<i32> = health(30);
    pub const KIND: Declaration = Declaration {
        label: "Flyer",
        help: "Follows a path through the air. It hurts on touch and can be stomped.",
        category: Category::Enemies,
        size: Size::new(14, 12),
        look: Look::Centred,
        traits: Traits::FOE,
        fields: &[&PATH.field, &SPEED.field, &LOOP.field, &PAUSE.field, &PHASE.field, &DAMAGE.field, &HEALTH.field],
    };
}

pub mod saw {
    use super::{route::*, *};
    pub static DAMAGE: Typed<i32> = damage(25);
    pub const KIND: Declaration = Declaration {
        label: "Saw",
        help: "Follows a path and hurts on touch. It cannot be destroyed.",
        category: Category::Enemies,
        size: Size::new(22, 22),
        look: Look::Centred,
        traits: Traits::NONE,
        fields: &[&PATH.field, &SPEED.field, &LOOP.field, &PAUSE.field, &PHASE.field, &DAMAGE.field],
    };
}
