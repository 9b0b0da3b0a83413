//! The `foothold` command. Results go to standard output; messages and progress bars to standard error.

mod commands;
mod game_report;
mod import;
mod report;

use crate::export::Target;
use clap::{Parser, Subcommand};
use foothold_shared::FileError;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// A level editor that knows how the game plays.
///
/// PATH is a level file, a pack folder, its pack.ron, or a .foothold file.
/// Exit status: 0 done, 1 the levels have errors, 2 bad call or unreadable PATH.
#[derive(Debug, Parser)]
#[command(name = "foothold", version, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    /// Opens this in the editor
    path: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Shows what is in PATH, and its problems; plays nothing
    Info {
        path: PathBuf,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Gives the problems and a verdict for each level
    Check {
        path: PathBuf,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
        /// Wall time for each level
        #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
        budget: Duration,
        /// Ignores stored proofs
        #[arg(long)]
        fresh: bool,
        /// Stores the proofs that it finds
        #[arg(long)]
        save_proofs: bool,
    },
    /// Loads PATH, and writes it in canonical form
    Fmt {
        path: PathBuf,
        /// Also rewrites files that have comments, which drops those
        #[arg(long)]
        force: bool,
    },
    /// Draws a picture of a level, 16 pixels a cell, shrunk to fit 8,192
    Render {
        path: PathBuf,
        #[command(flatten)]
        output: Output,
        /// The level's name or file name; the first by default
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Draws a winning route over it
        #[arg(long)]
        route: bool,
    },
    /// Makes a new pack from Tiled maps and worlds, LDtk projects, text grids, Stick Man files, levels and packs, in the order given.
    /// With the pack OUT among them, it adds the others to that pack
    Import {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        roles: RoleFiles,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Ships PATH. A pack, app or web page first needs a proof for each level, stored or found
    Export {
        path: PathBuf,
        #[command(flatten)]
        output: Output,
        #[arg(long = "as", value_name = "TARGET")]
        target: Target,
        /// Only the level of this name or file name
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Ships levels that have no proof
        #[arg(long)]
        unproven: bool,
        /// The player to put the pack into, such as one built for another system
        #[arg(long, value_name = "FILE")]
        player: Option<PathBuf>,
    },
}

#[derive(Debug, clap::Args)]
struct Output {
    /// Where to write
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    out: PathBuf,
    /// Overwrites what is there
    #[arg(long)]
    force: bool,
}

#[derive(Debug, clap::Args)]
struct RoleFiles {
    /// Says what the maps' layers, tiles and objects are, in place of the guess
    #[arg(long, value_name = "FILE.ron")]
    roles: Option<PathBuf>,
    /// Writes the roles that were used, to be edited and given to --roles
    #[arg(long, value_name = "FILE.ron")]
    save_roles: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a number of seconds, such as 2.5".into())
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    LevelsHaveErrors(String),
    #[error("{0}")]
    BadCall(String),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Without a command, it calls `open_window`.
pub fn run(open_window: fn(Option<PathBuf>) -> Result<(), String>) -> ExitCode {
    let call = Call::parse();
    let outcome = match call.command {
        None => open_window(call.path).map_err(Failure::BadCall),
        Some(Command::Info { path, json }) => commands::info(&path, json),
        Some(Command::Check { path, json, budget, fresh, save_proofs }) => {
            commands::check(&path, json, budget, fresh, save_proofs)
        }
        Some(Command::Fmt { path, force }) => commands::fmt(&path, force),
        Some(Command::Render { path, output, level, route }) => {
            commands::render(&path, &output, level.as_deref(), route)
        }
        Some(Command::Import { files, output, roles, json }) => import::import(&files, &output, &roles, json),
        Some(Command::Export { path, output, target, level, unproven, player }) => {
            commands::export(&path, &output, target, level.as_deref(), unproven, player.as_deref())
        }
    };
    outcome.map_or_else(
        |failure| {
            eprintln!("foothold: {failure}");
            ExitCode::from(if matches!(failure, Failure::LevelsHaveErrors(_)) { 1 } else { 2 })
        },
        |()| ExitCode::SUCCESS,
    )
}
