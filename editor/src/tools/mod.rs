//! The tools. A press begins a gesture, drags feed it, and a release or Esc ends it. They know nothing of the window,
//! and nothing of undo.

mod brush;
pub mod handles;
mod link;
mod paint;
mod select;
mod shapes;

pub use paint::{Paint, Snap};

use crate::document::{Document, Scope};
use foothold_shared::kinds::{Category, Look};
use foothold_shared::{Cell, CellRect, Entity, Point, Rect, Terrain};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Select,
    Wand,
    Picker,
    Link,
}

impl Tool {
    pub const ALL: [Self; 10] = [
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Select,
        Self::Wand,
        Self::Picker,
        Self::Link,
    ];

    /// What to do with it while no gesture is under way.
    pub const fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint, right-drag to erase, Shift for a line, Alt to pick",
            Self::Eraser => {
                "Drag to erase. It takes entities if you begin on one, and art if art is chosen in the palette"
            }
            Self::Line => "Drag a line, or right-drag to erase one. Shift keeps it level, upright or diagonal",
            Self::Rectangle => "Drag a rectangle, or right-drag to erase one. Shift for a square, Ctrl for an outline",
            Self::Ellipse => "Drag an ellipse, or right-drag to erase one. Shift for a circle, Ctrl for an outline",
            Self::Fill => "Click to fill a connected area, or right-click to erase it",
            Self::Select => {
                "Click an entity or drag a box; Shift adds. Drag the selection to move it, with Ctrl to copy"
            }
            Self::Wand => "Click to select connected cells, or all entities of a kind; Shift adds",
            Self::Picker => "Click anything to paint with it, fields and all",
            Self::Link => "Drag from a switch or teleporter to what it should work; again to unlink",
        }
    }

    pub const fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }
}

/// The pointer over the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pub at: Point,
    /// The right button.
    pub erases: bool,
    pub shift: bool,
    pub command: bool,
    pub alt: bool,
    /// How many of the level's pixels off a handle still count as on it.
    pub reach: i32,
}

impl Pointer {
    /// The left button, with no keys held.
    pub fn at(at: Point) -> Self {
        Self { at, erases: false, shift: false, command: false, alt: false, reach: 0 }
    }

    pub fn cell(self) -> Cell {
        self.at.cell()
    }
}

/// What a gesture draws over the level while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sketch {
    Box(Rect),
    Arrow { from: Point, to: Point, is_valid: bool },
}

trait Gesture {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer);
    fn finish(&mut self, _bench: &mut Workbench) {}
    fn hint(&self) -> String;
    fn sketch(&self) -> Option<Sketch> {
        None
    }
}

/// The document, with the tool in hand and its settings.
pub struct Workbench {
    pub document: Document,
    pub tool: Tool,
    pub paint: Paint,
    /// In cells.
    pub brush_size: i32,
    pub snap: Snap,
    pub scope: Scope,
    /// The art layer that is painted on.
    pub layer: usize,
    /// Why the last press did nothing.
    pub refusal: Option<String>,
    gesture: Option<Box<dyn Gesture>>,
}

impl Workbench {
    pub const LARGEST_BRUSH: i32 = 16;

    pub fn new(document: Document) -> Self {
        let genre = document.pack().genre.declaration();
        let first_kind = genre.kinds.iter().find(|kind| kind.declaration().category != Category::Places);
        let paint = match first_kind.filter(|_| genre.terrain.is_empty()) {
            Some(kind) => Paint::Entity(Entity::new(*kind, Point::default())),
            None => Paint::Ground(Terrain::Solid.ground()),
        };
        Self {
            document,
            tool: Tool::Brush,
            paint,
            brush_size: 1,
            snap: Snap::Cell,
            scope: Scope::default(),
            layer: 0,
            refusal: None,
            gesture: None,
        }
    }

