//! The whole editor in a 1920 by 1080 window without a screen. A frame is our CPU time, up to the meshes.

use crate::programs::{median, milliseconds as time};
use crate::{HEAP, Rows, plain};
use egui::{Context, Event, Modifiers, PointerButton, RawInput, Rect, pos2, vec2};
use foothold::analysis::Analysis;
use foothold::app::Editor;
use foothold::commands::Command;
use foothold::platform::Platform;
use foothold::tools::{Paint, Pointer, Tool};
use foothold_runtime::sim::platformer::buttons::JUMP;
use foothold_runtime::sim::{Buttons, Input, Simulation, Stage};
use foothold_runtime::window::Frontend;
use foothold_shared::layer::Stack;
use foothold_shared::{Cell, Project, Slot, Terrain};
use std::time::Duration;
use std::{hint, thread};

pub struct Window {
    context: Context,
    pub editor: Editor,
}

impl Window {
    pub fn new(project: Project) -> Self {
        let context = Context::default();
        Self { editor: Editor::new(&context, Platform::bare(), Frontend::silent(), Some(project)), context }
    }

    /// One stroke of the tool in hand, and the frame that shows it.
    fn stroke(&mut self, from: Cell, to: Cell) -> f64 {
        let bench = &mut self.editor.workspace.bench;
        let gesture = time(|| {
            bench.press(Pointer::at(from.rect().centre()));
            bench.drag(Pointer::at(to.rect().centre()));
            bench.release();
        });
        gesture + self.frame(Vec::new())
    }

    /// The mebibytes that 1,000 strokes of twenty cells add, each a step of undo.
    fn history(&mut self) -> f64 {
        let mut dice = fastrand::Rng::with_seed(1);
        let cells = self.editor.document().level().unwrap().cells();
        let bench = &mut self.editor.workspace.bench;
        let before = HEAP.current_usage();
        for stroke in 0..1_000 {
            let from = Cell::new(dice.i32(0..cells.right), dice.i32(0..cells.bottom));
            let paint = if stroke % 2 == 0 {
                Paint::Ground(Terrain::Ice.ground())
            } else {
                Paint::Art(Stack::single("ground", Some(dice.u32(..3))))
            };
            bench.tool = Tool::Brush;
            bench.paint = paint;
            bench.press(Pointer::at(from.rect().centre()));
            bench.drag(Pointer::at(from.offset(20, dice.i32(-8..8)).rect().centre()));
            bench.release();
            bench.document.close_step();
        }
        HEAP.current_usage().saturating_sub(before) as f64 / f64::from(1 << 20)
    }

    /// Lets the verdict come in, so that its thread and memory are not counted.
    pub fn settle(&mut self) {
        self.wait_until(Analysis::is_done);
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Analysis) -> bool) {
        while !is_done(&self.editor.workspace.analysis) {
            thread::sleep(Duration::from_millis(1));
            self.frame(Vec::new());
        }
    }

    pub fn frame(&mut self, events: Vec<Event>) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0))),
            max_texture_side: Some(8_192),
            events,
            ..RawInput::default()
        };
        time(|| {
            let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
            output.textures_delta.clear();
            hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        })
    }

    /// A command, and the frame that shows it.
    pub fn command(&mut self, command: Command) -> f64 {
        time(|| self.editor.run(command)) + self.frame(Vec::new())
    }

    /// The median frame of a drag across the canvas.
    pub fn drag(&mut self, button: PointerButton, steps: u8) -> f64 {
        if let Some((stem, middle)) =
            self.editor.document().slot().and_then(|slot| Some((slot.stem.clone(), slot.level()?.bounds().centre())))
        {
            self.editor.workspace.canvas.navigation.look_at(&stem, middle);
        }
        let at = |step: u8| pos2(860.0 + f32::from(step) * 9.0, 470.0 + f32::from(step % 7) * 5.0);
        let press = |step, pressed| Event::PointerButton { pos: at(step), button, pressed, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(at(0))]);
        let mut times = vec![self.frame(vec![press(0, true)])];
        times.extend((1..steps).map(|step| self.frame(vec![Event::PointerMoved(at(step))])));
        self.frame(vec![press(steps - 1, false)]);
        median(times)
    }

    /// The worst of the median frames, over every zoom from the whole level to 200%.
    fn drag_at_any_zoom(&mut self, button: PointerButton) -> f64 {
        self.command(Command::ZoomToFit);
        let mut worst = self.drag(button, 21);
        while self.editor.workspace.canvas.navigation.projection().is_some_and(|projection| projection.scale < 2.0) {
            self.command(Command::ZoomIn);
            worst = worst.max(self.drag(button, 21));
        }
        worst
    }
}

