//! Painting art layers, and the pictures that lie among them.

use super::{Painter, PointF, Quad, RectF, Rgba, SheetId};
use foothold_shared::kinds::picture;
use foothold_shared::layer::{Flip, Layer, Tile};
use foothold_shared::{Kind, Level, Milli, Placed};

/// Tiles and decorations may stand out of their cell by this many cells.
const OVERHANG: i32 = 8;

impl Painter<'_> {
    /// Whether it is a picture that [`Painter::layers`] draws.
    pub(super) fn is_among_layers(placed: Placed) -> bool {
        placed.entity.kind == Kind::Picture && placed.get(&picture::DEPTH) >= 0
    }

    /// The layers that are in front, or those behind, each followed by those of `pictures` that lie on it.
    pub(super) fn layers(&mut self, level: &Level, front: bool, pictures: &[Placed]) {
        let mut pictures: Vec<_> = pictures
            .iter()
            .map(|placed| ((placed.get(&picture::DEPTH) as usize).min(level.layers.len()), *placed))
            .collect();
        pictures.sort_by_key(|(depth, _)| *depth);
        for depth in 0..=level.layers.len() {
            let layer = depth.checked_sub(1).map(|index| &level.layers[index]);
            if layer.is_some_and(|layer| layer.front) == front {
                if let Some(layer) = layer.filter(|layer| !layer.hidden) {
                    self.layer(layer);
                }
                let first = pictures.partition_point(|(own, _)| *own < depth);
                for (_, placed) in pictures[first..].iter().take_while(|(own, _)| *own == depth) {
                    self.picture(*placed);
                }
            }
        }
    }

    fn slide(&self, across: Milli, down: Milli) -> PointF {
        PointF::new(self.scrolled.x * (1.0 - across.to_f64() as f32), self.scrolled.y * (1.0 - down.to_f64() as f32))
    }

    fn layer(&mut self, layer: &Layer) {
        let shift = self.slide(layer.parallax, layer.parallax_down.unwrap_or(layer.parallax)) + layer.offset.into();
        let tint = Rgba::from(layer.tint).faded(f32::from(layer.opacity) / 100.0);
        let first = self.quads.len();
        // Neighbours are mostly alike, so a stack of a tileset's tiles is looked up once for a whole run of them.
        let mut cached_stack = std::ptr::null();
        let mut cached = Painter::new(self.assets, RectF::new(-1e6, -1e6, 2e6, 2e6), self.seconds);
        let near = self.view.moved(shift * -1.0).cells().grown(OVERHANG, OVERHANG);
        for (cell, stack) in layer
            .cells
            .filled_in(near)
            .filter_map(|(cell, stack)| Some((RectF::of_cell(cell).moved(shift), stack.as_deref()?)))
        {
            if stack.0.iter().any(|tile| tile.index.is_none()) {
                for tile in &stack.0 {
                    self.tile(tile, cell);
                }
                continue;
            }
            if std::mem::replace(&mut cached_stack, std::ptr::from_ref(stack)) != std::ptr::from_ref(stack) {
                cached.quads.clear();
                for tile in &stack.0 {
                    cached.tile(tile, RectF { corner: PointF::default(), ..cell });
                }
            }
            let laid = cached.quads.iter().map(|quad| Quad { target: quad.target.moved(cell.corner), ..*quad });
            let view = self.view;
            self.quads.extend(laid.filter(|quad| quad.target.overlaps(view)));
        }
        if tint != Rgba::WHITE {
            for quad in &mut self.quads[first..] {
                quad.tint = quad.tint.times(tint);
            }
        }
    }

    /// A tileset's tile stands on the bottom left corner of `cell`, and a sprite in the middle of its bottom edge.
    pub fn tile(&mut self, tile: &Tile, cell: RectF) {
        let cell = cell.moved(PointF::new(tile.offset.0.into(), tile.offset.1.into()));
        let turned = |size: PointF| if tile.flip.diagonal { PointF::new(size.y, size.x) } else { size };
        let (sheet, source, target) = match tile.index {
            _ if tile.opacity == 0 => return,
            Some(index) => {
                let missing = (SheetId::PLACEHOLDER, cell, cell.size);
                let (sheet, source, size) = self.assets.tile(&tile.source, index, self.seconds).unwrap_or(missing);
                (
                    sheet,
                    source,
                    RectF { corner: PointF::new(cell.corner.x, cell.end().y - turned(size).y), size: turned(size) },
                )
            }
            None => {
                let sprite = self.assets.sprite(&tile.source);
                let target = RectF::standing(cell.feet(), turned(sprite.size)).moved(sprite.offset);
                (sprite.sheet, sprite.frame(self.seconds + cell.corner.x * 0.013), target)
            }
        };
        self.put(sheet, source, target, tile.flip, Rgba::WHITE.faded(f32::from(tile.opacity) / 100.0));
    }

    pub(super) fn picture(&mut self, placed: Placed) {
        let sprite = self.assets.sprite(placed.sprite());
        let first = self.quads.len();
        let [across, down] = [0, 1].map(|axis| placed.get(&picture::PARALLAX[axis]));
        let area = RectF::from(placed.bounds()).moved(self.slide(across, down));
        let turn = placed.get(&picture::ROTATION);
        let tint = Rgba::from(placed.tint()).faded(placed.get(&picture::OPACITY) as f32 / 100.0);
        // Turned, it may reach into the view from outside.
        let view = self.view;
        self.view = view.grown(if turn == Milli(0) { 0.0 } else { area.size.length() / 2.0 });
        self.frame(sprite, self.seconds + (placed.entity.id.0 % 997) as f32 * 0.01, area, placed.is_mirrored(), tint);
        self.view = view;
        for quad in &mut self.quads[first..] {
            let flip = Flip { vertical: placed.get(&picture::UPSIDE_DOWN), ..quad.flip };
            *quad = Quad { flip, turn: turn.to_f64().to_radians() as f32, ..*quad };
        }
    }
}
