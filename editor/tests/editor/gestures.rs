//! The tools, without a window.

use foothold::document::{Document, Edge, Selection};
use foothold::tools::{Paint, Pointer, Snap, Tool, Workbench, handles};
use foothold_shared::files::text_grid;
use foothold_shared::kinds::{coin, route, walker};
use foothold_shared::layer::Stack;
use foothold_shared::level::Axis;
use foothold_shared::{Cell, Entity, Genre, Kind, Level, Milli, Pack, Point, Project, Settings, Terrain, Value};
use std::sync::Arc;

struct Bench(Workbench);

fn bench(rows: &str) -> Bench {
    let level = text_grid::draw("scene", "Scene", &rows.split_whitespace().collect::<Vec<_>>().join("\n")).unwrap();
    Bench(Workbench::new(Document::new(Project::new(Pack::around(level, Genre::Platformer)))))
}

fn over((column, row): (i32, i32)) -> Pointer {
    Pointer { at: Cell::new(column, row).rect().centre(), reach: 3, ..Pointer::default() }
}

impl Bench {
    fn drag_from(&mut self, tool: Tool, from: Pointer, to: Point) -> &mut Self {
        self.0.tool = tool;
        self.0.press(from);
        self.0.drag(Pointer { at: to, ..from });
        self.0.release();
        self.0.document.close_step();
        self
    }

    fn drag(&mut self, tool: Tool, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drag_from(tool, over(from), over(to).at)
    }

    fn place(&mut self, kind: Kind, cell: (i32, i32)) -> &mut Self {
        self.0.choose(Paint::Entity(Entity::new(kind, Point::default())));
        self.drag(Tool::Brush, cell, cell)
    }

    fn level(&self) -> &Level {
        self.0.document.level().unwrap()
    }

    fn all(&self, kind: Kind) -> Vec<Entity> {
        let mut entities: Vec<_> = self.level().entities.of_kind(kind).cloned().collect();
        entities.sort_by_key(|entity| entity.at.x);
        entities
    }

    /// Terrain, with `o` for a coin and `a` for art.
    fn picture(&self) -> String {
        let level = self.level();
        let symbol = |cell| match () {
            _ if level.entities.of_kind(Kind::Coin).any(|coin| coin.at.standing_cell() == cell) => 'o',
            _ if level.layers.iter().any(|layer| layer.cells.get(cell).is_some()) => 'a',
            _ => level.terrain.get(cell).symbol(),
        };
        (0..level.terrain.rows())
            .map(|row| (0..level.terrain.columns()).map(|column| symbol(Cell::new(column, row))).collect())
            .collect::<Vec<String>>()
            .join(" ")
    }
}

#[test]
fn each_painting_tool_draws_its_shape() {
    let draw = |tool, outline| {
        bench("..... . . . .").drag_from(tool, Pointer { command: outline, ..over((0, 0)) }, over((4, 4)).at).picture()
    };
    assert_eq!(draw(Tool::Brush, false), "#.... .#... ..#.. ...#. ....#");
    assert_eq!(draw(Tool::Line, false), draw(Tool::Brush, false));
    assert_eq!(draw(Tool::Rectangle, true), "##### #...# #...# #...# #####");
    assert_eq!(draw(Tool::Ellipse, false), ".###. ##### ##### ##### .###.");
    assert_eq!(bench("..=.. .=... =....").drag(Tool::Fill, (0, 0), (0, 0)).picture(), "##=.. #=... =....");
    let mut wide = bench("##### ##o## #####");
    wide.0.brush_size = 3;
    assert_eq!(wide.drag(Tool::Eraser, (1, 1), (1, 1)).picture(), "...## ...## ...##");
}

#[test]
fn erasing_that_begins_on_an_entity_leaves_the_terrain() {
    assert_eq!(bench("o#o").drag(Tool::Eraser, (0, 0), (2, 0)).picture(), ".#.");
}

#[test]
fn terrain_art_and_entities_move_together_and_uncover_what_they_pass_over() {
    let mut bench = bench("o..... #.=...");
    bench.0.choose(Paint::Art(Stack::single("decor/tree", None)));
    bench.drag(Tool::Brush, (1, 0), (1, 0)).drag_from(Tool::Select, over((1, 1)), over((0, 0)).at);
    assert_eq!(bench.drag(Tool::Select, (0, 1), (2, 1)).picture(), "..oa.. ..#...");
    assert_eq!(bench.drag(Tool::Select, (2, 1), (4, 1)).picture(), "....oa ..=.#.");
    bench.0.document.flip_selection(true);
    assert_eq!(bench.picture(), "....ao ..=..#");
    bench.0.document.duplicate_selection();
    bench.0.document.delete_selection();
    assert_eq!(bench.picture(), "....ao ..=..#");
}

