//! The shooter's rules. The ship, formations and invaders carry the rest as their own fields.

use super::{Group, look};
use crate::field::{SetOf, Words, flag, number, set, whole};
use crate::units::Unit::{Count, Percent, Seconds, TilesPerSecond};
use crate::{Milli, Typed, choices};

choices! {
    /// In the order of the keys that pick them.
    Weapon { Gatling = "gatling", Shotgun = "shotgun", Laser = "laser", Shield = "shield" }
}

/// Whether none of `weapons` fires.
pub fn is_unarmed(weapons: SetOf<Weapon>) -> bool {
    weapons.iter().all(|weapon| weapon == Weapon::Shield)
}

const fn damage(words: Words, default: i32) -> Typed<i32> {
    whole(words, default, (1, 1000), Count)
}

const fn time(words: Words, default: f64) -> Typed<Milli> {
    number(words, default, (0.05, 60.0), Seconds)
}

pub static WEAPONS: Typed<SetOf<Weapon>> =
    set(("weapons", "Weapons", "Those that the ship has."), Weapon::Gatling.bit());
pub static ENDLESS: Typed<bool> = flag(
    (
        "endless",
        "Endless",
        "Wave follows wave until the ship is lost. The player keeps such a level out of the story, and offers it once that is finished.",
    ),
    false,
);
pub static WAVE_GROWTH: Typed<i32> = whole(
    (
        "wave_growth",
        "Harder by",
        "What each endless wave adds to march, fire and health. Drawn formations also gain a row.",
    ),
    10,
    (1, 100),
    Percent,
);
pub static WAVE_REPAIR: Typed<i32> =
    whole(("wave_repair", "Repair", "Health given back after each endless wave."), 3, (0, 1000), Count);
pub const STAGE: Group =
    Group { label: "Stage", fields: &[&WEAPONS.field, &ENDLESS.field, &WAVE_GROWTH.field, &WAVE_REPAIR.field] };

pub static GATLING_DAMAGE: Typed<i32> = damage(("gatling_damage", "Gatling damage", "Of one bullet."), 5);
pub static GATLING_SPEED: Typed<Milli> = number(
    ("gatling_speed", "Bullet speed", "The next bullet waits until the last is gone."),
    36.0,
    (4.0, 120.0),
    TilesPerSecond,
);
pub static SHOTGUN_DAMAGE: Typed<i32> =
    damage(("shotgun_damage", "Pellet damage", "Of each of the shotgun's pellets."), 5);
pub static SHOTGUN_PELLETS: Typed<i32> =
    whole(("shotgun_pellets", "Pellets", "Side by side in one shot, each with its own hit box."), 5, (2, 15), Count);
pub static SHOTGUN_RELOAD: Typed<Milli> = time(("shotgun_reload", "Shotgun reload", "Between two shots."), 1.2);
pub static LASER_RELOAD: Typed<Milli> = time(("laser_reload", "Laser reload", "Between two shots."), 4.0);
pub static LASER_BACKFIRE: Typed<i32> =
    damage(("laser_backfire", "Reflected damage", "What the laser does to the ship when a mirror sends it back."), 5);
pub static SHIELD_TIME: Typed<Milli> = time(("shield_time", "Shield lasts", "It blocks all fire for this long."), 1.5);
pub static SHIELD_RECHARGE: Typed<Milli> =
    time(("shield_recharge", "Shield recharge", "From when it goes down until it can be raised again."), 5.0);
pub const ARMS: Group = Group {
    label: "Weapon tuning",
    fields: &[
        &GATLING_DAMAGE.field,
        &GATLING_SPEED.field,
        &SHOTGUN_DAMAGE.field,
        &SHOTGUN_PELLETS.field,
        &SHOTGUN_RELOAD.field,
        &LASER_RELOAD.field,
        &LASER_BACKFIRE.field,
        &SHIELD_TIME.field,
        &SHIELD_RECHARGE.field,
    ],
};

pub const GROUPS: &[&Group] = &[&STAGE, &look::SCENE, &ARMS];
