//! Making and breaking links, within a level and between levels.

use super::Document;
use foothold_shared::kinds::portal;
use foothold_shared::{Address, Entity, EntityId, Field, Kind, Level, LevelId, Link, Pack, Props, Shape, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The level that has `id`, looking at the pack's place `likely` first, as two levels may share an id.
fn index_of(pack: &Pack, id: LevelId, likely: Option<usize>) -> Option<usize> {
    likely
        .filter(|index| pack.levels[*index].level().is_some_and(|level| level.id == id))
        .or_else(|| pack.index_of_id(id))
}

impl Document {
    pub fn entity(&self, address: Address) -> Option<&Entity> {
        self.pack().levels[index_of(self.pack(), address.level, self.index())?].level()?.entities.get(address.entity)
    }

    /// What the entity at `address` links to.
    pub fn targets_of(&self, address: Address) -> Vec<Address> {
        let twin = self.story().atlas.find(address.level).and_then(|(_, room)| room.twins.get(&address.entity));
        let named =
            self.entity(address).into_iter().flat_map(Entity::all_links).map(|link| link.address(address.level));
        twin.map_or_else(|| named.collect(), |twin| vec![*twin])
    }

    fn set_field(&mut self, address: Address, field: &'static Field, value: Value) {
        let Some(index) = index_of(self.pack(), address.level, self.index()) else { return };
        self.edit(|project| {
            let level = project.pack.levels[index].content.as_mut().ok().map(Arc::make_mut);
            if let Some(entity) = level.and_then(|level| level.entities.get_mut(address.entity)) {
                entity.props.set_over(Props::NONE, field, value);
            }
        });
    }

    fn set_links(&mut self, from: Address, field: &'static Field, targets: impl IntoIterator<Item = Address>) {
        if self.entity(from).is_some_and(|entity| entity.kind.declares(field)) {
            let links = targets.into_iter().map(|target| Link::to(target, from.level)).collect();
            self.set_field(from, field, Value::Links(links));
        }
    }

    /// Whether one of the two can hold a link to the other.
    pub fn can_link(&self, one: Address, other: Address) -> bool {
        let Some((own, theirs)) = self.entity(one).zip(self.entity(other)) else { return false };
        let field = own.kind.link_field(theirs.kind).or(theirs.kind.link_field(own.kind));
        let reaches =
            |field: &Field| one.level == other.level || matches!(field.shape, Shape::Links { travels: true, .. });
        one != other && field.is_some_and(reaches)
    }

    /// Links the two, whichever of them holds the link, or unlinks them if they are linked.
    pub fn toggle_link(&mut self, one: Address, other: Address) {
        let field_of = |from, to| self.entity(from)?.kind.link_field(self.entity(to)?.kind);
        let (source, target) = if field_of(one, other).is_some() { (one, other) } else { (other, one) };
        let Some(field) = field_of(source, target).filter(|_| self.can_link(one, other)) else { return };
        let mut targets = self.targets_of(source);
        let was_linked = targets.contains(&target);
        if matches!(field.shape, Shape::Links { mutual: true, .. }) {
            // Only a partner that points back loses its link.
            let mut loosed = vec![source, target];
            for own in [source, target] {
                loosed.extend(
                    self.targets_of(own).into_iter().filter(|partner| self.targets_of(*partner).contains(&own)),
                );
            }
            for end in loosed {
                self.set_links(end, field, []);
            }
            for (from, to) in [(source, target), (target, source)].into_iter().filter(|_| !was_linked) {
                self.set_links(from, field, [to]);
            }
        } else {
            targets.retain(|own| *own != target);
            targets.extend((!was_linked).then_some(target));
            self.set_links(source, field, targets);
        }
    }

    pub fn lead_portal(&mut self, portal: Address, to: LevelId) {
        self.set_field(portal, &portal::LEADS_TO.field, Value::Level(Some(to)));
    }

    /// Call it before `clip` is deleted from the current level.
    pub fn note_cut(&mut self, clip: &Level) {
        let Some(here) = self.level().map(|level| level.id) else { return };
        let is_cut = |end: Address| end.level == here && clip.entities.get(end.entity).is_some();
        let mut broken = Vec::new();
        for level in self.pack().readable_levels() {
            for entity in level.entities.iter().filter(|entity| entity.all_links().next().is_some()) {
                let source = Address { level: level.id, entity: entity.id };
                for target in self.targets_of(source).into_iter().filter(|target| is_cut(*target) != is_cut(source)) {
                    broken.push(if is_cut(source) { (source.entity, target) } else { (target.entity, source) });
                }
            }
        }
        self.cut_links = broken;
    }

    /// The first paste after a cut is a move, so it gets the links back.
    pub(super) fn relink_what_was_cut(&mut self, new_ids: &FxHashMap<EntityId, EntityId>) {
        let Some(level) = self.level().map(|level| level.id) else { return };
        let pasted: Vec<_> = self.cut_links.extract_if(.., |(old, _)| new_ids.contains_key(old)).collect();
        for (old, other) in pasted {
            let own = Address { level, entity: new_ids[&old] };
            let is_twin = self.entity(own).zip(self.entity(other)).is_some_and(|(own, other)| own.kind == other.kind);
            // After an undo the original is back, and keeps its twin.
            let is_taken = is_twin && !self.targets_of(other).is_empty();
            if !is_taken && !self.targets_of(own).contains(&other) && !self.targets_of(other).contains(&own) {
                self.toggle_link(own, other);
            }
        }
    }

    /// Drops the links that other levels have to what this step has removed from the current one.
    pub fn unlink_what_is_gone(&mut self) {
        let before = self.slot().and_then(|slot| self.settled.pack.level(&slot.stem));
        let Some((before, now)) = before.zip(self.level()).filter(|_| self.pack().levels.len() > 1) else { return };
        if now.entities.len() >= before.entities.len() {
            return;
        }
        let ends =
            before.entities.iter().filter(|end| matches!(end.kind, Kind::Passage | Kind::Door | Kind::MovingPlatform));
        let gone = ends.filter(|end| now.entities.get(end.id).is_none());
        let gone: FxHashSet<_> = gone.map(|end| Address { level: now.id, entity: end.id }).collect();
        if !gone.is_empty() {
            self.unlink_from_afar(|address| gone.contains(&address));
        }
    }

    /// Drops the links that other levels have to what `is_gone`.
    pub(super) fn unlink_from_afar(&mut self, is_gone: impl Fn(Address) -> bool) {
        let is_broken = |link: Link| link.level.is_some_and(|level| is_gone(Address { level, entity: link.entity }));
        let has_broken = |entity: &Entity| entity.all_links().any(is_broken);
        self.edit(|project| {
            let levels = project.pack.levels.iter_mut().filter_map(|slot| slot.content.as_mut().ok());
            for level in levels.filter(|level| level.entities.iter().any(has_broken)) {
                let level: &mut Level = Arc::make_mut(level);
                level
                    .entities
                    .update(has_broken, |entity| entity.change_links(|link| (!is_broken(link)).then_some(link)));
            }
        });
    }
}
