//! The platformer's rules, in tiles and seconds.

use super::{Group, Preset, look};
use crate::field::{AssetClass, Words, asset, choice, flag, number, whole};
use crate::units::Unit::{Count, Percent, Pixels, Seconds, Tiles, TilesPerSecond};
use crate::{Field, Milli, Props, Settings, Size, Typed, choices};
use std::sync::Arc;

const fn speed(words: Words, default: f64) -> Typed<Milli> {
    number(words, default, (0.0, 60.0), TilesPerSecond)
}

pub static REACH_PORTAL: Typed<bool> =
    flag(("reach_portal", "Reach a portal", "Portals stay shut until the rest of the goal is met."), true);
pub static DEFEAT_ENEMIES: Typed<bool> = flag(
    (
        "defeat_enemies",
        "Defeat every enemy",
        "Saws do not count. In a world, those of the room that sets this, or of all if the pack does.",
    ),
    false,
);
pub static TAKE_FRAGMENTS: Typed<bool> =
    flag(("take_fragments", "Take all fragments", "All the fragments in the level, or in its world."), false);
pub static TAKE_COINS: Typed<i32> =
    whole(("take_coins", "Take coins", "How many coins must be taken."), 0, (0, 100_000), Count);
pub static TIME_LIMIT: Typed<Milli> =
    number(("time_limit", "Time limit", "At 0 there is none."), 0.0, (0.0, 7200.0), Seconds);
pub const GOAL: Group = Group {
    label: "Goal",
    fields: &[&REACH_PORTAL.field, &DEFEAT_ENEMIES.field, &TAKE_FRAGMENTS.field, &TAKE_COINS.field, &TIME_LIMIT.field],
};

choices! {
    /// What decides which way the player walks.
    Steering { Keys = "keys", Pointer = "pointer" }
}

pub static JUMP: Typed<bool> = flag(("jump", "Jump", "Off, he can only walk and fall."), true);
pub static DOUBLE_JUMP: Typed<bool> = flag(("double_jump", "Double jump", "One more jump in the air."), true);
pub static SPRINT: Typed<bool> = flag(("sprint", "Sprint", "Runs faster while stamina lasts."), true);
pub static CROUCH: Typed<bool> = flag(("crouch", "Crouch", "Crouches, and crawls through low gaps."), true);
pub static STOMP: Typed<bool> = flag(("stomp", "Stomp", "Landing on a walker or flyer destroys it."), true);
pub static WALL_JUMP: Typed<bool> = flag(("wall_jump", "Wall jump", "Slides down walls and jumps off them."), false);
pub static DASH: Typed<bool> = flag(("dash", "Dash", "A burst sideways, once in each jump."), false);
pub static GUNS: Typed<bool> = flag(("guns", "Guns", "Both guns."), true);
pub static STEERING: Typed<Steering> = choice(
    ("steering", "Steering", "With `pointer`, he walks towards where the pointer last was."),
    Steering::Keys as u8,
);
pub const ABILITIES: Group = Group {
    label: "Abilities",
    fields: &[
        &JUMP.field,
        &DOUBLE_JUMP.field,
        &SPRINT.field,
        &CROUCH.field,
        &STOMP.field,
        &WALL_JUMP.field,
        &DASH.field,
        &GUNS.field,
        &STEERING.field,
    ],
};

pub static WALK_SPEED: Typed<Milli> =
    number(("walk_speed", "Walk speed", "Top speed without sprinting."), 8.0, (0.0, 250.0), TilesPerSecond);
pub static SPRINT_SPEED: Typed<Milli> = speed(("sprint_speed", "Sprint speed", "Top speed while sprinting."), 12.0);
pub static CRAWL_SPEED: Typed<Milli> = speed(("crawl_speed", "Crawl speed", "Top speed while crouched."), 4.0);
pub static CLIMB_SPEED: Typed<Milli> = speed(("climb_speed", "Climb speed", "Speed on a ladder."), 6.0);
pub static SPEED_UP: Typed<Milli> =
    number(("speed_up", "Time to top speed", "From standing still."), 0.1, (0.0, 3.0), Seconds);
