//! The level itself, and the ghost of what the brush would put down.

use super::overview::Overview;
use super::pen::Pen;
use crate::commands::{Command, CommandStates};
use crate::renderer::Renderer;
use crate::tools::{Paint, Workbench};
use foothold_runtime::view::{Painter, PointF, Quad, RectF};
use foothold_shared::rules::look;
use foothold_shared::{Entity, Level, Point};
use std::mem;
use std::sync::Arc;

/// With more cells than this in view, over all layers, the level is drawn from its overview.
const MOST_CELLS: u64 = 40_000;

/// False if it was too far away to be drawn cell by cell.
pub fn draw(
    pen: Pen,
    renderer: &mut Renderer,
    overview: &mut Overview,
    bench: &Workbench,
    level: &Arc<Level>,
    hover: Option<Point>,
    switches: &CommandStates,
) -> bool {
    let pack = bench.document.pack();
    let assets = renderer.assets;
    let clipped = pen.painter.with_clip_rect(pen.projection.rect(level.bounds()));
    let is_detailed = pen.view.cells().within(level.cells()).area() * (level.layers.len() as u64 / 2 + 1) <= MOST_CELLS;
    let mut scene = Painter::new(assets, pen.view, 0.0);
    let floor = level.size().height as f32;
    // Near by, the background follows the view as it does in play; from afar it rests on the level's bottom.
    let climbed = (floor - pen.view.end().y).max(0.0);
    scene.background(&pack.rules_of(level).get(&look::BACKGROUND), floor - climbed, climbed);
    renderer.draw(&clipped, &mem::take(&mut scene.quads), pen.projection);
    if is_detailed {
        let screen = PointF::from(pack.view_of(level));
        let scrolled = pen.view.centre() - PointF::new(screen.x / 2.0, floor - screen.y / 2.0);
        scene.scrolled = if switches.is_on(Command::ShowParallax) { scrolled } else { PointF::default() };
        scene.reveals = !switches.is_on(Command::ArtOnly);
        let room = (pack.levels.len() > 1).then(|| bench.document.story().atlas.find(level.id)).flatten();
        scene.worked_from_afar = room.map(|(_, room)| room.worked_from_afar.clone()).unwrap_or_default();
        scene.level(pack, level);
    } else {
        overview.draw(&clipped, pen.projection.rect(level.cells().pixels()), level, assets);
    }
    if let Some(hover) = hover.filter(|hover| bench.tool.paints() && level.bounds().contains(*hover)) {
        let first = scene.quads.len();
        ghost(&mut scene, bench, level, hover);
        scene.fade_since(first, 0.65);
    }
    renderer.draw(pen.painter, &scene.quads, pen.projection);
    is_detailed
}

fn ghost(scene: &mut Painter, bench: &Workbench, level: &Level, hover: Point) {
    let pack = bench.document.pack();
    let cells = bench.footprint(hover.cell()).within(level.cells());
    match &bench.paint {
        Paint::Ground(ground) => {
            for cell in cells.iter() {
                scene.ground(
                    cell,
                    *ground,
                    |near| if cells.contains(near) { *ground } else { *level.terrain.get(near) },
                );
            }
        }
        Paint::Art(stack) => {
            for cell in cells.iter() {
                for tile in &stack.0 {
                    scene.tile(tile, RectF::of_cell(cell));
                }
            }
        }
        Paint::Entity(model) => scene
            .designed(pack.place(&Entity { at: bench.snap.place(pack.place(model), hover), ..model.clone() }), false),
        Paint::Stamp(stamp) => {
            let corner =
                PointF::from(hover.cell().offset(-stamp.terrain.columns() / 2, -stamp.terrain.rows() / 2).corner());
            let mut own = Painter::new(scene.assets, scene.view.moved(corner * -1.0), 0.0);
            own.level(pack, stamp);
            scene.quads.extend(own.quads.into_iter().map(|quad| Quad { target: quad.target.moved(corner), ..quad }));
        }
    }
}
