//! What a map's pictures look like over its terrain.
//! Only the pixels tell a painting of the ground from a sky behind it.

use super::builder::Builder;
use foothold_runtime::view::{Assets, Painter, RectF, SheetId, picture};
use foothold_shared::kinds::picture::PARALLAX;
use foothold_shared::{Cell, Kind, Level, Milli, TILE, Terrain};
use image::RgbaImage;
use std::array;
use std::cell::OnceCell;

/// The pictures are drawn at most this large, and at most at a quarter of their size.
const MOST_PIXELS_A_SIDE: f32 = 2_048.0;
/// Two cells look alike if no channel of their mean colours differs by more than this, of 255.
const ALIKE: u32 = 10;

pub struct PictureColours<'a> {
    builder: &'a Builder<'a>,
    /// Pixels of the image to one of the level.
    scale: f32,
    image: OnceCell<Option<RgbaImage>>,
}

impl<'a> PictureColours<'a> {
    pub fn new(builder: &'a Builder) -> Self {
        let size = builder.level.size();
        let scale = (MOST_PIXELS_A_SIDE / size.width.max(size.height) as f32).min(0.25);
        Self { builder, scale, image: OnceCell::new() }
    }

    /// The pictures that keep their place against the terrain, on a transparent ground. `None` if there are none.
    fn draw(&self) -> Option<RgbaImage> {
        let project = &self.builder.artwork.project;
        let view = RectF::from(self.builder.level.bounds());
        let pictures = self.builder.entities.iter().filter(|entity| entity.kind == Kind::Picture);
        let mut still = pictures
            .map(|entity| project.pack.place(entity))
            .filter(|placed| PARALLAX.iter().all(|parallax| placed.get(parallax) == Milli::of(1.0)))
            .peekable();
        still.peek()?;
        let assets = Assets::new(&project.pack.art, &project.files, None);
        let mut painter = Painter::new(&assets, view, 0.0);
        for placed in still {
            painter.designed(placed, false);
        }
        painter.quads.retain(|quad| quad.sheet != SheetId::PLACEHOLDER);
        Some(picture::of_quads(&painter.quads, &assets, view, self.scale))
    }

    /// The mean red, green, blue and opacity over `cell`.
    fn colour(&self, cell: Cell) -> [u32; 4] {
        let Some(image) = self.image.get_or_init(|| self.draw()) else { return [0; 4] };
        let edge = |line: i32| ((line * TILE) as f32 * self.scale) as u32;
        let pixels = |line: i32| edge(line)..edge(line + 1).max(edge(line) + 1);
        let mut sums = [0; 4];
        let mut count = 0;
        for pixel in
            pixels(cell.row).flat_map(|y| pixels(cell.column).filter_map(move |x| image.get_pixel_checked(x, y)))
        {
            sums = array::from_fn(|channel| sums[channel] + u32::from(pixel[channel]));
            count += 1;
        }
        sums.map(|sum| sum / count.max(1))
    }

    /// Whether anything is drawn in `cell`, or in one beside it, as a traced shape seldom lies just on its picture.
    pub fn covers(&self, cell: Cell) -> bool {
        cell.sides().into_iter().chain([cell]).any(|cell| self.colour(cell)[3] > 0)
    }

    /// Whether a third or more of `cells` can be told from an empty cell beside them.
    pub fn stands_out_in(&self, level: &Level, cells: &[Cell]) -> bool {
        let stands_out = |cell: &&Cell| {
            let colour = self.colour(**cell);
            let is_empty = |side: &Cell| level.cells().contains(*side) && level.terrain_at(*side) == Terrain::Empty;
            let differs = |side: Cell| {
                colour.iter().zip(self.colour(side)).any(|(channel, other)| channel.abs_diff(other) > ALIKE)
            };
            colour[3] > 0 && cell.sides().into_iter().filter(is_empty).any(differs)
        };
        !cells.is_empty() && cells.iter().filter(stands_out).count() * 3 >= cells.len()
    }
}
