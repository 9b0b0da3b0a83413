//! A level at one pixel a cell, for the minimap and for far zoom. Only the chunks that changed are drawn again.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use foothold_runtime::view::{self, Assets, RectF};
use foothold_shared::kinds::Category;
use foothold_shared::layer::Stack;
use foothold_shared::{Cell, CellRect, Entity, Ground, Level};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A larger level has several cells to a pixel.
const LONGEST_SIDE: i32 = 4_096;
/// With more entities than this, only a sample of them get a dot.
const MOST_DOTS: f32 = 8_000.0;
/// At most this many pixels are redrawn in a frame; the rest of a large change follows in the next ones.
const PIXELS_PER_FRAME: u64 = 100_000;
/// What is drawn again at once, in pixels across and down.
const PART: (i32, i32) = (128, 32);
const POINTS_PER_DOT: f32 = 20.0;

#[derive(Default)]
pub struct Overview {
    drawn: Option<(Arc<Level>, Arc<Assets>, TextureHandle)>,
    /// The parts that are out of date, by row and column.
    stale: BTreeMap<(i32, i32), CellRect>,
}

/// The colour that something painted in one cell has from afar.
fn average(assets: &Assets, paint: impl FnOnce(&mut view::Painter)) -> Color32 {
    let mut painter = view::Painter::new(assets, RectF::of_cell(Cell::default()), 0.0);
    paint(&mut painter);
    let Some(quad) = painter.quads.last() else { return Color32::TRANSPARENT };
    let pixels = assets.sheet(quad.sheet).pixels();
    let source = quad.source;
    let samples = (0..16u8).filter_map(|index| {
        let at = |corner: f32, size: f32, step: u8| (corner + size * (f32::from(step) + 0.5) / 4.0) as u32;
        pixels
            .get_pixel_checked(
                at(source.corner.x, source.size.x, index % 4),
                at(source.corner.y, source.size.y, index / 4),
            )
            .filter(|pixel| pixel[3] > 127)
    });
    let [red, green, blue, count] = samples.fold([0u32; 4], |sum, pixel| {
        [sum[0] + u32::from(pixel[0]), sum[1] + u32::from(pixel[1]), sum[2] + u32::from(pixel[2]), sum[3] + 1]
    });
    let part = |sum: u32| (sum / count.max(1)) as u8;
    Color32::from_rgba_unmultiplied(part(red), part(green), part(blue), (count * 32).min(255) as u8)
}

fn cells_per_pixel(level: &Level) -> i32 {
    (level.terrain.columns().max(level.terrain.rows()) + LONGEST_SIDE - 1) / LONGEST_SIDE
}

struct Colours<'a> {
    assets: &'a Assets,
    grounds: [Option<Color32>; 128],
    stacks: FxHashMap<*const Stack, Color32>,
}

impl Colours<'_> {
    fn of(&mut self, level: &Level, cell: Cell) -> Color32 {
        let assets = self.assets;
        let ground = *level.terrain.get(cell);
        if ground != Ground::EMPTY {
            return *self.grounds[ground.symbol() as usize % 128]
                .get_or_insert_with(|| average(assets, |painter| painter.ground(Cell::default(), ground, |_| ground)));
        }
        level.layers.iter().rev().filter(|layer| !layer.hidden).find_map(|layer| layer.cells.get(cell).as_ref()).map_or(
            Color32::TRANSPARENT,
            |stack| {
                let paint = |painter: &mut view::Painter| {
                    for tile in &stack.0 {
                        painter.tile(tile, RectF::of_cell(Cell::default()));
                    }
                };
                *self.stacks.entry(Arc::as_ptr(stack)).or_insert_with(|| average(assets, paint).gamma_multiply(0.5))
            },
        )
    }

    /// The pixels that `cells` lie in, and where those are in the whole.
    fn image(&mut self, level: &Level, cells: CellRect) -> ([usize; 2], ColorImage) {
        let step = cells_per_pixel(level);
        let pixels = CellRect::spanning(
            Cell::new(cells.left / step, cells.top / step),
            Cell::new((cells.right - 1) / step, (cells.bottom - 1) / step),
        );
        let colours =
            pixels.iter().map(|pixel| self.of(level, Cell::new(pixel.column * step, pixel.row * step))).collect();
        (
            [pixels.left as usize, pixels.top as usize],
            ColorImage::new([pixels.columns() as usize, pixels.rows() as usize], colours),
        )
    }
}