pub static JUMP_HEIGHT: Typed<Milli> =
    number(("jump_height", "Jump height", "With the key held."), 3.4, (0.5, 20.0), Tiles);
pub static TAP_HEIGHT: Typed<Milli> =
    number(("tap_height", "Tap height", "With the key only tapped."), 1.0, (0.25, 20.0), Tiles);
pub static TIME_TO_APEX: Typed<Milli> = number(
    ("time_to_apex", "Time to apex", "From take-off to the top of a held jump. This sets gravity."),
    0.36,
    (0.15, 1.5),
    Seconds,
);
pub static DOUBLE_JUMP_HEIGHT: Typed<Milli> =
    number(("double_jump_height", "Double jump height", "What the second jump adds."), 2.2, (0.5, 20.0), Tiles);
pub static FALL_SPEED: Typed<Milli> =
    number(("fall_speed", "Fall speed", "The fastest that he falls."), 22.0, (0.0, 250.0), TilesPerSecond);
pub static STEADY_FALL: Typed<bool> =
    flag(("steady_fall", "Steady fall", "He falls at the fall speed at once, without speeding up."), false);
pub static DASH_LENGTH: Typed<Milli> =
    number(("dash_length", "Dash length", "How far a dash carries."), 4.0, (1.0, 12.0), Tiles);
pub static STAMINA: Typed<Milli> =
    number(("stamina", "Stamina", "How long a sprint lasts, from a full bar."), 15.0, (0.5, 600.0), Seconds);
pub static REST: Typed<Milli> =
    number(("rest", "Rest", "How long an empty bar takes to fill."), 6.0, (0.5, 600.0), Seconds);
pub static LEDGE_GRACE: Typed<Milli> = number(
    ("ledge_grace", "Ledge grace", "How long after leaving a ledge he can still jump."),
    0.1,
    (0.0, 0.5),
    Seconds,
);
pub static JUMP_BUFFER: Typed<Milli> = number(
    ("jump_buffer", "Jump buffer", "How long before landing a press of jump still counts."),
    0.083,
    (0.0, 0.5),
    Seconds,
);
pub const MOVEMENT: Group = Group {
    label: "Movement",
    fields: &[
        &WALK_SPEED.field,
        &SPRINT_SPEED.field,
        &CRAWL_SPEED.field,
        &CLIMB_SPEED.field,
        &SPEED_UP.field,
        &JUMP_HEIGHT.field,
        &TAP_HEIGHT.field,
        &TIME_TO_APEX.field,
        &DOUBLE_JUMP_HEIGHT.field,
        &FALL_SPEED.field,
        &STEADY_FALL.field,
        &DASH_LENGTH.field,
        &STAMINA.field,
        &REST.field,
        &LEDGE_GRACE.field,
        &JUMP_BUFFER.field,
    ],
};

choices! {
    /// What a hit costs.
    Toll { Health = "health", Lives = "lives" }
}

pub static HITS_COST: Typed<Toll> =
    choice(("hits_cost", "Hits cost", "Health by the damage done, or one life each."), Toll::Health as u8);
pub static HEALTH: Typed<i32> = whole(("health", "Health", "At the start, and at most."), 100, (1, 1000), Count);
pub static LIVES: Typed<i32> = whole(("lives", "Lives", "Losing the last one loses the level."), 3, (1, 20), Count);
pub static RESPAWN: Typed<bool> =
    flag(("respawn", "Respawn", "After a death, play resumes at the last checkpoint. Off, the game is over."), true);
pub static SAFETY: Typed<Milli> =
    number(("safety", "Safety", "How long he blinks, safe, after a hit."), 1.5, (0.0, 10.0), Seconds);
