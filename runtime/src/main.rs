use clap::Parser;
use foothold_runtime::player::open_window;
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays a game made with Foothold.
#[derive(Parser)]
#[command(name = "foothold-player", version)]
struct Arguments {
    /// A .foothold file, a pack folder, a level file, a text grid or a Stick Man control file. Without one, the bundled games are offered
    path: Option<PathBuf>,
}

fn main() -> ExitCode {
    match open_window(Arguments::parse().path.as_deref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("foothold-player: {message}");
            ExitCode::from(2)
        }
    }
}
