//! The tiles that an exported map uses. A pack's own tileset stays one. What Tiled cannot show as one tile (terrain,
//! stacks, decorations) is drawn into new sheets, whose tiles say what they stand for.

use foothold_runtime::view::{Assets, Painter, PointF, Quad, RectF, Rgba};
use foothold_shared::layer::{Flip, Stack};
use foothold_shared::{Cell, Ground, Size};
use rustc_hash::FxHashMap;
use std::mem;
use std::sync::Arc;

/// A tile's place in the list of all that are used, from 1, with Tiled's flip bits.
pub type PendingGid = u32;

pub enum UsedTile {
    /// A tile of one of the pack's tilesets.
    FromPack(Arc<str>, u32),
    /// What it stands for, and how that looks in the first cell.
    Drawn(String, Vec<Quad>),
    Sprite(Quad),
}

pub struct Tiles<'a> {
    pub assets: &'a Assets,
    /// The side of the map's tiles, in pixels.
    pub side: i32,
    pub used: Vec<UsedTile>,
    stacks: FxHashMap<Stack, PendingGid>,
    looks: FxHashMap<(Ground, [u32; 4]), PendingGid>,
    sprites: FxHashMap<(String, &'static str), PendingGid>,
    scratch: Painter<'a>,
}

pub fn flipped(tile: PendingGid, flip: Flip) -> PendingGid {
    tile | u32::from(flip.horizontal) << 31 | u32::from(flip.vertical) << 30 | u32::from(flip.diagonal) << 29
}

impl<'a> Tiles<'a> {
    pub fn new(assets: &'a Assets, side: i32) -> Self {
        Self {
            assets,
            side,
            used: Vec::new(),
            stacks: FxHashMap::default(),
            looks: FxHashMap::default(),
            sprites: FxHashMap::default(),
            scratch: Painter::new(assets, RectF::new(-1e6, -1e6, 2e6, 2e6), 0.0),
        }
    }

    fn add(&mut self, used: UsedTile) -> PendingGid {
        self.used.push(used);
        self.used.len() as PendingGid
    }

    pub fn stack(&mut self, stack: &Stack) -> PendingGid {
        if let Some(known) = self.stacks.get(stack) {
            return *known;
        }
        let fits = |name: &str| {
            self.assets
                .art
                .tilesets
                .get(name)
                .is_some_and(|tileset| tileset.cell.unwrap_or(tileset.tile) == Size::new(self.side, self.side))
        };
        let pending = match &stack.0[..] {
            [tile]
                if tile.offset == (0, 0)
                    && tile.opacity == 100
                    && fits(&tile.source)
                    && let Some(index) = tile.index
                    && self.assets.tile(&tile.source, index, 0.0).is_some() =>
            {
                flipped(self.add(UsedTile::FromPack(tile.source.clone(), index)), tile.flip)
            }
            tiles => {
                for tile in tiles {
                    self.scratch.tile(tile, RectF::of_cell(Cell::default()));
                }
                let quads = mem::take(&mut self.scratch.quads);
                self.add(UsedTile::Drawn(stack.to_string(), quads))
            }
        };
        *self.stacks.entry(stack.clone()).or_insert(pending)
    }

    /// `at` gives the terrain round `cell`.
    pub fn ground(&mut self, cell: Cell, at: impl Fn(Cell) -> Ground) -> PendingGid {
        let ground = at(cell);
        let back = PointF::from(cell.corner()) * -1.0;
        self.scratch.quads.clear();
        self.scratch.ground(cell, ground, at);
        let look = self.scratch.quads.iter().fold([0u32; 4], |[x, y, flips, count], quad| {
            [
                x.wrapping_mul(31) ^ quad.source.corner.x.to_bits(),
                y.wrapping_mul(31) ^ quad.source.corner.y.to_bits(),
                flipped(flips, quad.flip),
                count + 1,
            ]
        });
        if let Some(known) = self.looks.get(&(ground, look)) {
            self.scratch.quads.clear();
            return *known;
        }
        let quads = self.scratch.quads.drain(..).map(|quad| Quad { target: quad.target.moved(back), ..quad }).collect();
        let pending = self.add(UsedTile::Drawn(ground.symbol().into(), quads));
        *self.looks.entry((ground, look)).or_insert(pending)
    }

    /// A sprite's first frame, at its own resolution.
    pub fn sprite(&mut self, name: &str, pose: &'static str) -> PendingGid {
        if let Some(known) = self.sprites.get(&(name.into(), pose)) {
            return *known;
        }
        let sprite = self.assets.pose(name, pose);
        let source = sprite.frame(0.0);
        let flip = Flip { horizontal: sprite.mirrored, ..Flip::default() };
        let tint = Rgba::WHITE;
        let pending = self.add(UsedTile::Sprite(Quad {
            sheet: sprite.sheet,
            source,
            target: RectF { corner: PointF::default(), ..source },
            flip,
            tint,
            turn: 0.0,
        }));
        *self.sprites.entry((name.into(), pose)).or_insert(pending)
    }
}
