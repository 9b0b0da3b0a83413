//! Access to the machine: its clock, its threads, and the small files that outlive a program. What differs between a
//! desktop and a browser is settled here.

#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser_storage;
mod jobs;
mod schedule;
mod store;

pub use jobs::{Job, JobFailure, Jobs, Worker, in_parallel};
pub use store::Store;
/// The standard library's clock panics in a browser.
pub use web_time::Instant;

#[cfg(all(feature = "window", target_family = "wasm"))]
use browser_storage as storage;

#[cfg(not(all(feature = "window", target_family = "wasm")))]
mod storage {
    pub use foothold_shared::disk::{exists, lock_soon, read, set_aside, write};

    pub fn is_lasting() -> bool {
        true
    }
}

/// Where saves, scores, preferences and recovery copies go.
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub fn data_folder() -> Option<std::path::PathBuf> {
    directories::ProjectDirs::from("", "", "Foothold").map(|folders| folders.data_dir().to_owned())
}

#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub fn set_full_screen(context: &egui::Context, is_on: bool) {
    context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_on));
}

/// A browser allows this only shortly after a click or a key, and in a frame only if the outer page does.
#[cfg(all(feature = "window", target_family = "wasm"))]
pub fn set_full_screen(_: &egui::Context, is_on: bool) {
    let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
    match document.document_element().filter(|_| is_on) {
        Some(page) => {
            // A refusal leaves the page as it is.
            let _ = page.request_fullscreen();
        }
        None => document.exit_fullscreen(),
    }
}
