//! What each request and command does.

use super::shortcuts::{self, Rivals};
use super::{Editor, editing, playing, prompts, saving};
use crate::commands::Command;
use crate::document::{Edge, Selection};
use crate::mode::Mode;
use crate::panels::finder::Finder;
use crate::platform::clipboard;
use crate::playtest::Playtest;
use crate::request::{Next, Purpose, Request};
use crate::tools::{Snap, Workbench};
use egui::Event;
use foothold_runtime::window::Bindings;
use foothold_shared::atlas;
use foothold_shared::level::Axis;

impl Editor {
    pub(super) fn take_shortcuts(&mut self) {
        if self.is_asking() || self.workspace.panels.shortcuts.is_listening() {
            return;
        }
        let context = self.machine.context.clone();
        let is_typing = context.text_edit_focused();
        for event in context.input(|input| input.events.clone()) {
            if let Event::Paste(text) = &event
                && !is_typing
                && self.command_states().can(Command::Paste)
            {
                let at = self.workspace.canvas.navigation.focus();
                self.requests.report(editing::paste(&mut self.workspace.bench, text, at));
            }
            let rivals = Rivals {
                game: self.mode.is_playing().then_some(&self.frontend.controls.bindings),
                is_typing,
                has_popup: context.any_popup_open() || egui::Popup::is_any_open(&context),
                has_window: self.workspace.panels.has_window(),
            };
            let command = shortcuts::command_of(&event, &self.preferences.keymap, rivals);
            let Some(command) = command.filter(|command| self.command_states().can(*command)) else { continue };
            shortcuts::consume(&context, &event);
            if is_typing {
                // A number that is being typed counts once it loses the keyboard, so the command waits for that.
                context.memory_mut(|memory| memory.stop_text_input());
                self.requests.run(command);
            } else {
                self.run(command);
            }
        }
    }

    pub(super) fn carry_out_requests(&mut self) {
        while let Some(request) = self.requests.take_next() {
            self.carry_out(request);
        }
    }

    pub fn carry_out(&mut self, request: Request) {
        self.machine.context.request_repaint();
        match request {
            Request::Run(command) => self.run(command),
            Request::Notify(text) => self.status.say(&self.machine.context, text),
            Request::LookAt(stem, at) => {
                self.workspace.map.is_open = false;
                self.workspace.canvas.navigation.look_at(&stem, at);
            }
            Request::Watch(script) => self.play(playing::Start::EndOf(script)),
            Request::AskForPath(purpose) => self.ask_for_path(purpose),
            Request::Go(next) => self.go(next),
            Request::DropWorkAndGo(next) => self.go_regardless(next),
            Request::DropExportAndGo(next) => {
                self.workspace.exporting = Default::default();
                self.go(next);
            }
            Request::Save(next) => match saving::own_place(self.document().project()) {
                Some(place) => self.save_to(place, next, Vec::new()),
                None => self.ask_for_path(Purpose::SaveAs(next)),
            },
            Request::SaveDespite { hazards, place, next } => self.save_to(place, next, hazards),
            Request::AddLevels(paths) => self.load(&paths, Some(self.document().project().clone()), None),
        }
    }