/// A whole level at one pixel to `step` cells, for the world map.
pub(super) fn picture(level: &Level, assets: &Assets, step: i32) -> ColorImage {
    let mut colours = Colours { assets, grounds: [None; 128], stacks: FxHashMap::default() };
    let pixels = CellRect::sized((level.terrain.columns() + step - 1) / step, (level.terrain.rows() + step - 1) / step);
    let cells = pixels.iter().map(|pixel| colours.of(level, Cell::new(pixel.column * step, pixel.row * step)));
    let mut image = ColorImage::new([pixels.columns() as usize, pixels.rows() as usize], cells.collect());
    for (entity, colour) in level.entities.iter().filter_map(|entity| Some((entity, dot_of(entity)?))) {
        let cell = entity.at.standing_cell();
        if level.cells().contains(cell) {
            image[((cell.column / step) as usize, (cell.row / step) as usize)] = colour;
        }
    }
    image
}

fn dot_of(entity: &Entity) -> Option<Color32> {
    match entity.kind.declaration().category {
        Category::Places => Some(Color32::WHITE),
        Category::Items => Some(Color32::from_rgb(255, 214, 70)),
        Category::Enemies => Some(Color32::from_rgb(238, 70, 70)),
        Category::Platforms => Some(Color32::from_rgb(110, 110, 200)),
        Category::Scenery => None,
    }
}

impl Overview {
    /// Draws the whole of `level`'s grid over `rect`.
    pub fn draw(&mut self, painter: &Painter, rect: Rect, level: &Arc<Level>, assets: &Arc<Assets>) {
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        let mut colours = Colours { assets, grounds: [None; 128], stacks: FxHashMap::default() };
        let shown = |level: &Level| level.layers.iter().map(|layer| layer.hidden).collect::<Vec<_>>();
        let is_alike = |(old, art, _): &(Arc<Level>, _, _)| {
            Arc::ptr_eq(art, assets) && old.cells() == level.cells() && shown(old) == shown(level)
        };
        let step = cells_per_pixel(level);
        let (changed, mut texture) = match self.drawn.take().filter(is_alike) {
            Some((old, _, texture)) => {
                let art =
                    level.layers.iter().zip(&old.layers).flat_map(|(layer, old)| layer.cells.changed_since(&old.cells));
                (level.terrain.changed_since(&old.terrain).into_iter().chain(art).collect(), texture)
            }
            None => {
                self.stale.clear();
                let size =
                    [level.terrain.columns(), level.terrain.rows()].map(|cells| ((cells + step - 1) / step) as usize);
                (
                    vec![level.cells()],
                    painter.ctx().load_texture("overview", ColorImage::filled(size, Color32::TRANSPARENT), options),
                )
            }
        };
        // Many small uploads are slower than a few larger ones.
        let (across, down) = (PART.0 * step, PART.1 * step);
        for cells in changed {
            let parts = CellRect::spanning(
                Cell::new(cells.left / across, cells.top / down),
                Cell::new((cells.right - 1) / across, (cells.bottom - 1) / down),
            );
            for part in parts.iter() {
                let whole = CellRect::sized(across, down).moved(part.column * across, part.row * down);
                self.stale.insert((part.row, part.column), whole.within(level.cells()));
            }
        }
        for _ in 0..(PIXELS_PER_FRAME / (PART.0 * PART.1) as u64 / (level.layers.len() as u64 / 4 + 1)).max(1) {
            let Some((_, cells)) = self.stale.pop_first() else { break };
            let (at, image) = colours.image(level, cells);
            texture.set_partial(at, image, options);
            painter.ctx().request_repaint();
        }
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        self.drawn = Some((level.clone(), assets.clone(), texture));

        let scale = rect.width() / level.cells().pixels().right() as f32;
        let mut dots = egui::Mesh::default();
        let shown = painter.clip_rect().intersect(rect).area().max(0.0);
        let stride = (level.entities.len() as f32 * shown
            / rect.area()
            / (shown / POINTS_PER_DOT).clamp(1.0, MOST_DOTS)) as usize
            + 1;
        for entity in level.entities.iter().step_by(stride) {
            let at = rect.min + egui::vec2(entity.at.x as f32, entity.at.y as f32 - 8.0) * scale;
            let Some(colour) = dot_of(entity).filter(|_| painter.clip_rect().contains(at)) else { continue };
            dots.add_colored_rect(Rect::from_center_size(at, egui::Vec2::splat((scale * 14.0).max(2.0))), colour);
        }
        painter.add(dots);
    }
}
