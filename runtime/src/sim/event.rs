//! What a tick reports. Sound, particles and shake follow these, and nothing flows back.

use super::Vec2;
use foothold_shared::EntityId;
use foothold_shared::rules::shooter::Weapon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub what: EventKind,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    DoorOpened,
    SwitchThrown,
    ChestOpened,
    Checkpoint,
    Teleported,
    Bounce,
    Broke,
    Crumbled,
    FuseLit,
    Explosion,
    Spawned,
    /// The player has reached a portal that is still shut.
    PortalShut,
    Won,
    WeaponPicked,
    Used(Weapon),
    InvaderShot,
    InvaderDown,
    /// A formation stepped down.
    Marched,
    /// The laser met a mirror.
    Reflected,
    /// The shield stopped a shot.
    Blocked,
    WaveCleared,
    Count,
    Go,
    /// Two balls met.
    Clash,
    Bumped,
    PoweredUp,
    Fell,
    Splash,
    RoundWon,
}
