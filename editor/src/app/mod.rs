//! The editor's window: what it holds, and the order of one frame.

mod dispatch;
pub mod file_dialog;
mod filing;
mod loading;
mod playing;
pub mod preferences;
mod saving;
mod shipping;
mod task;

pub use filing::{Next, Question};
pub(crate) use loading::Loading;
pub(crate) use shipping::{Phase, Shipping};

use crate::analysis::Analysis;
use crate::canvas::{self, Canvas};
use crate::commands::Command;
use crate::document::Document;
use crate::document::recovery::{Leftover, Recovery};
use crate::document::watcher::Watcher;
use crate::import::Source;
use crate::panels::{self, Panels};
use crate::playtest::{Playtest, Trail};
use crate::ship::check;
use crate::theme;
use crate::tools::Workbench;
use egui::{Context, Ui, ViewportCommand};
use file_dialog::FileDialog;
use foothold_runtime::player::Store;
use foothold_runtime::view::Assets;
use foothold_runtime::window::Frontend;
use foothold_shared::{Genre, Problem, Project};
use preferences::Preferences;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A notice stays in the status bar for this many seconds.
const NOTICE_SECONDS: f64 = 6.0;

/// What the editor takes from the machine that it runs on.
pub struct Surroundings {
    /// For preferences and recovery copies.
    pub data_folder: Option<PathBuf>,
    /// Without them, paths are typed into the window.
    pub has_system_dialogs: bool,
    pub frontend: Frontend,
    /// How long a frame waits for a file before it shows progress and goes on.
    pub patience: Duration,
}

pub struct Editor {
    pub bench: Workbench,
    pub analysis: Analysis,
    pub playtest: Option<Playtest>,
    pub trail: Option<Trail>,
    /// The seats that the genre's bot takes in a playtest.
    pub bots: [bool; 2],
    pub canvas: Canvas,
    pub preferences: Preferences,
    pub question: Option<Question>,
    pub is_welcoming: bool,
    pub(crate) context: Context,
    pub(crate) assets: Arc<Assets>,
    /// Those that are no one level's.
    pub(crate) pack_problems: Vec<Problem>,
    pub(crate) frontend: Frontend,
    pub(crate) panels: Panels,
    pub(crate) dialog: FileDialog,
    pub(crate) shipping: Shipping,
    pub(crate) loading: Option<Loading>,
    pub(crate) saving: Option<saving::Saving>,
    pub(crate) patience: Duration,
    pub(crate) leftovers: Vec<Leftover>,
    /// Chosen in this frame, and run at its end.
    pub(crate) commands: Vec<Command>,
    /// The text, and when it was given.
    notice: Option<(String, f64)>,
    store: Store,
    stored_preferences: Preferences,
    recovery: Recovery,
    watcher: Watcher,
    /// The revision that the assets, the recovery copy and the watcher were last brought up to.
    followed: Option<u64>,
    title: String,
    may_close: bool,
}

impl Editor {
    pub fn new(context: &Context, surroundings: Surroundings, project: Option<Project>) -> Self {
        theme::install(context);
        let mut store = Store::new(surroundings.data_folder.clone());
        let preferences: Preferences = store.read(Preferences::FILE).unwrap_or_default();
        let recovery_folder = surroundings.data_folder.map(|folder| folder.join("recovery"));
        let waker = context.clone();
        let mut editor = Self {
            bench: Workbench::new(Document::new(Project::new(Genre::default().new_pack()))),
            analysis: Analysis::default(),
            playtest: None,
            trail: None,
            bots: [false, true],
            canvas: Canvas::default(),
            question: None,
            is_welcoming: true,
            context: context.clone(),
            assets: Arc::new(Assets::new(&Arc::default(), &Default::default(), None)),
            pack_problems: Vec::new(),
            frontend: surroundings.frontend,
            panels: Panels::default(),
            dialog: FileDialog::new(surroundings.has_system_dialogs),
            shipping: Shipping::default(),
            loading: None,
            saving: None,
            patience: surroundings.patience,
            leftovers: recovery_folder.as_deref().map(Leftover::find_all).unwrap_or_default(),
            commands: Vec::new(),
            notice: None,
            store,
            stored_preferences: preferences.clone(),
            preferences,
            recovery: recovery_folder.map(Recovery::new).unwrap_or_default(),
            watcher: Watcher::new(move || waker.request_repaint()),
            followed: None,
            title: String::new(),
            may_close: false,
        };
        project.into_iter().for_each(|project| editor.take_up(Document::new(project)));
        editor
    }

    pub fn document(&self) -> &Document {
        &self.bench.document
    }

