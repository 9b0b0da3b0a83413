//! The model that every map format is read into. Lengths are in the map's own pixels, from the level's top left.

use super::images::Image;
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::art::Tileset;
use foothold_shared::layer::Flip;
use foothold_shared::{Cell, Colour, Grid, Level, Project, Rect, Size};
use std::sync::Arc;

/// Names and values, as text.
pub type Properties = Vec<(String, String)>;

pub fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    properties.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

#[derive(Debug)]
pub struct Map {
    pub name: String,
    /// What its level's id is made from.
    pub identity: String,
    /// The id that its editor gave it, by which objects refer to it. It may be empty.
    pub id: String,
    /// `None` if it is one of a list of levels, with no layout.
    pub position: Option<Position>,
    pub columns: i32,
    pub rows: i32,
    /// Its size, in a format where that need not be a whole number of cells.
    pub pixels: Option<PointF>,
    /// The size of one cell.
    pub cell: Size,
    pub sky: Option<Colour>,
    /// Farthest first.
    pub layers: Vec<Layer>,
    /// What could not be read.
    pub notes: Vec<String>,
    /// For a map that Foothold exported: its pack, with one empty level that has its name and rules.
    pub exported: Option<Project>,
}

impl Map {
    /// The level that is stored in a map that Foothold exported.
    pub fn template(&self) -> Option<&Arc<Level>> {
        self.exported.as_ref()?.pack.readable_levels().next()
    }
}

/// Where a map lies among others.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// Only maps of one plane can touch. In LDtk it is the number of the world, and the depth in that.
    pub plane: (usize, i32),
    /// Of its top left, in its own pixels.
    pub x: i64,
    pub y: i64,
}

#[derive(Debug)]
pub struct Layer {
    /// With its groups before it: `group/layer`.
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub style: Style,
    pub content: Content,
}

impl Layer {
    pub fn cells(&self) -> Option<&Cells> {
        match &self.content {
            Content::Tiles(cells) | Content::Values(cells) => Some(cells),
            Content::Objects(_) | Content::Image(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub visible: bool,
    pub locked: bool,
    pub opacity: f32,
    pub tint: Colour,
    pub offset: PointF,
    pub parallax: PointF,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            visible: true,
            locked: false,
            opacity: 1.0,
            tint: Colour::WHITE,
            offset: PointF::default(),
            parallax: PointF::new(1.0, 1.0),
        }
    }
}

#[derive(Debug)]
pub enum Content {
    Tiles(Cells),
    /// An IntGrid's numbers, as tiles without a picture.
    Values(Cells),
    Objects(Vec<Object>),
    /// The copies of an image layer's picture.
    Image(Vec<Object>),
}

#[derive(Debug)]
pub struct Cells {
    /// Places in `legend`; 0 is empty.
    pub grid: Grid<u32>,
    pub legend: Vec<Entry>,
}

/// What some of a layer's cells hold.
#[derive(Debug, Default)]
pub struct Entry {
    /// Lowest first.
    pub pieces: Vec<Piece>,
    pub count: u64,
}

impl Cells {
    pub fn new(columns: i32, rows: i32) -> Self {
        Self { grid: Grid::new(columns, rows), legend: vec![Entry::default()] }
    }

    /// Returns its place in the legend.
    pub fn enter(&mut self, pieces: Vec<Piece>) -> u32 {
        self.legend.push(Entry { pieces, count: 0 });
        self.legend.len() as u32 - 1
    }

    pub fn write_row(&mut self, first: Cell, places: &[u32]) {
        for place in places {
            self.legend[*place as usize].count += 1;
        }
        self.grid.write_row(first, places);
    }

    pub fn at(&self, cell: Cell) -> &[Piece] {
        &self.legend[*self.grid.get(cell) as usize].pieces
    }

    pub fn count(&self) -> u64 {
        self.legend.iter().skip(1).map(|entry| entry.count).sum()
    }
}

/// A tile in a cell. It stands on the cell's bottom left corner.
#[derive(Clone, Debug)]
pub struct Piece {
    pub tile: Arc<Tile>,
    pub flip: Flip,
    pub offset: PointF,
    pub opacity: f32,
}

#[derive(Debug, Default)]
pub struct Tile {
    /// Names it in a roles file: `castle#17`, or an IntGrid's number.
    pub key: String,
    /// Its class, its tags, or an IntGrid value's name.
    pub names: Vec<String>,
    /// The name of its image, if it has one to itself.
    pub file_name: Option<String>,
    pub properties: Properties,
    pub outline: Option<Outline>,
    /// Frames with their milliseconds. A still tile has one frame, and a tile without a picture has none.
    pub frames: Vec<(Cut, u32)>,
    /// Its sheet and its number there, if it is one of a grid of tiles.
    pub sheet: Option<(Arc<Sheet>, u32)>,
    /// How large it is drawn in a tile layer, and how far from its place.
    pub size: PointF,
    pub offset: PointF,
}

/// What a tile's collision shapes amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Block,
    RisesRight,
    RisesLeft,
}

/// A part of an image.
#[derive(Clone, Debug)]
pub struct Cut {
    pub image: Arc<Image>,
    pub area: Rect,
}

#[derive(Debug)]
pub struct Sheet {
    pub name: String,
    pub image: Arc<Image>,
    /// Its `image` is not yet a file of the pack.
    pub layout: Tileset,
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The id that its editor gave it. It may be empty.
    pub id: String,
    /// The objects that its properties point at.
    pub references: Vec<Reference>,
    pub name: String,
    pub class: String,
    /// Its template's name, or its tags.
    pub other_names: Vec<String>,
    pub properties: Properties,
    pub shape: Shape,
    /// Before it is turned about its middle.
    pub area: RectF,
    /// Degrees clockwise.
    pub rotation: f32,
    pub tile: Option<(Arc<Tile>, Flip)>,
    pub is_hidden: bool,
}

#[derive(Clone, Debug)]
pub struct Reference {
    /// A map's id, or `None` for the object's own map.
    pub map: Option<String>,
    pub object: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Point,
    Ellipse,
    /// In the level, already turned.
    Polygon(Vec<PointF>),
    Polyline(Vec<PointF>),
    Text(String),
}

impl Shape {
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Point => "points",
            Self::Text(_) => "texts",
            Self::Rectangle | Self::Ellipse | Self::Polygon(_) | Self::Polyline(_) => "shapes",
        }
    }
}

/// The smallest box round `points`.
pub fn around(points: &[PointF]) -> RectF {
    let extreme = |pick: fn(f32, f32) -> f32| {
        points.iter().copied().reduce(|a, b| PointF::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    RectF { corner: extreme(f32::min), size: extreme(f32::max) - extreme(f32::min) }
}
