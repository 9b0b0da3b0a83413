//! What can happen in a tick of the platformer.

use foothold_shared::EntityId;
use foothold_shared::rules::abilities::Ability;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum EventKind {
    Jump,
    DoubleJump,
    Land,
    Dash,
    HeavyShot,
    LightShot,
    EnemyShot,
    /// A shot met a wall.
    Ricochet,
    /// A shot or a landing struck an enemy or a chest.
    Hit,
    Stomp,
    EnemyDown,
    Hurt,
    Splat,
    Died,
    Respawned,
    Coin,
    Melon,
    Key,
    Fragment(EntityId),
    Ability(Ability),
    Heart,
    DoorOpened,
    SwitchThrown,
    ChestOpened,
    Checkpoint,
    Teleported,
    /// He has come out of a passage.
    Passed,
    /// He has come in across an edge.
    Crossed,
    Bounce,
    Broke,
    Crumbled,
    FuseLit,
    Explosion,
    Spawned,
    /// The hero has reached a portal that is still shut.
    PortalShut,
    Won,
}
