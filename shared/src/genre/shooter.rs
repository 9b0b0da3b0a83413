use super::{Declaration, Endless, one_screen, own_kinds};
use crate::field::SetOf;
use crate::kinds::{Invader, formation};
use crate::rules::look;
use crate::rules::presentation::Action;
use crate::{Entity, Kind, Level, Point, Props, checks, rules};

own_kinds! {
    ShooterKind {
        Ship, CraftX, Wall, Mirage, Formation, Picture, Marker,
    }
}

pub const GENRE: Declaration = Declaration {
    name: "shooter",
    label: "Shooter",
    help: "Shoot down a marching formation before it lands.",
    level_noun: "stage",
    kinds: ShooterKind::KINDS,
    headings: ["Player", "Items", "Invaders", "Platforms", "Scenery"],
    terrain: &[],
    rules: rules::shooter::GROUPS,
    presets: &[],
    actions: {
        use Action::*;
        &[Left, Right, Fire, Gatling, Shotgun, Laser, Shield, NextWeapon, Restart, Save, Load]
    },
    seats: &["Ship"],
    has_routes: false,
    endless: Some(Endless { rule: &rules::shooter::ENDLESS, unit: "wave", heading: "Waves cleared" }),
    first_rules: || {
        Props::default().with(&look::BACKGROUND, "space_orbit".into()).with(&look::MUSIC, "invaders".into())
    },
    first_presentation: Props::default,
    starter,
    obstacles: checks::shooter::obstacles,
    check: checks::shooter::check,
};

fn starter(name: &str) -> Level {
    let mut level = one_screen(name);
    level.entities.add(Entity::new(Kind::Ship, Point::new(240, 262)));
    level
        .entities
        .add(Entity::new(Kind::Formation, Point::new(240, 64)).with(&formation::DRAWS, SetOf::of(&[Invader::CraftX])));
    level
}
