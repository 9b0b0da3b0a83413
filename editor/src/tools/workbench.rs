//! What the tools work on and with.

use super::{Gesture, Paint, Pointer, Sketch, Snap, Tool, WorksWith, handles, link, picker, shapes};
use crate::document::{Document, Scope};
use foothold_shared::kinds::{Category, Look};
use foothold_shared::{Address, Cell, CellRect, Entity, Level, Point, Terrain};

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
    /// What the Link tool was clicked on, while it waits for a click on the other end.
    pub pending_link: Option<Address>,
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
            pending_link: None,
            gesture: None,
        }
    }

    /// Takes up `paint`, and a tool that can use it.
    pub fn choose(&mut self, paint: Paint) {
        let is_thing = matches!(paint, Paint::Entity(_) | Paint::Stamp(_));
        match self.tool.declaration().works_with {
            WorksWith::AnyPaint => {}
            WorksWith::CellPaint if !is_thing => {}
            _ => self.tool = Tool::Brush,
        }
        self.paint = paint;
        self.document.selection = Default::default();
    }

    /// The cells that the tool in hand would paint or erase at `cell`.
    pub fn footprint(&self, cell: Cell) -> CellRect {
        shapes::dab(cell, if self.tool.declaration().has_size { self.brush_size } else { 1 })
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn hint(&self) -> String {
        let sole = self.document.level().and_then(|level| self.document.selection.sole(level));
        let linked =
            self.pending_link.filter(|_| self.tool == Tool::Link).and_then(|source| self.document.entity(source));
        match &self.gesture {
            None if let Some(source) = linked => {
                format!("Click a {}, in any level · Esc cancels", link::ends_for(source.kind))
            }
            Some(gesture) => gesture.hint() + " · Esc cancels",
            None if sole.is_some_and(|entity| self.document.pack().place(entity).path().is_some()) => "Drag a blue dot to move a point of the path, or a small dark one to add a point; right-click removes one".into(),
            None => self.tool.declaration().hint.into(),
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
        self.pending_link.take_if(|_| self.tool != Tool::Link);
        self.gesture = if pointer.alt {
            picker::pick(self, pointer)
        } else if let Some(handle) = handles::under(self, pointer) {
            handles::begin(self, handle, pointer)
        } else {
            (self.tool.declaration().press)(self, pointer)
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
            self.document.unlink_what_is_gone();
        }
    }

    /// Ends the gesture as if it had never begun. False if there was none.
    pub fn cancel(&mut self) -> bool {
        let was_busy = self.gesture.take().is_some();
        if was_busy {
            self.document.revert();
        }
        was_busy
    }

    /// The smallest entity at `at`. An area counts only near its edge, so that what is inside it can be reached.
    pub fn entity_at(&self, at: Point) -> Option<&Entity> {
        self.entity_in(self.document.level()?, at)
    }

    pub(super) fn entity_in<'a>(&self, level: &'a Level, at: Point) -> Option<&'a Entity> {
        let pack = self.document.pack();
        let hits = level.entities.iter().filter_map(|entity| {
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
