//! The arena's rules: the match, and how the balls handle.

use super::{Group, Preset, look};
use crate::field::{AssetClass, SetOf, asset, number, set, whole};
use crate::kinds::Power;
use crate::units::Unit::{Count, Percent, Pixels, Seconds, TilesPerSecond};
use crate::{Milli, Props, Typed};
use std::sync::Arc;

pub static ROUNDS_TO_WIN: Typed<i32> =
    whole(("rounds_to_win", "Rounds to win", "The first ball to win this many wins the match."), 2, (1, 9), Count);
pub static COINS_TO_WIN: Typed<i32> = whole(
    ("coins_to_win", "Coins to win", "Holding this many wins a round. At 0, only a fall does."),
    3,
    (0, 99),
    Count,
);
pub static POWER_UPS: Typed<SetOf<Power>> = set(
    ("power_ups", "Power-ups", "A spawner's power-up is one of these."),
    Power::Bigger.bit() | Power::Smaller.bit() | Power::Faster.bit() | Power::Slower.bit(),
);
pub static POWER_STEP: Typed<i32> = whole(
    ("power_step", "Power-up strength", "What one changes of a ball's size or speed. Up to two of a sort add up."),
    30,
    (5, 100),
    Percent,
);
pub static BOT_SKILL: Typed<i32> =
    whole(("bot_skill", "Bot skill", "How well the bot aims, and how seldom it dawdles."), 60, (0, 100), Percent);
pub const MATCH: Group = Group {
    label: "Match",
    fields: &[&ROUNDS_TO_WIN.field, &COINS_TO_WIN.field, &POWER_UPS.field, &POWER_STEP.field, &BOT_SKILL.field],
};

pub static BALL_SIZE: Typed<i32> =
    whole(("ball_size", "Size", "A ball's diameter. Its weight goes by its area."), 24, (12, 96), Pixels);
pub static BALL_SPEED: Typed<Milli> =
    number(("ball_speed", "Top speed", "The fastest that its keys push it."), 10.0, (1.0, 24.0), TilesPerSecond);
pub static BALL_SPEED_UP: Typed<Milli> = number(
    ("ball_speed_up", "Time to top speed", "From standing still. Braking takes about as long."),
    1.0,
    (0.1, 4.0),
    Seconds,
);
pub static FRICTION: Typed<i32> = whole(
    ("friction", "Friction", "What slows a ball whose keys are let go, as a share of their push."),
    20,
    (0, 100),
    Percent,
);
pub const HANDLING: Group =
    Group { label: "Handling", fields: &[&BALL_SIZE.field, &BALL_SPEED.field, &BALL_SPEED_UP.field, &FRICTION.field] };

pub static BALL_SPRITES: [Typed<Arc<str>>; 2] = [
    asset(("red_sprite", "Red's sprite", "The first player's ball, with its poses."), AssetClass::Sprite, "ball_one"),
    asset(
        ("blue_sprite", "Blue's sprite", "The second player's ball, with its poses."),
        AssetClass::Sprite,
        "ball_two",
    ),
];
pub const BALLS: Group = Group { label: "Balls", fields: &[&BALL_SPRITES[0].field, &BALL_SPRITES[1].field] };

pub const GROUPS: &[&Group] = &[&MATCH, &look::SCENE, &HANDLING, &BALLS];

pub const PRESETS: &[Preset] = &[
    Preset { label: "Packed snow", help: "The defaults.", groups: &[&HANDLING], values: Props::default },
    Preset {
        label: "Sheet ice",
        help: "Slow to start, and hard to stop.",
        groups: &[&HANDLING],
        values: || Props::default().with(&BALL_SPEED_UP, Milli::of(1.5)).with(&FRICTION, 5),
    },
    Preset {
        label: "Marbles",
        help: "Small, quick balls.",
        groups: &[&HANDLING],
        values: || {
            Props::default()
                .with(&BALL_SIZE, 16)
                .with(&BALL_SPEED, Milli::of(13.0))
                .with(&BALL_SPEED_UP, Milli::of(0.8))
        },
    },
];
