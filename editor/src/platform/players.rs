//! The players that exports put a pack into: where they are, and building them where the editor runs from its source.

use foothold_shared::disk;
use foothold_shared::paths::folder_of;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// How many of a failed build's last lines are shown.
const LINES_KEPT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum PlayerKind {
    App,
    Web,
}

impl PlayerKind {
    pub const fn label(self) -> &'static str {
        match self {
            Self::App => "player",
            Self::Web => "web player",
        }
    }

    /// The one that came with this program: beside it, or in a build folder's `web` beside its own. If there is none, the
    /// error is where it should be.
    pub fn find(self) -> Result<PathBuf, PathBuf> {
        let name = match self {
            Self::App => format!("foothold-player{}", std::env::consts::EXE_SUFFIX),
            Self::Web => "foothold-web.html".into(),
        };
        let program = std::env::current_exe().map(|path| disk::real(&path)).unwrap_or_default();
        let folder = folder_of(&program);
        let places = [folder.join(&name), folder_of(folder).join("web").join(&name)];
        places.into_iter().find(|path| disk::exists(path)).ok_or_else(|| folder.join(name))
    }
}

/// A script that brings a player up to date, and stops when its input is closed. `scripts/run` names one.
#[derive(Clone, Debug)]
pub struct Builder(pub PathBuf);

impl Builder {
    pub fn from_environment() -> Option<Self> {
        std::env::var_os("FOOTHOLD_PLAYER_BUILDER").map(|script| Self(script.into()))
    }

    /// Waits for the build, and gives `show` each line that it prints. An error holds the last ones.
    pub fn build(&self, kind: PlayerKind, mut show: impl FnMut(&str)) -> Result<(), String> {
        let failed = |error: std::io::Error| format!("{} could not be run: {error}", self.0.display());
        let mut script = Command::new("bash");
        script.arg(&self.0).arg(<&str>::from(kind)).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut running = script.spawn().map_err(failed)?;
        // Waiting for the script would close this, which tells it to stop.
        let _input = running.stdin.take();
        let mut last_lines = Vec::new();
        for line in running.stderr.take().into_iter().flat_map(|output| BufReader::new(output).split(b'\n')) {
            let line = String::from_utf8_lossy(&line.map_err(failed)?).trim().to_owned();
            show(&line);
            last_lines.push(line);
            last_lines.drain(..last_lines.len().saturating_sub(LINES_KEPT));
        }
        if running.wait().map_err(failed)?.success() { Ok(()) } else { Err(last_lines.join("\n")) }
    }
}
