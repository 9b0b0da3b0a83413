use super::{Declaration, own_kinds};
use crate::rules::presentation::Action;
use crate::{Cell, CellRect, Entity, Kind, Level, Props, Terrain, checks, rules};

own_kinds! {
    PlatformerKind {
        Picture, Block, Sign, Start, Portal, Passage, Checkpoint, Teleporter, MovingPlatform, CrumblingPlatform,
        ExplodingPlatform, Trampoline, Door, Switch, Coin, Melon, Chest, Key, Fragment, Ability, Heart,
        Walker, Bunny, Slime, Flyer, Saw, Spawner, CameraZone, Marker,
    }
}

pub const GENRE: Declaration = Declaration {
    name: "platformer",
    label: "Platformer",
    help: "Run, jump and shoot to the exit.",
    level_noun: "level",
    kinds: PlatformerKind::KINDS,
    headings: ["Start and exit", "Items", "Enemies", "Platforms and doors", "Scenery"],
    terrain: &Terrain::ALL,
    rules: rules::platformer::GROUPS,
    presets: rules::platformer::PRESETS,
    actions: {
        use Action::*;
        &[Left, Right, Up, Down, Jump, Sprint, Dash, Heavy, Light, Restart, Save, Load]
    },
    seats: &[],
    has_routes: true,
    endless: None,
    first_rules: Props::default,
    first_presentation: Props::default,
    starter,
    // Only play can tell whether there is room at the start.
    obstacles: |_, _| Vec::new(),
    check: checks::platformer::check,
};

fn starter(name: &str) -> Level {
    let mut level = Level::new(name, 30, 17);
    level.terrain.fill(CellRect { top: 14, ..level.cells() }, &Terrain::Solid.ground());
    level.entities.add(Entity::new(Kind::Start, Cell::new(2, 13).feet()));
    level.entities.add(Entity::new(Kind::Portal, Cell::new(27, 13).feet()));
    level
}
