//! Edits to the pack as a whole: its levels and their shapes, its variants and its stamps.

use super::{Document, Selection};
use foothold_shared::level::Axis;
use foothold_shared::{Entity, Field, Kind, Level, LevelId, Link, PackPath, Shape, Stem, Variant, ids, limits};
use std::sync::Arc;

impl Document {
    /// Puts `level` after the current one, and goes to it.
    pub(super) fn insert_level(&mut self, level: Level) -> Result<Stem, String> {
        let after = self.index().map_or(0, |index| index + 1);
        let stem = self.edit(|project| project.add_level(level))?;
        self.move_level(self.pack().levels.len() - 1, after);
        self.go_to(&stem);
        Ok(stem)
    }

    pub fn add_level(&mut self) -> Result<Stem, String> {
        let is_taken = |name: &String| self.pack().levels.iter().any(|slot| slot.name() == name);
        let name = (self.pack().levels.len() + 1..)
            .map(|number| format!("Level {number}"))
            .find(|name| !is_taken(name))
            .unwrap_or_default();
        self.insert_level((self.pack().genre.declaration().starter)(&name))
    }

    pub fn duplicate_level(&mut self) -> Result<Stem, String> {
        let (Some(slot), Some(level)) = (self.slot(), self.level()) else {
            return Err("a level that cannot be read cannot be duplicated".into());
        };
        let name = ids::unique(&level.name, " ", |name| self.pack().levels.iter().any(|slot| slot.name() == name));
        let proof = self.project().files.get(&PackPath::proof(&slot.stem)).cloned();
        // The copy cannot lie where the original does, nor have the twins that the original has in other levels.
        let mut copy = Level { id: LevelId::random(), name, place: None, ..Level::clone(level) };
        let is_away = |link: Link| link.level.is_some() || level.entities.get(link.entity).is_none();
        let leads_away = |entity: &Entity| entity.kind == Kind::Passage && entity.all_links().any(is_away);
        copy.entities.update(leads_away, |passage| passage.change_links(|_| None));
        let stem = self.insert_level(copy)?;
        self.files_mut().extend(proof.map(|proof| (PackPath::proof(&stem), proof)));
        Ok(stem)
    }

    pub fn remove_level(&mut self) {
        let Some(index) = self.index() else { return };
        let removed = self.edit(|project| project.pack.levels.remove(index));
        if let Some(id) = removed.level().map(|level| level.id).filter(|id| self.pack().index_of_id(*id).is_none()) {
            self.unlink_from_afar(|address| address.level == id);
        }
        if let Some(next) = self.pack().levels.get(index).or(self.pack().levels.last()).map(|slot| slot.stem.clone()) {
            self.go_to(&next);
        }
    }

    pub fn move_level(&mut self, from: usize, to: usize) {
        self.edit(|project| {
            let levels = &mut project.pack.levels;
            if from < levels.len() {
                let slot = levels.remove(from);
                levels.insert(to.min(levels.len()), slot);
            }
        });
    }

    /// Inserts or deletes columns or rows: see [`Level::splice`].
    pub fn splice(&mut self, axis: Axis, at: i32, count: i32) -> Result<(), String> {
        self.edit_level(|level, pack| level.splice(axis, at, count, &pack.variants)).unwrap_or(Ok(()))?;
        self.unlink_what_is_gone();
        self.selection = Selection::default();
        Ok(())
    }

    /// Grows or shrinks the level at its far edge, or with `from_start`, at its left or top.
    pub fn resize(&mut self, axis: Axis, length: i32, from_start: bool) -> Result<(), String> {
        let Some(level) = self.level() else { return Ok(()) };
        let old = if axis == Axis::Columns { level.terrain.columns() } else { level.terrain.rows() };
        self.splice(axis, if from_start { 0 } else { old.min(length) }, length - old)?;
        // What it holds stays where it is on the map.
        if let Some((slot, place)) = self.slot().zip(self.level().and_then(|level| level.place)).filter(|_| from_start)
        {
            let place =
                if axis == Axis::Columns { place.offset(old - length, 0) } else { place.offset(0, old - length) };
            self.place_level(&slot.stem.clone(), Some(place));
        }
        Ok(())
    }

    /// Keeps the selection in the palette, and returns its place there.
    pub fn add_stamp(&mut self) -> Option<usize> {
        let (clip, _) = self.copy().filter(|_| self.pack().stamps.len() < limits::VARIANTS_OR_STAMPS)?;
        let name = ids::unique("Stamp", " ", |name| self.pack().stamps.iter().any(|stamp| stamp.name == name));
        self.edit(|project| Arc::make_mut(&mut project.pack.stamps).push(Level { name, ..clip }));
        Some(self.pack().stamps.len() - 1)
    }

    /// Makes a variant that is like `model`, and returns its name.
    pub fn add_variant(&mut self, model: &Entity) -> Option<Arc<str>> {
        let pack = self.pack();
        let placed = self.pack().place(model);
        let name: Arc<str> = ids::unique(&format!("My {}", model.kind.label().to_lowercase()), " ", |name| {
            pack.variants.iter().any(|variant| *variant.name == *name)
        })
        .into();
        let is_shared = |field: &&Field| !matches!(field.shape, Shape::Links { .. } | Shape::Level);
        let props = model
            .kind
            .fields()
            .filter(is_shared)
            .filter_map(|field| Some((field, placed.settings().given(field)?.clone())))
            .collect();
        let (sprite, size) = placed.variant.map(|variant| (variant.sprite.clone(), variant.size)).unwrap_or_default();
        let variant = (pack.variants.len() < limits::VARIANTS_OR_STAMPS).then(|| Variant {
            name: name.clone(),
            kind: model.kind,
            sprite,
            size,
            props,
        })?;
        self.edit(|project| Arc::make_mut(&mut project.pack.variants).push(variant));
        Some(name)
    }

    /// Renames a variant in all its copies. With `None` it is removed, and its copies keep its field values as their own.
    pub fn rename_variant(&mut self, index: usize, new: Option<Arc<str>>) {
        let Some(old) = self.pack().variants.get(index).cloned() else { return };
        let is_copy = |entity: &Entity| entity.kind == old.kind && entity.variant.as_ref() == Some(&old.name);
        let follow = |level: &mut Level| {
            level.entities.update(is_copy, |entity| {
                entity.variant = new.clone();
                if new.is_none() {
                    entity.props = old.props.iter().chain(entity.props.iter()).cloned().collect();
                }
            });
        };
        self.edit(|project| {
            let pack = &mut project.pack;
            let levels = pack.levels.iter_mut().filter_map(|slot| slot.content.as_mut().ok());
            for level in levels.filter(|level| level.entities.iter().any(is_copy)) {
                follow(Arc::make_mut(level));
            }
            for stamp in Arc::make_mut(&mut pack.stamps) {
                follow(stamp);
            }
            match &new {
                Some(name) => Arc::make_mut(&mut pack.variants)[index].name = name.clone(),
                None => {
                    Arc::make_mut(&mut pack.variants).remove(index);
                }
            }
        });
    }
}
