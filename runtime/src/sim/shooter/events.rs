//! What can happen in a tick of the shooter.

use foothold_shared::rules::shooter::Weapon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum EventKind {
    WeaponPicked,
    Used(Weapon),
    /// A shot struck an invader, which lives on.
    Hit,
    InvaderShot,
    InvaderDown,
    /// A formation stepped down.
    Marched,
    /// The laser met a mirror.
    Reflected,
    /// The shield stopped a shot.
    Blocked,
    Hurt,
    /// The ship was destroyed.
    Explosion,
    WaveCleared,
    Won,
}
