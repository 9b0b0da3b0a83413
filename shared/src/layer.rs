//! Art layers: pictures on the grid that play never sees.

use crate::{Colour, Grid, Milli, Point};
use smallvec::SmallVec;
use std::{fmt, str::FromStr, sync::Arc};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    /// Drawn over the terrain and the player, not under them.
    pub front: bool,
    /// How fast it passes by: 1 moves with the terrain, less seems farther away.
    pub parallax: Milli,
    /// The same for up and down, where that differs.
    pub parallax_down: Option<Milli>,
    /// Moves all of it, in pixels.
    pub offset: Point,
    /// In percent.
    pub opacity: u8,
    pub tint: Colour,
    pub hidden: bool,
    pub locked: bool,
    pub cells: Grid<ArtCell>,
}

impl Layer {
    pub const PARALLAX_RANGE: (Milli, Milli) = (Milli(0), Milli(4000));

    /// Whether it is seen, and keeps its place against the terrain as the view moves.
    pub fn can_show_terrain(&self) -> bool {
        let stands_still = |parallax: Milli| parallax == Milli::of(1.0);
        !self.hidden && self.opacity > 0 && stands_still(self.parallax) && self.parallax_down.is_none_or(stands_still)
    }

    /// What it has over the middle of a cell of the terrain.
    pub fn over(&self, cell: crate::Cell) -> Option<&Arc<Stack>> {
        self.cells.get((cell.rect().centre() - self.offset).cell()).as_ref()
    }

    pub fn new(name: impl Into<String>, columns: i32, rows: i32) -> Self {
        let cells = Grid::new(columns, rows);
        Self {
            name: name.into(),
            front: false,
            parallax: Milli::ONE,
            parallax_down: None,
            offset: Point::default(),
            opacity: 100,
            tint: Colour::WHITE,
            hidden: false,
            locked: false,
            cells,
        }
    }
}

pub type ArtCell = Option<Arc<Stack>>;

/// The tiles in one cell, lowest first. Written with `+` between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack(pub SmallVec<[Tile; 1]>);

/// A sprite (`decor/tree`) or one tile of a tileset (`castle:17`), and after `!` its flips, offset and opacity: `!hv@3,-2%50`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub source: Arc<str>,
    pub index: Option<u32>,
    pub flip: Flip,
    /// Moves it from its cell, in pixels.
    pub offset: (i16, i16),
    /// In percent.
    pub opacity: u8,
}

impl Tile {
    pub fn new(source: &str, index: Option<u32>) -> Self {
        Self { source: source.into(), index, flip: Flip::default(), offset: (0, 0), opacity: 100 }
    }
}

/// `diagonal` swaps x and y first; with the other two it gives every quarter turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl Stack {
    pub const DEEPEST: usize = 32;

    pub fn single(source: &str, index: Option<u32>) -> Arc<Self> {
        Arc::new(Self([Tile::new(source, index)].into()))
    }

    pub fn flipped(&self, horizontally: bool) -> Arc<Self> {
        let mut stack = self.clone();
        for Tile { flip, .. } in &mut stack.0 {
            flip.horizontal ^= horizontally;
            flip.vertical ^= !horizontally;
        }
        Arc::new(stack)
    }

    /// This stack with those of `above`'s tiles that it lacks on top.
    pub fn under(&self, above: &Self) -> Arc<Self> {
        let new = above.0.iter().filter(|tile| !self.0.contains(tile));
        Arc::new(Self(self.0.iter().chain(new).take(Self::DEEPEST).cloned().collect()))
    }

    /// Whether a tile from a sprite or tileset of this name can be written in a row.
    pub fn is_valid_source(name: &str) -> bool {
        !matches!(name, "" | ".") && !name.contains(|c: char| c.is_whitespace() || "*+:!\"\\".contains(c))
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, Tile { source, index, flip, offset, opacity }) in self.0.iter().enumerate() {
            f.write_str(if depth == 0 { "" } else { "+" })?;
            f.write_str(source)?;
            if let Some(index) = index {
                write!(f, ":{index}")?;
            }
            let marks = [
                (*flip != Flip::default() || *offset != (0, 0) || *opacity != 100, "!"),
                (flip.horizontal, "h"),
                (flip.vertical, "v"),
                (flip.diagonal, "d"),
            ];
            for (_, mark) in marks.iter().filter(|(on, _)| *on) {
                f.write_str(mark)?;
            }
            if *offset != (0, 0) {
                write!(f, "@{},{}", offset.0, offset.1)?;
            }
            if *opacity != 100 {
                write!(f, "%{opacity}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Stack {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let tile = |text: &str| {
            let (name, marks) = text.split_once('!').unwrap_or((text, ""));
            let (marks, opacity) = marks.split_once('%').unwrap_or((marks, "100"));
            let (flips, offset) = marks.split_once('@').unwrap_or((marks, "0,0"));
            let opacity = opacity.parse().ok().filter(|percent| *percent <= 100)?;
            let (across, down) = offset.split_once(',')?;
            let offset = (across.parse().ok()?, down.parse().ok()?);
            let (source, index) = match name.split_once(':') {
                Some((source, index)) => (source, Some(index.parse().ok()?)),
                None => (name, None),
            };
            let flip =
                Flip { horizontal: flips.contains('h'), vertical: flips.contains('v'), diagonal: flips.contains('d') };
            let valid = Self::is_valid_source(source) && flips.chars().all(|flip| "hvd".contains(flip));
            valid.then(|| Tile { source: source.into(), index, flip, offset, opacity })
        };
        if text.split('+').count() > Self::DEEPEST {
            return Err(format!("a cell can stack at most {} tiles", Self::DEEPEST));
        }
        let tiles = text.split('+').map(tile).collect::<Option<_>>();
        tiles.map(Self).ok_or_else(|| format!("`{text}` is not a tile such as `decor/tree` or `castle:17!h`"))
    }
}