#[test]
fn the_wand_takes_connected_cells_or_a_kind_whose_fields_are_then_set_at_once() {
    let mut bench = bench("o..o.E ##.#.. .#...o");
    bench.drag(Tool::Wand, (0, 1), (0, 1)).0.document.delete_selection();
    assert_eq!(bench.picture(), "o..o.. ...#.. .....o");
    bench
        .drag(Tool::Wand, (0, 0), (0, 0))
        .0
        .document
        .set_in_selection(&coin::POINTS.field, Some(&Value::Number(Milli::from_whole(9))));
    bench.0.document.align_selection(Edge::Bottom);
    assert_eq!(
        bench
            .all(Kind::Coin)
            .iter()
            .map(|coin| (coin.at.y, Settings::of(&coin.props).get(&coin::POINTS)))
            .collect::<Vec<_>>(),
        [(48, 9); 3]
    );
}

#[test]
fn the_picker_copies_fields_and_entities_snap_to_cell_half_cell_or_pixel() {
    let mut bench = bench("E.......");
    bench
        .drag(Tool::Select, (0, 0), (0, 0))
        .0
        .document
        .set_in_selection(&walker::SPEED.field, Some(&Value::Number(Milli::ONE)));
    bench.drag(Tool::Picker, (0, 0), (0, 0));
    for (snap, x) in Snap::ALL.iter().copied().zip([35, 67, 99]) {
        bench.0.snap = snap;
        bench.0.document.selection = Selection::default();
        bench.drag_from(Tool::Brush, Pointer { at: Point::new(x, 8), ..over((0, 0)) }, Point::new(x, 8));
    }
    let walkers = bench
        .all(Kind::Walker)
        .into_iter()
        .map(|walker| (walker.at.x, Settings::of(&walker.props).get(&walker::SPEED)));
    assert_eq!(walkers.collect::<Vec<_>>(), [8, 40, 64, 99].map(|x| (x, Milli::ONE)));
}

#[test]
fn paths_and_ranges_are_dragged_on_the_canvas() {
    let mut bench = bench(&"............ ".repeat(8));
    let pull = |bench: &mut Bench, kind, grip, by: Point| {
        let entity = bench.all(kind).remove(0);
        let at = handles::of(bench.0.document.pack().place(&entity))
            .into_iter()
            .rfind(|handle| handle.grip == grip)
            .unwrap()
            .at;
        bench.drag_from(Tool::Select, Pointer { at, ..over((0, 0)) }, at + by).all(kind).remove(0).props
    };
    let walker = pull(bench.place(Kind::Walker, (5, 1)), Kind::Walker, handles::Grip::Span, Point::new(-32, 0));
    assert_eq!(Settings::of(&walker).get(&walker::RANGE), Milli::of(2.0));
    let saw = pull(bench.place(Kind::Saw, (2, 6)), Kind::Saw, handles::Grip::NewPathPoint(0), Point::new(0, -48));
    assert_eq!(*Settings::of(&saw).get(&route::PATH), [Point::new(32, -48), Point::new(64, 0)]);
}

#[test]
fn dragging_links_and_unlinks_and_a_deleted_entity_takes_its_links_along() {
    let mut bench = bench(&"............ ".repeat(4));
    bench
        .place(Kind::Switch, (0, 3))
        .place(Kind::Door, (3, 3))
        .place(Kind::Teleporter, (6, 3))
        .place(Kind::Teleporter, (9, 3));
    let links = |bench: &Bench| bench.level().entities.iter().flat_map(Entity::links).count();
    bench.0.document.selection = Selection::default();
    assert_eq!(links(bench.drag(Tool::Link, (3, 3), (0, 3)).drag(Tool::Link, (6, 3), (9, 3))), 3);
    assert_eq!(links(bench.drag(Tool::Link, (9, 3), (6, 3)).drag(Tool::Link, (6, 3), (3, 3))), 1);
    assert_eq!(links(bench.drag(Tool::Eraser, (3, 3), (3, 3))), 0);
}

