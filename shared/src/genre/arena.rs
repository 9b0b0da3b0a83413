use super::{Declaration, one_screen, own_kinds};
use crate::kinds::{floor_disc, spawner};
use crate::rules::look;
use crate::rules::presentation::{Action, LOCKS};
use crate::{Entity, Kind, Level, Point, Props, checks, rules};

own_kinds! {
    ArenaKind {
        BallStart, FloorDisc, Bumper, Spawner, Coin, PowerUp, Picture, Marker,
    }
}

pub const GENRE: Declaration = Declaration {
    name: "arena",
    label: "Arena",
    help: "Two snowballs try to knock each other off the floor.",
    level_noun: "arena",
    kinds: ArenaKind::KINDS,
    headings: ["Players", "Items", "Enemies", "Floor", "Scenery"],
    terrain: &[],
    rules: rules::arena::GROUPS,
    presets: rules::arena::PRESETS,
    actions: {
        use Action::*;
        &[RedUp, RedLeft, RedDown, RedRight, BlueUp, BlueLeft, BlueDown, BlueRight, Restart, Save, Load]
    },
    seats: &["Red", "Blue"],
    has_routes: false,
    endless: None,
    first_rules: || Props::default().with(&look::BACKGROUND, "arena_lake".into()).with(&look::MUSIC, "snowball".into()),
    first_presentation: || Props::default().with(&LOCKS, false),
    starter,
    obstacles: checks::arena::obstacles,
    check: checks::arena::check,
};

fn starter(name: &str) -> Level {
    let mut level = one_screen(name);
    level.entities.add(Entity::new(Kind::FloorDisc, Point::new(240, 248)).with(&floor_disc::DIAMETER, 224));
    level
        .entities
        .add(Entity::new(Kind::Spawner, Point::new(240, 200)).with(&spawner::WIDTH, 128).with(&spawner::HEIGHT, 128));
    for x in [176, 304] {
        level.entities.add(Entity::new(Kind::BallStart, Point::new(x, 148)));
    }
    level
}