    /// Takes up `paint`, and a tool that can use it.
    pub fn choose(&mut self, paint: Paint) {
        let needs_brush =
            !self.tool.paints() || matches!(paint, Paint::Entity(_) | Paint::Stamp(_)) && self.tool != Tool::Line;
        (self.tool, self.paint) = (if needs_brush { Tool::Brush } else { self.tool }, paint);
        self.document.selection = Default::default();
    }

    /// The cells that the tool in hand would paint or erase at `cell`.
    pub fn footprint(&self, cell: Cell) -> CellRect {
        shapes::dab(
            cell,
            if matches!(self.tool, Tool::Brush | Tool::Eraser | Tool::Line) { self.brush_size } else { 1 },
        )
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn hint(&self) -> String {
        let sole = self.document.level().and_then(|level| self.document.selection.sole(level));
        match &self.gesture {
            Some(gesture) => gesture.hint() + " · Esc cancels",
            None if sole.is_some_and(|entity| self.document.pack().place(entity).path().is_some()) => "Drag a blue dot to move a point of the path, or a small dark one to add a point; right-click removes one".into(),
            None => self.tool.hint().into(),
        }
    }

    pub fn sketch(&self) -> Option<Sketch> {
        self.gesture.as_ref()?.sketch()
    }

    pub fn press(&mut self, pointer: Pointer) {
        if self.is_busy() || self.document.level().is_none() {
            return;
        }
        self.document.close_step();
        self.gesture = match self.tool {
            _ if pointer.alt => paint::pick(self, pointer),
            _ if let Some(handle) = handles::under(self, pointer) => handles::begin(self, handle, pointer),
            Tool::Brush if pointer.shift => shapes::begin(self, shapes::Shape::Line, pointer),
            Tool::Brush => brush::begin(self, pointer),
            Tool::Eraser => brush::begin(self, Pointer { erases: true, ..pointer }),
            Tool::Line => shapes::begin(self, shapes::Shape::Line, pointer),
            Tool::Rectangle => shapes::begin(self, shapes::Shape::Rectangle, pointer),
            Tool::Ellipse => shapes::begin(self, shapes::Shape::Ellipse, pointer),
            Tool::Fill => shapes::fill(self, pointer),
            Tool::Select => select::begin(self, pointer),
            Tool::Wand => select::wand(self, pointer),
            Tool::Picker => paint::pick(self, pointer),
            Tool::Link => link::begin(self, pointer),
        };
        self.drag(pointer);
    }

    pub fn drag(&mut self, pointer: Pointer) {
        if let Some(mut gesture) = self.gesture.take() {
            gesture.drag(self, pointer);
            self.gesture = Some(gesture);
        }
    }

    pub fn release(&mut self) {
        if let Some(mut gesture) = self.gesture.take() {
            gesture.finish(self);
        }
    }

    /// Ends the gesture as if it had never begun. False if there was none.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().map(|_| self.document.revert()).is_some()
    }

    /// The smallest entity at `at`. An area counts only near its edge, so that what is inside it can be reached.
    pub fn entity_at(&self, at: Point) -> Option<&Entity> {
        let pack = self.document.pack();
        let hits = self.document.level()?.entities.iter().filter_map(|entity| {
            let bounds = pack.place(entity).bounds();
            let from_centre = at - bounds.centre();
            let is_beside =
                || pack.place(entity).is_round() && from_centre.length() > f64::from(bounds.size().width / 2 + 2);
            let is_hollow = || {
                entity.kind.declaration().look == Look::Area
                    && bounds.grown(-6).contains(at)
                    && (at.x > bounds.left() + 20 || at.y > bounds.top() + 20)
            };
            (bounds.grown(2).contains(at) && !is_hollow() && !is_beside())
                .then(|| (i64::from(bounds.size().width) * i64::from(bounds.size().height), entity))
        });
        hits.min_by_key(|(area, _)| *area).map(|(_, entity)| entity)
    }
}
