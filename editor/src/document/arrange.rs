//! What can be done to a selection: move, paste, duplicate, flip, align, delete, and set fields.

use super::{Document, Selection, clip};
use foothold_shared::{Cell, Entity, Field, Level, Pack, Point, Rect, TILE, Value};
use std::sync::Arc;

/// A selection that floats over the level, so that moving it on uncovers what it passed over.
#[derive(Debug)]
pub(super) struct Lifted {
    under: Level,
    clip: Level,
    offset: Point,
    /// The level and selection just after the last move. If either has changed since, the selection no longer floats.
    laid: (Arc<Level>, Selection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Document {
    fn lift(&mut self) -> Option<Lifted> {
        let level = self.level()?.clone();
        if let Some(lifted) =
            self.lifted.take().filter(|lifted| Arc::ptr_eq(&lifted.laid.0, &level) && lifted.laid.1 == self.selection)
        {
            return Some(lifted);
        }
        let (clip, corner) = clip::copy(self.pack(), &level, &self.selection)?;
        let mut under = Level::clone(&level);
        clip::clear_cells(&mut under, &self.selection);
        under.entities.take(|entity| self.selection.has(entity.id));
        Some(Lifted { under, clip, offset: corner.corner(), laid: (level, self.selection.clone()) })
    }

    fn lay(&mut self, lifted: Lifted, selection: Selection) {
        self.edit_level(|level, _| {
            *level = lifted.under.clone();
            clip::lay(level, &lifted.clip, lifted.offset);
        });
        self.selection = selection.clone();
        self.lifted = self.level().map(|level| Lifted { laid: (level.clone(), selection), ..lifted });
    }

    /// Cells move only by whole cells, so `by` must be that if any are selected.
    pub fn move_selection(&mut self, by: Point) {
        if let Some(lifted) = self.lift() {
            self.lay(
                Lifted { offset: (lifted.offset + by).limited(), ..lifted },
                self.selection.moved(by.x / TILE, by.y / TILE),
            );
        }
    }

    pub fn flip_selection(&mut self, horizontally: bool) {
        if let Some(lifted) = self.lift() {
            let clip = clip::flipped(&lifted.clip, self.pack(), horizontally);
            let selection = clip::selection_of(&clip, lifted.offset.cell());
            self.lay(Lifted { clip, ..lifted }, selection);
        }
    }

    /// Lays a copy of `clip` with its corner at `corner`, and selects it.
    pub fn paste(&mut self, clip: &Level, corner: Cell) {
        let Some(level) = self.level().cloned() else { return };
        let (clip, new_ids) = clip::renumbered(clip, &level);
        let selection = clip::selection_of(&clip, corner);
        self.lay(
            Lifted { under: Level::clone(&level), clip, offset: corner.corner(), laid: (level, Selection::default()) },
            selection,
        );
        self.relink_what_was_cut(&new_ids);
    }

    pub fn copy(&self) -> Option<(Level, Cell)> {
        clip::copy(self.pack(), self.level()?, &self.selection)
    }

    /// Lays a copy beside the selection: to its right, or where there is no room, to its left.
    pub fn duplicate_selection(&mut self) {
        if let (Some((clip, corner)), Some(level)) = (self.copy(), self.level()) {
            let width = clip.terrain.columns();
            let goes_left = corner.column + width * 2 > level.terrain.columns() && corner.column >= width;
            self.paste(&clip, corner.offset(if goes_left { -width } else { width }, 0));
        }
    }

    pub fn delete_selection(&mut self) {
        let Some(Lifted { mut under, clip, .. }) = self.lift() else { return };
        let is_gone = |id| clip.entities.get(id).is_some();
        under
            .entities
            .update(|entity| entity.links().any(is_gone), |entity| entity.relink(|id| (!is_gone(id)).then_some(id)));
        self.edit_level(|level, _| *level = under);
        self.unlink_what_is_gone();
        self.selection = Selection::default();
    }

    fn change_selected(&mut self, change: impl Fn(&mut Entity, &Pack)) {
        let selection = self.selection.clone();
        self.edit_level(|level, pack| {
            level.entities.update(|entity| selection.has(entity.id), |entity| change(entity, pack))
        });
    }

    /// Moves the selected entities until they all share the outermost `edge`.
    pub fn align_selection(&mut self, edge: Edge) {
        let boxes = self.level().map(|level| {
            self.selection
                .entities(level)
                .into_iter()
                .map(|entity| self.pack().place(entity).bounds())
                .reduce(Rect::union)
        });
        let Some(all) = boxes.flatten() else { return };
        self.change_selected(|entity, pack| {
            let own = pack.place(entity).bounds();
            let by = match edge {
                Edge::Left => Point::new(all.left() - own.left(), 0),
                Edge::Right => Point::new(all.right() - own.right(), 0),
                Edge::Top => Point::new(0, all.top() - own.top()),
                Edge::Bottom => Point::new(0, all.bottom() - own.bottom()),
            };
            entity.at = (entity.at + by).limited();
        });
    }

    /// Sets the field with `field`'s key in every selected entity that has one, or with `None` leaves it to the variant
    /// or the default.
    pub fn set_in_selection(&mut self, field: &Field, value: Option<&Value>) {
        self.change_selected(|entity, pack| {
            let Some(own) = entity.kind.field(field.key) else { return };
            let inherited = pack.place(entity).settings().inherited.clone();
            match value {
                Some(Value::Number(number)) => entity.props.set_over(&inherited, own, own.nearest(*number)),
                Some(value) => entity.props.set_over(&inherited, own, value.clone()),
                None => entity.props.remove(own),
            }
        });
    }

    /// Makes the selected entities of the variant's kind that variant, or with `None`, all of them plain.
    pub fn set_variant_in_selection(&mut self, name: Option<&Arc<str>>) {
        self.change_selected(|entity, pack| {
            if name.is_none_or(|name| {
                pack.variants.iter().any(|variant| variant.name == *name && variant.kind == entity.kind)
            }) {
                entity.variant = name.cloned();
            }
        });
    }
}
