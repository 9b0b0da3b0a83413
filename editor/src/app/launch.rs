//! The editor as a program, in a window of its own.

use super::Editor;
use crate::import::Source;
use crate::platform::{Job, Jobs, Platform, Worker, files};
use crate::preferences::PreferencesFile;
use crate::theme;
use foothold_runtime::window::Frontend;
use foothold_shared::FileError;
use std::path::PathBuf;
use std::time::Duration;

/// The file that was named on the command line. It is read while the window opens.
struct Named {
    job: Option<Job<Result<Source, FileError>>>,
    failure: Option<String>,
}

impl Named {
    /// What it holds, once.
    fn wait(&mut self) -> Option<Source> {
        let read = self.job.take()?.result(Duration::MAX)?;
        match read.map_err(|failure| failure.to_string()).and_then(|read| read.map_err(|error| error.to_string())) {
            Ok(source) => Some(source),
            Err(why) => {
                self.failure = Some(why);
                None
            }
        }
    }
}

pub fn open_window(path: Option<PathBuf>) -> Result<(), String> {
    let read = |path: PathBuf| Jobs::new(|| {}).start("load", async move |_: Worker| Source::read(&path));
    let mut named = Named { job: path.as_deref().map(files::absolute).map(read), failure: None };
    let platform = Platform::desktop();
    let (_, preferences) = PreferencesFile::open(platform.data_folder.clone());
    let icon = theme::icon_pixels("app");
    let viewport = egui::ViewportBuilder::default()
        .with_title("Foothold")
        .with_app_id("foothold")
        .with_icon(egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() })
        .with_inner_size([preferences.window.width.into(), preferences.window.height.into()])
        .with_min_inner_size([800.0, 500.0])
        .with_maximized(preferences.window.is_maximized);
    let create = |creation: &eframe::CreationContext| {
        let mut editor = Editor::new(&creation.egui_ctx, platform, Frontend::default(), None);
        if let Some(source) = named.wait() {
            editor.load(path.as_slice(), None, Some(vec![source]));
        }
        match &named.failure {
            Some(why) => Err(why.clone().into()),
            None => Ok(Box::new(editor) as Box<dyn eframe::App>),
        }
    };
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let ended = eframe::run_native("foothold", options, Box::new(create));
    // Without a display, a file that cannot be read is still the first thing to mend.
    named.wait();
    named.failure.map_or_else(|| ended.map_err(|error| format!("cannot open a window: {error}")), Err)
}