/// Microseconds over ten seconds of running and jumping, and how many enemies are awake at the start.
fn tick(project: &Project) -> (f64, usize) {
    let stage = Stage::new(&project.pack, project.pack.levels[0].level().unwrap());
    let once = |_| {
        let mut state = stage.begin(1, None);
        let mut events = Vec::new();
        let buttons = |tick: u32| if tick % 40 < 25 { Buttons::RIGHT | JUMP } else { Buttons::RIGHT };
        time(|| {
            for tick in 0..600 {
                stage.step(&mut state, Input::of(buttons(tick)).alone(), &mut events);
            }
        }) / 0.6
    };
    let mut state = stage.begin(1, None);
    stage.step(&mut state, Default::default(), &mut Vec::new());
    (median((0..21).map(once).collect()), state.platformer().unwrap().actors.len())
}

pub fn one_level(project: Project) -> Rows {
    let (tick, awake) = tick(&project);
    let mut window = Window::new(project);
    let mut rows = vec![("First frame", window.frame(Vec::new()))];
    rows.push(("A frame of panning, at the worst zoom", window.drag_at_any_zoom(PointerButton::Middle)));
    rows.push(("A frame of painting, at the worst zoom", window.drag_at_any_zoom(PointerButton::Primary)));
    rows.push(("Select all", window.command(Command::SelectAll)));
    rows.push(("A frame of panning with all selected", window.drag_at_any_zoom(PointerButton::Middle)));
    rows.extend([("Move all", window.command(Command::NudgeRight)), ("Undo that", window.command(Command::Undo))]);
    window.command(Command::Deselect);
    let last = window
        .editor
        .document()
        .level()
        .map(|level| Cell::new(level.cells().right - 1, level.cells().bottom - 1))
        .unwrap();
    let fills = [
        (["Fill all terrain", "Undo that"], Paint::Ground(Terrain::Ice.ground())),
        (["Fill all of an art layer", "Undo that"], Paint::Art(Stack::single("ground", Some(2)))),
    ];
    for ([fill, undo], paint) in fills {
        window.editor.workspace.bench.tool = Tool::Rectangle;
        window.editor.workspace.bench.paint = paint;
        rows.extend([(fill, window.stroke(Cell::default(), last)), (undo, window.command(Command::Undo))]);
    }
    window.editor.workspace.bench.tool = Tool::Fill;
    window.editor.workspace.bench.paint = Paint::Ground(Terrain::Ice.ground());
    rows.push(("Flood the sky with the bucket", window.stroke(Cell::default(), Cell::default())));
    window.command(Command::Undo);
    rows.push(("F5 until the first frame of play", window.command(Command::Play)));
    assert!(window.editor.mode.is_playing());
    rows.push(("A frame of play", median((0..99).map(|_| window.frame(Vec::new())).collect())));
    window.command(Command::Stop);
    window.settle();
    rows.push(("1,000 strokes of history, MiB", window.history()));
    rows.into_iter()
        .map(|(name, value)| (name, plain(value)))
        .chain([("A tick of play, µs", format!("{tick:.2}")), ("Enemies awake in it", awake.to_string())])
        .collect()
}

pub fn many_levels(project: Project) -> Rows {
    let mut window = Window::new(project);
    let mut rows = vec![("First frame", window.frame(Vec::new()))];
    let browsing: Vec<_> = (0..90).map(|_| window.command(Command::NextLevel)).collect();
    rows.push(("A frame that goes to the next level and draws its thumbnail", median(browsing)));
    rows.push(("A frame of painting", window.drag(PointerButton::Primary, 21)));
    rows.push(("Save after one edit", window.command(Command::Save)));
    assert!(!window.editor.document().is_unsaved());
    rows.into_iter().map(|(name, value)| (name, plain(value))).collect()
}

pub fn slowest_start(project: Project) -> f64 {
    let mut window = Window::new(project.clone());
    let start = |slot: &Slot| {
        window.editor.workspace.bench.document.go_to(&slot.stem);
        window.settle();
        for _ in 0..5 {
            window.frame(Vec::new());
        }
        let time = window.command(Command::Play);
        window.command(Command::Stop);
        time
    };
    project.pack.levels.iter().map(start).fold(0.0, f64::max)
}
