//! The editor's door to the machine: files, dialogs, the clipboard and other programs. Jobs and the clock are the
//! runtime's. Nothing here knows the rest of the editor.

#[cfg(feature = "window")]
pub mod clipboard;
#[cfg(feature = "window")]
pub mod dialog;
pub mod files;
pub mod players;
#[cfg(feature = "window")]
pub mod watcher;

pub use foothold_runtime::platform::{Instant, Job, JobFailure, Jobs, Store, Worker};

/// What the machine that the window is on can do.
#[cfg(feature = "window")]
#[derive(Clone, Debug)]
pub struct Platform {
    /// For preferences and recovery copies.
    pub data_folder: Option<std::path::PathBuf>,
    /// Offered beside a typed path.
    pub system_dialog: Option<dialog::SystemDialog>,
    /// Without them, jobs run a little in each frame.
    pub has_threads: bool,
    /// How long a frame waits for a file before it shows progress and goes on.
    pub patience: std::time::Duration,
    pub player_builder: Option<players::Builder>,
}

#[cfg(feature = "window")]
impl Platform {
    pub fn desktop() -> Self {
        Self {
            data_folder: foothold_runtime::platform::data_folder(),
            system_dialog: Some(dialog::of_this_system),
            patience: std::time::Duration::from_millis(30),
            player_builder: players::Builder::from_environment(),
            ..Self::bare()
        }
    }

    /// One that keeps nothing, opens nothing outside the window, and waits for every file.
    pub fn bare() -> Self {
        let patience = std::time::Duration::MAX;
        Self { data_folder: None, system_dialog: None, has_threads: true, patience, player_builder: None }
    }
}
