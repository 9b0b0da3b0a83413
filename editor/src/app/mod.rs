//! The editor's window: what it holds, and the order of one frame.

mod dispatch;
mod editing;
mod exporting;
mod filing;
mod launch;
mod layout;
mod loading;
mod players;
mod playing;
mod prompts;
mod saving;
mod shortcuts;
mod status;
mod workspace;

pub use launch::open_window;
pub use workspace::Workspace;

use crate::commands::{Command, CommandStates};
use crate::document::Document;
use crate::document::recovery::{Leftover, Recovery};
use crate::mode::Mode;
use crate::panels::commands::Commands;
use crate::panels::menu_bar;
use crate::platform::watcher::Watcher;
use crate::platform::{Jobs, Platform};
use crate::preferences::{Preferences, PreferencesFile};
use crate::renderer::Renderer;
use crate::request::Requests;
use crate::theme;
use egui::{Context, Ui, ViewportCommand};
use foothold_runtime::window::Frontend;
use foothold_shared::{Genre, Project};
use players::Players;
use prompts::Prompts;
use status::Status;

pub struct Editor {
    pub mode: Mode,
    pub workspace: Workspace,
    pub preferences: Preferences,
    /// What waits for an answer or for a file.
    prompts: Prompts,
    /// Made in this frame, and carried out at its end.
    requests: Requests,
    status: Status,
    frontend: Frontend,
    machine: Machine,
}

/// What outlasts every pack that is opened, and reaches outside the window.
struct Machine {
    context: Context,
    platform: Platform,
    jobs: Jobs,
    preferences_file: PreferencesFile,
    recovery: Recovery,
    watcher: Watcher,
    players: Players,
    title: String,
    may_close: bool,
}

impl Editor {
    pub fn new(context: &Context, platform: Platform, frontend: Frontend, project: Option<Project>) -> Self {
        theme::install(context);
        let waker = context.clone();
        let jobs = Jobs::new(move || waker.request_repaint());
        let jobs = if platform.has_threads { jobs } else { jobs.without_threads() };
        let (preferences_file, preferences) = PreferencesFile::open(platform.data_folder.clone());
        let recovery_folder = platform.data_folder.as_ref().map(|folder| folder.join("recovery"));
        let mut editor = Self {
            mode: Mode::Welcome,
            workspace: Workspace::new(Document::new(Project::new(Genre::default().new_pack()))),
            preferences,
            prompts: Prompts::offering(recovery_folder.as_deref().map(Leftover::find_all).unwrap_or_default()),
            requests: Requests::default(),
            status: Status::default(),
            frontend,
            machine: Machine {
                context: context.clone(),
                preferences_file,
                recovery: recovery_folder.map(|folder| Recovery::new(folder, &jobs)).unwrap_or_default(),
                watcher: Watcher::new(&jobs),
                players: Players::new(platform.player_builder.clone()),
                title: String::new(),
                may_close: false,
                platform,
                jobs,
            },
        };
        if let Some(project) = project {
            editor.take_up(Document::new(project));
        }
        editor
    }

    pub fn document(&self) -> &Document {
        &self.workspace.bench.document
    }

    fn command_states(&self) -> CommandStates {
        let Workspace { bench, analysis, trail, map, .. } = &self.workspace;
        CommandStates::of(&self.mode, bench, analysis, trail.as_ref(), map.is_open, &self.preferences.switched_on)
    }

    /// Whether something is waiting for an answer, so that keys and the canvas must wait too.
    fn is_asking(&self) -> bool {
        self.prompts.is_asking() || self.workspace.panels.finder.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.preferences.apply(&context);
        self.workspace.panels.renaming.heed_escape(&context);
        self.take_shortcuts();
        self.take_files();
        self.follow_document();
        self.show_mode(ui);
        self.show_windows(&context);
        self.workspace.finish_renaming(&context, &mut self.requests);
        self.carry_out_requests();
        self.end_frame(&context);
    }

