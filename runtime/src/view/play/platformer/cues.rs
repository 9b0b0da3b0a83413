//! The sound, particles and words that go with each of the platformer's events.

use crate::sim::Simulation;
use crate::sim::platformer::{EventKind, Stage, State};
use crate::view::cue::{Cue, Landmark, Motion};
use foothold_shared::kinds::fragment;
use foothold_shared::rules::abilities::Ability;
use std::sync::Arc;

pub fn cue(what: EventKind) -> Cue {
    use EventKind::*;
    match what {
        Jump => Cue::sound("jump").spray("fx/dust", 3, 22.0, Motion::AlongTheFloor),
        DoubleJump => Cue::sound("double_jump").flash("fx/ring"),
        Land => Cue::sound("land").spray("fx/dust", 5, 38.0, Motion::AlongTheFloor),
        Dash => Cue::sound("dash").spray("fx/dust", 3, 22.0, Motion::AlongTheFloor),
        HeavyShot => Cue::sound("shoot_heavy").shake(0.7),
        LightShot => Cue::sound("shoot_light"),
        EnemyShot => Cue::sound("enemy_shoot"),
        Ricochet => Cue::silent().spray("fx/dust", 2, 20.0, Motion::Outwards),
        Hit => Cue::sound("hit").flash("fx/hit").shake(0.8),
        Stomp => Cue::sound("stomp").flash("fx/hit").shake(0.8),
        EnemyDown => Cue::sound("enemy_down").flash("fx/poof").shake(2.5),
        Hurt => Cue::sound("hurt").spray("fx/hit", 3, 45.0, Motion::Outwards).shake(3.5),
        Splat => Cue::sound("splat").spray("fx/splat", 1, 0.0, Motion::AlongTheFloor),
        Died => Cue::sound("die").flash("fx/poof").shake(2.5),
        Respawned => Cue::sound("spawn").sparkles(),
        Coin => Cue::sound("coin").flash("fx/sparkle"),
        Melon => Cue::sound("melon").flash("fx/sparkle"),
        Key => Cue::sound("key").flash("fx/sparkle"),
        Fragment(_) => Cue::sound("fragment").sparkles(),
        Ability(_) => Cue::sound("ability").sparkles().flash("fx/ring"),
        Heart => Cue::sound("heart").sparkles(),
        Passed => Cue::sound("passage"),
        Crossed => Cue::silent().at(Landmark::Border),
        DoorOpened => Cue::sound("door").spray("fx/poof", 2, 30.0, Motion::Outwards).shake(1.5),
        SwitchThrown => Cue::sound("switch").flash("fx/sparkle"),
        ChestOpened => Cue::sound("chest").sparkles(),
        Checkpoint => Cue::sound("checkpoint").sparkles().at(Landmark::Checkpoint),
        Teleported => Cue::sound("teleport").sparkles(),
        Bounce => Cue::sound("bounce").flash("fx/ring"),
        Broke => Cue::sound("break").spray("fx/debris", 6, 90.0, Motion::Falling).shake(1.2),
        Crumbled => Cue::sound("crumble").spray("fx/debris", 6, 90.0, Motion::Falling).shake(1.2),
        FuseLit => Cue::sound("fuse"),
        Explosion => Cue::sound("explosion").flash("fx/explosion").shake(6.0),
        Spawned => Cue::sound("spawn").flash("fx/sparkle"),
        PortalShut => Cue::sound("denied"),
        Won => Cue::sound("win").sparkles(),
    }
}

pub fn line(what: EventKind, stage: &Stage, state: &State) -> Option<Arc<str>> {
    match what {
        EventKind::Fragment(id) => Some(stage.pack().place(stage.level.entities.get(id)?).get(&fragment::TEXT)),
        EventKind::PortalShut => Some(format!("The portal is shut: {}", tasks_left(stage, state)).into()),
        EventKind::Ability(ability) => Some(lesson(ability).into()),
        EventKind::Heart => Some(if stage.tuning.counts_lives { "One more life" } else { "More health" }.into()),
        _ => None,
    }
}

/// The window puts the player's own key or button in place of each name in braces.
fn lesson(ability: Ability) -> &'static str {
    match ability {
        Ability::Jump => "Jump: press {key_jump}",
        Ability::DoubleJump => "Double jump: press {key_jump} again in the air",
        Ability::Dash => "Dash: press {key_dash}",
        Ability::WallJump => "Wall jump: press {key_jump} against a wall",
        Ability::Sprint => "Sprint: hold {key_sprint}",
        Ability::Crouch => "Crouch: hold {key_down} to crawl through low gaps",
        Ability::Stomp => "Stomp: land on an enemy",
        Ability::Guns => "Guns: fire with {key_heavy} and {key_light}",
    }
}

fn tasks_left(stage: &Stage, state: &State) -> String {
    let goal = &stage.goal;
    let tasks = [
        (goal.foes_left(state), "defeat", "enemy", "enemies"),
        (goal.fragments_left(state), "find", "fragment", "fragments"),
        (goal.coins_left(state), "take", "coin", "coins"),
    ];
    let left = tasks
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, verb, one, many)| format!("{verb} {count} more {}", if count == 1 { one } else { many }));
    left.collect::<Vec<_>>().join(" and ")
}