pub static SPIKE_DAMAGE: Typed<i32> = whole(("spike_damage", "Spike damage", "For each hit."), 20, (0, 1000), Count);
pub static TAR_DAMAGE: Typed<i32> = whole(("tar_damage", "Tar damage", "For each hit."), 10, (0, 1000), Count);
pub const VITALS: Group = Group {
    label: "Health",
    fields: &[
        &HITS_COST.field,
        &HEALTH.field,
        &LIVES.field,
        &RESPAWN.field,
        &SAFETY.field,
        &SPIKE_DAMAGE.field,
        &TAR_DAMAGE.field,
    ],
};

/// The four settings of one gun.
#[derive(Debug)]
pub struct Gun {
    pub damage: Typed<i32>,
    pub speed: Typed<Milli>,
    pub range: Typed<Milli>,
    pub reload: Typed<Milli>,
}

macro_rules! gun {
    ($key:literal, $label:literal, $damage:literal, $speed:literal, $range:literal, $reload:literal) => {
        Gun {
            damage: whole(
                (concat!($key, "_damage"), concat!($label, " damage"), "For each shot."),
                $damage,
                (1, 10_000),
                Count,
            ),
            speed: number(
                (concat!($key, "_speed"), concat!($label, " speed"), "How fast its shots fly."),
                $speed,
                (2.0, 60.0),
                TilesPerSecond,
            ),
            range: number(
                (concat!($key, "_range"), concat!($label, " range"), "How far its shots fly."),
                $range,
                (1.0, 28.0),
                Tiles,
            ),
            reload: number(
                (concat!($key, "_reload"), concat!($label, " reload"), "Time between shots."),
                $reload,
                (0.05, 5.0),
                Seconds,
            ),
        }
    };
}

pub static HEAVY_GUN: Gun = gun!("heavy", "Heavy", 50, 13.0, 7.0, 0.45);
pub static LIGHT_GUN: Gun = gun!("light", "Light", 15, 28.0, 16.0, 0.2);
pub static DROP_CHANCE: Typed<i32> = whole(
    ("drop_chance", "Drop chance", "That a destroyed enemy leaves a second collectible beside its coin."),
    30,
    (0, 100),
    Percent,
);
pub static SEED: Typed<i32> =
    whole(("seed", "Seed", "Decides all chance in the level, the same for every player."), 1, (0, 1_000_000), Count);
pub const COMBAT: Group = Group {
    label: "Guns and drops",
    fields: &[
        &HEAVY_GUN.damage.field,
        &HEAVY_GUN.speed.field,
        &HEAVY_GUN.range.field,
        &HEAVY_GUN.reload.field,
        &LIGHT_GUN.damage.field,
        &LIGHT_GUN.speed.field,
        &LIGHT_GUN.range.field,
        &LIGHT_GUN.reload.field,
        &DROP_CHANCE.field,
        &SEED.field,
    ],
};

pub static HERO: Typed<Arc<str>> =
    asset(("hero", "Sprite", "The player's sprite, with its poses."), AssetClass::Sprite, "hero");
pub static BODY_WIDTH: Typed<i32> = whole(("body_width", "Width", "Of the player's box."), 12, (4, 256), Pixels);
pub static BODY_HEIGHT: Typed<i32> = whole(("body_height", "Height", "Of the player's box."), 26, (4, 256), Pixels);
pub static CROUCH_HEIGHT: Typed<i32> =
    whole(("crouch_height", "Crouched height", "Of the player's box."), 14, (4, 256), Pixels);
pub const BODY: Group =
    Group { label: "Hero", fields: &[&HERO.field, &BODY_WIDTH.field, &BODY_HEIGHT.field, &CROUCH_HEIGHT.field] };

pub static CLOSED_TOP: Typed<bool> = flag(
    ("closed_top", "Closed top", "The top edge is a ceiling, so he cannot jump over a wall that reaches it."),
    false,
)
.since(2);
pub static ENEMIES_RETURN: Typed<bool> = flag(
    (
        "enemies_return",
        "Enemies return",
        "Defeated enemies are back when he comes in again, unless a goal counts them.",
    ),
    false,
)
.since(2);
pub const ROOM: Group = Group { label: "Room", fields: &[&CLOSED_TOP.field, &ENEMIES_RETURN.field] };

