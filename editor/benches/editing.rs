//! The editor's figures in docs/performance.md. Run `cargo bench --bench editing -- [SEED]`.
//! A frame is the whole editor in a 1920 by 1080 window without a screen: our CPU time, up to the meshes.

use egui::{Context, Event, Key, Modifiers, PointerButton, RawInput, Rect, pos2, vec2};
use foothold::app::{Editor, Surroundings};
use foothold::commands::Command;
use foothold::tools::Tool;
use foothold_runtime::window::{Audio, Theatre};
use foothold_shared::project::Place;
use foothold_shared::{Cell, CellRect, Entity, FileError, Genre, Kind, Level, Pack, Project, Terrain};
use std::time::Instant;

/// Storeys of rolling ground and ledges, with coins, walkers and chests on them.
fn level(columns: i32, rows: i32, entities: usize, seed: u64) -> Level {
    let (mut rng, mut level, mut floors) =
        (fastrand::Rng::with_seed(seed), Level::new("Benchmark", columns, rows), Vec::new());
    for bottom in (30..=rows).rev().step_by(30) {
        let mut depth = 8;
        for column in 0..columns {
            depth = (depth + if rng.u8(..4) == 0 { rng.i32(-1..=1) } else { 0 }).clamp(6, 12);
            level.terrain.fill(
                CellRect { left: column, top: bottom - depth, right: column + 1, bottom },
                &Terrain::Solid.ground(),
            );
            floors.push(Cell::new(column, bottom - depth - 1));
            if rng.u8(..7) == 0 {
                let ledge = Cell::new(column, bottom - rng.i32(15..27));
                level
                    .terrain
                    .fill(CellRect::spanning(ledge, ledge.offset(rng.i32(2..7), 0)), &Terrain::OneWay.ground());
            }
        }
    }
    for (kind, floor) in [(Kind::Start, 0), (Kind::Portal, columns as usize - 1)] {
        level.entities.add_repeatably(Entity::new(kind, floors[floor].feet()));
    }
    rng.shuffle(&mut floors);
    for floor in floors.iter().take(entities) {
        level.entities.add_repeatably(Entity::new(
            [Kind::Coin, Kind::Coin, Kind::Coin, Kind::Walker, Kind::Chest][rng.usize(..5)],
            floor.feet(),
        ));
    }
    level
}

fn time(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

struct Window {
    context: Context,
    editor: Editor,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0))),
            max_texture_side: Some(8_192),
            events,
            ..RawInput::default()
        };
        time(|| {
            let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
            output.textures_delta.clear();
            std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        })
    }

    /// A command, and the frame that shows it.
    fn command(&mut self, command: Command) -> f64 {
        time(|| self.editor.run(command)) + self.frame(Vec::new())
    }

    /// The median frame of a drag across the canvas.
    fn drag(&mut self, button: PointerButton, steps: u8) -> f64 {
        if let Some((stem, middle)) =
            self.editor.document().slot().and_then(|slot| Some((slot.stem.clone(), slot.level()?.bounds().centre())))
        {
            self.editor.canvas.look_at(&stem, middle);
        }
        let at = |step: u8| pos2(860.0 + f32::from(step) * 9.0, 470.0 + f32::from(step % 7) * 5.0);
        let press = |step, pressed| Event::PointerButton { pos: at(step), button, pressed, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(at(0))]);
        let mut times = vec![self.frame(vec![press(0, true)])];
        times.extend((1..steps).map(|step| self.frame(vec![Event::PointerMoved(at(step))])));
        self.frame(vec![press(steps - 1, false)]);
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }

    /// The worst of the median frames, over every zoom from the whole level to 200%.
    fn drag_at_any_zoom(&mut self, button: PointerButton) -> f64 {
        self.command(Command::ZoomToFit);
        let mut worst = self.drag(button, 21);
        while self.editor.canvas.projection().is_some_and(|projection| projection.scale < 2.0) {
            self.command(Command::ZoomIn);
            worst = worst.max(self.drag(button, 21));
        }
        worst
    }
}

fn measure(level: Level) -> Result<Vec<(&'static str, f64)>, FileError> {
    let folder = tempfile::tempdir().map_err(|error| FileError::new("a temporary folder", error))?;
    let (mut project, mut opened) = (Project::new(Pack::around(level, Genre::Platformer)), Err(FileError::new("", "")));
    let mut rows = vec![(
        "Save",
        time(|| {
            drop(project.plan_save(&Place::Folder(folder.path().into()), true).and_then(|plan| project.save(plan)))
        }),
    )];
    rows.push(("Open", time(|| opened = Project::open(folder.path()))));
    let (context, theatre) = (Context::default(), Theatre { audio: Audio::silent(), ..Theatre::default() });
    let mut window = Window {
        editor: Editor::new(&context, Surroundings { theatre, ..Surroundings::default() }, Some(opened?)),
        context,
    };
    rows.push(("First frame", window.frame(Vec::new())));
    rows.push(("A frame of panning, at the worst zoom", window.drag_at_any_zoom(PointerButton::Middle)));
    rows.push(("A frame of painting, at the worst zoom", window.drag_at_any_zoom(PointerButton::Primary)));
    rows.push(("Select all", window.command(Command::SelectAll)));
    rows.push(("A frame of panning with all selected", window.drag_at_any_zoom(PointerButton::Middle)));
    rows.extend([("Move all", window.command(Command::NudgeRight)), ("Undo that", window.command(Command::Undo))]);
    window.editor.bench.tool = Tool::Fill;
    rows.extend([
        ("Fill all", window.drag(PointerButton::Primary, 1)),
        ("Undo the fill", window.command(Command::Undo)),
    ]);
    let f5 = Event::Key { key: Key::F5, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    rows.push(("F5 until the first frame of play", window.frame(vec![f5])));
    rows.push(("A frame of play", (0..100).map(|_| window.frame(Vec::new())).sum::<f64>() / 100.0));
    window
        .editor
        .playtest
        .as_ref()
        .map(|_| rows)
        .ok_or_else(|| FileError::new("the benchmark", "the playtest did not start"))
}

fn main() -> Result<(), FileError> {
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let sizes = [(200, 30, 100), (1_024, 1_024, 10_000), (4_096, 1_024, 100_000)];
    let columns = sizes
        .into_iter()
        .map(|(columns, rows, entities)| measure(level(columns, rows, entities, seed)))
        .collect::<Result<Vec<_>, _>>()?;
    println!(
        "| Milliseconds | 200 × 30, 100 entities | 1,024 × 1,024, 10,000 | 4,096 × 1,024, 100,000 |\n|---|---|---|---|"
    );
    for (row, (name, _)) in columns[0].iter().enumerate() {
        println!("| {name} |{}", columns.iter().map(|column| format!(" {:.1} |", column[row].1)).collect::<String>());
    }
    Ok(())
}
