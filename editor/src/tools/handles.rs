//! Paths, ranges, sizes and links dragged on the canvas. They come from the fields' declarations, never from a kind.

use super::{Gesture, Pointer, Workbench, link};
use foothold_shared::field::{FieldValue, Handle as Shown};
use foothold_shared::{Cell, Entity, EntityId, Field, Milli, Placed, Point, Rect, Shape, Size, TILE, Value, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    PathPoint(usize),
    /// The middle of a stretch: dragging it adds the point of this number.
    NewPathPoint(usize),
    Span,
    Radius,
    /// The edge of a round thing, whose centre stays where it is.
    Rim,
    /// The left or top side, or else the right or bottom one.
    Side {
        is_first: bool,
    },
    /// A new entity's far corner.
    Corner,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    pub field: &'static Field,
    pub grip: Grip,
    pub at: Point,
}

/// A distance field's value, in pixels.
pub fn distance(placed: Placed, field: &Field) -> i32 {
    Milli::from_value(&placed.settings().value(field)).unwrap_or_default().times(TILE)
}

pub fn of(placed: Placed) -> Vec<Handle> {
    let bounds = placed.bounds();
    let mut handles = Vec::new();
    let centre = bounds.centre();
    for field in placed.entity.kind.fields() {
        let mut add = |grip, at| handles.push(Handle { field, grip, at });
        match (field.handle, placed.settings().value(field)) {
            (_, Value::Path(points)) => {
                for (index, point) in points.iter().enumerate() {
                    let before = index.checked_sub(1).map_or(Point::default(), |before| points[before]);
                    add(Grip::PathPoint(index), centre + *point);
                    add(
                        Grip::NewPathPoint(index),
                        centre + Point::new((before.x + point.x) / 2, (before.y + point.y) / 2),
                    );
                }
                add(
                    Grip::NewPathPoint(points.len()),
                    centre + points.last().copied().unwrap_or_default() + Point::new(12, -12),
                );
            }
            (_, Value::Links(_)) => add(Grip::Link, Point::new(centre.x, bounds.top() - 8)),
            (Shown::Span, _) => {
                for side in [-1, 1] {
                    add(Grip::Span, Point::new(centre.x + side * distance(placed, field), bounds.bottom()));
                }
            }
            (Shown::Radius, _) => add(Grip::Radius, centre - Point::new(0, distance(placed, field))),
            (Shown::Diameter, _) => {
                for (across, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    add(
                        Grip::Rim,
                        centre + Point::new(across * bounds.size().width / 2, down * bounds.size().height / 2),
                    );
                }
            }
            (Shown::Width, _) => {
                for (is_first, x) in [(true, bounds.left()), (false, bounds.right())] {
                    add(Grip::Side { is_first }, Point::new(x, centre.y));
                }
            }
            (Shown::Height, _) => {
                for (is_first, y) in [(true, bounds.top()), (false, bounds.bottom())] {
                    add(Grip::Side { is_first }, Point::new(centre.x, y));
                }
            }
            _ => {}
        }
    }
    handles
}

/// The handle of the one selected entity that the pointer is on.
pub fn under(bench: &Workbench, pointer: Pointer) -> Option<Handle> {
    let entity = bench.document.selection.sole(bench.document.level()?)?;
    let apart = |handle: &Handle| (handle.at.x - pointer.at.x).abs().max((handle.at.y - pointer.at.y).abs());
    let usable = of(bench.document.pack().place(entity))
        .into_iter()
        .filter(|handle| !pointer.erases || matches!(handle.grip, Grip::PathPoint(_)));
    usable
        .filter(|handle| apart(handle) <= pointer.reach)
        .min_by_key(|handle| (apart(handle), matches!(handle.grip, Grip::Side { .. })))
}

struct HandleDrag {
    /// As it was at the press.
    entity: Entity,
    handle: Handle,
    /// It does nothing until the pointer has left this cell.
    waits_in: Option<Cell>,
    hint: String,
}

pub(super) fn begin(bench: &mut Workbench, handle: Handle, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let entity = bench.document.selection.sole(bench.document.level()?)?.clone();
    match (handle.grip, bench.document.pack().place(&entity).path()) {
        (Grip::Link, _) => Some(link::from(bench, entity)),
        (Grip::PathPoint(index), Some((field, points))) if pointer.erases => {
            let kept = points.iter().enumerate().filter(|(own, _)| *own != index).map(|(_, point)| *point);
            bench.document.set_in_selection(field, Some(&Value::Path(kept.collect())));
            None
        }
        _ => Some(Box::new(HandleDrag { entity, handle, waits_in: None, hint: String::new() })),
    }
}