    /// Does nothing if the command has nothing to work on.
    pub fn run(&mut self, command: Command) {
        use Command::*;
        if !self.command_states().can(command) {
            return;
        }
        let Self { workspace, preferences, requests, .. } = self;
        let context = &self.machine.context;
        let panels = &mut workspace.panels;
        let navigation = &mut workspace.canvas.navigation;
        let bench = &mut workspace.bench;
        let map = &mut workspace.map;
        context.request_repaint();
        if !bench.is_busy() {
            bench.document.close_step();
        }
        match command {
            New => self.prompts.question = Some(prompts::which_genre()),
            Open => self.ask_for_path(Purpose::Open),
            Welcome => self.mode = if matches!(self.mode, Mode::Welcome) { Mode::Editing } else { Mode::Welcome },
            Save => self.carry_out(Request::Save(None)),
            SaveAs => self.ask_for_path(Purpose::SaveAs(None)),
            AddLevels => self.ask_for_path(Purpose::AddLevels),
            Export => panels.export.is_open = true,
            Quit => self.go(Next::Quit),

            Undo => bench.document.undo(),
            Redo => bench.document.redo(),
            Cut | Copy => {
                if let Some(text) = editing::copy(&mut bench.document, command == Cut) {
                    clipboard::copy(context, text);
                }
            }
            Paste => clipboard::ask_for_text(context),
            Duplicate => bench.document.duplicate_selection(),
            Delete => bench.document.delete_selection(),
            SaveStamp => editing::save_stamp(bench, requests),
            SelectAll | SelectKind => editing::select_all(bench, command == SelectKind),
            Deselect if bench.is_busy() => {
                bench.cancel();
            }
            Deselect if panels.has_window() => {
                panels.close_windows();
                self.frontend.audio.stop_music();
            }
            Deselect if map.is_open => map.escape(),
            Deselect if bench.pending_link.is_some() => bench.pending_link = None,
            Deselect => bench.document.selection = Selection::default(),
            FlipAcross | FlipDown => editing::flip(bench, command == FlipAcross),
            AlignLeft => bench.document.align_selection(Edge::Left),
            AlignRight => bench.document.align_selection(Edge::Right),
            AlignTop => bench.document.align_selection(Edge::Top),
            AlignBottom => bench.document.align_selection(Edge::Bottom),
            NudgeLeft | NudgeRight | NudgeUp | NudgeDown if map.is_open => {
                let step = |less, more| f32::from(command == less) - f32::from(command == more);
                map.pan_by(egui::vec2(step(NudgeLeft, NudgeRight), step(NudgeUp, NudgeDown)) * editing::PAN_STEP);
            }
            NudgeLeft => editing::nudge(bench, navigation, -1, 0),
            NudgeRight => editing::nudge(bench, navigation, 1, 0),
            NudgeUp => editing::nudge(bench, navigation, 0, -1),
            NudgeDown => editing::nudge(bench, navigation, 0, 1),

            Tool(tool) => {
                bench.tool = tool;
                map.is_open = false;
            }
            LargerBrush => bench.brush_size = (bench.brush_size + 1).min(Workbench::LARGEST_BRUSH),
            SmallerBrush => bench.brush_size = (bench.brush_size - 1).max(1),
            NextSnap => bench.snap = Snap::ALL[(bench.snap as usize + 1) % Snap::ALL.len()],

            WorldMap => {
                map.is_open = !map.is_open;
                bench.document.selection = Selection::default();
            }
            ZoomIn | ZoomOut if map.is_open => map.zoom_by_steps(if command == ZoomIn { 1 } else { -1 }),
            ZoomToFit if map.is_open => map.fit(),
            ZoomIn => navigation.zoom_by_steps(1),
            ZoomOut => navigation.zoom_by_steps(-1),
            ZoomToFit => navigation.fit(),
            ShowGrid | ShowRoute | ShowArcs | ShowTrail | ShowFrame | ArtOnly | ShowParallax | ShowMinimap
            | LightTheme => preferences.switch(command),
            LargerInterface => preferences.scale = Some(preferences.scale_in(context) + 10),
            SmallerInterface => preferences.scale = Some(preferences.scale_in(context) - 10),

            AddLevel => requests.report(bench.document.add_level()),
            DuplicateLevel => requests.report(bench.document.duplicate_level()),
            RenameLevel => panels.inspector.begin_renaming_level(),
            RemoveLevel => bench.document.remove_level(),
            AddRoomLeft | AddRoomRight | AddRoomAbove | AddRoomBelow => {
                for edge in atlas::Edge::ALL.into_iter().filter(|edge| Command::add_room(*edge) == command) {
                    requests.report(bench.document.add_room(edge));
                }
            }
            TakeOffMap => {
                if let Some(stem) = bench.document.slot().map(|slot| slot.stem.clone()) {
                    bench.document.place_level(&stem, None);
                }
            }
            PreviousLevel => editing::go_by(&mut bench.document, -1),
            NextLevel => editing::go_by(&mut bench.document, 1),
            MoveLevelEarlier => editing::move_level_by(&mut bench.document, -1),
            MoveLevelLater => editing::move_level_by(&mut bench.document, 1),
            InsertColumns | DeleteColumns => {
                requests.report(editing::splice(
                    &mut bench.document,
                    Axis::Columns,
                    navigation.focus(),
                    command == InsertColumns,
                ));
            }
            InsertRows | DeleteRows => {
                requests.report(editing::splice(
                    &mut bench.document,
                    Axis::Rows,
                    navigation.focus(),
                    command == InsertRows,
                ));
            }

            Art => panels.art.is_open = true,
            Presentation => panels.presentation.is_open = true,

            Play if !self.mode.is_playing() => self.play(playing::Start::Beginning),
            PlayHere => self.play(playing::Start::Pointer),
            Resume => self.play(playing::Start::LastRun),
            Watch => self.play(playing::Start::WinningRoute),
            WatchGame => self.play(playing::Start::WholeGame),
            ShowGame => panels.drawer.show_game(),
            Play | Stop => self.stop(),
            Pause => self.change_playtest(|playtest| playtest.is_paused = !playtest.is_paused),
            StepBack => self.change_playtest(|playtest| playtest.seek(playtest.timeline().0.saturating_sub(1))),
            Step => {
                // A win that is stepped to is no proof.
                if let Mode::Playing(playtest) = &mut self.mode {
                    playing::advance(playtest, None, workspace, &mut self.frontend);
                }
            }
            SlowMotion => self.change_playtest(|playtest| playtest.set_slow(!playtest.is_slow())),
            Invulnerable => self.change_playtest(|playtest| playtest.set_invulnerable(!playtest.is_invulnerable())),

            Palette => panels.finder = Some(Finder::default()),
            Shortcuts => panels.shortcuts.is_open = true,
        }
    }

    fn play(&mut self, start: playing::Start) {
        self.workspace.bench.release();
        playing::go_to_its_room(&mut self.workspace, &start);
        match playing::begin(&self.workspace, start) {
            Ok(playtest) => {
                self.frontend.controls.bindings = Bindings::new(self.document().pack(), &Default::default());
                self.frontend.controls.begin_afresh();
                self.mode = Mode::Playing(Box::new(playtest));
            }
            Err(reason) => self.requests.notify(reason),
        }
    }

    fn change_playtest(&mut self, change: impl FnOnce(&mut Playtest)) {
        if let Mode::Playing(playtest) = &mut self.mode {
            change(playtest);
        }
    }

    fn stop(&mut self) {
        if let Mode::Playing(playtest) = std::mem::replace(&mut self.mode, Mode::Editing) {
            // Editing goes on in the level where play stopped.
            let trail = playtest.into_trail();
            let document = &mut self.workspace.bench.document;
            let is_elsewhere = document.level().is_none_or(|level| level.id != trail.level);
            if let Some(index) = document.pack().index_of_id(trail.level).filter(|_| is_elsewhere) {
                document.go_to(&document.pack().levels[index].stem.clone());
            }
            self.workspace.trail = Some(trail);
        }
        self.frontend.audio.stop_music();
    }
}
