//! What `check` says of the game as a whole.

use super::report::plain;
use foothold_runtime::check::GameFindings;
use foothold_runtime::game::Story;
use foothold_runtime::sim::TICKS_PER_SECOND;
use serde::Serialize;
use std::fmt;
use std::time::Duration;

#[derive(Debug, Serialize)]
pub struct GameReport {
    verdict: &'static str,
    solve_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_seconds: Option<f64>,
    unreached: Vec<String>,
    soft_locks: Vec<LockReport>,
    skips: Vec<String>,
}

#[derive(Debug, Serialize)]
struct LockReport {
    level: String,
    at: [i32; 2],
    reason: String,
    severity: &'static str,
}

impl GameReport {
    /// `before` is what the verdicts of the steps took.
    pub fn of(story: &Story, game: &GameFindings, before: Duration) -> Self {
        let name_of = |id| story.atlas.find(id).map_or(String::new(), |(_, room)| room.level.name.clone());
        let locks = game.soft_locks.iter().map(|lock| LockReport {
            level: name_of(lock.level),
            at: [lock.at.column, lock.at.row],
            reason: lock.reason.clone(),
            severity: lock.severity.name(),
        });
        let seconds = |ticks: u64| (ticks as f64 * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0;
        Self {
            verdict: game.verdict.name(),
            solve_ms: (before + game.took).as_micros() as f64 / 1000.0,
            reason: game.verdict.failure().map(|failure| failure.reason.clone()),
            win_seconds: game.verdict.script().map(|script| seconds(script.ticks())),
            unreached: game.unreached.iter().copied().map(name_of).collect(),
            soft_locks: locks.collect(),
            skips: game.skips.iter().map(|skip| skip.message.clone()).collect(),
        }
    }

    pub fn fails(&self) -> bool {
        self.reason.is_some()
    }
}

/// Levels that are never entered say so themselves.
impl fmt::Display for GameReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let win = self.win_seconds.map_or(String::new(), |seconds| format!(" in {seconds:.1} s"));
        let reason = self.reason.as_ref().map_or(String::new(), |reason| format!(": {}", plain(reason)));
        writeln!(f, "The game\n  {}{win}{reason} (decided in {:.1} ms)", self.verdict, self.solve_ms)?;
        for lock in &self.soft_locks {
            writeln!(f, "  {}: soft-lock in {}: {}", lock.severity, plain(&lock.level), lock.reason)?;
        }
        for skip in &self.skips {
            writeln!(f, "  note: {skip}")?;
        }
        Ok(())
    }
}