/// The drag that places an entity goes on to draw its path, or its size.
pub(super) fn shape_new(bench: &Workbench, id: EntityId, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let entity = bench.document.level()?.entities.get(id)?.clone();
    let path = entity
        .kind
        .fields()
        .find(|field| matches!(field.shape, Shape::Path { .. }))
        .map(|field| (field, Grip::PathPoint(0), "Drag to draw its path"));
    let sized = |shown, grip| Some((entity.kind.field_shown_as(shown)?, grip, "Drag to size it"));
    let (field, grip, hint) = path.or(sized(Shown::Width, Grip::Corner)).or(sized(Shown::Diameter, Grip::Rim))?;
    Some(Box::new(HandleDrag {
        entity,
        handle: Handle { field, grip, at: pointer.at },
        waits_in: Some(pointer.cell()),
        hint: hint.into(),
    }))
}

impl HandleDrag {
    fn pulled(&mut self, bench: &Workbench, at: Point) -> Entity {
        let placed = bench.document.pack().place(&self.entity);
        let snap = bench.snap;
        let field = self.handle.field;
        let bounds = placed.bounds();
        let inherited = placed.settings().inherited;
        let mut entity = self.entity.clone();
        let from_centre = at - bounds.centre();
        let on_grid = snap.round_offset(at);
        let tiles = |pixels: f64| field.nearest(Milli::of(f64::from(snap.round(pixels as i32)) / f64::from(TILE)));
        let mut points = placed.path().map(|(_, points)| points.to_vec()).unwrap_or_default();
        let mut resized = bounds;
        let value = match self.handle.grip {
            Grip::PathPoint(index) | Grip::NewPathPoint(index) => {
                let offset = snap
                    .round_offset(if self.waits_in.is_some() { at - self.handle.at } else { from_centre })
                    .limited();
                let replaced =
                    usize::from(self.handle.grip == Grip::PathPoint(index) || points.len() == limits::PATH_POINTS);
                points.splice(index.min(points.len())..(index + replaced).min(points.len()), [offset]);
                points.truncate(limits::PATH_POINTS);
                Some(Value::Path(points.into()))
            }
            Grip::Span => Some(tiles(from_centre.x.abs().into())),
            Grip::Radius => Some(tiles(from_centre.length())),
            Grip::Rim => {
                let radius = snap.round(from_centre.length() as i32);
                let diameter = field.nearest(Milli::from_whole(radius.max(snap.pixels() / 2) * 2));
                let side = i32::from_value(&diameter).unwrap_or_default();
                entity.props.insert(field, diameter);
                entity.at = (bounds.centre() + Point::new(0, side / 2)).limited();
                self.hint = format!("{side} pixels across");
                return entity;
            }
            Grip::Side { is_first } => {
                let (mut corner, mut end) = (resized.corner, resized.end());
                match (field.handle == Shown::Width, is_first) {
                    (true, true) => corner.x = on_grid.x.min(bounds.right() - snap.pixels()),
                    (true, false) => end.x = on_grid.x.max(bounds.left() + snap.pixels()),
                    (false, true) => corner.y = on_grid.y.min(bounds.bottom() - snap.pixels()),
                    (false, false) => end.y = on_grid.y.max(bounds.top() + snap.pixels()),
                }
                resized = Rect::at(corner, end - corner);
                None
            }
            Grip::Corner => {
                let square = |at: Point| {
                    Rect::at(
                        snap.round_offset(at - Point::new(snap.pixels() / 2, snap.pixels() / 2)),
                        Size::new(snap.pixels(), snap.pixels()),
                    )
                };
                let dragged = square(self.handle.at).union(square(at));
                resized = if entity.kind.field_shown_as(Shown::Height).is_some() {
                    dragged
                } else {
                    Rect::from_edges(dragged.left(), bounds.top(), dragged.right(), bounds.bottom())
                };
                None
            }
            Grip::Link => None,
        };
        self.hint = match &value {
            Some(Value::Number(number)) => format!("{}: {number} tiles", field.label),
            Some(_) => "Drawing the path".into(),
            None => format!("{} × {} pixels", resized.size().width, resized.size().height),
        };
        if let Some(value) = value {
            entity.props.set_over(inherited, field, value);
        }
        if resized != bounds {
            for (shown, length) in [(Shown::Width, resized.size().width), (Shown::Height, resized.size().height)] {
                if let Some(side) = entity.kind.field_shown_as(shown) {
                    entity.props.insert(side, side.nearest(Milli::from_whole(length)));
                }
            }
            entity.at = resized.feet().limited();
        }
        entity
    }
}

impl Gesture for HandleDrag {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let entity =
            if self.waits_in == Some(pointer.cell()) { self.entity.clone() } else { self.pulled(bench, pointer.at) };
        if bench.document.level().is_some_and(|level| level.entities.get(entity.id) != Some(&entity)) {
            bench.document.edit_level(|level, _| level.entities.insert(entity));
        }
    }

    fn hint(&self) -> String {
        self.hint.clone()
    }
}