pub const GROUPS: &[&Group] = &[&GOAL, &look::LOOK, &ROOM, &ABILITIES, &MOVEMENT, &VITALS, &COMBAT, &BODY, &look::VIEW];

/// The rules that a world's first room sets for all its rooms, as the hero cannot change shape or health at an edge.
pub const OF_A_WORLD: &[&Field] = &[
    &TIME_LIMIT.field,
    &CROUCH.field,
    &HITS_COST.field,
    &HEALTH.field,
    &LIVES.field,
    &RESPAWN.field,
    &BODY_WIDTH.field,
    &BODY_HEIGHT.field,
    &CROUCH_HEIGHT.field,
];

pub fn needs_portal(rules: Settings) -> bool {
    rules.get(&REACH_PORTAL)
}

/// False for a toy level.
pub fn has_goal(rules: Settings) -> bool {
    needs_portal(rules) || rules.get(&DEFEAT_ENEMIES) || rules.get(&TAKE_FRAGMENTS) || rules.get(&TAKE_COINS) > 0
}

/// The player's box at its smallest.
pub fn least_body(rules: Settings) -> Size {
    let standing = rules.get(&BODY_HEIGHT);
    Size::new(
        rules.get(&BODY_WIDTH),
        if rules.get(&CROUCH) { standing.min(rules.get(&CROUCH_HEIGHT)) } else { standing },
    )
}

fn unarmed() -> Props {
    Props::default().with(&GUNS, false).with(&SPRINT, false).with(&STOMP, false).with(&DOUBLE_JUMP, false)
}

/// The rules of a classic Stick Man level.
pub fn classic() -> Props {
    (unarmed().with(&JUMP, false).with(&CROUCH, false).with(&STEERING, Steering::Pointer))
        .with(&STEADY_FALL, true)
        .with(&SPEED_UP, Milli(0))
        .with(&WALK_SPEED, Milli::of(6.25))
        .with(&FALL_SPEED, Milli::of(12.5))
        .with(&RESPAWN, false)
}

const FEEL: &[&Group] = &[&ABILITIES, &MOVEMENT, &VITALS];

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Run and gun",
        help: "The defaults: double jump, sprint, two guns and 100 health.",
        groups: FEEL,
        values: Props::default,
    },
    Preset {
        label: "Hop and stomp",
        help: "One high jump, some momentum, no guns and three lives.",
        groups: FEEL,
        values: || {
            (Props::default().with(&GUNS, false).with(&DOUBLE_JUMP, false).with(&HITS_COST, Toll::Lives))
                .with(&JUMP_HEIGHT, Milli::of(4.4))
                .with(&TIME_TO_APEX, Milli::of(0.42))
                .with(&SPEED_UP, Milli::of(0.25))
        },
    },
    Preset {
        label: "Precision",
        help: "Wall jump and dash. Any hit kills, and play resumes at once.",
        groups: FEEL,
        values: || {
            unarmed().with(&WALL_JUMP, true).with(&DASH, true).with(&HEALTH, 1).with(&WALK_SPEED, Milli::of(9.0))
        },
    },
    Preset {
        label: "Gentle",
        help: "Only walking and jumping, with three lives.",
        groups: FEEL,
        values: || unarmed().with(&HITS_COST, Toll::Lives),
    },
    Preset {
        label: "Low gravity",
        help: "High, slow jumps.",
        groups: FEEL,
        values: || {
            Props::default()
                .with(&JUMP_HEIGHT, Milli::of(5.4))
                .with(&TIME_TO_APEX, Milli::of(0.8))
                .with(&FALL_SPEED, Milli::of(10.0))
        },
    },
    Preset {
        label: "Stick Man",
        help: "No jump and a steady fall; he walks towards the pointer.",
        groups: FEEL,
        values: classic,
    },
];
