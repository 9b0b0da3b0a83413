//! What can happen in a tick of the arena.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum EventKind {
    /// A number of the countdown.
    Count,
    Go,
    /// Two balls met.
    Clash,
    Bumped,
    Spawned,
    Coin,
    PoweredUp,
    Fell,
    Splash,
    RoundWon,
    Won,
}
