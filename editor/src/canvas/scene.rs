//! The level itself, and the ghost of what the brush would put down.

use super::Pen;
use crate::app::Editor;
use crate::commands::Command;
use crate::tools::Paint;
use foothold_runtime::view::{Painter, PointF, RectF};
use foothold_shared::rules::look;
use foothold_shared::{Entity, Level, Point};

/// With more cells than this in view, over all layers, the level is drawn from its overview.
const MOST_CELLS: u64 = 40_000;

/// False if it was too far away to be drawn cell by cell.
pub fn draw(pen: Pen, editor: &mut Editor, level: &std::sync::Arc<Level>) -> bool {
    let (pack, assets) = (editor.bench.document.pack(), &*editor.assets);
    let clipped = pen.painter.with_clip_rect(pen.projection.rect(level.bounds()));
    let is_detailed = pen.view.cells().within(level.cells()).area() * (level.layers.len() as u64 / 2 + 1) <= MOST_CELLS;
    let mut scene = Painter::new(assets, pen.view, 0.0);
    let floor = level.size().height as f32;
    // Near by, the background follows the view as it does in play; from afar it rests on the level's bottom.
    let climbed = (floor - pen.view.end().y).max(0.0);
    scene.background(&pack.rules_of(level).get(&look::BACKGROUND), floor - climbed, climbed);
    editor.frontend.textures.draw(&clipped, assets, &std::mem::take(&mut scene.quads), pen.projection);
    if is_detailed {
        let screen = PointF::from(pack.view_of(level));
        let scrolled = pen.view.centre() - PointF::new(screen.x / 2.0, floor - screen.y / 2.0);
        scene.scrolled = if editor.preferences.is_on(Command::ShowParallax) { scrolled } else { PointF::default() };
        scene.reveals = !editor.preferences.is_on(Command::ArtOnly);
        scene.level(pack, level);
    } else {
        editor.canvas.overview.draw(&clipped, pen.projection.rect(level.cells().pixels()), level, &editor.assets);
    }
    let bench = &editor.bench;
    if let Some(hover) =
        editor.canvas.hover.filter(|hover| bench.tool.paints() && !bench.is_busy() && level.bounds().contains(*hover))
    {
        let first = scene.quads.len();
        ghost(&mut scene, editor, level, hover);
        scene.fade_since(first, 0.65);
    }
    editor.frontend.textures.draw(pen.painter, assets, &scene.quads, pen.projection);
    is_detailed
}

fn ghost(scene: &mut Painter, editor: &Editor, level: &Level, hover: Point) {
    let (bench, pack) = (&editor.bench, editor.document().pack());
    let cells = bench.footprint(hover.cell()).within(level.cells());
    match &bench.paint {
        Paint::Ground(ground) => cells.iter().for_each(|cell| {
            scene.ground(cell, *ground, |near| if cells.contains(near) { *ground } else { *level.terrain.get(near) })
        }),
        Paint::Art(stack) => {
            cells.iter().for_each(|cell| stack.0.iter().for_each(|tile| scene.tile(tile, RectF::of_cell(cell))))
        }
        Paint::Entity(model) => scene
            .designed(pack.place(&Entity { at: bench.snap.place(pack.place(model), hover), ..model.clone() }), false),
        Paint::Stamp(stamp) => {
            let corner =
                PointF::from(hover.cell().offset(-stamp.terrain.columns() / 2, -stamp.terrain.rows() / 2).corner());
            let mut own = Painter::new(scene.assets, scene.view.moved(corner * -1.0), 0.0);
            own.level(pack, stamp);
            scene.quads.extend(
                own.quads
                    .into_iter()
                    .map(|quad| foothold_runtime::view::Quad { target: quad.target.moved(corner), ..quad }),
            );
        }
    }
}