#[test]
fn a_stamp_repeats_along_a_stroke_and_a_locked_layer_is_left_alone() {
    let mut bench = bench("o....... #=......");
    let stamp = bench.drag(Tool::Select, (1, 1), (0, 0)).0.document.add_stamp().unwrap();
    bench.0.choose(Paint::Stamp(Arc::new(bench.0.document.pack().stamps[stamp].clone())));
    assert_eq!(bench.drag(Tool::Brush, (5, 1), (7, 1)).picture(), "o...o.o. #=..#=#=");
    bench.0.choose(Paint::Art(Stack::single("decor/tree", None)));
    bench.drag(Tool::Brush, (2, 0), (2, 0)).0.document.edit_level(|level, _| level.layers[0].locked = true);
    assert_eq!(bench.drag(Tool::Brush, (3, 0), (3, 0)).picture(), "o.a.o.o. #=..#=#=");
    assert_eq!(bench.0.refusal.as_deref(), Some("The layer \"Decor\" is locked"));
}

#[test]
fn an_edit_to_a_huge_level_copies_only_the_cells_near_it() {
    let mut level = Level::new("Huge", 4_096, 1_024);
    level.terrain.fill(level.cells(), &Terrain::Ice.ground());
    let mut bench = Bench(Workbench::new(Document::new(Project::new(Pack::around(level.clone(), Genre::Platformer)))));
    let changed = bench.drag(Tool::Brush, (2_000, 500), (2_010, 500)).level().terrain.changed_since(&level.terrain);
    assert_eq!(changed.iter().map(|cells| cells.area()).sum::<u64>(), 32 * 32);
}

#[test]
fn random_gestures_with_every_tool_undo_and_redo_exactly() {
    for seed in 0..60 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut bench = bench(&"P..o..E...=..G ##.###.####### ".repeat(5));
        let mut history = vec![bench.0.document.pack().clone()];
        for _ in 0..80 {
            let mut pointer = || Pointer {
                at: Point::new(rng.i32(-20..250), rng.i32(-20..180)),
                erases: rng.u8(..5) == 0,
                shift: rng.u8(..4) == 0,
                command: rng.u8(..4) == 0,
                alt: rng.u8(..9) == 0,
                reach: 12,
            };
            let pointers = [pointer(), pointer(), pointer()];
            let bench = &mut bench.0;
            let document = &mut bench.document;
            match rng.u8(..24) {
                0 => bench.paint = Paint::Ground(rng.choice(Terrain::ALL).unwrap().ground()),
                1 | 2 => bench.paint = Paint::Entity(Entity::new(*rng.choice(Kind::ALL).unwrap(), Point::default())),
                3 => bench.paint = Paint::Art(Stack::single("decor/tree", Some(rng.u32(..3)))),
                4 => {
                    bench.paint = document.add_stamp().map_or(bench.paint.clone(), |index| {
                        Paint::Stamp(Arc::new(document.pack().stamps[index].clone()))
                    })
                }
                5 => document.flip_selection(rng.bool()),
                6 => document.duplicate_selection(),
                7 => document.delete_selection(),
                8 => {
                    let axis = if rng.bool() { Axis::Rows } else { Axis::Columns };
                    // A refused edit is as valid a step as any other.
                    let _ = document.splice(axis, rng.i32(0..12), rng.i32(-3..4));
                }
                9 => {
                    let _ = if rng.bool() { document.duplicate_level() } else { document.add_level() };
                }
                _ => {
                    bench.tool = *rng.choice(Tool::ALL).unwrap();
                    bench.snap = *rng.choice(Snap::ALL).unwrap();
                    bench.brush_size = rng.i32(1..4);
                    bench.press(pointers[0]);
                    for pointer in pointers {
                        bench.drag(pointer);
                    }
                    if rng.u8(..6) == 0 && bench.cancel() {
                        assert_eq!(Some(bench.document.pack()), history.last(), "seed {seed}: Esc must leave no trace");
                    }
                    bench.release();
                }
            }
            bench.document.close_step();
            history.push(bench.document.pack().clone());
        }
        history.dedup();
        let document = &mut bench.0.document;
        assert_eq!(
            Project::from_files("saved", &document.project().to_files()).unwrap().pack,
            *document.pack(),
            "seed {seed}"
        );
        for expected in history.iter().rev().skip(1) {
            document.undo();
            assert!(document.pack() == expected, "seed {seed}");
        }
        assert!(history.len() > 10);
        assert!(!document.can_undo());
        assert!(!document.is_unsaved());
        for expected in &history[1..] {
            document.redo();
            assert!(document.pack() == expected, "seed {seed}");
        }
    }
}
