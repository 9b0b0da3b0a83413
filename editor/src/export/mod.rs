//! What a pack can be shipped as. Only what the game needs goes in.

mod game;
mod needed;
mod tmx;

use crate::ship::check;
use foothold_shared::project::{HazardKind, Place};
use foothold_shared::{FileError, Pack, PackPath, Project, Severity, Slot, Stem, checks, disk};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// A .foothold file, which the player runs and the editor opens
    #[default]
    Pack,
    /// One program that is the game, and needs nothing installed
    App,
    /// One HTML file that plays in a browser, from disk or from any site
    Web,
    /// One level in a file that opens and plays alone, with its art beside it
    Level,
    /// One level as a map that Tiled opens, with its images in a folder beside it
    Tmx,
}

impl Target {
    pub const ALL: [Self; 5] = [Self::Pack, Self::App, Self::Web, Self::Level, Self::Tmx];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Pack => "Game pack",
            Self::App => "App",
            Self::Web => "Web page",
            Self::Level => "This level alone",
            Self::Tmx => "This level for Tiled",
        }
    }

    /// Empty for a program that needs none. `player` is the one that was chosen for it.
    pub fn ending(self, player: Option<&Path>) -> &'static str {
        let is_for_windows = player.map_or(cfg!(windows), |player| {
            player.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
        });
        match self {
            Self::Pack => foothold_shared::files::archive::ENDING,
            Self::App if is_for_windows => "exe",
            Self::App => "",
            Self::Web => "html",
            Self::Level => "ron",
            Self::Tmx => "tmx",
        }
    }

    /// Whether it is a whole game, each of whose levels should be proved before it is shipped.
    pub const fn is_game(self) -> bool {
        matches!(self, Self::Pack | Self::App | Self::Web)
    }

    /// The player that a pack goes into, if it goes into one: `chosen`, or else the one that came with this program.
    pub fn player(self, chosen: Option<&Path>) -> Result<Vec<u8>, FileError> {
        match (self, chosen) {
            (Self::App, _) => game::app_player(chosen),
            (Self::Web, _) => game::web_player(chosen),
            (_, Some(chosen)) => Err(FileError::new(chosen.display(), "only an app or a web page has a player")),
            (_, None) => Ok(Vec::new()),
        }
    }

    /// Writes `project`, or unless it is a game its first level, to `out`. Only with `replace` may that destroy another file.
    pub fn write(self, project: &Project, player: Vec<u8>, out: &Path, replace: bool) -> Result<(), FileError> {
        project.protect(out)?;
        let mut shipped = Project { origin: None, focus: None, ..project.clone() };
        shipped.pack.levels.truncate(if self.is_game() { usize::MAX } else { 1 });
        needed::trim(&mut shipped.pack);
        let first = shipped.pack.readable_levels().next().cloned();
        match (self, first) {
            (Self::Pack, _) => disk::write(out, &shipped.to_archive()?),
            (Self::App, _) => game::write_app(shipped, player, out),
            (Self::Web, _) => game::write_web(shipped, &player, out),
            (Self::Level, _) => write_level(shipped, out, replace),
            (Self::Tmx, Some(level)) => tmx::write(&shipped, &level, out, replace),
            (Self::Tmx, None) => Err(FileError::new(out.display(), "the level cannot be read")),
        }
    }
}

fn write_level(mut project: Project, out: &Path, replace: bool) -> Result<(), FileError> {
    if out.ends_with(PackPath::manifest().as_str()) {
        return Err(FileError::new(
            out.display(),
            "a level that stands alone cannot take the place of one of a pack's own files",
        ));
    }
    project.files.retain(|path, _| project.pack.art.paths().any(|used| used == path));
    // Art that is already beside the file under the same name may be another level's, so ours takes a free name.
    let root = disk::folder_of(out);
    for (path, bytes) in project.files.clone() {
        let clashes = |path: &PackPath| {
            let there = root.join(path.as_str());
            disk::exists(&there) && disk::read(&there).is_ok_and(|old| *old != *bytes)
        };
        if clashes(&path) {
            let free = PackPath::art(path.file_name(), |free| clashes(free) || project.files.contains_key(free));
            Arc::make_mut(&mut project.pack.art).replace_paths(&[(path, free.clone())].into());
            project.files.insert(free, bytes);
        }
    }
    let plan = project.plan_save(&Place::LevelFile(out.to_owned()), true)?;
    project.inputs.protect(plan.outputs())?;
    match plan.hazards.iter().find(|hazard| hazard.kind == HazardKind::Replaces) {
        Some(hazard) if !replace => Err(FileError::new(hazard.path.display(), "this already exists")),
        _ => project.save(plan),
    }
}

/// Leaves only `slot` in the pack. That is another game, so it must not share the whole one's saves and scores.
pub fn narrow(pack: &mut Pack, slot: Slot) {
    if pack.levels.len() > 1 {
        pack.id.0 ^= slot.level().map_or(0, |level| u64::from(level.id.0));
    }
    pack.levels = vec![slot];
}

/// Why a level should not be shipped as it is.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub stem: Stem,
    pub reason: String,
}

/// The first error in a level, which is a doubt whatever its verdict.
pub fn first_error(pack: &Pack, slot: &Slot) -> Option<String> {
    checks::of_slot(pack, slot)
        .into_iter()
        .find(|problem| problem.severity == Severity::Error)
        .map(|problem| problem.message)
}

/// Replays or finds a proof for each level, and keeps those that win. Returns the levels left in doubt.
pub fn prove(
    project: &mut Project,
    limit: Duration,
    each_done: &(dyn Fn() + Sync),
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Vec<Doubt> {
    let check = |slot: &Slot| {
        let checked =
            check::within(limit, &project.pack, slot, &project.files, false, is_cancelled).map(|(checked, _)| checked);
        each_done();
        (slot.stem.clone(), first_error(&project.pack, slot), checked)
    };
    let results = check::of_each(&project.pack.levels, check);
    let mut doubts = Vec::new();
    for (stem, error, checked) in results {
        let verdict = checked.map(|checked| checked.verdict);
        match verdict.as_ref().and_then(|verdict| verdict.proof()) {
            Some(proof) => check::store_proof(&mut project.files, &stem, proof),
            None => drop(project.files.remove(&PackPath::proof(&stem))),
        }
        let reason = error.or_else(|| Some(check::verdict_problem(&verdict?)?.message));
        doubts.extend(reason.map(|reason| Doubt { stem, reason }));
    }
    doubts
}