    /// Says something in the status bar.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.context.input(|input| input.time)));
        self.context.request_repaint();
    }

    pub fn notice(&self) -> Option<&str> {
        let (text, since) = self.notice.as_ref()?;
        let left = since + NOTICE_SECONDS - self.context.input(|input| input.time);
        (left > 0.0).then(|| self.context.request_repaint_after_secs(left as f32)).map(|()| text.as_str())
    }

    /// Says in the status bar why something could not be done.
    pub(crate) fn report<T>(&mut self, result: Result<T, String>) {
        if let Err(reason) = result {
            self.notify(foothold_shared::field::label_of(&reason));
        }
    }

    /// Whether something is waiting for an answer, so that keys and the canvas must wait too.
    pub(crate) fn is_asking(&self) -> bool {
        self.question.is_some()
            || self.loading.is_some()
            || self.saving.is_some()
            || self.dialog.is_open()
            || !self.leftovers.is_empty()
            || self.panels.is_modal()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.preferences.apply(ui.ctx());
        panels::renaming::heed_escape(self);
        self.take_shortcuts();
        self.take_files();
        self.follow_document();
        panels::menu_bar::show(ui, self);
        if self.playtest.is_some() {
            self.show_playtest(ui);
        } else if self.is_welcoming {
            panels::welcome::show(ui, self);
        } else {
            panels::show(ui, self);
            egui::CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, self));
        }
        panels::show_windows(ui, self);
        panels::renaming::follow(self);
        for command in std::mem::take(&mut self.commands) {
            self.run(command);
        }
        self.end_frame();
    }

    fn follow_document(&mut self) {
        for renamed in self.bench.document.take_renames() {
            self.analysis.follow(&renamed);
            self.canvas.follow(&renamed);
            let played = self.playtest.iter_mut().map(|playtest| &mut playtest.stem);
            for stem in played.chain(self.trail.iter_mut().map(|trail| &mut trail.stem)) {
                renamed.follow(stem);
            }
        }
        let document = &self.bench.document;
        if self.followed.replace(document.revision()) != Some(document.revision()) {
            let project = document.project();
            if !self.assets.is_of(&project.pack.art, &project.files) {
                self.assets = Arc::new(Assets::new(&project.pack.art, &project.files, Some(&self.assets)));
                self.watcher.follow(project);
            }
            self.pack_problems = check::pack_problems(project, &self.assets);
            self.recovery.follow(document);
            if document.is_unsaved() {
                self.notice.take_if(|(text, _)| text.starts_with("Saved"));
            }
            if matches!(self.shipping.phase, Phase::Done(_)) {
                self.shipping.phase = Phase::Choosing;
            }
            self.context.request_repaint();
        }
    }

    fn end_frame(&mut self) {
        // A step of undo ends when the gesture, the drag of a number or the typing of a text does.
        let is_pointer_down = self.context.input(|input| input.pointer.any_down());
        if !self.bench.is_busy() && !is_pointer_down && !self.context.text_edit_focused() {
            self.bench.document.close_step();
        }
        self.follow_document();
        let waker = self.context.clone();
        self.analysis.keep_up(&self.bench.document, &self.assets, move || waker.request_repaint());
        if let Some(refusal) = self.bench.refusal.take() {
            self.notify(refusal);
        }
        if let Some(error) = self.recovery.failure() {
            self.notify(format!("No recovery copy could be kept: {error}"));
        }
        self.preferences.note_window(&self.context);
        if self.preferences != self.stored_preferences && !is_pointer_down {
            let before = std::mem::replace(&mut self.stored_preferences, self.preferences.clone());
            self.store
                .update(Preferences::FILE, &mut before.clone(), |file| file.take_changes(&before, &self.preferences));
        }
        if let Some(notice) = self.store.notices.pop() {
            self.notify(notice);
        }
        let title = if self.is_welcoming {
            "Foothold".into()
        } else {
            format!("{} – Foothold", self.heading().replace('\0', ""))
        };
        if std::mem::replace(&mut self.title, title.clone()) != title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if self.context.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            // What is being typed counts once it loses the keyboard, so quitting waits for the next frame.
            self.context.memory_mut(|memory| memory.stop_text_input());
            self.commands.push(Command::Quit);
            self.context.request_repaint();
        }
    }

    /// The pack and level, with a star while there is unsaved work.
    pub fn heading(&self) -> String {
        let document = self.document();
        let level = document.slot().map_or(String::new(), |slot| format!(" · {}", slot.name()));
        format!("{}{level}{}", document.pack().title, if document.is_unsaved() { " *" } else { "" })
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

pub fn open_window(path: Option<PathBuf>) -> Result<(), String> {
    // The file is read while the window opens.
    let reading = path
        .as_deref()
        .map(foothold_shared::disk::absolute)
        .map(|path| std::thread::spawn(move || Source::read(&path)));
    let (reading, failure) = (&mut { reading }, &mut None);
    let mut read = || Some(reading.take()?.join().ok()?.inspect_err(|error| *failure = Some(error.to_string())));
    let surroundings = Surroundings {
        data_folder: foothold_runtime::player::data_folder(),
        has_system_dialogs: true,
        frontend: Frontend::default(),
        patience: Duration::from_millis(30),
    };
    let window =
        Store::new(surroundings.data_folder.clone()).read::<Preferences>(Preferences::FILE).unwrap_or_default().window;
    let icon = theme::icon_pixels("app");
    let viewport = (egui::ViewportBuilder::default().with_title("Foothold").with_app_id("foothold"))
        .with_icon(egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() })
        .with_inner_size([window.width.into(), window.height.into()])
        .with_min_inner_size([800.0, 500.0])
        .with_maximized(window.is_maximized);
    let create = |creation: &eframe::CreationContext| {
        let mut editor = Editor::new(&creation.egui_ctx, surroundings, None);
        read().transpose()?.into_iter().for_each(|source| editor.open_files(path.as_slice(), Some(vec![source])));
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let ended = eframe::run_native("foothold", options, Box::new(create));
    // Without a display, a file that cannot be read is still the first thing to mend.
    read();
    failure.take().map_or_else(|| ended.map_err(|error| format!("cannot open a window: {error}")), Err)
}
