//! Turning keys into commands, and what each command does.

use super::file_dialog::Purpose;
use super::{Editor, Next};
use crate::commands::{Command, Menu, Shortcut};
use crate::document::{Edge, Selection, clip};
use crate::panels::inspector::Tab;
use crate::tools::{Paint, Snap, Workbench};
use egui::{Event, Key, Modifiers};
use foothold_shared::field::Handle;
use foothold_shared::level::Axis;
use foothold_shared::rules::presentation::Action;
use foothold_shared::{CellRect, Point, TILE, Value};
use std::sync::Arc;

impl Editor {
    pub(super) fn take_shortcuts(&mut self) {
        if self.is_asking() || self.panels.shortcuts.is_listening() {
            return;
        }
        let (is_typing, is_playing, has_popup) =
            (self.context.text_edit_focused(), self.playtest.is_some(), self.context.any_popup_open());
        for event in self.context.input(|input| input.events.clone()) {
            let (shortcut, physical) = match &event {
                Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
                    (Shortcut::new(*modifiers, *key), physical_key.unwrap_or(*key))
                }
                Event::Copy if !is_typing => (Shortcut::new(Modifiers::COMMAND, Key::C), Key::C),
                Event::Cut if !is_typing => (Shortcut::new(Modifiers::COMMAND, Key::X), Key::X),
                Event::Paste(text) if !is_typing && self.can(Command::Paste) => {
                    self.paste(text);
                    continue;
                }
                _ => continue,
            };
            // Shift is held to sprint, which must not stop the playtest's keys from working.
            let shortcut = Shortcut { shift: shortcut.shift && (!is_playing || shortcut.command), ..shortcut };
            let is_games = is_playing
                && !shortcut.command
                && Action::ALL.iter().any(|action| self.frontend.controls.bindings.keys(*action).contains(&physical));
            let is_function_key = shortcut.key.name().len() > 1 && shortcut.key.name().starts_with('F');
            let is_texts = is_typing
                && !is_function_key
                && !(shortcut.command && matches!(shortcut.key, Key::S | Key::O | Key::N | Key::P | Key::Q));
            let command =
                self.preferences.keymap.command(shortcut, is_playing).filter(|_| !is_games && !is_texts && !has_popup);
            // What is selected lies behind an open window, where a stray key must not change it.
            let is_hidden = |command: &Command| {
                self.has_window()
                    && !shortcut.command
                    && command.description().menu == Menu::Edit
                    && *command != Command::Deselect
            };
            if let Some(command) = command.filter(|command| self.can(*command) && !is_hidden(command)) {
                self.context
                    .input_mut(|input| input.events.retain(|own| *own != event && !matches!(own, Event::Text(_))));
                self.context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                if is_typing {
                    // A number that is being typed counts once it loses the keyboard, so the command waits for that.
                    self.context.memory_mut(|memory| memory.stop_text_input());
                    self.commands.push(command);
                } else {
                    self.run(command);
                }
            }
        }
    }

    fn has_window(&self) -> bool {
        self.shipping.is_open
            || self.panels.art.is_open
            || self.panels.presentation.is_open
            || self.panels.shortcuts.is_open
    }

    /// Whether a command has anything to work on.
    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        let document = self.document();
        let (has_level, selection) = (document.level().is_some(), &document.selection);
        let place = document.index();
        command.works_when(self.playtest.is_some())
            && match command {
                New | Open | Quit | LightTheme | LargerInterface | SmallerInterface | Palette | Shortcuts | Welcome => {
                    true
                }
                _ if self.is_welcoming => false,
                ShowRoute | ShowArcs | ShowTrail => document.pack().genre.declaration().has_routes,
                Deselect | Save | Play | ZoomIn | ZoomOut => true,
                _ if self.bench.is_busy() => false,
                Undo => document.can_undo(),
                Redo => document.can_redo(),
                Cut | Copy | Duplicate | Delete | SaveStamp => !selection.is_empty(),
                SelectKind => selection.entity_count() > 0,
                AlignLeft | AlignRight | AlignTop | AlignBottom => selection.entity_count() > 1,
                RemoveLevel => document.pack().levels.len() > 1,
                PreviousLevel | MoveLevelEarlier => place.is_some_and(|place| place > 0),
                NextLevel | MoveLevelLater => place.is_some_and(|place| place + 1 < document.pack().levels.len()),
                Resume => {
                    self.trail.as_ref().is_some_and(|trail| document.slot().is_some_and(|slot| slot.stem == trail.stem))
                }
                Watch => self.winning_replay().is_some(),
                Paste | SelectAll | DuplicateLevel | RenameLevel | InsertColumns | DeleteColumns | InsertRows
                | DeleteRows | PlayHere => has_level,
                _ => true,
            }
    }

    /// For a command that switches something, whether that is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        use Command::*;
        match command {
            ShowGrid | ShowRoute | ShowArcs | ShowTrail | ShowFrame | ArtOnly | ShowParallax | ShowMinimap
            | LightTheme => Some(self.preferences.is_on(command)),
            Pause => Some(self.playtest.as_ref()?.is_paused),
            SlowMotion => Some(self.playtest.as_ref()?.is_slow()),
            Invulnerable => Some(self.playtest.as_ref()?.is_invulnerable()),
            _ => command.tool().map(|tool| tool == self.bench.tool),
        }
    }

    pub fn run(&mut self, command: Command) {
        use Command::*;
        if !self.can(command) {
            return;
        }
        self.context.request_repaint();
        if !self.bench.is_busy() {
            self.bench.document.close_step();
        }
        let (has_window, is_busy) = (self.has_window(), self.bench.is_busy());
        let (document, scale) = (&mut self.bench.document, self.preferences.scale_in(&self.context));
        let place = document.index().unwrap_or(0);
        let neighbour =
            if matches!(command, PreviousLevel | MoveLevelEarlier) { place.saturating_sub(1) } else { place + 1 };
        match command {
            New => self.question = Some(super::Question::Genre),
            Open => self.ask_for_path(Purpose::Open, ""),
            Welcome => self.is_welcoming = !self.is_welcoming,
            Save => self.save(None),
            SaveAs => self.save_as(None),
            AddLevels => self.ask_for_path(Purpose::AddLevels, ""),
            Export => self.shipping.is_open = true,
            Quit => self.go(Next::Quit),
            Undo => document.undo(),
            Redo => document.redo(),
            Cut | Copy => self.copy(command == Cut),
            Paste => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Duplicate => document.duplicate_selection(),
            Delete => document.delete_selection(),
            SaveStamp => self.save_stamp(),
            SelectAll | SelectKind => self.select_all(command == SelectKind),
            Deselect if has_window && !is_busy => {
                let panels = &mut self.panels;
                (self.shipping.is_open, panels.art.is_open, panels.presentation.is_open, panels.shortcuts.is_open) =
                    Default::default();
                self.frontend.audio.stop_music();
            }
            Deselect => {
                if !self.bench.cancel() {
                    self.bench.document.selection = Selection::default();
                }
            }
            FlipAcross | FlipDown => self.flip(command == FlipAcross),
            AlignLeft => document.align_selection(Edge::Left),
            AlignRight => document.align_selection(Edge::Right),
            AlignTop => document.align_selection(Edge::Top),
            AlignBottom => document.align_selection(Edge::Bottom),
            NudgeLeft => self.nudge(-1, 0),
            NudgeRight => self.nudge(1, 0),
            NudgeUp => self.nudge(0, -1),
            NudgeDown => self.nudge(0, 1),
            Brush | Eraser | Line | Rectangle | Ellipse | Fill | Select | Wand | Picker | Link => {
                self.bench.tool = command.tool().unwrap_or_default()
            }
            LargerBrush => self.bench.brush_size = (self.bench.brush_size + 1).min(Workbench::LARGEST_BRUSH),
            SmallerBrush => self.bench.brush_size = (self.bench.brush_size - 1).max(1),
            NextSnap => self.bench.snap = Snap::ALL[(self.bench.snap as usize + 1) % Snap::ALL.len()],
            ZoomIn | ZoomOut => self.canvas.zoom_by_steps(if command == ZoomIn { 1 } else { -1 }),
            ZoomToFit => self.canvas.fit(),
            ShowGrid | ShowRoute | ShowArcs | ShowTrail | ShowFrame | ArtOnly | ShowParallax | ShowMinimap
            | LightTheme => self.preferences.switch(command),
            LargerInterface => self.preferences.scale = Some(scale + 10),
            SmallerInterface => self.preferences.scale = Some(scale - 10),
            AddLevel | DuplicateLevel => {
                let added = if command == AddLevel { document.add_level() } else { document.duplicate_level() };
                self.report(added);
            }
            RenameLevel => (self.panels.inspector.tab, self.panels.inspector.wants_name) = (Tab::Level, true),
            RemoveLevel => document.remove_level(),
            PreviousLevel | NextLevel => document.go_to(&document.pack().levels[neighbour].stem.clone()),
            MoveLevelEarlier | MoveLevelLater => document.move_level(place, neighbour),
            InsertColumns | DeleteColumns => self.splice(Axis::Columns, command == InsertColumns),
            InsertRows | DeleteRows => self.splice(Axis::Rows, command == InsertRows),
            Art => self.panels.art.is_open = true,
            Presentation => self.panels.presentation.is_open = true,
            Play if self.playtest.is_none() => self.play(),
            Play | Stop => self.stop(),
            PlayHere => self.play_from_pointer(),
            Resume => self.resume(),
            Watch => self.watch(),
            Step => self.advance_playtest(None),
            Pause => self.playtest.iter_mut().for_each(|playtest| playtest.is_paused = !playtest.is_paused),
            StepBack => {
                self.playtest.iter_mut().for_each(|playtest| playtest.seek(playtest.timeline().0.saturating_sub(1)))
            }
            SlowMotion => self.playtest.iter_mut().for_each(|playtest| playtest.set_slow(!playtest.is_slow())),
            Invulnerable => {
                self.playtest.iter_mut().for_each(|playtest| playtest.set_invulnerable(!playtest.is_invulnerable()))
            }
            Palette => self.panels.finder = Some(Default::default()),
            Shortcuts => self.panels.shortcuts.is_open = true,
        }
    }

    fn copy(&mut self, and_delete: bool) {
        if let Some((clip, _)) = self.document().copy() {
            self.context.copy_text(clip::to_text(&clip, self.document().project()));
            if and_delete {
                self.bench.document.delete_selection();
            }
        }
    }

    fn paste(&mut self, text: &str) {
        self.bench.document.close_step();
        let centre = self.canvas.focus().cell();
        let pasted = self.bench.document.edit(|project| clip::from_text(text, project)).map(|clip| {
            let room = self.document().level().map(|level| level.cells()).unwrap_or_default();
            let start = |centre: i32, length: i32, room: i32| (centre - length / 2).min(room - length).max(0);
            let corner = foothold_shared::Cell::new(
                start(centre.column, clip.terrain.columns(), room.right),
                start(centre.row, clip.terrain.rows(), room.bottom),
            );
            self.bench.document.paste(&clip, corner);
            self.bench.tool = crate::tools::Tool::Select;
        });
        self.report(pasted);
    }

    fn save_stamp(&mut self) {
        if let Some(index) = self.bench.document.add_stamp() {
            self.bench.choose(Paint::Stamp(Arc::new(self.document().pack().stamps[index].clone())));
            self.notify("The stamp is in the palette, and in your brush");
        }
    }

    fn select_all(&mut self, of_selected_kinds: bool) {
        let document = &mut self.bench.document;
        let Some(level) = document.level() else { return };
        let kinds: std::collections::BTreeSet<_> =
            document.selection.entities(level).iter().map(|entity| entity.kind).collect();
        let entities = level
            .entities
            .iter()
            .filter(|entity| if of_selected_kinds { kinds.contains(&entity.kind) } else { self.bench.scope.entities });
        let has_cells = !of_selected_kinds && (self.bench.scope.terrain || self.bench.scope.art);
        document.selection = Selection::of_runs(has_cells.then(|| level.cells()).as_slice(), self.bench.scope)
            .with_entities(entities.map(|entity| entity.id));
        self.bench.tool = crate::tools::Tool::Select;
    }

    fn flip(&mut self, horizontally: bool) {
        let Workbench { document, paint, .. } = &mut self.bench;
        match paint {
            _ if !document.selection.is_empty() => document.flip_selection(horizontally),
            Paint::Ground(ground) => *ground = ground.mirrored(),
            Paint::Art(stack) => *stack = stack.flipped(horizontally),
            Paint::Stamp(stamp) => *stamp = Arc::new(clip::flipped(stamp, document.pack(), horizontally)),
            Paint::Entity(model) => {
                let flipped = Value::Flag(!document.pack().place(model).is_mirrored());
                model
                    .kind
                    .field_shown_as(Handle::Mirror)
                    .into_iter()
                    .for_each(|field| model.props.insert(field, flipped.clone()));
            }
        }
    }

    fn nudge(&mut self, across: i32, down: i32) {
        let document = &mut self.bench.document;
        let step = if document.selection.has_cells() { TILE } else { self.bench.snap.pixels() };
        if document.selection.is_empty() {
            self.canvas.pan_by(egui::vec2(across as f32, down as f32) * -80.0)
        } else {
            document.move_selection(Point::new(across * step, down * step))
        }
    }

    fn splice(&mut self, axis: Axis, inserts: bool) {
        let (selection, cell) = (&self.document().selection, self.canvas.focus().cell());
        let cells = if selection.has_cells() { selection.cell_bounds() } else { CellRect::spanning(cell, cell) };
        let (at, count) = if axis == Axis::Columns { (cells.left, cells.columns()) } else { (cells.top, cells.rows()) };
        let spliced = self.bench.document.splice(axis, at, if inserts { count } else { -count });
        self.report(spliced);
    }
}