    fn show_mode(&mut self, ui: &mut Ui) {
        let states = self.command_states();
        let is_asking = self.is_asking();
        let Self { mode, workspace, preferences, requests, frontend, .. } = self;
        let commands = &mut Commands { keymap: &preferences.keymap, states: &states, requests };
        let document = &workspace.bench.document;
        menu_bar::show(ui, (!matches!(mode, Mode::Welcome)).then_some(document), &preferences.recent, commands);
        match mode {
            Mode::Welcome => workspace.panels.welcome.show(ui, document, &preferences.recent, commands),
            Mode::Playing(playtest) => {
                if let Some(win) = playing::show(ui, playtest, workspace, frontend, commands, is_asking) {
                    workspace.keep_win(playtest.run.game().entrance().id, &win, !self.prompts.is_saving(), requests);
                }
            }
            Mode::Editing => {
                let assets = workspace.assets.clone();
                let renderer = &mut Renderer { assets: &assets, textures: &mut frontend.textures };
                let notice = self.status.notice(ui.ctx());
                let sizes = layout::show(ui, workspace, renderer, commands, preferences, notice, is_asking);
                sizes.store_in(preferences);
            }
        }
    }

    fn show_windows(&mut self, context: &Context) {
        let Self { workspace, requests, machine, .. } = self;
        if matches!(self.mode, Mode::Editing) {
            layout::show_pack_windows(context, workspace, &mut self.frontend, requests);
            workspace.show_export(context, &mut machine.players, &machine.jobs, requests);
        }
        workspace.panels.shortcuts.show(context, &mut self.preferences.keymap, requests);
        if let Some(mut finder) = self.workspace.panels.finder.take() {
            let states = self.command_states();
            let commands =
                &mut Commands { keymap: &self.preferences.keymap, states: &states, requests: &mut self.requests };
            self.workspace.panels.finder = finder.show(context, commands).then_some(finder);
        }
        self.show_prompts(context);
        self.workspace.panels.had_popup = context.any_popup_open();
    }

    /// Brings all that depends on the document up to date with it.
    fn follow_document(&mut self) {
        for renamed in self.workspace.bench.document.take_renames() {
            self.workspace.follow_rename(&renamed);
        }
        if self.workspace.follow_document(&mut self.machine.watcher) {
            let document = &self.workspace.bench.document;
            self.machine.recovery.follow(document);
            if document.is_unsaved() {
                self.status.withdraw_saved();
            }
            self.machine.context.request_repaint();
        }
    }

    fn end_frame(&mut self, context: &Context) {
        // A step of undo ends when the gesture, the drag of a number or the typing of a text does.
        let is_pointer_down = context.input(|input| input.pointer.any_down());
        if !self.workspace.bench.is_busy() && !is_pointer_down && !context.text_edit_focused() {
            self.workspace.bench.document.close_step();
        }
        self.follow_document();
        let Self { workspace, machine, .. } = self;
        workspace.keep_up(&machine.jobs);
        machine.players.keep_up(&machine.jobs);
        self.preferences.note_window(context);
        if !is_pointer_down {
            machine.preferences_file.store(&self.preferences);
        }
        let lost_copy = machine.recovery.keep_up().map(|why| format!("No recovery copy could be kept: {why}"));
        for notice in
            [workspace.bench.refusal.take(), lost_copy, machine.preferences_file.take_notice()].into_iter().flatten()
        {
            self.status.say(context, notice);
        }
        let title = match self.mode {
            Mode::Welcome => "Foothold".into(),
            Mode::Editing | Mode::Playing(_) => {
                format!("{} – Foothold", workspace.bench.document.heading().replace('\0', ""))
            }
        };
        if std::mem::replace(&mut machine.title, title.clone()) != title {
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if context.input(|input| input.viewport().close_requested()) && !machine.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            // What is being typed counts once it loses the keyboard, so quitting waits for the next frame.
            context.memory_mut(|memory| memory.stop_text_input());
            self.requests.run(Command::Quit);
            context.request_repaint();
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
