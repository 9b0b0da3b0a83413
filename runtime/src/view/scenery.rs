//! Painting what stands still: backgrounds and terrain.

use super::autotile::Neighbours;
use super::{Painter, PointF, RectF, Rgba, SheetId};
use crate::sim::platformer::Stage;
use foothold_shared::art::{Layout, Material};
use foothold_shared::layer::Flip;
use foothold_shared::rules::look::{Bare, SHOW_TERRAIN, STILL_SHOW};
use foothold_shared::{Cell, Colour, Grid, Ground, Level, Settings, TILE, Terrain};

/// A backdrop narrower or lower than this is drawn larger, so that a view never needs thousands of it.
const LEAST_BACKDROP: f32 = 16.0;

/// Whether the hero could meet the terrain in `cell`, and no art layer has anything over it.
pub fn is_uncovered(level: &Level, cell: Cell) -> bool {
    !level.layers.iter().any(|layer| layer.can_show_terrain() && layer.over(cell).is_some()) && level.is_exposed(cell)
}

impl Painter<'_> {
    /// `floor` is the y that the layers rest on, and `climbed` how far the view is above its lowest place.
    pub fn background(&mut self, name: &str, floor: f32, climbed: f32) {
        let assets = self.assets;
        let view = self.view;
        let Some((sky, layers)) = assets.background(name) else {
            return self.fill(view, Colour::hex(0x46_3a5c).into());
        };
        self.fill(view, (*sky).into());
        for (sheet, layer) in layers {
            let source = RectF { corner: PointF::default(), size: assets.sheet(*sheet).size.into() };
            let parallax = layer.parallax.to_f64() as f32;
            let coarsest = LEAST_BACKDROP.max(view.size.x.max(view.size.y) / if layer.tiled { 64.0 } else { 4096.0 });
            let size = source.size * (coarsest / source.size.x.min(source.size.y)).ceil().max(1.0);
            let left = view.corner.x
                - (view.corner.x * parallax + self.seconds * layer.drift.to_f64() as f32).rem_euclid(size.x);
            let bottom = floor + climbed * parallax.clamp(0.0, 1.0) * 0.3;
            let (lowest, rows) = match layer.tiled {
                true => {
                    (bottom + ((view.end().y - bottom) / size.y).ceil() * size.y, (view.size.y / size.y) as i32 + 2)
                }
                false => (bottom, 1),
            };
            for (column, row) in
                (0..=(view.size.x / size.x) as i32 + 1).flat_map(|column| (1..=rows).map(move |row| (column, row)))
            {
                let corner = PointF::new(left + size.x * column as f32, lowest - size.y * row as f32);
                self.put(*sheet, source, RectF { corner, size }, Flip::default(), Rgba::WHITE);
            }
        }
    }

    /// Terrain that the rules do not show is seen only in the editor, as shading.
    pub fn terrain(&mut self, level: &Level, rules: Settings, is_broken: impl Fn(Cell) -> bool) {
        let grid = &level.terrain;
        let is_all_shown = rules.get(&SHOW_TERRAIN);
        let still_shown = rules.get(&STILL_SHOW);
        if !is_all_shown {
            let mut cells =
                grid.filled_in(if self.reveals { self.view.cells() } else { Default::default() }).peekable();
            while let Some((first, ground)) = cells.next() {
                let mut length = 1;
                while cells
                    .next_if(|next| *next == (first.offset(length, 0), ground) && !ground.terrain().is_slope())
                    .is_some()
                {
                    length += 1;
                }
                self.shade(
                    RectF { size: PointF::new((length * TILE) as f32, TILE as f32), ..RectF::of_cell(first) },
                    ground.terrain(),
                );
            }
            if still_shown.iter().next().is_none() {
                return;
            }
        }
        let is_shown = |cell: Cell, terrain: Terrain| {
            is_all_shown
                || Bare::of(terrain).is_some_and(|sort| still_shown.has(sort))
                || still_shown.has(Bare::Uncovered) && is_uncovered(level, cell)
        };
        self.terrain_where(grid, |cell, terrain| {
            is_shown(cell, terrain) && (terrain != Terrain::Breakable || !is_broken(cell))
        });
    }

    /// The cells of `grid` that are wanted, each joined to its neighbours.
    pub fn terrain_where(&mut self, grid: &Grid<Ground>, is_wanted: impl Fn(Cell, Terrain) -> bool) {
        let first = self.quads.len();
        // Ground that meets the level's edge goes on beyond it.
        let at = |cell: Cell| {
            *grid.get(Cell::new(cell.column.clamp(0, grid.columns() - 1), cell.row.clamp(0, grid.rows() - 1)))
        };
        for (cell, ground) in grid.filled_in(self.view.cells()) {
            if is_wanted(cell, ground.terrain()) {
                self.ground(cell, *ground, at);
            }
        }
        // Cells never overlap, so they can be grouped into as few draws as there are sheets.
        self.quads[first..].sort_by_key(|quad| quad.sheet);
    }

    /// The colour by which the editor tells terrain apart over the art.
    pub fn shade_of(terrain: Terrain) -> Rgba {
        Rgba(match terrain {
            Terrain::Empty => [0; 4],
            Terrain::Solid | Terrain::SlopeLeft | Terrain::SlopeRight => [60, 220, 255, 80],
            Terrain::Ice | Terrain::Breakable => [255, 255, 255, 110],
            Terrain::OneWay => [255, 220, 60, 130],
            Terrain::Ladder => [110, 255, 90, 110],
            Terrain::Spikes | Terrain::Tar => [255, 40, 60, 120],
        })
    }

    fn shade(&mut self, RectF { corner, size }: RectF, terrain: Terrain) {
        let colour = Self::shade_of(terrain);
        match terrain {
            Terrain::OneWay => self.fill(RectF::new(corner.x, corner.y, size.x, 6.0), colour),
            Terrain::SlopeLeft | Terrain::SlopeRight => {
                for step in 0..4u8 {
                    let height = f32::from(if terrain == Terrain::SlopeRight { step } else { 3 - step }) * 4.0 + 2.0;
                    self.fill(
                        RectF::new(corner.x + f32::from(step) * 4.0, corner.y + size.y - height, 4.0, height),
                        colour,
                    );
                }
            }
            _ => self.fill(RectF { corner, size }, colour),
        }
    }

    /// One cell, where `at` gives the cells round it.
    pub fn ground(&mut self, cell: Cell, ground: Ground, at: impl Fn(Cell) -> Ground) {
        let terrain = ground.terrain();
        let is = |columns, rows| at(cell.offset(columns, rows)).terrain();
        let joins = |side| is(side, 0) == terrain || is(side, 0).is_wall();
        let (pose, vertical) = match terrain {
            Terrain::Empty => return,
            Terrain::Solid | Terrain::Ice => return self.solid(cell, ground, at),
            Terrain::SlopeLeft | Terrain::SlopeRight => return self.slope(cell, terrain, at),
            Terrain::OneWay | Terrain::Tar => {
                ([["", "left"], ["right", "middle"]][usize::from(joins(-1))][usize::from(joins(1))], false)
            }
            Terrain::Ladder => (if is(0, -1) == Terrain::Ladder { "" } else { "top" }, false),
            Terrain::Spikes => ("", Stage::spikes_hang(|cell| at(cell).terrain(), cell)),
            Terrain::Breakable => ("", false),
        };
        let sprite = self.assets.pose(terrain.name(), pose);
        self.put(
            sprite.sheet,
            sprite.frame(self.seconds),
            RectF::of_cell(cell),
            Flip { vertical, ..Flip::default() },
            Rgba::WHITE,
        );
    }

    fn solid(&mut self, cell: Cell, ground: Ground, at: impl Fn(Cell) -> Ground) {
        let target = RectF::of_cell(cell);
        let Some((sheet, material)) = self.assets.material(ground) else {
            return self.put(SheetId::PLACEHOLDER, target, target, Flip::default(), Rgba::WHITE);
        };
        let neighbours = Neighbours::of(|columns, rows| {
            let other = at(cell.offset(columns, rows));
            other == ground || other.terrain().is_slope() && rows <= 0
        });
        let under_slope = match at(cell.offset(0, -1)).terrain() {
            Terrain::SlopeRight if at(cell.offset(-1, 0)) != Ground::EMPTY => Some((8, 4)),
            Terrain::SlopeLeft if at(cell.offset(1, 0)) != Ground::EMPTY => Some((9, 4)),
            _ => None,
        };
        let (column, row) = match material.layout {
            Layout::Blob47 => {
                under_slope.filter(|_| material.extras).unwrap_or_else(|| neighbours.in_blob(cell, material.extras))
            }
            Layout::Sides16 | Layout::Box9 => neighbours.in_sides(),
        };
        if material.layout != Layout::Box9 || column < 3 && row < 3 {
            return self.put(*sheet, tile_of(material, (column, row)), target, Flip::default(), Rgba::WHITE);
        }
        // The box has no tile for ground one cell thin, so that is made of the outer halves of its two edges.
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let quarter = |whole: RectF| RectF {
                corner: whole.corner
                    + PointF::new(whole.size.x * f32::from(across), whole.size.y * f32::from(down)) * 0.5,
                size: whole.size * 0.5,
            };
            let place = (if column == 3 { across * 2 } else { column }, if row == 3 { down * 2 } else { row });
            self.put(*sheet, quarter(tile_of(material, place)), quarter(target), Flip::default(), Rgba::WHITE);
        }
    }

    /// A slope is of the material that it leans on.
    fn slope(&mut self, cell: Cell, terrain: Terrain, at: impl Fn(Cell) -> Ground) {
        let uphill = if terrain == Terrain::SlopeRight { 1 } else { -1 };
        let grounds = [at(cell.offset(0, 1)), at(cell.offset(uphill, 0)), Terrain::Solid.ground()];
        let Some((sheet, material)) = grounds.into_iter().find_map(|ground| self.assets.material(ground)) else {
            return;
        };
        let target = RectF::of_cell(cell);
        if material.extras && material.layout == Layout::Blob47 {
            return self.put(
                *sheet,
                tile_of(material, (if uphill == 1 { 6 } else { 7 }, 4)),
                target,
                Flip::default(),
                Rgba::WHITE,
            );
        }
        // Without a slope of its own, its surface tile is sheared, a column of pixels at a time.
        let surface = tile_of(
            material,
            if material.layout == Layout::Blob47 { Neighbours::SURFACE.in_blob(cell, false) } else { (1, 0) },
        );
        let grain = surface.size.x / TILE as f32;
        for column in 0..TILE {
            let x = column as f32;
            let height = if uphill == 1 { column + 1 } else { TILE - column } as f32;
            let source = RectF::new(surface.corner.x + x * grain, surface.corner.y, grain, height * grain);
            self.put(
                *sheet,
                source,
                RectF::new(target.corner.x + x, target.end().y - height, 1.0, height),
                Flip::default(),
                Rgba::WHITE,
            );
        }
    }
}

fn tile_of(material: &Material, (column, row): (u8, u8)) -> RectF {
    let side = f32::from(material.tile);
    RectF::new(
        f32::from(material.at.0) + side * f32::from(column),
        f32::from(material.at.1) + side * f32::from(row),
        side,
        side,
    )
}
